// Zones: the tool that draws one, how they look on the sheet, and their part of the panel.

import { token } from "../canvas/marks.js";
import { addOverlay, repaint, view } from "../canvas/stage.js";
import { activeTool, addTool, defaultTool } from "../canvas/tools.js";
import { shown } from "../shell/drawings.js";
import { activePanel } from "../shell/panels.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { isCounted, join } from "./documents.js";
import { amountRow, redraw } from "./parts.js";
import { edit, itemOf, overview, shownKey } from "./state.js";
import { askZone } from "./zone-form.js";

/** @import { Point, View } from "../canvas/view.js" */
/** @import { Zone } from "./state.js" */
/** @typedef {[number, number][]} Outline */

const CLOSING_REACH = 10; // px from the first or last corner, within which a click ends the outline

/** @type {Outline} */
let corners = [];
/** @type {Outline} what follows the pointer */
let loose = [];

export function installZones() {
  addTool({
    id: "zone",
    label: "Zone",
    icon: "zone",
    hint: "Drag a rectangle, or click the corners and end on the first.",
    listed: false,
    click: addCorner,
    move: ({ x, y }) => setOutline(corners, [[x, y]]),
    drag(from, to, done) {
      if (corners.length > 0) return done && addCorner(to);
      setOutline([], rectangle(from, to));
      return done && finish(loose);
    },
    cancel: () => setOutline([], []),
  });
  addOverlay({
    paint(context, seen) {
      if (activePanel.value !== "count") return;
      for (const zone of shownZones())
        paintZone(context, seen, zone.outline, `${zone.name} ${remark(zone)}`, zone.excluded);
      paintZone(context, seen, [...corners, ...loose], "", false);
    },
  });
}

export function zoneSection() {
  const list = el("ul", { class: "list" });
  overview.watch(() => {
    const zones = shownZones();
    redraw(list, zones, () => zones.map(zoneRow));
  });
  const add = button({ label: "Draw a zone", icon: "zone", kind: "quiet", onClick: () => (activeTool.value = "zone") });
  return el("section", {}, el("div", { class: "row" }, el("h2", { class: "grow" }, "Zones on this sheet"), add), list);
}

function shownZones() {
  return overview.value?.zones.filter(({ sheet }) => sheet === shownKey()) ?? [];
}

/** @param {Zone} zone */
function remark({ excluded, multiplier }) {
  if (excluded) return "(not counted)";
  return multiplier > 1 ? `× ${multiplier}` : "";
}

/** @param {Zone} zone */
function zoneRow(zone) {
  const total = Object.values(zone.quantities).reduce((sum, quantity) => sum + quantity, 0);
  return el(
    "li",
    {},
    ...amountRow(`${zone.name} ${remark(zone)}`, zone.excluded ? "" : total),
    button({ label: `Edit ${zone.name}`, icon: "edit", iconOnly: true, onClick: () => editZone(zone) }),
  );
}

/** @type {(from: Point, to: Point) => Outline} */
function rectangle(from, to) {
  return [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }].map(({ x, y }) => [x, y]);
}

/** @param {Point} point */
function addCorner({ x, y }) {
  const isNear = (/** @type {number[]} */ [cx, cy]) => Math.hypot(cx - x, cy - y) * view.value.scale < CLOSING_REACH;
  if (corners.length >= 3 && [corners[0], corners[corners.length - 1]].some(isNear)) return finish(corners);
  return setOutline([...corners, [x, y]], []);
}

/**
 * @param {Outline} fixed
 * @param {Outline} following
 */
function setOutline(fixed, following) {
  corners = fixed;
  loose = following;
  repaint();
}

/** @param {Outline} outline */
async function finish(outline) {
  const [sheet, drawing] = [shownKey(), shown.value?.source.id ?? ""];
  const settings = await askZone("New zone", { name: "", multiplier: 1, excluded: false });
  activeTool.value = defaultTool;
  if (!settings) return;
  if (!isCounted(drawing)) join(drawing);
  await edit("Add a zone", "add_zone", { sheet, outline, ...settings });
}

/** @param {Zone} zone */
async function editZone(zone) {
  const rows = Object.entries(zone.quantities).map(([item, n]) =>
    el("li", {}, ...amountRow(itemOf(item)?.name ?? "", n)),
  );
  const remove = () => edit(`Delete ${zone.name}`, "remove_zone", { zone: zone.id });
  const settings = await askZone(zone.name, zone, el("ul", { class: "list" }, ...rows), remove);
  if (settings) await edit(`Change ${zone.name}`, "change_zone", { zone: zone.id, ...settings });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} seen
 * @param {Outline} outline
 * @param {string} label
 * @param {boolean} veiled
 */
function paintZone(context, seen, outline, label, veiled) {
  if (outline.length < 2) return;
  context.beginPath();
  for (const [x, y] of outline) context.lineTo(seen.x(x), seen.y(y));
  context.closePath();
  context.fillStyle = token(veiled ? "--sunken" : "--accent");
  context.globalAlpha = veiled ? 0.6 : 0.05;
  context.fill();
  context.globalAlpha = 1;
  context.fillStyle = context.strokeStyle = token(veiled ? "--muted" : "--accent");
  context.lineWidth = 1.5;
  context.setLineDash([8, 4]);
  context.stroke();
  const [x, y] = outline.reduce((best, corner) => (corner[0] + corner[1] < best[0] + best[1] ? corner : best));
  context.font = "600 12px Inter, system-ui, sans-serif";
  context.fillText(label, seen.x(x), seen.y(y) - 6);
}
