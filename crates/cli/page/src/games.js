// How each game is presented: its names, its choices, its instructions and its picture.

import { drawPennies, drawPiles, seat } from "./boards/heaps.js";
import { drawMorris, man } from "./boards/morris.js";
import { disc, drawOthello, drawTicTacToe, mark } from "./boards/squares.js";

/** @import { Listing } from "./api.js" */
/** @import { Picture, Scene } from "./boards/board.js" */

/**
 * A choice in the form for a new game. But for `position`, each is one of the API's options.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string | false} usual its value in a new game; false makes it a checkbox
 * @property {(listing: Listing) => string[][]} [choices] values, each with its caption
 * @property {string} [replaces] the field for which this text stands in, as its last choice
 * @property {(value: string) => Record<string, string>} [implies] for other fields, when it is chosen
 * @property {boolean} [wide]
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {string[]} sides
 * @property {string} [unit] what its scores count
 * @property {string} [usualLevel] if the strongest would keep a newcomer waiting
 * @property {Field[]} fields
 * @property {string} help
 * @property {string} samplePaste
 * @property {(scene: Scene) => Picture} draw
 * @property {(side: number) => SVGElement} piece a side's piece, in a square of 100 around 0
 */

/** @type {Record<string, string>} */
const MORRIS_CAPTIONS = {
  nodiag: "Three men, no diagonals",
  centerdiag: "Three men, two diagonals",
  alldiag: "Three men, all diagonals",
  pendus: "Les pendus: three men that fly",
  achi: "Achi: four men",
  six: "Six men’s morris",
  nine: "Nine men’s morris",
};

const OTHELLO_SIZES = ["8x8", "6x6", "4x4", "4x6", "4x8", "6x8"];
const FREE_OTHELLO_SIZES = ["3x3", "3x4", "4x5", "5x5"];
/** @type {Record<string, string>} */
const NOTHING = {};

/** @type {Record<string, Game>} */
export const GAMES = {
  othello: {
    title: "Othello",
    sides: ["Black", "White"],
    unit: "disc",
    usualLevel: "expert",
    fields: [
      {
        name: "size",
        label: "Board",
        usual: "8x8",
        choices: () => [
          ...OTHELLO_SIZES.map((size) => [size, size.replace("x", " × ")]),
          ...FREE_OTHELLO_SIZES.map((size) => [size, `${size.replace("x", " × ")} (free rules)`]),
        ],
        implies: (size) => (FREE_OTHELLO_SIZES.includes(size) ? { rules: "free" } : NOTHING),
      },
      {
        name: "rules",
        label: "Rules",
        usual: "standard",
        choices: () => [
          ["standard", "Standard"],
          ["free", "Free"],
        ],
      },
    ],
    help: `Click a marked square. Your disc flips the runs that it brackets, and the most discs
      win. A player with no move passes. Under free rules the board starts empty, and any empty
      square will do.`,
    samplePaste: "f5d6c3d3c4, or a board of X, O and -",
    draw: drawOthello,
    piece: disc,
  },
  tictactoe: {
    title: "Tic-tac-toe",
    sides: ["X", "O"],
    fields: [],
    help: "Click an empty square. Three in a row win: across, down or diagonally.",
    samplePaste: "X.O/.X./...  or  b2 a1 c3",
    draw: drawTicTacToe,
    piece: mark,
  },
  morris: {
    title: "Morris",
    sides: ["White", "Black"],
    fields: [
      {
        name: "rules",
        label: "Rules",
        usual: "nodiag",
        wide: true,
        choices: ({ presets }) => presets.map((name) => [name, MORRIS_CAPTIONS[name] ?? name]),
      },
      { name: "rules_text", label: "Your own rules file", usual: "", replaces: "rules" },
      { name: "bar_center", label: "Bar the centre on the first move", usual: false },
    ],
    help: `Click points to place your pieces. Then click a piece and where it is to go, along a
      solid line. Three in a row win; a dotted line counts for that too. In six and nine men’s
      morris a row captures instead: click the piece to take, until the other side has only two.`,
    samplePaste: "white:a1,b2 black:c3 turn:black  or  b2 a1 c3",
    draw: drawMorris,
    piece: man,
  },
  nim: {
    title: "Nim",
    sides: ["Player 1", "Player 2"],
    fields: [
      { name: "position", label: "Piles", usual: "3 4 5", wide: true },
      { name: "misere", label: "Misère: the last stone loses", usual: false },
    ],
    help: `Take any number of stones from one pile: click a stone to take it and all after it.
      Whoever takes the last stone wins, or loses in misère.`,
    samplePaste: "1 3 5 7  or  0:2 1:1",
    draw: drawPiles,
    piece: seat,
  },
  takeaway: {
    title: "Takeaway",
    sides: ["Player 1", "Player 2"],
    fields: [
      { name: "position", label: "Pennies", usual: "21" },
      { name: "take", label: "A move may take", usual: "1,2,3" },
      { name: "last_wins", label: "The last move wins", usual: false },
    ],
    help: `Click a numbered penny to take that many. The game ends when no amount fits, and whoever
      moved last loses, unless you choose the other ending.`,
    samplePaste: "30  or  1 3 2",
    draw: drawPennies,
    piece: seat,
  },
};
