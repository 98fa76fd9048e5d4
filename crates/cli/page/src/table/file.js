// A file of games, and the list to pick one from. Only its bytes go to the server.

import { Latest, Refusal, ask } from "../api.js";
import { byId, complain, fill, find, html, onPress, say } from "../dom.js";
import { explain } from "../games.js";
import { capitalised, count } from "../words.js";
import { beginWith } from "./paste.js";

/** @import { Game } from "../games.js" */
/** @import { Reading } from "./paste.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {{title: string, record: Reading, error?: undefined} | {error: string}} Entry
 * @typedef {{file: File, entries: Entry[], complete: boolean, picked?: Entry}} Contents
 */

const MOST_LISTED = 200;

export class GameFile {
  /** The last file that was opened for each game. @type {Map<Game, Contents>} */
  #opened = new Map();
  #latest = new Latest();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const input = find("file", HTMLInputElement);
    onPress("open-file", () => input.click());
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      if (file) this.#open(file);
      // Or the same file, once mended, could not be chosen again.
      input.value = "";
    });
    const reread = () => {
      const file = table.state && this.#opened.get(table.state.game)?.file;
      if (file) this.#read(file);
    };
    byId("file-encoding").addEventListener("change", reread);
    // On the card, so that the draft has heard of the change first.
    byId("game-card").addEventListener("change", ({ target }) => {
      if (target instanceof Node && byId("setup").contains(target)) reread();
    });
    byId("file-filter").addEventListener("input", () => table.state && this.show(table.state.game));
  }

  /** @param {File} file */
  async #open(file) {
    find("file-filter", HTMLInputElement).value = "";
    find("file-encoding", HTMLSelectElement).value = "";
    await this.#read(file);
    byId("file-card").scrollIntoView({ block: "nearest" });
  }

  /** @param {File} file */
  async #read(file) {
    const game = this.table.state?.game;
    if (!game) return;
    const signal = this.#latest.next();
    /** @type {Contents} */
    const contents = { file, entries: [], complete: true };
    this.#opened.set(game, contents);
    this.show(game);
    say("file-note", "Reading…");
    try {
      const encoding = find("file-encoding", HTMLSelectElement).value || null;
      const head = JSON.stringify({ ...(await this.table.setup.start()), encoding });
      const body = new Blob([head, "\n", await file.arrayBuffer()]);
      Object.assign(contents, await ask("file", body, signal));
      if (this.table.state?.game === game) this.show(game);
    } catch (error) {
      if (signal.aborted) return;
      say("file-note", "");
      const isRefused = error instanceof Refusal;
      complain(isRefused ? error.message.replace("the request", "the file") : error, "file-error");
    }
  }

  /** @param {Game} game */
  show(game) {
    const contents = this.#opened.get(game);
    byId("file-card").hidden = !contents;
    say("file-error", "");
    if (!contents) return;
    const { file, entries, complete } = contents;
    const wanted = find("file-filter", HTMLInputElement).value.trim().toLowerCase();
    const found = [...entries.entries()].filter(([, entry]) =>
      `${caption(game, entry)}\n${movesOf(entry)}`.toLowerCase().includes(wanted),
    );
    const item = (/** @type {[number, Entry]} */ [index, entry]) => {
      if (entry.error !== undefined) return html("li", { class: "error" }, caption(game, entry));
      const pick = async () => {
        await beginWith(this.table, entry.record);
        contents.picked = entry;
        this.show(game);
      };
      const attributes = {
        "data-key": index,
        "aria-current": entry === contents.picked,
        click: () => pick().catch((error) => complain(error, "file-error")),
      };
      // Many files name no players, and then only the moves tell one game from another.
      const parts = [html("span", {}, caption(game, entry)), html("small", {}, movesOf(entry))];
      return html("li", {}, html("button", attributes, ...parts));
    };
    say("file-name", file.name);
    fill(byId("file-games"), ...found.slice(0, MOST_LISTED).map(item));
    const faults = entries.filter(({ error }) => error).length;
    const notes = [
      entries.length > faults && `${count(entries.length - faults, "record")} to pick from.`,
      faults > 0 && `${count(faults, "record")} cannot be read.`,
      faults > 0 && game.fields.length > 0 && "Other rules in the Game card may fit.",
      wanted && entries.length > 0 && found.length === 0 && "None matches the search.",
      !complete && "The file has more, which are left out.",
      found.length > MOST_LISTED && `The first ${MOST_LISTED} are listed; search for the others.`,
    ];
    say("file-note", notes.filter(Boolean).join(" "));
  }
}

/**
 * @param {Game} game
 * @param {Entry} entry
 */
function caption(game, entry) {
  if (entry.error !== undefined) {
    return capitalised(explain(game, entry.error).replace("with --encoding", "under Encoding"));
  }
  const moves = entry.record.moves.filter((move) => move !== "pass").length;
  return `${capitalised(entry.title)} · ${moves ? count(moves, "move") : "a position"}`;
}

/** @param {Entry} entry */
function movesOf(entry) {
  return entry.error === undefined ? entry.record.moves.join(" ") : "";
}
