// The panel's part for the set of drawings: which are counted, typical floors, and new issues with their changes.

import { addDrawing, drawings, removeDrawing, shown } from "../shell/drawings.js";
import { run } from "../shell/tasks.js";
import { button, checkbox, note } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { chooseFiles } from "../ui/files.js";
import { menuButton } from "../ui/menu.js";
import { signal } from "../ui/signal.js";
import { counted } from "../ui/words.js";
import { goTo, isCounted, join, leave, parsed, sheetName } from "./documents.js";
import { multiplierField, redraw } from "./parts.js";
import { edit, itemOf, overview, refresh, search, sheetKey, shownKey, wholeSet } from "./state.js";

/** @import { Change, Document, Revision } from "./state.js" */

export const showChanges = signal(false);

export function setSection() {
  const element = el("section", { class: "stack" });
  const render = () => {
    const { documents = [], multipliers = {} } = overview.value ?? {};
    const others = documents.length > 0 ? drawings.value.filter(({ id, sample }) => !isCounted(id) && !sample) : [];
    const sheet = shown.value && isCounted(shown.value.source.id) ? shownKey() : null;
    const several = [...documents, ...others].flatMap(({ labels }) => labels).length > 1;
    redraw(element, [documents, others.map(({ id }) => id), sheet, multipliers], () => [
      el("h2", {}, "Drawings"),
      el("ul", { class: "list" }, ...documents.map(documentRow), ...others.map(outsiderRow)),
      sheet &&
        (several || isOmitted(sheet)) &&
        checkbox("Count this sheet", !isOmitted(sheet), (on) => setCounted(sheet, on)),
      sheet && !isOmitted(sheet) && sheetMultiplier(sheet, multipliers[sheet] ?? 1),
      several && checkbox("Search every sheet for a new item", wholeSet.value, (on) => (wholeSet.value = on)),
    ]);
  };
  overview.watch(render);
  drawings.watch(render);
  return element;
}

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
function documentRow(document) {
  const { id, name, labels, omitted } = document;
  const some = omitted.length > 0 ? `${labels.length - omitted.length} of ` : "";
  return el(
    "li",
    {},
    el("button", { type: "button", class: "grow link", onclick: () => goTo(sheetKey(id, 0)) }, name),
    labels.length > 1 && note(some + counted(labels.length, "sheet")),
    menuButton({ label: `More for ${name}`, icon: "more", iconOnly: true }, () => [
      { label: "Replace with a new issue…", icon: "upload", run: () => revise(document) },
      { label: "Remove from the count", icon: "trash", run: () => leave(document) },
    ]),
  );
}

/** @param {import("../shell/drawings.js").Source} source */
function outsiderRow(source) {
  const add = button({ label: "Count it too", icon: "plus", kind: "quiet", onClick: () => join(source.id) });
  return el("li", {}, el("span", { class: "grow muted" }, source.name), add);
}

/**
 * @param {string} sheet
 * @param {number} multiplier
 */
function sheetMultiplier(sheet, multiplier) {
  const field = multiplierField(multiplier);
  field.onchange = () =>
    field.reportValidity() && edit("Change a multiplier", "set_multiplier", { sheet, multiplier: field.valueAsNumber });
  return el("label", { class: "row" }, el("span", { class: "grow" }, "Multiplier for this sheet"), field);
}

/** @param {string} sheet */
function isOmitted(sheet) {
  const { drawing, number } = parsed(sheet);
  return overview.value?.documents.some(({ id, omitted }) => id === drawing && omitted.includes(number));
}

/**
 * @param {string} sheet
 * @param {boolean} on
 */
async function setCounted(sheet, on) {
  await edit(`${on ? "Count" : "Leave out"} ${sheetName(sheet)}`, "set_counted", { sheet, counted: on });
  await search();
}

/** @param {Document} document */
async function revise({ id }) {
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
