// The library's symbols. Each of the user's own is stored under its own key, so that two tabs cannot undo each other.

import { call, onEngineStart } from "../engine/bridge.js";
import { newId } from "../shell/drawings.js";
import { store } from "../shell/storage.js";
import { signal } from "../ui/signal.js";
import { showError } from "../ui/toast.js";

/** @import { Figure } from "../ui/figure.js" */
/** @typedef {{name: string, variant: string, category: string, figure: Figure}} Design */
/** @typedef {Design & {key: string}} OwnDesign */

export const own = signal(/** @type {OwnDesign[]} */ ([]));

const stored = store("library");
const otherTabs = new BroadcastChannel("symspot library");
/** @type {Map<string, string>} each a library of one design, in the engine's versioned format */
const symbols = new Map();
/** @type {Promise<unknown>} */
let restoring;
/** @type {Promise<Design[]> | undefined} */
let standard;

export function installSymbols() {
  const loaded = load();
  onEngineStart(() => (restoring = loaded.then(() => (symbols.size > 0 ? restore() : undefined))));
  otherTabs.onmessage = ({ data }) => apply(data);
}

/** Resolves once the engine holds the user's symbols. */
export async function symbolsLoaded() {
  await restoring;
}

/** A design's name, with what tells it from others of that name. @param {Design} design */
export function titleOf({ name, variant }) {
  return variant ? `${name}, ${variant}` : name;
}

/** The symbols that come with symspot. */
export function standardDesigns() {
  standard ??= call("library.standard").catch((error) => {
    standard = undefined;
    throw error;
  });
  return standard;
}

/**
 * @param {string[]} texts
 * @returns {Promise<number>} how many of them were new
 */
export async function add(texts) {
  await symbolsLoaded();
  const known = new Set(symbols.values());
  const fresh = [...new Set(texts)].filter((text) => !known.has(text));
  const batch = `${Date.now()}-${newId()}`; // keys sort in the order of adding
  await change(fresh.map((text, n) => [`${batch}-${String(n).padStart(6, "0")}`, text]));
  return fresh.length;
}

/**
 * @param {string} key
 * @param {string | undefined} text undefined removes the symbol
 * @returns {Promise<string | undefined>} what it was before
 */
export async function put(key, text) {
  const old = symbols.get(key);
  await change([[key, text]]);
  return old;
}

/**
 * If the storage fails, the change still holds in this tab, so that the library can be exported.
 * @param {[string, string | undefined][]} changes
 */
async function change(changes) {
  const writes = changes.map(([key, text]) => (text === undefined ? stored.remove(key) : stored.set(key, text)));
  otherTabs.postMessage(changes);
  await Promise.all([apply(changes), ...writes]);
}

/** @param {[string, string | undefined][]} changes */
function apply(changes) {
  for (const [key, text] of changes) {
    if (text === undefined) symbols.delete(key);
    else symbols.set(key, text);
  }
  return (restoring = restore());
}

async function load() {
  const keys = await stored.keys().catch(() => []); // with no storage nothing was kept, and saving will say so
  const texts = await Promise.all(keys.map(stored.get));
  keys.forEach((key, n) => symbols.set(key, texts[n]));
}

async function restore() {
  const held = await call("library.restore", { symbols: Object.fromEntries([...symbols].sort()) });
  own.value = held.own;
  if (held.faults.length > 0) showError(`One of your symbols could not be loaded. ${held.faults[0]}`);
}
