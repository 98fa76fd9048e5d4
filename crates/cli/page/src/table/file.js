// A file of games, and the list to pick one from. Only its bytes go to the server.

import { Latest, ask } from "../api.js";
import { byId, complain, fill, find, html, onPress, say } from "../dom.js";
import { explain } from "../games.js";
import { capitalised, count, digits } from "../words.js";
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
      this.#read(input.files?.[0]);
      // Or the same file, once mended, could not be chosen again.
      input.value = "";
    });
    byId("file-encoding").addEventListener("change", () => {
      if (table.state) this.#read(this.#opened.get(table.state.game)?.file);
    });
    byId("file-filter").addEventListener("input", () => table.state && this.show(table.state.game));
  }

  /** @param {File | undefined} file */
  async #read(file) {
    const game = this.table.state?.game;
    if (!file || !game) return;
    const signal = this.#latest.next();
    /** @type {Contents} */
    const contents = { file, entries: [], complete: true };
    this.#opened.set(game, contents);
    find("file-filter", HTMLInputElement).value = "";
    this.show(game);
    try {
      const encoding = find("file-encoding", HTMLSelectElement).value || null;
      const head = JSON.stringify({ ...(await this.table.setup.start()), encoding });
      const body = new Blob([head, "\n", await file.arrayBuffer()]);
      Object.assign(contents, await ask("file", body, signal));
      if (this.table.state?.game === game) this.show(game);
    } catch (error) {
      complain(error, "file-error");
    }
    byId("file-card").scrollIntoView({ block: "nearest" });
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
      caption(game, entry).toLowerCase().includes(wanted),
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
      return html("li", {}, html("button", attributes, caption(game, entry)));
    };
    say("file-name", file.name);
    fill(byId("file-games"), ...found.slice(0, MOST_LISTED).map(item));
    const faults = entries.filter(({ error }) => error).length;
    const notes = [
      entries.length > 0 && `${count(entries.length - faults, "record")} to pick from.`,
      faults > 0 && `${digits(faults)} more cannot be read.`,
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
  if (entry.error !== undefined) return capitalised(explain(game, entry.error));
  const moves = entry.record.moves.filter((move) => move !== "pass").length;
  return `${capitalised(entry.title)} · ${moves ? count(moves, "move") : "a position"}`;
}
