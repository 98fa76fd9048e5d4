// The server's messages are those of the command line. Here they are put into the page's words.

import { capitalised } from "./words.js";

/** @import { Game } from "./games.js" */

/** What the command line's options are on the page. @type {[RegExp, string][]} */
const COUNTERPARTS = [
  [/^(moves:|text:|tree:|proof:|the file[,:]) /, ""],
  [/give --trust-rules/, "tick “Trust the chosen rules”"],
  [/give --encoding/, "choose its Encoding"],
  [/with --encoding/, "under Encoding"],
  [/; if this is more of the game in line \d+, give --format pgn/, ""],
  [/(with|of) --memory/, "$1 `serve --memory`"],
  [/from (\d) to 18446744073709551615/, "from $1 up, of at most 19 digits"],
];

/**
 * A message of the server's, as a person at this game's board would put it.
 * @param {Game} game
 * @param {string} message
 */
export function explain(game, message) {
  const plain = COUNTERPARTS.reduce((text, [old, own]) => text.replace(old, own), message);
  const field = game.fields.find(({ name, label }) => label && plain.startsWith(`${name}: `));
  const own = game.reword?.(plain) ?? plain;
  // Between backticks stand commands for a terminal.
  const parts = (field ? field.label + own.slice(field.name.length) : own).split("`");
  const reworded = (/** @type {string} */ part, /** @type {number} */ index) =>
    index % 2 ? part.replace(/^bestmove /, () => `${game.program} `) : withFields(game, part);
  return parts.map(reworded).join("`");
}

/**
 * The same for one move on the board, where other rules would be no help.
 * @param {string} message
 */
export function withoutOtherRules(message) {
  return message.replace(/; these moves are legal with .*/, "");
}

/**
 * `text` with the Game card's names for the game's options.
 * @param {Game} game
 * @param {string} text
 */
function withFields({ fields }, text) {
  return text.replaceAll(/(?<=^| )--([a-z][a-z-]*)( \w+)?/g, (whole, flag, next = "") => {
    const field = fields.find(({ name }) => name === flag.replaceAll("-", "_"));
    if (!field) return whole;
    const { label, choices, caption = capitalised } = field;
    const choice = choices?.find((it) => it === next.trim());
    return choice ? `“${label}: ${caption(choice)}”` : `“${label}”${next}`;
  });
}
