import { BY_TOUCH } from "./input.js";

/** The verb for a press, as it suits the device. */
export const CLICK = BY_TOUCH ? "Tap" : "Click";

const numbers = new Intl.NumberFormat("en");

/**
 * `formatted(1200)` gives "1,200".
 * @param {number} count
 */
export function formatted(count) {
  return numbers.format(count);
}

/**
 * `counted(1200, "match", "matches")` gives "1,200 matches".
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${formatted(count)} ${count === 1 ? one : many}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.replace(/^./u, (first) => first.toUpperCase());
}
