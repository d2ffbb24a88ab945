// What a search lays over the drawing: a mark on each match, and the strokes of the boxed example.

import { paintFocus, paintMarks, token } from "../canvas/marks.js";
import { addOverlay, repaint } from "../canvas/stage.js";
import { shown } from "../shell/drawings.js";
import { activePanel } from "../shell/panels.js";
import { capitalised } from "../ui/words.js";
import { foundSoFar } from "./search.js";
import { isInPlay, query, results, selected, standingOf } from "./state.js";

/** @import { MarkStyle } from "../canvas/marks.js" */
/** @import { Box, Point, View } from "../canvas/view.js" */
/** @import { Results, Standing } from "./state.js" */

/** For results with several names. Each is strong enough on white and on dark paper. */
const NAME_COLOURS = ["#2f6fed", "#12946b", "#d6409f", "#e0701a", "#8b5cf6", "#0e9bb5", "#d93f3f", "#8a7a12"];
const LABELLED_FROM = 84; // px: a smaller mark has no room for its name
const LABEL_GAP = 6; // px between a symbol and its name, which clears the mark

/** @type {Record<Standing, Partial<MarkStyle>>} */
const STYLES = {
  counted: { badge: 0 },
  added: { badge: 0, sign: "plus" },
  offered: { dashed: true },
  rejected: { dashed: true, sign: "cross" },
};

/** @type {{index: number, name: string, box: Box, counted: boolean, standing: Standing}[]} those on the shown sheet */
let marks = [];
/** @type {{boxes: Box[], style: Partial<MarkStyle>}[]} the same, by how they look */
let batches = [];

export function installOverlay() {
  for (const source of [results, foundSoFar, shown]) source.watch(gatherMarks);
  for (const source of [results, foundSoFar, query, selected, activePanel]) source.watch(repaint);
  addOverlay({ paint });
}

/** The Count panel has marks of its own. */
export function showsMarks() {
  return activePanel.value !== "count";
}

/**
 * The index of the smallest match whose mark is at a point.
 * @param {Point} point
 * @param {number} margin by which a mark is larger than its symbol, in sheet units
 */
export function matchAt({ x, y }, margin) {
  const under = marks.filter(({ box: [x0, y0, x1, y1] }) => Math.max(x0 - x, x - x1, y0 - y, y - y1) <= margin);
  return showsMarks() ? under.sort((one, other) => area(one.box) - area(other.box))[0]?.index : undefined;
}

/**
 * A colour and a badge for each name, if there are several. The commonest come first, so that they share no colour.
 * @param {Results} found
 */
export function nameStyles({ groups, matches }) {
  const sure = groups.filter(({ first }) => matches[first].status === "match");
  sure.sort((one, other) => other.count - one.count);
  const names = [...new Set(sure.map(({ first }) => matches[first].name))];
  return new Map(
    names.length > 1 ? names.map((name, n) => [name, { colour: NAME_COLOURS[n % NAME_COLOURS.length], badge: n }]) : [],
  );
}

/** Once a search under way has reached the shown sheet, what it found there takes the place of the older results. */
function gatherMarks() {
  const [found, now] = [results.value, shown.value];
  const early = foundSoFar.value.filter(({ sheet }) => sheet === now?.sheet);
  marks = [];
  batches = [{ boxes: early.map(({ box }) => box), style: STYLES.counted }];
  if (early.length > 0 || !found || found.drawing !== now?.source.id) return;
  marks = found.matches.flatMap((match, index) =>
    match.sheet === now.sheet && isInPlay(found, match) ? { ...match, index, standing: standingOf(found, match) } : [],
  );
  const styles = nameStyles(found);
  batches = [...Map.groupBy(marks, ({ standing, name }) => `${standing} ${name}`).values()].map((alike) => {
    const [{ standing, name, counted }] = alike;
    return { boxes: alike.map(({ box }) => box), style: { ...STYLES[standing], ...(counted && styles.get(name)) } };
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 */
function paint(context, view) {
  if (!showsMarks()) return;
  const [match, review] = [token("--match"), token("--review")];
  const sets = batches.map(({ boxes, style }) => ({ boxes, colour: style.dashed ? review : match, ...style }));
  paintMarks(context, view, sets);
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
    const [x, y, width, height] = view.rect(box, LABEL_GAP);
    if (Math.max(width, height) < LABELLED_FROM || x > view.width || y > view.height || x < -width || y < 0) continue;
    context.strokeText(capitalised(name), x, y);
    context.fillText(capitalised(name), x, y);
  }
}

/** @param {Box} box */
function area([x0, y0, x1, y1]) {
  return (x1 - x0) * (y1 - y0);
}
