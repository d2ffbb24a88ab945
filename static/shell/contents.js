// What a sheet is made of: its layers and pens, which can be switched off, and what the reader had to leave out.

import { button, checkbox, note } from "../ui/controls.js";
import { byId, el, fill, svg } from "../ui/dom.js";
import { popoverButton } from "../ui/menu.js";
import { formatted } from "../ui/words.js";
import { hide, shown } from "./drawings.js";

/** @import { Pen, Scene } from "../canvas/scene.js" */
/** @import { Hidden, Shown, Source } from "./drawings.js" */
/** @import { Child } from "../ui/dom.js" */

export function installContents() {
  const layers = popoverButton({ label: "Layers", icon: "layers", kind: "quiet" }, (close) =>
    shown.value ? switches(shown.value, close) : [note("No drawing is open.")],
  );
  const off = el("span", { class: "badge number" });
  const skipped = el("span");
  layers.firstElementChild?.append(off);
  fill(byId("contents"), skipped, layers);
  shown.watch((now) => {
    const count = now ? now.source.hidden.layers.length + now.source.hidden.pens.length : 0;
    off.textContent = `${count} off`;
    off.hidden = count === 0;
    fill(skipped, now && now.scene.skipped.length > 0 && skippedButton(now.scene));
  });
}

/**
 * @param {Shown} now
 * @param {() => void} close
 */
function switches({ source, scene }, close) {
  const layers = [...new Set(scene.layers)].sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const pens = [...new Map(scene.pens.filter((pen) => !pen.traced).map((pen) => [pen.key, pen])).values()];
  const layered = layers.some(Boolean);
  const showAll = () => {
    close();
    return hide(source, { layers: [], pens: [] });
  };
  return [
    note("What is off is neither shown nor searched."),
    button({ label: "Show everything", icon: "eye", onClick: showAll }),
    ...(layered ? layers.map((name) => toggle(source, "layers", name, name || "No layer")) : []),
    pens.length > 0 &&
      el(
        "details",
        { open: !layered || source.hidden.pens.length > 0 },
        el("summary", {}, "Pens"),
        ...pens.map((pen) => toggle(source, "pens", pen.key, el("span", { class: "row" }, swatch(pen), describe(pen)))),
      ),
  ];
}

/**
 * @param {Source} source
 * @param {keyof Hidden} kind
 * @param {string} key
 * @param {Child} label
 */
function toggle(source, kind, key, label) {
  return checkbox(label, !source.hidden[kind].includes(key), (visible) => {
    const others = source.hidden[kind].filter((hidden) => hidden !== key);
    return hide(source, { ...source.hidden, [kind]: visible ? others : [...others, key] });
  });
}

/** @param {Pen} pen */
function swatch({ stroke, fill: inside, dashes }) {
  const paint = {
    stroke: stroke ?? "none",
    fill: inside ?? "none",
    "stroke-dasharray": dashes.length > 0 ? "4 3" : null,
  };
  const d = inside ? "M6 4h24v10H6z" : "M4 9h28";
  return svg("svg", { class: "swatch", viewBox: "0 0 36 18", "aria-hidden": true }, svg("path", { d, ...paint }));
}

/** @param {Pen} pen */
function describe({ stroke, fill: inside, dashes, width }) {
  const weight = width > 0 ? `${Number(width.toPrecision(2))} wide` : "hairline";
  const line = stroke && `${dashes.length > 0 ? "Dashes" : "Line"} ${stroke.slice(0, 7)}, ${weight}`;
  return [line, inside && `Fill ${inside.slice(0, 7)}`].filter(Boolean).join(" · ");
}

/** @param {Scene} scene */
function skippedButton({ skipped }) {
  const total = skipped.reduce((sum, [, count]) => sum + count, 0);
  const rows = skipped.map(([reason, count]) =>
    el("li", {}, el("span", { class: "grow" }, reason), el("span", { class: "number" }, formatted(count))),
  );
  return popoverButton({ label: `${formatted(total)} skipped`, icon: "info", kind: "quiet" }, () => [
    note("These parts of the file are neither shown nor searched."),
    el("ul", { class: "list" }, ...rows),
  ]);
}
