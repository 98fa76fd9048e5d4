// Numbers and values, as people read them.

/** @import { Progress, Value } from "./api.js" */

/** @type {Record<string, string>} */
const PLURALS = { ply: "plies", penny: "pennies" };

/** @param {number | bigint} number */
export function digits(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number | bigint} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${digits(number)} ${Number(number) === 1 ? noun : (PLURALS[noun] ?? `${noun}s`)}`;
}

/** @param {number} number */
export function signed(number) {
  return number > 0 ? `+${number}` : String(number).replace("-", "−");
}

/**
 * @param {number} share
 * @param {number} [decimals]
 */
export function percent(share, decimals = 0) {
  return `${(100 * share).toFixed(decimals)}%`;
}

/**
 * An estimate between a loss and a win, as the chance to win. A draw counts half.
 * @param {number} estimate
 */
export function chance(estimate) {
  return percent(Math.min(Math.max((1 + estimate) / 2, 0.01), 0.99));
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {Progress} progress
 * @param {number} seconds
 */
export function effort(progress, seconds) {
  if (progress.waiting) return "Waiting for other searches…";
  const phase = capitalised(progress.phase ?? "searching");
  return `${phase}: ${count(progress.nodes, "position")}, ${seconds.toFixed(0)} s`;
}

/** @param {number} score */
export function outcomeOf(score) {
  return ["loss", "draw", "win"][Math.sign(score) + 1];
}

/**
 * A value in a few characters, in words, and as CSS classes. Each of the three tells an estimate
 * from a proof. `rank` is greater for a better value.
 * @typedef {{brief: string, words: string, classes: string, rank: number}} Label
 * @param {Value} value
 * @param {string | null} unit what the game's scores count
 * @returns {Label}
 */
export function label({ outcome, score, plies, estimate }, unit) {
  const points = score ?? 0;
  if (outcome === null) {
    const leaning = outcomeOf(points);
    const guess = { classes: `estimate ${leaning}`, rank: points };
    if (score === null) return { ...guess, brief: "?", words: "not known" };
    if (unit) {
      return { ...guess, brief: `≈${signed(score)}`, words: `about ${signed(score)}, an estimate` };
    }
    if (estimate !== undefined && Math.abs(estimate) < 1) {
      const words = `${chance(estimate)} chance to win, an estimate`;
      return { ...guess, brief: `≈${chance(estimate)}`, words, rank: estimate };
    }
    if (score === 0) return { ...guess, brief: "≈D", words: "about even, an estimate" };
    const brief = `≈${leaning[0].toUpperCase()}`;
    return { ...guess, brief, words: `likely a ${leaning}, an estimate` };
  }
  if (unit) {
    const margin = points ? ` by ${count(Math.abs(points), unit)}` : "";
    return { brief: signed(points), words: outcome + margin, classes: outcome, rank: points };
  }
  // A short win is the better one, and so is a long loss.
  const rank = points * (1 + 1 / (1 + (plies ?? Infinity)));
  const brief = outcome[0].toUpperCase() + (plies && plies < 1000 ? plies : "");
  const distance = plies && Number.isSafeInteger(plies) ? ` in ${count(plies, "ply")}` : "";
  return { brief, words: outcome + distance, classes: outcome, rank };
}
