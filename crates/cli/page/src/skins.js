// The art and the captions of the built-in games. A game needs none: see `games.js`.

import { drawPennies } from "./boards/heaps.js";
import { disc, man, mark } from "./boards/pieces.js";
import { drawMorris } from "./boards/points.js";
import { drawOthello, drawTicTacToe } from "./boards/squares.js";
import { count } from "./words.js";

/** @import { View } from "./api.js" */
/** @import { Skin } from "./games.js" */

const OTHELLO_SIZES = ["8x8", "6x6", "4x4", "4x6", "4x8", "6x8"];
const FREE_OTHELLO_SIZES = ["3x3", "3x4", "4x5", "5x5"];

/** @param {View} view */
function discs({ board }) {
  return [0, 1].map((side) => board.points.filter(({ piece }) => piece === side).length);
}

/** @type {Skin} */
const OTHELLO = {
  sides: ["Black", "White"],
  // The strongest would keep a newcomer waiting.
  usualLevel: "expert",
  fields: {
    size: {
      label: "Board",
      usual: "8x8",
      choices: [...OTHELLO_SIZES, ...FREE_OTHELLO_SIZES],
      caption: (size) =>
        size.replace("x", " × ") + (FREE_OTHELLO_SIZES.includes(size) ? " (free rules)" : ""),
      implies: (size) => ({ rules: FREE_OTHELLO_SIZES.includes(size) ? "free" : "standard" }),
    },
    rules: { usual: "standard", choices: ["standard", "free"] },
  },
  help: `Click a marked square. Your disc flips the runs that it brackets, and the most discs win. \
A player with no move passes, and squares that stay empty count for the winner. Under free rules \
the board starts empty, and any empty square will do.`,
  samplePaste: "f5d6c3d3c4, or a board of X, O and -",
  draw: drawOthello,
  piece: disc,
  tally: discs,
  ending(view) {
    const [fewer, more] = discs(view).sort((a, b) => a - b);
    const empty = (view.result?.margin ?? 0) - (more - fewer);
    const rest = empty > 0 ? `, and the winner also gets the ${count(empty, "empty square")}` : "";
    return `The discs are ${more} to ${fewer}${rest}.`;
  },
  // Where a message is about how to write a board, X and O must stay.
  reword: (message) =>
    message.replaceAll(/\b[XO](?= can play|'s turn)|(?<=taken to be )[XO]\b/g, (side) =>
      side === "X" ? "Black" : "White",
    ),
};

/** @type {Skin} */
const TICTACTOE = {
  help: "Click an empty square. Three in a row win: across, down or diagonally.",
  samplePaste: "X.O/.X./...  or  b2 a1 c3",
  draw: drawTicTacToe,
  piece: mark,
};

/** @type {Record<string, string>} */
const MORRIS_CAPTIONS = {
  nodiag: "Three men, no diagonals",
  centerdiag: "Three men, two diagonals",
  alldiag: "Three men, all diagonals",
  pendus: "Les pendus: three men that fly",
  achi: "Achi: four men",
  six: "Six men’s morris",
  nine: "Nine men’s morris",
  twelve: "Twelve men’s morris",
};

const SAMPLE_RULES = `points = ["a1", "c1", "e1", "b2",
  "c2", "d2", "c3"]
edges = [["a1", "c1"], ["c1", "e1"],
  ["a1", "b2"], ["b2", "c3"],
  ["e1", "d2"], ["d2", "c3"],
  ["b2", "c2"], ["c2", "d2"],
  ["c1", "c2"], ["c2", "c3"]]
lines = [["a1", "c1", "e1"],
  ["b2", "c2", "d2"], ["a1", "b2", "c3"],
  ["e1", "d2", "c3"], ["c1", "c2", "c3"]]
pieces = 3
`;

/** @type {Skin} */
const MORRIS = {
  sides: ["White", "Black"],
  fields: {
    rules: { usual: "nodiag", wide: true, caption: (name) => MORRIS_CAPTIONS[name] ?? name },
    rules_text: { label: "Your own rules file", replaces: "rules", sample: SAMPLE_RULES },
    bar_center: { label: "Bar the centre on the first move" },
  },
  help: `Click points to place your pieces. Then click a piece and where it is to go, along a solid \
line. Three in a row win; a dotted line counts for that too. On your own board, each winning line \
has a coloured band. A player who is blocked, with no move left, loses.

With six men or more a row captures instead: click the piece to take, until the other side has only \
two. With nine or more, a player who is down to three pieces flies: they move to any empty point.`,
  samplePaste: "white:a1,b2 black:c3 turn:black  or  b2 a1 c3",
  draw: drawMorris,
  piece: man,
};

/** @type {Skin} */
const NIM = {
  fields: { position: { label: "Piles" }, misere: { label: "Misère: the last stone loses" } },
  help: `Take any number of stones from one pile: click a stone to take it and all after it. \
Whoever takes the last stone wins, or loses in misère. The move 0:2 takes two from pile 0.`,
  samplePaste: "1 3 5 7  or  0:2 1:1",
};

/** @type {Skin} */
const TAKEAWAY = {
  fields: {
    position: { label: "Pennies", wide: false },
    take: { label: "A move may take", usual: "1,2,3" },
    last_wins: { label: "The last move wins" },
  },
  help: `Click a numbered penny to take that many. The game ends when no amount fits, and whoever \
moved last loses, unless you choose the other ending.`,
  samplePaste: "30  or  1 3 2",
  draw: drawPennies,
  reword: (message) => message.replace(/^take: give a/, "take: give amounts such as 1,3,4, each a"),
  ending({ board, movers, result }) {
    const left = board.heaps[0] === "0" ? "No penny is left" : "No amount fits what is left";
    if (movers.length === 0) return `${left}.`;
    return `${left}, and whoever moved last ${result?.winner === movers.at(-1) ? "wins" : "loses"}.`;
  },
};

export const SKINS = new Map([
  ["othello", OTHELLO],
  ["tictactoe", TICTACTOE],
  ["morris", MORRIS],
  ["nim", NIM],
  ["takeaway", TAKEAWAY],
]);
