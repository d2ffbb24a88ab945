// The Explain view: the paper's figures, drawn for the user's own symbol and sheet.

import { query, results, selected } from "../find/state.js";
import { own, standardDesigns, symbolsLoaded, titleOf } from "../library/symbols.js";
import { shown } from "../shell/drawings.js";
import { latestOnly, run } from "../shell/tasks.js";
import { note } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { el, fill } from "../ui/dom.js";
import { sheetView } from "./sheet.js";
import { symbolViews } from "./symbol.js";

const FIRST_SUBJECT = "door, panel leaf"; // when nothing has been searched for

export async function explain() {
  const [standard] = await Promise.all([standardDesigns(), symbolsLoaded()]);
  // In the engine's order, so that an index names a design.
  const designs = [...own.value, ...standard];
  const titles = designs.map(titleOf);
  const named = designs.find(({ name }) => name === results.value?.matches[selected.value ?? 0]?.name);
  const first = named ? titleOf(named) : FIRST_SUBJECT;
  const listed = [...titles.entries()].sort(([, one], [, other]) => one.localeCompare(other));
  const [asked, now, next] = [query.value, shown.value, latestOnly()];
  const choice = el(
    "select",
    { onchange: render },
    asked && el("option", { value: "" }, "What you searched for"),
    ...listed.map(([value, title]) => el("option", { value, selected: !asked && title === first }, title)),
  );
  const steps = el("div", { class: "explain" });
  const intro = note(
    "How Rusiñol and Lladós’s vectorial signatures see a symbol. " +
      "They say where it is probable; symspot then checks the ink itself.",
  );
  const head = el("div", { class: "row explain-head" }, el("label", { class: "row" }, "Symbol", choice), intro);
  dialog({ title: "Explain", body: [head, steps], wide: true }).addEventListener("close", next);
  await render();

  async function render() {
    const signal = next();
    const subject = { query: choice.value ? null : asked?.json, design: Number(choice.value) };
    fill(steps, ...symbolViews(await run("Explaining", "explain.symbol", subject, { signal })));
    if (!now) return;
    const place = { drawing: now.source.id, sheet: now.sheet };
    steps.append(sheetView(now.scene, await run("Explaining", "explain.sheet", { ...place, ...subject }, { signal })));
  }
}
