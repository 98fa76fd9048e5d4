// The look of a game that has no skin, chosen by the kind of its board.

import { drawPiles } from "./heaps.js";
import { disc, seat } from "./pieces.js";
import { drawPoints } from "./points.js";
import { drawGrid } from "./squares.js";

/** @import { Board } from "../api.js" */
/** @import { Picture, Scene } from "./board.js" */

/**
 * @param {Scene} scene
 * @returns {Picture}
 */
export function drawPlain(scene) {
  const { kind, points } = scene.view.board;
  if (kind === "heaps") return drawPiles(scene);
  if (kind === "grid" && points.some(({ spot }) => spot)) return drawGrid(scene);
  return points.length > 0 ? drawPoints(scene) : { width: 0, height: 0, art: [], spots: [] };
}

/**
 * @param {number} side
 * @param {Board} board
 */
export function plainPiece(side, { points }) {
  const hasPieces = points.some(
    ({ piece, counters }) => piece !== null || typeof counters !== "number",
  );
  return hasPieces ? disc(side) : seat(side);
}
