// The review grid: one item's marks as upright thumbnails, the least certain first, to be judged by keyboard.

import { call } from "../engine/bridge.js";
import { button, note } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { el, fill } from "../ui/dom.js";
import { figure } from "../ui/figure.js";
import { icon } from "../ui/icons.js";
import { counted } from "../ui/words.js";
import { goTo, sheetName } from "./documents.js";
import { change, edit, itemOf } from "./state.js";

/** @import { Box } from "../canvas/view.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {[string, Box]} Place a sheet's key, and a box on it
 * @typedef {"accepted" | "rejected" | ""} Verdict
 * @typedef {{place: Place, certainty: number, score: number | null, state: State, verdict: Verdict, doubt: string,
 *   text: string, size: number, rivals: string[]}} Entry
 */

const DEFAULT_THRESHOLD = 0.5; // as ENGINE_THRESHOLD in py/symspot/takeoff/project.py
const NONE = 2; // a threshold that no mark reaches, so that only accepted ones count
const KEYS = [
  ["←→↑↓", "move"],
  ["A", "accept"],
  ["R", "reject"],
  ["U", "undecide"],
  ["Enter", "show on the sheet"],
];

/** @param {string} item */
export async function review(item) {
  await new Review(item).open();
}

class Review {
  /** @type {Map<string, HTMLElement>} by place. Tiles keep their order, so that nothing jumps under the user's hand. */
  tiles = new Map();
  /** @type {WeakMap<Element, Entry>} */
  entries = new WeakMap();
  /** @type {number[]} the thresholds that give different counts, from the strictest */
  levels = [];
  /** @type {HTMLElement | undefined} */
  current;
  turn = 0;
  closing = new AbortController();
  grid = el("div", { class: "tiles review", role: "group", "aria-label": "Marks" });
  summary = el("p", { role: "status" });
  rest = el(
    "div",
    { class: "row" },
    button({ label: "Accept them all", kind: "quiet", onClick: () => this.judgeOffered("accepted") }),
    button({ label: "Reject them all", kind: "quiet", onClick: () => this.judgeOffered("rejected") }),
  );
  offer = el("div", { class: "row grow", role: "status" });
  slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": "Threshold",
    oninput: () => this.preview(),
    onchange: () => this.slide(),
  });
  seen = new IntersectionObserver((sightings) => this.picture(sightings));

  /** @param {string} item */
  constructor(item) {
    this.item = item;
    this.name = itemOf(item)?.name;
  }

  async open() {
    await this.update();
    const threshold = el("label", { class: "row muted" }, "Count fewer", this.slider, "more");
    const keys = note(...KEYS.flatMap(([key, does]) => [el("kbd", {}, key), ` ${does} `]));
    this.dialog = dialog({
      title: `Review ${this.name}`,
      wide: true,
      body: [el("div", { class: "row review-head" }, this.summary, this.rest, threshold), this.grid],
      actions: [
        el("div", { class: "row grow review-keys" }, this.offer, keys),
        button({ label: "Show", icon: "eye", onClick: () => this.show() }),
        button({ label: "Reject", icon: "close", onClick: () => this.judge("rejected") }),
        button({ label: "Accept", icon: "check", onClick: () => this.judge("accepted") }),
      ],
    });
    this.dialog.addEventListener("keydown", (event) => this.press(event));
    this.dialog.addEventListener("close", () => {
      this.seen.disconnect();
      this.closing.abort();
    });
    this.move(0);
  }

  async update() {
    const turn = this.turn;
    /** @type {Entry[]} */
    const entries = await call("review.marks", { item: this.item });
    if (turn !== this.turn) return;
    const gone = new Set(this.tiles.values());
    for (const entry of entries) {
      const tile = this.tiles.get(String(entry.place)) ?? this.addTile(entry);
      gone.delete(tile);
      tile.hidden = false;
      this.entries.set(tile, entry);
      describe(tile, entry, entry.state);
    }
    for (const tile of gone) tile.hidden = true;
    const { count = 0, offered = 0, threshold = DEFAULT_THRESHOLD } = itemOf(this.item) ?? {};
    const open = entries.filter(({ verdict }) => !verdict).map(({ certainty }) => Math.floor(certainty * 1000) / 1000);
    this.levels = [...new Set([NONE, ...open, DEFAULT_THRESHOLD, threshold])].sort((one, other) => other - one);
    Object.assign(this.slider, { max: this.levels.length - 1, value: this.levels.indexOf(threshold) });
    this.tell(count, offered);
  }

  /** @param {Entry} entry */
  addTile({ place }) {
    /** @type {HTMLElement} */
    const tile = el(
      "button",
      {
        type: "button",
        class: "tile",
        tabindex: -1,
        onfocus: () => this.choose(tile),
        onclick: () => tile.focus(),
        ondblclick: () => this.show(),
      },
      el("span", { class: "picture" }),
      el("span", { class: "caption" }),
    );
    this.tiles.set(String(place), tile);
    this.grid.append(tile);
    this.seen.observe(tile);
    return tile;
  }

  /** @param {IntersectionObserverEntry[]} sightings */
  async picture(sightings) {
    const tiles = sightings.filter(({ isIntersecting }) => isIntersecting).map(({ target }) => target);
    if (tiles.length === 0) return;
    for (const tile of tiles) this.seen.unobserve(tile);
    const places = tiles.map((tile) => this.entries.get(tile)?.place);
    const pictures = await call("review.pictures", { item: this.item, places }, { signal: this.closing.signal });
    tiles.forEach((tile, n) => pictures[n] && fill(tile.children[0], figure(pictures[n])));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const command = event.ctrlKey || event.metaKey;
    const columns = getComputedStyle(this.grid).gridTemplateColumns.split(" ").length;
    /** @type {Record<string, () => unknown>} */
    const actions = command
      ? { z: () => this.travel(event.shiftKey ? "redo" : "undo"), y: () => this.travel("redo") }
      : {
          a: () => this.judge("accepted"),
          r: () => this.judge("rejected"),
          delete: () => this.judge("rejected"),
          u: () => this.judge(""),
          l: () => this.offer.querySelector("button")?.click(),
          ...(event.target === this.current && {
            enter: () => this.show(),
            arrowleft: () => this.move(-1),
            arrowright: () => this.move(1),
            arrowup: () => this.move(-columns),
            arrowdown: () => this.move(columns),
          }),
        };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @param {HTMLElement} tile */
  choose(tile) {
    if (this.current) this.current.tabIndex = -1;
    this.current = tile;
    tile.tabIndex = 0;
  }

  /** @param {number} step */
  move(step) {
    const tiles = [...this.tiles.values()].filter((tile) => !tile.hidden || tile === this.current);
    const index = this.current ? tiles.indexOf(this.current) : 0;
    (tiles[index + step] ?? this.current)?.focus();
  }

  /** @param {Verdict} verdict */
  async judge(verdict) {
    const entry = this.current && this.entries.get(this.current);
    if (!entry) return;
    this.move(1);
    if (!(await this.record([entry.place], verdict))) return;
    const turn = this.turn;
    /** @type {Place[]} */
    const alike = await call("review.look_alikes", { item: this.item, place: entry.place });
    if (turn !== this.turn || alike.length === 0) return;
    const label = `${verdict === "accepted" ? "Accept" : "Reject"} ${counted(alike.length, "look-alike")} too`;
    const take = () => {
      this.move(0);
      return this.record(alike, verdict);
    };
    fill(this.offer, button({ label, kind: "primary", onClick: take }), el("kbd", {}, "L"));
    for (const place of alike) this.tiles.get(String(place))?.classList.add("alike");
  }

  /** @param {Verdict} verdict */
  judgeOffered(verdict) {
    const offered = [...this.grid.querySelectorAll("[data-state=offered]")].flatMap(
      (tile) => this.entries.get(tile) ?? [],
    );
    this.move(0);
    return this.record(
      offered.map(({ place }) => place),
      verdict,
    );
  }

  /**
   * Shows the verdict at once. Returns whether it is still the last, since a fast hand outruns the engine.
   * @param {Place[]} places
   * @param {Verdict} verdict
   */
  async record(places, verdict) {
    const turn = this.nextTurn();
    for (const place of verdict ? places : []) {
      const tile = this.tiles.get(String(place));
      const entry = tile && this.entries.get(tile);
      if (entry) describe(tile, { ...entry, verdict }, verdict === "accepted" ? "counted" : "rejected");
    }
    await edit(`Review ${this.name}`, "judge", { item: this.item, places, verdict });
    if (turn === this.turn) await this.update();
    return turn === this.turn;
  }

  /** @param {"undo" | "redo"} way */
  async travel(way) {
    this.nextTurn();
    await change(`takeoff.${way}`);
    if (itemOf(this.item)) await this.update();
    else this.dialog?.close();
  }

  /** Withdraws the offer of look-alikes, and outdates the replies that are on their way. */
  nextTurn() {
    fill(this.offer);
    for (const tile of this.grid.querySelectorAll(".alike")) tile.classList.remove("alike");
    return ++this.turn;
  }

  /** Shows what the slider would count, while it is still held. */
  preview() {
    const states = [...this.tiles.values()].map((tile) => {
      const entry = this.entries.get(tile);
      if (!entry || tile.hidden) return undefined;
      const bySlider = entry.certainty >= this.levels[this.slider.valueAsNumber] ? "counted" : "offered";
      return describe(tile, entry, entry.verdict || entry.state === "yielded" ? entry.state : bySlider);
    });
    this.tell(
      states.filter((state) => state === "counted").length,
      states.filter((state) => state === "offered").length,
    );
  }

  async slide() {
    const threshold = this.levels[this.slider.valueAsNumber];
    await edit(`Move the threshold of ${this.name}`, "set_threshold", { item: this.item, threshold });
    await this.update();
  }

  /**
   * @param {number} count
   * @param {number} offered
   */
  tell(count, offered) {
    this.rest.hidden = offered === 0;
    fill(
      this.summary,
      el("strong", { class: "number" }, `${count.toLocaleString("en")} counted`),
      offered > 0 && `, ${offered} to review`,
    );
  }

  show() {
    const entry = this.current && this.entries.get(this.current);
    this.dialog?.close();
    return entry && goTo(...entry.place);
  }
}

/**
 * @param {HTMLElement} tile
 * @param {Entry} entry
 * @param {State} state
 */
function describe(tile, { place, score, verdict, doubt, text, size, rivals }, state) {
  const fit =
    score === null
      ? "Added by hand"
      : [`${Math.round(100 * score)}%`, size !== 1 && `${size}× size`, text].filter(Boolean).join(" · ");
  const rivalry = rivals.length > 0 && `${state === "yielded" ? "Counted as" : "Also"} ${rivals.join(", ")}`;
  const remark = rivalry || (state === "yielded" ? "Counted as another item" : doubt);
  const title = [verdict || state, fit, remark, sheetName(place[0])].filter(Boolean).join(", ");
  if (tile.title === title && tile.dataset.state === state) return state;
  tile.title = tile.ariaLabel = title;
  tile.dataset.state = state;
  tile.classList.toggle("judged", Boolean(verdict));
  fill(
    tile.children[1],
    el("span", { class: "verdict" }, icon({ counted: "check", offered: "help" }[String(state)] ?? "close")),
    el("span", { class: "tile-label" }, remark || fit),
  );
  return state;
}
