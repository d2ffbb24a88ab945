// The list of items. The selected one opens to show where its number comes from, and what can be done with it.

import { badgeIcon } from "../canvas/marks.js";
import { flyTo } from "../canvas/stage.js";
import { activeTool, defaultTool } from "../canvas/tools.js";
import { button } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { figure } from "../ui/figure.js";
import { menuButton } from "../ui/menu.js";
import { counted, formatted } from "../ui/words.js";
import { goTo, sheetName } from "./documents.js";
import { amountRow, redraw } from "./parts.js";
import { review } from "./review.js";
import { edit, figures, itemOf, overview, refresh, search, searching, selected } from "./state.js";

/** @import { Item } from "./state.js" */

const MARKS_SHARE = 0.75; // of the canvas, for all of an item's marks
const SPLITS = { "": "Nothing", text: "Text in or beside it", size: "Size", pen: "Pen" };

export function itemList() {
  const list = el("ul", { class: "items", "aria-label": "Items" });
  /** @type {Map<string, Row>} kept while their items last, so that arriving results do not disturb typing or a menu */
  let rows = new Map();
  const render = () => {
    const items = overview.value?.items ?? [];
    const before = String([...rows.keys()]);
    rows = new Map(items.map((item, n) => [item.id, (rows.get(item.id) ?? new Row(item.id)).update(item, n)]));
    if (String([...rows.keys()]) !== before) list.replaceChildren(...[...rows.values()].map(({ element }) => element));
  };
  for (const source of [overview, selected, searching, activeTool]) source.watch(render);
  selected.watch(() => list.querySelector(".open")?.scrollIntoView({ block: "nearest" }));
  return list;
}

class Row {
  name = el("input", { class: "item-name", "aria-label": "Item name", autocomplete: "off" });
  badge = el("span", { class: "item-badge" });
  status = el("span", { class: "item-status" });
  quantity = el("button", { type: "button", class: "item-quantity number" });
  parts = el("div", { class: "item-parts" });
  actions = el("div", { class: "row item-actions" });

  /** @param {string} id */
  constructor(id) {
    const picture = figures.get(id);
    const about = el("div", { class: "grow" }, this.name, this.status);
    const head = el("div", { class: "item-head" }, picture && figure(picture), this.badge, about, this.quantity);
    head.onclick = ({ target }) => {
      if (target !== this.name) selected.value = selected.value === id ? null : id;
    };
    this.name.onchange = () => {
      this.name.blur();
      return edit(`Rename ${itemOf(id)?.name}`, "rename_item", { item: id, name: this.name.value });
    };
    this.element = el("li", {}, head, this.parts, this.actions);
  }

  /**
   * @param {Item} item
   * @param {number} position in the list, which gives its marks their badge
   */
  update(item, position) {
    const open = selected.value === item.id;
    this.element.classList.toggle("open", open);
    this.element.style.setProperty("--item", item.colour);
    if (document.activeElement !== this.name) this.name.value = this.name.title = item.name;
    this.name.inert = !open;
    this.status.textContent = status(item);
    this.quantity.textContent = formatted(item.quantity);
    this.quantity.ariaLabel = `${item.name}: ${this.quantity.textContent}`;
    this.quantity.ariaExpanded = String(open);
    const style = { colour: item.colour, badge: position };
    redraw(this.badge, style, () => [badgeIcon(style)]);
    redraw(this.parts, open && [item.variants, item.sheets, item.split], () => (open ? breakdown(item) : []));
    redraw(this.actions, open && [item.name, item.split, item.colour, activeTool.value], () =>
      open ? controls(item) : [],
    );
    return this;
  }
}

/** @param {Item} item */
function status({ offered, conflicts, unsearched }) {
  const waiting = `${counted(unsearched, "sheet")} ${searching.value ? "to go" : "not searched"}`;
  const remarks = [
    offered && `${offered} to review`,
    conflicts && counted(conflicts, "conflict"),
    unsearched && waiting,
  ];
  return remarks.filter(Boolean).join(" · ");
}

/** @param {Item} item */
function breakdown({ id, split, variants, sheets }) {
  const several = (overview.value?.documents ?? []).flatMap(({ labels }) => labels).length > 1;
  /** @param {[string, number]} sheet */
  const link = ([key, quantity]) =>
    el(
      "button",
      { type: "button", class: "row", onclick: () => showMarks(id, key) },
      ...amountRow(sheetName(key), quantity),
    );
  return [
    split &&
      el("div", {}, ...variants.map(([name, n]) => el("div", { class: "row" }, ...amountRow(name || "Plain", n)))),
    several && sheets.length > 0 && el("div", {}, ...sheets.map(link)),
  ];
}

/** @param {Item} item */
function controls(item) {
  const { id, name } = item;
  const marking = activeTool.value === "mark";
  const byHand = button({ label: "Mark by hand", onClick: () => (activeTool.value = marking ? defaultTool : "mark") });
  byHand.ariaPressed = String(marking);
  /** @type {() => unknown} */
  const recolour = () => edit(`Recolour ${name}`, "set_colour", { item: id, colour: colour.value });
  const colour = el("input", {
    type: "color",
    value: item.colour,
    "aria-label": "Colour",
    title: "Colour",
    onchange: recolour,
  });
  const show = button({ label: "Show its marks", icon: "fit", iconOnly: true, onClick: () => showMarks(id, null) });
  return [
    button({ label: "Review", onClick: () => review(id) }),
    byHand,
    el("span", { class: "grow" }),
    colour,
    show,
    itemMenu(item),
  ];
}

/** @param {Item} item */
function itemMenu(item) {
  const { id, name } = item;
  return menuButton({ label: `More for ${name}`, icon: "more", iconOnly: true }, () => [
    { label: "Add another example", icon: "plus", run: () => (activeTool.value = "add-example") },
    {
      label: "Search again",
      icon: "search",
      run: () => editAndSearch(`Search for ${name}`, "search_again", { item: id }),
    },
    {
      label: "Look for other sizes",
      icon: "search",
      run: () => editAndSearch(`Look for other sizes of ${name}`, "offer_other_sizes", { item: id }),
    },
    { label: "Delete", icon: "trash", run: () => edit(`Delete ${name}`, "remove_item", { item: id }) },
    "Split by",
    ...Object.entries(SPLITS).map(([split, label]) => ({
      label,
      icon: split === item.split ? "check" : "",
      run: () => editAndSearch(`Split ${name}`, "set_split", { item: id, split }),
    })),
  ]);
}

/**
 * Frames an item's marks, which on a large sheet may all stand in one corner.
 * @param {string} id
 * @param {string | null} sheet
 */
async function showMarks(id, sheet) {
  if (sheet) await goTo(sheet);
  await refresh();
  const boxes = (overview.value?.marks ?? []).filter((m) => m.item === id && m.state === "counted").map((m) => m.box);
  if (boxes.length === 0) return;
  const all = boxes.reduce((a, b) => [
    Math.min(a[0], b[0]),
    Math.min(a[1], b[1]),
    Math.max(a[2], b[2]),
    Math.max(a[3], b[3]),
  ]);
  flyTo(all, boxes.length > 1 ? MARKS_SHARE : undefined);
}

/** @type {typeof edit} */
async function editAndSearch(...step) {
  await edit(...step);
  await search();
}
