// Searches that start from the library. Their results show in the Find panel.

import { cancelSearch, method, startAgain } from "../find/search.js";
import { query, showResults } from "../find/state.js";
import { indexed, shown } from "../shell/drawings.js";
import { activePanel } from "../shell/panels.js";
import { latestOnly, run } from "../shell/tasks.js";
import { shelved } from "./shelf.js";

const nextSearch = latestOnly();

/** The user has moved on to another query, sheet or method, so a late answer must not replace that. */
export function installFinding() {
  for (const source of [query, shown, method]) source.watch(() => void nextSearch());
}

export function identifyAll() {
  startAgain();
  return identify(null, "Everything that the library knows");
}

/** @param {string} name */
export function findName(name) {
  return identify(name, `Every design of “${name}”`);
}

/**
 * @param {string | null} name
 * @param {string} title
 */
async function identify(name, title) {
  const now = shown.value;
  if (!now) throw new Error("Open a drawing first.");
  cancelSearch();
  const signal = nextSearch();
  activePanel.value = "find";
  const args = { drawing: now.source.id, sheet: now.sheet, name, method: method.value };
  await Promise.all([shelved(), indexed()]);
  showResults(await run("Identifying symbols", "library.identify", args, { signal }), title);
}
