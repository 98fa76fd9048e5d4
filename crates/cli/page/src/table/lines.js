// A game as a tree: its main line, its variations, and the place that the board shows.
// Nothing here changes its arguments, and only `withoutVariation` loses a move.

/**
 * @typedef {object} Lines
 * @property {string[]} main
 * @property {string[][]} variations each with all its moves from the start
 * @property {number} line the one on the board: 0 for the main line, or a variation from 1
 * @property {number} at how many of its moves are on the board
 */

/**
 * How many moves two lines have in common before they part.
 * @param {string[]} one
 * @param {string[]} other
 */
export function shared(one, other) {
  const parting = one.findIndex((move, ply) => move !== other[ply]);
  return parting < 0 ? one.length : parting;
}

/**
 * @param {string[]} line
 * @param {string[]} moves
 */
export function startsWith(line, moves) {
  return shared(moves, line) === moves.length;
}

/** @param {Lines} lines */
export function currentLine({ main, variations, line }) {
  return line === 0 ? main : variations[line - 1];
}

/** @param {Lines} lines */
export function movesOnBoard(lines) {
  return currentLine(lines).slice(0, lines.at);
}

/**
 * Whether the board shows the game's last position, where a move goes on with the game.
 * @param {Lines} lines
 */
export function isLive({ main, line, at }) {
  return line === 0 && at === main.length;
}

/**
 * The tree of all these lines, with the board so many moves along `shown`.
 * @param {string[]} main
 * @param {string[][]} others
 * @param {string[]} shown
 * @param {number} at
 * @returns {Lines}
 */
export function treeOf(main, others, shown, at) {
  // A variation that grows keeps its place in the list.
  const all = [...others.map((it) => (startsWith(shown, it) ? shown : it)), shown];
  const isCovered = (/** @type {string[]} */ moves, /** @type {number} */ index) =>
    startsWith(main, moves) ||
    all.some((it, place) => startsWith(it, moves) && (it.length > moves.length || place < index));
  const variations = all.filter((moves, index) => !isCovered(moves, index));
  const line = [main, ...variations].findIndex((it) => startsWith(it, shown));
  return { main, variations, line, at: Math.min(at, shown.length) };
}

/**
 * @param {Lines} lines
 * @param {number} at
 * @param {number} [line]
 * @returns {Lines}
 */
export function goneTo(lines, at, line = lines.line) {
  const { length } = currentLine({ ...lines, line });
  return { ...lines, line, at: Math.max(0, Math.min(at, length)) };
}

/**
 * After a move on the board. Anywhere but at the game's end, a new move opens a variation.
 * @param {Lines} lines
 * @param {string} move
 */
export function afterMove(lines, move) {
  if (currentLine(lines)[lines.at] === move) return goneTo(lines, lines.at + 1);
  const moves = [...movesOnBoard(lines), move];
  return treeOf(isLive(lines) ? moves : lines.main, lines.variations, moves, moves.length);
}

/**
 * With `moves` from the board's position as a variation, and the board so many plies into it.
 * @param {Lines} lines
 * @param {string[]} moves
 * @param {number} plies
 */
export function alongLine(lines, moves, plies) {
  const shown = [...movesOnBoard(lines), ...moves];
  return treeOf(lines.main, lines.variations, shown, lines.at + plies);
}

/**
 * From a variation to where it left the game, and from within the game to its end.
 * @param {Lines} lines
 */
export function backInGame(lines) {
  return goneTo(lines, lines.line === 0 ? Infinity : shared(movesOnBoard(lines), lines.main), 0);
}

/**
 * With `moves` as the game. The old game stays as a variation.
 * @param {Lines} lines
 * @param {string[]} moves
 */
export function withMain({ main, variations }, moves) {
  return treeOf(moves, [main, ...variations], moves, moves.length);
}

/**
 * Without the variation that is on the board.
 * @param {Lines} lines
 * @returns {Lines}
 */
export function withoutVariation(lines) {
  const variations = lines.variations.filter((_, index) => index + 1 !== lines.line);
  return { ...backInGame(lines), variations };
}
