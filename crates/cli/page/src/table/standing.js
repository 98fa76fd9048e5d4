// Who plays, whose turn it is, and who has won.

import { fill, html, svg } from "../dom.js";
import { count } from "../words.js";

/** @import { Result, View } from "../api.js" */
/** @import { Game } from "../games.js" */

/**
 * @param {HTMLElement} parent
 * @param {Game} game
 * @param {View} view
 * @param {string[]} players who plays each side
 */
export function showPlayers(parent, game, view, players) {
  const { points, hands } = view.board;
  const cards = game.sides.map((name, side) => {
    const inHand = hands?.[side] ? `${hands[side]} in hand` : "";
    const pieces = points.filter(({ piece }) => piece === side).length;
    const isToMove = !view.result && view.turn === side;
    const notes = [players[side], inHand].filter(Boolean).join(" · ");
    return html(
      "div",
      { class: isToMove ? "player to-move" : "player" },
      svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" }, game.piece(side)),
      html("span", {}, html("b", {}, name), html("span", { class: "faint" }, notes)),
      game.unit &&
        html("output", { "aria-live": "off", title: count(pieces, game.unit) }, String(pieces)),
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
  return `${names[winner]} ${names[winner] === "You" ? "win" : "wins"}${by}.`;
}
