// What the page's controls share about keys and pointers.

/** Whether the main pointer is a finger. */
export const BY_TOUCH = matchMedia("(pointer: coarse)").matches;

/** @type {Record<string, number>} */
const ARROW_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * How far a key moves along a row of controls: -1, 1, or 0 if it is no arrow.
 * @param {string} key
 */
export function arrowStep(key) {
  return ARROW_STEPS[key] ?? 0;
}
