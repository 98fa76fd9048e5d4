// All that is shown of the position on the board, but for its values.

import { byId, complain, enable, fill, find, html, say } from "../dom.js";
import { capitalised } from "../words.js";
import { isLive, movesOnBoard, withMain, withoutVariation } from "./lines.js";
import { ending, showPlayers, verdict } from "./standing.js";
import { PERSON, isComputersTurn, lastOwnPly, obstacle } from "./state.js";

/** @import { LegalMove, View } from "../api.js" */
/** @import { BoardView, Choice } from "../boards/board.js" */
/** @import { Position } from "./state.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {Position} position
 * @param {View} opening
 * @param {string} [remark] on how it came about
 */
export function showPosition(table, position, opening, remark) {
  const { state, view } = position;
  const { game, lines, opponent, side } = state;
  const moves = obstacle(position) ? [] : view.legal;
  const play = (/** @type {string} */ move) => table.play(position, move);
  const note = [ending(game, view), remark ?? whereabouts(position)].filter(Boolean).join(" ");
  /** @type {(text: string, choices: Choice[]) => void} */
  const prompt = (text, choices) => {
    say("thinking", text || note);
    showChoices(choices);
  };
  const subject = { view, opening: opening.board, options: state.start.options };
  const offBoard = table.board.draw(game, subject, { moves, play, prompt });
  say("board-text", table.board.root.hasAttribute("hidden") ? view.position : "");
  showButtons(position, offBoard, play);
  // The button that was pressed has gone with its position, so the focus goes to the next moves.
  if (document.activeElement === byId("stage")) {
    if (offBoard.length < moves.length || moves.length === 0) table.board.focus();
    else byId("more-moves").querySelector("button")?.focus({ preventScroll: true });
  }
  byId("repetition").hidden = !opening.may_repeat;

  const players = opponent === PERSON ? state.names : bySide(side, "You", "Computer");
  showPlayers(byId("players"), game, view, players);
  say("status", status(position));
  prompt("", []);
  if (lines.line !== 0) {
    const promote = () => table.change({ lines: withMain(lines, movesOnBoard(lines)) }, true);
    const remove = () => table.change({ lines: withoutVariation(lines) }, true);
    fill(
      byId("actions"),
      html("button", { "data-key": "promote", click: promote }, "Make this the game"),
      html("button", { "data-key": "delete", click: remove }, "Delete it"),
    );
  }
  enable(byId("undo"), lastOwnPly(position) >= 0);
  enable(byId("to-game"), !isLive(lines));
  byId("to-game").classList.toggle("primary", lines.line !== 0);
  find("explore", HTMLInputElement).checked = state.explores;
  const sample = moves.at(0)?.move;
  find("typed-move", HTMLInputElement).placeholder = sample ? `Such as ${sample}` : "";
  say("position", view.position);
  byId("table").ariaBusy = "false";
}

/**
 * Takes away all that could be clicked or misread while the next position is on its way.
 * @param {BoardView} board
 */
export function withdrawPosition(board) {
  byId("table").ariaBusy = "true";
  board.withdraw();
  for (const id of ["choices", "more-moves", "actions"]) fill(byId(id));
  for (const id of ["thinking", "typed-error", "review-move"]) say(id, "");
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function showFailure(error, retry) {
  say("status", "The game is kept, but it cannot go on.");
  complain(error, "thinking");
  const button = html(
    "button",
    { class: "primary", "data-key": "retry", click: retry },
    "Try again",
  );
  fill(byId("actions"), button);
  byId("table").ariaBusy = "false";
}

/** Where the cards stand in one column, what was tapped may be far below the board. */
export function revealBoard() {
  const { top, bottom } = byId("picture").getBoundingClientRect();
  const isNarrow = matchMedia("(max-width: 860px)").matches;
  if ((isNarrow ? top : bottom) < 0) byId("players").scrollIntoView();
}

/**
 * Where the board has no part in the next step of a move, the focus goes to these.
 * @param {Choice[]} choices
 */
function showChoices(choices) {
  const cancel = choices.find(({ name }) => name === "Cancel");
  const keydown = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && cancel?.take();
  const buttons = choices.map((it) =>
    html(
      "button",
      { class: it === cancel ? null : "primary", click: it.take, keydown },
      capitalised(it.name),
    ),
  );
  fill(byId("choices"), ...buttons);
  if (cancel) buttons[0].focus();
}

/**
 * A button for each move that the board cannot make.
 * @param {Position} position
 * @param {LegalMove[]} moves
 * @param {(move: string) => void} play
 */
function showButtons(position, moves, play) {
  const { legal, legal_complete } = position.view;
  const buttons = moves.map(({ move }) => {
    const attributes = { "data-key": move, "data-move": move, click: () => play(move) };
    if (move !== "pass" || legal.length > 1) return html("button", attributes, move);
    return html("button", { ...attributes, class: "primary" }, "Pass: there is no other move");
  });
  const hasUnlisted = !legal_complete && !obstacle(position);
  fill(
    byId("more-moves"),
    moves.length > 0 && moves.length < legal.length && html("h3", {}, "More moves:"),
    ...buttons,
    hasUnlisted && html("span", { class: "faint" }, "Any other move can be typed below."),
  );
}

/**
 * @param {number} side the user's
 * @param {string} user
 * @param {string} computer
 */
function bySide(side, user, computer) {
  return side === 0 ? [user, computer] : [computer, user];
}

/** @param {Position} position */
function status(position) {
  const { state, view } = position;
  const isImpersonal = state.opponent === PERSON || state.lines.line !== 0;
  const names = isImpersonal ? state.game.sides : bySide(state.side, "You", "The computer");
  if (view.result) return verdict(state.game, view.result, names);
  if (isComputersTurn(position)) return "The computer is thinking…";
  const isUsers = !isImpersonal && view.turn === state.side;
  const again = view.movers.at(-1) === view.turn ? " again" : "";
  return isUsers ? `Your move${again}.` : `${state.game.sides[view.turn]} to move${again}.`;
}

/** @param {Position} position */
function whereabouts({ state: { lines }, view }) {
  if (lines.line !== 0) return "This is a variation, not the game. You move for both sides.";
  if (isLive(lines)) return "";
  const number = view.numbers.findLast((it) => it !== null);
  return `${number ? `After move ${number}` : "The start"}. A new move opens a variation.`;
}
