// The ways to make an item: a box or a click on the drawing, and the results of Find.

import { boxDragging, reach } from "../canvas/band.js";
import { activeTool, addTool } from "../canvas/tools.js";
import { addResultAction } from "../find/state.js";
import { shown } from "../shell/drawings.js";
import { activePanel } from "../shell/panels.js";
import { indexed } from "../shell/preparing.js";
import { run } from "../shell/tasks.js";
import { clearErrors } from "../ui/toast.js";
import { joining } from "./documents.js";
import { refresh, search, selected } from "./state.js";

export function installAdding() {
  addBoxTool("add-item", "Box or click a symbol to count it. Escape ends.", () => null);
  addBoxTool("add-example", "Box or click another way in which this item is drawn.", () => selected.value);
  addResultAction({
    label: "Add to count",
    icon: "count",
    run({ id, drawing, matches }) {
      activePanel.value = "count";
      return addItem(drawing, "items.add_results", { results: id, counted: matches.map((match) => match.counted) });
    },
  });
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
    await addItem(source.id, "items.add_boxed", { ...place, query: json, item });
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
export async function addItem(drawing, name, args) {
  clearErrors();
  await refresh(); // which waits for saved work to be restored
  const item = await run("Adding the item", name, { ...args, joining: joining(drawing) });
  await refresh();
  selected.value = item || null;
  await search();
}
