// What the parts of the Count panel share.

import { el, fill } from "../ui/dom.js";
import { formatted } from "../ui/words.js";

/** @import { Child } from "../ui/dom.js" */

const CONTROLS = "button:not(.menu-item), input, select, summary";
const MOST_TIMES = 10_000; // as in py/symspot/takeoff/edits.py

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills an element anew only if what it shows has changed, so that arriving results do not close the user's menus.
 * The focus stays on the control in the same position.
 * @param {Element} element
 * @param {unknown} shows all that `children` depends on, as JSON can hold it
 * @param {() => Child[]} children
 */
export function redraw(element, shows, children) {
  const text = JSON.stringify(shows);
  if (drawn.get(element) === text) return;
  drawn.set(element, text);
  const controls = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(CONTROLS)]);
  const focused = controls().findIndex((control) => control === document.activeElement);
  fill(element, ...children());
  controls()[focused]?.focus();
}

/**
 * @param {string} label
 * @param {string | number} amount
 */
export function amountRow(label, amount) {
  return [el("span", { class: "grow" }, label), el("span", { class: "number" }, typeof amount === "number" ? formatted(amount) : amount)];
}

/**
 * Whether a key press means undo or redo.
 * @param {KeyboardEvent} event
 * @returns {"undo" | "redo" | null}
 */
export function historyKey({ key, ctrlKey, metaKey, shiftKey }) {
  const letter = ctrlKey || metaKey ? key.toLowerCase() : "";
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" ? "redo" : null;
}

/** @param {number} value */
export function multiplierField(value) {
  return el("input", { type: "number", class: "multiplier", value, min: 1, max: MOST_TIMES, step: 1, required: true });
}
