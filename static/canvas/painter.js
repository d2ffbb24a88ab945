// The one renderer. It paints a scene in paint order, and pauses often so that its caller can keep to a frame's time.

/** @import { Pen, Picture, Scene, Text } from "./scene.js" */
/** @import { View } from "./view.js" */
/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

const HAIRLINE = 0.8; // px: the thinnest line. Below one pixel, browsers take a much faster way to draw it
const BATCH = 256; // points in one stroke call: the cost of a path grows faster than its length
const CULLED_PER_PAUSE = 50_000; // shapes
const FINEST_DASHES = 3; // px: a shorter pattern looks unbroken
const SMALLEST_TEXT = 1.5; // px: below this, text is not even a grey line
const MITER_LIMIT = 4; // as in SVG
const EM = 100; // px: text is set at one size and scaled, since browsers round and limit font sizes
const ALIGNMENT = /** @type {const} */ ({ start: "left", middle: "center", end: "right" });

/**
 * Paints all of it at once. For exports.
 * @param {Context} context
 * @param {Scene} scene
 * @param {View} view in the pixels of the context's canvas
 */
export function paintAll(context, scene, view) {
  Array.from(paintSteps(context, scene, view));
}

/**
 * @param {Context} context
 * @param {Scene} scene
 * @param {View} view in the pixels of the context's canvas
 */
export function* paintSteps(context, scene, view) {
  context.resetTransform();
  context.fillStyle = scene.ground;
  context.fillRect(0, 0, view.width, view.height);
  context.font = `${EM}px Arial, Helvetica, "Liberation Sans", sans-serif`;
  let painted = 0;
  for (const item of [...scene.pictures, ...scene.texts].sort((one, other) => one.after - other.after)) {
    if (item.after > painted) yield* paintShapes(context, scene, view, painted, item.after);
    painted = item.after;
    if ("string" in item ? paintText(context, item, view) : paintPicture(context, item, view)) yield;
  }
  yield* paintShapes(context, scene, view, painted, scene.shapePen.length);
}

/**
 * Neighbours in the order that share a pen and have no fill are stroked together.
 * @param {Context} context
 * @param {Scene} scene
 * @param {View} view
 * @param {number} first
 * @param {number} end
 */
function* paintShapes(context, { points, pathStarts, shapeStarts, shapePen, shapeBoxes, pens }, view, first, end) {
  const [left, top, right, bottom] = view.box;
  /** @type {Pen | undefined} */
  let inHand;
  let traced = 0;
  const flush = () => {
    if (inHand?.fill) context.fill(inHand.evenOdd ? "evenodd" : "nonzero");
    if (inHand?.stroke) context.stroke();
    context.beginPath();
    traced = 0;
  };

  context.beginPath();
  for (let shape = first; shape < end; shape++) {
    if (shape % CULLED_PER_PAUSE === 0) yield;
    const pen = pens[shapePen[shape]];
    const at = 4 * shape;
    if (shapeBoxes[at] > right + pen.width || shapeBoxes[at + 2] < left - pen.width) continue;
    if (shapeBoxes[at + 1] > bottom + pen.width || shapeBoxes[at + 3] < top - pen.width || pen.traced) continue;
    if (pen !== inHand || pen.fill) {
      if (traced > 0) {
        flush();
        yield;
      }
      if (pen !== inHand) takePen(context, (inHand = pen), view.scale);
    }
    for (let path = shapeStarts[shape]; path < shapeStarts[shape + 1]; path++) {
      const start = pathStarts[path];
      const last = pathStarts[path + 1] - 1;
      let closed =
        last > start + 1 && points[2 * start] === points[2 * last] && points[2 * start + 1] === points[2 * last + 1];
      context.moveTo(view.x(points[2 * start]), view.y(points[2 * start + 1]));
      for (let point = start + 1; point <= last; point++) {
        const x = view.x(points[2 * point]);
        const y = view.y(points[2 * point + 1]);
        context.lineTo(x, y);
        if (++traced < BATCH || pen.fill) continue;
        flush();
        yield;
        context.moveTo(x, y);
        closed = false;
      }
      if (closed && pen.width * view.scale > 1) context.closePath(); // so that the last corner is like the others
    }
  }
  flush();
}

/**
 * @param {Context} context
 * @param {Pen} pen
 * @param {number} scale
 */
function takePen(context, pen, scale) {
  const dashes = pen.dashes.map((length) => length * scale);
  const dashed = dashes.reduce((sum, length) => sum + length, 0) >= FINEST_DASHES;
  if (pen.stroke) context.strokeStyle = pen.stroke;
  if (pen.fill) context.fillStyle = pen.fill;
  context.lineWidth = Math.max(pen.width * scale, HAIRLINE);
  context.setLineDash(dashed ? dashes : []);
  context.lineCap = pen.cap;
  context.lineJoin = pen.cap === "round" ? "round" : "miter";
  context.miterLimit = MITER_LIMIT;
}

/**
 * @param {Context} context
 * @param {Text} text
 * @param {View} view
 * @returns {boolean} whether it was in sight
 */
function paintText(context, { string, x, y, size, angle, anchor, length, colour }, view) {
  const reach = (length ?? 0) + size * string.length;
  const [left, top, right, bottom] = view.box;
  if (size * view.scale < SMALLEST_TEXT) return false;
  if (x < left - reach || x > right + reach || y < top - reach || y > bottom + reach) return false;
  const down = size / EM;
  const across = length ? length / context.measureText(string).width : down;
  context.translate(view.x(x), view.y(y));
  context.rotate(angle);
  context.scale(across * view.scale, down * view.scale);
  context.fillStyle = colour;
  context.textAlign = ALIGNMENT[anchor];
  context.fillText(string, 0, 0);
  context.resetTransform();
  return true;
}

/**
 * @param {Context} context
 * @param {Picture} picture
 * @param {View} view
 * @returns {boolean} whether there was an image to paint
 */
function paintPicture(context, { frame, levels }, view) {
  const [acrossX, acrossY, downX, downY] = frame.map((length) => length * view.scale);
  const image = levels.findLast(({ width }) => width >= Math.hypot(acrossX, acrossY)) ?? levels[0];
  if (!image) return false;
  context.setTransform(acrossX, acrossY, downX, downY, view.x(frame[4]), view.y(frame[5]));
  context.drawImage(image, 0, 0, 1, 1);
  context.resetTransform();
  return true;
}
