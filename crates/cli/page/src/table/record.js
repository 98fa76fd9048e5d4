// The list of a game's moves and variations, and the ways to step along it.

import { byId, enable, fill, html } from "../dom.js";
import { currentLine, shared } from "./lines.js";

/** @import { View } from "../api.js" */
/** @import { Attributes } from "../dom.js" */
/** @import { Lines } from "./lines.js" */

/** @type {Record<string, number>} */
const STEPS = { "to-start": -Infinity, back: -1, forward: 1, "to-end": Infinity };
/** @type {Record<string, number>} */
const KEYS = { Home: -Infinity, ArrowLeft: -1, "[": -1, ArrowRight: 1, "]": 1, End: Infinity };

/** @param {(plies: number) => void} step */
export function listenForSteps(step) {
  for (const [id, plies] of Object.entries(STEPS)) {
    byId(id).addEventListener("click", () => step(plies));
  }
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("input:not([type=checkbox]), select, textarea");
    // Some keyboards need Alt or AltGr for a bracket.
    const isShortcut = event.metaKey || (event.key.length > 1 && (event.altKey || event.ctrlKey));
    const isCovered = byId("table").hidden || document.querySelector("dialog[open]");
    if (isTyping || isShortcut || event.defaultPrevented || isCovered) return;
    if (event.key in KEYS) {
      event.preventDefault();
      step(KEYS[event.key]);
    }
  });
}

/**
 * A move as a button, with its number in the game.
 * @param {View} end the view at the end of its line
 * @param {number} ply
 * @param {Attributes} attributes
 */
export function chip({ moves, numbers }, ply, attributes) {
  const number = numbers[ply] !== null && html("small", {}, `${numbers[ply]}. `);
  return html("li", {}, html("button", attributes, number, moves[ply]));
}

/**
 * The moves in a copy of the page's own list, or null if `text` is no such copy.
 * @param {string} text
 */
export function movesInList(text) {
  const items = [...text.matchAll(/\d+\.\s*(\S+)|(pass)\b|\S+/g)];
  const moves = items.flatMap(([, move, pass]) => move ?? pass ?? []);
  return moves.length > 0 && moves.length === items.length ? moves : null;
}

/**
 * @param {Lines} lines
 * @param {View[]} ends of the main line, and of each variation
 * @param {(at: number, line: number) => void} goTo
 */
export function showRecord(lines, ends, goTo) {
  for (const [id, plies] of Object.entries(STEPS)) {
    enable(byId(id), plies < 0 ? lines.at > 0 : lines.at < currentLine(lines).length);
  }
  const [main, ...variations] = ends.map((end, line) => {
    // Each move is listed once, in the first line that has it.
    const branch = Math.max(0, ...ends.slice(0, line).map((it) => shared(it.moves, end.moves)));
    const along = shared(end.moves, currentLine(lines));
    return [...end.moves.keys()].slice(branch).map((ply) => {
      const isCurrent = ply + 1 === lines.at && ply < along;
      return chip(end, ply, {
        "data-key": `${line} ${ply}`,
        "aria-current": isCurrent && "step",
        // The keys for stepping reach them all, so Tab need not.
        tabindex: isCurrent || ply === branch ? 0 : -1,
        click: () => goTo(ply + 1, line),
      });
    });
  });
  fill(byId("record"), ...main, main.length === 0 && html("li", { class: "faint" }, "None yet."));
  const row = (/** @type {HTMLElement[]} */ chips, /** @type {number} */ index) =>
    html("ol", { class: index + 1 === lines.line ? "chips shown" : "chips" }, ...chips);
  const heading = variations.length > 0 && html("h3", {}, "Variations");
  fill(byId("variations"), heading, ...variations.map(row));
  for (const current of document.querySelectorAll(".record li:has([aria-current])")) {
    const list = current.parentElement;
    if (list && current instanceof HTMLElement) {
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
    }
  }
}
