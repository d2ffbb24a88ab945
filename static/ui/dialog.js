import { button, note } from "./controls.js";
import { el } from "./dom.js";
import { raiseToasts } from "./toast.js";

/** @import { Child } from "./dom.js" */

/**
 * Opens a modal dialog. It leaves the document when closed, by Escape, its cross or `close()`.
 * @param {{title: string, body: Child | Child[], actions?: Child[], wide?: boolean}} options
 * @returns {HTMLDialogElement}
 */
export function dialog({ title, body, actions = [], wide = false }) {
  const close = button({ label: "Close", icon: "close", iconOnly: true, onClick: () => element.close() });
  const onclose = () => {
    raiseToasts();
    element.remove();
  };
  /** @type {HTMLDialogElement} */
  const element = el(
    "dialog",
    { class: wide ? "dialog wide" : "dialog", "aria-label": title, onclose },
    el("div", { class: "dialog-head" }, el("h2", {}, title), close),
    el("div", { class: "dialog-body stack" }, ...[body].flat()),
    actions.length > 0 && el("div", { class: "dialog-actions" }, ...actions),
  );
  document.body.append(element);
  element.showModal();
  raiseToasts();
  return element;
}

/**
 * @param {{title: string, label: string, value?: string, text?: string, action?: string, secret?: boolean}} options
 * @returns {Promise<string | null>} null if the user cancels
 */
export async function askText({ title, label, value = "", text, action = "OK", secret = false }) {
  const input = el("input", { type: secret ? "password" : "text", value, autocomplete: "off" });
  const answer = ask(title, [text && note(text), el("label", { class: "field" }, label, input)], action);
  input.focus();
  input.select();
  return (await answer) ? input.value : null;
}

/** @param {{title: string, text: string, action: string}} options */
export function confirm({ title, text, action }) {
  return ask(title, [el("p", {}, text)], action);
}

/**
 * @param {string} title
 * @param {Child[]} body
 * @param {string} action
 * @returns {Promise<boolean>}
 */
function ask(title, body, action) {
  const agree = () => element.close("yes");
  const actions = [
    button({ label: "Cancel", onClick: () => element.close() }),
    button({ label: action, kind: "primary", onClick: agree }),
  ];
  const element = dialog({ title, body, actions });
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault(); // or the key would press whichever button gets the focus back
    agree();
  });
  return new Promise((resolve) => element.addEventListener("close", () => resolve(element.returnValue === "yes")));
}
