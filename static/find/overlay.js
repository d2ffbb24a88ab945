// What a search lays over the drawing: a mark on each match, and the strokes of the boxed example.

import { paintFocus, paintMarks, token } from "../canvas/marks.js";
import { addOverlay, repaint } from "../canvas/stage.js";
import { shown } from "../shell/drawings.js";
import { activePanel } from "../shell/panels.js";
import { isInPlay, query, results, selected } from "./state.js";

/** @import { Box, Point, View } from "../canvas/view.js" */
/** @import { Results } from "./state.js" */

/** For results with several names. Each is strong enough on white and on dark paper. */
const NAME_COLOURS = ["#2f6fed", "#12946b", "#d6409f", "#e0701a", "#8b5cf6", "#0e9bb5", "#d93f3f"];
const LABELLED_FROM = 84; // px: a smaller mark has no room for its name

/** @type {{index: number, name: string, box: Box, counted: boolean}[]} those on the shown sheet */
let marks = [];
/** @type {{boxes: Box[], style: {colour?: string, badge?: number, dashed?: boolean}}[]} the same, by how they look */
let batches = [];

export function installOverlay() {
  for (const source of [results, shown]) source.watch(gatherMarks);
  for (const source of [results, query, selected, activePanel]) source.watch(repaint);
  addOverlay({ paint });
}

/** The Count panel has marks of its own. */
export function showsMarks() {
  return activePanel.value !== "count";
}

/**
 * The index of the smallest match whose mark is at a point.
 * @param {Point} point
 */
export function matchAt({ x, y }) {
  const under = marks.filter(({ box }) => box[0] <= x && x <= box[2] && box[1] <= y && y <= box[3]);
  return showsMarks() ? under.sort((one, other) => area(one.box) - area(other.box))[0]?.index : undefined;
}

/**
 * A colour and a badge for each name, if there are several.
 * @param {Results} found
 */
export function nameStyles({ groups, matches }) {
  const names = [
    ...new Set(groups.flatMap(({ first }) => (matches[first].status === "match" ? [matches[first].name] : []))),
  ];
  return new Map(
    names.length > 1 ? names.map((name, n) => [name, { colour: NAME_COLOURS[n % NAME_COLOURS.length], badge: n }]) : [],
  );
}

function gatherMarks() {
  const [found, now] = [results.value, shown.value];
  marks = batches = [];
  if (!found || found.drawing !== now?.source.id) return;
  marks = found.matches.flatMap((match, index) =>
    match.sheet === now.sheet && isInPlay(found, match) ? [{ ...match, index }] : [],
  );
  const styles = nameStyles(found);
  const counted = marks.filter((mark) => mark.counted);
  batches = [
    { boxes: marks.flatMap((mark) => (mark.counted ? [] : [mark.box])), style: { dashed: true } },
    ...[...new Set(counted.map(({ name }) => name))].map((name) => ({
      boxes: counted.flatMap((mark) => (mark.name === name ? [mark.box] : [])),
      style: styles.get(name) ?? { badge: 0 },
    })),
  ];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 */
function paint(context, view) {
  if (!showsMarks()) return;
  for (const { boxes, style } of batches) {
    paintMarks(context, view, boxes, { colour: token(style.dashed ? "--review" : "--match"), ...style });
  }
  paintExample(context, view);
  paintNames(context, view);
  const focused = marks.find(({ index }) => index === selected.value);
  if (focused) paintFocus(context, view, focused.box);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 */
function paintExample(context, view) {
  const { lines, place } = query.value ?? {};
  if (!lines || place?.drawing !== shown.value?.source.id || place?.sheet !== shown.value?.sheet) return;
  context.beginPath();
  for (let at = 0; at < lines.length; at += 4) {
    context.moveTo(view.x(lines[at]), view.y(lines[at + 1]));
    context.lineTo(view.x(lines[at + 2]), view.y(lines[at + 3]));
  }
  context.strokeStyle = token("--example");
  context.lineWidth = 1.5;
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 */
function paintNames(context, view) {
  context.font = `500 11px ${getComputedStyle(document.body).fontFamily}`;
  [context.fillStyle, context.strokeStyle] = [token("--text"), token("--surface")];
  [context.lineWidth, context.lineJoin] = [3, "round"];
  for (const { name, box, counted } of marks) {
    if (!name || !counted) continue;
    const [x, y, width, height] = view.rect(box, 5);
    if (Math.max(width, height) < LABELLED_FROM || x > view.width || y > view.height || x < -width || y < 0) continue;
    context.strokeText(name, x, y - 1);
    context.fillText(name, x, y - 1);
  }
}

/** @param {Box} box */
function area([x0, y0, x1, y1]) {
  return (x1 - x0) * (y1 - y0);
}
