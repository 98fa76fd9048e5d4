// The part of the URL after "#", which holds all that it takes to show a game again:
// #othello?size=6x6&moves=c2,b4&at=1&vs=club&side=0&explore

import { GAMES } from "./games.js";

/** @import { GameRecord, Options } from "./api.js" */

/**
 * @typedef {object} Address
 * @property {GameRecord} record
 * @property {number | null} at how many of the moves are on the board, if not all
 * @property {string | null} opponent a level, or "person"
 * @property {number | null} side the user's
 * @property {boolean} explores
 */

/**
 * @param {string} game
 * @param {URLSearchParams} query
 * @returns {Address}
 */
export function readAddress(game, query) {
  /** @type {Options} */
  const options = {};
  for (const { name, usual } of GAMES[game].fields) {
    const value = usual === false ? query.has(name) : (query.get(name) ?? usual);
    if (value) options[name] = value;
  }
  for (const { name, replaces } of GAMES[game].fields) {
    if (replaces && name in options) delete options[replaces];
  }
  const position = query.get("position") ?? (String(options.position ?? "") || null);
  delete options.position;
  /** @param {string} name */
  const whole = (name) => (/^\d+$/.test(query.get(name) ?? "") ? Number(query.get(name)) : null);
  return {
    record: { game, options, position, moves: query.get("moves")?.split(",") ?? [] },
    at: whole("at"),
    opponent: query.get("vs") ?? GAMES[game].usualLevel ?? null,
    side: whole("side"),
    explores: query.has("explore"),
  };
}

/** @param {Address} address */
export function writeAddress({ record, at, opponent, side, explores }) {
  const { game, options, position, moves } = record;
  const parts = Object.entries({
    ...options,
    position,
    moves: moves.join(",") || null,
    at: at === moves.length ? null : at,
    vs: opponent,
    side,
    explore: explores,
  }).flatMap(([name, value]) => {
    if (value === null || value === false) return [];
    // These need no escape here, and a link reads better without.
    const text = encodeURIComponent(value).replace(/%2C|%2F|%3A/g, decodeURIComponent);
    return value === true ? name : `${name}=${text.replaceAll("%20", "+")}`;
  });
  return `#${game}?${parts.join("&")}`;
}
