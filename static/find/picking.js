// The two tools with which an example is taken from the drawing.

import { token } from "../canvas/marks.js";
import { addOverlay, repaint, view } from "../canvas/stage.js";
import { addTool, defaultTool } from "../canvas/tools.js";
import { boxOf } from "../canvas/view.js";
import { matchAt } from "./overlay.js";
import { searchBox, searchPoint } from "./search.js";
import { selected } from "./state.js";

/** @import { Box, Point } from "../canvas/view.js" */

const REACH = 8; // px by which a click may miss a symbol

/** @type {Box | null} the box that is being dragged */
let band = null;

export function installPicking() {
  const pick = defaultTool === "pan" ? "tap" : "click";
  addTool({
    id: "box",
    label: "Box",
    icon: "box",
    key: "b",
    hint: `Drag a box around a symbol, or ${pick} one`,
    click,
    drag,
    cancel,
  });
  addTool({
    id: "pan",
    label: "Pan",
    icon: "hand",
    key: "h",
    hint: `Drag to move, or ${pick} a symbol to find it`,
    click,
  });
  addOverlay({
    paint(context, seen) {
      if (!band) return;
      context.strokeStyle = context.fillStyle = token("--example");
      context.strokeRect(...seen.rect(band));
      context.globalAlpha = 0.08;
      context.fillRect(...seen.rect(band));
    },
  });
}

/**
 * A click on a mark selects its match. Anywhere else, or on the selected mark, it proposes the symbol there.
 * @param {Point} point
 */
async function click(point) {
  const match = matchAt(point);
  if (match !== undefined && match !== selected.value) selected.value = match;
  else await searchPoint(point, REACH / view.value.scale);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} done
 */
async function drag(from, to, done) {
  band = done ? null : boxOf(from, to);
  repaint();
  if (done) await searchBox(boxOf(from, to));
}

function cancel() {
  band = null;
  repaint();
}
