// The regions of interest and the probability map over the plan: the paper's figures 5 and 6.

import { paintAll } from "../canvas/painter.js";
import { View } from "../canvas/view.js";
import { checkbox, note } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { counted } from "../ui/words.js";

/** @import { Scene } from "../canvas/scene.js" */
/** @import { Box } from "../canvas/view.js" */

/**
 * @typedef {object} Votes from py/symspot/browser/explain.py
 * @property {Float64Array} regions x0, y0, x1, y1 for each
 * @property {Float64Array} map probabilities over the page, row by row
 * @property {number} columns
 * @property {Box[]} peaks
 */

const SIDE = 2200; // px: sharp across the widest dialog, on a dense screen too
// The theme darkens the whole picture, so these are colours on white paper.
const REGION = { strokeStyle: "#2456d655", lineWidth: 1 };
const PEAK = { strokeStyle: "#c22c2c", lineWidth: 3 };
const HEAT = [255, 110, 0];
const HOTTEST = 150; // opacity of 255 at a probability of 1: the plan still shows through

/**
 * @param {Scene} scene
 * @param {Votes} votes
 */
export function sheetView(scene, { regions, map, columns, peaks }) {
  const [x0, y0, x1, y1] = scene.page;
  const scale = SIDE / Math.max(x1 - x0, y1 - y0);
  const view = new View(Math.ceil((x1 - x0) * scale), Math.ceil((y1 - y0) * scale)).fitted(scene.page, 1);

  /** @param {(context: CanvasRenderingContext2D) => unknown} paint */
  const layer = (paint) => {
    const canvas = el("canvas", { width: view.width, height: view.height });
    paint(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")));
    return canvas;
  };
  const plan = layer((context) => paintAll(context, scene, view));
  const windows = layer((context) => {
    Object.assign(context, REGION);
    for (let at = 0; at < regions.length; at += 4) {
      context.strokeRect(...view.rect([regions[at], regions[at + 1], regions[at + 2], regions[at + 3]], 2));
    }
  });
  const heat = layer((context) => {
    context.drawImage(heatImage(map, columns), ...view.rect(scene.page));
    Object.assign(context, PEAK);
    for (const box of peaks) context.strokeRect(...view.rect(box, 4));
  });

  return el(
    "section",
    { class: "stack whole" },
    el("h2", {}, "7. Regions and the probability map"),
    el(
      "div",
      { class: "row explain-head" },
      checkbox(`${counted(regions.length / 4, "region")} of interest`, true, (on) => (windows.hidden = !on)),
      checkbox(`Probability map, with ${counted(peaks.length, "peak")}`, true, (on) => (heat.hidden = !on)),
    ),
    el("div", { class: "plan", role: "img", "aria-label": "The probability map over the plan" }, plan, windows, heat),
    note("Each region votes by how near its signature is to the symbol’s model. Nothing here has been verified."),
  );
}

/**
 * @param {Float64Array} map
 * @param {number} width
 */
function heatImage(map, width) {
  const pixels = new ImageData(width, map.length / width);
  map.forEach((probability, n) => pixels.data.set([...HEAT, HOTTEST * probability], 4 * n));
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}
