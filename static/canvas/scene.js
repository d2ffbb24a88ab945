// A sheet as the canvas holds it, from py/symspot/browser/scene.py. `Sheet` in drawing.py explains the arrays.

/** @import { Box } from "./view.js" */

/**
 * @typedef {object} Pen
 * @property {string} key the same for pens that look alike
 * @property {string | null} stroke
 * @property {number} width
 * @property {number[]} dashes
 * @property {CanvasLineCap} cap
 * @property {string | null} fill
 * @property {boolean} evenOdd
 * @property {boolean} traced found in a picture, which is painted in its place
 *
 * @typedef {object} Text
 * @property {string} string
 * @property {number} x
 * @property {number} y
 * @property {number} size
 * @property {number} angle
 * @property {"start" | "middle" | "end"} anchor
 * @property {number | null} length
 * @property {string} colour
 * @property {number} after how many shapes are painted before it
 *
 * @typedef {object} Picture
 * @property {Uint8Array<ArrayBuffer>} data
 * @property {Float64Array} frame x and y of its top edge, of its left edge and of its origin
 * @property {number} after
 * @property {ImageBitmap[]} levels the image, and each half of the one before
 *
 * @typedef {object} Scene
 * @property {Box} page
 * @property {string} ground the colour of the paper
 * @property {boolean} dark whether that is dark
 * @property {Float64Array} points
 * @property {Int32Array} pathStarts
 * @property {Int32Array} shapeStarts
 * @property {Int32Array} shapePen
 * @property {Float64Array} shapeBoxes
 * @property {Pen[]} pens
 * @property {string[]} layers
 * @property {Text[]} texts
 * @property {Picture[]} pictures
 * @property {[string, number][]} skipped what the reader left out: the reason, and how often
 */

const SMALLEST_LEVEL = 512; // px across: an image this small is cheap to shrink while painting

/**
 * Decodes a scene's pictures. One that is damaged stays blank; the engine lists it as skipped.
 * @param {Scene} scene
 */
export async function withPictures(scene) {
  for (const picture of scene.pictures) picture.levels = await levelsOf(picture.data).catch(() => []);
  return scene;
}

/**
 * A scan that is shrunk in one go loses its thin lines, so it is halved step by step.
 * @param {Uint8Array<ArrayBuffer>} file
 */
async function levelsOf(file) {
  let level = await createImageBitmap(new Blob([file]));
  const levels = [level];
  while (level.width > SMALLEST_LEVEL) {
    const half = { resizeWidth: Math.ceil(level.width / 2), resizeHeight: Math.ceil(level.height / 2) };
    level = await createImageBitmap(level, { ...half, resizeQuality: "medium" });
    levels.push(level);
  }
  return levels;
}
