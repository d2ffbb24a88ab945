// The Explain view: the paper's figures, drawn for the user's own symbol and sheet.

import { query } from "../find/state.js";
import { own, shelved, standardDesigns } from "../library/shelf.js";
import { shown } from "../shell/drawings.js";
import { latestOnly, run } from "../shell/tasks.js";
import { note } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { el, fill } from "../ui/dom.js";
import { sheetView } from "./sheet.js";
import { symbolViews } from "./symbol.js";

const FIRST_SUBJECT = "door"; // when nothing has been searched for

export async function explain() {
  const [standard] = await Promise.all([standardDesigns(), shelved()]);
  const names = [...new Set([...own.value, ...standard].map(({ name }) => name))].sort((a, b) => a.localeCompare(b));
  const [asked, now, next] = [query.value, shown.value, latestOnly()];
  const choice = el(
    "select",
    { onchange: render },
    asked && el("option", { value: "" }, "What you searched for"),
    ...names.map((name) => el("option", { value: name, selected: !asked && name === FIRST_SUBJECT }, name)),
  );
  const steps = el("div", { class: "explain" });
  const intro = note(
    "How Rusiñol and Lladós’s vectorial signatures see a symbol. They say where it is probable; symspot then checks the ink itself.",
  );
  const head = el("div", { class: "row explain-head" }, el("label", { class: "row" }, "Symbol", choice), intro);
  dialog({ title: "Explain", body: [head, steps], wide: true }).addEventListener("close", next);
  await render();

  async function render() {
    const signal = next();
    const subject = { query: choice.value ? null : asked?.json, name: choice.value };
    fill(steps, ...symbolViews(await run("Explaining", "explain.symbol", subject, { signal })));
    if (!now) return;
    const place = { drawing: now.source.id, sheet: now.sheet };
    steps.append(sheetView(now.scene, await run("Explaining", "explain.sheet", { ...place, ...subject }, { signal })));
  }
}
