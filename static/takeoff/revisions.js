// Replacing a drawing with its new issue, and the panel's list of what that changed.

import { addDrawing, drawings, removeDrawing, shown } from "../shell/drawings.js";
import { run } from "../shell/tasks.js";
import { checkbox, note } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { chooseFiles } from "../ui/files.js";
import { signal } from "../ui/signal.js";
import { goTo, sheetName } from "./documents.js";
import { redraw } from "./parts.js";
import { itemOf, overview, refresh, sheetKey } from "./state.js";

/** @import { Change, Document, Revision } from "./state.js" */

export const showChanges = signal(false);

export function changeSection() {
  const element = el("section", { class: "stack" });
  const render = () => {
    const revisions = overview.value?.revisions ?? [];
    element.hidden = revisions.length === 0;
    redraw(element, [revisions, showChanges.value], () => [
      ...revisions.map(revisionBlock),
      checkbox("Show the changes on the sheet", showChanges.value, (on) => (showChanges.value = on)),
    ]);
  };
  overview.watch(render);
  showChanges.watch(render);
  return element;
}

/** @param {Document} document */
export async function revise({ id }) {
  const [file] = await chooseFiles();
  const old = drawings.value.find((source) => source.id === id);
  if (!file || !old) return;
  const sheet = shown.value?.source === old ? shown.value.sheet : 0;
  const issue = await addDrawing({
    name: file.name,
    data: new Uint8Array(await file.arrayBuffer()),
    hidden: old.hidden,
  });
  try {
    await run("Comparing the issues", "takeoff.revise", { drawing: id, new: issue.id });
  } catch (error) {
    await removeDrawing(issue);
    throw error;
  }
  await refresh();
  showChanges.value = true;
  await goTo(sheetKey(issue.id, Math.min(sheet, issue.labels.length - 1)));
  await removeDrawing(old);
}

/** @param {Revision} revision */
function revisionBlock({ replaced, changes, notes }) {
  const kinds = Object.entries(Object.groupBy(changes, ({ kind }) => kind));
  const summary = kinds.map(([kind, some]) => `${some.length} ${kind}`).join(", ");
  return el(
    "div",
    { class: "stack" },
    el("h2", { class: "grow" }, `Changes since ${replaced}`),
    ...notes.map((text) => note(text)),
    changes.length === 0
      ? note("No counted symbol has changed.")
      : el("details", {}, el("summary", {}, summary), el("ul", { class: "list" }, ...changes.map(changeRow))),
  );
}

/** @param {Change} change */
function changeRow({ kind, item, sheet, box }) {
  const props = { type: "button", class: "grow link", disabled: !sheet, onclick: () => sheet && goTo(sheet, box) };
  return el(
    "li",
    {},
    el("button", props, `${itemOf(item)?.name} ${kind}`),
    note(sheet ? sheetName(sheet) : "with its sheet"),
  );
}
