// What holds for the whole page: its theme, its help, the engine's state, and errors that nobody caught.

import { repaint } from "../canvas/stage.js";
import { engine } from "../engine/bridge.js";
import { button } from "../ui/controls.js";
import { byId, fill } from "../ui/dom.js";
import { isCancellation, showError } from "../ui/toast.js";
import { showHelp } from "./shortcuts.js";
import { store } from "./storage.js";

const root = document.documentElement;
const settings = store("page");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function installFrame() {
  addEventListener("unhandledrejection", (event) => {
    // A TypeError and its like are faults of ours, and stay in the console as well.
    if (event.reason?.constructor === Error || isCancellation(event.reason)) event.preventDefault();
    if (engine.value.state !== "failed") showError(event.reason);
  });
  engine.watch(({ state, cause }) => {
    root.dataset.engine = state;
    byId("failure").hidden = state !== "failed";
    byId("failure-cause").textContent = cause ?? "";
  });
  fill(
    byId("page-buttons"),
    button({ label: "Switch between light and dark", icon: "theme", iconOnly: true, onClick: switchTheme }),
    button({ label: "Help", icon: "help", iconOnly: true, onClick: showHelp }),
  );
  setTheme(systemTheme());
  systemIsDark.addEventListener("change", restoreTheme);
  restoreTheme();
}

function systemTheme() {
  return systemIsDark.matches ? "dark" : "light";
}

/** A theme is not work, so storage that fails is passed over. */
async function restoreTheme() {
  setTheme((await settings.get("theme").catch(() => null)) ?? systemTheme());
}

/** Switching back to the system's theme follows the system again. */
function switchTheme() {
  const theme = root.dataset.theme === "dark" ? "light" : "dark";
  setTheme(theme);
  settings.set("theme", theme === systemTheme() ? null : theme).catch(() => {});
}

/** @param {string} theme */
function setTheme(theme) {
  root.dataset.theme = theme;
  repaint();
}
