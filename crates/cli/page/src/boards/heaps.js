// Heaps of pennies or stones.

import { svg } from "../dom.js";
import { count, digits } from "../words.js";
import { placed } from "./pieces.js";

/** @import { Picture, Scene, Spot } from "./board.js" */

const PADDING = 24;
const CAPTION_HEIGHT = 44;

function penny() {
  const rim = svg("circle", { class: "penny-rim", r: 33 });
  return svg("g", {}, svg("circle", { class: "penny", r: 42 }), rim);
}

function stone() {
  return svg("circle", { class: "stone", r: 42 });
}

/** @param {Scene} scene */
export function drawPennies(scene) {
  return drawHeaps(scene, { noun: "penny", shape: penny, most: 60, title: () => "" });
}

/** @param {Scene} scene */
export function drawPiles(scene) {
  return drawHeaps(scene, { noun: "stone", shape: stone, most: 20, title: (n) => `Pile ${n}` });
}

/**
 * Each heap keeps the room that it had at the start, so that the board stands still. Of a heap
 * with more than `most` counters, only the last are drawn.
 * @param {Scene} scene
 * @param {{noun: string, shape: () => SVGElement, most: number, title: (heap: number) => string}} kind
 * @returns {Picture}
 */
function drawHeaps({ view, opening }, { noun, shape, most, title }) {
  /** @param {string} size */
  const drawn = (size) => Math.min(Number(size), most);
  const rooms = view.board.heaps.map((size, heap) =>
    Math.max(drawn(size), drawn(opening.heaps[heap] ?? "0")),
  );
  const columns = Math.max(0, ...rooms) <= (rooms.length > 1 ? 7 : 28) ? 7 : 10;
  const width = 100 * columns + 2 * PADDING;
  /** @type {SVGElement[]} */
  const art = [];
  /** @type {Spot[]} */
  const spots = [];
  let top = 0;
  view.board.heaps.forEach((size, heap) => {
    const height = CAPTION_HEIGHT + 100 * Math.max(1, Math.ceil(rooms[heap] / columns)) + 14;
    const [name, left] = [title(heap), drawn(size)];
    const caption = svg(
      "text",
      { class: "caption", x: PADDING + 8, y: top + 28 },
      name && `${name}: `,
      svg("tspan", {}, count(BigInt(size), noun)),
      Number(size) > most && `, of which ${digits(most)} are shown`,
    );
    art.push(svg("rect", { class: "tray", y: top, width, height, rx: 16 }), caption);

    const places = Array.from({ length: rooms[heap] }, (_, index) => ({
      x: PADDING + 100 * (index % columns) + 50,
      y: top + CAPTION_HEIGHT + 100 * Math.floor(index / columns) + 52,
      size: 100,
    }));
    const counters = places.slice(0, left).map((place) => placed(shape(), place, 0, 0));
    const gaps = places
      .slice(left)
      .map(({ x, y }) => svg("circle", { class: "taken", cx: x, cy: y, r: 40 }));
    art.push(...counters, ...gaps);
    places.slice(0, left).forEach((place, index) => {
      const amount = left - index;
      spots.push({
        ...place,
        name: `${heap}:${amount}`,
        description: `take ${count(amount, noun)}${name && ` from ${name.toLowerCase()}`}`,
        piece: null,
        amount: String(amount),
        takes: counters.slice(index).map((counter) => counter.children[0]),
      });
    });
    top += height + 12;
  });
  return { width, height: Math.max(0, top - 12), art, spots };
}
