// Games and positions that come from elsewhere.

import { Refusal, ask, orRefusal } from "../api.js";
import { find } from "../dom.js";
import { explain } from "../messages.js";
import { keepGiven } from "./given.js";
import { movesInList } from "./record.js";
import { PERSON } from "./state.js";
import { askOfFile } from "./upload.js";

/** @import { Start } from "../api.js" */
/** @import { State } from "./state.js" */
/** @import { Table } from "./table.js" */
/** @import { FileGame, Reading } from "./upload.js" */

/**
 * A position is the user's to move. A game was played by two people.
 * @param {Table} table
 * @param {Omit<FileGame, "title">} given
 */
export async function beginWith(table, given) {
  const { record, variations, players, dealt } = given;
  const { game, options, position, moves, note } = record;
  if (table.state?.game.name !== game) return;
  const opponent = moves.length > 0 ? PERSON : table.setup.players().opponent;
  const start = { game, options, position };
  const address = { start, moves, variations, names: players, dealt, given, opponent, side: null };
  await table.begin(address, note && explain(table.state.game, note));
  keepGiven(table.state);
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
  const text = moves ? pasted.trim().replaceAll(/\.\s*/g, ". ").replaceAll(/\s+/g, " ") : pasted;
  /** @type {Reading | Refusal} */
  const record = await orRefusal(ask("read", { ...start, text }));
  // A copy of the page's own list has a move to a line, and does not say where its game started.
  const isCopy = pasted.trim().split(/\s*\n\s*/).length >= (moves?.length ?? 0);
  if (moves && (isCopy || record instanceof Refusal) && table.setup.hasRulesOf(state)) {
    const view = await orRefusal(ask("position", { ...state.start, moves }));
    const isMoved = record instanceof Refusal || record.position !== state.start.position;
    const note = isMoved ? "The moves begin where the last game did." : undefined;
    const copy = { ...state.start, moves, note };
    if (!(view instanceof Refusal)) return beginWith(table, { record: copy });
  }
  const trustsRules = find("trust-rules", HTMLInputElement).checked;
  const whole = await asFile(start, pasted, trustsRules);
  if (!(record instanceof Refusal)) {
    const isSame = whole?.record.moves.join() === record.moves.join();
    return beginWith(table, { ...(isSame && whole), record });
  }
  const isPgnOrSgf = /^\s*(\[\w+ "|\(\s*;)/.test(pasted);
  if (whole && (isPgnOrSgf || trustsRules)) return beginWith(table, whole);
  throw new Refusal(explain(state.game, record.message));
}

/**
 * The one game of a text, with all that a file of it would say beside its moves.
 * @param {Start} start
 * @param {string} text
 * @param {boolean} trustsRules
 * @returns {Promise<FileGame | undefined>}
 */
async function asFile(start, text, trustsRules) {
  const upload = { file: new File([text], "text"), beside: [], encoding: null, trustsRules };
  const { entries = [] } = await orRefusal(askOfFile("file", start, upload));
  return entries.length === 1 && entries[0].record ? entries[0] : undefined;
}
