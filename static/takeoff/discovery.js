// "Find repeated symbols": the dialog that lists what repeats, where a click makes an item.

import { call } from "../engine/bridge.js";
import { shown } from "../shell/drawings.js";
import { prepared } from "../shell/preparing.js";
import { run } from "../shell/tasks.js";
import { button, note } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { tile } from "../ui/figure.js";
import { CLICK, counted } from "../ui/words.js";
import { addItem } from "./adding.js";

/** @import { Figure } from "../ui/figure.js" */
/** @typedef {{figure: Figure, count: number, item: string}} Group `item` names the one that counts it already */

const TILES_AT_ONCE = 60; // a screenful; further down, discovery finds mostly parts of symbols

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
    body: [note(total > 0 ? `${CLICK} each symbol that you want to count.` : "Nothing repeats on this sheet."), tiles],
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
    return addItem(drawing, "items.add_discovered", { group });
  };
  const element = tile({ figure, label: item || `Symbol ${group + 1}`, count, pressed: Boolean(item), onClick: take });
  return element;
}
