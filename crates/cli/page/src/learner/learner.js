// The tic-tac-toe learner: training it, and playing X against it.

import { Latest, Silence, ask, pause } from "../api.js";
import { BoardView } from "../boards/board.js";
import { followWidth } from "../chart.js";
import { byId, complain, find, onPress, say, svg } from "../dom.js";
import { keep, recall } from "../storage.js";
import { showPlayers, verdict } from "../table/standing.js";
import { count } from "../words.js";
import { showStatistics } from "./statistics.js";
import { Training } from "./training.js";

/** @import { View } from "../api.js" */
/** @import { Game } from "../games.js" */
/** @import { Standing } from "./statistics.js" */
/** @typedef {{move: string, wins: number, losses: number, ties: number, hope: number}} SquareRecord */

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
  /** The records of the learner's latest choice. @type {SquareRecord[]} */
  #choice = recall("learner choice") ?? [];
  /** @type {Standing | null} */
  #standing = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    onPress("learner-new", () => {
      this.#choice = [];
      this.#show([]).catch(complain);
    });
    followWidth(byId("learner"), () => this.#standing && this.#update(this.#standing));
  }

  open() {
    if (this.#onBoard.length === this.#moves.length) this.#resume();
  }

  /** A server that is away is tried until it is back. */
  async #resume() {
    try {
      await this.#show(this.#moves);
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
    if (!byId("learner").hidden) showStatistics(standing);
  }

  /** @param {string[]} moves */
  async #show(moves) {
    const signal = this.#showing.next();
    /** @type {[View, Standing]} */
    const [view, standing] = await Promise.all([
      ask("position", { game: this.game.name, moves }, signal),
      ask("learner", undefined, signal),
    ]);
    this.#moves = moves;
    keep("learner moves", moves);
    keep("learner choice", this.#choice);
    this.#draw(view);
    const { wins = 0, losses = 0 } = standing.against_people ?? {};
    const players = [`You, ${losses} won`, `Learner, ${wins} won`];
    showPlayers(byId("learner-players"), this.game, view, players);
    this.#update(standing);
    say("problem", "");
    if (moves.length === 0)
      say("learner-hint", "Make a move, and see the ratings that it chooses by.");
    else this.#annotate();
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
    try {
      /** @type {View} */
      const view = await ask("position", { game: this.game.name, moves }, signal);
      this.#draw(view);
      this.#choice = await ask("learner/records", { moves }, signal);
      say("learner-hint", view.result ? "" : legend("It chooses the highest rating"));
      this.#annotate();
      if (!view.result) await pause(REPLY_MILLISECONDS, signal);
      await this.#show((await ask("learner/play", { moves }, signal)).moves);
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

  /** Brings the records of its latest choice up to date. */
  async #showRecords() {
    const played = this.#onBoard;
    if (played.length === 0) return;
    const moves = played.slice(0, played.length - 1 + (played.length % 2));
    this.#choice = await ask("learner/records", { moves }, this.#records.next());
    say("learner-hint", this.#choice.length > 0 ? legend("Its ratings after the training") : "");
    this.#annotate();
  }

  #annotate() {
    const notes = this.#choice.map(
      (it) => /** @type {const} */ ([it.move, note(it, this.#onBoard.includes(it.move))]),
    );
    this.#board.annotate(new Map(notes));
  }
}

/** @param {string} caption */
function legend(caption) {
  return `${caption}, with a bonus for the little tried. Below it: won · tied · lost.`;
}

/**
 * @param {SquareRecord} record
 * @param {boolean} isTaken whether its mark covers the middle of the square
 */
function note({ wins, ties, losses, hope }, isTaken) {
  const games = wins + ties + losses;
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const tally = games ? [wins, ties, losses].map(compact.format).join(" · ") : "never tried";
  const rating = hope.toFixed(3);
  const heat = { x: -68, y: -68, width: 136, height: 136, rx: 9, opacity: 0.3 * hope ** 2 };
  const picture = svg(
    "g",
    { class: "square-record" },
    svg("rect", { class: "heat", ...heat }),
    svg("text", { class: isTaken ? "rating small" : "rating", y: isTaken ? -53 : -4 }, rating),
    svg("text", { class: "tally", y: 53 }, tally),
  );
  const history = games ? `won ${wins}, tied ${ties} and lost ${losses}` : tally;
  return { picture, words: `the learner rates it ${rating}; ${history}` };
}
