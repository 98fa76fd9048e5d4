// The download of a game with its variations.

import { ask } from "../api.js";
import { complain, html, onPress, say } from "../dom.js";
import { PERSON } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { Table } from "./table.js" */

/** Long enough for the browser to have started on the file. */
const KEEP_MILLISECONDS = 60_000;

/**
 * @param {Blob} contents
 * @param {string} name
 */
export function saveFile(contents, name) {
  // As plain text, a browser would add ".txt" to the name.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}

/** @param {Table} table */
export function listenForDownloads(table) {
  for (const format of ["pgn", "sgf"]) {
    onPress(`download-${format}`, () => {
      say("paste-error", "");
      if (!table.state) return;
      download(table.state, format).catch((error) => complain(error, "paste-error"));
    });
  }
}

/**
 * @param {State} state
 * @param {string} format
 */
async function download({ game, start, lines, names, dealt, given, opponent, side }, format) {
  const against = side === 0 ? ["Human", "bestmove"] : ["bestmove", "Human"];
  const players = opponent !== PERSON ? against : names.length > 0 ? names : null;
  const request = { ...start, moves: lines.main, variations: lines.variations, players, format };
  const { name, comments } = given ?? {};
  // A recorded result holds only while the game's moves are the same.
  const { event, result, cause } = given?.record.moves.join() === lines.main.join() ? given : {};
  const heading = { name, event, result, cause, dealt };
  saveFile(await ask("export", { ...request, ...heading, comments }), `${game.name}.${format}`);
}
