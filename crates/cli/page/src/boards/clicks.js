// Which moves a series of clicks makes, or begins.

/** @import { LegalMove } from "../api.js" */
/** @import { Spot } from "./board.js" */

/** @typedef {LegalMove & {isAnyOrder: boolean}} Way */

/**
 * The moves that begin with a click on one of these spots. One that only covers empty spots, as a
 * domino does, takes them in any order, unless the order tells it from another.
 * @param {LegalMove[]} moves
 * @param {Spot[]} spots
 * @returns {Way[]}
 */
export function waysOf(moves, spots) {
  const names = new Set(spots.map(({ name }) => name));
  const empty = new Set(spots.filter(isEmpty).map(({ name }) => name));
  const setOf = (/** @type {LegalMove} */ { clicks }) => JSON.stringify(clicks.toSorted());
  const bySet = Map.groupBy(moves, setOf);
  return moves
    .filter(({ clicks }) => names.has(clicks[0]))
    .map((move) => ({
      ...move,
      isAnyOrder:
        bySet.get(setOf(move))?.length === 1 &&
        new Set(move.clicks.filter((name) => empty.has(name))).size === move.clicks.length,
    }));
}

/** @param {Spot} spot */
export function isEmpty({ piece, isFilled, isInscribed }) {
  return piece === null && !isFilled && !isInscribed;
}

/**
 * The moves that `picked` makes, and for each click that may follow, the moves that go on with it.
 * @param {Way[]} ways
 * @param {string[]} picked
 */
export function after(ways, picked) {
  /** @type {Way[]} */
  const made = [];
  /** @type {Map<string, Way[]>} */
  const onward = new Map();
  for (const way of ways) {
    const { clicks, isAnyOrder } = way;
    if (!picked.every((it, at) => (isAnyOrder ? clicks.includes(it) : clicks[at] === it))) continue;
    const next = isAnyOrder
      ? clicks.filter((name) => !picked.includes(name))
      : clicks.slice(picked.length, picked.length + 1);
    if (next.length === 0) made.push(way);
    for (const name of next) onward.set(name, [...(onward.get(name) ?? []), way]);
  }
  return { made, onward };
}
