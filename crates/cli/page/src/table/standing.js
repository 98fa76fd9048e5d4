// Who plays, whose turn it is, and who has won.

import { fill, html, svg } from "../dom.js";
import { capitalised, count } from "../words.js";

/** @import { Result, View } from "../api.js" */
/** @import { Game } from "../games.js" */

/**
 * @param {HTMLElement} parent
 * @param {Game} game
 * @param {View} view
 * @param {string[]} players who plays each side
 */
export function showPlayers(parent, game, view, players) {
  const { hands } = view.board;
  const tally = game.tally?.(view);
  const cards = game.sides.map((name, side) => {
    const inHand = hands?.[side] ? `${hands[side]} in hand` : "";
    const isToMove = !view.result && view.turn === side;
    const piece = game.piece(side, view.board);
    const notes = [players[side], inHand].filter(Boolean).join(" · ");
    return html(
      "div",
      { class: isToMove ? "player to-move" : "player" },
      svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" }, piece),
      html("span", {}, html("b", {}, name), html("span", { class: "faint" }, notes)),
      tally && html("output", { "aria-live": "off" }, String(tally[side])),
    );
  });
  fill(parent, ...cards);
}

/**
 * @param {Game} game
 * @param {Result} result
 * @param {string[]} names what to call each side
 */
export function verdict(game, { winner, margin, repetition }, names) {
  if (repetition) return "A draw: this position has stood three times.";
  if (winner === null) return "A draw.";
  const by = margin && game.unit ? ` by ${count(margin, game.unit)}` : "";
  return `${names[winner]} ${/^You$|[^su]s$/.test(names[winner]) ? "win" : "wins"}${by}.`;
}

/**
 * How the game came to its result, where the board does not make that plain.
 * @param {Game} game
 * @param {View} view
 */
export function ending(game, view) {
  if (!view.result || view.result.repetition) return "";
  return view.result.reason ? `${capitalised(view.result.reason)}.` : (game.ending?.(view) ?? "");
}
