// What holds for the whole page: its buttons, the engine's state, and errors that nobody caught.

import { engine } from "../engine/bridge.js";
import { button } from "../ui/controls.js";
import { byId, fill } from "../ui/dom.js";
import { isCancellation, showError } from "../ui/toast.js";
import { showHelp } from "./shortcuts.js";
import { switchTheme } from "./theme.js";

export function installFrame() {
  addEventListener("unhandledrejection", (event) => {
    // A TypeError and its like are faults of ours, and stay in the console as well.
    if (event.reason?.constructor === Error || isCancellation(event.reason)) event.preventDefault();
    if (engine.value.state !== "failed") showError(event.reason);
  });
  engine.watch(({ state, cause }) => {
    document.documentElement.dataset.engine = state;
    byId("failure").hidden = state !== "failed";
    byId("failure-cause").textContent = cause ?? "";
  });
  fill(
    byId("page-buttons"),
    button({ label: "Switch between light and dark", icon: "theme", iconOnly: true, onClick: switchTheme }),
    button({ label: "Help", icon: "help", iconOnly: true, onClick: showHelp }),
  );
}
