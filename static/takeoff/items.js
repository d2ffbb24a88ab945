// The list of items. The selected one opens to show where its number comes from, and what can be done with it.

import { activeTool, defaultTool } from "../canvas/tools.js";
import { button } from "../ui/controls.js";
import { askText } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { figure } from "../ui/figure.js";
import { menuButton } from "../ui/menu.js";
import { counted } from "../ui/words.js";
import { goTo, sheetName } from "./documents.js";
import { amountRow, redraw } from "./parts.js";
import { review } from "./review.js";
import { edit, figures, overview, search, searching, selected } from "./state.js";

/** @import { Item } from "./state.js" */

const SPLITS = { "": "Nothing", text: "Text in or beside it", size: "Size", pen: "Pen" };

export function itemList() {
  const list = el("ul", { class: "items", "aria-label": "Items" });
  const render = () => {
    const items = overview.value?.items ?? [];
    const old = new Map([...list.querySelectorAll("li")].map((row) => [row.dataset.item, row]));
    const rows = items.map(({ id }) => old.get(id) ?? el("li", { "data-item": id }));
    if (rows.length !== list.children.length || rows.some((row, n) => row !== list.children[n]))
      list.replaceChildren(...rows);
    items.forEach((item, n) => renderItem(rows[n], item));
  };
  for (const source of [overview, selected, searching, activeTool]) source.watch(render);
  selected.watch(() => list.querySelector(".open")?.scrollIntoView({ block: "nearest" }));
  return list;
}

/**
 * @param {HTMLElement} row
 * @param {Item} item
 */
function renderItem(row, item) {
  const open = selected.value === item.id;
  if (row.children.length === 0)
    row.append(el("div"), el("div", { class: "item-parts" }), el("div", { class: "row item-actions" }));
  const [head, parts, actions] = row.children;
  row.classList.toggle("open", open);
  row.style.setProperty("--item", item.colour);
  redraw(head, [item.name, item.quantity, status(item), open], () => [headButton(item, open)]);
  redraw(parts, open && [item.variants, item.sheets, item.split], () => (open ? breakdown(item) : []));
  redraw(actions, open && [item.name, item.split, item.colour, activeTool.value], () => (open ? controls(item) : []));
}

/**
 * @param {Item} item
 * @param {boolean} open
 */
function headButton(item, open) {
  const picture = figures.get(item.id);
  return el(
    "button",
    {
      type: "button",
      class: "item-head",
      "aria-expanded": open,
      onclick: () => (selected.value = open ? null : item.id),
    },
    picture && figure(picture),
    el(
      "span",
      { class: "grow" },
      el("span", { class: "item-name" }, item.name),
      el("span", { class: "item-status" }, status(item)),
    ),
    el("span", { class: "item-quantity number" }, item.quantity.toLocaleString("en")),
  );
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
function breakdown({ split, variants, sheets }) {
  const several = (overview.value?.documents ?? []).flatMap(({ labels }) => labels).length > 1;
  /** @param {[string, number]} sheet */
  const link = ([key, quantity]) =>
    el("button", { type: "button", class: "row", onclick: () => goTo(key) }, ...amountRow(sheetName(key), quantity));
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
  const more = menuButton({ label: `More for ${name}`, icon: "more", iconOnly: true }, () => [
    { label: "Rename…", icon: "edit", run: () => rename(item) },
    { label: "Add another example", icon: "plus", run: () => (activeTool.value = "add-example") },
    {
      label: "Search again",
      icon: "search",
      run: () => editAndSearch(`Search for ${name}`, "search_again", { item: id }),
    },
    { label: "Delete", icon: "trash", run: () => edit(`Delete ${name}`, "remove_item", { item: id }) },
    "Split by",
    ...Object.entries(SPLITS).map(([split, label]) => ({
      label,
      icon: split === item.split ? "check" : "",
      run: () => editAndSearch(`Split ${name}`, "set_split", { item: id, split }),
    })),
  ]);
  return [button({ label: "Review", onClick: () => review(id) }), byHand, el("span", { class: "grow" }), colour, more];
}

/** @param {Item} item */
async function rename({ id, name: value }) {
  const name = await askText({ title: "Rename the item", label: "Name", value });
  if (name !== null) await edit(`Rename ${value}`, "rename_item", { item: id, name });
}

/** @type {typeof edit} */
async function editAndSearch(...step) {
  await edit(...step);
  await search();
}
