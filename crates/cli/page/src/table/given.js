// What a file said of a game and a link has no room for, such as its comments. It outlasts a reload.

import { keep, recall } from "../storage.js";
import { startsWith } from "./lines.js";

/** @import { State } from "./state.js" */

const KEPT_GAMES = 10;

/** @returns {[key: string, given: NonNullable<State["given"]>][]} the latest first */
function kept() {
  return recall("given") ?? [];
}

/** @param {State} state */
function keyOf({ start, names }) {
  return JSON.stringify([start.game, start.position, names]);
}

/** @param {State | null} state of a game that has just been opened */
export function keepGiven(state) {
  if (state?.given) keep("given", [[keyOf(state), state.given], ...kept()].slice(0, KEPT_GAMES));
}

/**
 * What was kept of a game between the same players, whose moves `state` still has.
 * @param {State} state
 */
export function recallGiven(state) {
  const lines = [state.lines.main, ...state.lines.variations];
  const isThere = (/** @type {string[]} */ moves) =>
    moves.length > 0 ? lines.some((line) => startsWith(line, moves)) : state.start.position;
  return kept().find(([key, { record }]) => key === keyOf(state) && isThere(record.moves))?.[1];
}
