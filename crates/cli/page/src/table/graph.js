// The graph of a review: the first side's score after each move.

import { chart } from "../chart.js";
import { svg } from "../dom.js";
import { outcomeOf, signed } from "../words.js";

/** @import { Axis } from "../chart.js" */
/** @import { Reviewed } from "./review.js" */

/** A finger needs more room than the ring takes. */
const RING_REACH = 14;

/**
 * @param {Reviewed} reviewed
 * @param {number} width
 * @param {number | null} at the ply on the board, if that shows this game
 * @param {(at: number) => void} goTo
 */
export function graph({ game, moves, numbers, deciding_ply }, width, at, goTo) {
  /** @type {(side: number, score: number | null) => number | null} */
  const forFirst = (side, score) => score && (side === 0 ? score : -score);
  const scores = [
    forFirst(moves[0].side, moves[0].best_score),
    ...moves.map((it) => forFirst(it.side, it.estimate ?? it.score)),
  ];
  const every = [1, 2, 5, 10, 20, 50, 100].find((step) => moves.length <= 8 * step) ?? 500;
  const ticks = [...scores.keys()].filter((ply) => (numbers[ply - 1] ?? NaN) % every === 0);
  const { root, x, y, trace, top, bottom } = chart(
    { width, height: 190, description: `The score of ${game.sides[0]} after each move` },
    { from: 0, to: moves.length, ticks, format: (ply) => String(numbers[ply - 1]) },
    scoreAxis(Math.max(1, ...scores.map((it) => Math.abs(it ?? 0))), game.unit),
  );
  root.append(svg("path", { class: "level", d: `M${x(0)} ${y(0)}H${x(moves.length)}` }));
  if (at !== null) root.append(svg("path", { class: "cursor", d: `M${x(at)} ${top}V${bottom}` }));
  moves.forEach(({ exact }, ply) => {
    const [from, to] = scores.slice(ply, ply + 2);
    if (from === null || to === null) return;
    const ends = [from, to].map((score, end) => [ply + end, score]);
    root.append(trace(exact ? "proved" : "guessed", ends));
  });
  root.addEventListener("click", ({ clientX, target }) => {
    const across = clientX - root.getBoundingClientRect().left;
    const isRing = target instanceof Element && target.matches(".reach");
    goTo(isRing ? (deciding_ply ?? 0) : Math.round((across - x(0)) / (x(1) - x(0))));
  });
  if (deciding_ply !== null) {
    const centre = { cx: x(deciding_ply), cy: y(scores[deciding_ply] ?? 0) };
    root.append(
      svg("circle", { class: "decisive", ...centre, r: 7 }),
      svg("circle", { class: "reach", ...centre, r: RING_REACH }),
    );
  }
  return root;
}

/**
 * @param {number} most the size of the largest score
 * @param {string | null} unit
 * @returns {Axis}
 */
function scoreAxis(most, unit) {
  if (!unit) return { from: -most, to: most, ticks: [-most, 0, most], format: outcomeOf };
  const reach = 8 * Math.ceil(most / 8);
  const ticks = [-1, -0.5, 0, 0.5, 1].map((it) => it * reach);
  return { from: -reach, to: reach, ticks, format: signed };
}
