// The look of a game that has no skin, chosen by the kind of its board.

import { drawCells } from "./cells.js";
import { drawPiles } from "./heaps.js";
import { ownPiece, seat } from "./pieces.js";
import { drawPoints } from "./points.js";
import { drawStrands } from "./strands.js";

/** @import { Board } from "../api.js" */
/** @import { Picture, Scene } from "./board.js" */

/**
 * @param {Scene} scene
 * @returns {Picture}
 */
export function drawPlain(scene) {
  const { kind, points } = scene.view.board;
  if (kind === "heaps") return drawPiles(scene);
  if (points.length === 0) return { width: 0, height: 0, art: [], spots: [] };
  if (kind === "grid" || kind === "hexagons") return drawCells(scene);
  if (points.some(({ between }) => between)) return drawStrands(scene);
  return drawPoints(scene, (side) => ownPiece(scene.colours[side]));
}

/**
 * @param {number} side
 * @param {Board} board
 * @param {string[]} colours
 */
export function plainPiece(side, { points, impartial }, colours) {
  const hasPieces = points.some(
    ({ piece, counters }) => piece !== null || typeof counters !== "number",
  );
  return hasPieces && !impartial ? ownPiece(colours[side]) : seat(side);
}
