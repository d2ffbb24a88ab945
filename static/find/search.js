// Turns what the user did into a query, and a query into results. A new search cancels the one before it.

import { call, onEngineStart } from "../engine/bridge.js";
import { shown } from "../shell/drawings.js";
import { activePanel } from "../shell/panels.js";
import { indexed, prepared } from "../shell/preparing.js";
import { latestOnly, run } from "../shell/tasks.js";
import { signal } from "../ui/signal.js";
import { clearErrors } from "../ui/toast.js";
import { clearResults, extendResults, onNewResults, query, results, showResults } from "./state.js";

/** @import { Box, Point } from "../canvas/view.js" */
/** @import { Source } from "../shell/drawings.js" */
/** @import { Stroke } from "../sketch/pad.js" */
/** @import { Published, Query } from "./state.js" */
/** @typedef {{sheet: number, box: Box}} Place */

/** The engine's `method`: "signature" is the published method alone, with no verification. */
export const method = signal(/** @type {"verified" | "signature"} */ ("verified"));
/** Whether a search is under way. */
export const searching = signal(false);
/** What the search under way has found so far. */
export const foundSoFar = signal(/** @type {Place[]} */ ([]));

const nextSearch = latestOnly();
let resultsAreStale = false; // those on show are an older search's
let toggling = Promise.resolve();

export function installSearch() {
  /** @type {Partial<Source>} */
  let before = {};
  shown.watch((now) => {
    const { id, hidden } = before;
    before = { ...now?.source };
    if (id !== now?.source.id) forget();
    else if (hidden !== now?.source.hidden) searchAgain();
  });
  onNewResults((found) => {
    resultsAreStale = false;
    if (found && !found.scope) cancelSearch(); // another panel may have brought them
  });
  method.watch(() => results.value?.scope && searchAgain());
  onEngineStart(() => results.value && searchAgain(true));
}

/** @param {Box} box */
export function searchBox(box) {
  return searchExample("search.box", { box }, indexed);
}

/**
 * @param {Point} point
 * @param {number} reach how far from it the symbol may be, in sheet units
 */
export function searchPoint({ x, y }, reach) {
  return searchExample("search.point", { x, y, reach }, prepared);
}

/** @param {number} stroke of the boxed example, to leave out or take back */
export async function toggleStroke(stroke) {
  // Quick clicks must each build on the one before.
  const turn = toggling.then(async () => {
    const old = query.value;
    const toggled = await call("search.toggled", { query: old?.json, stroke });
    if (query.value === old) searchFor({ ...toggled, place: old?.place });
  });
  toggling = turn.catch(() => {});
  await turn;
}

/**
 * @param {Stroke[]} strokes
 * @returns {Promise<Query & {cleaned: Float64Array[]}>}
 */
export function sketchQuery(strokes) {
  return whileSearching((abort) => call("search.sketch", { strokes }, { signal: abort }));
}

/**
 * Makes `wanted` the query, and looks for it in the shown drawing.
 * @param {Query} wanted
 */
export function searchFor(wanted, everySheet = false) {
  activePanel.value = "find";
  return search(wanted, everySheet ? null : (shown.value?.sheet ?? 0));
}

/**
 * A search that does not start from the query. It takes the place of the one under way, as any other does.
 * @param {string} title of its results
 * @param {(abort: AbortSignal) => Promise<Published>} work
 */
export async function searchWith(title, work) {
  activePanel.value = "find";
  showResults(await whileSearching(work), title);
}

/** @param {number} match the index of one whose design is to be compared with all others on its sheet */
export function searchSimilar(match) {
  const args = { results: results.value?.id, match };
  return searchWith("Similar designs", async (abort) => {
    await prepared();
    return run("Looking for similar designs", "search.similar", args, { signal: abort });
  });
}

export function cancelSearch() {
  nextSearch();
  endSearch();
}

export function startAgain() {
  forget();
  query.value = null;
}

/**
 * @param {Query} wanted
 * @param {number | null} sheet
 * @param {boolean} [keepChoices] the same matches will be found, so the user's choices among them hold
 */
async function search(wanted, sheet, keepChoices = false) {
  const now = shown.value;
  clearErrors();
  query.value = wanted;
  if (!now) return cancelSearch();
  resultsAreStale = true;
  const args = { drawing: now.source.id, sheet, query: wanted.json, method: method.value };
  const onFound = (/** @type {Place[]} */ places) => (foundSoFar.value = foundSoFar.value.concat(places));
  const abort = nextSearch();
  const found = await whileSearching(async () => {
    await (wanted.kind === "sketch" ? prepared() : indexed());
    return run("Searching", "search.find", args, { signal: abort, onFound });
  }, abort);
  if (keepChoices) extendResults(found);
  else showResults(found, "", { sheet });
  if (wanted.kind !== "box" || !found.verified) return;
  const more = await call("search.other_sizes", { results: found.id, sheet }, { signal: abort, background: true });
  if (more) extendResults(more);
}

function forget() {
  cancelSearch();
  clearResults();
}

/**
 * The layers or the method have changed, or a new engine does not know the results.
 * @param {boolean} [keepChoices]
 */
function searchAgain(keepChoices) {
  const scope = results.value?.scope;
  if (query.value && scope) search(query.value, scope.sheet, keepChoices);
  else forget();
}

/**
 * @param {string} name
 * @param {Record<string, unknown>} where
 * @param {() => Promise<unknown>} ready
 */
async function searchExample(name, where, ready) {
  if (!shown.value) return;
  const place = { drawing: shown.value.source.id, sheet: shown.value.sheet };
  const example = await whileSearching(async (abort) => {
    await ready();
    return run("Reading the example", name, { ...place, ...where }, { signal: abort });
  });
  await searchFor({ ...example, place });
}

/**
 * Cancels the search under way, and makes `work` that search.
 * @template T
 * @param {(abort: AbortSignal) => Promise<T>} work
 * @param {AbortSignal} [abort] from `nextSearch`, for a caller whose work goes on in the background afterwards
 */
async function whileSearching(work, abort = nextSearch()) {
  foundSoFar.value = [];
  searching.value = true;
  try {
    return await work(abort);
  } catch (error) {
    if (!abort.aborted && resultsAreStale) clearResults(); // or they would pass for the present query's
    throw error;
  } finally {
    if (!abort.aborted) endSearch();
  }
}

function endSearch() {
  searching.value = false;
  foundSoFar.value = [];
}
