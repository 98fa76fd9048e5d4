// Games and positions that come from elsewhere.

import { Refusal, ask, orRefusal } from "../api.js";
import { find } from "../dom.js";
import { explain } from "../games.js";
import { movesInList } from "./record.js";
import { PERSON } from "./state.js";

/** @import { GameRecord } from "../api.js" */
/** @import { State } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @typedef {GameRecord & {note?: string}} Reading */

/**
 * A position is the user's to move. A game was played by two people.
 * @param {Table} table
 * @param {Reading} reading
 */
export async function beginWith(table, { game, options, position, moves, note }) {
  if (table.state?.game.name !== game) return;
  const opponent = moves.length > 0 ? PERSON : table.setup.players().opponent;
  const address = { start: { game, options, position }, moves, opponent, side: null };
  await table.begin(address, note && explain(table.state.game, note));
}

/**
 * Reads the pasted text under the rules of the Game card.
 * @param {Table} table
 * @param {State} state
 */
export async function loadPasted(table, state) {
  const pasted = find("pasted", HTMLTextAreaElement).value;
  const start = await table.setup.start();
  const moves = movesInList(pasted);
  // The page's own list does not say where its game started.
  if (moves && table.setup.hasRulesOf(state)) {
    const record = { ...state.start, moves };
    const isLegal = !((await orRefusal(ask("position", record))) instanceof Refusal);
    if (isLegal) return beginWith(table, record);
  }
  const text = moves ? pasted.trim().replaceAll(/\.\s*/g, ". ").replaceAll(/\s+/g, " ") : pasted;
  const reading = await orRefusal(ask("read", { ...start, text }));
  if (reading instanceof Refusal) throw new Refusal(explain(state.game, reading.message));
  await beginWith(table, reading);
}
