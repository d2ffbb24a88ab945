// Keeps the count's drawings open in the page, through undo and redo, and finds its sheets among them.

import { flyTo } from "../canvas/stage.js";
import { addDrawing, drawings, showSheet, shown } from "../shell/drawings.js";
import { toast } from "../ui/toast.js";
import { change, edit, overview, search } from "./state.js";

/** @import { Box } from "../canvas/view.js" */
/** @import { Source } from "../shell/drawings.js" */

/** @type {Map<string, Source>} every drawing that has been in the count, since an undo may bring it back */
const held = new Map();

export function installDocuments() {
  overview.watch(reopen);
  drawings.watch(async () => {
    await Promise.resolve(); // lets the page finish closing it
    for (const source of reopen()) {
      const action = { label: "Remove it from the count", run: () => leave(source) };
      toast(`${source.name} stays open, because it is part of the count.`, { action });
    }
  });
}

/** The count's drawings, in its order. */
export function sources() {
  return (overview.value?.documents ?? []).flatMap(({ id }) => held.get(id) ?? []);
}

/** @param {string} drawing */
export function isCounted(drawing) {
  return overview.value?.documents.some(({ id }) => id === drawing) ?? false;
}

/**
 * The drawings that join the count along with work on this one, each with the sheet in hand.
 * A new count takes all that the user has opened.
 * @param {string} drawing
 */
export function joining(drawing) {
  const takesAll = sources().length === 0 && drawings.value.some(({ id, sample }) => id === drawing && !sample);
  const joiners = drawings.value.filter(({ id, sample }) => id === drawing || (takesAll && !sample));
  return Object.fromEntries(joiners.map(({ id }) => [id, shown.value?.source.id === id ? shown.value.sheet : 0]));
}

/** @param {string} drawing */
export async function join(drawing) {
  await change("items.join", { joining: joining(drawing) });
  await search();
}

/** @param {{id: string, name: string}} drawing */
export function leave({ id, name }) {
  return edit(`Remove ${name}`, "remove_document", { drawing: id });
}

/**
 * @param {string} key of a sheet
 * @param {Box} [box] to fly to
 */
export async function goTo(key, box) {
  const { drawing, number } = parsed(key);
  const source = drawings.value.find(({ id }) => id === drawing);
  if (source) await showSheet(source, number);
  if (box && shown.value?.source === source) flyTo(box);
}

/**
 * As much as is needed to tell a sheet from the count's others.
 * @param {string} key
 */
export function sheetName(key) {
  const { drawing, number } = parsed(key);
  const documents = overview.value?.documents ?? [];
  const { name = "", labels = [] } = documents.find(({ id }) => id === drawing) ?? {};
  if (labels.length <= 1) return name;
  return documents.length > 1 ? `${name}, sheet ${labels[number]}` : `Sheet ${labels[number]}`;
}

/** @param {string} key */
export function parsed(key) {
  return { drawing: key.slice(key.indexOf("@") + 1), number: parseInt(key) };
}

/** Opens those of the count's drawings that are closed, and returns them. */
function reopen() {
  for (const source of drawings.value) if (isCounted(source.id)) held.set(source.id, source);
  const closed = sources().filter((source) => !drawings.value.includes(source));
  closed.forEach((source) => addDrawing(source));
  return closed;
}
