import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", ".cache/", "build/", "dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["static/**", "bench/**", "tests/**"], languageOptions: { globals: { ...globals.browser, ...globals.worker } } },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
  {
    files: ["static/**"],
    ignores: ["static/runtime/**", "static/offline/**"],
    rules: {
      "no-restricted-globals": [
        "error",
        ...["fetch", "XMLHttpRequest", "WebSocket"].map((name) => ({ name, message: "Use static/runtime/." })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "MetaProperty[meta.name=import]", message: "The single file has no addresses: use fetchAsset." },
        {
          selector: "MemberExpression[property.name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
          message: "Text from users must stay text: build elements.",
        },
      ],
    },
  },
];
