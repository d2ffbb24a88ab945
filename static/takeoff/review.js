// The review dialog: one item's marks, the least certain first, to be judged by keyboard.

import { call } from "../engine/bridge.js";
import { button, note } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { el, fill } from "../ui/dom.js";
import { counted, formatted } from "../ui/words.js";
import { goTo } from "./documents.js";
import { historyKey } from "./parts.js";
import { ReviewGrid } from "./review-grid.js";
import { change, edit, itemOf } from "./state.js";
import { stateAt, thresholdSlider } from "./threshold.js";

/** @import { Entry, Place, Verdict } from "./review-grid.js" */
/** @import { State } from "./state.js" */

const KEYS = [
  ["←→↑↓", "move"],
  ["A", "accept"],
  ["R", "reject"],
  ["U", "take back"],
  ["Enter", "show on the sheet"],
];

/** @param {string} item */
export async function review(item) {
  await new Review(item).open();
}

class Review {
  /** Counts the user's changes. A fast hand outruns the engine, and a reply to an earlier one is dropped. */
  changes = 0;
  summary = el("p", { role: "status" });
  judgeAll = el(
    "div",
    { class: "row" },
    button({ label: "Accept them all", kind: "quiet", onClick: () => this.judgeOffered("accepted") }),
    button({ label: "Reject them all", kind: "quiet", onClick: () => this.judgeOffered("rejected") }),
  );
  lookAlikes = el("div", { class: "row grow", role: "status" });
  slider = thresholdSlider(
    (threshold) => this.previewThreshold(threshold),
    (threshold) => this.setThreshold(threshold),
  );

  /** @param {string} item */
  constructor(item) {
    this.item = item;
    this.name = itemOf(item)?.name;
    this.grid = new ReviewGrid(item);
  }

  async open() {
    await this.update();
    const keys = note(...KEYS.flatMap(([key, does]) => [el("kbd", {}, key), ` ${does} `]));
    const head = el("div", { class: "row review-head" }, this.summary, this.judgeAll, this.slider.element);
    this.dialog = dialog({
      title: `Review ${this.name}`,
      wide: true,
      body: [head, this.grid.element],
      actions: [
        el("div", { class: "row grow review-keys" }, this.lookAlikes, keys),
        button({ label: "Show", icon: "eye", onClick: () => this.showOnSheet() }),
        button({ label: "Reject", icon: "close", onClick: () => this.judge("rejected") }),
        button({ label: "Accept", icon: "check", onClick: () => this.judge("accepted") }),
      ],
    });
    this.grid.element.ondblclick = ({ target }) => target !== this.grid.element && this.showOnSheet();
    this.dialog.addEventListener("keydown", (event) => this.press(event));
    this.dialog.addEventListener("close", () => this.grid.close());
    this.grid.move(0);
  }

  async update() {
    const changes = this.changes;
    /** @type {Entry[]} */
    const entries = await call("review.marks", { item: this.item });
    if (changes !== this.changes) return;
    this.grid.show(entries);
    this.slider.show(entries, itemOf(this.item)?.threshold);
    this.summarise(entries.map(({ state }) => state));
  }

  /** @param {State[]} states */
  summarise(states) {
    const [count, offered] = ["counted", "offered"].map((kind) => states.filter((state) => state === kind).length);
    this.judgeAll.hidden = offered === 0;
    const figure = el("strong", { class: "number" }, `${formatted(count)} counted`);
    fill(this.summary, figure, offered > 0 && `, ${formatted(offered)} to review`);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const way = historyKey(event);
    const action = way ? () => this.undoOrRedo(way) : !event.ctrlKey && !event.metaKey && this.actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @param {KeyboardEvent} event */
  actionOf({ key, target }) {
    const { grid } = this;
    /** @type {Record<string, (() => unknown) | undefined>} */
    const actions = {
      a: () => this.judge("accepted"),
      r: () => this.judge("rejected"),
      delete: () => this.judge("rejected"),
      u: () => this.judge(""),
      l: () => this.lookAlikes.querySelector("button")?.click(),
      ...(grid.element.contains(/** @type {Node} */ (target)) && {
        enter: () => this.showOnSheet(),
        arrowleft: () => grid.move(-1),
        arrowright: () => grid.move(1),
        arrowup: () => grid.move(-grid.columns),
        arrowdown: () => grid.move(grid.columns),
      }),
    };
    return actions[key.toLowerCase()];
  }

  /** @param {Verdict} verdict for the current mark */
  async judge(verdict) {
    const place = this.grid.current?.place;
    if (!place) return;
    const changes = this.changes + 1;
    await this.record([place], verdict, 1);
    if (changes !== this.changes) return;
    /** @type {Place[]} */
    const alike = await call("review.look_alikes", { item: this.item, place });
    if (changes !== this.changes || alike.length === 0) return;
    const label = `${verdict === "accepted" ? "Accept" : "Reject"} ${counted(alike.length, "look-alike")} too`;
    const offer = button({ label, kind: "primary", onClick: () => this.record(alike, verdict) });
    fill(this.lookAlikes, offer, el("kbd", {}, "L"));
    this.grid.highlight(alike);
  }

  /** @param {Verdict} verdict */
  judgeOffered(verdict) {
    const places = this.grid.entries.filter(({ state }) => state === "offered").map(({ place }) => place);
    return this.record(places, verdict);
  }

  /**
   * @param {Place[]} places
   * @param {Verdict} verdict
   * @param {number} step tiles to move on by
   */
  async record(places, verdict, step = 0) {
    this.grid.move(step);
    const changes = this.beginChange();
    const state = verdict === "accepted" ? "counted" : "rejected";
    if (verdict) for (const place of places) this.grid.preview(place, { verdict, state });
    await edit(`Review ${this.name}`, "judge", { item: this.item, places, verdict });
    if (changes === this.changes) await this.update();
  }

  /** @param {"undo" | "redo"} way */
  async undoOrRedo(way) {
    this.beginChange();
    await change(`takeoff.${way}`);
    if (itemOf(this.item)) await this.update();
    else this.dialog?.close();
  }

  /** Withdraws the offer of look-alikes, and gives the number of the change. */
  beginChange() {
    fill(this.lookAlikes);
    this.grid.highlight([]);
    return ++this.changes;
  }

  /** @param {number} threshold */
  previewThreshold(threshold) {
    const { entries } = this.grid;
    const states = entries.map((entry) => stateAt(entry, threshold));
    entries.forEach(({ place }, n) => this.grid.preview(place, { state: states[n] }));
    this.summarise(states);
  }

  /** @param {number} threshold */
  async setThreshold(threshold) {
    await edit(`Move the threshold of ${this.name}`, "set_threshold", { item: this.item, threshold });
    await this.update();
  }

  showOnSheet() {
    const place = this.grid.current?.place;
    this.dialog?.close();
    return place && goTo(...place);
  }
}
