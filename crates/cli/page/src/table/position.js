// All that is shown of the position on the board, but for its values.

import { byId, enable, fill, find, html, say } from "../dom.js";
import { GAMES } from "../games.js";
import { showRecord } from "./record.js";
import { PERSON } from "./setup.js";
import { showPlayers, verdict } from "./standing.js";

/** @import { View } from "../api.js" */
/** @import { State, Table } from "./table.js" */

/**
 * Whether the computer is to move. It waits while the user looks back, or along the best line.
 * @param {State} state
 * @param {View} view
 */
export function isComputersTurn({ record, at, opponent, side, aside }, view) {
  const isLive = at === record.moves.length && !aside && !view.result;
  return isLive && opponent !== PERSON && view.turn !== side;
}

/**
 * The last ply before the board's position at which a person was to move, or a number below 0.
 * @param {State} state
 */
export function lastOwnTurn({ opening, at, opponent, side, aside }) {
  if (aside) return -1;
  const movedLast = (opening.turn + at + 1) % 2;
  return opponent === PERSON || movedLast === side ? at - 1 : at - 2;
}

/**
 * @param {Table} table
 * @param {State} state
 * @param {View} view
 */
export function showPosition(table, state, view) {
  const { record, at, opponent, side, aside } = state;
  const game = GAMES[record.game];
  const moves = view.result || isComputersTurn(state, view) ? [] : view.legal;
  const play = (/** @type {string} */ move) => table.play(state, [move]);
  const prompt = (/** @type {string} */ text) => say("thinking", text);
  table.board.draw(game, view, state.opening.board, { moves, play, prompt });

  const players = opponent === PERSON ? [] : bySide(side, "You", "Computer");
  showPlayers(byId("players"), game, view, players);
  say("status", status(state, view));
  prompt(whereabouts(state));
  const pass = moves.find(({ clicks }) => clicks.length === 0);
  fill(
    byId("actions"),
    pass && action("Pass: there is no other move", () => play(pass.move)),
    aside && action("Back to the game", () => table.leaveLine()),
  );
  showRecord(record.moves, at, (ply) => table.goTo(ply));
  enable(byId("undo"), lastOwnTurn(state) >= 0);
  find("explore", HTMLInputElement).checked = state.explores;
  const sample = view.legal.at(0)?.move;
  find("typed-move", HTMLInputElement).placeholder = sample ? `Such as ${sample}` : "";
  say("position", view.position);
  for (const id of ["problem", "typed-error"]) say(id, "");
}

/**
 * @param {number} side the user's
 * @param {string} user
 * @param {string} computer
 */
function bySide(side, user, computer) {
  return side === 0 ? [user, computer] : [computer, user];
}

/**
 * @param {State} state
 * @param {View} view
 */
function status(state, view) {
  const game = GAMES[state.record.game];
  const isImpersonal = state.opponent === PERSON || state.aside;
  const names = isImpersonal ? game.sides : bySide(state.side, "You", "The computer");
  if (view.result) return verdict(game, view.result, names);
  if (isComputersTurn(state, view)) return "The computer is thinking…";
  return names[view.turn] === "You" ? "Your move." : `${game.sides[view.turn]} to move.`;
}

/** @param {State} state */
function whereabouts({ record, at, aside }) {
  if (aside) return "This is the best line, not your game.";
  if (at === record.moves.length) return "";
  return `After ${at} of ${record.moves.length} moves. A new move goes on from here.`;
}

/**
 * @param {string} caption
 * @param {() => void} click
 */
function action(caption, click) {
  return html("button", { class: "primary", "data-key": caption, click }, caption);
}
