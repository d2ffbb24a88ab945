import { button } from "./controls.js";
import { byId, el } from "./dom.js";
import { icon } from "./icons.js";

const SHOWN_FOR = 7000; // ms: long enough to read two lines and reach the action
const MOST = 3; // more would cover the drawing

const toasts = byId("toasts");
const home = /** @type {HTMLElement} */ (toasts.parentElement);

/**
 * A short message. An error stays until it is dismissed, or the user's next attempt clears it.
 * @param {string} text
 * @param {{action?: {label: string, run: () => unknown}, error?: boolean}} [options]
 */
export function toast(text, { action, error = false } = {}) {
  const dismiss = () => element.remove();
  const act = () => {
    dismiss();
    return action?.run();
  };
  /** @type {HTMLElement} */
  const element = el(
    "div",
    { class: error ? "toast error" : "toast", role: error ? "alert" : "status" },
    icon(error ? "warning" : "check"),
    el("p", {}, text),
    action && button({ label: action.label, kind: "quiet", onClick: act }),
    button({ label: "Dismiss", icon: "close", iconOnly: true, onClick: dismiss }),
  );
  for (const old of [...toasts.children]) if (old.textContent === element.textContent) old.remove();
  toasts.append(element);
  if (toasts.children.length > MOST) toasts.firstElementChild?.remove();
  raiseToasts();
  if (!error) setTimeout(dismiss, SHOWN_FOR);
  return element;
}

/** Puts the toasts in front. All that is outside a modal dialog is inert, so they move into the one that is on top. */
export function raiseToasts() {
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? home;
  if (toasts.parentElement !== host) host.append(toasts);
  toasts.togglePopover(true);
}

/** @type {HTMLElement[]} */
const refusals = [];

/**
 * Tells the user why something failed. Work that was cancelled has not failed.
 * @param {unknown} error
 */
export function showError(error) {
  if (isCancellation(error)) return;
  refusals.push(toast(error instanceof Error ? error.message : String(error), { error: true }));
}

/** Takes away what `showError` said, now that the user is trying again. */
export function clearErrors() {
  for (const refusal of refusals.splice(0)) refusal.remove();
}

/** @param {unknown} error */
export function isCancellation(error) {
  return error instanceof Error && error.name === "AbortError";
}
