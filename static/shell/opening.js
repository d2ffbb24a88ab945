// The ways in for a file: the Open button, a drop and a paste.

import { button } from "../ui/controls.js";
import { byId } from "../ui/dom.js";
import { chooseFiles, droppedFiles } from "../ui/files.js";
import { clearErrors, isCancellation, showError } from "../ui/toast.js";
import { addDrawing, drawings, removeDrawing, showDrawing } from "./drawings.js";
import { addShortcut, isElsewhere } from "./shortcuts.js";

/** @typedef {(files: File[]) => Promise<File[]> | File[]} Opener returns the files that it did not take */

const LARGEST_FILE = 2 ** 30; // bytes. The engine states the limits; a file past this could not even be handed to it

/** @type {Opener[]} */
const openers = [];

/**
 * Lets a feature take its own kinds of file. What no opener takes is opened as a drawing.
 * @param {Opener} opener
 */
export function addOpener(opener) {
  openers.push(opener);
}

export function installOpening() {
  const choose = async () => openFiles(await chooseFiles({ multiple: true }));
  byId("open").append(button({ label: "Open a drawing", icon: "folder", kind: "primary", onClick: choose }));
  addShortcut({ keys: ["o"], does: "Open a drawing", run: choose });
  addEventListener("paste", paste);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    byId("dropping").hidden = !event.dataTransfer?.types.includes("Files");
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) byId("dropping").hidden = true;
  });
  addEventListener("drop", async (event) => {
    event.preventDefault();
    byId("dropping").hidden = true;
    if (event.dataTransfer) await openFiles(await droppedFiles(event.dataTransfer));
  });
}

/**
 * Shows the first drawing that opens. One bad file does not keep the others out, but Cancel does.
 * @param {File[]} files
 */
async function openFiles(files) {
  clearErrors();
  let left = files;
  for (const opener of openers) if (left.length > 0) left = await opener(left);
  let showNext = true;
  for (const file of left) {
    try {
      await openDrawing(file, showNext);
      showNext = false;
    } catch (error) {
      if (isCancellation(error)) return;
      const cause = error instanceof Error ? error.message : String(error);
      showError(cause.includes(file.name) ? cause : `${file.name}: ${cause}`);
    }
  }
}

/**
 * @param {File} file
 * @param {boolean} show
 */
async function openDrawing(file, show) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than 1 GB, the most that a browser can hold.`);
  const data = new Uint8Array(await file.arrayBuffer());
  const known = drawings.value.find((open) => open.name === file.name && indexedDB.cmp(open.data, data) === 0);
  const source = known ?? (await addDrawing({ name: file.name, data }));
  try {
    if (show) await showDrawing(source);
  } catch (error) {
    if (!known) await removeDrawing(source);
    throw error;
  }
}

/** @param {ClipboardEvent} event */
function paste(event) {
  if (isElsewhere(event) || !event.clipboardData) return;
  const text = event.clipboardData.getData("text/plain");
  const files = text.includes("<svg") ? [new File([text], "Pasted drawing.svg")] : [...event.clipboardData.files];
  if (files.length > 0) openFiles(files);
  else showError("The clipboard holds no drawing. Copy a file, an image or SVG code, and paste again.");
}
