import { installOverlay } from "./overlay.js";
import { installPanel } from "./panel.js";
import { installPicking } from "./picking.js";
import { installSearch } from "./search.js";
import { installStrip } from "./strip.js";

export function install() {
  installSearch();
  installPanel();
  installOverlay();
  installPicking();
  installStrip();
}
