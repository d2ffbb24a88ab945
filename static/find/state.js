// What is being looked for, what was found, and which of it the user counts.

import { signal } from "../ui/signal.js";

/** @import { Box } from "../canvas/view.js" */
/** @import { Figure } from "../ui/figure.js" */

/**
 * @typedef {object} Query
 * @property {"box" | "symbol" | "sketch"} kind
 * @property {unknown} json for Python's `Query.from_json`
 * @property {Figure} figure
 * @property {{lines: Float64Array, kept: boolean}[] | null} [strokes] all that a box holds, framed as a figure is
 * @property {string} [text] live text inside a boxed symbol
 * @property {Float64Array} [lines] a box's kept strokes, in sheet units
 * @property {{drawing: string, sheet: number}} [place] where a box was drawn
 *
 * @typedef {object} Match
 * @property {number} sheet
 * @property {Box} box
 * @property {number} score
 * @property {"match" | "review"} status the engine's verdict
 * @property {boolean} counted the user's
 * @property {number} group its index among the groups
 * @property {string} name
 * @property {string} text
 * @property {string} doubt
 * @property {number} rotation
 * @property {boolean} mirrored
 *
 * @typedef {object} Group matches that are switched on and off together
 * @property {number} first its best match
 * @property {number} count
 * @property {boolean} on
 * @property {number} size as a multiple of the example's
 * @property {number} family the same for groups of one symbol: its sizes, and its near misses
 * @property {boolean} otherText its symbol is right, and only the text in it differs
 *
 * @typedef {object} Published from py/symspot/browser/results.py
 * @property {string} id
 * @property {string} drawing
 * @property {boolean} gallery its groups are different designs, of which the user is to choose
 * @property {boolean} verified false for signatures alone
 * @property {Match[]} matches
 * @property {Group[]} groups
 *
 * @typedef {{sheet: number | null}} Scope where the query was looked for; `sheet` is null for every sheet
 * @typedef {Published & {title: string, scope?: Scope}} Results with no `scope`, they did not come from the query
 * @typedef {"counted" | "added" | "offered" | "rejected"} Standing
 * @typedef {{label: string, icon: string, run: (results: Results, query: Query | null) => unknown}} ResultAction
 */

export const query = signal(/** @type {Query | null} */ (null));
export const results = signal(/** @type {Results | null} */ (null));
/** The index of the match that the user is looking at. */
export const selected = signal(/** @type {number | null} */ (null));
export const resultActions = signal(/** @type {ResultAction[]} */ ([]));

/**
 * @param {Published} published
 * @param {string} [title] what was looked for, where the query does not show it
 * @param {Scope} [scope]
 */
export function showResults(published, title = "", scope = undefined) {
  selected.value = null;
  results.value = { ...published, title, scope };
}

/**
 * Calls `watcher` when other results take the place of those on show, and not for the user's choices among them.
 * @param {(found: Results | null) => void} watcher
 */
export function onNewResults(watcher) {
  /** @type {string | undefined} */
  let id;
  results.watch((found) => {
    if (found?.id === id) return;
    id = found?.id;
    watcher(found);
  });
}

/**
 * Replaces the results by ones that begin with the same matches, and keeps the user's choices among those.
 * @param {Published} published
 */
export function extendResults(published) {
  const old = results.value;
  if (!old) return;
  if ((selected.value ?? 0) >= published.matches.length) selected.value = null;
  results.value = {
    ...old,
    ...published,
    matches: published.matches.map((match, index) => ({ ...match, counted: (old.matches[index] ?? match).counted })),
    groups: published.groups.map((group, index) => ({ ...group, on: (old.groups[index] ?? group).on })),
  };
}

export function clearResults() {
  selected.value = null;
  results.value = null;
}

/** @param {ResultAction} action a button under the count */
export function addResultAction(action) {
  resultActions.value = [...resultActions.value, action];
}

/** @param {(group: Group, index: number) => boolean} isOn a group that changes takes all its matches along */
export function switchGroups(isOn) {
  const old = results.value;
  if (!old) return;
  const groups = old.groups.map((group, index) => ({ ...group, on: isOn(group, index) }));
  const matches = old.matches.map((match) => {
    const { on } = groups[match.group];
    return on === old.groups[match.group].on ? match : { ...match, counted: on };
  });
  results.value = { ...old, groups, matches };
}

/** @param {number} index */
export function toggleMatch(index) {
  const old = results.value;
  if (!old) return;
  const match = old.matches[index];
  results.value = { ...old, matches: old.matches.with(index, { ...match, counted: !match.counted }) };
}

/**
 * Whether a match is put before the user. In a gallery, the designs that were not chosen stay out of the way.
 * @param {Results} found
 * @param {Match} match
 */
export function isInPlay({ gallery, groups }, match) {
  return !gallery || match.counted || groups.some(({ on, family }) => on && family === groups[match.group].family);
}

/**
 * A match is "added" or "rejected" if the user has switched it against the rest of its group.
 * @param {Results} found
 * @param {Match} match
 * @returns {Standing}
 */
export function standingOf({ groups }, { group, counted }) {
  if (groups[group].on) return counted ? "counted" : "rejected";
  return counted ? "added" : "offered";
}
