// Boards on which the players take the lines between points, as in Sim.

import { svg } from "../dom.js";
import { paint, spotOf } from "./pieces.js";
import { SPAN, arrange } from "./points.js";

/** @import { Picture, Scene } from "./board.js" */
/** @import { Place } from "./curves.js" */

const BORDER = 50;
const HANDLE = 64;
/** Where along its line a handle may sit. The middle is best, unless another line runs by there. */
const SEATS = [0.5, 0.42, 0.58, 0.36, 0.64, 0.3, 0.7, 0.2, 0.8, 0.14, 0.86];

/**
 * @param {Scene} scene
 * @returns {Picture}
 */
export function drawStrands(scene) {
  const { board, last_clicks } = scene.view;
  const vertices = board.points.filter(({ between }) => !between);
  const laid = arrange(vertices).places;
  const [left, top] = [0, 1].map((axis) => Math.min(...laid.map((it) => it[axis])) - BORDER);
  const places = laid.map(([x, y]) => ({ x: x - left, y: y - top }));
  const strands = board.points.flatMap((point, index) => {
    const ends = point.between?.map((end) => places[vertices.indexOf(board.points[end])]);
    return ends?.every(Boolean) ? { point, index, ends } : [];
  });
  /** @type {(ends: Place[], looks: Record<string, string | number>) => SVGElement} */
  const line = ([from, to], looks) =>
    svg("path", { ...looks, d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
  const ink = (/** @type {number} */ side) => ({
    class: "strand",
    stroke: paint(scene.colours[side]),
  });

  const spots = strands.map(({ point, ends }) => {
    const others = strands.map((it) => it.ends).filter((it) => it !== ends);
    const room = (/** @type {Place} */ place) =>
      Math.min(0.6 * HANDLE, ...others.map((other) => distance(place, other)));
    const handle = SEATS.map((it) => along(ends, it)).reduce((a, b) => (room(b) > room(a) ? b : a));
    const own = ends.map(({ x, y }) => ({
      x: ((x - handle.x) * 100) / HANDLE,
      y: ((y - handle.y) * 100) / HANDLE,
    }));
    return {
      ...spotOf(point, { ...handle, size: HANDLE }, scene),
      outline: band(own),
      ghost: (/** @type {number} */ side) => line(own, ink(side)),
    };
  });
  const isMarked = (/** @type {number} */ index) =>
    board.filled.length > 0
      ? board.filled.some((it) => it.includes(index))
      : last_clicks.includes(board.points[index].name);
  const [width, height] = [
    Math.max(...places.map(({ x }) => x)) + BORDER,
    Math.max(...places.map(({ y }) => y)) + BORDER,
  ];
  const size = Math.min(24, SPAN / vertices.length / 2);
  const art = [
    svg("rect", { class: "wood", width, height, rx: 18 }),
    ...strands.map(({ ends }) => line(ends, { class: "alignment", "stroke-width": 5 })),
    ...strands
      .filter(({ index }) => isMarked(index))
      .map(({ ends }) => line(ends, { class: "halo" })),
    ...strands.flatMap(({ point: { piece }, ends }) =>
      piece === null ? [] : line(ends, ink(piece)),
    ),
    ...places.flatMap(({ x, y }, index) => [
      svg("circle", { class: "hole", cx: x, cy: y, r: size }),
      svg("text", { class: "vertex", x, y, "font-size": size }, vertices[index].name),
    ]),
  ];
  return { width, height, art, spots, surface: "on-wood" };
}

/**
 * @param {Place[]} ends
 * @param {number} share
 */
function along([from, to], share) {
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/**
 * @param {Place} place
 * @param {Place[]} ends of a line
 */
function distance({ x, y }, [from, to]) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const share = ((x - from.x) * across + (y - from.y) * down) / (across ** 2 + down ** 2);
  const closest = along([from, to], Math.min(1, Math.max(0, share)));
  return Math.hypot(closest.x - x, closest.y - y);
}

/**
 * What takes the clicks of a line: a band that is widest at its handle, which lies at 0.
 * @param {Place[]} ends
 */
function band([from, to]) {
  const scale = 50 / Math.hypot(to.x - from.x, to.y - from.y);
  const [x, y] = [(from.y - to.y) * scale, (to.x - from.x) * scale];
  return `M${from.x} ${from.y}L${x} ${y}L${to.x} ${to.y}L${-x} ${-y}z`;
}
