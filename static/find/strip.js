// The strip of thumbnails under the drawing, and what can be done with the one that is selected.

import { flyTo } from "../canvas/stage.js";
import { showSheet, shown } from "../shell/drawings.js";
import { activePanel } from "../shell/panels.js";
import { addShortcut } from "../shell/shortcuts.js";
import { button } from "../ui/controls.js";
import { byId, el, fill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { arrowStep } from "../ui/input.js";
import { capitalised, CLICK, formatted } from "../ui/words.js";
import { showsMarks } from "./overlay.js";
import { searchSimilar } from "./search.js";
import { isInPlay, onNewResults, results, selected, standingOf, toggleMatch } from "./state.js";
import { thumbnail } from "./thumbnails.js";

/** @import { Results, Standing } from "./state.js" */
/** @typedef {"on" | "off"} Shelf the matches of the groups that are switched on, or of those that are off */

const WINDOW = 60; // thumbnails made at a time: there may be thousands of matches
/** @type {Record<Standing, {icon: string, words: string}>} */
const VERDICTS = {
  counted: { icon: "check", words: "counted" },
  added: { icon: "plus", words: "counted by you" },
  offered: { icon: "question", words: "not counted" },
  rejected: { icon: "close", words: "left out" },
};

const head = el("div", { class: "row strip-head" });
const reel = el("div", { class: "reel", onscroll: extend, onkeydown: stepByArrow });
/** @type {Shelf} */
let shelf = "on";
/** @type {number[]} the matches on the open shelf */
let listed = [];
let made = WINDOW;

export function installStrip() {
  fill(byId("strip"), head, reel);
  onNewResults(() => selected.value === null && openShelf("on"));
  results.watch(render);
  selected.watch(reveal);
  activePanel.watch(render);
  addShortcut({ keys: ["n"], does: "Next match", run: () => step(1) });
  addShortcut({ keys: ["p"], does: "Previous match", run: () => step(-1) });
  addShortcut({ keys: ["x"], does: "Count the match, or leave it out", run: toggleSelected });
}

/** @param {Shelf} which */
function openShelf(which) {
  [shelf, made, reel.scrollLeft] = [which, WINDOW, 0];
  render();
}

/**
 * A match stays on its shelf when it alone is switched, so that it does not vanish under the user's hand.
 * @param {Results} found
 * @param {Shelf} which
 */
function onShelf(found, which) {
  return found.matches.flatMap((match, index) =>
    found.groups[match.group].on === (which === "on") && isInPlay(found, match) ? [index] : [],
  );
}

function render() {
  const found = results.value;
  const shelves = { on: found ? onShelf(found, "on") : [], off: found ? onShelf(found, "off") : [] };
  if (shelves[shelf].length === 0) shelf = shelves.on.length > 0 ? "on" : "off";
  listed = shelves[shelf];
  byId("strip").hidden = listed.length === 0 || !showsMarks();
  if (!found) return;
  fill(
    head,
    shelves.on.length > 0 && shelfButton("on", "Matches", shelves.on.length),
    shelves.off.length > 0 && shelfButton("off", "To review", shelves.off.length),
    ...(selected.value === null
      ? [el("p", { class: "muted grow" }, `${CLICK} one to go there.`)]
      : details(found, selected.value)),
  );
  fill(reel, ...listed.slice(0, made).map((index, place) => card(found, index, place)));
}

/**
 * @param {Shelf} which
 * @param {string} label
 * @param {number} count
 */
function shelfButton(which, label, count) {
  const control = button({ label, kind: "quiet", onClick: () => openShelf(which) });
  control.append(el("span", { class: "number" }, formatted(count)));
  control.ariaPressed = String(which === shelf);
  return control;
}

/**
 * @param {Results} found
 * @param {number} index
 */
function details({ matches }, index) {
  const { name, text, doubt, score, rotation, mirrored, counted, sheet } = matches[index];
  const turn = Math.round(rotation) % 360;
  const labels = shown.value?.source.labels ?? [];
  const facts = [
    capitalised(name),
    text && `“${text}”`,
    doubt,
    `${Math.floor(score * 100)}% alike`,
    turn && `turned ${turn}°`,
    mirrored && "mirrored",
    labels.length > 1 && `sheet ${labels[sheet]}`,
  ];
  const toggle = button({
    label: counted ? "Leave out" : "Count it",
    icon: counted ? "close" : "check",
    focus: "toggle",
    onClick: toggleSelected,
  });
  return [
    el("p", { class: "muted grow" }, facts.filter(Boolean).join(" · ")),
    toggle,
    button({ label: "More like this", icon: "similar", onClick: () => searchSimilar(index) }),
  ];
}

/**
 * @param {Results} found
 * @param {number} index
 * @param {number} place on its shelf
 */
function card(found, index, place) {
  const match = found.matches[index];
  const standing = standingOf(found, match);
  const current = index === selected.value;
  const isTabStop = current || (place === 0 && !listed.includes(selected.value ?? -1));
  return el(
    "button",
    {
      type: "button",
      class: match.counted ? "tile" : "tile offered",
      "aria-label": `Match ${place + 1}, ${VERDICTS[standing].words}`,
      "aria-pressed": current,
      "data-focus": `match ${index}`,
      title: match.doubt || null,
      tabindex: isTabStop ? 0 : -1,
      onclick: () => visit(index),
    },
    thumbnail(index),
    el("span", { class: "verdict" }, icon(VERDICTS[standing].icon)),
  );
}

function extend() {
  if (made >= listed.length || reel.scrollLeft + 2 * reel.clientWidth < reel.scrollWidth) return;
  made += WINDOW;
  render();
}

/** @param {number | null} index */
function reveal(index) {
  const found = results.value;
  if (found && index !== null) {
    shelf = found.groups[found.matches[index].group].on ? "on" : "off";
    made = Math.max(made, onShelf(found, shelf).indexOf(index) + WINDOW / 2);
  }
  render();
  reel.querySelector("[aria-pressed=true]")?.scrollIntoView({ inline: "nearest", block: "nearest" });
}

/** @param {number} index */
async function visit(index) {
  const match = results.value?.matches[index];
  if (!match || !shown.value) return;
  selected.value = index;
  await showSheet(shown.value.source, match.sheet);
  flyTo(match.box);
}

/** @param {number} by */
async function step(by) {
  if (byId("strip").hidden) return;
  const place = listed.indexOf(selected.value ?? -1);
  const next = listed.at(place < 0 ? Math.min(by, 0) : (place + by) % listed.length);
  if (next !== undefined) await visit(next);
}

/** @param {KeyboardEvent} event */
async function stepByArrow(event) {
  if (!arrowStep(event.key)) return;
  event.preventDefault();
  await step(arrowStep(event.key));
  /** @type {HTMLElement | null} */ (reel.querySelector("[aria-pressed=true]"))?.focus();
}

function toggleSelected() {
  if (selected.value !== null && showsMarks()) toggleMatch(selected.value);
}
