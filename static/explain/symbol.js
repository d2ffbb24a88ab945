// One symbol, from its segments to its signature beside the models': the paper's figures 1 to 4.

import { titleOf } from "../library/symbols.js";
import { note, section } from "../ui/controls.js";
import { el, fill } from "../ui/dom.js";
import { figure, tile } from "../ui/figure.js";
import { graphViews } from "./graph.js";

/** @import { Design } from "../library/symbols.js" */
/** @import { Figure } from "../ui/figure.js" */

/**
 * @typedef {{name: string, level: number, synonyms: string[]}} Feature
 * @typedef {Design & {signature: Float64Array, distance: number, probability: number}} Model
 *
 * @typedef {object} Explanation from py/symspot/browser/explain.py
 * @property {Float64Array[]} nodes
 * @property {string[]} matrix
 * @property {Feature[]} features
 * @property {Float64Array} signature counts are held as log(1 + n)
 * @property {Model[]} models the nearest first
 * @property {Figure[]} distorted
 * @property {Figure[]} coarse after the contraction, and after equation 4
 */

const GROUPS = ["Measures", "One and two nodes", "One and two nodes", "Three nodes", "Four nodes"]; // by level

/** @param {Explanation} symbol */
export function symbolViews(symbol) {
  return [
    ...graphViews(symbol.nodes, symbol.matrix),
    signatureView(symbol),
    section(
      "5. Distorted copies",
      strip(symbol.distorted, ["Low", "Medium", "High"]),
      note("A model is the mean signature of such copies."),
    ),
    section(
      "6. Low resolution",
      strip(symbol.coarse, ["Contracted", "Sampled"]),
      note("Gaps close, and arcs become chords. Adjacent segments then frame the regions of interest."),
    ),
  ];
}

/** @param {Explanation} symbol */
function signatureView({ features, signature, models }) {
  const element = el("section", { class: "stack whole" });
  /** @param {Model} model */
  const compare = (model) => {
    const tiles = models.map((other, n) => {
      const label = `${other.name} ${Math.round(100 * other.probability)}%`;
      const choice = tile({ figure: other.figure, label, pressed: other === model, onClick: () => compare(other) });
      choice.dataset.focus = `model ${n}`;
      return choice;
    });
    const modelName = titleOf(model);
    fill(
      element,
      el("h2", {}, "4. Signature, beside the nearest models"),
      el("div", { class: "tiles" }, ...tiles),
      note(
        el("span", { class: "key found" }, "This symbol"),
        el("span", { class: "key model" }, `The model of ${modelName}, at a distance of ${model.distance.toFixed(2)}`),
      ),
      bars(features, signature, model.signature),
    );
  };
  compare(models[0]);
  return element;
}

/**
 * @param {Feature[]} features
 * @param {Float64Array} found
 * @param {Float64Array} model
 */
function bars(features, found, model) {
  const mostVotes = Math.max(...found, ...model);
  const rows = features.map(({ name, level, synonyms }, n) => {
    /** @type {(value: number, kind: string) => HTMLElement} */
    const bar = (value, kind) => {
      const element = el("i", { class: kind });
      element.style.width = `${(100 * value) / (level ? mostVotes : 1)}%`;
      return element;
    };
    /** @param {number} value */
    const figures = (value) => (level ? Math.round(Math.expm1(value)) : `${Math.round(100 * value)}%`);
    const element = el(
      "li",
      {},
      el("span", {}, name, el("small", {}, ` ${synonyms.join(" ")}`)),
      el("span", {}, bar(found[n], "found"), bar(model[n], "model")),
      el("span", { class: "number" }, `${figures(found[n])} / ${figures(model[n])}`),
    );
    return { group: GROUPS[level], element };
  });
  const groups = [...Map.groupBy(rows, ({ group }) => group)].map(([title, members]) =>
    el("div", {}, el("h3", {}, title), el("ul", {}, ...members.map(({ element }) => element))),
  );
  return el("div", { class: "bars" }, ...groups);
}

/**
 * @param {Figure[]} pictures
 * @param {string[]} captions
 */
function strip(pictures, captions) {
  const parts = pictures.map((one, n) =>
    el("figure", {}, figure(one), el("figcaption", { class: "muted" }, captions[n])),
  );
  return el("div", { class: "row stages" }, ...parts);
}
