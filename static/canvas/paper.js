// Keeps the drawing's canvas up to date without ever holding up a frame. A heavy sheet is painted out of sight over
// several frames; meanwhile the last sharp picture is shown, moved and scaled, over a picture of the whole page.

import { paintSteps } from "./painter.js";
import { View } from "./view.js";

/** @import { Scene } from "./scene.js" */
/** @import { Box } from "./view.js" */

const BUDGET = 10; // ms of painting in a frame
const PAUSES_PER_CHECK = 4; // reading the clock means waiting for the canvas, which costs too much at every pause
const WHOLE_SIDE = 1600; // px: the longer side of the picture of the whole page

/** One view of a scene, on a canvas of its own. */
class Painting {
  /**
   * @param {Scene} scene
   * @param {View} view
   * @param {OffscreenCanvas} canvas
   */
  constructor(scene, view, canvas = new OffscreenCanvas(1, 1)) {
    this.view = view;
    this.canvas = canvas;
    if (canvas.width !== view.width || canvas.height !== view.height) {
      [canvas.width, canvas.height] = [view.width, view.height];
    }
    // Painted by the processor, so that the time it takes can be measured.
    this.context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      canvas.getContext("2d", { willReadFrequently: true, alpha: false })
    );
    this.steps = paintSteps(this.context, scene, view);
    this.done = false;
    this.frames = 0;
  }

  /** @param {number} deadline by `performance.now` */
  advance(deadline) {
    this.frames++;
    while (!this.done && performance.now() < deadline) {
      for (let pause = 0; pause < PAUSES_PER_CHECK; pause++) this.done ||= Boolean(this.steps.next().done);
      this.context.getImageData(0, 0, 1, 1); // a canvas only records its orders until it is read
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {View} view
   */
  show(context, view) {
    const [x, y, width, height] = view.rect(this.view.box);
    // On whole pixels, a picture that has only been panned is copied and not resampled.
    context.drawImage(this.canvas, Math.round(x), Math.round(y), Math.round(width), Math.round(height));
  }
}

export class Paper {
  /** @type {Painting | undefined} the last that was finished */
  #sharp;
  /** @type {Painting | undefined} one that was begun and is not finished */
  #next;
  /** @type {OffscreenCanvas | undefined} that of an older painting, to be used again */
  #spare;
  /** @type {View | undefined} */
  #lastView;
  /** @type {Box[] | undefined} */
  #lastMasks;
  #whole;
  #scene;

  /** @param {Scene} scene */
  constructor(scene) {
    const [x0, y0, x1, y1] = scene.page;
    const side = (/** @type {number} */ length) => Math.ceil((WHOLE_SIDE * length) / Math.max(x1 - x0, y1 - y0)) || 1;
    this.#scene = scene;
    this.#whole = new Painting(scene, new View(side(x1 - x0), side(y1 - y0)).fitted(scene.page, 1));
  }

  /**
   * Paints for one frame.
   * @param {CanvasRenderingContext2D} context
   * @param {View} view in the canvas's own pixels
   * @param {Box[]} masks painted out
   * @returns {boolean} whether the picture is final
   */
  show(context, view, masks) {
    const deadline = performance.now() + BUDGET;
    const moved = view !== this.#lastView;
    const before = this.#sharp;
    // While the view moves, a painting that takes several frames would be thrown away unfinished.
    const postponed = moved && before !== undefined && (before.frames > 1 || this.#next !== undefined);
    if (before?.view !== view && !postponed) this.#sharpen(view, deadline);
    const isSharp = this.#sharp?.view === view;
    if (isSharp || postponed) this.#whole.advance(deadline);

    // On a dense screen, copying the picture costs as much as a frame's painting, so it waits for a change.
    if (moved || masks !== this.#lastMasks || !before || before !== this.#sharp) this.#compose(context, view, masks);
    [this.#lastView, this.#lastMasks] = [view, masks];
    return isSharp && this.#whole.done;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {View} view
   * @param {Box[]} masks
   */
  #compose(context, view, masks) {
    const best = this.#sharp ?? this.#next;
    context.fillStyle = this.#scene.ground;
    if (!best || !covers(best.view.box, view.box)) {
      context.fillRect(0, 0, view.width, view.height);
      this.#whole.show(context, view);
    }
    best?.show(context, view);
    for (const mask of masks) context.fillRect(...view.rect(mask, 1));
  }

  /**
   * @param {View} view
   * @param {number} deadline
   */
  #sharpen(view, deadline) {
    if (this.#next?.view !== view) this.#next = new Painting(this.#scene, view, this.#next?.canvas ?? this.#spare);
    this.#next.advance(deadline);
    if (!this.#next.done) return;
    [this.#spare, this.#sharp, this.#next] = [this.#sharp?.canvas, this.#next, undefined];
  }
}

/**
 * @param {Box} outer
 * @param {Box} inner
 */
function covers(outer, inner) {
  return outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];
}
