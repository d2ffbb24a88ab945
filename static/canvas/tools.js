// The tools that decide what a click or a drag on the drawing does, and the bar that offers them.

import { addShortcut } from "../shell/shortcuts.js";
import { button } from "../ui/controls.js";
import { byId } from "../ui/dom.js";
import { BY_TOUCH } from "../ui/input.js";
import { signal } from "../ui/signal.js";

/** @import { Point } from "./view.js" */

/**
 * Points are in sheet units. With a tool that has no `drag`, dragging pans.
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} label
 * @property {string} icon
 * @property {string} hint what to do with it, shown above the drawing
 * @property {string} [key] its shortcut
 * @property {boolean} [listed] false keeps it out of the bar
 * @property {(point: Point) => unknown} [click]
 * @property {(from: Point, to: Point, done: boolean) => unknown} [drag]
 * @property {(point: Point) => unknown} [move] with no button down
 * @property {() => unknown} [cancel] on Escape, on a second finger, and when another tool is taken
 */

/** One finger is expected to move a map, and a mouse to draw a box. */
export const defaultTool = BY_TOUCH ? "pan" : "box";
export const activeTool = signal(/** @type {string} */ (defaultTool));

/** @type {Map<string, Tool>} */
const tools = new Map();

/** @param {Tool} tool */
export function addTool(tool) {
  const take = () => (activeTool.value = tool.id);
  const control = button({ label: tool.label, icon: tool.icon, kind: "quiet", onClick: take });
  let inHand = false;
  tools.set(tool.id, tool);
  if (tool.listed ?? true) byId("tools").append(control);
  if (tool.key) addShortcut({ keys: [tool.key], does: `${tool.label} tool`, run: take });
  activeTool.watch((id) => {
    const wasInHand = inHand;
    inHand = id === tool.id;
    control.ariaPressed = String(inHand);
    if (wasInHand) tool.cancel?.();
    if (!inHand) return;
    byId("hint").textContent = tool.hint;
    byId("stage").dataset.cursor = tool.id === "pan" ? "grab" : "aim";
  });
}

export function toolInHand() {
  return tools.get(activeTool.value);
}
