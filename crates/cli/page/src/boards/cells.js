// Boards of squares or hexagons, which may have holes, layers, goals and pieces that span cells.

import { svg } from "../dom.js";
import { occupants, ownPiece, paint, spotOf, trail } from "./pieces.js";

/** @import { Board, Point, Region } from "../api.js" */
/** @import { Picture, Scene, Spot } from "./board.js" */
/** @import { Place } from "./curves.js" */

/** Each fills the room of a cell whose neighbours are 100 away. */
const SQUARE = "M-50-50h100v100h-100z";
const HEXAGON = "M-50-28.87l50-28.87 50 28.87v57.74l-50 28.87-50-28.87z";
const ROW_OF_HEXAGONS = 86.6;
/** How far a goal shows from under its cells. */
const GOAL_WIDTH = 15;
const COORDINATES = /^([a-z])(\d+)(.*)$/i;

/**
 * @param {Scene} scene
 * @returns {Picture}
 */
export function drawCells(scene) {
  const { board, last_clicks } = scene.view;
  const isHexagonal = board.kind === "hexagons";
  const outline = isHexagonal ? HEXAGON : SQUARE;
  const places = arrange(board);
  const extent = Math.max(...places.flatMap(({ x, y }) => [x, y])) + 100;
  const lettering = Math.max(13, extent / 30);
  const rim = (isHexagonal ? 58 : 50) + (board.goals ? GOAL_WIDTH : 0) + 5;
  const margin = rim + 1.7 * lettering;
  const spots = board.points.map((point, index) => {
    const [x, y] = [places[index].x + margin, places[index].y + margin];
    const column = board.drops ? `${point.layer} ${point.spot?.[0]}` : undefined;
    return { ...spotOf(point, { x, y, size: 100 }, scene), outline, column };
  });
  /** @type {(place: Place, looks: Record<string, string>) => SVGElement} */
  const cell = ({ x, y }, looks) =>
    svg("path", { ...looks, d: outline, transform: `translate(${x} ${y})` });

  const goals = (board.goals ?? []).flatMap(({ side, points }) => {
    const cells = points.map((index) => spots[index]);
    const step = outward(cells, spots);
    const colour = side === null ? "gold" : paint(scene.colours[side]);
    return cells.map(({ x, y }) => ({ x: x + step.x, y: y + step.y, colour }));
  });
  const isTiled = new Set(board.tiles?.flatMap(({ points }) => points.map((it) => spots[it])));
  const loose = spots.filter((spot) => !isTiled.has(spot));
  const dark = colourOfA1(board);
  /** @param {Spot} spot @param {number} index */
  const ground = (spot, index) => {
    const [column, row] = board.points[index].spot ?? [0, 0];
    const shade = !isHexagonal && ((column + row) & 1) === dark ? "dark" : "";
    const isInLine = board.filled.some((line) => line.includes(index));
    const state = isInLine ? "in-line" : last_clicks.includes(spot.name) ? "last" : shade;
    return cell(spot, { class: `cell ${state}` });
  };
  const art = [
    ...[...spots, ...goals].map((place) => cell(place, { class: "frame" })),
    ...goals.map((goal) => cell(goal, { class: "goal", fill: goal.colour })),
    ...spots.map(ground),
    ...trail(scene, loose),
    ...(board.tiles ?? []).map((region) => tile(region, spots, scene)),
    ...occupants(scene, loose, (side) => ownPiece(scene.colours[side])),
    ...names(board, spots, { rim, lettering }),
  ];
  const [right, bottom] = [
    Math.max(...spots.map(({ x }) => x)),
    Math.max(...spots.map(({ y }) => y)),
  ];
  return { width: right + margin, height: bottom + rim + 2, art, spots, surface: "on-wood" };
}

/**
 * Whether a1 has an odd or an even sum of its column and row, even where the board has a hole there.
 * @param {Board} board
 */
function colourOfA1({ points: [{ name, spot }] }) {
  const [, letter = "a", number = "1"] = COORDINATES.exec(name) ?? [];
  const [column, row] = spot ?? [0, 0];
  const stepsFromA1 = letter.toLowerCase().charCodeAt(0) - "a".charCodeAt(0) + Number(number) - 1;
  return (column + row + stepsFromA1) & 1;
}

/**
 * The centre of each cell, from 0. Layers make a block, which suits a narrow screen too.
 * @param {Board} board
 * @returns {Place[]}
 */
function arrange({ kind, points }) {
  const flat = points.map(({ spot }) => {
    const [column, row] = spot ?? [0, 0];
    const isSlanted = kind === "hexagons";
    return [100 * column + (isSlanted ? 50 * row : 0), (isSlanted ? ROW_OF_HEXAGONS : 100) * row];
  });
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const all = flat.map((place) => place[axis]);
    return [Math.min(...all), Math.max(...all) - Math.min(...all) + 180];
  });
  const across = Math.ceil(Math.sqrt(1 + Math.max(...points.map(({ layer }) => layer ?? 0))));
  return points.map(({ layer = 0 }, index) => ({
    x: flat[index][0] - left + width * (layer % across),
    y: flat[index][1] - top + height * Math.floor(layer / across),
  }));
}

/**
 * A short step from a goal away from the middle of the board, at a right angle to its length.
 * @param {Place[]} goal
 * @param {Place[]} board
 */
function outward(goal, board) {
  /** @type {(places: Place[], axis: "x" | "y") => number} */
  const mean = (places, axis) => places.reduce((sum, it) => sum + it[axis], 0) / places.length;
  let [x, y] = [mean(goal, "x") - mean(board, "x"), mean(goal, "y") - mean(board, "y")];
  const ends = goal.toSorted((a, b) => a.x - b.x || a.y - b.y);
  const [first, last] = [ends[0], ends[ends.length - 1]];
  if (first !== last) {
    const sign = Math.sign((first.y - last.y) * x + (last.x - first.x) * y);
    [x, y] = [sign * (first.y - last.y), sign * (last.x - first.x)];
  }
  const scale = GOAL_WIDTH / Math.max(1, Math.hypot(x, y));
  return { x: x * scale, y: y * scale };
}

/**
 * A piece that spans cells: a thick stroke between each two of them that are neighbours.
 * @param {Region} region
 * @param {Spot[]} spots
 * @param {Scene} scene
 */
function tile({ side, points }, spots, { colours }) {
  const cells = points.map((index) => spots[index]);
  const links = cells.flatMap((from) =>
    cells
      .filter((to) => Math.hypot(to.x - from.x, to.y - from.y) < 101)
      .map((to) => `M${from.x} ${from.y}L${to.x} ${to.y}`),
  );
  const [d, stroke] = [links.join(""), paint(colours[side ?? 0])];
  return svg("g", { class: "tile" }, svg("path", { class: "rim", d }), svg("path", { d, stroke }));
}

/**
 * Letters above the columns and numbers before the rows, if the cells are named by them. If not,
 * each cell shows its name.
 * @param {Board} board
 * @param {Spot[]} spots
 * @param {{rim: number, lettering: number}} sizes
 */
function names({ kind, points }, spots, { rim, lettering }) {
  const away = rim + 0.75 * lettering;
  const slant = kind === "hexagons" ? 50 / ROW_OF_HEXAGONS : 0;
  // Where columns begin at the left edge, as on a hexagon, the numbers make way for their letters.
  const corner = spots.reduce((a, b) => (b.y < a.y || (b.y === a.y && b.x < a.x) ? b : a));
  const isLeftTaken = slant > 0 && spots.some(({ x }) => x < corner.x);
  /** @type {Map<string, Place & {text: string}>} */
  const labels = new Map();
  /** @type {(point: Point, index: number) => boolean} */
  const fits = ({ name, spot, layer }, index) => {
    const [, letter, number, rest] = COORDINATES.exec(name) ?? [];
    if (!letter || (rest && layer === undefined)) return false;
    const { x, y } = spots[index];
    const own = {
      [`${layer} column ${spot?.[0]}`]: { text: letter, x: x - slant * away, y: y - away },
      [`${layer} row ${spot?.[1]}`]: { text: number, x: isLeftTaken ? x + away : x - away, y },
      [`${layer} layer`]: { text: rest && `${rest}:`, x: x - away, y: y - away },
    };
    return Object.entries(own).every(([key, label]) => {
      const { text, x: left, y: top } = labels.get(key) ?? label;
      const outermost = isLeftTaken && key.includes("row") ? Math.max : Math.min;
      labels.set(key, { text, x: outermost(left, label.x), y: Math.min(top, label.y) });
      return text === label.text;
    });
  };
  if (!points.every(fits)) {
    const [left, up] = slant ? [44, 26] : [45, 39];
    return spots.map(({ name, x, y }) =>
      svg("text", { class: "corner", x: x - left, y: y - up }, name),
    );
  }
  return [...labels].map(([key, { text, x, y }]) => {
    const classes = key.endsWith("layer") ? "coordinate layer" : "coordinate";
    return svg("text", { class: classes, "font-size": lettering, x, y }, text);
  });
}
