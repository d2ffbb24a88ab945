// The Archive panel: a folder of drawings, searched by a sketch or by the example of the Find panel.

import { call } from "../engine/bridge.js";
import { query } from "../find/state.js";
import { addOpener } from "../shell/opening.js";
import { activePanel, addPanel } from "../shell/panels.js";
import { createPad } from "../sketch/pad.js";
import { button, checkbox, note } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { figure } from "../ui/figure.js";
import { chooseFiles, pathOf } from "../ui/files.js";
import { menuButton } from "../ui/menu.js";
import { counted } from "../ui/words.js";
import { clearHits, hitsView, searchArchive } from "./hits.js";
import {
  about,
  busy,
  downloadIndex,
  forgetIndex,
  indexFolder,
  installKeeping,
  isIndex,
  loaded,
  nameOf,
  openIndex,
} from "./keeping.js";

/** @import { Query } from "../find/state.js" */
/** @import { Stroke } from "../sketch/pad.js" */
/** @import { About } from "./keeping.js" */

const head = el("div", { class: "stack" });
const pad = createPad(sketched, clearHits);
const advice = el("p", { class: "muted archive-advice", role: "status" });
const example = el("div", { class: "archive-example" });
const searcher = el(
  "div",
  { class: "stack" },
  pad.element,
  advice,
  example,
  checkbox("Quick: skip the unlikely sheets", false, setQuick),
  hitsView,
);

/** @type {Query | null} */
let wanted = null;
let quick = false;

export function install() {
  addPanel({
    id: "archive",
    label: "Archive",
    icon: "archive",
    element: el("div", { class: "stack" }, head, searcher),
  });
  addOpener(takeFiles);
  about.watch(render);
  busy.watch((now) => {
    if (now) reset();
    render();
  });
  query.watch(renderExample);
  activePanel.watch((active) => active === "archive" && about.value && loaded());
  installKeeping();
}

/** @param {File[]} files */
async function takeFiles(files) {
  const inFolder = files.filter((file) => pathOf(file).includes("/"));
  const index = files.length === 1 && inFolder.length === 0 && (await isIndex(files[0]));
  if (!index && inFolder.length === 0) return files;
  activePanel.value = "archive";
  await (index ? openIndex(files[0]) : indexFolder(inFolder));
  return index ? [] : files.filter((file) => !pathOf(file).includes("/"));
}

async function chooseFolder() {
  const files = await chooseFiles({ folder: true });
  if (files.length > 0) await indexFolder(files);
}

async function chooseIndex() {
  const [file] = await chooseFiles();
  if (file) await openIndex(file);
}

/** @param {Stroke[]} strokes */
async function sketched(strokes) {
  forgetSearch();
  if (strokes.length === 0) return;
  /** @type {(Query & {cleaned: Float64Array[]}) | null} */
  const sketch = await call("search.sketch", { strokes }).catch((error) => {
    if (error.name !== "Error") throw error;
    advice.textContent = error.message; // a sketch that is not yet enough to search for is no error
    return null;
  });
  if (!sketch) return;
  pad.showCleaned(sketch.cleaned);
  await search(sketch);
}

/** @param {Query} chosen */
function search(chosen) {
  wanted = chosen;
  return searchArchive(chosen, quick);
}

/** @param {boolean} on */
async function setQuick(on) {
  quick = on;
  if (wanted) await search(wanted);
}

function forgetSearch() {
  wanted = null;
  advice.textContent = "";
  clearHits();
}

function reset() {
  pad.reset();
  forgetSearch();
}

function render() {
  searcher.hidden = !about.value || busy.value;
  if (busy.value)
    fill(
      head,
      el("h2", {}, "Reading the archive"),
      note("Each drawing is read once. If you cancel, what was read is kept."),
    );
  else fill(head, ...(about.value ? description(about.value) : invitation()));
}

function invitation() {
  return [
    el("h2", {}, "Which drawings hold this symbol?"),
    note(
      "Drop a folder of drawings on the page, then sketch a symbol. The drawings stay on this machine, and the index is kept for your next visit.",
    ),
    el(
      "div",
      { class: "row" },
      button({ label: "Choose a folder", icon: "folder", kind: "primary", onClick: chooseFolder }),
      button({ label: "Open an index", icon: "upload", onClick: chooseIndex }),
    ),
  ];
}

/** @param {About} archive */
function description(archive) {
  const problems = Object.entries(archive.problems);
  const menu = menuButton({ label: "Archive actions", icon: "more", iconOnly: true }, () => [
    { label: "Update from its folder", icon: "folder", run: chooseFolder },
    { label: "Open an index", icon: "upload", run: chooseIndex },
    { label: "Save the index", icon: "download", run: downloadIndex },
    { label: "Forget the archive", icon: "trash", run: forgetIndex },
  ]);
  const size = note(`${counted(archive.sheets, "sheet")} in ${counted(archive.files, "drawing")}`);
  return [
    el(
      "div",
      { class: "row" },
      el("div", { class: "grow", id: "archive-about" }, el("b", {}, nameOf(archive)), size),
      menu,
    ),
    problems.length > 0 &&
      el(
        "details",
        {},
        el("summary", {}, `${counted(problems.length, "file")} could not be read`),
        el(
          "ul",
          { class: "list muted" },
          ...problems.map(([path, why]) => el("li", {}, el("span", { class: "grow" }, `${path}: ${why}`))),
        ),
      ),
  ];
}

function renderExample() {
  const chosen = query.value;
  if (!chosen) return fill(example, note("Or drag a box around a symbol on the drawing, and come back here."));
  const onClick = () => {
    reset();
    return search(chosen);
  };
  fill(example, figure(chosen.figure), button({ label: "Search for this symbol", icon: "search", onClick }));
}
