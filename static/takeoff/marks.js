// The count on the drawing: marks, a revision's changes, hiding what is counted, and correcting by a click.

import { paintMarks, token } from "../canvas/marks.js";
import { addOverlay, masks, repaint } from "../canvas/stage.js";
import { addTool } from "../canvas/tools.js";
import { shown } from "../shell/drawings.js";
import { activePanel } from "../shell/panels.js";
import { signal } from "../ui/signal.js";
import { showChanges } from "./revisions.js";
import { edit, itemOf, overview, selected, shownKey } from "./state.js";

/** @import { Box, View } from "../canvas/view.js" */
/** @import { Change, Mark } from "./state.js" */

const CHANGE_COLOURS = { added: "--success", removed: "--danger", moved: "--review" };
const FLAG_MARGIN = 7; // px: clear of the mark's own outline
const UNSELECTED = "70"; // the opacity of other items' marks while one is selected, in hex

export const hideCounted = signal(false);

export function installMarks() {
  addOverlay({ paint });
  for (const source of [overview, selected, hideCounted, showChanges, activePanel]) source.watch(repaint);
  for (const source of [overview, hideCounted, shown]) source.watch(mask);
  addTool({
    id: "mark",
    label: "Mark by hand",
    icon: "edit",
    hint: "Click a missed symbol to count it, or a mark to take it away.",
    listed: false,
    click({ x, y }) {
      const item = itemOf(selected.value);
      return item && edit(`Mark ${item.name}`, "toggle_at", { item: item.id, sheet: shownKey(), point: [x, y] });
    },
  });
}

function shownMarks() {
  return overview.value?.sheet === shownKey() ? overview.value.marks : [];
}

/** @param {Mark[]} marks */
function boxesOf(marks) {
  return marks.map(({ box }) => box);
}

function mask() {
  const hidden = hideCounted.value ? shownMarks().filter(({ state }) => state === "counted") : [];
  if (hidden.length > 0 || masks.value.length > 0) masks.value = boxesOf(hidden);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 */
function paint(context, view) {
  if (activePanel.value !== "count" || !overview.value) return;
  const byItem = Map.groupBy(shownMarks(), ({ item }) => item);
  const chosen = itemOf(selected.value);
  const sets = overview.value.items.flatMap((item, badge) => {
    const { counted = [], offered = [] } = Object.groupBy(byItem.get(item.id) ?? [], ({ state }) => state);
    const colour = item.colour + (chosen && chosen !== item ? UNSELECTED : "");
    const visible = hideCounted.value ? [] : counted;
    return [
      { boxes: boxesOf(visible.filter(({ byHand }) => !byHand)), colour, badge },
      { boxes: boxesOf(visible.filter(({ byHand }) => byHand)), colour, badge, sign: /** @type {const} */ ("plus") },
      { boxes: !chosen || chosen === item ? boxesOf(offered) : [], colour, dashed: true },
    ];
  });
  paintMarks(context, view, sets);
  for (const { box, state, conflict } of shownMarks()) {
    if (conflict && state === "counted") flag(context, view, box, "!", "--danger");
  }
  const changes = showChanges.value ? overview.value.revisions.flatMap((revision) => revision.changes) : [];
  for (const change of changes) if (change.sheet === shownKey()) paintChange(context, view, change);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Change} change
 */
function paintChange(context, view, { kind, box, was }) {
  flag(context, view, box, kind, CHANGE_COLOURS[kind]);
  if (!was) return;
  paintMarks(context, view, [{ boxes: [was], colour: token(CHANGE_COLOURS[kind]), dashed: true }]);
  context.beginPath();
  for (const [x0, y0, x1, y1] of [was, box]) context.lineTo(view.x((x0 + x1) / 2), view.y((y0 + y1) / 2));
  context.stroke();
}

/**
 * A ring with a word, for what needs the user's eye.
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Box} box
 * @param {string} word
 * @param {string} colour a token
 */
function flag(context, view, box, word, colour) {
  const [x, y, width, height] = view.rect(box, FLAG_MARGIN);
  context.strokeStyle = context.fillStyle = token(colour);
  context.lineWidth = 1.5;
  context.font = "600 11px Inter, system-ui, sans-serif";
  context.beginPath();
  context.roundRect(x, y, width, height, FLAG_MARGIN);
  context.stroke();
  context.fillText(word, x, y - 4);
}
