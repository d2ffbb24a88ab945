// Marks on the drawing. No two kinds differ by colour alone: see `MarkStyle`.

import { byId, svg } from "../ui/dom.js";

/** @import { Box, View } from "./view.js" */

/**
 * @typedef {object} MarkStyle
 * @property {string} colour
 * @property {number} [badge] which shape stands on its corner: it tells one name or item from another
 * @property {boolean} [dashed] and hollow: it is not counted
 * @property {keyof typeof SIGNS} [sign] the user's correction: a plus if it was added, a cross if it was left out
 */

const MARGIN = 3; // px between a symbol and its mark
const BADGE = 5; // px from a badge's middle to its corners
const TINT = 0.16; // opacity of the wash inside a mark
const PLAIN_TINT = 0.48; // the same for a mark that has no outline
const OUTLINE = 1.5; // px wide
const DASHES = [4, 3]; // px
const MOST_DETAILED = 600; // marks in sight: corners and badges for more would take over half a frame

/**
 * The corners of each badge on the unit circle. There are seven, a prime number, so that the same colour and badge
 * come together again only after many names.
 */
const BADGES = [
  polygon(16, 0), // disc
  polygon(4, 1 / 8), // square
  polygon(3, -1 / 4), // triangle
  polygon(4, 0), // diamond
  polygon(3, 1 / 4), // triangle on its tip
  polygon(3, 0), // pointing right
  polygon(3, 1 / 2), // pointing left
];

/** Lines across a mark, as x0, y0, x1, y1 in shares of its width and height. */
const SIGNS = {
  plus: [
    [0.5, 0.25, 0.5, 0.75],
    [0.25, 0.5, 0.75, 0.5],
  ],
  cross: [
    [0, 0, 1, 1],
    [0, 1, 1, 0],
  ],
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {(MarkStyle & {boxes: Box[]})[]} sets all that are on the sheet, since their number decides on the detail
 */
export function paintMarks(context, view, sets) {
  const inSight = sets.map(({ boxes }) =>
    boxes
      .map((box) => view.rect(box, MARGIN))
      .filter(([x, y, width, height]) => x < view.width && y < view.height && x + width > 0 && y + height > 0),
  );
  const crowded = inSight.reduce((sum, rects) => sum + rects.length, 0) > MOST_DETAILED;
  sets.forEach(({ colour, badge, dashed = false, sign }, n) => {
    context.save();
    context.strokeStyle = context.fillStyle = colour;
    if (crowded) paintPlainly(context, inSight[n], dashed);
    else for (const rect of inSight[n]) paintInDetail(context, rect, badge, dashed);
    if (sign) paintSigns(context, inSight[n], SIGNS[sign]);
    context.restore();
  });
}

/**
 * A badge as an icon, for a list that is the key to the marks.
 * @param {{colour: string, badge: number}} style
 */
export function badgeIcon({ colour, badge }) {
  const shape = svg("polygon", { points: BADGES[badge % BADGES.length].join(" "), fill: colour });
  return svg("svg", { class: "badge-icon", viewBox: "-1 -1 2 2", "aria-hidden": true }, shape);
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
  context.globalAlpha = hollow ? 1 : PLAIN_TINT;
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
  context.lineWidth = OUTLINE;
  context.setLineDash(dashed ? DASHES : []);
  context.stroke();
  if (badge === undefined) return;
  const radius = Math.min(BADGE, Math.max(width, height) / 4);
  context.beginPath();
  for (const [right, down] of BADGES[badge % BADGES.length]) {
    context.lineTo(x + width + radius * right, y + radius * down);
  }
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box[]} rects
 * @param {number[][]} lines
 */
function paintSigns(context, rects, lines) {
  context.beginPath();
  for (const [x, y, width, height] of rects) {
    for (const [x0, y0, x1, y1] of lines) {
      context.moveTo(x + x0 * width, y + y0 * height);
      context.lineTo(x + x1 * width, y + y1 * height);
    }
  }
  context.globalAlpha = 1;
  context.lineWidth = OUTLINE;
  context.setLineDash([]);
  context.stroke();
}

/**
 * @param {number} corners
 * @param {number} first the angle of the first corner, in turns
 */
function polygon(corners, first) {
  const angles = Array.from({ length: corners }, (_, corner) => 2 * Math.PI * (first + corner / corners));
  return angles.map((angle) => [Math.cos(angle), Math.sin(angle)]);
}
