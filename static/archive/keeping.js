// The archive's index: making it from a folder, opening and saving it, and keeping it between visits.

import { call, onEngineStart } from "../engine/bridge.js";
import { store } from "../shell/storage.js";
import { run } from "../shell/tasks.js";
import { confirm } from "../ui/dialog.js";
import { download, pathOf } from "../ui/files.js";
import { signal } from "../ui/signal.js";

/**
 * @typedef {{folder: string, files: number, sheets: number, problems: Record<string, string>}} About
 * @typedef {{about: About, data: Uint8Array}} Saved
 */

const VERSION = 1; // of the stored values; the index has its own
const LARGEST = 1e9; // bytes, of an index or of a file in a folder: the engine holds them in memory
const SAVE_EVERY = 15_000; // ms of indexing that closing the tab may lose
const SQLITE = "SQLite format 3\0";
const NOTHING = new Uint8Array();

const kept = store("archive");

/** What the archive holds, or null if there is none. */
export const about = signal(/** @type {About | null} */ (null));
/** Whether the index is being changed. */
export const busy = signal(false);

/** @type {Promise<unknown> | undefined} */
let loading;
/** @type {Uint8Array | undefined} an index that the browser had no room to store */
let unstored;

export async function installKeeping() {
  onEngineStart(() => (loading = undefined));
  // A browser without storage has kept nothing. That is said when there is something to keep.
  const stored = await kept.get("about").catch(() => undefined);
  if (stored?.version === VERSION) about.value ??= stored.about;
}

/** Waits until the engine has the index. It is handed over on first use, so that the page starts no slower. */
export function loaded() {
  loading ??= (async () => {
    const data = unstored ?? (about.value && (await kept.get("index")));
    await call("archive.load", { name: "The stored archive", data: data ?? NOTHING });
  })().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @param {File} file */
export async function isIndex(file) {
  return (
    (await file
      .slice(0, SQLITE.length)
      .text()
      .catch(() => "")) === SQLITE
  );
}

/** @param {File} file */
export function openIndex(file) {
  return changing(async () => {
    if (!(await mayReplace(file.name))) return;
    await take(file.name, await bytesOf(file));
    await save();
  });
}

/**
 * Reads the files that are new or changed. What was read is kept, even if the rest is cancelled.
 * @param {File[]} files all that a folder holds
 */
export function indexFolder(files) {
  const tops = [...new Set(files.map((file) => pathOf(file).split("/")[0]))].sort();
  const folder = tops.join(", ");
  const byPath = new Map(files.map((file) => [pathOf(file).slice(tops.length > 1 ? 0 : folder.length + 1), file]));
  return changing(async () => {
    const listing = [...byPath].map(([path, file]) => [path, stampOf(file)]);
    await call("archive.check", { folder, files: listing });
    if (about.value && nameOf(about.value) === folder) await loaded();
    else if (await mayReplace(folder)) await take(folder, NOTHING);
    else return;
    /** @type {string[]} */
    const stale = await run("Listing the drawings", "archive.compare", { folder, files: listing });
    const engine = loading;
    try {
      await addAll(stale.map((path) => [path, /** @type {File} */ (byPath.get(path))]));
    } finally {
      if (loading === engine) await save(); // a new engine has nothing newer than what is stored
    }
  });
}

export async function downloadIndex() {
  await loaded();
  /** @type {Saved} */
  const saved = await call("archive.saved");
  download(`${nameOf(saved.about)}.index`, saved.data);
}

export function forgetIndex() {
  const text = "The index is removed from this browser. Your drawings are not touched.";
  return changing(async () => {
    if (!(await confirm({ title: "Forget the archive?", text, action: "Forget" }))) return;
    await Promise.all([kept.remove("about"), kept.remove("index")]);
    [about.value, unstored] = [null, undefined];
    await take("", NOTHING);
  });
}

/** @param {About} archive one from the command line has a whole path */
export function nameOf({ folder }) {
  return folder.split(/[/\\]/).at(-1) || "Archive";
}

/** @param {[string, File][]} files */
async function addAll(files) {
  let savedAt = performance.now();
  for (const [number, [path, file]] of files.entries()) {
    const [label, done] = [`Reading drawing ${number + 1} of ${files.length}`, number / files.length];
    const content = await bytesOf(file).then(
      (data) => ({ data, problem: "" }),
      (error) => ({ data: NOTHING, problem: error.message }),
    );
    await run(label, "archive.add", { path, stamp: stampOf(file), ...content, label, done });
    if (performance.now() - savedAt > SAVE_EVERY) {
      await save();
      savedAt = performance.now();
    }
  }
}

/** @param {() => Promise<void>} work */
async function changing(work) {
  if (busy.value) throw new Error("The archive is still being read. Wait for that, or cancel it.");
  busy.value = true;
  try {
    await work();
  } finally {
    busy.value = false;
  }
}

/** @param {string} name */
async function mayReplace(name) {
  if (!about.value) return true;
  const text = `The page keeps one archive. “${name}” will take the place of “${nameOf(about.value)}”.`;
  return confirm({ title: "Replace the archive?", text, action: "Replace" });
}

/**
 * @param {string} name
 * @param {Uint8Array} data
 */
async function take(name, data) {
  await run("Opening the index", "archive.load", { name: name || "index", data });
  loading = Promise.resolve();
}

async function save() {
  /** @type {Saved} */
  const saved = await call("archive.saved");
  [about.value, unstored] = [saved.about, saved.data];
  await kept.set("index", saved.data);
  await kept.set("about", { version: VERSION, about: saved.about });
  unstored = undefined;
}

/** @param {File} file */
async function bytesOf(file) {
  if (file.size > LARGEST) throw new Error(`${file.name} is past the page's limit of 1 GB. Use the symspot command.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** @param {File} file as py/symspot/archive/indexing.py stamps it */
function stampOf({ size, lastModified }) {
  return `${size} ${lastModified}`;
}
