// The forms that choose the rules, the opponent and the side.

import { byId, fill, find, html, say } from "../dom.js";
import { GAMES } from "../games.js";
import { capitalised } from "../words.js";

/** @import { GameRecord, Listing, Options } from "../api.js" */
/** @import { Field } from "../games.js" */

export const PERSON = "person";

/** The choice that shows a field which replaces this one. */
const OWN = "own";

const SAMPLE_RULES = `points = ["a1", "c1", "e1", "b2", "c2", "d2", "c3"]
edges = [["a1", "c1"], ["c1", "e1"], ["a1", "b2"], ["b2", "c3"], ["e1", "d2"],
  ["d2", "c3"], ["b2", "c2"], ["c2", "d2"], ["c1", "c2"], ["c2", "c3"]]
lines = [["a1", "c1", "e1"], ["b2", "c2", "d2"], ["a1", "b2", "c3"],
  ["e1", "d2", "c3"], ["c1", "c2", "c3"]]
pieces = 3
`;

/**
 * A link may hold a value that is not among the usual choices, so that is offered too.
 * @param {string[][]} choices
 * @param {string} chosen
 */
function choicesFor(choices, chosen) {
  const all = choices.some(([value]) => value === chosen)
    ? choices
    : [...choices, [chosen, chosen]];
  return all.map(([value, caption]) =>
    html("option", { value, selected: value === chosen }, caption),
  );
}

/**
 * @param {Field} field
 * @param {Options} values
 * @param {Listing} listing
 */
function control(field, values, listing) {
  const { name, label, usual, choices, replaces, wide } = field;
  const common = { name, "data-key": name };
  const text = String(values[name] ?? usual);
  if (usual === false) {
    const box = html("input", { ...common, type: "checkbox", checked: values[name] === true });
    return html("label", { class: "tick wide" }, box, label);
  }
  if (replaces) {
    const area = html(
      "textarea",
      { ...common, rows: 8, spellcheck: "false" },
      text || SAMPLE_RULES,
    );
    return html("label", { class: "wide", hidden: !text }, label, area);
  }
  const attributes = { class: wide ? "wide" : null };
  if (!choices) return html("label", attributes, label, html("input", { ...common, value: text }));
  const other = GAMES[listing.game].fields.find((it) => it.replaces === name);
  const all = [...choices(listing), ...(other ? [[OWN, other.label]] : [])];
  const options = choicesFor(all, other && other.name in values ? OWN : text);
  return html("label", attributes, label, html("select", common, ...options));
}

/**
 * Sets the forms and the instructions to the game of `record`.
 * @param {GameRecord} record
 * @param {Listing} listing
 */
export function showRules({ game, options, position }, listing) {
  const values = { ...options, position: position ?? "" };
  say("help", GAMES[game].help);
  find("pasted", HTMLTextAreaElement).placeholder = GAMES[game].samplePaste;
  for (const id of ["setup-error", "paste-error"]) say(id, "");
  fill(byId("setup"), ...GAMES[game].fields.map((field) => control(field, values, listing)));
}

/**
 * The start of a game under the rules in the form.
 * @param {string} game
 * @param {string | null} [changed] the name of the field that was just chosen
 * @returns {GameRecord}
 */
export function chosenGame(game, changed) {
  const form = new FormData(find("setup", HTMLFormElement));
  const field = GAMES[game].fields.find(({ name }) => name === changed);
  const implied = field?.implies?.(String(form.get(field.name))) ?? {};
  for (const [name, value] of Object.entries(implied)) form.set(name, value);
  /** @type {Options} */
  const values = {};
  for (const { name, usual, replaces } of GAMES[game].fields) {
    if (replaces && values[replaces] !== OWN) continue;
    if (replaces) delete values[replaces];
    if (form.has(name)) values[name] = usual === false || String(form.get(name));
  }
  const { position, ...options } = values;
  return { game, options, position: position === undefined ? null : String(position), moves: [] };
}

/**
 * @param {Listing} listing
 * @param {string} opponent
 * @param {number} side
 */
export function showOpponent({ game, levels }, opponent, side) {
  const computers = levels.map(({ name }) => [name, capitalised(name)]);
  fill(byId("opponent"), ...choicesFor([...computers, [PERSON, "Another person"]], opponent));
  const sides = GAMES[game].sides.map((name, index) => [String(index), name]);
  fill(byId("side"), ...choicesFor(sides, String(side)));
  find("side", HTMLSelectElement).disabled = opponent === PERSON;
  const level = levels.find(({ name }) => name === opponent);
  const about = level && `The computer ${level.about}.`;
  say("opponent-about", about ?? "Both sides move on this board.");
}
