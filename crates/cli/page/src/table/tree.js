// The game tree below the position on the board, with the value of each move.

import { Latest, Refusal, search } from "../api.js";
import { byId, complain, fill, find, html, say, withCommands } from "../dom.js";
import { explain } from "../messages.js";
import { keep, recall } from "../storage.js";
import { capitalised, effort, label } from "../words.js";
import { tag } from "./explore.js";
import { isComputersTurn } from "./state.js";

/** @import { Value, View } from "../api.js" */
/** @import { Game } from "../games.js" */
/** @import { Position } from "./state.js" */
/** @import { Table } from "./table.js" */

/**
 * A position, with its value for the side to move there.
 * @typedef {object} Fork
 * @property {string} move that led to it
 * @property {string} position
 * @property {number} turn
 * @property {boolean} loop
 * @property {boolean} cut
 * @property {Tree[]} children
 * @typedef {Value & Fork} Tree
 */

/** A longer position would push its moves out of view, so it is shown only when pointed at. */
const LONGEST_POSITION = 20;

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

/** @param {View} view at the root */
function hasShortPositions({ position }) {
  return position.length <= LONGEST_POSITION;
}

export class TreeView {
  #latest = new Latest();
  /** The one whose depth is chosen. @type {Game | null} */
  #game = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const depth = find("tree-depth", HTMLSelectElement);
    depth.addEventListener("change", () => {
      // Each game has its own, since a depth that is quick in one is hopeless in another.
      if (table.state) keep(`tree ${table.state.game.name}`, depth.value);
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
    const depth = find("tree-depth", HTMLSelectElement);
    if (state.game !== this.#game) depth.value = recall(`tree ${state.game.name}`) ?? "";
    this.#game = state.game;
    const choice = depth.value;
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
      const now = html("b", {}, "Now", hasShortPositions(view) && html("code", {}, tree.position));
      const frame = byId("tree");
      fill(frame, html("ul", {}, html("li", {}, now, this.#list(position, tree, []))));
      const isCut = frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight;
      const notes = [
        isCut && "Scroll the tree to see the rest.",
        "Each value is for the side that moves; ★ is best.",
        hasShortPositions(view)
          ? "After each arrow is the position that the move leaves."
          : "Point at a move to see the position after it.",
        "A click opens that line.",
      ];
      say("tree-note", notes.filter(Boolean).join(" "));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) return complain(error, "tree-note");
      const advice = choice === "1" ? "the position has too many moves" : "choose fewer plies";
      const cause = error.message.includes("--depth")
        ? `this tree is too large to draw; ${advice}.`
        : explain(state.game, error.message);
      fill(byId("tree-note"), ...withCommands(capitalised(cause)));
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
    const values = children.map((branch) => label(valueOfMove(branch, side), game.unit));
    // The server's `best` would also mark a slower win, and a quicker loss.
    const top = Math.max(...values.map(({ rank }) => rank));
    const items = children.map((branch, index) => {
      const { move, loop, cut } = branch;
      const [value, moves] = [values[index], [...before, move]];
      const end = branch.children.length === 0 && (loop ? "repeats" : cut ? "…" : "end");
      const attributes = {
        "data-key": moves.join(" "),
        "data-move": move,
        title: `${game.sides[side]} plays ${move}: ${value.words}\n${branch.position}`,
        click: () => this.table.follow(position, moves, moves.length),
      };
      const parts = [
        html("small", {}, game.sides[side]),
        html("span", {}, value.rank === top ? `★ ${move}` : move, tag(value)),
        hasShortPositions(position.view) && html("code", {}, branch.position),
      ];
      return html(
        "li",
        {},
        html("button", attributes, ...parts),
        end ? html("span", { class: "faint" }, end) : this.#list(position, branch, moves),
      );
    });
    return html("ul", {}, ...items);
  }
}
