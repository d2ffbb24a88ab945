// The Count panel: puts its parts together.

import { activeTool, defaultTool } from "../canvas/tools.js";
import { activePanel, addPanel } from "../shell/panels.js";
import { isElsewhere } from "../shell/shortcuts.js";
import { button, checkbox, note } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { installAdding } from "./adding.js";
import { discover } from "./discovery.js";
import { installDocuments } from "./documents.js";
import { itemList } from "./items.js";
import { hideCounted, installMarks } from "./marks.js";
import { historyKey, redraw } from "./parts.js";
import { exportMenu, installProjects, projectMenu, saveFile } from "./projects.js";
import { changeSection } from "./revisions.js";
import { installSaving, restore, saveState } from "./saving.js";
import { setSection } from "./set.js";
import { change, installState, overview, search, searching } from "./state.js";
import { installZones, zoneSection } from "./zones.js";

const OWN_TOOLS = ["add-item", "add-example", "mark", "zone"];
const SAVE_STATES = { empty: "", saving: "Saving…", saved: "Saved in this browser", failed: "Not saved" };

export function install() {
  installZones();
  installMarks();
  installAdding();
  installDocuments();
  installSaving();
  installProjects();
  addPanel({ id: "count", label: "Count", icon: "count", element: panel() });
  installState(async () => {
    if (await restore()) activePanel.value = "count";
  });
  activePanel.watch((id) => {
    if (id !== "count" && OWN_TOOLS.includes(activeTool.value)) activeTool.value = defaultTool;
  });
  addEventListener("keydown", undoByKey);
}

function panel() {
  const intro = note("Each kind of symbol that you count is an item. Add one here, or from any search in Find.");
  const hide = checkbox("Hide what is counted", false, (on) => (hideCounted.value = on));
  const rest = el("div", { class: "stack" }, changeSection(), zoneSection(), setSection());
  const foot = footer();
  overview.watch((now) => {
    intro.hidden = Boolean(now?.items.length);
    hide.hidden = !intro.hidden;
    rest.hidden = foot.hidden = !now?.documents.length;
  });
  const items = el("section", { class: "stack" }, intro, adders(), itemList(), unsearched(), hide);
  return el("div", { class: "count" }, header(), el("div", { class: "stack count-body" }, items, rest), foot);
}

function header() {
  const element = el("div", { class: "row count-head" });
  overview.watch((now) => {
    const { name = "Untitled count", undo, redo } = now ?? {};
    /** @type {(way: string, label: string, what?: string | null) => HTMLElement} */
    const step = (way, label, what) =>
      button({
        label: what ? `${label}: ${what}` : label,
        icon: way,
        iconOnly: true,
        disabled: !what,
        onClick: () => change(`takeoff.${way}`),
      });
    redraw(element, [name, undo, redo], () => [
      projectMenu(name),
      step("undo", "Undo", undo),
      step("redo", "Redo", redo),
    ]);
  });
  return element;
}

function adders() {
  const toggle = () => (activeTool.value = activeTool.value === "add-item" ? defaultTool : "add-item");
  const add = button({ label: "Add items", icon: "plus", onClick: toggle });
  activeTool.watch((id) => (add.ariaPressed = String(id === "add-item")));
  return el(
    "div",
    { class: "row adders" },
    add,
    button({ label: "Find repeated symbols", icon: "library", onClick: () => discover() }),
  );
}

function unsearched() {
  const element = button({ label: "Search the remaining sheets", icon: "search", onClick: () => search(true) });
  const render = () => (element.hidden = searching.value || !overview.value?.items.some((item) => item.unsearched > 0));
  overview.watch(render);
  searching.watch(render);
  return element;
}

function footer() {
  const state = el("p", { class: "muted grow save-state" });
  const rescue = button({ label: "Save to a file", onClick: saveFile });
  saveState.watch((now) => {
    state.dataset.state = now;
    state.textContent = SAVE_STATES[now];
    rescue.hidden = now !== "failed";
  });
  return el("div", { class: "row count-foot" }, state, rescue, exportMenu());
}

/** @param {KeyboardEvent} event */
function undoByKey(event) {
  const way = historyKey(event);
  if (!way || activePanel.value !== "count" || isElsewhere(event)) return;
  event.preventDefault();
  change(`takeoff.${way}`);
}
