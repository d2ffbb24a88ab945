// The panel's part for the set of drawings: which are counted, and how many times.

import { drawings, shown } from "../shell/drawings.js";
import { button, checkbox, note } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { menuButton } from "../ui/menu.js";
import { counted } from "../ui/words.js";
import { goTo, isCounted, join, leave, parsed, sheetName } from "./documents.js";
import { multiplierField, redraw } from "./parts.js";
import { revise } from "./revisions.js";
import { edit, overview, search, sheetKey, shownKey, wholeSet } from "./state.js";

/** @import { Document } from "./state.js" */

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
