// One game on the board: playing it, stepping through it, and keeping the URL in step.

import { readAddress, writeAddress } from "../address.js";
import { Latest, ask, pause, search } from "../api.js";
import { BoardView } from "../boards/board.js";
import { complain, find, say } from "../dom.js";
import { effort } from "../words.js";
import { listen } from "./controls.js";
import { Explorer } from "./explore.js";
import { isComputersTurn, lastOwnTurn, showPosition } from "./position.js";
import { Review } from "./review.js";
import { PERSON, showOpponent, showRules } from "./setup.js";

/** @import { Address } from "../address.js" */
/** @import { GameRecord, Listing, View } from "../api.js" */

/**
 * @typedef {object} State
 * @property {GameRecord} record
 * @property {View} opening
 * @property {number} at how many of the record's moves are on the board
 * @property {string} opponent
 * @property {number} side the user's
 * @property {boolean} explores
 * @property {{moves: string[], at: number} | null} aside the game, while a best line stands in for it
 */

/** The computer never moves sooner, so that its move can be told from the user's. */
const REPLY_MILLISECONDS = 350;

export class Table {
  board = new BoardView(find("board", SVGSVGElement));
  #explorer = new Explorer(this.board);
  #review = new Review((at) => this.goTo(at));
  #loading = new Latest();
  #latest = new Latest();
  /** The state last asked for, which the board may not show yet. @type {State | null} */
  state = null;

  /**
   * @param {Listing[]} catalogue
   * @param {(game: string, address: string) => void} publish
   */
  constructor(catalogue, publish) {
    this.listings = Object.fromEntries(catalogue.map((listing) => [listing.game, listing]));
    this.publish = publish;
    listen(this);
  }

  /**
   * Shows the game of a link. If that is faulty it says so, and shows a new game.
   * @param {string} game
   * @param {URLSearchParams} query
   */
  async open(game, query) {
    try {
      await this.load(readAddress(game, query));
    } catch (error) {
      if (error instanceof DOMException || !(error instanceof Error)) return;
      await this.load(readAddress(game, new URLSearchParams()));
      say("problem", `This is a new game, since the link is faulty (${error.message}).`);
    }
  }

  close() {
    this.#loading.next();
    this.#latest.next();
    this.#explorer.stop();
    this.#review.stop();
    this.state = null;
  }

  /**
   * Starts on another game. One that the server refuses leaves all as it was.
   * @param {Address} address
   */
  async load({ record, at, opponent, side, explores }) {
    const signal = this.#loading.next();
    /** @type {View[]} */
    const [opening, end] = await Promise.all(
      [[], record.moves].map((moves) => ask("position", { ...record, moves }, signal)),
    );
    const listing = this.listings[record.game];
    const opponents = [PERSON, ...listing.levels.map(({ name }) => name)];
    const position = record.position === null ? null : opening.position;
    const state = {
      record: { ...record, position, moves: end.moves },
      opening,
      at: Math.min(at ?? Infinity, end.moves.length),
      opponent: opponents.find((name) => name === opponent) ?? opponents[opponents.length - 1],
      side: side === 0 || side === 1 ? side : end.turn,
      explores,
      aside: null,
    };
    showRules(state.record, listing);
    showOpponent(listing, state.opponent, state.side);
    await this.#show(state);
  }

  /** @param {Partial<State>} changes */
  change(changes) {
    if (!this.state) return;
    const state = { ...this.state, ...changes };
    if (changes.opponent)
      showOpponent(this.listings[state.record.game], state.opponent, state.side);
    this.#show(state).catch(complain);
  }

  /** @param {number} at */
  goTo(at) {
    const within = Math.max(0, Math.min(at, this.state?.record.moves.length ?? 0));
    if (within !== this.state?.at) this.change({ at: within });
  }

  /**
   * Makes moves on the position of `state`, in place of any that followed. A game or a line that
   * is only being looked through stays whole if it went that way too.
   * @param {State} state
   * @param {string[]} line
   */
  play({ record, at, opponent, aside }, line) {
    const isSame = line.every((move, index) => record.moves[at + index] === move);
    const stays = isSame && (opponent === PERSON || aside !== null);
    const moves = stays ? record.moves : [...record.moves.slice(0, at), ...line];
    this.change({
      record: { ...record, moves },
      at: at + line.length,
      aside: stays ? aside : null,
    });
  }

  /** Returns from a best line to the game. */
  leaveLine() {
    if (!this.state?.aside) return;
    const { record, aside } = this.state;
    this.change({ record: { ...record, moves: aside.moves }, at: aside.at, aside: null });
  }

  /** Drops the user's last move on the board, and all after it. */
  takeBack() {
    const at = this.state ? lastOwnTurn(this.state) : -1;
    if (!this.state || at < 0) return;
    const { record } = this.state;
    this.change({ record: { ...record, moves: record.moves.slice(0, at) }, at, aside: null });
  }

  /** @param {State} state */
  async #show(state) {
    const signal = this.#latest.next();
    this.#explorer.stop();
    this.state = state;
    const record = { ...state.record, moves: state.record.moves.slice(0, state.at) };
    /** @type {View} */
    const view = await ask("position", record, signal);
    const isComputers = isComputersTurn(state, view);
    showPosition(this, state, view);
    const game = state.aside ? { ...state.record, moves: state.aside.moves } : state.record;
    this.#review.show(game, state.aside ? null : state.at, !state.aside && view.result !== null);

    if (!state.explores) this.#explorer.rest("See what every move is worth, and the best line.");
    else if (view.result) this.#explorer.rest("The game is over. Step back to see the values.");
    else if (isComputers) this.#explorer.rest("The values follow the computer’s move.");
    else {
      this.#explorer.explore({
        record,
        view,
        play: (move) => this.play(state, [move]),
        follow: (line, plies) =>
          this.change({
            record: { ...record, moves: [...record.moves, ...line] },
            at: state.at + plies,
            aside: state.aside ?? { moves: state.record.moves, at: state.at },
          }),
      });
    }
    if (isComputers) this.#reply(state, signal).catch(complain);
    this.publish(record.game, writeAddress(state));
  }

  /**
   * @param {State} state
   * @param {AbortSignal} signal
   */
  async #reply(state, signal) {
    const [{ move, report }] = await Promise.all([
      search("reply", { ...state.record, level: state.opponent }, signal, (progress, seconds) =>
        say("thinking", effort(progress, seconds)),
      ),
      pause(REPLY_MILLISECONDS, signal),
    ]);
    const record = { ...state.record, moves: [...state.record.moves, move] };
    await this.#show({ ...state, record, at: record.moves.length });
    const grounds = report === null ? "at random" : report.exact ? "proved best" : "an estimate";
    say("thinking", `The computer played ${move} (${grounds}).`);
  }
}
