import { button } from "./controls.js";
import { el, fill } from "./dom.js";
import { icon } from "./icons.js";

/** @import { ButtonOptions } from "./controls.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {{label: string, icon?: string, run: () => unknown}} MenuItem */

const GAP = 6; // px between a button and its popover, and between that and the window's edge

/**
 * A button that opens a popover, whose content is made each time.
 * @param {ButtonOptions} options
 * @param {(close: () => void) => Child[]} content
 */
export function popoverButton(options, content) {
  const opener = button(options);
  const popover = el("div", { class: "popover", popover: "auto" });
  opener.popoverTargetElement = popover;
  popover.addEventListener("beforetoggle", (event) => {
    if (event.newState !== "open") return;
    fill(popover, ...content(() => popover.hidePopover()));
    placeBeside(popover, opener.getBoundingClientRect());
  });
  return el("span", { class: "popover-anchor" }, opener, popover);
}

/**
 * @param {ButtonOptions} options
 * @param {() => (MenuItem | string)[]} items a string is a heading
 */
export function menuButton(options, items) {
  return popoverButton(options, (close) =>
    items().map((item) => {
      if (typeof item === "string") return el("h2", {}, item);
      const choose = () => {
        close();
        return item.run();
      };
      return el(
        "button",
        { type: "button", class: "menu-item", onclick: choose },
        icon(item.icon),
        el("span", {}, item.label),
      );
    }),
  );
}

/**
 * Opens towards the middle of the window, where there is most room.
 * @param {HTMLElement} popover
 * @param {DOMRect} anchor
 */
function placeBeside({ style }, anchor) {
  const below = anchor.top < innerHeight / 2;
  const rightward = anchor.left < innerWidth / 2;
  style.top = below ? `${anchor.bottom + GAP}px` : "auto";
  style.bottom = below ? "auto" : `${innerHeight - anchor.top + GAP}px`;
  style.left = rightward ? `${anchor.left}px` : "auto";
  style.right = rightward ? "auto" : `${innerWidth - anchor.right}px`;
  style.maxHeight = `${(below ? innerHeight - anchor.bottom : anchor.top) - 2 * GAP}px`;
  style.setProperty("--room", `${(rightward ? innerWidth - anchor.left : anchor.right) - GAP}px`);
}
