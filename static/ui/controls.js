import { el } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} ButtonOptions
 * @property {string} label
 * @property {string} [icon]
 * @property {(event: MouseEvent) => unknown} [onClick]
 * @property {"primary" | "quiet"} [kind]
 * @property {boolean} [iconOnly] the label is then its tooltip and its accessible name
 * @property {boolean} [disabled]
 * @property {string} [focus] names it for `fill`, which passes the focus on; the label by default
 */

/** @param {ButtonOptions} options */
export function button({ label, icon: glyph, onClick, kind, iconOnly = false, disabled = false, focus = label }) {
  const classes = ["button", kind ?? (iconOnly && "quiet"), iconOnly && "icon-only"].filter(Boolean).join(" ");
  const name = iconOnly ? { "aria-label": label, title: label } : {};
  return el(
    "button",
    { type: "button", class: classes, disabled, onclick: onClick, "data-focus": focus, ...name },
    glyph && icon(glyph),
    !iconOnly && el("span", {}, label),
  );
}

/**
 * A titled part of a panel.
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  return el("section", { class: "stack" }, el("h2", {}, title), ...children);
}

/**
 * @param {Child} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function checkbox(label, checked, onChange) {
  /** @type {HTMLInputElement} */
  const input = el("input", { type: "checkbox", checked, onchange: () => onChange(input.checked) });
  return el("label", { class: "check" }, input, label);
}

/**
 * A quiet line of explanation.
 * @param {Child[]} children
 */
export function note(...children) {
  return el("p", { class: "muted" }, ...children);
}
