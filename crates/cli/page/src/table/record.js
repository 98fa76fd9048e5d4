// The list of a game's moves, and the ways to step along it.

import { byId, enable, fill, html } from "../dom.js";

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
    if (isTyping || isShortcut || event.defaultPrevented || byId("table").hidden) return;
    if (event.key in KEYS) {
      event.preventDefault();
      step(KEYS[event.key]);
    }
  });
}

/**
 * A move as a button, with its number in the game.
 * @param {string} move
 * @param {number} number
 * @param {import("../dom.js").Attributes} attributes
 */
export function chip(move, number, attributes) {
  return html("li", {}, html("button", attributes, html("small", {}, `${number}.`), move));
}

/**
 * @param {string[]} moves
 * @param {number} at how many of them are on the board
 * @param {(at: number) => void} goTo
 */
export function showRecord(moves, at, goTo) {
  for (const [id, plies] of Object.entries(STEPS)) {
    enable(byId(id), plies < 0 ? at > 0 : at < moves.length);
  }
  const chips = moves.map((move, index) =>
    chip(move, index + 1, {
      "data-key": `ply ${index}`,
      "aria-current": index + 1 === at && "step",
      // The keys for stepping reach them all, so Tab need not.
      tabindex: index + 1 === Math.max(at, 1) ? 0 : -1,
      click: () => goTo(index + 1),
    }),
  );
  const list = byId("record");
  fill(list, ...chips, moves.length === 0 && html("li", { class: "faint" }, "None yet."));
  list.scrollTop = (chips[at - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}
