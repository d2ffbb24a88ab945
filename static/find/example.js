// The picture of an example that was boxed or chosen. A boxed one's strokes can be left out and taken back.

import { button } from "../ui/controls.js";
import { el, svg } from "../ui/dom.js";
import { figure, pathData, SIDE } from "../ui/figure.js";
import { arrowStep } from "../ui/input.js";
import { startAgain, toggleStroke } from "./search.js";

/** @import { Query } from "./state.js" */

/** @param {Query} example */
export function exampleView(example) {
  const again = button({ label: "Sketch instead", icon: "edit", kind: "quiet", onClick: startAgain });
  const picture = example.strokes ? strokeSwitches(example.strokes) : figure(example.figure);
  return el(
    "div",
    { class: "example well" },
    picture,
    example.text && el("p", { class: "badge" }, `with “${example.text}”`),
    el("div", { class: "pad-controls" }, again),
  );
}

/** @param {NonNullable<Query["strokes"]>} strokes */
function strokeSwitches(strokes) {
  const switches = strokes.map(({ lines, kept }, number) => {
    const d = pathData(lines);
    const role = {
      role: "checkbox",
      "aria-checked": kept,
      "aria-label": `Stroke ${number + 1}`,
      tabindex: number ? -1 : 0,
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (arrowStep(event.key)) switches.at((number + arrowStep(event.key)) % switches.length)?.focus();
      else if (event.key === " " || event.key === "Enter") toggleStroke(number);
      else return;
      event.preventDefault();
    };
    return svg(
      "g",
      { ...role, "data-focus": `stroke ${number}`, onkeydown, onclick: () => toggleStroke(number) },
      svg("path", { class: "reach", d }),
      svg("path", { class: "line", d }),
    );
  });
  const label = { role: "group", "aria-label": "Strokes of the example" };
  return svg("svg", { class: "figure strokes", viewBox: `0 0 ${SIDE} ${SIDE}`, ...label }, ...switches);
}
