// The game tree below the position on the board, with the value of each move.

import { Latest, Refusal, search } from "../api.js";
import { byId, complain, fill, find, html, say } from "../dom.js";
import { effort, label } from "../words.js";
import { tag } from "./explore.js";
import { isComputersTurn } from "./state.js";

/** @import { Value } from "../api.js" */
/** @import { Position } from "./state.js" */
/** @import { Table } from "./table.js" */

/**
 * A position, with its value for the side to move there.
 * @typedef {object} Fork
 * @property {string} move that led to it
 * @property {string} position
 * @property {number} turn
 * @property {boolean} best
 * @property {boolean} loop
 * @property {boolean} cut
 * @property {Tree[]} children
 * @typedef {Value & Fork} Tree
 */

const OPPOSITES = /** @type {const} */ ({ win: "loss", draw: "draw", loss: "win" });

/**
 * The value of the move to `tree` for the `side` that makes it, as the list of moves gives it.
 * @param {Tree} tree
 * @param {number} side
 * @returns {Value}
 */
function valueOfMove({ outcome, score, plies, turn }, side) {
  const own = { outcome, score, plies: plies === null ? null : plies + 1 };
  if (turn === side) return own;
  return { ...own, outcome: outcome && OPPOSITES[outcome], score: score && -score };
}

export class TreeView {
  #latest = new Latest();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    byId("tree-depth").addEventListener("change", () => {
      this.clear();
      if (table.position) this.show(table.position);
    });
  }

  clear() {
    this.#latest.next();
    fill(byId("tree"));
    say("tree-note", "");
  }

  /** @param {Position} position */
  async show(position) {
    const { state, view } = position;
    const choice = find("tree-depth", HTMLSelectElement).value;
    if (!choice) return say("tree-note", "See every line of play from a small position.");
    if (view.result) return say("tree-note", "The game is over. Step back to see a tree.");
    if (isComputersTurn(position)) return say("tree-note", "The tree follows the computer’s move.");
    const signal = AbortSignal.any([position.signal, this.#latest.next()]);
    const question = { ...state.start, moves: view.moves, depth: Number(choice) || null };
    say("tree-note", "Solving…");
    try {
      /** @type {Tree} */
      const tree = await search("tree", question, signal, (progress, seconds) =>
        say("tree-note", effort(progress, seconds)),
      );
      const root = html("li", {}, html("b", {}, "Now"), this.#list(position, tree, []));
      fill(byId("tree"), html("ul", {}, root));
      say(
        "tree-note",
        "Each value is for the side that moves; ★ is best. A click opens that line.",
      );
    } catch (error) {
      if (signal.aborted) return;
      const isTooLarge = error instanceof Refusal && error.message.includes("--depth");
      complain(
        isTooLarge ? "this tree is too large to draw; choose fewer plies." : error,
        "tree-note",
      );
    }
  }

  /**
   * @param {Position} position at the root
   * @param {Tree} tree
   * @param {string[]} before the moves from the root to it
   * @returns {HTMLElement}
   */
  #list(position, { turn: side, children }, before) {
    const { game } = position.state;
    const items = children.map((branch) => {
      const { move, best, loop, cut } = branch;
      const [value, moves] = [label(valueOfMove(branch, side), game.unit), [...before, move]];
      const end = branch.children.length === 0 && (loop ? "repeats" : cut ? "…" : "end");
      const attributes = {
        "data-key": moves.join(" "),
        "data-move": move,
        title: `${game.sides[side]} plays ${move}: ${value.words}\n${branch.position}`,
        click: () => this.table.follow(position, moves, moves.length),
      };
      const name = [html("small", {}, `${game.sides[side]}: `), best ? `★ ${move}` : move];
      return html(
        "li",
        {},
        html("button", attributes, ...name, tag(value)),
        end ? html("span", { class: "faint" }, end) : this.#list(position, branch, moves),
      );
    });
    return html("ul", {}, ...items);
  }
}
