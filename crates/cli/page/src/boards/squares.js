// The boards of Othello and tic-tac-toe.

import { svg } from "../dom.js";
import { placed } from "./board.js";

/** @import { Picture, Scene } from "./board.js" */

/** @param {number} side */
export function disc(side) {
  return svg("circle", { class: side === 0 ? "black" : "white", r: 40 });
}

/** @param {number} side */
export function mark(side) {
  if (side === 1) return svg("circle", { class: "nought", r: 31 });
  return svg("path", { class: "cross", d: "M-28-28 28 28M28-28-28 28" });
}

/**
 * What the two boards share: the squares, their coordinates and the pieces.
 * @param {Scene} scene
 * @param {string[]} names of the pieces
 * @param {(side: number) => SVGElement} shape
 * @param {number} size of a piece's square
 */
function grid({ view, before }, names, shape, size) {
  const { points } = view.board;
  const [columns, rows] = (points.at(-1)?.spot ?? [0, 0]).map((last) => last + 1);
  const margin = 5 * Math.max(columns, rows, 3);
  const spots = points.map(({ name, spot, piece }) => {
    const [x, y] = (spot ?? [0, 0]).map((index) => margin + 100 * index + 50);
    const description = `${name}, ${piece === null ? "empty" : names[piece]}`;
    return { name, x, y, size: 100, piece, description };
  });
  const style = { class: "coordinate", "font-size": 0.55 * margin };
  const coordinates = spots.flatMap(({ name, x, y }, index) => [
    ...(index < columns ? [svg("text", { ...style, x, y: margin / 2 }, name[0])] : []),
    ...(index % columns === 0 ? [svg("text", { ...style, x: margin / 2, y }, name[1])] : []),
  ]);
  const earlier = before?.points.length === points.length ? before.points : [];
  const pieces = spots.flatMap(({ x, y, piece }, index) =>
    piece === null ? [] : placed(shape(piece), { x, y, size }, piece, earlier[index]?.piece),
  );
  const area = { x: margin, y: margin, width: 100 * columns, height: 100 * rows };
  const lines = [
    ...Array.from(
      { length: columns - 1 },
      (_, n) => `M${margin + 100 * (n + 1)} ${margin}v${area.height}`,
    ),
    ...Array.from(
      { length: rows - 1 },
      (_, n) => `M${margin} ${margin + 100 * (n + 1)}h${area.width}`,
    ),
  ].join("");
  const last = spots.find(({ name }) => view.last_clicks.includes(name));
  const frame = { width: area.width + 2 * margin, height: area.height + 1.2 * margin, spots };
  return { frame, area, lines, coordinates, pieces, last };
}

/**
 * @param {Scene} scene
 * @returns {Picture}
 */
export function drawOthello(scene) {
  const { frame, area, lines, coordinates, pieces, last } = grid(
    scene,
    ["black", "white"],
    disc,
    100,
  );
  const art = [
    svg("rect", { class: "felt", ...area, rx: 10 }),
    svg("path", { class: "felt-line", d: lines }),
    ...coordinates,
    ...pieces,
  ];
  if (last) art.push(svg("circle", { class: "last-move", cx: last.x, cy: last.y, r: 8 }));
  return { ...frame, art };
}

/**
 * @param {Scene} scene
 * @returns {Picture}
 */
export function drawTicTacToe(scene) {
  const { frame, area, lines, coordinates, pieces, last } = grid(scene, ["X", "O"], mark, 66);
  const filled = scene.view.board.filled.map((line) => {
    const points = line.map((index) => `${frame.spots[index].x},${frame.spots[index].y}`).join(" ");
    return svg("polyline", { class: "filled", points, "stroke-width": 12 });
  });
  /** @type {SVGElement[]} */
  const art = [svg("rect", { class: "tray", ...area, rx: 8 })];
  if (last) {
    const square = { x: last.x - 45, y: last.y - 45, width: 90, height: 90, rx: 6 };
    art.push(svg("rect", { class: "last-square", ...square }));
  }
  art.push(svg("path", { class: "pencil", d: lines }), ...coordinates, ...filled, ...pieces);
  // Three squares fill the whole board, so what they show of a move is drawn smaller.
  return { ...frame, spots: frame.spots.map((spot) => ({ ...spot, size: 66, reach: 100 })), art };
}
