// Pointer and wheel input on the drawing. One pointer works the tool in hand; all else moves the view as in a map.

import { isPalm } from "../ui/palm.js";
import { panBy, stage, view, zoomBy } from "./stage.js";
import { toolInHand } from "./tools.js";

/** @import { Point } from "./view.js" */

/**
 * A press becomes a click if it ends in place, and otherwise a drag of the tool or a move of the view.
 * @typedef {{state: "idle" | "moving"} | {state: "pressed" | "dragging", pressedAt: Point, from: Point}} Gesture
 */

const SLOP = { mouse: 4, touch: 10 }; // px that a click may wander
const WHEEL_DOUBLING = 320; // px of scrolling that double the scale
const PINCH_DOUBLING = 70; // the same for a touchpad's pinch, which arrives as small scrolls with Ctrl
const LINE = 32; // px, for wheels that count in lines

/** @type {Map<number, Point>} where each pointer that is down stands on the canvas */
const pointers = new Map();
/** @type {Gesture} */
let gesture = { state: "idle" };
let spaceIsHeld = false;

export function installGestures() {
  stage.addEventListener("pointerdown", press);
  stage.addEventListener("pointermove", move);
  stage.addEventListener("pointerup", release);
  stage.addEventListener("pointercancel", (event) => {
    if (pointers.has(event.pointerId)) abandonGesture();
    release(event);
  });
  stage.addEventListener("wheel", wheel, { passive: false });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  // On Linux, the middle button would paste.
  stage.addEventListener("mouseup", (event) => event.button === 1 && event.preventDefault());
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    addEventListener(type, ({ key }) => key === " " && holdSpace(type === "keydown"));
  }
  addEventListener("blur", () => holdSpace(false));
}

/** Takes the gesture under way from the tool. Returns whether there was one. */
export function abandonGesture() {
  const underWay = "from" in gesture;
  if (gesture.state === "dragging") toolInHand()?.cancel?.();
  if (underWay) gesture = { state: "moving" };
  return underWay;
}

/** @param {boolean} held */
function holdSpace(held) {
  spaceIsHeld = held;
  stage.classList.toggle("panning", held);
}

/** @param {PointerEvent} event */
function press(event) {
  if (isPalm(event)) return;
  const at = onCanvas(event);
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, at);
  abandonGesture();
  const closesMenu = document.querySelector(".popover:popover-open") !== null;
  const forTool = pointers.size === 1 && event.button === 0 && !spaceIsHeld && !closesMenu;
  gesture = forTool ? { state: "pressed", pressedAt: at, from: view.value.toSheet(at) } : { state: "moving" };
}

/** @param {PointerEvent} event */
function move(event) {
  const at = onCanvas(event);
  const tool = toolInHand();
  if (!pointers.has(event.pointerId)) {
    tool?.move?.(view.value.toSheet(at));
    return;
  }
  if (gesture.state === "pressed") {
    if (distance(at, gesture.pressedAt) < (event.pointerType === "mouse" ? SLOP.mouse : SLOP.touch)) return;
    gesture = tool?.drag ? { ...gesture, state: "dragging" } : { state: "moving" };
  }
  const before = grip();
  pointers.set(event.pointerId, at);
  if (gesture.state === "dragging") {
    tool?.drag?.(gesture.from, view.value.toSheet(at), false);
    return;
  }
  const { middle, span } = grip();
  panBy(middle.x - before.middle.x, middle.y - before.middle.y);
  if (span > 0 && before.span > 0) zoomBy(span / before.span, middle);
}

/** @param {PointerEvent} event */
function release(event) {
  if (!pointers.has(event.pointerId)) return;
  const ended = gesture;
  pointers.delete(event.pointerId);
  if (pointers.size === 0) gesture = { state: "idle" };
  if (ended.state === "pressed") toolInHand()?.click?.(ended.from);
  if (ended.state === "dragging") toolInHand()?.drag?.(ended.from, view.value.toSheet(onCanvas(event)), true);
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  const scrolled = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE);
  const isPinch = event.ctrlKey && Math.abs(scrolled) < PINCH_DOUBLING;
  zoomBy(2 ** (-scrolled / (isPinch ? PINCH_DOUBLING : WHEEL_DOUBLING)), onCanvas(event));
}

/** The middle of the first two pointers, and how far they are apart. */
function grip() {
  const [one, other = one] = pointers.values();
  return { middle: { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 }, span: distance(one, other) };
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/** @param {MouseEvent} event */
function onCanvas({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}
