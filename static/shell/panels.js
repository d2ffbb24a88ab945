// The tabs of the side panel.

import { byId, el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { arrowStep } from "../ui/input.js";
import { signal } from "../ui/signal.js";

/** The id of the panel in front. */
export const activePanel = signal("find");

/** @type {HTMLButtonElement[]} */
const tabs = [];

/** @param {{id: string, label: string, icon: string, element: HTMLElement}} panel */
export function addPanel({ id, label, icon: glyph, element }) {
  const tab = el(
    "button",
    {
      role: "tab",
      id: `tab-${id}`,
      "aria-controls": `panel-${id}`,
      onclick: () => (activePanel.value = id),
      onkeydown: step,
    },
    icon(glyph),
    label,
  );
  const panel = el("div", { role: "tabpanel", id: `panel-${id}`, "aria-labelledby": tab.id }, element);
  tabs.push(tab);
  byId("tabs").append(tab);
  byId("panels").append(panel);
  activePanel.watch((active) => {
    tab.ariaSelected = String(active === id);
    tab.tabIndex = active === id ? 0 : -1;
    panel.hidden = active !== id;
  });
}

/** @param {KeyboardEvent} event */
function step({ key, target }) {
  if (!arrowStep(key)) return;
  const next = tabs.at((tabs.findIndex((tab) => tab === target) + arrowStep(key)) % tabs.length);
  next?.focus();
  next?.click();
}
