// The review's slider. It has a stop for each threshold that gives another count.

import { el } from "../ui/dom.js";

/** @import { Entry } from "./review-grid.js" */

const DEFAULT_THRESHOLD = 0.5; // as ENGINE_THRESHOLD in py/symspot/takeoff/project.py
const UNREACHED = 2; // a threshold that no mark reaches, so that only accepted ones count
const FINEST = 1000; // stops from 0 to 1: closer certainties share one

/**
 * @param {(threshold: number) => unknown} onDrag while it is still held
 * @param {(threshold: number) => unknown} onRelease
 */
export function thresholdSlider(onDrag, onRelease) {
  /** @type {number[]} from the strictest */
  let stops = [];
  /** @type {HTMLInputElement} */
  const slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": "Threshold",
    oninput: () => onDrag(stops[slider.valueAsNumber]),
    onchange: () => onRelease(stops[slider.valueAsNumber]),
  });
  return {
    element: el("label", { class: "row muted" }, "Count fewer", slider, "more"),
    /**
     * @param {Entry[]} entries
     * @param {number} threshold
     */
    show(entries, threshold = DEFAULT_THRESHOLD) {
      const undecided = entries.filter(({ verdict }) => !verdict);
      const certainties = undecided.map(({ certainty }) => Math.floor(certainty * FINEST) / FINEST);
      stops = [...new Set([UNREACHED, ...certainties, DEFAULT_THRESHOLD, threshold])].sort((one, other) => other - one);
      Object.assign(slider, { max: stops.length - 1, value: stops.indexOf(threshold) });
    },
  };
}

/**
 * What a mark would count for at a threshold. The engine decides once the slider is released.
 * @param {Entry} entry
 * @param {number} threshold
 */
export function stateAt({ state, verdict, certainty }, threshold) {
  if (verdict || state === "yielded") return state;
  return certainty >= threshold ? "counted" : "offered";
}
