// A board of any game, on which moves are made by mouse, touch or keyboard.

import { fill, svg } from "../dom.js";
import { clickableMoves, decorate, nearest } from "./targets.js";

/** @import { Board, LegalMove, Options, View } from "../api.js" */
/** @import { Label } from "../words.js" */

/**
 * @typedef {object} Scene
 * @property {View} view
 * @property {Board} opening the board at the start of the game
 * @property {Board | null} before the board that this one replaces
 * @property {string[]} sides their names
 * @property {string | null} unit what the game's scores count
 * @property {Options} options the rules
 *
 * How a game looks.
 * @typedef {object} Art
 * @property {string[]} sides
 * @property {string | null} unit
 * @property {(scene: Scene) => Picture} draw
 * @property {(side: number, board: Board) => SVGElement} piece in a square of 100 around 0
 *
 * A place that can be clicked, named as in the API's `clicks`.
 * @typedef {object} Spot
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {number} size the side of a square that holds its piece
 * @property {number} [reach] the side of the square that takes its clicks, if that is larger
 * @property {string} description
 * @property {number | null} piece the side whose piece stands on it
 * @property {boolean} [isInscribed] whether it shows a number or a label, which must stay in view
 * @property {string} [amount] in a heap, how many a click takes
 * @property {Element[]} [takes] in a heap, the pieces that a click takes
 *
 * @typedef {object} Picture
 * @property {number} width
 * @property {number} height
 * @property {SVGElement[]} art
 * @property {Spot[]} spots
 * @property {string} [surface] a CSS class, where the cues need other colours
 *
 * @typedef {{picture: SVGElement, words: string}} Note
 *
 * @typedef {object} Offer
 * @property {LegalMove[]} moves
 * @property {(move: string) => void} play
 * @property {(prompt: string) => void} [prompt] hears what the next click of a move is for
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Offer} */
const NO_OFFER = { moves: [], play() {} };

export class BoardView {
  /** @type {Map<Spot, SVGGElement>} */
  #spots = new Map();
  #offer = NO_OFFER;
  /** The clicks so far of a move that takes several. @type {string[]} */
  #picked = [];
  /** @type {Map<string, Label>} */
  #values = new Map();
  /** @type {Map<string, Note>} */
  #notes = new Map();
  /** @type {string | null} */
  #best = null;
  /** @type {{game: Art, view: View} | null} */
  #shown = null;

  /** @param {SVGSVGElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * @param {Art} game
   * @param {Pick<Scene, "view" | "opening" | "options">} subject
   * @param {Offer} offer the moves that the user may make
   * @returns {LegalMove[]} those of them that no clicks on this board can make
   */
  draw(game, subject, offer) {
    const { view } = subject;
    const before = this.#shown?.game === game ? this.#shown.view.board : null;
    const focused = [...this.#spots].find(([, element]) => element === document.activeElement);
    const hadFocus = this.root.contains(document.activeElement);
    const scene = { ...subject, before, sides: game.sides, unit: game.unit };
    const { width, height, art, spots, surface } = game.draw(scene);
    const clickable = new Set(clickableMoves(offer.moves, spots));
    this.#shown = { game, view };
    this.#offer = { ...offer, moves: [...clickable] };
    this.#picked = [];
    this.#notes = new Map();
    this.#spots = new Map(spots.map((spot) => [spot, this.#element(spot)]));
    this.root.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const picture = svg("g", { "aria-hidden": "true" }, ...art);
    this.root.toggleAttribute("hidden", art.length === 0);
    fill(this.root, svg("g", { class: surface ?? null }, picture, ...this.#spots.values()));
    this.showValues(new Map(), null);

    const open = spots.filter((spot) => this.#movesThrough(spot).length > 0);
    const entry = focused ? nearest(spots, focused[0]) : (open[0] ?? spots[0]);
    if (entry) this.#enter(entry, hadFocus);
    else if (hadFocus) this.root.focus({ preventScroll: true });
    return offer.moves.filter((move) => !clickable.has(move));
  }

  /** Leaves only the picture, as its position is on the way out. */
  withdraw() {
    this.#offer = NO_OFFER;
    this.#picked = [];
    this.showValues(new Map(), null);
  }

  /**
   * @param {Map<string, Label>} values of the legal moves
   * @param {string | null} best
   */
  showValues(values, best) {
    this.#values = values;
    this.#best = best;
    this.#refresh();
  }

  /** @param {Map<string, Note>} notes to show on the spots of these names */
  annotate(notes) {
    this.#notes = notes;
    this.#refresh();
  }

  /** The spots stay the same elements, so that no click or focus is lost when values arrive. */
  #refresh() {
    if (!this.#shown) return;
    const { game, view } = this.#shown;
    for (const [spot, element] of this.#spots) {
      const moves = this.#movesThrough(spot).map(({ move }) => move);
      const values = moves.flatMap((move) => this.#values.get(move) ?? []);
      decorate(element, spot, {
        isOpen: moves.length > 0,
        isPicked: this.#picked.includes(spot.name),
        isBest: moves.some((move) => move === this.#best),
        value: values.sort((one, other) => other.rank - one.rank)[0],
        note: this.#notes.get(spot.name),
        turn: view.turn,
        piece: (side) => game.piece(side, view.board),
      });
    }
  }

  /**
   * The moves whose next click is on `spot`.
   * @param {Spot} spot
   */
  #movesThrough(spot, picked = this.#picked) {
    const path = [...picked, spot.name];
    return this.#offer.moves.filter(({ clicks }) => path.every((name, at) => clicks[at] === name));
  }

  /** @param {Spot} spot */
  #click(spot) {
    // A click that does not go on with the move may begin another.
    const goesOn = this.#movesThrough(spot).length > 0;
    const picked = goesOn ? this.#picked : [];
    const isPutBack = !goesOn && this.#picked.includes(spot.name);
    const moves = isPutBack ? [] : this.#movesThrough(spot, picked);
    const whole = moves.find(({ clicks }) => clicks.length === picked.length + 1);
    if (whole) this.#offer.play(whole.move);
    else this.#pick(moves.length > 0 ? [...picked, spot.name] : []);
  }

  /** @param {string[]} picked */
  #pick(picked) {
    if (picked.length + this.#picked.length === 0) return;
    this.#picked = picked;
    this.#refresh();
    const next = [...this.#spots.keys()].find((spot) => this.#movesThrough(spot).length > 0);
    const isPrey = next && next.piece !== null && next.piece !== this.#shown?.view.turn;
    const prompt = isPrey ? "Now choose a piece to take." : "Now choose where it goes.";
    this.#offer.prompt?.(picked.length > 0 ? prompt : "");
  }

  /**
   * Makes `spot` the board's one stop for the Tab key.
   * @param {Spot} spot
   * @param {boolean} takesFocus
   */
  #enter(spot, takesFocus) {
    for (const [other, element] of this.#spots) element.tabIndex = other === spot ? 0 : -1;
    if (takesFocus) this.#spots.get(spot)?.focus({ preventScroll: true });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Spot} spot
   */
  #press(event, spot) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") this.#click(spot);
    else if (event.key === "Escape") this.#pick([]);
    else if (event.key in ARROWS) {
      this.#enter(nearest([...this.#spots.keys()], spot, ARROWS[event.key]) ?? spot, true);
    } else return;
    event.preventDefault();
  }

  /** @param {Spot} spot */
  #element(spot) {
    /** @param {boolean} isNear */
    const preview = (isNear) => () => {
      const isGoing = isNear && this.#movesThrough(spot).length > 0;
      for (const piece of spot.takes ?? []) piece.classList.toggle("going", isGoing);
    };
    const side = (96 * (spot.reach ?? spot.size)) / spot.size;
    return svg(
      "g",
      {
        role: "button",
        "data-spot": spot.name,
        transform: `translate(${spot.x} ${spot.y}) scale(${spot.size / 100})`,
        click: () => this.#click(spot),
        keydown: (event) => this.#press(event, spot),
        keyup: preview(true),
        pointermove: preview(true),
        pointerleave: preview(false),
        blur: preview(false),
      },
      svg("rect", { class: "hit", x: -side / 2, y: -side / 2, width: side, height: side, rx: 10 }),
    );
  }
}
