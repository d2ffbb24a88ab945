// The review's grid: an item's marks as upright thumbnails, of which one is current.

import { call } from "../engine/bridge.js";
import { el, fill } from "../ui/dom.js";
import { figure } from "../ui/figure.js";
import { icon } from "../ui/icons.js";
import { sheetName } from "./documents.js";

/** @import { Box } from "../canvas/view.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {[string, Box]} Place a sheet's key, and a box on it
 * @typedef {"accepted" | "rejected" | ""} Verdict
 * @typedef {{place: Place, certainty: number, score: number | null, state: State, verdict: Verdict, doubt: string,
 *   text: string, size: number, rivals: string[]}} Entry a mark, as py/symspot/browser/review.py sends it
 */

export class ReviewGrid {
  element = el("div", { class: "tiles review", role: "group", "aria-label": "Marks" });
  /** @type {Map<string, HTMLElement>} by place. Tiles keep their order, so that nothing jumps under the user's hand. */
  #tiles = new Map();
  /** @type {Map<HTMLElement, Entry>} of the tiles that are not hidden */
  #entries = new Map();
  /** @type {HTMLElement | undefined} */
  #current;
  #sightings = new IntersectionObserver((sightings) => this.#drawPictures(sightings));
  #closing = new AbortController();
  #item;

  /** @param {string} item */
  constructor(item) {
    this.#item = item;
  }

  get entries() {
    return [...this.#entries.values()];
  }

  get current() {
    return this.#current && this.#entries.get(this.#current);
  }

  get columns() {
    return getComputedStyle(this.element).gridTemplateColumns.split(" ").length;
  }

  /** @param {Entry[]} entries */
  show(entries) {
    this.#entries = new Map(entries.map((entry) => [this.#tileAt(entry.place), entry]));
    for (const tile of this.#tiles.values()) tile.hidden = !this.#entries.has(tile);
    for (const [tile, entry] of this.#entries) describe(tile, entry);
  }

  /**
   * Shows a mark as it is about to be, without waiting for the engine.
   * @param {Place} place
   * @param {Partial<Entry>} change
   */
  preview(place, change) {
    const tile = this.#tileAt(place);
    const entry = this.#entries.get(tile);
    if (entry) describe(tile, Object.assign(entry, change));
  }

  /** @param {Place[]} places */
  highlight(places) {
    for (const tile of this.element.querySelectorAll(".alike")) tile.classList.remove("alike");
    for (const place of places) this.#tileAt(place).classList.add("alike");
  }

  /** @param {number} step in tiles. 0 only brings the focus back. */
  move(step) {
    const tiles = [...this.#tiles.values()].filter((tile) => !tile.hidden || tile === this.#current);
    const index = this.#current ? tiles.indexOf(this.#current) : 0;
    (tiles[index + step] ?? this.#current)?.focus();
  }

  close() {
    this.#sightings.disconnect();
    this.#closing.abort();
  }

  /** @param {Place} place */
  #tileAt(place) {
    return this.#tiles.get(String(place)) ?? this.#addTile(place);
  }

  /** @param {Place} place */
  #addTile(place) {
    const onfocus = () => {
      if (this.#current) this.#current.tabIndex = -1;
      this.#current = tile;
      tile.tabIndex = 0;
    };
    /** @type {HTMLElement} */
    const tile = el(
      "button",
      { type: "button", class: "tile", tabindex: -1, onfocus, onclick: () => tile.focus() },
      el("span", { class: "picture" }),
      el("span", { class: "caption" }),
    );
    this.#tiles.set(String(place), tile);
    this.element.append(tile);
    this.#sightings.observe(tile);
    return tile;
  }

  /** @param {IntersectionObserverEntry[]} sightings */
  async #drawPictures(sightings) {
    const tiles = sightings.flatMap((seen) => (seen.isIntersecting ? [/** @type {HTMLElement} */ (seen.target)] : []));
    if (tiles.length === 0) return;
    for (const tile of tiles) this.#sightings.unobserve(tile);
    const places = tiles.map((tile) => this.#entries.get(tile)?.place);
    const pictures = await call("review.pictures", { item: this.#item, places }, { signal: this.#closing.signal });
    tiles.forEach((tile, n) => pictures[n] && fill(tile.children[0], figure(pictures[n])));
  }
}

/**
 * @param {HTMLElement} tile
 * @param {Entry} entry
 */
function describe(tile, { place, score, state, verdict, doubt, text, size, rivals }) {
  const fit =
    score === null
      ? "Added by hand"
      : [`${Math.round(100 * score)}%`, size !== 1 && `${size}× size`, text].filter(Boolean).join(" · ");
  const remark = rivals.length > 0 ? `${state === "yielded" ? "Counted as" : "Also"} ${rivals.join(", ")}` : doubt;
  const title = [verdict || state, fit, remark, sheetName(place[0])].filter(Boolean).join(", ");
  if (tile.title === title && tile.dataset.state === state) return;
  tile.title = tile.ariaLabel = title;
  tile.dataset.state = state;
  tile.classList.toggle("judged", Boolean(verdict));
  fill(
    tile.children[1],
    el("span", { class: "verdict" }, state === "offered" ? "?" : icon(state === "counted" ? "check" : "close")),
    el("span", { class: "tile-label" }, remark || fit),
  );
}
