// What the learner knew of each square, and why it chose the one that it did.
//
// It tries a square until its hope falls behind, so training leaves all hopes nearly equal. They
// are shown with enough decimals to tell the highest, beside the results, which do differ.

import { svg } from "../dom.js";
import { count, percent } from "../words.js";

/** @import { Note } from "../boards/board.js" */

/** @typedef {{move: string, wins: number, losses: number, ties: number, hope: number}} SquareRecord */

export const LEGEND = `Each square has its share of wins, its rating, and the games won · tied · \
lost. Ratings end up close, as it tries a square until that one falls behind.`;

const DECIMALS = [3, 4, 5, 6, 7, 8];

/** @param {SquareRecord} record */
function gamesOf({ wins, ties, losses }) {
  return wins + ties + losses;
}

/** @param {SquareRecord} record */
function shareOf(record) {
  return record.wins / Math.max(1, gamesOf(record));
}

/**
 * The square with the second highest rating, and the decimals that tell it from the highest.
 * @param {SquareRecord[]} records
 */
function runnerUp(records) {
  const ranked = records.toSorted((a, b) => b.hope - a.hope);
  const next = ranked.find(({ hope }) => hope < ranked[0].hope);
  const tells = (/** @type {number} */ it) => next?.hope.toFixed(it) !== ranked[0].hope.toFixed(it);
  return { next, decimals: next ? (DECIMALS.find(tells) ?? DECIMALS[0]) : DECIMALS[0] };
}

/**
 * @param {SquareRecord[]} records
 * @param {string} move the one chosen by them
 */
export function reason(records, move) {
  const chosen = records.find((it) => it.move === move);
  if (!chosen || records.length === 1) return `It had only ${move} left.`;
  if (gamesOf(chosen) === 0) return `It chose ${move}, which it had never tried.`;
  const { next, decimals } = runnerUp(records);
  const rating = chosen.hope.toFixed(decimals);
  const rival = next ? `, against ${next.hope.toFixed(decimals)} for ${next.move}` : "";
  const record = `${percent(shareOf(chosen))} of ${count(gamesOf(chosen), "game")}`;
  const isRetry = records.some((it) => shareOf(it) > shareOf(chosen));
  const past = isRetry
    ? `It has won only ${record} there, and gives it another try.`
    : `It has won ${record} there.`;
  return `It chose ${move} for the highest rating, ${rating}${rival}. ${past}`;
}

/**
 * What to show on each square.
 * @param {SquareRecord[]} records
 * @param {string[]} taken the squares whose marks cover their middles
 * @returns {Map<string, Note>}
 */
export function notes(records, taken) {
  const { decimals } = runnerUp(records);
  return new Map(records.map((it) => [it.move, note(it, decimals, taken.includes(it.move))]));
}

/**
 * @param {SquareRecord} record
 * @param {number} decimals
 * @param {boolean} isTaken
 */
function note(record, decimals, isTaken) {
  const { wins, ties, losses, hope } = record;
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const isTried = gamesOf(record) > 0;
  const tally = isTried ? [wins, ties, losses].map(compact.format).join(" · ") : "never tried";
  const [share, rating] = [isTried ? percent(shareOf(record)) : "–", hope.toFixed(decimals)];
  const opacity = 0.35 * shareOf(record) ** 3;
  const figures = isTaken
    ? [
        svg("text", { class: "share small", x: -62, y: -53 }, share),
        svg("text", { class: "rating small", x: 62, y: -53 }, rating),
      ]
    : [
        svg("text", { class: "share", y: -16 }, share),
        svg("text", { class: "rating", y: 18 }, rating),
      ];
  const picture = svg(
    "g",
    { class: "square-record" },
    svg("rect", { class: "heat", x: -68, y: -68, width: 136, height: 136, rx: 9, opacity }),
    ...figures,
    svg("text", { class: "tally", y: 53 }, tally),
  );
  const history = isTried ? `won ${wins}, tied ${ties} and lost ${losses}` : tally;
  return { picture, words: `the learner rates it ${rating}; ${history}` };
}
