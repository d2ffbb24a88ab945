// Searches that start from the library. Their results show in the Find panel.

import { method, searchWith, startAgain } from "../find/search.js";
import { shown } from "../shell/drawings.js";
import { indexed } from "../shell/preparing.js";
import { run } from "../shell/tasks.js";
import { symbolsLoaded } from "./symbols.js";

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
  const args = { drawing: now.source.id, sheet: now.sheet, name, method: method.value };
  await searchWith(title, async (signal) => {
    await Promise.all([symbolsLoaded(), indexed()]);
    return run("Identifying symbols", "library.identify", args, { signal });
  });
}
