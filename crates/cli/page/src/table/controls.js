// What the forms and buttons around the board do.

import { ask } from "../api.js";
import { byId, complain, find, say } from "../dom.js";
import { listenForSteps } from "./record.js";
import { PERSON, chosenGame } from "./setup.js";

/** @import { GameRecord, View } from "../api.js" */
/** @import { State, Table } from "./table.js" */

/** @param {Table} table */
export function listen(table) {
  /**
   * @param {string} id
   * @param {string} type
   * @param {(state: State, event: Event) => unknown} act
   * @param {string} [errorId] where to show a refusal
   */
  const on = (id, type, act, errorId) =>
    byId(id).addEventListener(type, async (event) => {
      if (type === "submit") event.preventDefault();
      try {
        if (table.state) await act(table.state, event);
      } catch (error) {
        complain(error, errorId);
      }
    });

  /** @type {(state: State, changed?: string | null) => Promise<void>} */
  const newGame = (state, changed) =>
    table.load({ ...state, record: chosenGame(state.record.game, changed), at: 0 });
  /** Typed text waits for Enter or the button. @type {(state: State, event: Event) => unknown} */
  const followChoice = (state, { target }) =>
    target instanceof Element &&
    target.matches("select, [type=checkbox]") &&
    newGame(state, target.getAttribute("name"));
  on("setup", "submit", (state) => newGame(state), "setup-error");
  on("setup", "change", followChoice, "setup-error");

  const [opponent, side] = ["opponent", "side"].map((id) => find(id, HTMLSelectElement));
  on("opponent", "change", () => table.change({ opponent: opponent.value }));
  on("side", "change", () => table.change({ side: Number(side.value) }));
  on("explore", "change", () =>
    table.change({ explores: find("explore", HTMLInputElement).checked }),
  );
  on("undo", "click", () => table.takeBack());
  listenForSteps((plies) => table.goTo((table.state?.at ?? 0) + plies));

  on("typed", "submit", (state) => playTyped(table, state), "typed-error");
  on("paste", "submit", (state) => loadPasted(table, state), "paste-error");
  on("copy-link", "click", async () => {
    await navigator.clipboard.writeText(location.href);
    say("copy-link", "Copied");
    setTimeout(() => say("copy-link", "Copy link"), 1500);
  });
}

/**
 * @param {Table} table
 * @param {State} state
 */
async function playTyped(table, state) {
  const input = find("typed-move", HTMLInputElement);
  const moves = [...state.record.moves.slice(0, state.at), input.value];
  /** @type {View} */
  const view = await ask("position", { ...state.record, moves });
  if (table.state !== state) return;
  input.value = "";
  table.play(state, view.moves.slice(state.at));
}

/**
 * A pasted position is the user's to move. A pasted game was played by two people.
 * @param {Table} table
 * @param {State} state
 */
async function loadPasted(table, state) {
  const text = find("pasted", HTMLTextAreaElement).value;
  /** @type {GameRecord & {note?: string}} */
  const { note, ...record } = await ask("read", { ...state.record, moves: [], text });
  if (table.state?.record.game !== state.record.game) return;
  const opponent = record.moves.length > 0 ? PERSON : state.opponent;
  await table.load({ ...state, record, at: null, opponent, side: null });
  if (note) say("thinking", note);
  byId("players").scrollIntoView({ block: "nearest" });
}
