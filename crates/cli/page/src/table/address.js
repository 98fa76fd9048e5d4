// The part of the URL after "#", which holds all that it takes to show a game again:
// #othello?size=6x6&moves=c2,b4&var=1,b2,b3&line=1&at=2&vs=club&side=0&explore

import { currentLine, shared } from "./lines.js";

/** @import { Options, Start } from "../api.js" */
/** @import { Game } from "../games.js" */
/** @import { State } from "./state.js" */

/**
 * A game as a link or a paste gives it, before the server has checked it.
 * @typedef {object} Address
 * @property {Start} start
 * @property {string[]} moves
 * @property {string[][]} [variations] each from the start
 * @property {number | null} [line] the variation on the board, counted from 1
 * @property {number | null} [at] how many of its moves are on the board, if not all
 * @property {string | null} opponent a level, or "person"
 * @property {number | null} side the user's
 * @property {string[]} [names] of the two players
 * @property {number | null} [dealt] how many of the first moves were chosen by nobody
 * @property {State["given"]} [given]
 * @property {boolean} explores
 * @property {boolean} [reviews]
 */

const OWN_KEYS = ["moves", "dealt", "var", "line", "at", "vs", "side", "name", "explore", "review"];

/** @param {string} option */
function keyOf(option) {
  return OWN_KEYS.includes(option) ? `option.${option}` : option;
}

/**
 * @param {Game} game
 * @param {URLSearchParams} query
 * @returns {Address}
 */
export function readAddress(game, query) {
  /** @type {Options} */
  const options = {};
  for (const { name, usual, alias = keyOf(name) } of game.fields) {
    const text = query.get(keyOf(name)) ?? query.get(alias);
    const value = usual === false ? text !== null : (text ?? usual);
    if (value) options[name] = value;
  }
  for (const { name, replaces } of game.fields) {
    if (replaces && name in options) delete options[replaces];
  }
  const position = query.get("position") ?? (String(options.position ?? "") || null);
  delete options.position;
  /** @param {string} name */
  const whole = (name) => (/^\d+$/.test(query.get(name) ?? "") ? Number(query.get(name)) : null);
  const moves = query.get("moves")?.split(",") ?? [];
  const variations = query.getAll("var").map((text) => {
    const [branch, ...rest] = text.split(",");
    return [...moves.slice(0, Number(branch)), ...rest];
  });
  return {
    start: { game: game.name, options, position },
    moves,
    variations,
    dealt: whole("dealt"),
    line: whole("line"),
    at: whole("at"),
    opponent: query.get("vs"),
    side: whole("side"),
    names: query.getAll("name"),
    explores: query.has("explore"),
    reviews: query.has("review"),
  };
}

/** @param {State} state */
export function writeAddress({ start, lines, dealt, opponent, side, names, explores, reviews }) {
  const variations = lines.variations.map((moves) => {
    const branch = shared(moves, lines.main);
    return ["var", [branch, ...moves.slice(branch)].join(",")];
  });
  const parts = [
    ...Object.entries(start.options).map(([name, value]) => [keyOf(name), value]),
    ["position", start.position],
    ["moves", lines.main.join(",") || null],
    ["dealt", dealt || null],
    ...variations,
    ["line", lines.line || null],
    ["at", lines.at === currentLine(lines).length ? null : lines.at],
    ["vs", opponent],
    ["side", side],
    ...names.map((name) => ["name", name]),
    ["explore", explores],
    ["review", reviews],
  ].flatMap(([name, value]) => {
    if (value === null || value === false) return [];
    // These need no escape here, and a link reads better without.
    const text = encodeURIComponent(value).replace(/%2C|%2F|%3A/g, decodeURIComponent);
    return value === true ? name : `${name}=${text.replaceAll("%20", "+")}`;
  });
  return `#${start.game}?${parts.join("&")}`;
}
