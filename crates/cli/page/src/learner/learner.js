// The tic-tac-toe learner: training it, and playing X against it.

import { Latest, ask, pause } from "../api.js";
import { BoardView } from "../boards/board.js";
import { followWidth } from "../chart.js";
import { byId, complain, fill, find, html, say, svg } from "../dom.js";
import { GAMES } from "../games.js";
import { showPlayers, verdict } from "../table/standing.js";
import { digits, percent } from "../words.js";
import { showStatistics } from "./statistics.js";

/** @import { View } from "../api.js" */
/** @import { Standing } from "./statistics.js" */
/** @typedef {{move: string, wins: number, losses: number, ties: number}} SquareRecord */

const GAME = GAMES.tictactoe;
const BATCHES = [100, 1000, 10_000, 100_000];
/** Training goes in small steps with a pause between, or it would be over before it was seen. */
const GROWTH_PER_STEP = 0.15;
const LEAST_STEP = 25;
const STEP_MILLISECONDS = 60;
const REPLY_MILLISECONDS = 600;

export class Learner {
  #board = new BoardView(find("learner-board", SVGSVGElement));
  #game = new Latest();
  #training = new Latest();
  #records = new Latest();
  /** The game as far as the learner has answered it. @type {string[]} */
  #moves = [];
  /** @type {string[]} */
  #onBoard = [];
  /** @type {Standing | null} */
  #standing = null;

  constructor() {
    byId("learner-new").addEventListener("click", () => this.#show([]).catch(complain));
    const batch = (/** @type {number} */ games) =>
      html(
        "button",
        {
          "data-games": games,
          title: `Train for ${digits(games)} games`,
          click: () => this.#train(games).catch(complain),
        },
        `+${digits(games)}`,
      );
    fill(byId("training"), ...BATCHES.map(batch));
    followWidth(byId("learner"), () => this.#standing && this.#update(this.#standing));
  }

  open() {
    this.#show(this.#moves).catch(complain);
  }

  close() {
    for (const work of [this.#game, this.#training, this.#records]) work.next();
  }

  /** @param {Standing} standing */
  #update(standing) {
    this.#standing = standing;
    if (!byId("learner").hidden) showStatistics(standing);
  }

  /** @param {number} games */
  async #train(games) {
    const signal = this.#training.next();
    for (let left = games; left > 0;) {
      const growth = Math.round(GROWTH_PER_STEP * (this.#standing?.games ?? 0));
      const step = Math.min(left, Math.max(LEAST_STEP, growth));
      left -= step;
      this.#update(await ask("learner/train", { games: step }, signal));
      await Promise.all([this.#showRecords().catch(complain), pause(STEP_MILLISECONDS, signal)]);
    }
  }

  /** @param {string[]} moves */
  async #show(moves) {
    const signal = this.#game.next();
    /** @type {[View, Standing]} */
    const [view, standing] = await Promise.all([
      ask("position", { game: "tictactoe", moves }, signal),
      ask("learner", undefined, signal),
    ]);
    this.#moves = moves;
    const play = (/** @type {string} */ move) => this.#play([...moves, move]).catch(complain);
    this.#draw(view, view.turn === 0 ? view.legal : [], play);
    const { wins = 0, losses = 0 } = standing.against_people ?? {};
    showPlayers(byId("learner-players"), GAME, view, [
      `You, ${losses} won`,
      `Learner, ${wins} won`,
    ]);
    this.#update(standing);
    say("problem", "");
    await this.#showRecords();
  }

  /**
   * Shows the user's move with the records that the learner chooses by, and then its reply.
   * @param {string[]} moves
   */
  async #play(moves) {
    const signal = this.#game.next();
    /** @type {View} */
    const view = await ask("position", { game: "tictactoe", moves }, signal);
    this.#draw(view, [], () => {});
    await this.#showRecords();
    if (!view.result) await pause(REPLY_MILLISECONDS, signal);
    const game = await ask("learner/play", { moves }, signal);
    await this.#show(game.moves);
  }

  /**
   * @param {View} view
   * @param {View["legal"]} moves
   * @param {(move: string) => void} play
   */
  #draw(view, moves, play) {
    this.#records.next();
    this.#onBoard = view.moves;
    this.#board.draw(GAME, view, view.board, { moves, play });
    const turn = view.turn === 0 ? "Your move." : "The learner is choosing…";
    say("learner-status", view.result ? verdict(GAME, view.result, ["You", "The learner"]) : turn);
  }

  /** Writes on the squares what the learner holds for its latest choice among them. */
  async #showRecords() {
    const played = this.#onBoard;
    const moves = played.slice(0, played.length - 1 + (played.length % 2));
    /** @type {SquareRecord[]} */
    const records =
      moves.length > 0 ? await ask("learner/records", { moves }, this.#records.next()) : [];
    const notes = records.map(
      (record) => /** @type {const} */ ([record.move, note(record, played.includes(record.move))]),
    );
    this.#board.annotate(new Map(notes));
    say(
      "learner-hint",
      records.length > 0
        ? "Its record on each square: won · tied · lost."
        : moves.length > 0
          ? ""
          : "Make a move, and see the records that it chooses by.",
    );
  }
}

/**
 * @param {SquareRecord} record
 * @param {boolean} isTaken whether its mark covers the middle of the square
 */
function note({ wins, ties, losses }, isTaken) {
  const games = wins + ties + losses;
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const tally = games ? [wins, ties, losses].map(compact.format).join(" · ") : "never tried";
  const share = games ? percent(wins / games) : "";
  const heat = {
    x: -68,
    y: -68,
    width: 136,
    height: 136,
    rx: 9,
    opacity: games && (0.3 * wins) / games,
  };
  const picture = svg(
    "g",
    { class: "square-record" },
    svg("rect", { class: "heat", ...heat }),
    svg("text", { class: isTaken ? "share small" : "share", y: isTaken ? -53 : -4 }, share),
    svg("text", { class: "tally", y: 53 }, tally),
  );
  return {
    picture,
    words: games ? `the learner won ${wins}, tied ${ties} and lost ${losses}` : tally,
  };
}
