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
/** @typedef {"on" | "off"} List the matches of the groups that are switched on, or of those that are off */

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
/** @type {List} */
let current = "on";
/** @type {number[]} the matches of the open list */
let listed = [];
let made = WINDOW;

export function installStrip() {
  fill(byId("strip"), head, reel);
  onNewResults(() => selected.value === null && openList("on"));
  results.watch(render);
  selected.watch(reveal);
  activePanel.watch(render);
  addShortcut({ keys: ["n"], does: "Next match", run: () => step(1) });
  addShortcut({ keys: ["p"], does: "Previous match", run: () => step(-1) });
  addShortcut({ keys: ["x"], does: "Count the match, or leave it out", run: toggleSelected });
}

/** @param {List} which */
function openList(which) {
  [current, made, reel.scrollLeft] = [which, WINDOW, 0];
  render();
}

/**
 * A match stays in its list when it alone is switched, so that it does not vanish under the user's hand.
 * @param {Results} found
 * @param {List} which
 */
function listOf(found, which) {
  return found.matches.flatMap((match, index) =>
    found.groups[match.group].on === (which === "on") && isInPlay(found, match) ? [index] : [],
  );
}

function render() {
  const found = results.value;
  const lists = { on: found ? listOf(found, "on") : [], off: found ? listOf(found, "off") : [] };
  if (lists[current].length === 0) current = lists.on.length > 0 ? "on" : "off";
  listed = lists[current];
  byId("strip").hidden = listed.length === 0 || !showsMarks();
  if (!found) return;
  fill(
    head,
    lists.on.length > 0 && listButton("on", "Matches", lists.on.length),
    lists.off.length > 0 && listButton("off", "To review", lists.off.length),
    ...(selected.value === null
      ? [el("p", { class: "muted grow" }, `${CLICK} one to see it.`)]
      : details(found, selected.value)),
  );
  fill(reel, ...listed.slice(0, made).map((index, place) => card(found, index, place)));
}

/**
 * @param {List} which
 * @param {string} label
 * @param {number} count
 */
function listButton(which, label, count) {
  const control = button({ label, kind: "quiet", onClick: () => openList(which) });
  control.append(el("span", { class: "number" }, formatted(count)));
  control.ariaPressed = String(which === current);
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
    el("p", { class: "muted grow facts" }, facts.filter(Boolean).join(" · ")),
    toggle,
    button({ label: "More like this", icon: "similar", onClick: () => searchSimilar(index) }),
  ];
}

/**
 * @param {Results} found
 * @param {number} index
 * @param {number} place in its list
 */
function card(found, index, place) {
  const match = found.matches[index];
  const standing = standingOf(found, match);
  const isSelected = index === selected.value;
  const isTabStop = isSelected || (place === 0 && !listed.includes(selected.value ?? -1));
  return el(
    "button",
    {
      type: "button",
      class: match.counted ? "tile" : "tile offered",
      "aria-label": `Match ${place + 1}, ${VERDICTS[standing].words}`,
      "aria-pressed": isSelected,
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
    current = found.groups[found.matches[index].group].on ? "on" : "off";
    made = Math.max(made, listOf(found, current).indexOf(index) + WINDOW / 2);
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
