// The two tools with which an example is taken from the drawing.

import { boxDragging, reach } from "../canvas/band.js";
import { addTool } from "../canvas/tools.js";
import { CLICK } from "../ui/words.js";
import { matchAt } from "./overlay.js";
import { searchBox, searchPoint } from "./search.js";
import { selected } from "./state.js";

/** @import { Point } from "../canvas/view.js" */

export function installPicking() {
  const pick = CLICK.toLowerCase();
  const boxing = `Drag a box around a symbol, or ${pick} one`;
  addTool({ id: "box", label: "Box", icon: "box", key: "b", hint: boxing, click, ...boxDragging(searchBox) });
  addTool({ id: "pan", label: "Pan", icon: "hand", key: "h", hint: `Drag to move, or ${pick} a symbol`, click });
}

/**
 * A click on a mark selects its match. Anywhere else, or on the selected mark, it proposes the symbol there.
 * @param {Point} point
 */
async function click(point) {
  const match = matchAt(point, reach() / 2);
  if (match !== undefined && match !== selected.value) selected.value = match;
  else await searchPoint(point, reach());
}
