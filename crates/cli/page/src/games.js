// A game as the page presents it: the server's listing, with a skin over it if there is one.

import { drawPlain, plainPiece } from "./boards/plain.js";
import { SKINS } from "./skins.js";
import { capitalised } from "./words.js";

/** @import { GameOption, Level, Listing, View } from "./api.js" */
/** @import { Art } from "./boards/board.js" */

/**
 * A choice in the form for a new game. But for `position`, each is one of the API's options.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string | false} usual its value in a new game; false makes it a checkbox
 * @property {string} [help]
 * @property {string} [placeholder] what it comes to if it is left empty
 * @property {string} [alias] another name for it in a link
 * @property {string[]} [choices]
 * @property {(choice: string) => string} [caption]
 * @property {string} [replaces] the field for which this text stands in, as its last choice
 * @property {string} [sample] what such a text is at first
 * @property {(value: string) => Record<string, string>} [implies] for other fields, when it is chosen
 * @property {boolean} [wide]
 * @property {boolean} [isFixed] whether it always has its usual value, and is not shown
 *
 * @typedef {object} Captions
 * @property {string} name
 * @property {string} program the command that serves it
 * @property {string} title
 * @property {string} about
 * @property {string} help
 * @property {string | null} source its rules file
 * @property {boolean} shipped whether that file is built in
 * @property {string} samplePaste
 * @property {Level[]} levels
 * @property {string} usualLevel
 * @property {(view: View) => number[]} [tally] a figure for each side
 * @property {(view: View) => string} [ending] how the result comes about
 * @property {(message: string) => string} [reword] puts the server's words into the page's
 *
 * @typedef {Art & Captions & {fields: Field[]}} Game
 * @typedef {Partial<Art & Captions> & {fields?: Record<string, Partial<Field>>}} Skin
 */

/**
 * The games in the order of their tabs. A program's own come first, as it was made for them, and
 * the built-in rules files last.
 * @param {Listing[]} catalogue
 */
export function present(catalogue) {
  const order = [...SKINS.keys()];
  const rank = (/** @type {Game} */ it) => (it.shipped ? order.length : order.indexOf(it.name));
  return catalogue.map(dress).sort((a, b) => rank(a) - rank(b));
}

/**
 * @param {Listing} listing
 * @returns {Game}
 */
export function dress(listing) {
  const {
    game,
    program,
    title,
    about,
    help,
    sides,
    source,
    shipped,
    unit,
    sample_position,
    options,
    levels,
  } = listing;
  const skin = (source === null && SKINS.get(game)) || {};
  const named = listing.colours?.map((colour) => colour.toLowerCase());
  const colours = named?.every((it) => /^[a-z]+$/.test(it)) ? named : ["black", "white"];
  const order = Object.keys(skin.fields ?? {});
  const hasTwoSizes = source !== null && options.some(({ name }) => name === "width");
  // A form needs no shorthand for a square board, but a link may have it.
  const fields = options
    .filter(({ name }) => !hasTwoSizes || name !== "size")
    .map(fieldFor)
    // A rules file's size is no usual text to the server, as two options can set it.
    .map((it) =>
      source !== null && it.placeholder && !it.usual ? { ...it, usual: it.placeholder } : it,
    )
    .map((it) => (hasTwoSizes && /^(width|height)$/.test(it.name) ? { ...it, alias: "size" } : it));
  if (sample_position !== null) {
    fields.unshift({ name: "position", label: "Position", usual: sample_position, wide: true });
  }
  return {
    name: game,
    program,
    title,
    about,
    help,
    sides: sides?.map(capitalised) ?? ["Player 1", "Player 2"],
    colours,
    source,
    shipped,
    unit,
    levels,
    usualLevel: levels[levels.length - 1].name,
    samplePaste: sample_position ?? "",
    draw: drawPlain,
    piece: (side, board) => plainPiece(side, board, colours),
    ...skin,
    fields: fields
      // The server's usual text wins, as it may be that of a database.
      .map((it) => ({ ...it, ...skin.fields?.[it.name], ...(it.usual && { usual: it.usual }) }))
      .sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name)),
  };
}

/**
 * @param {GameOption} option
 * @returns {Field}
 */
function fieldFor({ name, help, kind, usual, choices }) {
  const label = capitalised(name.replaceAll(/[-_]/g, " "));
  if (kind === "flag") return { name, label: help || label, usual: false };
  const placeholder = /\[default: (.*)]$/.exec(help)?.[1];
  if (kind === "text") return { name, label, help, placeholder, usual: usual ?? "" };
  return { name, label, help, usual: usual ?? "", choices };
}
