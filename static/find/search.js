// Turns what the user did into a query, and a query into results. A new search cancels the one before it.

import { call, onEngineStart } from "../engine/bridge.js";
import { indexed, prepared, shown } from "../shell/drawings.js";
import { activePanel } from "../shell/panels.js";
import { latestOnly, run } from "../shell/tasks.js";
import { signal } from "../ui/signal.js";
import { clearErrors } from "../ui/toast.js";
import { clearResults, extendResults, query, results, showResults } from "./state.js";

/** @import { Box, Point } from "../canvas/view.js" */
/** @import { Stroke } from "../sketch/pad.js" */
/** @import { Query } from "./state.js" */

/** The engine's `method`: "signature" is the published method alone, with no verification. */
export const method = signal(/** @type {"verified" | "signature"} */ ("verified"));
/** Where the present query was looked for; `sheet` is null for every sheet. Null if the results are not a query's. */
export const searched = signal(/** @type {{sheet: number | null} | null} */ (null));
/** Whether a search is under way. */
export const searching = signal(false);

const nextSearch = latestOnly();
/** @type {string | undefined} the results that came from here, and not from another panel */
let ownResults;
let awaitingResults = false; // those on show are an older search's
let toggling = Promise.resolve();

export function installSearch() {
  /** @type {unknown} */
  let hidden;
  shown.watch((now) => {
    const layersChanged = hidden !== now?.source.hidden;
    hidden = now?.source.hidden;
    if (results.value?.drawing !== now?.source.id) forget();
    else if (layersChanged) searchAgain();
  });
  results.watch((found) => {
    if (found && found.id === ownResults) return;
    awaitingResults = false;
    if (found) cancelSearch();
    searched.value = null;
  });
  method.watch(() => searched.value && searchAgain());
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
  const abort = nextSearch();
  return whileSearching(abort, () => call("search.sketch", { strokes }, { signal: abort }));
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
 * @param {Query} wanted
 * @param {number | null} sheet
 * @param {typeof extendResults} [show] what takes the first results
 */
async function search(wanted, sheet, show = showResults) {
  const abort = nextSearch();
  const now = shown.value;
  clearErrors();
  query.value = wanted;
  if (!now) return;
  awaitingResults = true;
  const args = { drawing: now.source.id, sheet, query: wanted.json, method: method.value };
  const found = await whileSearching(abort, async () => {
    await (wanted.kind === "sketch" ? prepared() : indexed());
    return run("Searching", "search.find", args, { signal: abort });
  });
  awaitingResults = false;
  ownResults = found.id;
  searched.value = { sheet };
  show(found);
  if (wanted.kind !== "box" || method.value !== "verified") return;
  const more = await call("search.other_sizes", { results: found.id, sheet }, { signal: abort, background: true });
  if (!more) return;
  ownResults = more.id;
  extendResults(more);
}

/** @param {number} match the index of one whose design is to be compared with all others on its sheet */
export async function searchSimilar(match) {
  const abort = nextSearch();
  const args = { results: results.value?.id, match };
  const found = await whileSearching(abort, async () => {
    await prepared();
    return run("Looking for similar designs", "search.similar", args, { signal: abort });
  });
  showResults(found, "Similar designs");
}

export function cancelSearch() {
  nextSearch();
  searching.value = false;
}

export function startAgain() {
  forget();
  query.value = null;
}

function forget() {
  cancelSearch();
  clearResults();
}

/**
 * The layers or the method have changed, or a new engine does not know the results.
 * @param {boolean} [unchanged] the same matches will be found, so the user's choices among them hold
 */
function searchAgain(unchanged) {
  if (query.value && searched.value) search(query.value, searched.value.sheet, unchanged ? extendResults : showResults);
  else forget();
}

/**
 * @param {string} name
 * @param {Record<string, unknown>} where
 * @param {() => Promise<unknown>} ready
 */
async function searchExample(name, where, ready) {
  if (!shown.value) return;
  const abort = nextSearch();
  const place = { drawing: shown.value.source.id, sheet: shown.value.sheet };
  const example = await whileSearching(abort, async () => {
    await ready();
    return run("Reading the example", name, { ...place, ...where }, { signal: abort });
  });
  await searchFor({ ...example, place });
}

/**
 * @template T
 * @param {AbortSignal} abort
 * @param {() => Promise<T>} work
 */
async function whileSearching(abort, work) {
  searching.value = true;
  try {
    return await work();
  } catch (error) {
    if (!abort.aborted && awaitingResults) clearResults(); // or they would pass for the present query's
    throw error;
  } finally {
    if (!abort.aborted) searching.value = false;
  }
}
