// Searches that start from the library. Their results show in the Find panel.

import { method, searchWith, startAgain } from "../find/search.js";
import { indexed, shown } from "../shell/drawings.js";
import { run } from "../shell/tasks.js";
import { shelved } from "./shelf.js";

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
    await Promise.all([shelved(), indexed()]);
    return run("Identifying symbols", "library.identify", args, { signal });
  });
}
