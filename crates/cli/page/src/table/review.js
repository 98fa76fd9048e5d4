// The review of the main line: what each move gave away, and the one that decided the game.

import { Latest, search } from "../api.js";
import { followWidth } from "../chart.js";
import { byId, complain, fill, html, onPress, say } from "../dom.js";
import { keep, recall } from "../storage.js";
import { chance, count, outcomeOf } from "../words.js";
import { graph } from "./graph.js";

/** @import { View } from "../api.js" */
/** @import { Game } from "../games.js" */
/** @import { State } from "./state.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} ReviewedMove
 * @property {string} move
 * @property {number} side
 * @property {number | null} score
 * @property {number | null} estimate
 * @property {number | null} [best_estimate]
 * @property {boolean} outcome_exact
 * @property {string} best_move
 * @property {number | null} best_score
 * @property {boolean} exact
 *
 * @typedef {object} Findings
 * @property {number} skipped the plies that were dealt
 * @property {ReviewedMove[]} moves the others
 * @property {number | null} deciding_ply an index into them
 * @property {{exact: number, estimated: number}[]} losses
 *
 * @typedef {Findings & {game: Game, numbers: View["numbers"]}} Reviewed with a number for each move
 */

/** A review takes long, and its estimates vary, so the last few outlast a reload. */
const KEPT_REVIEWS = 10;

/** @returns {[key: string, findings: Findings][]} */
function keptReviews() {
  return recall("reviews") ?? [];
}

export class Review {
  #latest = new Latest();
  /** @type {{key: string, state: State, end: View} | null} */
  #subject = null;
  /** @type {Findings | null} */
  #findings = null;
  /** @type {"not asked" | "asked" | "failed"} */
  #stage = "not asked";

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    onPress("review-start", () => {
      table.markReviewed();
      this.#start();
    });
    followWidth(byId("review"), () => this.#draw());
  }

  stop() {
    this.#latest.next();
    this.#subject = this.#findings = null;
    this.#stage = "not asked";
    byId("review").hidden = true;
  }

  /**
   * A finished game is reviewed without being asked.
   * @param {State} state
   * @param {View} end of its main line
   */
  show(state, end) {
    const { game, options, position } = state.start;
    const rules = Object.entries(options).sort();
    const key = JSON.stringify([game, rules, position, end.moves, state.dealt]);
    if (key !== this.#subject?.key) {
      this.stop();
      say("review-summary", "");
    }
    this.#subject = { key, state, end };
    const hasMoves = end.moves.length > state.dealt;
    byId("review").hidden = !hasMoves;
    const isWanted = hasMoves && (state.reviews || end.result !== null);
    if (isWanted && this.#stage === "not asked") this.#start();
    this.#draw();
  }

  async #start() {
    if (!this.#subject) return;
    const { key, state, end } = this.#subject;
    const signal = this.#latest.next();
    this.#stage = "asked";
    say("review-summary", "Reviewing…");
    this.#draw();
    try {
      const record = { ...state.start, moves: end.moves, dealt: state.dealt };
      /** @type {Findings} */
      const findings =
        new Map(keptReviews()).get(key) ??
        (await search("review", record, signal, ({ done, waiting }) => {
          const progress = `Reviewing: ${done} of ${count(end.moves.length - state.dealt, "ply")}…`;
          say("review-summary", waiting ? "Waiting for other searches…" : progress);
        }));
      keep("reviews", [...new Map(keptReviews()).set(key, findings)].slice(-KEPT_REVIEWS));
      this.#findings = findings;
      say("review-summary", summary(reviewedOf(findings, state, end)));
    } catch (error) {
      if (signal.aborted) return;
      this.#stage = "failed";
      complain(error, "review-summary");
    }
    this.#draw();
  }

  #draw() {
    byId("review-start").hidden = this.#stage === "asked";
    if (!this.#subject || !this.#findings || byId("review").clientWidth === 0) {
      return fill(byId("review-chart"));
    }
    const { state, end } = this.#subject;
    const { game, lines } = state;
    const reviewed = reviewedOf(this.#findings, state, end);
    const { skipped, numbers, deciding_ply: deciding } = reviewed;
    const at = lines.line === 0 && lines.at >= skipped ? lines.at - skipped : null;
    /** @type {(name: string, ply: number) => string | never[]} */
    const about = (name, ply) =>
      numbers[ply] ? `${name}, move ${numbers[ply]}: ${comment(reviewed, ply)}` : [];
    const comments = at === null ? [] : [about("Last", at - 1), about("Next", at)];
    say("review-move", comments.flat().join("\n"));

    const goTo = (/** @type {number} */ ply) => this.table.goTo(skipped + ply, 0);
    const stroke = (/** @type {string} */ kind) => html("i", { class: `stroke ${kind}` });
    const decisive = { "data-key": "decisive", class: "plain", click: () => goTo(deciding ?? 0) };
    fill(
      byId("review-chart"),
      graph(reviewed, byId("review-summary").clientWidth, at, goTo),
      html(
        "p",
        { class: "legend faint" },
        html("span", {}, stroke("proved"), "proved"),
        html("span", {}, stroke("guessed"), "estimated"),
        deciding !== null &&
          html("button", decisive, stroke("decisive"), "before the deciding move"),
        html("span", {}, `The result for ${game.sides[0]} with best play. Click to go to a move.`),
      ),
    );
  }
}

/**
 * @param {Findings} findings
 * @param {State} state
 * @param {View} end
 * @returns {Reviewed}
 */
function reviewedOf(findings, { game }, end) {
  return { ...findings, game, numbers: end.numbers.slice(findings.skipped) };
}

/**
 * @param {Reviewed} reviewed
 * @param {number} ply
 */
function comment({ game, moves }, ply) {
  const { move, side, score, best_move, best_score, exact } = moves[ply];
  const played = `${game.sides[side]} played ${move}`;
  if (score === null || best_score === null)
    return `${played}, of which the search has no opinion.`;
  const [kept, had] = [score, best_score].map(outcomeOf);
  const better = `${best_move} ${exact ? "was" : "looks"} best`;
  if (game.unit && score < best_score) {
    const loss = count(best_score - score, game.unit);
    return `${played}, and gave away ${exact ? loss : `about ${loss} (an estimate)`}; ${better}.`;
  }
  const { estimate, best_estimate, outcome_exact } = moves[ply];
  if (!outcome_exact && kept !== had && estimate !== null && typeof best_estimate === "number") {
    const fall = `from ${chance(best_estimate)} to ${chance(estimate)}`;
    return `${played}, which seems to cut the chance to win ${fall}; ${better}.`;
  }
  if (kept !== had) {
    return `${played}, which ${exact ? "turned" : "seems to turn"} a ${had} into a ${kept}; ${better}.`;
  }
  if (!exact) return `${played}, which looks ${game.unit ? "best" : "no worse than any other"}.`;
  if (game.unit) return `${played}, a best move.`;
  return kept === "loss" ? `${played}; every move loses.` : `${played}, which keeps the ${kept}.`;
}

/** @param {Reviewed} reviewed */
function summary(reviewed) {
  const { game, moves, numbers, deciding_ply: ply, losses, skipped } = reviewed;
  const given = losses.map(({ exact, estimated }, side) => {
    if (game.unit) {
      const guess = estimated > 0 ? `, and about ${estimated} more by estimate` : "";
      return `${game.sides[side]} gave away ${count(exact, game.unit)}${guess}.`;
    }
    const slips = moves.filter((it) => it.side === side && it.exact && it.score !== it.best_score);
    const noun = moves.every((it) => it.exact) ? "mistake" : "proved mistake";
    return `${game.sides[side]} made ${count(slips.length, noun)}.`;
  });
  if (skipped > 0) given.push(`The deal of ${count(skipped, "move")} is not judged.`);
  if (ply === null) {
    const isKnown = moves.every(({ exact }) => exact);
    const opening = isKnown ? "No single move decided the game." : "No deciding move was found.";
    return [opening, ...given].join(" ");
  }
  const decided = moves[ply].exact ? "decided" : "seems to have decided";
  const move = numbers[ply] ? `Move ${numbers[ply]}` : "A pass";
  return [`${move} ${decided} the game: ${comment(reviewed, ply)}`, ...given].join(" ");
}
