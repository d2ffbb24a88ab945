// The two canvases in the middle of the page: the drawing, and above it whatever features lay over it.

import { shown } from "../shell/drawings.js";
import { byId } from "../ui/dom.js";
import { signal } from "../ui/signal.js";
import { Paper } from "./paper.js";
import { View } from "./view.js";

/** @import { Box, Point } from "./view.js" */
/** @typedef {{paint: (context: CanvasRenderingContext2D, view: View) => void}} Overlay */

const PAGE_SHARE = 0.96; // of the room below the toolbar, when the whole page is shown
const SYMBOL_SHARE = 0.16; // of the canvas, for a symbol that is flown to: enough to judge it among its neighbours
const ZOOM_RANGE = [0.25, 20_000]; // times the scale of the whole page
const FLIGHT = 320; // ms

export const stage = byId("stage");
const paperCanvas = /** @type {HTMLCanvasElement} */ (byId("paper"));
const overlayCanvas = /** @type {HTMLCanvasElement} */ (byId("overlay"));

export const view = signal(new View(stage.clientWidth, stage.clientHeight));
/** Boxes of the shown sheet that are painted out. */
export const masks = signal(/** @type {Box[]} */ ([]));

/** @type {Overlay[]} */
const overlays = [];
/** @type {Paper | undefined} */
let paper;
/** @type {View} the view in the screen's own pixels */
let deviceView;
/** @type {{from: View, to: View, began: number} | undefined} */
let flight;
let fitted = true; // the whole page is shown, and stays so when the stage is resized
let paperIsStale = true;
let overlaysAreStale = true;
let dueFrame = 0;

export function installStage() {
  /** @type {string | undefined} */
  let place;
  shown.watch((now) => {
    const before = place;
    place = now ? `${now.source.id} ${now.sheet}` : undefined;
    paper = now ? new Paper(now.scene) : undefined;
    stage.classList.toggle("dark-paper", now?.scene.dark ?? false);
    if (place !== before) fit(false);
    repaintPaper();
  });
  view.watch(({ width, height, centre, scale }) => {
    const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    deviceView = new View(across, down, centre, scale * devicePixelRatio);
    repaintPaper();
  });
  masks.watch(repaintPaper);
  new ResizeObserver(resize).observe(stage);
}

/** @param {Overlay} overlay painted in CSS pixels, above those added before it */
export function addOverlay(overlay) {
  overlays.push(overlay);
  repaint();
}

/** Asks for the overlays to be painted again. The drawing is left as it is. */
export function repaint() {
  overlaysAreStale = true;
  requestFrame();
}

/**
 * @param {number} right px
 * @param {number} down px
 */
export function panBy(right, down) {
  moveTo(view.value.panned(right, down), false);
}

/**
 * @param {number} factor
 * @param {Point} [pivot] on the canvas
 */
export function zoomBy(factor, pivot) {
  const whole = wholePage().scale;
  const scale = Math.min(Math.max(view.value.scale * factor, whole * ZOOM_RANGE[0]), whole * ZOOM_RANGE[1]);
  moveTo(view.value.zoomed(scale / view.value.scale, pivot), false);
}

/** Shows the whole page. */
export function fit(animated = true) {
  moveTo(wholePage(), animated);
  fitted = true;
}

/**
 * @param {Box} box
 * @param {number} share of the canvas that it is to take
 */
export function flyTo(box, share = SYMBOL_SHARE) {
  const close = view.value.fitted(box, share);
  moveTo(close.zoomed(Math.max(1, wholePage().scale / close.scale)), true);
}

function wholePage() {
  if (!shown.value) return view.value;
  const { width, height } = view.value;
  const { offsetTop, offsetHeight } = byId("toolbar");
  const covered = Math.min(offsetTop + offsetHeight, height / 2);
  const { centre, scale } = new View(width, height - covered).fitted(shown.value.scene.page, PAGE_SHARE);
  return new View(width, height, centre, scale).panned(0, covered / 2);
}

/**
 * @param {View} to
 * @param {boolean} animated
 */
function moveTo(to, animated) {
  const flies = animated && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  fitted = false;
  flight = flies ? { from: view.value, to, began: performance.now() } : undefined;
  if (flies) repaint();
  else view.value = to;
}

/** The drawing stays where it is on the screen when the strip opens below it, unless all of it was in sight. */
function resize() {
  const { clientWidth: width, clientHeight: height } = stage;
  const before = flight?.to ?? view.value;
  if (width === 0 || height === 0) return;
  flight = undefined;
  view.value = new View(width, height, before.toSheet({ x: width / 2, y: height / 2 }), before.scale);
  if (fitted) fit(width === before.width);
  paintFrame(); // now, or the canvases would be seen stretched for a frame
}

function repaintPaper() {
  paperIsStale = true;
  repaint();
}

function requestFrame() {
  dueFrame ||= requestAnimationFrame(paintFrame);
}

function paintFrame() {
  if (flight) {
    const t = Math.min((performance.now() - flight.began) / FLIGHT, 1);
    view.value = t < 1 ? flight.from.towards(flight.to, t * t * (3 - 2 * t)) : flight.to;
    if (t === 1) flight = undefined;
  }
  cancelAnimationFrame(dueFrame);
  dueFrame = 0;
  paperIsStale &&= paper ? !paper.show(contextOf(paperCanvas, false), deviceView, masks.value) : false;
  paperCanvas.hidden = !paper;
  if (overlaysAreStale) paintOverlays();
  // For programs that drive the page.
  stage.dataset.view = view.value.box.join(" ");
  stage.dataset.paint = paperIsStale || flight ? "rough" : "sharp";
  if (paperIsStale || flight) requestFrame();
}

function paintOverlays() {
  overlaysAreStale = false;
  const context = contextOf(overlayCanvas, true);
  context.reset();
  const ratio = deviceView.scale / view.value.scale;
  context.scale(ratio, ratio);
  for (const overlay of shown.value ? overlays : []) {
    context.save();
    overlay.paint(context, view.value);
    context.restore();
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {boolean} alpha a canvas without it is cheaper to show
 */
function contextOf(canvas, alpha) {
  const { width, height } = deviceView;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha }));
}
