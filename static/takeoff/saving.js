// Saves the count in the browser as it changes, and brings it back.
//
// A count is one value, written in one transaction, and each of its drawings is another. Every write has a new stamp.
// A tab that finds a stamp it does not know has been overtaken by another tab, and goes on in a copy.

import { addDrawing, newId, removeDrawing } from "../shell/drawings.js";
import { store } from "../shell/storage.js";
import { signal } from "../ui/signal.js";
import { showError, toast } from "../ui/toast.js";
import { goTo, parsed, sources } from "./documents.js";
import { begin, overview, records, sheetKey, shownKey } from "./state.js";

/** @import { Source } from "../shell/drawings.js" */
/** @import { Records } from "./state.js" */

/**
 * @typedef {object} Saved
 * @property {number} version
 * @property {string} id
 * @property {string} stamp
 * @property {string} name
 * @property {number} time of the last change, in ms since 1970
 * @property {string | null} sheet the one that was shown
 * @property {Records} records
 * @property {Omit<Source, "data" | "password">[]} drawings
 *
 * @typedef {{id: string, stamp?: string, files: Set<string>}} Slot where this tab saves, and what it has put there
 */

const VERSION = 1;
const TAB_KEY = "symspot count"; // in sessionStorage, so that each tab reloads its own count
const counts = store("counts");
const files = store("count drawings");

export const saveState = signal(/** @type {"empty" | "saving" | "saved" | "failed"} */ ("empty"));

/** @type {Slot} */
let slot = { id: newId(), files: new Set() };
let isAsSaved = false;
/** @type {Records | null} the last that were written or read */
let written = null;
let writing = Promise.resolve();

export function installSaving() {
  records.watch(() => {
    if (isAsSaved) written = records.value;
    else if (slot.stamp || sources().length > 0) save();
  });
  addEventListener("beforeunload", (event) => {
    if (saveState.value === "saving" || saveState.value === "failed") event.preventDefault();
  });
}

/** Opens the count that this tab had, or in a new tab the latest. Returns whether there was one. */
export async function restore() {
  // If storage is not available, the first save says so.
  const all = await savedCounts().catch(() => []);
  const own = all.length > 0 && sessionStorage.getItem(TAB_KEY);
  const saved = own ? all.find(({ id }) => id === own) : all[0];
  if (saved) await openSaved(saved);
  return Boolean(saved);
}

/** The latest first. */
export async function savedCounts() {
  /** @type {Saved[]} */
  const all = await Promise.all((await counts.keys()).map(counts.get));
  return all.filter(Boolean).sort((one, other) => other.time - one.time);
}

/** @param {Saved} saved */
export function isOpen({ id }) {
  return id === slot.id;
}

/** @param {Saved} saved */
export async function openSaved(saved) {
  if (saved.version > VERSION)
    throw new Error(`"${saved.name}" was saved by a newer symspot. Reload the page to update it.`);
  const withData = await Promise.all(
    saved.drawings.map(async (d) => ({ ...d, data: await files.get(`${saved.id}/${d.id}`) })),
  );
  if (withData.some(({ data }) => !data))
    throw new Error(`"${saved.name}" has lost a drawing from this browser's storage.`);
  const kept = { id: saved.id, stamp: saved.stamp, files: new Set(saved.drawings.map(({ id }) => id)) };
  await open(saved.records, withData, kept, saved.sheet);
}

/**
 * Puts another count in the place of the open one, which stays saved.
 * @param {Records | null} content null for an empty count
 * @param {(Pick<Source, "id" | "name" | "data"> & Partial<Source>)[]} given its drawings
 * @param {Slot} [kept] where it is saved already
 * @param {string | null} [sheet] to show
 */
export async function open(content, given, kept, sheet) {
  const before = sources();
  await writing;
  await begin(content, async () => {
    slot = kept ?? { id: newId(), files: new Set() };
    isAsSaved = true;
    saveState.value = kept ? "saved" : "empty";
    await Promise.all(given.map(addDrawing));
  });
  isAsSaved = false;
  if (!kept && given.length > 0) save();
  rememberSlot();
  const isGiven = (/** @type {string} */ drawing) => given.some(({ id }) => id === drawing);
  // The drawings of the count that is left would otherwise join the next one.
  const closeOthers = () => before.filter(({ id }) => !isGiven(id)).forEach(removeDrawing);
  if (given.length === 0) closeOthers();
  // Not awaited, so that the counts show while the sheet is still being read.
  else goTo(sheet && isGiven(parsed(sheet).drawing) ? sheet : sheetKey(given[0].id, 0)).finally(closeOthers);
}

/** Takes the open count out of the browser's storage, and begins an empty one. */
export async function discard() {
  const old = slot;
  await open(null, []);
  await counts.remove(old.id);
  await Promise.all([...old.files].map((id) => files.remove(`${old.id}/${id}`)));
}

function save() {
  written = null;
  if (saveState.value !== "failed") saveState.value = "saving";
  writing = writing.then(async () => {
    if (written === records.value) return;
    try {
      await write();
      if (written === records.value) saveState.value = "saved";
    } catch (error) {
      if (saveState.value !== "failed") showError(error);
      saveState.value = "failed";
    }
  });
}

/** Drawings go in before the count that names them, and out after it, so that a killed tab leaves a whole count. */
async function write() {
  const present = sources();
  /** @type {Saved} */
  const saved = {
    version: VERSION,
    id: slot.id,
    stamp: newId(),
    name: overview.value?.name ?? "",
    time: Date.now(),
    sheet: shownKey(),
    records: records.value ?? {},
    drawings: present.map(({ id, name, labels, hidden, sample }) => ({ id, name, labels, hidden, sample })),
  };
  for (const { id, data } of present) {
    if (!slot.files.has(id)) await files.set(`${slot.id}/${id}`, data);
    slot.files.add(id);
  }
  if (!(await replaced(saved))) {
    slot = { id: newId(), files: new Set() };
    toast("Another tab has changed this count. Your work here goes on in a copy, and both are kept.");
    return write();
  }
  if (!slot.stamp) navigator.storage?.persist(); // or the browser may clear it to make room
  slot.stamp = saved.stamp;
  written = saved.records;
  rememberSlot();
  for (const id of slot.files) {
    if (present.some((source) => source.id === id)) continue;
    slot.files.delete(id);
    await files.remove(`${slot.id}/${id}`);
  }
}

/**
 * Writes over what this tab last wrote, and over nothing else.
 * @param {Saved} saved
 */
async function replaced(saved) {
  return (await counts.update(slot.id, (old) => (old?.stamp === slot.stamp ? saved : old))) === saved;
}

function rememberSlot() {
  try {
    sessionStorage.setItem(TAB_KEY, slot.id);
  } catch {
    // Storage is blocked, which saving reports.
  }
}
