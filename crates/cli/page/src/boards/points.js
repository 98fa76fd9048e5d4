// Boards of points, with the edges and lines between them.

import { svg } from "../dom.js";
import { route } from "./curves.js";
import { axes, man, occupants, spotOf } from "./pieces.js";

/** @import { Point } from "../api.js" */
/** @import { Picture, Scene, Spot } from "./board.js" */

/** The longer side of the area in which the points lie. */
export const SPAN = 600;
const LARGEST_PIECE = 140;
const MARGIN = 36;
/** As many as `boards.css` has. */
const LINE_COLOURS = 6;

/**
 * Where each point lies, from 0 to `SPAN`, and the least room between two. Points with no place
 * of their own go round a circle.
 * @param {Point[]} points
 */
export function arrange(points) {
  const spots = points.flatMap(({ spot }) => (spot ? [spot] : []));
  if (spots.length < points.length) {
    const step = (2 * Math.PI) / points.length;
    const places = points.map((_, n) =>
      [Math.sin(n * step), -Math.cos(n * step)].map((it) => ((1 + it) * SPAN) / 2),
    );
    return { places, room: SPAN * Math.sin(Math.min(step / 2, 1)), isCircle: true };
  }
  const least = [0, 1].map((axis) => Math.min(...spots.map((spot) => spot[axis])));
  const steps = spots.map((spot) => spot.map((it, axis) => it - least[axis]));
  const room = SPAN / Math.max(1, ...steps.flat());
  return { places: steps.map((spot) => spot.map((it) => it * room)), room, isCircle: false };
}

/**
 * Everyone knows the lines of the usual boards. Those of a rules file need marking.
 * @param {Scene} scene
 */
export function drawMorris(scene) {
  return drawPoints(scene, man, "rules_text" in scene.options);
}

/**
 * @param {Scene} scene
 * @param {(side: number) => SVGElement} shape
 * @param {boolean} [marksLines]
 * @returns {Picture}
 */
export function drawPoints(scene, shape, marksLines = true) {
  const { points, edges, lines, filled } = scene.view.board;
  const { places, room, isCircle } = arrange(points);
  const size = Math.min(0.92 * room, LARGEST_PIECE);
  const gap = 0.45 * size;
  const lay = (/** @type {number} */ border) =>
    points.map((point, index) => {
      const [x, y] = places[index].map((it) => border + it);
      return spotOf(point, { x: MARGIN + x, y, size }, scene);
    });
  // Names and bent edges need room of their own.
  const tight = lay(0);
  const bends = [...edges, ...lines].some((it) => way(it, tight, gap).includes("Q"));
  const names = axes(tight) ? [] : tight.map((spot) => 12 + nameWidth(spot) - 0.12 * size);
  const border = 0.62 * size + Math.max(bends ? 30 : 0, ...names.map((it) => Math.max(30, it)));
  const spots = lay(border);
  const [width, height] = [0, 1].map(
    (axis) => Math.max(...places.map((it) => it[axis])) + 2 * border,
  );

  /** @type {(line: number[], kind: string, thickness: number) => SVGElement} */
  const stroke = (line, kind, thickness) =>
    svg("path", { class: kind, d: way(line, spots, gap), "stroke-width": thickness });
  /** @param {number[]} line */
  const followsEdges = (line) =>
    edges.filter((edge) => edge.every((end) => line.includes(end))).length >= line.length - 1;
  const marks = marksLines
    ? lines.map((it, n) => stroke(it, `winning colour-${n % LINE_COLOURS}`, 0.2 * size))
    : lines.filter((it) => !followsEdges(it)).map((it) => stroke(it, "alignment", 5));
  const lastMove = (/** @type {Spot} */ { x, y, isInscribed }) =>
    svg("circle", { class: "last-move", cx: x, cy: isInscribed ? y + gap : y, r: 0.07 * size });

  const centre = isCircle ? { x: MARGIN + border + SPAN / 2, y: border + SPAN / 2 } : null;
  /** @type {(spot: Spot, index: number) => number[]} */
  const away = ({ x, y }, index) => {
    if (centre) return [x - centre.x, y - centre.y];
    const ends = edges.filter((edge) => edge.includes(index)).flat();
    const others = ends.filter((end) => end !== index).map((end) => spots[end]);
    return clearest(others.map((it) => Math.atan2(it.y - y, it.x - x)));
  };
  const art = [
    svg("rect", { class: "wood", x: MARGIN, width, height, rx: 18 }),
    ...marks,
    ...edges.map((edge) => stroke(edge, "groove", 6)),
    ...filled.map((line) => stroke(line, "filled", 0.2 * size)),
    ...spots
      .filter(({ isInscribed }) => !isInscribed)
      .map(({ x, y }) => svg("circle", { class: "hole", cx: x, cy: y, r: 0.11 * size })),
    ...occupants(scene, spots, shape),
    ...spots.filter(({ name }) => scene.view.last_clicks.includes(name)).map(lastMove),
    ...(coordinates(spots, height) ?? spots.map((spot, index) => nameOf(spot, away(spot, index)))),
  ];
  return { width: width + 2 * MARGIN, height: height + MARGIN, art, spots, surface: "on-wood" };
}

/**
 * The path of an edge or a line, from one end to the other.
 * @param {number[]} line
 * @param {Spot[]} spots
 * @param {number} gap
 */
function way(line, spots, gap) {
  const stops = line.map((index) => spots[index]).sort((a, b) => a.x - b.x || a.y - b.y);
  return route(stops, spots, gap);
}

/**
 * @param {Spot[]} spots
 * @param {number} bottom
 */
function coordinates(spots, bottom) {
  const style = { class: "coordinate", "font-size": 21 };
  const named = axes(spots);
  if (!named) return null;
  return [
    ...named.columns.map(([x, text]) => svg("text", { ...style, x, y: bottom + MARGIN / 2 }, text)),
    ...named.rows.map(([y, text]) => svg("text", { ...style, x: MARGIN / 2, y }, text)),
  ];
}

/**
 * The direction that is farthest from edges at these angles, or upwards if none comes near there.
 * @param {number[]} angles
 */
function clearest(angles) {
  const nearness = (/** @type {number} */ angle) =>
    Math.max(0.5, ...angles.map((it) => Math.cos(it - angle)));
  const tried = Array.from({ length: 32 }, (_, step) => (step / 16 - 0.5) * Math.PI);
  const best = tried.reduce((a, b) => (nearness(b) < nearness(a) - 0.001 ? b : a));
  return [Math.cos(best), Math.sin(best)];
}

/**
 * The name of a point, beside it in this direction.
 * @param {Spot} spot
 * @param {number[]} direction
 */
function nameOf(spot, [across, down]) {
  const { name, x, y, size } = spot;
  const distance = Math.hypot(across, down);
  const place = {
    x: x + (across / distance) * (0.5 * size + 6 + nameWidth(spot) / 2),
    y: y + (down / distance) * (0.5 * size + 14),
  };
  return svg("text", { class: "hole", "font-size": nameHeight(spot), ...place }, name);
}

/** @param {Spot} spot */
function nameHeight({ size }) {
  return Math.min(30, 0.3 * size);
}

/**
 * About the room that a point's name takes.
 * @param {Spot} spot
 */
function nameWidth(spot) {
  return 0.62 * nameHeight(spot) * spot.name.length;
}
