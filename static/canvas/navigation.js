// Moving about the drawing without a gesture: the zoom buttons and the keyboard.

import { addShortcut } from "../shell/shortcuts.js";
import { button } from "../ui/controls.js";
import { byId } from "../ui/dom.js";
import { abandonGesture } from "./gestures.js";
import { fit, panBy, stage, view, zoomBy } from "./stage.js";
import { activeTool, defaultTool, toolInHand } from "./tools.js";

/** @import { Point } from "./view.js" */

const ZOOM_STEP = 1.6; // factor for one press: three make about four times
const PAN_STEP = { coarse: 60, fine: 6 }; // px for an arrow key, and with Shift

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {Point | undefined} the first corner of a drag that is being made by keyboard */
let corner;

export function installNavigation() {
  const moves = [
    { label: "Zoom in", icon: "plus", keys: ["+", "="], run: () => zoomBy(ZOOM_STEP) },
    { label: "Zoom out", icon: "minus", keys: ["-"], run: () => zoomBy(1 / ZOOM_STEP) },
    { label: "Show the whole sheet", icon: "fit", keys: ["0"], run: () => fit() },
  ];
  for (const { label, icon, keys, run } of moves) {
    byId("zoom").append(button({ label, icon, iconOnly: true, onClick: run }));
    addShortcut({ keys, does: label, run });
  }
  addShortcut({ keys: ["Escape"], does: "Give up the box or tool in hand", run: giveUp });
  activeTool.watch(() => (corner = undefined));
  stage.addEventListener("keydown", steer);
  stage.addEventListener("keyup", ({ key }) => (key === "Tab" || key in ARROWS) && stage.classList.add("steered"));
  stage.addEventListener("pointerdown", () => {
    stage.classList.remove("steered");
    if (corner) dropCorner();
  });
}

/**
 * The cross in the middle of the canvas stands in for the pointer.
 * @param {KeyboardEvent} event
 */
function steer(event) {
  const tool = toolInHand();
  if (event.key in ARROWS) {
    const [right, down] = ARROWS[event.key];
    const step = event.shiftKey ? PAN_STEP.fine : PAN_STEP.coarse;
    panBy(right * step, down * step);
    if (corner) tool?.drag?.(corner, view.value.centre, false);
  } else if (event.key !== "Enter") {
    return;
  } else if (corner) {
    tool?.drag?.(corner, view.value.centre, true);
    corner = undefined;
  } else if (event.shiftKey) {
    corner = view.value.centre;
  } else {
    tool?.click?.(view.value.centre);
  }
  event.preventDefault();
}

function giveUp() {
  if (abandonGesture()) return;
  dropCorner();
  activeTool.value = defaultTool;
}

function dropCorner() {
  corner = undefined;
  toolInHand()?.cancel?.();
}
