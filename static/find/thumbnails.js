// Pictures of matches. The engine draws one only when it scrolls into sight.

import { call } from "../engine/bridge.js";
import { latestOnly } from "../shell/tasks.js";
import { el, fill } from "../ui/dom.js";
import { figure } from "../ui/figure.js";
import { onNewResults, results } from "./state.js";

/** @import { Figure } from "../ui/figure.js" */

/** @type {Map<number, Figure>} of the present results, by match */
const drawn = new Map();
const nextResults = latestOnly();
let abort = nextResults();

const watcher = new IntersectionObserver(async (entries) => {
  const frames = entries.flatMap(({ isIntersecting, target }) =>
    isIntersecting ? [/** @type {HTMLElement} */ (target)] : [],
  );
  if (frames.length === 0) return;
  for (const frame of frames) watcher.unobserve(frame);
  const matches = frames.map((frame) => Number(frame.dataset.match));
  /** @type {Figure[]} */
  const figures = await call("results.thumbnails", { results: results.value?.id, matches }, { signal: abort });
  figures.forEach((picture, n) => {
    drawn.set(matches[n], picture);
    fill(frames[n], figure(picture));
  });
});

onNewResults(() => {
  drawn.clear();
  watcher.disconnect();
  abort = nextResults();
});

/** @param {number} match its index in the present results */
export function thumbnail(match) {
  const picture = drawn.get(match);
  const frame = el("span", { class: "thumbnail", "data-match": match }, picture && figure(picture));
  if (!picture) watcher.observe(frame);
  return frame;
}
