// Light or dark: as the system has it, unless the user has chosen the other.

import { repaint } from "../canvas/stage.js";
import { store } from "./storage.js";

const root = document.documentElement;
const settings = store("page");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function installTheme() {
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
export function switchTheme() {
  const theme = root.dataset.theme === "dark" ? "light" : "dark";
  setTheme(theme);
  settings.set("theme", theme === systemTheme() ? null : theme).catch(() => {});
}

/** @param {string} theme */
function setTheme(theme) {
  root.dataset.theme = theme;
  repaint();
}
