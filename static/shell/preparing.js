// Gets the shown sheet ready before the user asks. A search waits for that, so that no work is done twice.

import { call, onEngineStart } from "../engine/bridge.js";
import { shown } from "./drawings.js";
import { latestOnly, run, waitFor } from "./tasks.js";

const nextPreparing = latestOnly();
let indexing = Promise.resolve();
let preparing = Promise.resolve();

export function installPreparing() {
  onEngineStart(prepareShown);
  shown.watch(prepareShown);
}

/** Waits until the shown sheet is ready for an exact search. */
export function indexed() {
  return indexing;
}

/** The same for work that needs the sheet's designs: sketches, naming and discovery. */
export function prepared() {
  return waitFor("Studying the sheet’s symbols", preparing);
}

function prepareShown() {
  const abort = nextPreparing();
  if (!shown.value) return;
  const args = { drawing: shown.value.source.id, sheet: shown.value.sheet };
  // Whatever fails or is cancelled here, the first search does again, and reports.
  indexing = run("Preparing the sheet", "search.index", args, { signal: abort }).catch(() => {});
  preparing = indexing.then(() => call("search.prepare", args, { signal: abort, background: true })).catch(() => {});
}
