import { el, svg } from "./dom.js";
import { formatted } from "./words.js";

/**
 * A small line picture in the unit square, from py/symspot/browser/figures.py.
 * Lines are x0, y0, x1, y1 for each segment.
 * @typedef {object} Figure
 * @property {Float64Array} ink the symbol
 * @property {Float64Array} [context] what stands around it on the sheet
 * @property {Float64Array} [missing] the part of the symbol that a match lacks
 * @property {Float64Array} [extra] what a match has that the symbol does not
 * @property {{string: string, x: number, y: number, size: number, own: boolean}[]} [texts] each placed by its middle;
 *   `own` if it stands inside the symbol
 */

export const SIDE = 100; // of a figure's viewBox: browsers set text badly in one of 1
const ROLES = /** @type {const} */ (["context", "ink", "missing", "extra"]);

/** @param {Figure} picture */
export function figure(picture) {
  return svg(
    "svg",
    { class: "figure", viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": true },
    ...ROLES.flatMap((role) => {
      const segments = picture[role];
      if (!segments) return [];
      const d = pathData(segments);
      // What is missing is first rubbed out of the symbol, so that its dashes show.
      return [role === "missing" && svg("path", { class: "rubbed", d }), svg("path", { class: role, d })];
    }),
    ...(picture.texts ?? []).map(({ string, x, y, size, own }) =>
      svg("text", { class: own ? null : "beside", x: x * SIDE, y: y * SIDE, "font-size": size * SIDE }, string),
    ),
  );
}

/**
 * A button that shows a symbol.
 * @param {{figure: Figure, label: string, count?: number, pressed?: boolean, onClick?: () => unknown}} options
 */
export function tile({ figure: picture, label, count, pressed, onClick }) {
  return el(
    "button",
    { type: "button", class: "tile", title: label, "aria-pressed": pressed, onclick: onClick },
    figure(picture),
    el("span", { class: "tile-label" }, label),
    count !== undefined && el("span", { class: "badge number" }, formatted(count)),
  );
}

/**
 * Segments that follow each other are joined, so that dashes run on along a curve.
 * @param {Float64Array} segments
 */
export function pathData(segments) {
  /** @param {number} at */
  const point = (at) => `${(segments[at] * SIDE).toFixed(2)} ${(segments[at + 1] * SIDE).toFixed(2)}`;
  let data = "";
  let pen = "";
  for (let at = 0; at < segments.length; at += 4) {
    const start = point(at);
    if (start !== pen) data += `M${start}`;
    pen = point(at + 2);
    data += `L${pen}`;
  }
  return data;
}
