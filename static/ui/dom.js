// Builds elements. A string child is always text, so a user's words can never become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */

/**
 * `el("button", {class: "quiet", "aria-pressed": false, disabled: true, onclick: run}, "Go")`
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Props} [props] attributes, and listeners as `on<event>`
 * @param {Child[]} children
 */
export function el(tag, props = {}, ...children) {
  return configured(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return configured(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * Replaces the children of `element`, leaving out those that are null or false.
 * If one of the old had the focus, it passes to the new element with the same `data-focus`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-focus");
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  const successor = focused && element.querySelector(`[data-focus="${CSS.escape(focused)}"]`);
  if (successor instanceof HTMLElement || successor instanceof SVGElement) successor.focus({ preventScroll: true });
}

/**
 * An element of index.html.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Props} props
 * @param {Child[]} children
 */
function configured(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}
