// The Find panel: the pad or the example at the top, then the count and its groups.

import { shown } from "../shell/drawings.js";
import { addPanel } from "../shell/panels.js";
import { createPad } from "../sketch/pad.js";
import { button, checkbox, note } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { CLICK, counted, formatted } from "../ui/words.js";
import { exampleView } from "./example.js";
import { groupViews, unfolded } from "./groups.js";
import { cancelSearch, method, searchFor, searching, sketchQuery, startAgain } from "./search.js";
import { clearResults, isInPlay, query, resultActions, results, standingOf } from "./state.js";

/** @import { Stroke } from "../sketch/pad.js" */
/** @import { Results, Standing } from "./state.js" */

const LABELLED_ACTIONS = 2; // so many fit one row of the panel with their words

/** Beside the gallery, for the library's guesses. It shows while the query is a sketch. */
export const sketchSlot = el("div", { class: "stack" });

const pad = createPad(sketched, cancelSearch);
const example = el("div");
const advice = el("p", { class: "muted advice", role: "status" });
const summary = el("div", { class: "summary", role: "status" });
const actions = el("div", { class: "row actions" });
const groups = el("div", { class: "stack groups" });
const outcome = el("div", { class: "stack outcome" }, summary, actions, groups);

export function installPanel() {
  const options = el(
    "details",
    { class: "options" },
    el("summary", {}, "Method"),
    checkbox("Signatures alone, as published", false, (alone) => (method.value = alone ? "signature" : "verified")),
    note("Rusiñol and Lladós’s method marks where a symbol is probable. Nothing is verified: expect wrong marks."),
  );
  const element = el(
    "div",
    { class: "stack find" },
    el("div", { class: "stack" }, pad.element, example, advice),
    el("div", { class: "stack answer" }, outcome, sketchSlot, options),
  );
  addPanel({ id: "find", label: "Find", icon: "search", element });
  for (const source of [query, results]) source.watch(renderQuery);
  for (const source of [query, results, unfolded, shown, resultActions]) source.watch(renderOutcome);
  searching.watch((busy) => (outcome.ariaBusy = String(busy)));
}

/**
 * A sketch that is not yet enough to search for is no error: the reason stands under the pad.
 * @param {Stroke[]} strokes
 */
async function sketched(strokes) {
  if (strokes.length === 0) {
    startAgain();
    return renderQuery();
  }
  if (!query.value) clearResults();
  try {
    const sketch = await sketchQuery(strokes);
    pad.showCleaned(sketch.cleaned);
    await searchFor(sketch);
  } catch (error) {
    if (!(error instanceof Error && error.name === "Error")) throw error;
    startAgain();
    advice.textContent = error.message;
  }
}

function renderQuery() {
  const now = query.value;
  const isExample = now !== null && now.kind !== "sketch";
  if (isExample || (!now && results.value)) pad.reset(); // the sketch is not what was searched for
  pad.element.hidden = isExample;
  example.hidden = !isExample;
  sketchSlot.hidden = now?.kind !== "sketch";
  fill(example, isExample && exampleView(now));
  if (now?.strokes) advice.textContent = `${CLICK} a stroke to leave it out or take it back.`;
  else if (now || results.value) advice.textContent = "";
  else advice.textContent = `You can also box or ${CLICK.toLowerCase()} one on the drawing.`;
}

function renderOutcome() {
  const found = results.value;
  fill(summary, ...(found ? summaryOf(found) : []));
  fill(groups, ...(found ? groupViews(found) : []));
  const offers = found?.matches.some((match) => match.counted) ? resultActions.value : [];
  fill(
    actions,
    ...offers.map(({ label, icon, run }, place) =>
      button({ label, icon, iconOnly: place >= LABELLED_ACTIONS, onClick: () => found && run(found, query.value) }),
    ),
    ...furtherSearches(),
  );
}

/** @param {Results} found */
function summaryOf(found) {
  const count = found.matches.filter((match) => match.counted).length;
  const standings = found.matches.flatMap((match) => (isInPlay(found, match) ? standingOf(found, match) : []));
  /** @type {(standing: Standing, words: string) => string | false} */
  const tally = (standing, words) =>
    standings.includes(standing) && `${formatted(standings.filter((one) => one === standing).length)} ${words}`;
  const lines = [found.title, placeOf(found), tally("offered", "to review"), tally("rejected", "left out")];
  if (found.matches.length === 0) {
    lines.push(
      found.gallery ? "Nothing here resembles it. Add a stroke, or try another part of it." : "No copy stands here.",
    );
  }
  if (found.gallery && found.groups.length > 0 && count === 0) lines.push("Choose a design below to count it");
  if (!found.verified) lines.push("Signatures alone, not verified");
  return [
    el("p", { id: "count" }, el("b", {}, formatted(count)), count === 1 ? " match" : " matches"),
    note(lines.filter(Boolean).join(" · ")),
  ];
}

/** @param {Results} found */
function placeOf({ matches, scope }) {
  const now = shown.value;
  const sheet = (scope ?? matches[0])?.sheet;
  if (!now || now.source.labels.length === 1 || sheet === undefined) return "";
  if (sheet !== null) return `On sheet ${now.source.labels[sheet]}`;
  const here = matches.filter((match) => match.counted && match.sheet === now.sheet).length;
  return `On all ${now.source.labels.length} sheets, ${formatted(here)} on this one`;
}

/** Where the query has not been looked for yet. */
function furtherSearches() {
  const [wanted, now, done] = [query.value, shown.value, results.value?.scope];
  if (!wanted || !now || done?.sheet === null || (results.value && !done)) return [];
  const sheets = now.source.labels.length;
  return [
    done?.sheet !== now.sheet &&
      button({ label: "Search this sheet", icon: "search", onClick: () => searchFor(wanted) }),
    sheets > 1 &&
      button({
        label: `Search all ${counted(sheets, "sheet")}`,
        icon: "search",
        onClick: () => searchFor(wanted, true),
      }),
  ];
}
