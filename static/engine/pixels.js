// The browser's half of py/symspot/pixels.py: Pyodide has no image decoder.

import { decodeImage } from "../runtime/images.js";

const STRIP = 512; // rows read at a time, so that a large scan is never held twice in colour
const [RED, GREEN, BLUE] = [0.299, 0.587, 0.114]; // luma weights of ITU-R 601, as in Pillow

/**
 * Grey rows, upright by EXIF and flattened onto white, and their width. Empty if the file is damaged.
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<[Uint8ClampedArray, number] | []>}
 */
export async function greyPixels(file) {
  const image = await decodeImage(file);
  if (!image) return [];
  const { width, height } = image;
  const strip = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, STRIP).getContext("2d", { willReadFrequently: true })
  );
  const grey = new Uint8ClampedArray(width * height);
  strip.fillStyle = "white";
  for (let top = 0; top < height; top += STRIP) {
    strip.fillRect(0, 0, width, STRIP);
    strip.drawImage(image, 0, -top);
    const { data } = strip.getImageData(0, 0, width, Math.min(STRIP, height - top));
    for (let from = 0, to = top * width; from < data.length; from += 4, to++) {
      grey[to] = RED * data[from] + GREEN * data[from + 1] + BLUE * data[from + 2];
    }
  }
  image.close();
  return [grey, width];
}
