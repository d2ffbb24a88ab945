// The library's names for the sketch on the pad.

import { call } from "../engine/bridge.js";
import { sketchSlot } from "../find/panel.js";
import { method } from "../find/search.js";
import { query, results } from "../find/state.js";
import { latestOnly } from "../shell/tasks.js";
import { note, section } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { tile } from "../ui/figure.js";
import { CLICK } from "../ui/words.js";
import { findName } from "./finding.js";
import { symbolsLoaded } from "./symbols.js";

/** @import { Query } from "../find/state.js" */
/** @import { Design } from "./symbols.js" */

const nextGuess = latestOnly();
/** @type {Query | null} */
let guessed = null;

/** The guesses wait for the gallery, which matters more. */
export function installGuesses() {
  query.watch(() => {
    nextGuess();
    fill(sketchSlot);
  });
  results.watch((found) => found && guess(query.value));
}

/** @param {Query | null} sketch */
async function guess(sketch) {
  if (sketch?.kind !== "sketch" || sketch === guessed) return;
  guessed = sketch;
  const signal = nextGuess();
  await symbolsLoaded();
  /** @type {Design[]} */
  const guesses = await call("library.guesses", { query: sketch.json, method: method.value }, { signal });
  const tiles = guesses.map(({ name, figure }) => tile({ figure, label: name, onClick: () => findName(name) }));
  const body =
    tiles.length > 0
      ? [el("div", { class: "tiles guesses" }, ...tiles), note(`${CLICK} a name to find every design of it.`)]
      : [note("Nothing in the library looks like it.")];
  fill(sketchSlot, section("The library’s guesses", ...body));
}
