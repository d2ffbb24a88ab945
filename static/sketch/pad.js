// The sketch pad. One gesture, drawing or erasing, is one step of undo.

import { button } from "../ui/controls.js";
import { el, fill, svg } from "../ui/dom.js";
import { isPalm } from "../ui/palm.js";

/** @typedef {[number, number]} Spot x and y in the pad's pixels */
/** @typedef {Spot[]} Stroke */

const ERASER = 10; // px: the eraser's radius
const ERASER_END = 5; // the button that a pen reports when it is turned round
const AT_REST = 6; // px: a touch that has moved less may be a palm, and gives way to the next pointer

/**
 * @param {(strokes: Stroke[]) => unknown} onChange after each stroke, erasure, undo and clearing
 * @param {() => unknown} [onBegin] when a gesture begins
 */
export function createPad(onChange, onBegin) {
  /** @type {Stroke[][]} each state so far; the last is the present one */
  let history = [[]];
  /** @type {{pointer: number, touch: boolean, track: Stroke, erases: boolean, strokes: Stroke[]} | null} */
  let gesture = null;
  let erasing = false;

  const ink = svg("g", { class: "pad-ink" });
  const cleaned = svg("g", { class: "pad-cleaned" });
  const listeners = { onpointerdown: press, onpointermove: move, onpointerup: release, onpointercancel: cancel };
  const surface = svg(
    "svg",
    { class: "pad-surface", role: "img", "aria-label": "Sketch pad", ...listeners },
    cleaned,
    ink,
  );
  const invitation = el("p", { class: "pad-invitation" }, "Sketch a symbol here");
  const controls = {
    undo: button({ label: "Undo", icon: "undo", iconOnly: true, onClick: undo }),
    eraser: button({ label: "Eraser", icon: "eraser", iconOnly: true, onClick: () => takeEraser(!erasing) }),
    clear: button({ label: "Clear the sketch", icon: "trash", iconOnly: true, onClick: () => commit([]) }),
  };
  const bar = el("div", { class: "pad-controls" }, ...Object.values(controls));
  const element = el("div", { class: "pad well", tabindex: -1, onkeydown: key }, surface, invitation, bar);
  render();

  function present() {
    return history[history.length - 1];
  }

  /** @param {PointerEvent} event */
  function press(event) {
    const eraserEnd = event.button === ERASER_END;
    if (isPalm(event) || (event.button !== 0 && !eraserEnd)) return;
    if (gesture && !(gesture.touch && (event.pointerType === "pen" || extent(gesture.track) < AT_REST))) return;
    surface.setPointerCapture(event.pointerId);
    const touch = event.pointerType === "touch";
    gesture = { pointer: event.pointerId, touch, track: [], erases: erasing || eraserEnd, strokes: present() };
    onBegin?.();
    move(event);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (gesture?.pointer !== event.pointerId) return;
    if (isPalm(event)) return abandon();
    const { left, top } = surface.getBoundingClientRect();
    const samples = event.getCoalescedEvents?.() ?? [];
    for (const { clientX, clientY } of samples.length > 0 ? samples : [event]) {
      /** @type {Spot} */
      const spot = [clientX - left, clientY - top];
      gesture.track.push(spot);
      if (gesture.erases) gesture.strokes = gesture.strokes.filter((stroke) => !touches(stroke, spot));
    }
    render();
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (gesture?.pointer !== event.pointerId) return;
    const { erases, strokes, track } = gesture;
    if (erases && strokes.length === present().length) abandon();
    else commit(erases ? strokes : [...strokes, track]);
  }

  /** @param {PointerEvent} event */
  function cancel(event) {
    if (gesture?.pointer === event.pointerId) abandon();
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    if (event.key === "Escape" && gesture) abandon();
    else if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Ends the gesture without a trace. Its beginning was reported, so the unchanged sketch is too. */
  function abandon() {
    gesture = null;
    render();
    onChange(present());
  }

  /** @param {Stroke[]} strokes */
  function commit(strokes) {
    history.push(strokes);
    changed();
  }

  function undo() {
    if (history.length > 1) history.pop();
    changed();
  }

  function changed() {
    gesture = null;
    erasing &&= present().length > 0;
    fill(cleaned);
    render();
    onChange(present());
  }

  /** @param {boolean} taken */
  function takeEraser(taken) {
    erasing = taken;
    render();
  }

  function render() {
    const strokes = gesture ? [...gesture.strokes, ...(gesture.erases ? [] : [gesture.track])] : present();
    fill(ink, ...strokes.map((stroke) => polyline([...stroke[0], ...stroke.flat()])));
    invitation.hidden = strokes.length > 0;
    surface.classList.toggle("erasing", erasing);
    controls.eraser.ariaPressed = String(erasing);
    controls.undo.disabled = history.length === 1;
    controls.eraser.disabled = controls.clear.disabled = present().length === 0;
  }

  return {
    element,
    /** Shows under the user's ink what the engine made of it. @param {Float64Array[]} lines x, y pairs */
    showCleaned: (lines) => fill(cleaned, ...lines.map(polyline)),
    /** Empties the pad, and reports nothing. */
    reset() {
      [history, erasing] = [[[]], false];
      fill(cleaned);
      render();
    },
  };
}

/** @param {number[] | Float64Array} pairs */
function polyline(pairs) {
  return svg("polyline", { points: pairs.join(" ") });
}

/** @param {Stroke} track */
function extent(track) {
  return Math.max(...track.map(([x, y]) => Math.hypot(x - track[0][0], y - track[0][1])));
}

/**
 * @param {Stroke} stroke
 * @param {Spot} spot
 */
function touches(stroke, [x, y]) {
  return stroke.some(([x1, y1], index) => {
    const [x0, y0] = stroke[Math.max(index - 1, 0)];
    const along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2) || 0;
    const t = Math.min(Math.max(along, 0), 1);
    return Math.hypot(x0 + t * (x1 - x0) - x, y0 + t * (y1 - y0) - y) <= ERASER;
  });
}
