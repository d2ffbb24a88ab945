// Files in and out of the page. Nothing here leaves the machine.

import { el } from "./dom.js";

const DOWNLOAD_TIME = 60_000; // ms for which a download's address stays valid

/** @type {WeakMap<File, string>} */
const droppedPaths = new WeakMap();

/**
 * @param {string} name
 * @param {Blob | Uint8Array | string} data
 */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (data)], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

/**
 * @param {{accept?: string, multiple?: boolean, folder?: boolean}} [options]
 * @returns {Promise<File[]>} empty if the user cancels
 */
export function chooseFiles({ accept, multiple = false, folder = false } = {}) {
  return new Promise((resolve) => {
    const done = () => resolve([...(input.files ?? [])]);
    /** @type {HTMLInputElement} */
    const input = el("input", {
      type: "file",
      accept,
      multiple,
      webkitdirectory: folder,
      onchange: done,
      oncancel: done,
    });
    input.click();
  });
}

/**
 * The files of a drop, with all that its folders hold.
 * @param {DataTransfer} transfer
 */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files];
  return (await Promise.all(entries.map(filesUnder))).flat();
}

/**
 * A file's path from the folder that was dropped or chosen, or just its name.
 * @param {File} file
 */
export function pathOf(file) {
  return droppedPaths.get(file) ?? (file.webkitRelativePath || file.name);
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    droppedPaths.set(file, entry.fullPath.slice(1));
    return [file];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} A folder is listed in batches, and an empty one ends it. */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map(filesUnder))));
  }
}
