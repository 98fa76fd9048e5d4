// What a spot shows of the moves through it, and the way from one spot to the next.

import { svg } from "../dom.js";
import { isEmpty } from "./clicks.js";

/** @import { Label } from "../words.js" */
/** @import { Note, Spot } from "./board.js" */

/**
 * @typedef {object} Role
 * @property {boolean} isOpen whether a click here makes a move, or a part of one
 * @property {boolean} isPicked
 * @property {boolean} isLeft whether the move so far has gone on from here
 * @property {boolean} isBest
 * @property {Label | undefined} value of the best move through here
 * @property {Note | undefined} note
 * @property {number} turn
 * @property {(side: number) => SVGElement} piece
 */

const STAR = "M0-15 4.4-5.5 14.5-4.5 7 2.5 9 12.5 0 7.5-9 12.5-7 2.5-14.5-4.5-4.4-5.5z";

/**
 * @param {SVGGElement} element
 * @param {Spot} spot
 * @param {Role} role
 */
export function decorate(element, spot, role) {
  const { isOpen, isPicked, isBest, value, note } = role;
  const facts = [
    spot.description,
    isPicked && "chosen",
    value?.words,
    isBest && "best move",
    note?.words,
  ];
  element.setAttribute("class", isOpen ? "spot open" : "spot");
  element.setAttribute("aria-label", facts.filter(Boolean).join(", "));
  element.setAttribute("aria-disabled", String(!isOpen && !isPicked));
  while (element.childElementCount > 1) element.lastChild?.remove();
  if (note) element.append(note.picture);
  if (isOpen || isPicked) element.append(...cues(spot, role));
  if (value) element.append(badge(value, spot));
  if (isBest)
    element.append(svg("path", { class: "star", d: STAR, transform: "translate(31 -27)" }));
}

/**
 * @param {Spot} spot
 * @param {Role} role
 */
function cues(spot, { isOpen, isPicked, isLeft, value, note, turn, piece }) {
  if (spot.amount) return value ? [] : [svg("text", { class: "amount" }, spot.amount)];
  if (!isEmpty(spot)) {
    const kind = isPicked ? "picked" : spot.piece === 1 - turn ? "prey" : "";
    const ring = svg("circle", { class: `ring ${kind}`, r: 45 });
    if (!isLeft) return [ring];
    // The spot that a piece has left may be the move's next, as for an arrow that flies back.
    const hint = isOpen ? [svg("circle", { class: "hint", r: 13 })] : [];
    return [svg("circle", { class: "wood veil", r: 42 }), ring, ...hint];
  }
  const ghost = svg("g", { class: isPicked ? "ghost picked" : "ghost" }, piece(turn));
  if (isPicked) return [ghost];
  return value || note ? [] : [svg("circle", { class: "hint", r: 13 }), ghost];
}

/**
 * @param {Label} value
 * @param {Spot} spot
 */
function badge({ brief, classes }, { piece, amount, isInscribed }) {
  // What stands on the spot must stay in view.
  const scale = piece !== null ? 0.72 : amount ? 0.85 : 1;
  const transform = isInscribed ? "translate(0 36) scale(0.62)" : `scale(${scale})`;
  // It is not round, so that it is never taken for a piece.
  return svg(
    "g",
    { class: `badge ${classes}`, transform },
    svg("rect", { x: -44, y: -24, width: 88, height: 48, rx: 13 }),
    svg("text", { "font-size": brief.length > 3 ? 24 : 30 }, brief),
  );
}

/**
 * The spot closest to `from`: in a direction if one is given, and then straight on if possible.
 * @param {Spot[]} spots
 * @param {Spot} from
 * @param {[number, number]} [direction]
 * @returns {Spot | undefined}
 */
export function nearest(spots, from, direction) {
  /** @param {Spot} spot */
  const cost = (spot) => {
    const [x, y] = [spot.x - from.x, spot.y - from.y];
    if (!direction) return Math.hypot(x, y);
    const ahead = x * direction[0] + y * direction[1];
    const aside = Math.abs(x * direction[1] - y * direction[0]);
    return ahead > 1 ? ahead + 4 * aside : Infinity;
  };
  const reachable = spots.filter((spot) => cost(spot) < Infinity);
  return reachable.sort((one, other) => cost(one) - cost(other))[0];
}
