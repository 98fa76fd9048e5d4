// The controls of the Game card.

import { fill, html } from "../dom.js";
import { capitalised } from "../words.js";

/** @import { Options } from "../api.js" */
/** @import { Field } from "../games.js" */

/** The choice that shows a field which replaces this one. */
export const OWN = "own";

/**
 * A link may hold a value that is not among the usual choices, so that is offered too.
 * @param {string[][]} choices values, each with its caption
 * @param {string} chosen
 */
export function choicesFor(choices, chosen) {
  const all = choices.some(([value]) => value === chosen)
    ? choices
    : [...choices, [chosen, chosen]];
  return all.map(([value, caption]) =>
    html("option", { value, selected: value === chosen }, caption),
  );
}

/**
 * @param {Field} field
 * @param {Field[]} fields all of its game's
 * @param {Options} values
 */
export function control(field, fields, values) {
  const { name, label, help, usual, choices, caption = capitalised, replaces, wide } = field;
  const common = { name, "data-key": name };
  const text = String(values[name]);
  const frame = { "data-field": name, class: wide ? "wide" : null, title: help ?? null };
  if (field.isFixed) return html("input", { ...common, type: "hidden" });
  if (usual === false) {
    const box = html("input", { ...common, type: "checkbox", checked: values[name] === true });
    return html("label", { ...frame, class: "tick wide" }, box, label);
  }
  if (replaces) {
    const area = html("textarea", { ...common, rows: 11, wrap: "off", spellcheck: "false" }, text);
    return html("label", { "data-field": name, class: "wide" }, label, numbered(area));
  }
  if (!choices) {
    const placeholder = field.placeholder ?? null;
    return html("label", frame, label, html("input", { ...common, value: text, placeholder }));
  }
  const other = fields.find((it) => it.replaces === name);
  const all = [...choices.map((it) => [it, caption(it)]), ...(other ? [[OWN, other.label]] : [])];
  if (usual === "") all.unshift(["", "None"]);
  return html("label", frame, label, html("select", common, ...choicesFor(all, text)));
}

/**
 * With the numbers of its lines beside it, since a fault in the text is named by its line. The one
 * in the area's `data-fault` stands out.
 * @param {HTMLTextAreaElement} area
 */
export function numbered(area) {
  const numbers = html("pre", { "aria-hidden": "true" });
  const follow = () => {
    const number = (/** @type {string} */ it) =>
      it === area.dataset.fault ? html("mark", {}, it) : it;
    const lines = area.value
      .split("\n")
      .map((_, index) => [index > 0 && "\n", number(`${index + 1}`)]);
    fill(numbers, ...lines.flat());
    numbers.style.translate = `0 ${-area.scrollTop}px`;
  };
  for (const type of ["input", "scroll"]) area.addEventListener(type, follow);
  follow();
  return html("span", { class: "numbered" }, numbers, area);
}
