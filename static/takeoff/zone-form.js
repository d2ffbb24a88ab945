// The dialog that asks for a zone's name and how it is counted.

import { button, checkbox, note } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { multiplierField } from "./parts.js";

/** @import { Zone } from "./state.js" */

/**
 * @typedef {Pick<Zone, "name" | "multiplier" | "excluded">} Settings
 * @param {string} title
 * @param {Settings} settings
 * @param {HTMLElement} [contents]
 * @param {() => unknown} [remove]
 * @returns {Promise<Settings | null>}
 */
export function askZone(title, { name: value, multiplier, excluded }, contents, remove) {
  const name = el("input", { type: "text", value, placeholder: "Kitchen, Level 2, Legend", autocomplete: "off" });
  const times = multiplierField(multiplier);
  const form = el(
    "form",
    { class: "stack", id: "zone-form", method: "dialog" },
    el("label", { class: "field" }, "Name", name),
    el("label", { class: "field" }, "Multiplier", times, note("For a room or floor that is built several times.")),
    checkbox("Leave out of the count, as for a legend or a title block", excluded, (checked) => (excluded = checked)),
  );
  const erase = () => {
    element.close();
    return remove?.();
  };
  const save = el("button", { class: "button primary", form: form.id, value: "save" }, "Save");
  const element = dialog({
    title,
    body: [form, contents],
    actions: [remove && button({ label: "Delete", onClick: erase }), save],
  });
  name.focus();
  return new Promise((resolve) => {
    const answer = () => ({ name: name.value, multiplier: times.valueAsNumber, excluded });
    element.addEventListener("close", () => resolve(element.returnValue === "save" ? answer() : null));
  });
}
