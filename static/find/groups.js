// The groups of the results: rows that are switched on and off or, for a sketch, a gallery of designs to choose from.

import { badgeIcon } from "../canvas/marks.js";
import { button, note, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { signal } from "../ui/signal.js";
import { capitalised, CLICK, counted, formatted } from "../ui/words.js";
import { nameStyles } from "./overlay.js";
import { switchGroups } from "./state.js";
import { thumbnail } from "./thumbnails.js";

/** @import { Group, Results } from "./state.js" */
/** @typedef {Group & {index: number, taken: number}} Listed `taken` of its matches are counted */

// So many fit a laptop's screen. The rest wait behind "Show more".
const FIRST_ROWS = 5;
const FIRST_TILES = 8;

/** The id of the results whose rows have all been asked for. */
export const unfolded = signal("");

/** @param {Results} found */
export function groupViews(found) {
  const groups = found.groups.map((group, index) => ({ ...group, index, taken: 0 }));
  for (const match of found.matches) if (match.counted) groups[match.group].taken++;
  if (groups.length === 0) return [];
  if (found.gallery) return [gallery(found, groups)];
  const sure = groups
    .filter(({ first }) => found.matches[first].status === "match")
    .sort((one, other) => other.count - one.count);
  const offered = groups.filter(({ first }) => found.matches[first].status === "review");
  const tags = offered.filter((group) => group.otherText);
  const others = offered.filter((group) => !group.otherText);
  const rows = (/** @type {Listed[]} */ some) => list(found, some);
  const named = sure.some(({ first }) => found.matches[first].name);
  return [
    (sure.length > 1 || named) && section("Counted", named ? rows(sure) : folded(found, sure, FIRST_ROWS, rows)),
    tags.length > 0 && section("The same symbol with other text", takeAll(tags), folded(found, tags, FIRST_ROWS, rows)),
    others.length > 0 && section("Not counted, but worth a look", folded(found, others, FIRST_ROWS, rows)),
  ];
}

/**
 * A design's first group stands for it; its near misses are in the strip.
 * @param {Results} found
 * @param {Listed[]} groups
 */
function gallery(found, groups) {
  const designs = groups.filter((group) => groups.find(({ family }) => family === group.family) === group);
  const several = designs.length > 1;
  /** @param {Listed[]} some */
  const tiles = (some) =>
    el("div", { class: "tiles gallery" }, ...some.map((group, rank) => designTile(group, rank, several)));
  return section(
    "Designs in this drawing, best first",
    folded(found, designs, FIRST_TILES, tiles),
    several && note(`${CLICK} one to count it, or tick several.`),
  );
}

/**
 * The tile counts its design alone. Its tick box, or Shift, leaves the others as they are.
 * @param {Listed} group
 * @param {number} rank
 * @param {boolean} tickable
 */
function designTile(group, rank, tickable) {
  const { first, count, on, index } = group;
  /** @param {MouseEvent} event */
  const choose = ({ shiftKey, ctrlKey, metaKey }) =>
    shiftKey || ctrlKey || metaKey ? flip(group) : switchGroups((_, n) => n === index);
  const copies = counted(count, "copy", "copies");
  const state = { "aria-pressed": on, "aria-label": `Design ${rank + 1}, ${copies}`, "data-focus": `tile ${index}` };
  const label = el("span", { class: "tile-label" }, copies);
  return el(
    "div",
    {},
    el("button", { type: "button", class: "tile", ...state, onclick: choose }, thumbnail(first), label),
    tickable && el("label", {}, tickBox(group, `Count design ${rank + 1}`)),
  );
}

/**
 * @param {Listed} group
 * @param {string} [name] for a box that stands in no words
 */
function tickBox(group, name) {
  const state = { checked: group.on, "aria-label": name, "data-focus": `group ${group.index}` };
  return el("input", { type: "checkbox", ...state, onchange: () => flip(group) });
}

/** @param {Listed} group */
function flip({ index }) {
  switchGroups(({ on }, n) => (n === index ? !on : on));
}

/** @param {Listed[]} groups */
function takeAll(groups) {
  const all = groups.every(({ on }) => on);
  const total = formatted(groups.reduce((sum, { count }) => sum + count, 0));
  return button({
    label: all ? `Leave out all ${total}` : `Count all ${total}, whatever their text`,
    onClick: () => switchGroups((group) => (group.otherText ? !all : group.on)),
    focus: "all texts",
  });
}

/**
 * The first few groups, and a button for the rest.
 * @param {Results} found
 * @param {Listed[]} groups
 * @param {number} few
 * @param {(groups: Listed[]) => HTMLElement} show
 */
function folded(found, groups, few, show) {
  if (groups.length <= few || unfolded.value === found.id) return show(groups);
  const unfold = () => (unfolded.value = found.id);
  const more = button({ label: `Show ${groups.length - few} more`, kind: "quiet", onClick: unfold });
  return el("div", { class: "stack" }, show(groups.slice(0, few)), more);
}

/**
 * @param {Results} found
 * @param {Listed[]} groups
 */
function list(found, groups) {
  const styles = nameStyles(found);
  const rows = groups.map((group) => {
    const [title, ...details] = describe(found, group);
    const style = styles.get(found.matches[group.first].name);
    return el(
      "li",
      {},
      el(
        "label",
        { class: "check group" },
        tickBox(group),
        thumbnail(group.first),
        el("span", { class: "grow" }, title, details.length > 0 && el("small", {}, details.join(" · "))),
        style && badgeIcon(style),
        el("b", { class: "number" }, share(group)),
      ),
    );
  });
  return el("ul", { class: "list" }, ...rows);
}

/** A group's size, and how much of it is counted if the user has corrected it. @param {Listed} group */
function share({ on, taken, count }) {
  return taken === (on ? count : 0) ? formatted(count) : `${formatted(taken)} of ${formatted(count)}`;
}

/**
 * What sets a group apart, the most telling first.
 * @param {Results} found
 * @param {Group} group
 */
function describe({ matches }, { first, size, otherText }) {
  const { name, text, doubt } = matches[first];
  const resized = !name && size !== 1 && `${size} times the size`;
  const words = [name, text && `“${text}”`, !(otherText && text) && doubt, resized].flatMap((word) => word || []);
  return words.length > 0 ? words.map(capitalised) : ["The same size"];
}
