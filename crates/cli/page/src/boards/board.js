// A board of any game, on which moves are made by mouse, touch or keyboard.

import { fill, svg } from "../dom.js";
import { after, waysOf } from "./clicks.js";
import { decorate, nearest } from "./targets.js";

/** @import { Board, LegalMove, Options, View } from "../api.js" */
/** @import { Label } from "../words.js" */
/** @import { Way } from "./clicks.js" */

/**
 * @typedef {object} Scene
 * @property {View} view
 * @property {Board} opening the board at the start of the game
 * @property {Board | null} before the board that this one replaces
 * @property {string[]} sides their names
 * @property {string[]} colours of their pieces
 * @property {string | null} unit what the game's scores count
 * @property {Options} options the rules
 *
 * How a game looks.
 * @typedef {object} Art
 * @property {string[]} sides
 * @property {string[]} colours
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
 * @property {string} [outline] a path around 0 that takes its clicks, in place of that square
 * @property {string} [column] where pieces fall, the same for all spots that stand for one move
 * @property {(side: number) => SVGElement} [ghost] what a move leaves here, if no plain piece
 * @property {string} description
 * @property {boolean} [isFilled] whether something that is no side's piece stands on it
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
 * @property {(prompt: string, choices: Choice[]) => void} [prompt] hears how a move may go on
 *
 * A way to go on with a move that is no click on the board.
 * @typedef {{name: string, take: () => void}} Choice
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Offer} */
const NO_OFFER = { moves: [], play() {} };

export class BoardView {
  /** @type {Map<Spot, SVGGElement>} */
  #spots = new Map();
  #offer = NO_OFFER;
  /** @type {Way[]} */
  #ways = [];
  /** The moves that each next click leads to. @type {Map<string, Way[]>} */
  #onward = new Map();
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
    const { sides, colours, unit } = game;
    const scene = { ...subject, before, sides, colours, unit };
    const { width, height, art, spots, surface } = game.draw(scene);
    this.#shown = { game, view };
    this.#offer = offer;
    this.#ways = waysOf(offer.moves, spots);
    this.#picked = [];
    this.#notes = new Map();
    this.#spots = new Map(spots.map((spot) => [spot, this.#element(spot)]));
    this.root.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const picture = svg("g", { "aria-hidden": "true" }, ...art);
    this.root.toggleAttribute("hidden", art.length === 0);
    fill(this.root, svg("g", { class: surface ?? null }, picture, ...this.#spots.values()));
    this.showValues(new Map(), null);

    const open = spots.filter((spot) => this.#onward.has(spot.name));
    const entry = focused ? nearest(spots, focused[0]) : (open[0] ?? spots[0]);
    if (entry) this.#enter(entry, hadFocus);
    else if (hadFocus) this.root.focus({ preventScroll: true });
    const clickable = new Set(this.#ways.map(({ move }) => move));
    return offer.moves.filter(({ move }) => !clickable.has(move));
  }

  /** Puts the focus on the board's stop for the Tab key. */
  focus() {
    [...this.#spots.values()].find(({ tabIndex }) => tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** Leaves only the picture, as its position is on the way out. */
  withdraw() {
    this.#offer = NO_OFFER;
    this.#ways = [];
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
    this.#onward = after(this.#ways, this.#picked).onward;
    for (const [spot, element] of this.#spots) {
      const moves = (this.#onward.get(spot.name) ?? []).map(({ move }) => move);
      const values = moves.flatMap((move) => this.#values.get(move) ?? []);
      decorate(element, spot, {
        isOpen: moves.length > 0,
        isLeft: this.#picked.length > 1 && this.#picked[0] === spot.name,
        isPicked: this.#picked.includes(spot.name),
        isBest: moves.some((move) => move === this.#best),
        value: values.sort((one, other) => other.rank - one.rank)[0],
        note: this.#notes.get(spot.name),
        turn: view.turn,
        piece: spot.ghost ?? ((side) => game.piece(side, view.board)),
      });
    }
  }

  /**
   * The spot that a click on `spot` stands for: where pieces fall, the open one of its column.
   * @param {Spot} spot
   */
  #aim(spot) {
    if (!spot.column || this.#onward.has(spot.name)) return spot;
    const isOpen = (/** @type {Spot} */ it) =>
      it.column === spot.column && this.#onward.has(it.name);
    return [...this.#spots.keys()].find(isOpen) ?? spot;
  }

  /** @param {Spot} spot */
  #click(spot) {
    const { name } = this.#aim(spot);
    const [made, ...others] = after(this.#ways, this.#picked).made;
    if (this.#onward.has(name)) this.#pick([...this.#picked, name]);
    else if (made && others.length === 0 && name === this.#picked.at(-1))
      this.#offer.play(made.move);
    else if (this.#picked.includes(name)) this.#pick([]);
    // A click that does not go on with the move may begin another.
    else this.#pick(after(this.#ways, []).onward.has(name) ? [name] : []);
  }

  /**
   * Makes the move if these clicks leave no doubt, and else asks for more.
   * @param {string[]} picked
   */
  #pick(picked) {
    if (picked.length + this.#picked.length === 0) return;
    const { made, onward } = after(this.#ways, picked);
    if (made.length === 1 && onward.size === 0) return this.#offer.play(made[0].move);
    this.#picked = picked;
    this.#refresh();
    if (picked.length === 0) return this.#offer.prompt?.("", []);

    const spots = [...this.#spots.keys()];
    const next = spots.filter(({ name }) => onward.has(name));
    /** @type {(name: string, act: () => void) => Choice} */
    const choice = (name, act) => ({
      name,
      take: () => {
        this.#enter(spots.findLast((it) => picked.includes(it.name)) ?? spots[0], true);
        act();
      },
    });
    const choices = [
      ...[...onward.keys()]
        .filter((name) => !next.some((spot) => spot.name === name))
        .map((name) => choice(name, () => this.#pick([...picked, name]))),
      ...made.map(({ move }) =>
        choice(made.length > 1 ? move : "Stop here", () => this.#offer.play(move)),
      ),
    ];
    const cancel = next.length === 0 ? [choice("Cancel", () => this.#pick([]))] : [];
    this.#offer.prompt?.(this.#question(next, made.length > 0), [...choices, ...cancel]);
  }

  /**
   * @param {Spot[]} next the spots on which the move may go on
   * @param {boolean} mayStop
   */
  #question(next, mayStop) {
    if (next.length === 0) return "Now press one of the buttons.";
    if (mayStop) return "Go on, or stop here.";
    if (this.#onward.get(next[0].name)?.[0].isAnyOrder) return "Now choose the rest of the piece.";
    const opponent = 1 - (this.#shown?.view.turn ?? 0);
    if (next.every(({ piece }) => piece === opponent)) return "Now choose a piece to take.";
    return this.#picked.length > 1
      ? "Now choose the move’s next cell."
      : "Now choose where it goes.";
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
      const isGoing = isNear && this.#onward.has(spot.name);
      this.#spots.get(this.#aim(spot))?.classList.toggle("aimed", isNear && Boolean(spot.column));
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
      spot.outline
        ? svg("path", { class: "hit", d: spot.outline })
        : svg("rect", {
            class: "hit",
            x: -side / 2,
            y: -side / 2,
            width: side,
            height: side,
            rx: 10,
          }),
    );
  }
}
