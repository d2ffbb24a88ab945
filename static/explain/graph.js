// A symbol's segments, its attributed graph and its adjacency matrix: the paper's figure 1 and equation 2.

import { note, section } from "../ui/controls.js";
import { el, svg } from "../ui/dom.js";
import { pathData, SIDE } from "../ui/figure.js";
import { counted } from "../ui/words.js";

const MOST_NUMBERED = 20; // nodes: with more, the numbers and the matrix cannot be read
const RING = 0.43 * SIDE; // the radius on which the nodes stand, with room for their numbers
const RELATIONS = {
  L: "right angle, adjacent",
  T: "right angle, apart",
  P: "parallel",
  1: "adjacent",
  J: "joined to an arc",
  C: "at an arc’s centre",
};

/**
 * @param {Float64Array[]} nodes the segments of each line or arc
 * @param {string[]} matrix
 */
export function graphViews(nodes, matrix) {
  const few = nodes.length <= MOST_NUMBERED;
  const key = Object.entries(RELATIONS).map(([label, meaning]) =>
    el("li", {}, el("b", { "data-relation": label }, label), ` ${meaning}`),
  );
  return [
    section("1. Segments", segments(nodes, few), note(`${counted(nodes.length, "node")}: its lines and arcs.`)),
    section("2. Relation graph", graph(matrix, few), el("ul", { class: "relations muted" }, ...key)),
    section(
      "3. Adjacency matrix",
      few ? table(matrix) : note("Too large to show."),
      note("Each row votes for sub-shapes."),
    ),
  ];
}

/**
 * @param {Float64Array[]} nodes
 * @param {boolean} numbered
 */
function segments(nodes, numbered) {
  const numbers = nodes.flatMap((lines, n) => {
    const middle = 4 * Math.floor(lines.length / 8);
    const [x0, y0, x1, y1] = lines.subarray(middle, middle + 4);
    return numbered ? vertex((SIDE * (x0 + x1)) / 2, (SIDE * (y0 + y1)) / 2, n) : [];
  });
  return picture("The symbol’s segments", ...nodes.map((lines) => svg("path", { d: pathData(lines) })), ...numbers);
}

/**
 * @param {string[]} matrix
 * @param {boolean} numbered
 */
function graph(matrix, numbered) {
  const places = matrix.map((_, n) => {
    const angle = (2 * Math.PI * n) / matrix.length;
    return [SIDE / 2 + RING * Math.sin(angle), SIDE / 2 - RING * Math.cos(angle)];
  });
  const edges = Object.keys(RELATIONS).map((label) => {
    const lines = matrix.flatMap((row, i) =>
      [...row.slice(0, i)].flatMap((cell, j) => (cell === label ? `M${places[i]}L${places[j]}` : [])),
    );
    return svg("path", { d: lines.join(""), "data-relation": label });
  });
  return picture("The relation graph", ...edges, ...places.flatMap(([x, y], n) => (numbered ? vertex(x, y, n) : [])));
}

/** @param {string[]} matrix */
function table(matrix) {
  const rows = matrix.map((row, n) =>
    el(
      "tr",
      {},
      ...[...row].map((cell) => el("td", { "data-relation": cell }, cell, cell === "s" && el("sub", {}, `${n + 1}`))),
    ),
  );
  return el("table", { class: "matrix number", "aria-label": "Adjacency matrix" }, ...rows);
}

/** @type {(x: number, y: number, n: number) => SVGElement[]} */
const vertex = (x, y, n) => [svg("circle", { cx: x, cy: y, r: 2.8 }), svg("text", { x, y }, `${n + 1}`)];

/** @type {(label: string, ...parts: SVGElement[]) => SVGElement} */
const picture = (label, ...parts) =>
  svg("svg", { class: "figure numbered", viewBox: `0 0 ${SIDE} ${SIDE}`, role: "img", "aria-label": label }, ...parts);
