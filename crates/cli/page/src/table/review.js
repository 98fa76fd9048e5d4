// The review of an Othello game: the score after each move, and the move that decided it.

import { Latest, search } from "../api.js";
import { chart, followWidth } from "../chart.js";
import { byId, complain, fill, html, say, svg } from "../dom.js";
import { GAMES } from "../games.js";
import { count, signed } from "../words.js";

/** @import { GameRecord } from "../api.js" */

/**
 * @typedef {object} ReviewedMove
 * @property {string} move
 * @property {number} side
 * @property {number} score
 * @property {string} best_move
 * @property {number} best_score
 * @property {boolean} exact
 *
 * @typedef {object} Findings
 * @property {ReviewedMove[]} moves
 * @property {number | null} deciding_ply
 * @property {{exact: number, estimated: number}[]} losses
 */

const { sides } = GAMES.othello;

export class Review {
  #latest = new Latest();
  /** @type {GameRecord | null} */
  #record = null;
  /** @type {number | null} */
  #at = null;
  /** @type {Findings | null} */
  #findings = null;
  #isStarted = false;

  /** @param {(at: number) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
    byId("review-start").addEventListener("click", () => this.#start());
    followWidth(byId("review"), () => this.#draw());
  }

  stop() {
    this.#latest.next();
    this.#record = this.#findings = null;
    this.#isStarted = false;
  }

  /**
   * @param {GameRecord} record
   * @param {number | null} at the ply on the board, if that shows this game
   * @param {boolean} isFinished a finished game is reviewed without being asked
   */
  show(record, at, isFinished) {
    if (JSON.stringify(record) !== JSON.stringify(this.#record)) {
      this.stop();
      say("review-summary", "");
    }
    this.#record = record;
    this.#at = at;
    byId("review").hidden = record.game !== "othello" || record.moves.length === 0;
    if (isFinished && !byId("review").hidden) this.#start();
    this.#draw();
  }

  async #start() {
    const record = this.#record;
    if (!record || this.#isStarted) return;
    this.#isStarted = true;
    say("review-summary", "Reviewing…");
    this.#draw();
    const signal = this.#latest.next();
    try {
      const findings = await search("review", record, signal, ({ done, waiting }) => {
        const progress = `Reviewing: ${done} of ${count(record.moves.length, "move")}…`;
        say("review-summary", waiting ? "Waiting for other searches…" : progress);
      });
      this.#findings = findings;
      say("review-summary", summary(findings));
    } catch (error) {
      if (signal.aborted) return;
      this.#isStarted = false;
      complain(error, "review-summary");
    }
    this.#draw();
  }

  #draw() {
    const [findings, at] = [this.#findings, this.#at];
    byId("review-start").hidden = this.#isStarted;
    const move = at ? findings?.moves[at - 1] : null;
    say("review-move", move ? `Move ${at}: ${comment(move)}` : "");
    if (!findings || byId("review").clientWidth === 0) return fill(byId("review-chart"));
    const key = (/** @type {string} */ kind, /** @type {string} */ meaning) =>
      html("span", {}, html("i", { class: `stroke ${kind}` }), meaning);
    fill(
      byId("review-chart"),
      graph(findings, at, this.goTo),
      html(
        "p",
        { class: "legend faint" },
        key("proved", "proved"),
        key("guessed", "estimated"),
        findings.deciding_ply !== null && key("decisive", "the deciding move"),
        html("span", {}, "Above 0, Black wins with best play. Click to go to a move."),
      ),
    );
  }
}

/** @param {ReviewedMove} reviewed */
function comment({ move, side, score, best_move, best_score, exact }) {
  const played = `${sides[side]} played ${move}`;
  if (score === best_score) return `${played}, ${exact ? "a best move" : "which looks best"}.`;
  const loss = count(best_score - score, "disc");
  if (exact) return `${played}, and gave away ${loss}; ${best_move} was best.`;
  return `${played}, and gave away about ${loss} (an estimate); ${best_move} looks best.`;
}

/** @param {Findings} findings */
function summary({ moves, deciding_ply: ply, losses }) {
  const given = losses.map(({ exact, estimated }, side) => {
    const guess = estimated > 0 ? `, and about ${estimated} more by estimate` : "";
    return `${sides[side]} gave away ${count(exact, "disc")}${guess}.`;
  });
  if (ply === null) return ["No single move decided the game.", ...given].join(" ");
  const decided = moves[ply].exact ? "decided" : "seems to have decided";
  return [`Move ${ply + 1} ${decided} the game: ${comment(moves[ply])}`, ...given].join(" ");
}

/**
 * @param {Findings} findings
 * @param {number | null} at
 * @param {(at: number) => void} goTo
 */
function graph({ moves, deciding_ply }, at, goTo) {
  const forBlack = (/** @type {number} */ side, /** @type {number} */ score) =>
    side === 0 ? score : -score;
  const scores = [
    forBlack(moves[0].side, moves[0].best_score),
    ...moves.map((it) => forBlack(it.side, it.score)),
  ];
  const reach = 8 * Math.ceil(Math.max(1, ...scores.map(Math.abs)) / 8);
  const plies = [...scores.keys()];
  const { root, x, y, trace, top, bottom } = chart(
    {
      width: byId("review-summary").clientWidth,
      height: 190,
      description: "Black's score after each move",
    },
    {
      from: 0,
      to: moves.length,
      ticks: plies.filter((ply) => ply % (moves.length > 16 ? 10 : 2) === 0),
      format: String,
    },
    {
      from: -reach,
      to: reach,
      ticks: [-1, -0.5, 0, 0.5, 1].map((it) => it * reach),
      format: signed,
    },
  );
  root.append(svg("path", { class: "level", d: `M${x(0)} ${y(0)}H${x(moves.length)}` }));
  if (at !== null) root.append(svg("path", { class: "cursor", d: `M${x(at)} ${top}V${bottom}` }));
  moves.forEach(({ exact }, ply) => {
    const ends = [ply, ply + 1].map((end) => [end, scores[end]]);
    root.append(trace(exact ? "proved" : "guessed", ends));
  });
  if (deciding_ply !== null) {
    const ply = deciding_ply + 1;
    root.append(svg("circle", { class: "decisive", cx: x(ply), cy: y(scores[ply]), r: 7 }));
  }
  root.addEventListener("click", ({ clientX }) => {
    const across = clientX - root.getBoundingClientRect().left;
    goTo(Math.round((across - x(0)) / (x(1) - x(0))));
  });
  return root;
}
