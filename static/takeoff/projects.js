// The count as a whole: its name, its file, the others that are saved in this browser, and its exports.

import { call } from "../engine/bridge.js";
import { addOpener } from "../shell/opening.js";
import { activePanel } from "../shell/panels.js";
import { run } from "../shell/tasks.js";
import { button, note } from "../ui/controls.js";
import { askText, confirm, dialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { chooseFiles, download } from "../ui/files.js";
import { menuButton } from "../ui/menu.js";
import { showError } from "../ui/toast.js";
import { counted } from "../ui/words.js";
import { discard, isOpen, open, openSaved, savedCounts, saveState } from "./saving.js";
import { edit, inTurn, overview, search } from "./state.js";

const SUFFIX = ".symspot";

export function installProjects() {
  addOpener(async (files) => {
    const projects = files.filter(({ name }) => name.toLowerCase().endsWith(SUFFIX));
    for (const file of projects) await openFile(file).catch(showError);
    return files.filter((file) => !projects.includes(file));
  });
}

/** @param {string} name */
export function projectMenu(name) {
  return menuButton({ label: name, icon: "down", kind: "quiet" }, () => [
    { label: "Rename…", icon: "edit", run: rename },
    { label: "Save to a file", icon: "download", run: saveFile },
    "",
    { label: "New count", icon: "plus", run: () => instead(() => open(null, [])) },
    { label: "Open a file…", icon: "folder", run: async () => (await chooseFiles({ accept: SUFFIX })).map(openFile) },
    { label: "Saved in this browser…", icon: "archive", run: chooseSaved },
    "",
    { label: "Delete this count…", icon: "trash", run: remove },
  ]);
}

export function exportMenu() {
  /** @type {(format: string, label: string) => import("../ui/menu.js").MenuItem} */
  const entry = (format, label) => ({ label, icon: "file", run: () => exportAs(format) });
  return menuButton({ label: "Export", icon: "download", kind: "primary" }, () => [
    "Numbers",
    entry("xlsx", "Excel workbook"),
    entry("csv", "CSV"),
    entry("json", "JSON"),
    "Drawings with marks and a key",
    entry("pdf", "PDF"),
    entry("svg", "SVG"),
    entry("png", "PNG"),
  ]);
}

export async function saveFile() {
  download(stem() + SUFFIX, await run("Saving", "takeoff.write_file"));
}

/** @param {string} format */
async function exportAs(format) {
  const unsearched = Math.max(0, ...(overview.value?.items ?? []).map((item) => item.unsearched));
  const text = `Some items have yet to be searched for on ${counted(unsearched, "sheet")}.`;
  if (unsearched > 0 && (await confirm({ title: "Search the rest first?", text, action: "Search, then export" }))) {
    await search(true);
  } else if (unsearched > 0) {
    return;
  }
  for (const { name, data } of await run("Exporting", "takeoff.export", { format, stem: stem() })) download(name, data);
}

/** @param {File} file */
async function openFile(file) {
  const data = new Uint8Array(await file.arrayBuffer());
  const { records, drawings } = await call("takeoff.read_file", { name: file.name, data });
  await instead(() => open(records, drawings));
}

/**
 * Leaves the open count for another. That loses nothing, unless the browser could not save it.
 * @param {() => Promise<unknown>} opening
 */
async function instead(opening) {
  const text = "This browser could not save the open count. Unless you have saved it to a file, it will be lost.";
  if (saveState.value === "failed" && !(await confirm({ title: "Leave this count?", text, action: "Leave it" })))
    return;
  await inTurn(opening);
  activePanel.value = "count";
}

async function chooseSaved() {
  const rows = (await savedCounts()).map((saved) => {
    const choose = () => {
      list.close();
      return instead(() => openSaved(saved));
    };
    const when = new Date(saved.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
    const about = el(
      "div",
      { class: "grow" },
      saved.name,
      note(`${when} · ${counted(saved.drawings.length, "drawing")}`),
    );
    return el("li", {}, about, isOpen(saved) ? note("Open now") : button({ label: "Open", onClick: choose }));
  });
  const body = rows.length > 0 ? el("ul", { class: "list" }, ...rows) : note("No count is saved here yet.");
  const list = dialog({ title: "Saved in this browser", body });
}

async function rename() {
  const name = await askText({ title: "Rename the count", label: "Name", value: overview.value?.name });
  if (name !== null) await edit("Rename the count", "rename", { name });
}

async function remove() {
  const text = "Its items, corrections and zones are taken out of this browser. That cannot be undone.";
  if (await confirm({ title: `Delete "${overview.value?.name}"?`, text, action: "Delete" })) await inTurn(discard);
}

/** The count's name, without what a file's name may not hold. */
function stem() {
  return (overview.value?.name ?? "").replace(/[\p{Cc}/\\:*?"<>|]|^\./gu, "_");
}
