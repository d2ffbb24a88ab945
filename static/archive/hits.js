// A search of the archive, and its list of sheets, which grows while the search runs.

import { flyTo } from "../canvas/stage.js";
import { call } from "../engine/bridge.js";
import { selected, showResults } from "../find/state.js";
import { addDrawing, drawings, showSheet } from "../shell/drawings.js";
import { latestOnly, run } from "../shell/tasks.js";
import { button, note } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { figure } from "../ui/figure.js";
import { counted } from "../ui/words.js";
import { loaded } from "./keeping.js";

/** @import { Figure } from "../ui/figure.js" */
/** @import { Query } from "../find/state.js" */

/**
 * @typedef {{id: number, path: string, label: string, score: number, counted: number, offered: number}} Hit
 * @typedef {{searched: number, skipped: number, outdated: number, problems: Record<string, string>}} Outcome
 */

const PAGE = 20; // sheets listed at a time: each needs its thumbnails drawn
const SCORE_STEP = 0.01; // closer scores count as equal, so that the list does not shuffle for nothing

const summary = el("div", { id: "archive-summary", role: "status" });
const list = el("ol", { class: "archive-hits" });
const more = button({ label: "Show more", onClick: () => render(shown + PAGE) });
export const hitsView = el("div", { class: "stack", hidden: true }, summary, list, more);

const nextSearch = latestOnly();
/** @type {Map<Hit, HTMLElement>} */
const rows = new Map();
/** @type {Hit[]} */
let hits = [];
/** @type {Outcome | "running" | "stopped"} */
let outcome = "stopped";
let shown = PAGE;
let abort = nextSearch();

export function clearHits() {
  abort = nextSearch();
  hits = [];
  outcome = "stopped";
  hitsView.hidden = true;
  rows.clear();
}

/**
 * @param {Query} query
 * @param {boolean} quick
 */
export async function searchArchive(query, quick) {
  clearHits();
  const signal = abort;
  outcome = "running";
  hitsView.hidden = false;
  render(PAGE);
  try {
    await loaded();
    outcome = await run("Searching the archive", "archive.search", { query: query.json, quick }, { signal, onFound });
  } finally {
    if (!signal.aborted) {
      if (outcome === "running") outcome = "stopped";
      render(shown);
    }
  }
}

/** @param {Hit[]} found */
function onFound(found) {
  /** @param {Hit} hit */
  const rank = (hit) => (hit.counted > 0 ? 1 / SCORE_STEP : 0) + Math.round(hit.score / SCORE_STEP);
  hits = [...hits, ...found].sort((one, other) => rank(other) - rank(one));
  render(shown);
}

/** @param {number} count of the sheets to list */
function render(count) {
  shown = count;
  const sure = hits.filter((hit) => hit.counted > 0);
  const matches = sure.reduce((sum, hit) => sum + hit.counted, 0);
  hitsView.ariaBusy = String(outcome === "running");
  fill(
    summary,
    el("p", {}, el("b", {}, counted(matches, "match", "matches")), ` on ${counted(sure.length, "sheet")}`),
    note(extent()),
  );
  const listed = hits.slice(0, shown).map((hit) => rows.get(hit) ?? row(hit));
  if (listed.length !== list.children.length || listed.some((item, n) => item !== list.children[n])) {
    fill(list, ...listed);
  }
  more.hidden = hits.length <= shown;
}

function extent() {
  if (outcome === "running") return "Searching, the likeliest sheets first.";
  if (outcome === "stopped") return "The search was stopped, so there may be more.";
  const failed = Object.keys(outcome.problems).length;
  return [
    `Searched ${counted(outcome.searched, "sheet")}.`,
    outcome.skipped > 0 && `The quick search skipped ${counted(outcome.skipped, "more sheet")}.`,
    outcome.outdated > 0 && "Update the archive from its folder, for faster searches.",
    failed > 0 && `${counted(failed, "file")} could not be read.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Hit} hit */
function row(hit) {
  const pictures = el("div", { class: "archive-pictures" });
  const tally = [
    hit.counted > 0 && counted(hit.counted, "match", "matches"),
    hit.offered > 0 && `${hit.offered} to review`,
  ];
  const title = el(
    "button",
    { type: "button", class: "archive-title", "data-focus": `hit ${hit.id}`, onclick: () => visit(hit, 0) },
    el("span", { class: "grow" }, nameOf(hit)),
    el("span", { class: "muted number" }, tally.filter(Boolean).join(", ")),
  );
  const item = el("li", {}, title, hit.counted > 0 && pictures);
  rows.set(hit, item);
  if (hit.counted === 0) return item; // pictures of near misses would crowd out the matches
  call("archive.thumbnails", { id: hit.id }, { signal: abort }).then((/** @type {Figure[]} */ figures) =>
    fill(pictures, ...figures.map((picture, match) => thumbnail(hit, match, picture))),
  );
  return item;
}

/**
 * @param {Hit} hit
 * @param {number} match
 * @param {Figure} picture
 */
function thumbnail(hit, match, picture) {
  const name = { "aria-label": `Match ${match + 1} in ${nameOf(hit)}`, "data-focus": `hit ${hit.id} ${match}` };
  return el("button", { type: "button", class: "tile", ...name, onclick: () => visit(hit, match) }, figure(picture));
}

/** @param {Hit} hit */
function nameOf({ path, label }) {
  return label === "1" ? path : `${path}, sheet ${label}`;
}

/**
 * Opens the sheet as the index holds it, so the drawing's own file is not needed.
 * @param {Hit} hit
 * @param {number} match
 */
async function visit(hit, match) {
  const name = nameOf(hit);
  /** @type {Uint8Array} */
  const data = await call("archive.sheet", { id: hit.id });
  const open = drawings.value.find((source) => source.name === name && indexedDB.cmp(source.data, data) === 0);
  const source = open ?? (await addDrawing({ name, data }));
  await showSheet(source, 0);
  const published = await call("archive.results", { id: hit.id, drawing: source.id });
  showResults(published, "From the archive");
  selected.value = match;
  flyTo(published.matches[match].box);
}
