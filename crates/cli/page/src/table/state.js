// All that the table knows of a game, and how that comes from an address.

import { Refusal, ask, orRefusal } from "../api.js";
import { explain } from "../messages.js";
import { isLive, treeOf } from "./lines.js";

/** @import { Start, View } from "../api.js" */
/** @import { Game } from "../games.js" */
/** @import { Address } from "./address.js" */
/** @import { Lines } from "./lines.js" */
/** @import { FileGame } from "./upload.js" */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {Start} start
 * @property {Views} views
 * @property {Lines} lines
 * @property {number} dealt how many of the main line's first moves were chosen by nobody
 * @property {string} opponent a level, or `PERSON`
 * @property {string[]} names of the two people who played it, if a file gave them
 * @property {Omit<FileGame, "title">} [given] the game as a file or a paste gave it
 * @property {number} side the user's
 * @property {boolean} explores
 * @property {boolean} reviews whether the user has asked for a review of the main line
 *
 * The position on the board. All that is shown of it, and all work on it, ends with its `signal`.
 * @typedef {object} Position
 * @property {State} state
 * @property {View} view
 * @property {AbortSignal} signal
 */

export const PERSON = "person";

const KEPT_VIEWS = 200;

/** What the server says of the positions that follow from one start. */
export class Views {
  /** The last one used is last. @type {Map<string, View>} */
  #known = new Map();

  /**
   * @param {Game} game
   * @param {Start} start
   */
  constructor(game, start) {
    this.game = game;
    this.start = start;
  }

  /**
   * @param {string[]} moves
   * @param {AbortSignal} signal
   * @returns {Promise<View>}
   */
  async after(moves, signal) {
    const key = JSON.stringify(moves);
    const view = await (this.#known.get(key) ??
      orRefusal(ask("position", { ...this.start, moves }, signal)));
    signal.throwIfAborted();
    if (view instanceof Refusal) throw new Refusal(explain(this.game, view.message));
    this.#known.delete(key);
    this.#known.set(key, view);
    for (const old of [...this.#known.keys()].slice(0, -KEPT_VIEWS)) this.#known.delete(old);
    return view;
  }

  /**
   * The view after as many of `moves` as are legal, and what is wrong with the next.
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  async asFarAsLegal(moves, signal) {
    const whole = await orRefusal(this.after(moves, signal));
    if (!(whole instanceof Refusal)) return { view: whole, fault: null };
    let [good, bad] = [0, moves.length];
    while (good + 1 < bad) {
      const middle = Math.floor((good + bad) / 2);
      const view = await orRefusal(this.after(moves.slice(0, middle), signal));
      [good, bad] = view instanceof Refusal ? [good, middle] : [middle, bad];
    }
    return { view: await this.after(moves.slice(0, good), signal), fault: whole.message };
  }
}

/**
 * Has the server check `address`. A line with a bad move ends before it, and `fault` says why.
 * @param {Game} game
 * @param {Address} address
 * @param {AbortSignal} signal
 * @returns {Promise<{state: State, fault: string | null}>}
 */
export async function stateAt(game, address, signal) {
  const { start, moves, variations = [], opponent, side } = address;
  const views = new Views(game, start);
  const opening = await views.after([], signal);
  const ends = await Promise.all(
    [moves, ...variations].map((it) => views.asFarAsLegal(it, signal)),
  );
  const [main, ...others] = ends.map(({ view }) => view.moves);
  const shown = others[(address.line ?? 0) - 1] ?? main;
  const opponents = [PERSON, ...game.levels.map(({ name }) => name)];
  const state = {
    game,
    start: { ...start, position: start.position === null ? null : opening.position },
    views,
    lines: treeOf(main, others, shown, address.at ?? Infinity),
    dealt: Math.min(address.dealt ?? 0, main.length),
    opponent: opponents.find((name) => name === opponent) ?? game.usualLevel,
    side: side === 0 || side === 1 ? side : ends[0].view.turn,
    names: address.names?.length === 2 ? address.names : [],
    given: address.given,
    explores: address.explores,
    reviews: address.reviews ?? false,
  };
  return { state, fault: ends.find(({ fault }) => fault)?.fault ?? null };
}

/**
 * The legal move that `text` names by its places on the board, as S3 does a pit's.
 * @param {View} view
 * @param {string} text
 */
export function moveByPlaces({ legal }, text) {
  const places = text.trim().toLowerCase();
  const fitting = legal.filter(({ clicks }) =>
    [" ", "-"].some((gap) => clicks.join(gap).toLowerCase() === places),
  );
  return fitting.length === 1 ? fitting[0].move : undefined;
}

/**
 * Whether the computer is to move. It waits while the user looks back, or tries a variation.
 * @param {Position} position
 */
export function isComputersTurn({ state: { lines, opponent, side }, view }) {
  return isLive(lines) && !view.result && opponent !== PERSON && view.turn !== side;
}

/**
 * Why the user cannot move, or null if they can.
 * @param {Position} position
 */
export function obstacle(position) {
  if (position.view.result) return "The game is over. Step back to try another move.";
  return isComputersTurn(position) ? "It is the computer’s move." : null;
}

/**
 * The last ply of the game before the board's position at which a person chose a move, or -1.
 * @param {Position} position
 */
export function lastOwnPly({ state: { lines, opponent, side }, view }) {
  if (lines.line !== 0) return -1;
  return view.movers.findLastIndex(
    (mover, ply) => view.numbers[ply] !== null && (opponent === PERSON || mover === side),
  );
}
