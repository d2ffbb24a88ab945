// What tools that pick symbols share: the box that is being dragged, and how near a click must be.

import { token } from "./marks.js";
import { addOverlay, repaint, view } from "./stage.js";
import { boxOf } from "./view.js";

/** @import { Tool } from "./tools.js" */
/** @import { Box } from "./view.js" */

const REACH = 8; // px by which a click may miss a symbol
const TINT = 0.08; // opacity of the wash inside the box

/** How far a click may miss a symbol at the present zoom, in sheet units. */
export function reach() {
  return REACH / view.value.scale;
}

/**
 * The part of a tool that drags a box.
 * @param {(box: Box) => unknown} onBox
 * @returns {Pick<Tool, "drag" | "cancel">}
 */
export function boxDragging(onBox) {
  /** @type {Box | null} */
  let band = null;
  addOverlay({
    paint(context, seen) {
      if (!band) return;
      context.strokeStyle = context.fillStyle = token("--example");
      context.strokeRect(...seen.rect(band));
      context.globalAlpha = TINT;
      context.fillRect(...seen.rect(band));
    },
  });
  return {
    drag(from, to, done) {
      band = done ? null : boxOf(from, to);
      repaint();
      if (done) onBox(boxOf(from, to));
    },
    cancel() {
      band = null;
      repaint();
    },
  };
}
