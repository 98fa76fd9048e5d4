// Morris boards, drawn from their points, edges and lines.

import { svg } from "../dom.js";
import { placed } from "./board.js";

/** @import { Point } from "../api.js" */
/** @import { Picture, Scene } from "./board.js" */

/** The longer side of the area in which the points lie. */
const SPAN = 600;
const LARGEST_PIECE = 140;
const MARGIN = 36;

/** @param {number} side */
export function man(side) {
  return svg("circle", { class: side === 0 ? "white" : "black", r: 38 });
}

/**
 * Where each point lies, from 0 to `SPAN`, and the least room between two. Points whose names are
 * no coordinates go round a circle, where no edge runs through a third.
 * @param {Point[]} points
 */
function arrange(points) {
  const spots = points.flatMap(({ spot }) => (spot ? [spot] : []));
  if (spots.length < points.length) {
    const step = (2 * Math.PI) / points.length;
    const places = points.map((_, n) =>
      [Math.sin(n * step), -Math.cos(n * step)].map((it) => ((1 + it) * SPAN) / 2),
    );
    return { places, room: SPAN * Math.sin(Math.min(step / 2, 1)), isGrid: false };
  }
  const least = [0, 1].map((axis) => Math.min(...spots.map((spot) => spot[axis])));
  const steps = spots.map((spot) => spot.map((it, axis) => it - least[axis]));
  const room = SPAN / Math.max(1, ...steps.flat());
  return { places: steps.map((spot) => spot.map((it) => it * room)), room, isGrid: true };
}

/**
 * @param {Scene} scene
 * @returns {Picture}
 */
export function drawMorris({ view, before }) {
  const { points, edges, lines, filled } = view.board;
  const { places, room, isGrid } = arrange(points);
  const size = Math.min(0.92 * room, LARGEST_PIECE);
  const border = 0.62 * size + (isGrid ? 0 : 30);
  const spots = points.map(({ name, piece }, index) => ({
    name,
    piece,
    size,
    x: MARGIN + border + places[index][0],
    y: border + places[index][1],
    description: `${name}, ${piece === null ? "empty" : ["white", "black"][piece]}`,
  }));
  const [width, height] = [0, 1].map(
    (axis) => Math.max(...places.map((it) => it[axis])) + 2 * border,
  );

  /** The points of a line, in order from one end. @param {number[]} line */
  const ordered = (line) =>
    line.toSorted((a, b) => spots[a].x - spots[b].x || spots[a].y - spots[b].y);
  /** @type {(line: number[], kind: string, thickness: number, dashes?: string) => SVGElement} */
  const stroke = (line, kind, thickness, dashes) =>
    svg("polyline", {
      class: kind,
      points: ordered(line)
        .map((index) => `${spots[index].x},${spots[index].y}`)
        .join(" "),
      "stroke-width": thickness,
      "stroke-dasharray": dashes ?? null,
    });
  /** @param {number[]} line */
  const followsEdges = (line) =>
    edges.filter((edge) => edge.every((end) => line.includes(end))).length >= line.length - 1;

  const earlier = before?.points.length === points.length ? before.points : [];
  const art = [
    svg("rect", { class: "wood", x: MARGIN, width, height, rx: 18 }),
    ...lines.filter((it) => !followsEdges(it)).map((it) => stroke(it, "alignment", 5, "0 14")),
    ...edges.map((edge) => stroke(edge, "groove", 6)),
    ...filled.map((line) => stroke(line, "filled", 0.2 * size)),
    ...spots.map(({ x, y }) => svg("circle", { class: "hole", cx: x, cy: y, r: 0.11 * size })),
    ...spots.flatMap((spot, index) =>
      spot.piece === null ? [] : placed(man(spot.piece), spot, spot.piece, earlier[index]?.piece),
    ),
    ...spots
      .filter(({ name }) => view.last_clicks.includes(name))
      .map(({ x, y }) => svg("circle", { class: "last-move", cx: x, cy: y, r: 0.07 * size })),
    ...(isGrid ? coordinates(spots, height) : names(spots, MARGIN + width / 2, height / 2)),
  ];
  return { width: width + 2 * MARGIN, height: height + MARGIN, art, spots };
}

/**
 * @param {{name: string, x: number, y: number}[]} spots
 * @param {number} bottom
 */
function coordinates(spots, bottom) {
  const style = { class: "coordinate", "font-size": 21 };
  const columns = new Map(spots.map(({ name, x }) => [x, name[0]]));
  const rows = new Map(spots.map(({ name, y }) => [y, name.slice(1)]));
  return [
    ...[...columns].map(([x, text]) => svg("text", { ...style, x, y: bottom + MARGIN / 2 }, text)),
    ...[...rows].map(([y, text]) => svg("text", { ...style, x: MARGIN / 2, y }, text)),
  ];
}

/**
 * The name of each point of a circle, just outside it.
 * @param {{name: string, x: number, y: number, size: number}[]} spots
 * @param {number} centreX
 * @param {number} centreY
 */
function names(spots, centreX, centreY) {
  return spots.map(({ name, x, y, size }) => {
    const outwards = 1 + (0.5 * size + 18) / (SPAN / 2);
    const place = { x: centreX + (x - centreX) * outwards, y: centreY + (y - centreY) * outwards };
    return svg("text", { class: "hole", "font-size": 24, ...place }, name);
  });
}
