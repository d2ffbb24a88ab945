// Single-key shortcuts, and the dialog that lists them.

import { note } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys as in `KeyboardEvent.key`; the first is listed
 * @property {string} does
 * @property {() => unknown} run
 */

/** What the drawing itself answers to. */
const ON_THE_DRAWING = [
  ["Wheel or pinch", "Zoom"],
  ["Space + drag", "Pan, as do the right and middle buttons"],
  ["Arrows", "Pan, finely with Shift"],
  ["Enter", "Pick the symbol under the cross"],
  ["Shift + Enter", "Begin a box at the cross; Enter ends it"],
];

/** @type {Shortcut[]} */
const shortcuts = [];

/** @param {Shortcut} shortcut */
export function addShortcut(shortcut) {
  shortcuts.push(shortcut);
}

export function installShortcuts() {
  addShortcut({ keys: ["?"], does: "This help", run: showHelp });
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isElsewhere(event)) return;
    const shortcut = shortcuts.find(({ keys }) => keys.some((key) => key.toLowerCase() === event.key.toLowerCase()));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run();
  });
}

/**
 * Whether a key or a paste is meant for a field, a menu or a dialog.
 * @param {Event} event
 */
export function isElsewhere({ target }) {
  const field = "select, input:not([type=checkbox], [type=range])";
  return (
    (target instanceof Element && target.matches(field)) ||
    document.querySelector("dialog[open], .popover:popover-open") !== null
  );
}

export function showHelp() {
  const rows = [...ON_THE_DRAWING, ...shortcuts.map(({ keys, does }) => [capitalised(keys[0]), does])];
  dialog({
    title: "Help",
    body: [
      el("p", {}, "Drag a box around a symbol, click one, or sketch one on the pad. Every copy is marked and counted."),
      note("symspot opens SVG, PDF, DXF, PNG, JPEG and WebP. Your drawings stay on this machine."),
      el(
        "dl",
        { class: "keys" },
        ...rows.flatMap(([key, does]) => [el("dt", {}, el("kbd", {}, key)), el("dd", {}, does)]),
      ),
    ],
  });
}
