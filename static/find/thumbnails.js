// Pictures of matches. The engine draws one only when it scrolls into sight.

import { call } from "../engine/bridge.js";
import { el, fill } from "../ui/dom.js";
import { figure } from "../ui/figure.js";
import { results } from "./state.js";

/** @import { Figure } from "../ui/figure.js" */

/** @type {Map<number, Figure>} of the present results, by match */
const drawn = new Map();
/** @type {string | undefined} */
let drawnFor;
let drawing = new AbortController();

const watcher = new IntersectionObserver(async (entries) => {
  const frames = entries.flatMap(({ isIntersecting, target }) =>
    isIntersecting ? [/** @type {HTMLElement} */ (target)] : [],
  );
  if (frames.length === 0) return;
  for (const frame of frames) watcher.unobserve(frame);
  const matches = frames.map((frame) => Number(frame.dataset.match));
  /** @type {Figure[]} */
  const figures = await call("results.thumbnails", { results: drawnFor, matches }, { signal: drawing.signal });
  figures.forEach((picture, n) => {
    drawn.set(matches[n], picture);
    fill(frames[n], figure(picture));
  });
});

results.watch((found) => {
  if (found?.id === drawnFor) return;
  drawnFor = found?.id;
  drawn.clear();
  watcher.disconnect();
  drawing.abort();
  drawing = new AbortController();
});

/** @param {number} match its index in the present results */
export function thumbnail(match) {
  const picture = drawn.get(match);
  const frame = el("span", { class: "thumbnail", "data-match": match }, picture && figure(picture));
  if (!picture) watcher.observe(frame);
  return frame;
}
