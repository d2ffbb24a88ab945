// Named symbols: browsing them, finding them, and keeping the user's own.

import { explain } from "../explain/index.js";
import { addResultAction } from "../find/state.js";
import { addOpener } from "../shell/opening.js";
import { addMatch, importLibraries } from "./adding.js";
import { installGuesses } from "./guesses.js";
import { installPanel } from "./panel.js";
import { installSymbols } from "./symbols.js";

export function install() {
  installSymbols();
  installPanel();
  installGuesses();
  addOpener(importLibraries);
  addResultAction({ label: "Save to library", icon: "library", run: addMatch });
  addResultAction({ label: "Explain", icon: "info", run: explain });
}
