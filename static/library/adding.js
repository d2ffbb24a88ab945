// The ways in and out for the user's own symbols.

import { call } from "../engine/bridge.js";
import { selected } from "../find/state.js";
import { activePanel } from "../shell/panels.js";
import { run } from "../shell/tasks.js";
import { createPad } from "../sketch/pad.js";
import { button, note } from "../ui/controls.js";
import { askText, dialog } from "../ui/dialog.js";
import { chooseFiles, download } from "../ui/files.js";
import { showError, toast } from "../ui/toast.js";
import { counted } from "../ui/words.js";
import { add, put, symbolsLoaded } from "./symbols.js";

/** @import { Query, Results } from "../find/state.js" */
/** @import { Stroke } from "../sketch/pad.js" */
/** @import { OwnDesign } from "./symbols.js" */

const MARK = '"symspot library"'; // stands at the head of an exported file
const HEAD = 200; // bytes in which the mark is looked for

/**
 * Saves the drawn symbol that the user is looking at, or else the first that is counted.
 * @param {Results} found
 * @param {Query | null} query
 */
export async function addMatch(found, query) {
  const match = selected.value ?? found.matches.findIndex((one) => one.counted);
  const name = await askName(found.matches[match].name);
  if (!name) return;
  const text = found.verified
    ? call("library.from_match", { name, results: found.id, match })
    : call("library.from_query", { name, query: query?.json });
  await save(name, await text);
}

export function addBox() {
  activePanel.value = "find";
  toast("Drag a box around the symbol on the drawing, then choose “Save to library”.");
}

export function addSketch() {
  /** @type {Stroke[]} */
  let strokes = [];
  const pad = createPad((drawn) => {
    strokes = drawn;
    next.disabled = drawn.length === 0;
  });
  const named = async () => {
    const { json } = await call("search.sketch", { strokes });
    const name = await askName();
    if (!name) return;
    const text = await call("library.from_query", { name, query: json });
    element.close();
    await save(name, text);
  };
  const next = button({ label: "Name it", kind: "primary", disabled: true, onClick: named });
  const body = [pad.element, note("It will stand for every drawn symbol that looks like it.")];
  const element = dialog({ title: "Sketch a symbol", body, actions: [next] });
}

/** Each file is one symbol. Several are named after their files, with no questions asked. */
export async function addFiles() {
  const files = await importLibraries(await chooseFiles({ multiple: true }));
  const texts = [];
  for (const file of files) {
    const stem = file.name.replace(/\.[^.]*$/, "");
    const name = files.length === 1 ? await askName(stem) : stem;
    if (!name) continue;
    const args = { name, file: file.name, data: new Uint8Array(await file.arrayBuffer()) };
    texts.push(await run("Reading the symbol", "library.from_file", args).catch(showError));
  }
  const read = texts.filter(Boolean);
  if (read.length > 0) report(await add(read), read.length);
}

export async function chooseLibraries() {
  for (const file of await chooseFiles({ accept: ".json", multiple: true })) await importLibrary(file);
}

/**
 * @param {File[]} files
 * @returns {Promise<File[]>} those that are not libraries
 */
export async function importLibraries(files) {
  const others = [];
  for (const file of files) {
    const isLibrary = /\.json$/i.test(file.name) && (await file.slice(0, HEAD).text()).includes(MARK);
    if (isLibrary) await importLibrary(file).catch(showError);
    else others.push(file);
  }
  return others;
}

export async function exportLibrary() {
  await symbolsLoaded();
  download("symspot-library.json", await call("library.exported"));
}

/** @param {OwnDesign} design */
export async function rename({ key, name: old }) {
  const name = await askName(old);
  if (name) await put(key, await call("library.renamed", { key, name }));
}

/** @param {OwnDesign} design */
export async function remove({ key, name }) {
  const text = await put(key, undefined);
  toast(`Removed “${name}”.`, { action: { label: "Undo", run: () => put(key, text) } });
}

/** @param {File} file */
async function importLibrary(file) {
  const texts = await run("Importing symbols", "library.imported", { data: new Uint8Array(await file.arrayBuffer()) });
  activePanel.value = "library";
  report(await add(texts), texts.length);
}

/**
 * @param {number} added
 * @param {number} given
 */
function report(added, given) {
  toast(
    `Added ${counted(added, "symbol")} to your library.${added < given ? ` It had ${given - added} already.` : ""}`,
  );
}

/**
 * @param {string} name
 * @param {string} text
 */
async function save(name, text) {
  await add([text]);
  toast(`“${name}” is in your library.`);
}

/** Asks until the user gives a name or cancels. */
async function askName(value = "") {
  const text = "Give several designs the same name to count them together.";
  for (;;) {
    const name = await askText({ title: "Name the symbol", label: "Name", value, text, action: "Save" });
    if (name === null || name.trim()) return name?.trim();
  }
}
