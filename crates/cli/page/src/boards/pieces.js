// The pieces, and what else may stand on a square or a point.

import { svg } from "../dom.js";
import { count } from "../words.js";

/** @import { Point } from "../api.js" */
/** @import { Scene, Spot } from "./board.js" */

const MOST_SEEDS = 14;
const FILLINGS = { neutral: "nobody’s piece", blocked: "blocked", tile: "covered" };

/** Softer than the colours that SVG has by these names. @type {Record<string, string>} */
const TONES = {
  black: "#191c21",
  white: "#fbfaf6",
  red: "#d2372f",
  blue: "#1f6fd0",
  green: "#1f8a4c",
};

/** @param {string} colour a name that SVG knows, in small letters */
export function paint(colour) {
  return Object.hasOwn(TONES, colour) ? TONES[colour] : colour;
}

/** @param {string} colour */
export function ownPiece(colour) {
  const isPlain = colour === "black" || colour === "white";
  return svg("circle", { class: isPlain ? colour : "coloured", fill: paint(colour), r: 40 });
}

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
export function spotOf({ name, piece, counters, label, filling }, place, { sides, unit }) {
  const seeds = typeof counters === "number" && count(counters, unit ?? "counter");
  const contents = [
    piece !== null && sides[piece],
    filling && FILLINGS[filling],
    label,
    seeds,
  ].filter(Boolean);
  const description = `${name}, ${contents.join(", ") || "empty"}`;
  return {
    ...place,
    name,
    piece,
    description,
    isFilled: Boolean(filling),
    isInscribed: Boolean(seeds || label),
  };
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
  return view.board.points.flatMap((point, index) => {
    const place = places.get(point.name);
    const content = place && contentOf(point, shape);
    if (!content) return [];
    // What is no side's piece moves into view as one does.
    const was = earlier[index];
    if (point.filling) return placed(content, place, 0, was && !was.filling ? null : 0);
    return placed(content, place, point.piece, was?.piece);
  });
}

/**
 * @param {Point} point
 * @param {(side: number) => SVGElement} shape
 */
function contentOf({ piece, counters, label, filling }, shape) {
  const text = [label, counters].join(" ").trim();
  if (filling === "neutral" && /^[xo]$/i.test(text)) return mark(Number(/o/i.test(text)));
  if (filling === "blocked" || filling === "tile") {
    const block = svg("rect", { class: "block", x: -36, y: -36, width: 72, height: 72, rx: 12 });
    const cross = filling === "blocked" && svg("path", { d: "M-17-17 17 17M17-17-17 17" });
    return svg("g", { class: "blocked" }, block, cross);
  }
  if (piece === null && !filling && !text) return null;
  const ground = filling ? ownPiece("gray") : typeof counters === "number" && pit(counters);
  const size = Math.min(36, 120 / text.length);
  const inscription = text && svg("text", { class: "inscription", "font-size": size }, text);
  return svg("g", {}, piece === null ? ground : shape(piece), inscription);
}

/**
 * The way that the last move took over these spots, if it had several.
 * @param {Scene} scene
 * @param {Spot[]} spots
 */
export function trail({ view }, spots) {
  const stops = view.last_clicks.flatMap((click) => spots.find(({ name }) => name === click) ?? []);
  const points = stops.map(({ x, y }) => `${x},${y}`).join(" ");
  return stops.length > 1 ? [svg("polyline", { class: "trail", points })] : [];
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
