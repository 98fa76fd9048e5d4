// One game on the board: playing it, stepping through it, and keeping the URL in step.

import { Latest, Refusal, Silence, orRefusal, pause, search } from "../api.js";
import { BoardView } from "../boards/board.js";
import { byId, complain, find, say } from "../dom.js";
import { withoutOtherRules } from "../messages.js";
import { effort } from "../words.js";
import { readAddress, writeAddress } from "./address.js";
import { listen } from "./controls.js";
import { Explorer } from "./explore.js";
import { GameFile } from "./file.js";
import { recallGiven } from "./given.js";
import { afterMove, alongLine, goneTo, movesOnBoard, shared } from "./lines.js";
import { Openings } from "./openings.js";
import { revealBoard, showFailure, showPosition, withdrawPosition } from "./position.js";
import { showRecord } from "./record.js";
import { Review } from "./review.js";
import { Setup } from "./setup.js";
import { isComputersTurn, moveByPlaces, obstacle, stateAt } from "./state.js";
import { TreeView } from "./tree.js";

/** @import { Game } from "../games.js" */
/** @import { Address } from "./address.js" */
/** @import { Lines } from "./lines.js" */
/** @import { Position, State } from "./state.js" */

/** The computer never moves sooner, so that its move can be told from the user's. */
const REPLY_MILLISECONDS = 350;
const RETRY_MILLISECONDS = 2000;

export class Table {
  board = new BoardView(find("board", SVGSVGElement));
  setup = new Setup();
  openings = new Openings(this);
  #explorer = new Explorer(this);
  #tree = new TreeView(this);
  #review = new Review(this);
  #file = new GameFile(this);
  #loading = new Latest();
  #showing = new Latest();
  /** The state last asked for, which the board may not show yet. @type {State | null} */
  state = null;
  /** What the board shows, or null while it waits for the server. @type {Position | null} */
  position = null;

  /** @param {(game: string, address: string, isNewEntry: boolean) => void} publish */
  constructor(publish) {
    this.publish = publish;
    listen(this);
  }

  /**
   * Shows the game of a link, or as much of it as is sound.
   * @param {Game} game
   * @param {URLSearchParams} query
   */
  async open(game, query) {
    const signal = this.#loading.next();
    const read = (/** @type {URLSearchParams} */ it) =>
      stateAt(game, readAddress(game, it), signal);
    try {
      const { state, fault } = await read(query).catch(async (error) => {
        if (!(error instanceof Refusal)) throw error;
        say("problem", `This is a new game, since the link is faulty (${error.message}).`);
        return read(new URLSearchParams());
      });
      if (fault)
        say("problem", `The link has a bad move (${fault}). The moves before it are kept.`);
      this.setup.open(state);
      this.#file.show(game);
      this.#enter({ ...state, given: recallGiven(state) });
    } catch (error) {
      // The cards still hold the game that was open before.
      if (!signal.aborted) byId("table").classList.add("vacant");
      this.#fail(error, signal, () => this.open(game, query));
    }
  }

  close() {
    this.#loading.next();
    this.#leave();
    this.#review.stop();
    this.state = null;
  }

  /**
   * Starts on another game, which the browser's Back undoes. If the server refuses it, all stays.
   * @param {Omit<Address, "explores">} address
   * @param {string} [remark]
   */
  async begin(address, remark) {
    if (!this.state) return;
    const { game, explores } = this.state;
    const { state, fault } = await stateAt(game, { ...address, explores }, this.#loading.next());
    if (fault) throw new Refusal(fault);
    say("problem", "");
    this.setup.adoptRules(state);
    this.#enter(state, { isNewEntry: true, remark });
    byId("players").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Partial<State>} changes
   * @param {boolean} [isNewEntry] whether the browser's Back is to undo them
   */
  change(changes, isNewEntry = false) {
    if (!this.state) return;
    say("problem", "");
    const next = { ...this.state, ...changes };
    // A game that leaves the dealt moves is its players' own from the start.
    const dealt = shared(this.state.lines.main, next.lines.main) < next.dealt ? 0 : next.dealt;
    this.#enter({ ...next, dealt }, { isNewEntry });
  }

  /**
   * Puts the board at another place in the tree, and in view.
   * @param {(lines: Lines) => Lines} way
   */
  go(way) {
    if (!this.state) return;
    const lines = way(this.state.lines);
    if (JSON.stringify(lines) !== JSON.stringify(this.state.lines)) this.change({ lines });
    revealBoard();
  }

  /**
   * @param {number} at
   * @param {number} [line]
   */
  goTo(at, line) {
    this.go((lines) => goneTo(lines, at, line));
  }

  /**
   * Opens `moves` from `position` as a variation, so many plies in.
   * @param {Position} position
   * @param {string[]} moves
   * @param {number} plies
   */
  follow(position, moves, plies) {
    if (!position.signal.aborted) this.go((lines) => alongLine(lines, moves, plies));
  }

  /**
   * Makes a move of the user's, whether it was clicked or typed, or says why not.
   * @param {Position} position in which it was chosen
   * @param {string} text
   * @param {string} [errorId] where to say so
   * @returns {Promise<boolean>} whether it was made
   */
  async play(position, text, errorId) {
    const { state, view, signal } = position;
    try {
      const objection = obstacle(position) ?? (text.trim() ? null : "Type a move first.");
      if (objection) throw new Refusal(objection);
      const tried = (/** @type {string} */ it) => state.views.after([...view.moves, it], signal);
      let after = await orRefusal(tried(text));
      if (after instanceof Refusal) {
        const named = moveByPlaces(view, text);
        if (!named) throw new Refusal(withoutOtherRules(after.message));
        after = await tried(named);
      }
      const [move, ...more] = after.moves.slice(view.moves.length);
      const isAfterPass = more.length > 0 && after.numbers[view.moves.length] === null;
      if (isAfterPass) throw new Refusal(`${state.game.sides[view.turn]} must pass first.`);
      if (!move || more.length > 0) throw new Refusal("Give one move at a time.");
      this.go((lines) => afterMove(lines, move));
      return true;
    } catch (error) {
      complain(error, errorId);
      return false;
    }
  }

  /** Notes in the URL that the game is reviewed. The position stays as it is. */
  markReviewed() {
    if (!this.state) return;
    this.state = { ...this.state, reviews: true };
    this.publish(this.state.game.name, writeAddress(this.state), false);
  }

  /** Ends all that belongs to the position on the board, and gives the signal for the next. */
  #leave() {
    this.position = null;
    const signal = this.#showing.next();
    withdrawPosition(this.board);
    this.#explorer.clear();
    this.#tree.clear();
    return signal;
  }

  /**
   * Every change of the game or of the place in it comes through here.
   * @param {State} next
   * @param {{isNewEntry?: boolean, remark?: string}} [manner]
   */
  async #enter(next, { isNewEntry = false, remark } = {}) {
    const old = this.state ?? next;
    const state = { ...next, reviews: next.reviews && old.lines.main === next.lines.main };
    const signal = this.#leave();
    this.state = state;
    this.publish(state.game.name, writeAddress(state), isNewEntry);
    try {
      const { views, lines } = state;
      const wanted = [[], movesOnBoard(lines), lines.main, ...lines.variations];
      const [opening, view, ...ends] = await Promise.all(
        wanted.map((moves) => views.after(moves, signal)),
      );
      signal.throwIfAborted();
      const position = (this.position = { state, view, signal });
      byId("table").classList.remove("vacant");
      showPosition(this, position, opening, remark);
      showRecord(lines, ends, (at, line) => this.goTo(at, line));
      this.setup.compare(state, ends[0]);
      this.#review.show(state, ends[0]);
      this.#explorer.show(position);
      this.#tree.show(position);
      this.openings.show();
      if (isComputersTurn(position)) await this.#reply(position, remark);
    } catch (error) {
      this.#fail(error, signal, () => this.#enter(state));
    }
  }

  /**
   * @param {Position} position
   * @param {string} [remark] on the move before, which may have been the computer's too
   */
  async #reply({ state, view, signal }, remark) {
    const question = { ...state.start, moves: view.moves, level: state.opponent };
    const [{ move, report }] = await Promise.all([
      search("reply", question, signal, (progress, seconds) =>
        say("thinking", effort(progress, seconds)),
      ),
      pause(REPLY_MILLISECONDS, signal),
    ]);
    const grounds = report === null ? "at random" : report.exact ? "proved best" : "an estimate";
    const opening = remark ? remark.replace(/\.$/, ", then") : "The computer played";
    const lines = afterMove(state.lines, move);
    this.#enter({ ...state, lines }, { remark: `${opening} ${move} (${grounds}).` });
  }

  /**
   * Offers to try again. A server that is away is tried until it is back.
   * @param {unknown} error
   * @param {AbortSignal} signal
   * @param {() => void} retry
   */
  #fail(error, signal, retry) {
    if (signal.aborted) return;
    showFailure(error, retry);
    if (error instanceof Silence) pause(RETRY_MILLISECONDS, signal).then(retry, complain);
  }
}
