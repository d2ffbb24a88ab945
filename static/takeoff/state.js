// The page's copy of the count, and the way to change it. The engine decides; the page asks for the outcome.

import { call, onEngineStart } from "../engine/bridge.js";
import { shown } from "../shell/drawings.js";
import { latestOnly, run } from "../shell/tasks.js";
import { signal } from "../ui/signal.js";
import { showError } from "../ui/toast.js";

/** @import { Box } from "../canvas/view.js" */
/** @import { Figure } from "../ui/figure.js" */

/**
 * As py/symspot/browser/overview.py sends them. A sheet is named by a key: see `sheetKey`.
 * @typedef {"counted" | "offered" | "rejected" | "excluded" | "yielded"} State
 * @typedef {{id: string, name: string, labels: string[], omitted: number[]}} Document
 * @typedef {{item: string, box: Box, state: State, conflict: boolean, byHand: boolean}} Mark
 * @typedef {{kind: "added" | "removed" | "moved", item: string, sheet: string | null, box: Box, was?: Box}} Change
 * @typedef {{drawing: string, replaced: string, changes: Change[], notes: string[]}} Revision
 * @typedef {Record<string, string>} Records the whole count and its latest steps of undo, as text by name
 *
 * @typedef {object} Item
 * @property {string} id
 * @property {string} name
 * @property {string} colour
 * @property {string} split
 * @property {number} threshold
 * @property {number} unsearched sheets
 * @property {number} count of marks
 * @property {number} quantity the count with its multipliers
 * @property {number} offered
 * @property {number} conflicts
 * @property {[string, number][]} variants
 * @property {[string, number][]} sheets
 *
 * @typedef {object} Zone
 * @property {string} id
 * @property {string} name
 * @property {string} sheet
 * @property {[number, number][]} outline
 * @property {number} multiplier
 * @property {boolean} excluded
 * @property {Record<string, number>} quantities by item
 *
 * @typedef {object} Overview
 * @property {string} name
 * @property {string | null} undo what would be undone
 * @property {string | null} redo
 * @property {Document[]} documents
 * @property {Item[]} items
 * @property {Zone[]} zones
 * @property {Record<string, number>} multipliers by sheet
 * @property {Revision[]} revisions
 * @property {string | null} sheet the one that `marks` are on
 * @property {Mark[]} marks
 */

const UPDATE_EVERY = 250; // ms between looks at a search under way: each one takes the engine from it

export const overview = signal(/** @type {Overview | null} */ (null));
export const records = signal(/** @type {Records | null} */ (null));
export const selected = signal(/** @type {string | null} */ (null));
export const searching = signal(false);
export const wholeSet = signal(true);
/** @type {Map<string, Figure>} each item's picture */
export const figures = new Map();

const nextSearch = latestOnly();
/** @type {Records} */
let stamps = {};
/** @type {Promise<unknown>} the last of the tasks that must not overlap */
let queue = Promise.resolve();

/** @param {() => Promise<unknown>} restore brings back saved work, before anything else may happen */
export function installState(restore) {
  onEngineStart(() => {
    if (!records.value) return;
    call("takeoff.restore", { saved: records.value });
    refresh();
  });
  queue = restore().catch(showError);
  shown.watch(() => overview.value && refresh()); // those who only search never load the engine's counting part
}

/**
 * Makes these the count. If the engine refuses them, the count stays as it was.
 * @param {Records | null} saved
 * @param {() => unknown} accepted runs just before the page's copy is replaced
 */
export async function begin(saved, accepted) {
  await call("takeoff.restore", { saved });
  await accepted();
  await fetchLatest();
}

/**
 * Runs a task once those before it have ended, so that replies cannot overtake each other.
 * @template T
 * @param {() => Promise<T>} task
 */
export function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch(() => {}); // whoever asked for the task hears of its failure
  return result;
}

/**
 * A quick engine call that changes the count.
 * @param {string} name
 * @param {Record<string, unknown>} [args]
 */
export function change(name, args) {
  return inTurn(async () => {
    const result = await call(name, args);
    await fetchLatest();
    return result;
  });
}

/**
 * One step of undo.
 * @param {string} label
 * @param {string} name one of EDITS in py/symspot/browser/takeoff.py
 * @param {Record<string, unknown>} args
 */
export function edit(label, name, args) {
  return change("takeoff.edit", { label, name, arguments: args });
}

export function refresh() {
  return inTurn(fetchLatest);
}

/**
 * Searches for whatever has not been searched for, on the shown sheet first.
 * @param {boolean} [everywhere]
 */
export async function search(everywhere = wholeSet.value) {
  const latest = nextSearch();
  let resting = false;
  const onFound = async () => {
    if (resting) return;
    resting = true;
    await refresh();
    setTimeout(() => (resting = false), UPDATE_EVERY);
  };
  searching.value = true;
  try {
    const problems = await run(
      "Counting",
      "takeoff.search",
      { first: shownKey(), only: !everywhere },
      { signal: latest, onFound },
    );
    if (problems.length > 0) showError(`Not searched. ${problems.join(" ")}`);
  } finally {
    await refresh();
    if (!latest.aborted) searching.value = false;
  }
}

/**
 * @param {string} drawing
 * @param {number} number
 */
export function sheetKey(drawing, number) {
  return `${number}@${drawing}`;
}

export function shownKey() {
  return shown.value && sheetKey(shown.value.source.id, shown.value.sheet);
}

/** @param {string | null} id */
export function itemOf(id) {
  return overview.value?.items.find((item) => item.id === id);
}

async function fetchLatest() {
  const latest = await call("overview.latest", { sheet: shownKey(), stamps, pictured: [...figures.keys()] });
  const names = Object.keys(latest.stamps);
  const before = records.value ?? {};
  const after = Object.fromEntries(names.map((name) => [name, latest.records[name] ?? before[name]]));
  stamps = latest.stamps;
  for (const [id, figure] of Object.entries(latest.figures)) figures.set(id, figure);
  overview.value = latest.overview;
  if (names.some((name) => after[name] !== before[name])) records.value = after;
}
