// Marks on the drawing. Besides its colour, a mark has an outline (whole or dashed) and a badge of its own shape.

import { byId } from "../ui/dom.js";

/** @import { Box, View } from "./view.js" */

const MARGIN = 3; // px between a symbol and its mark
const BADGE = 5; // px from a badge's middle to its corners
const TINT = 0.16; // opacity of the wash inside a mark
const MOST_DETAILED = 400; // marks in sight; beyond that they are too small and too many for corners and badges

/** Each badge's number of corners and the angle of its first, in turns: disc, square, triangle, diamond, ... */
const BADGES = [
  [16, 0],
  [4, 1 / 8],
  [3, -1 / 4],
  [4, 0],
  [3, 1 / 4],
  [5, -1 / 4],
];

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Iterable<Box>} boxes
 * @param {{colour: string, badge?: number, dashed?: boolean}} style a dashed mark is hollow: offered, not counted
 */
export function paintMarks(context, view, boxes, { colour, badge, dashed = false }) {
  const rects = [];
  for (const box of boxes) {
    const rect = view.rect(box, MARGIN);
    if (rect[0] < view.width && rect[1] < view.height && rect[0] + rect[2] > 0 && rect[1] + rect[3] > 0)
      rects.push(rect);
  }
  context.save();
  context.strokeStyle = context.fillStyle = colour;
  if (rects.length > MOST_DETAILED) paintPlainly(context, rects, dashed);
  else for (const rect of rects) paintInDetail(context, rect, badge, dashed);
  context.restore();
}

/**
 * A ring around the mark that the user is looking at.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Box} box
 */
export function paintFocus(context, view, box) {
  context.beginPath();
  context.roundRect(...view.rect(box, 3 * MARGIN), 3 * MARGIN);
  context.strokeStyle = token("--text");
  context.lineWidth = 2;
  context.stroke();
}

/**
 * A colour of style/tokens.css, as it suits the theme and the paper.
 * @param {string} name
 */
export function token(name) {
  return getComputedStyle(byId("stage")).getPropertyValue(name);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box[]} rects
 * @param {boolean} hollow
 */
function paintPlainly(context, rects, hollow) {
  context.globalAlpha = hollow ? 1 : 3 * TINT;
  context.lineWidth = 1 / devicePixelRatio;
  for (const rect of rects) {
    if (hollow) context.strokeRect(...rect);
    else context.fillRect(...rect);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box} rect
 * @param {number | undefined} badge
 * @param {boolean} dashed
 */
function paintInDetail(context, rect, badge, dashed) {
  const [x, y, width, height] = rect;
  context.beginPath();
  context.roundRect(x, y, width, height, MARGIN);
  context.globalAlpha = TINT;
  if (!dashed) context.fill();
  context.globalAlpha = 1;
  context.lineWidth = 1.5;
  context.setLineDash(dashed ? [4, 3] : []);
  context.stroke();
  if (badge === undefined) return;
  const [corners, first] = BADGES[badge % BADGES.length];
  const radius = Math.min(BADGE, Math.max(width, height) / 4);
  context.beginPath();
  for (let corner = 0; corner < corners; corner++) {
    const angle = 2 * Math.PI * (first + corner / corners);
    context.lineTo(x + width + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
  context.fill();
}
