// The tic-tac-toe learner: training it, and playing X against it.

import { Latest, Silence, ask, pause } from "../api.js";
import { BoardView } from "../boards/board.js";
import { followWidth } from "../chart.js";
import { byId, complain, find, onPress, say } from "../dom.js";
import { keep, recall } from "../storage.js";
import { showPlayers, verdict } from "../table/standing.js";
import { count } from "../words.js";
import { LEGEND, notes, reason } from "./choice.js";
import { showStatistics } from "./statistics.js";
import { Training } from "./training.js";

/** @import { View } from "../api.js" */
/** @import { Game } from "../games.js" */
/** @import { Standing } from "./statistics.js" */
/** @import { SquareRecord } from "./choice.js" */

/**
 * The learner's latest choice.
 * @typedef {object} Choice
 * @property {SquareRecord[]} records
 * @property {string} caption
 * @property {number} [games] how many it had trained when the records were taken
 */

/** @type {Choice} */
const NO_CHOICE = { records: [], caption: "Make a move, and see the ratings that it chooses by." };

const REPLY_MILLISECONDS = 600;
const RETRY_MILLISECONDS = 2000;

/** What would be lost with the server. */
export async function warnOfLoss() {
  /** @type {Standing} */
  const { games, against_people, saved } = await ask("learner");
  const all = Object.values(against_people ?? {}).reduce((sum, it) => sum + it, games);
  return saved || all === 0
    ? ""
    : `The learner is not saved, and will forget ${count(all, "game")}.`;
}

export class Learner {
  #board = new BoardView(find("learner-board", SVGSVGElement));
  #showing = new Latest();
  #records = new Latest();
  #training = new Training(
    () => this.#standing?.games ?? 0,
    (standing) => {
      this.#update(standing);
      this.#showRecords().catch(complain);
    },
  );
  /** The game as far as the learner has answered it. @type {string[]} */
  #moves = recall("learner moves") ?? [];
  /** @type {string[]} */
  #onBoard = this.#moves;
  /** @type {Choice} */
  #choice = recall("learner's choice") ?? NO_CHOICE;
  /** @type {Standing | null} */
  #standing = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    onPress("learner-new", () => {
      this.#show([], NO_CHOICE).catch(complain);
    });
    this.#training.resume().catch(complain);
    followWidth(byId("learner"), () => this.#standing && this.#update(this.#standing));
  }

  open() {
    if (this.#onBoard.length === this.#moves.length) this.#resume();
  }

  /** A server that is away is tried until it is back. */
  async #resume() {
    try {
      await this.#show(this.#moves, this.#choice);
      if (this.#choice.games !== this.#standing?.games) await this.#showRecords();
    } catch (error) {
      if (byId("learner").hidden) return;
      complain(error);
      if (error instanceof Silence) {
        pause(RETRY_MILLISECONDS, this.#showing.next()).then(() => this.open(), complain);
      }
    }
  }

  stop() {
    this.#training.stop();
    for (const work of [this.#showing, this.#records]) work.next();
  }

  /** @param {Standing} standing */
  #update(standing) {
    this.#standing = standing;
    if (!byId("learner").hidden) showStatistics(standing, this.game.program);
  }

  /**
   * @param {string[]} moves
   * @param {Choice} choice
   */
  async #show(moves, choice) {
    const signal = this.#showing.next();
    /** @type {[View, Standing]} */
    const [view, standing] = await Promise.all([
      ask("position", { game: this.game.name, moves }, signal),
      ask("learner", undefined, signal),
    ]);
    this.#moves = moves;
    keep("learner moves", moves);
    this.#draw(view);
    const { wins = 0, losses = 0 } = standing.against_people ?? {};
    const players = [`You, ${losses} won`, `Learner, ${wins} won`];
    showPlayers(byId("learner-players"), this.game, view, players);
    this.#update(standing);
    say("problem", "");
    this.#present({ games: standing.games, ...choice });
  }

  /**
   * Shows the user's move with the records that the learner chooses by, and then its reply.
   * @param {View} before
   * @param {string} move
   */
  async #play(before, move) {
    const signal = this.#showing.next();
    const moves = [...before.moves, move];
    this.#board.withdraw();
    const lost = `Your move ${move} had no answer yet when the page was left. Play it again.`;
    keep("learner's choice", { ...this.#choice, caption: lost });
    try {
      /** @type {View} */
      const view = await ask("position", { game: this.game.name, moves }, signal);
      this.#draw(view);
      const records = await ask("learner/records", { moves }, signal);
      this.#annotate({ records, caption: "" });
      if (!view.result) await pause(REPLY_MILLISECONDS, signal);
      /** @type {{moves: string[], records?: SquareRecord[]}} */
      const played = await ask("learner/play", { moves }, signal);
      const caption = played.records ? reason(played.records, played.moves[moves.length]) : "";
      await this.#show(played.moves, { records: played.records ?? [], caption });
    } catch (error) {
      if (!signal.aborted) this.#draw(before);
      complain(error);
    }
  }

  /** @param {View} view */
  #draw(view) {
    this.#records.next();
    this.#onBoard = view.moves;
    const offer = {
      moves: view.turn === 0 ? view.legal : [],
      play: (/** @type {string} */ move) => this.#play(view, move),
    };
    this.#board.draw(this.game, { view, opening: view.board, options: {} }, offer);
    const turn = view.turn === 0 ? "Your move." : "The learner is choosing…";
    const names = ["You", "The learner"];
    say("learner-status", view.result ? verdict(this.game, view.result, names) : turn);
  }

  /** Brings the records of its latest choice up to date, unless it is making the next. */
  async #showRecords() {
    const played = this.#onBoard;
    if (played.length === 0 || played.length !== this.#moves.length) return;
    const moves = played.slice(0, played.length - 1 + (played.length % 2));
    const games = this.#standing?.games;
    const records = await ask("learner/records", { moves }, this.#records.next());
    const caption = records.length > 0 ? "It has trained since it chose." : "";
    this.#present({ records, caption, games });
  }

  /** @param {Choice} choice to show, now and after a reload */
  #present(choice) {
    this.#choice = choice;
    keep("learner's choice", choice);
    this.#annotate(choice);
  }

  /** @param {Choice} choice */
  #annotate({ records, caption }) {
    this.#board.annotate(notes(records, this.#onBoard));
    say("learner-hint", caption);
    say("learner-legend", records.length > 0 ? LEGEND : "");
  }
}
