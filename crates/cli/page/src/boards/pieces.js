// The pieces, and what else may stand on a square or a point.

import { svg } from "../dom.js";
import { count } from "../words.js";

/** @import { Point } from "../api.js" */
/** @import { Scene, Spot } from "./board.js" */

const MOST_SEEDS = 14;

/** @param {number} side */
export function disc(side) {
  return svg("circle", { class: side === 0 ? "black" : "white", r: 40 });
}

/** @param {number} side */
export function man(side) {
  return svg("circle", { class: side === 0 ? "white" : "black", r: 38 });
}

/** @param {number} side */
export function mark(side) {
  if (side === 1) return svg("circle", { class: "nought", r: 31 });
  return svg("path", { class: "cross", d: "M-28-28 28 28M28-28-28 28" });
}

/**
 * Players who have no pieces get a number.
 * @param {number} side
 */
export function seat(side) {
  return svg("g", {}, svg("circle", { class: "seat", r: 44 }), svg("text", {}, String(side + 1)));
}

/**
 * A piece at its place, which moves into view if it was not there before.
 * @param {SVGElement} shape
 * @param {{x: number, y: number, size: number}} place
 * @param {number | null} side
 * @param {number | null | undefined} sideBefore
 */
export function placed(shape, { x, y, size }, side, sideBefore) {
  const isSame = sideBefore === undefined || sideBefore === side;
  const change = isSame ? "" : sideBefore === null ? "placed" : "flipped";
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  return svg("g", { transform }, svg("g", { class: `piece ${change}` }, shape));
}

/**
 * @param {Point} point
 * @param {{x: number, y: number, size: number}} place
 * @param {Scene} scene
 * @returns {Spot}
 */
export function spotOf({ name, piece, counters, label }, place, { sides, unit }) {
  const seeds = typeof counters === "number" && count(counters, unit ?? "counter");
  const contents = [piece !== null && sides[piece], label, seeds].filter(Boolean);
  const description = `${name}, ${contents.join(", ") || "empty"}`;
  return { ...place, name, piece, description, isInscribed: Boolean(seeds || label) };
}

/**
 * All that stands on the points, each of which is at the spot of its name.
 * @param {Scene} scene
 * @param {Spot[]} spots
 * @param {(side: number) => SVGElement} shape
 */
export function occupants({ view, before }, spots, shape) {
  const places = new Map(spots.map((spot) => [spot.name, spot]));
  const earlier = before?.points.length === view.board.points.length ? before.points : [];
  return view.board.points.flatMap(({ name, piece, counters, label }, index) => {
    const [place, text] = [places.get(name), [label, counters].join(" ").trim()];
    if (!place || (piece === null && !text)) return [];
    const body = piece !== null ? shape(piece) : typeof counters === "number" && pit(counters);
    const size = Math.min(36, 120 / text.length);
    const inscription = text && svg("text", { class: "inscription", "font-size": size }, text);
    return placed(svg("g", {}, body, inscription), place, piece, earlier[index]?.piece);
  });
}

/** @param {number} counters */
function pit(counters) {
  const seeds = Array.from({ length: Math.min(counters, MOST_SEEDS) }, (_, index) => {
    const turn = (360 * (index - (counters - 1) / 2)) / MOST_SEEDS;
    return svg("circle", { class: "seed", cy: -32, r: 5.5, transform: `rotate(${turn})` });
  });
  return svg("g", {}, svg("circle", { class: "pit", r: 43 }), ...seeds);
}

/**
 * The letter of each column and the number of each row, if the spots are named by them.
 * @param {Spot[]} spots
 */
export function axes(spots) {
  const columns = new Map(spots.map(({ name, x }) => [x, name[0]]));
  const rows = new Map(spots.map(({ name, y }) => [y, name.slice(1)]));
  const fits = spots.every(
    ({ name, x, y }) => /^[a-z]\d+$/i.test(name) && name === `${columns.get(x)}${rows.get(y)}`,
  );
  return fits ? { columns: [...columns], rows: [...rows] } : null;
}
