// The ways to make an item: a box or a click on the drawing, the results of Find, and discovery.

import { boxDragging, reach } from "../canvas/band.js";
import { activeTool, addTool } from "../canvas/tools.js";
import { call } from "../engine/bridge.js";
import { addResultAction } from "../find/state.js";
import { indexed, prepared, shown } from "../shell/drawings.js";
import { activePanel } from "../shell/panels.js";
import { run } from "../shell/tasks.js";
import { button, note } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { tile } from "../ui/figure.js";
import { clearErrors } from "../ui/toast.js";
import { counted } from "../ui/words.js";
import { joining } from "./documents.js";
import { refresh, search, selected } from "./state.js";

/** @import { Figure } from "../ui/figure.js" */
/** @typedef {{figure: Figure, count: number, item: string}} Group `item` names the one that counts it already */

const TILES_AT_ONCE = 60; // a screenful; further down, discovery finds mostly parts of symbols

export function installAdding() {
  addBoxTool("add-item", "Box or click a symbol to count it. Escape ends.", () => null);
  addBoxTool("add-example", "Box or click another way in which this item is drawn.", () => selected.value);
  addResultAction({
    label: "Add to count",
    icon: "count",
    run({ id, drawing, matches }) {
      activePanel.value = "count";
      return add(drawing, "items.add_results", { results: id, counted: matches.map((match) => match.counted) });
    },
  });
}

/** @param {boolean} [allSheets] of the shown drawing */
export async function discover(allSheets = false) {
  if (!shown.value) return;
  const { source, sheet } = shown.value;
  await prepared();
  const args = { drawing: source.id, sheets: allSheets ? null : [sheet] };
  /** @type {number} */
  const total = await run("Finding repeated symbols", "items.discover", args);
  const tiles = el("div", { class: "tiles discovered" });
  const closing = new AbortController();
  const showMore = async () => {
    const first = tiles.children.length;
    more.disabled = true;
    /** @type {Group[]} */
    const groups = await run("Drawing the symbols", "items.discovered", { first, most: TILES_AT_ONCE });
    tiles.append(...groups.map((group, n) => groupTile(source.id, first + n, group)));
    /** @param {[number, string][]} names */
    const onFound = (names) => names.forEach(([group, name]) => label(tiles.children[group], name));
    const unnamed = groups.flatMap(({ item }, n) => (item ? [] : [first + n]));
    call("items.names", { groups: unnamed }, { onFound, background: true, signal: closing.signal });
    more.disabled = false;
    more.hidden = tiles.children.length >= total;
  };
  const widen = () => {
    list.close();
    return discover(true);
  };
  const more = button({ label: "Show more", onClick: showMore });
  await showMore();
  const list = dialog({
    title: "Repeated symbols",
    wide: true,
    body: [note(total > 0 ? "Click each symbol that you want to count." : "Nothing repeats on this sheet."), tiles],
    actions: [
      more,
      !allSheets &&
        source.labels.length > 1 &&
        button({ label: `Look on all ${counted(source.labels.length, "sheet")}`, onClick: widen }),
      button({ label: "Done", kind: "primary", onClick: () => list.close() }),
    ],
  });
  list.addEventListener("close", () => closing.abort());
}

/**
 * @param {Element} element a tile
 * @param {string} name
 */
function label(element, name) {
  element.setAttribute("title", name);
  element.querySelector(".tile-label")?.replaceChildren(name);
}

/**
 * @param {string} drawing
 * @param {number} group
 * @param {Group} about
 */
function groupTile(drawing, group, { figure, count, item }) {
  const take = () => {
    if (element.ariaPressed === "true") return;
    element.ariaPressed = "true";
    return add(drawing, "items.add_discovered", { group });
  };
  const element = tile({ figure, label: item || `Symbol ${group + 1}`, count, pressed: Boolean(item), onClick: take });
  return element;
}

/**
 * @param {string} id
 * @param {string} hint
 * @param {() => string | null} into the item that the example joins, if it does not make a new one
 */
function addBoxTool(id, hint, into) {
  /** @type {(picking: string, where: object) => Promise<void>} */
  const take = async (picking, where) => {
    if (!shown.value) return;
    const { source, sheet } = shown.value;
    const item = into();
    if (item) activeTool.value = "add-item";
    await indexed();
    const place = { drawing: source.id, sheet };
    const { json } = await run("Picking the symbol", picking, { ...place, ...where });
    await add(source.id, "items.add_boxed", { ...place, query: json, item });
  };
  addTool({
    id,
    hint,
    label: "Add an item",
    icon: "plus",
    listed: false,
    click: ({ x, y }) => take("search.point", { x, y, reach: reach() }),
    ...boxDragging((box) => take("search.box", { box })),
  });
}

/**
 * @param {string} drawing that the item comes from
 * @param {string} name a call of py/symspot/browser/items.py
 * @param {Record<string, unknown>} args
 */
async function add(drawing, name, args) {
  clearErrors();
  await refresh(); // which waits for saved work to be restored
  const item = await run("Adding the item", name, { ...args, joining: joining(drawing) });
  await refresh();
  selected.value = item;
  await search();
}
