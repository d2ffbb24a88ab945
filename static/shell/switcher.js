// Which drawing and which of its sheets: the two menus in the top bar.

import { button } from "../ui/controls.js";
import { byId, el, fill } from "../ui/dom.js";
import { menuButton } from "../ui/menu.js";
import { drawings, removeDrawing, showDrawing, showSheet, shown } from "./drawings.js";
import { SAMPLES, showSample } from "./samples.js";
import { addShortcut } from "./shortcuts.js";

/** @import { Shown } from "./drawings.js" */

export function installSwitcher() {
  const sheets = el("span", { class: "sheets" });
  const title = el("span", { class: "title" });
  fill(byId("switcher"), title, sheets);
  let begun = false; // at the start a sample is on its way, and no notice is needed
  shown.watch((now) => {
    document.title = now ? `${now.source.name} · symspot` : "symspot";
    byId("nothing-open").hidden = now !== null || !begun;
    begun ||= now !== null;
    fill(
      title,
      menuButton({ label: now?.source.name ?? "Samples", icon: "down", kind: "quiet", focus: "title" }, drawingChoices),
    );
    fill(sheets, ...(now && now.source.labels.length > 1 ? sheetControls(now) : []));
  });
  addShortcut({ keys: ["PageDown"], does: "Next sheet", run: () => turn(1) });
  addShortcut({ keys: ["PageUp"], does: "Previous sheet", run: () => turn(-1) });
}

function drawingChoices() {
  const now = shown.value?.source;
  const own = drawings.value.filter(({ sample }) => !sample);
  return [
    ...(own.length > 0 ? ["Your drawings"] : []),
    ...own.map((source) => ({
      label: source.name,
      icon: source === now ? "check" : "file",
      run: () => showDrawing(source),
    })),
    "Samples",
    ...SAMPLES.map((sample) => ({
      label: sample.title,
      icon: now?.id === `sample-${sample.file}` ? "check" : "file",
      run: () => showSample(sample),
    })),
    ...(now ? ["", { label: `Close ${now.name}`, icon: "close", run: () => removeDrawing(now) }] : []),
  ];
}

/** @param {Shown} now */
function sheetControls({ source, sheet }) {
  const options = source.labels.map((label, number) => {
    const place = `${number + 1} of ${source.labels.length}`;
    return el("option", { selected: number === sheet }, label === String(number + 1) ? place : `${label} (${place})`);
  });
  const choice = el("select", { "aria-label": "Sheet", "data-focus": "sheet", onchange: choose }, ...options);
  async function choose() {
    try {
      await showSheet(source, choice.selectedIndex);
    } catch (error) {
      choice.selectedIndex = sheet;
      throw error;
    }
  }
  return [
    button({ label: "Previous sheet", icon: "left", iconOnly: true, disabled: sheet === 0, onClick: () => turn(-1) }),
    choice,
    button({
      label: "Next sheet",
      icon: "right",
      iconOnly: true,
      disabled: sheet === options.length - 1,
      onClick: () => turn(1),
    }),
  ];
}

/** @param {number} by */
async function turn(by) {
  const now = shown.value;
  if (now?.source.labels[now.sheet + by] !== undefined) await showSheet(now.source, now.sheet + by);
}
