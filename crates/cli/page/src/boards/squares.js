// The boards of Othello and tic-tac-toe.

import { svg } from "../dom.js";
import { axes, disc, mark, occupants, spotOf } from "./pieces.js";

/** @import { Picture, Scene } from "./board.js" */

/**
 * What both share: the squares, their names, the pieces and the filled lines.
 * @param {Scene} scene
 * @param {(side: number) => SVGElement} shape
 * @param {number} size of a piece's square
 */
function grid(scene, shape, size) {
  const { board, last_clicks } = scene.view;
  const cells = board.points.flatMap((point) => (point.spot ? { point, at: point.spot } : []));
  const [[left, columns], [top, rows]] = [0, 1].map((axis) => {
    const all = cells.map(({ at }) => at[axis]);
    return [Math.min(...all), Math.max(...all) - Math.min(...all) + 1];
  });
  const margin = 5 * Math.max(columns, rows, 3);
  const spots = cells.map(({ point, at }) => {
    const [x, y] = [at[0] - left, at[1] - top].map((index) => margin + 100 * index + 50);
    return { ...spotOf(point, { x, y, size }, scene), reach: 100 };
  });

  const style = { class: "coordinate", "font-size": 0.55 * margin };
  const { columns: letters = [], rows: numbers = [] } = axes(spots) ?? {};
  const names = [
    ...letters.map(([x, text]) => svg("text", { ...style, x, y: margin / 2 }, text)),
    ...numbers.map(([y, text]) => svg("text", { ...style, x: margin / 2, y }, text)),
  ];
  const filled = board.filled.map((line) => {
    const ends = line.flatMap(
      (at) => spots.find(({ name }) => name === board.points[at].name) ?? [],
    );
    const points = ends.map(({ x, y }) => `${x},${y}`).join(" ");
    return svg("polyline", { class: "filled", points, "stroke-width": 12 });
  });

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
  return {
    frame: { width: area.width + 2 * margin, height: area.height + 1.2 * margin, spots },
    area,
    lines,
    contents: [...filled, ...occupants(scene, spots, shape), ...names],
    last: spots.filter(({ name }) => last_clicks.includes(name)),
  };
}

/**
 * @param {string} kind
 * @param {{x: number, y: number}} centre
 * @param {number} side
 */
function square(kind, { x, y }, side) {
  const corner = { x: x - side / 2, y: y - side / 2 };
  return svg("rect", { class: kind, ...corner, width: side, height: side, rx: 6 });
}

/**
 * @param {Scene} scene
 * @returns {Picture}
 */
export function drawOthello(scene) {
  const { frame, area, lines, contents, last } = grid(scene, disc, 100);
  const art = [
    svg("rect", { class: "felt", ...area, rx: 10 }),
    svg("path", { class: "felt-line", d: lines }),
    ...contents,
    ...last.map(({ x, y }) => svg("circle", { class: "last-move", cx: x, cy: y, r: 8 })),
  ];
  return { ...frame, art, surface: "on-felt" };
}

/**
 * Three squares fill the whole board, so what they show is drawn smaller.
 * @param {Scene} scene
 * @returns {Picture}
 */
export function drawTicTacToe(scene) {
  const { frame, area, lines, contents, last } = grid(scene, mark, 66);
  const art = [
    svg("rect", { class: "tray", ...area, rx: 8 }),
    ...last.map((spot) => square("last-square", spot, 90)),
    svg("path", { class: "pencil", d: lines }),
    ...contents,
  ];
  return { ...frame, art };
}
