// The open drawings, and the sheet that is shown. The page keeps each file, so a new engine can be given them again.

import { withPictures } from "../canvas/scene.js";
import { call, onEngineStart } from "../engine/bridge.js";
import { askText } from "../ui/dialog.js";
import { signal } from "../ui/signal.js";
import { isCancellation, showError } from "../ui/toast.js";
import { latestOnly, run } from "./tasks.js";

/** @import { Scene } from "../canvas/scene.js" */

/**
 * @typedef {{layers: string[], pens: string[]}} Hidden layers by name, and pens by key
 *
 * @typedef {object} Source
 * @property {string} id
 * @property {string} name
 * @property {Uint8Array} data
 * @property {string[]} labels one for each sheet
 * @property {string | null} password
 * @property {Hidden} hidden
 * @property {boolean} [sample] comes with the page
 *
 * @typedef {{source: Source, sheet: number, scene: Scene}} Shown
 */

export const drawings = signal(/** @type {Source[]} */ ([]));
export const shown = signal(/** @type {Shown | null} */ (null));

const nextShowing = latestOnly();

export function installDrawings() {
  onEngineStart(() => drawings.value.forEach(handOver));
}

/**
 * Adds a drawing without showing it. If its `labels` are given, it is not read until it is needed.
 * @param {Pick<Source, "name" | "data"> & Partial<Source>} given
 * @returns {Promise<Source>}
 */
export async function addDrawing(given) {
  /** @type {Source} */
  const source = { id: newId(), labels: [], password: null, hidden: { layers: [], pens: [] }, ...given };
  handOver(source);
  try {
    if (source.labels.length === 0) source.labels = await read(source, "drawings.labels");
  } catch (error) {
    withdraw(source);
    throw error;
  }
  drawings.value = [...drawings.value.filter(({ id }) => id !== source.id), source];
  return source;
}

/**
 * Closes a drawing. If it was shown, the last of the others takes its place.
 * @param {Source} source
 */
export async function removeDrawing(source) {
  const wasShown = shown.value?.source.id === source.id;
  if (wasShown) shown.value = null;
  drawings.value = drawings.value.filter(({ id }) => id !== source.id);
  withdraw(source);
  const other = drawings.value.at(-1);
  if (wasShown && other) await showDrawing(other);
}

/**
 * What is shown stays until the new sheet has been read.
 * @param {Source} source
 * @param {number} sheet
 * @param {Scene} [scene] if it has been read ahead
 */
export async function showSheet(source, sheet, scene) {
  const abort = nextShowing();
  if (shown.value?.source === source && shown.value.sheet === sheet) return;
  await show(source, sheet, abort, scene);
}

/**
 * Shows the first sheet that can be read, so that a damaged one does not shut the user out of the rest.
 * @param {Source} source
 */
export async function showDrawing(source) {
  for (const sheet of source.labels.keys()) {
    try {
      return await showSheet(source, sheet);
    } catch (error) {
      if (isCancellation(error) || sheet === source.labels.length - 1) throw error;
      showError(error);
    }
  }
}

/**
 * Switches layers and pens off, for the view and the search alike.
 * @param {Source} source
 * @param {Hidden} hidden
 */
export async function hide(source, hidden) {
  source.hidden = hidden;
  call("drawings.hide", { drawing: source.id, hidden });
  drawings.value = [...drawings.value];
  if (shown.value?.source === source) await show(source, shown.value.sheet, nextShowing());
}

/**
 * @param {Source} source
 * @param {number} sheet
 * @param {AbortSignal} abort
 * @param {Scene} [known]
 */
async function show(source, sheet, abort, known) {
  const scene = await withPictures(known ?? (await read(source, "drawings.scene", { sheet }, abort)));
  abort.throwIfAborted();
  shown.value = { source, sheet, scene };
}

/**
 * An engine call that reads the file. Asks for a password for as long as the file wants another.
 * @param {Source} source
 * @param {string} name
 * @param {Record<string, unknown>} [args]
 * @param {AbortSignal} [abort]
 * @returns {Promise<any>}
 */
async function read(source, name, args = {}, abort = undefined) {
  try {
    return await run(`Reading ${source.name}`, name, { drawing: source.id, ...args }, { signal: abort });
  } catch (error) {
    if (!(error instanceof Error && error.name.startsWith("Password"))) throw error;
    const question = { title: source.name, text: error.message, label: "Password", action: "Open", secret: true };
    source.password = await askText(question);
    if (source.password === null) throw new DOMException("Cancelled", "AbortError");
    handOver(source);
    return read(source, name, args, abort);
  }
}

/** @param {Source} source */
function handOver({ id, name, data, password, hidden }) {
  call("drawings.add", { drawing: id, name, data, password, hidden });
}

/** @param {Source} source */
function withdraw({ id }) {
  call("drawings.remove", { drawing: id });
}

/** `crypto.randomUUID` is missing on a site served over plain HTTP. */
export function newId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
