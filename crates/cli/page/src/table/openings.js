// What the games of an opened file played from the position on the board.

import { Latest } from "../api.js";
import { byId, complain, fill, find, html, say } from "../dom.js";
import { count } from "../words.js";
import { askOfFile } from "./upload.js";

/** @import { Table } from "./table.js" */
/** @import { Upload } from "./upload.js" */

/**
 * @typedef {object} Continuation
 * @property {string} move
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {string[]} mirrors
 *
 * @typedef {{player: string | null, games: number, moves: Continuation[]}} Findings
 */

export class Openings {
  #latest = new Latest();
  /** @type {Upload | null} */
  #upload = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    byId("openings-player").addEventListener("change", () => this.show());
  }

  /** @param {Upload | null} upload the file whose games are counted, if any */
  use(upload) {
    if (upload === this.#upload) return;
    this.#upload = upload;
    find("openings-player", HTMLInputElement).value = "";
    this.show();
  }

  /** Counts for the position on the board. */
  async show() {
    const [{ position }, upload, own] = [this.table, this.#upload, this.#latest.next()];
    byId("openings").hidden = !upload;
    if (!position || !upload) return;
    const signal = AbortSignal.any([own, position.signal]);
    const player = find("openings-player", HTMLInputElement).value.trim() || null;
    const question = { ...position.state.start, moves: position.view.moves, player };
    // The old rows stay until the new ones come, so that the cards below keep still.
    byId("openings").ariaBusy = "true";
    try {
      /** @type {Findings} */
      const found = await askOfFile("openings", question, upload, signal);
      const play = (/** @type {string} */ move) =>
        position.signal.aborted || this.table.play(position, move, "openings-note");
      fill(byId("openings-moves"), ...found.moves.map((it) => row(it, play)));
      say("openings-note", summary(found));
    } catch (error) {
      if (signal.aborted) return;
      fill(byId("openings-moves"));
      complain(error, "openings-note");
    }
    byId("openings").ariaBusy = "false";
  }
}

/** @param {Findings} found */
function summary({ player, games, moves }) {
  const played = moves.reduce((sum, it) => sum + it.games, 0);
  const share = `${played.toLocaleString("en")} of ${count(games, "game")}`;
  const who = player ? `${player} moved here in ${share}.` : `${share} went on from here.`;
  return played ? `${who} Results are for the player who moved. Mirror images count too.` : who;
}

/**
 * @param {Continuation} continuation
 * @param {(move: string) => unknown} play
 */
function row({ move, games, wins, draws, losses, mirrors }, play) {
  const title = mirrors.length > 0 && `With ${mirrors.join(", ")}`;
  const button = html("button", { "data-key": move, "data-move": move, title }, move);
  const ended = wins + draws + losses;
  const score = ended ? `${Math.round((100 * wins + 50 * draws) / ended)}%` : "–";
  const numbers = [games, wins, draws, losses].map((it) => it.toLocaleString("en"));
  const cells = [...numbers, score].map((text) => html("td", {}, text));
  return html("tr", { click: () => play(move) }, html("th", { scope: "row" }, button), ...cells);
}
