// The Library panel: the user's symbols, then the standard ones, as pictures.

import { explain } from "../explain/index.js";
import { startAgain } from "../find/search.js";
import { activePanel, addPanel } from "../shell/panels.js";
import { button, note, section } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { tile } from "../ui/figure.js";
import { menuButton } from "../ui/menu.js";
import { capitalised, CLICK } from "../ui/words.js";
import { addBox, addFiles, addSketch, chooseLibraries, exportLibrary, remove, rename } from "./adding.js";
import { findName, identifyAll } from "./finding.js";
import { own, standardDesigns, titleOf } from "./symbols.js";

/** @import { Design, OwnDesign } from "./symbols.js" */

const filter = el("input", { type: "search", placeholder: "Filter by name", "aria-label": "Filter", oninput: render });
const sections = el("div", { class: "stack" }, note("Loading the symbols…"));

export function installPanel() {
  const ways = () => [
    { label: "From a box on the drawing", icon: "box", run: addBox },
    { label: "From a sketch", icon: "edit", run: addSketch },
    { label: "From symbol files", icon: "file", run: addFiles },
    { label: "Import a library", icon: "upload", run: chooseLibraries },
  ];
  const actions = el(
    "div",
    { class: "row" },
    button({ label: "Identify all", icon: "search", kind: "primary", onClick: identifyAll }),
    menuButton({ label: "Add", icon: "plus" }, ways),
    button({ label: "Explain", icon: "info", kind: "quiet", onClick: explain }),
  );
  const advice = note(`Name and count everything on this sheet, or ${CLICK.toLowerCase()} one symbol to find it.`);
  const element = el("div", { class: "stack library" }, actions, advice, filter, sections);
  addPanel({ id: "library", label: "Library", icon: "library", element });
  activePanel.watch(render);
  own.watch(render);
}

async function render() {
  if (activePanel.value !== "library") return;
  const standard = (await standardDesigns()).filter(isWanted);
  const mine = own.value.filter(isWanted);
  const categories = [...Map.groupBy(standard, ({ category }) => category)].map(([category, designs]) =>
    section(capitalised(category), el("div", { class: "tiles" }, ...designs.map(designTile))),
  );
  fill(
    sections,
    mine.length > 0 &&
      section(
        "Your symbols",
        el("div", { class: "tiles own" }, ...mine.map(ownTile)),
        el("div", { class: "row" }, button({ label: "Export your library", icon: "download", onClick: exportLibrary })),
      ),
    ...categories,
    mine.length + standard.length === 0 &&
      note("No symbol has that name. Add your own from a box, a sketch or a file."),
  );
}

/** @param {Design} design */
function isWanted({ name, variant, category }) {
  return `${name} ${variant} ${category}`.toLowerCase().includes(filter.value.trim().toLowerCase());
}

/** @param {string} name */
function find(name) {
  startAgain();
  return findName(name);
}

/** @param {Design} design */
function designTile(design) {
  const element = tile({ figure: design.figure, label: design.name, onClick: () => find(design.name) });
  element.title = element.ariaLabel = titleOf(design);
  return element;
}

/** @param {OwnDesign} design */
function ownTile(design) {
  const menu = menuButton({ label: `Change ${design.name}`, icon: "more", iconOnly: true }, () => [
    { label: "Rename", icon: "edit", run: () => rename(design) },
    { label: "Remove", icon: "trash", run: () => remove(design) },
  ]);
  return el("div", {}, designTile(design), menu);
}
