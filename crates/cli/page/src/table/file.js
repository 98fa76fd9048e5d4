// A file of games, and the list to pick one from. Only its bytes go to the server.

import { Latest, Refusal } from "../api.js";
import { byId, complain, fill, find, html, onPress, say } from "../dom.js";
import { explain } from "../messages.js";
import { capitalised, count } from "../words.js";
import { beginWith } from "./paste.js";
import { askOfFile } from "./upload.js";

/** @import { Game } from "../games.js" */
/** @import { Table } from "./table.js" */
/** @import { Entry, Upload } from "./upload.js" */

/**
 * @typedef {object} Contents
 * @property {Upload} upload
 * @property {Entry[]} entries
 * @property {boolean} complete
 * @property {Entry} [picked]
 * @property {string[]} [index] for each entry, the text that a search looks in
 */

const MOST_LISTED = 200;
/** The lists of players and of tournaments that go with a file of WTHOR. */
const LIST_OF_NAMES = /\.(jou|trn)$/i;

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
      if (input.files?.length) this.#open([...input.files]);
      // Or the same file, once mended, could not be chosen again.
      input.value = "";
    });
    const reread = () => {
      const upload = table.state && this.#opened.get(table.state.game)?.upload;
      if (upload) this.#read(upload.file, upload.beside);
    };
    for (const id of ["file-encoding", "trust-rules"]) byId(id).addEventListener("change", reread);
    // On the card, so that the draft has heard of the change first.
    byId("game-card").addEventListener("change", ({ target }) => {
      if (target instanceof Node && byId("setup").contains(target)) reread();
    });
    byId("file-filter").addEventListener("input", () => table.state && this.show(table.state.game));
  }

  /**
   * Lists of names may be chosen with their games, or after them.
   * @param {File[]} chosen
   */
  async #open(chosen) {
    const earlier = this.table.state && this.#opened.get(this.table.state.game)?.upload;
    const games = chosen.filter(({ name }) => !LIST_OF_NAMES.test(name));
    const lists = chosen.filter((it) => !games.includes(it));
    const file = games.at(0) ?? earlier?.file;
    say("paste-error", "");
    if (!file) return say("paste-error", "Choose a .wtb file together with its lists of names.");
    if (games.length > 1) return say("paste-error", "Choose one file of games at a time.");
    const kept = /\.wtb$/i.test(file.name) ? (earlier?.beside ?? []) : [];
    const beside = [...lists, ...kept.filter((old) => !lists.some((it) => it.name === old.name))];
    find("file-filter", HTMLInputElement).value = "";
    find("file-encoding", HTMLSelectElement).value = "";
    await this.#read(file, beside);
    byId("file-card").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {File} file
   * @param {File[]} beside
   */
  async #read(file, beside) {
    const game = this.table.state?.game;
    if (!game) return;
    const signal = this.#latest.next();
    const encoding = find("file-encoding", HTMLSelectElement).value || null;
    const trustsRules = find("trust-rules", HTMLInputElement).checked;
    /** @type {Contents} */
    const contents = { upload: { file, beside, encoding, trustsRules }, entries: [], complete: true };
    this.#opened.set(game, contents);
    this.show(game);
    say("file-note", "Reading…");
    try {
      const start = await this.table.setup.start();
      Object.assign(contents, await askOfFile("file", start, contents.upload, signal));
      if (this.table.state?.game === game) this.show(game);
    } catch (error) {
      if (signal.aborted) return;
      say("file-note", "");
      const cause = error instanceof Refusal && explain(game, error.message);
      complain(cause ? cause.replace("the request", "the file") : error, "file-error");
    }
  }

  /** @param {Game} game */
  show(game) {
    const contents = this.#opened.get(game);
    byId("file-card").hidden = !contents;
    find("trust-rules", HTMLInputElement).checked = contents?.upload.trustsRules ?? false;
    say("file-error", "");
    const hasGames = contents?.entries.some(({ error }) => error === undefined);
    this.table.openings.use(contents && hasGames ? contents.upload : null);
    if (!contents) return;
    const { upload, entries, complete } = contents;
    const wanted = plain(find("file-filter", HTMLInputElement).value);
    if (wanted && !contents.index?.length) contents.index = entries.map((it) => searched(game, it));
    const isWanted = (/** @type {number} */ at) => !wanted || contents.index?.[at].includes(wanted);
    const found = [...entries.entries()].filter(([at]) => isWanted(at));
    const item = (/** @type {[number, Entry]} */ [index, entry]) => {
      if (entry.error !== undefined) return html("li", { class: "error" }, caption(game, entry));
      const pick = async () => {
        await beginWith(this.table, entry);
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
    say("file-name", upload.file.name);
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
  if (entry.error !== undefined) return capitalised(explain(game, entry.error));
  const moves = entry.record.moves.filter((move) => move !== "pass").length;
  const length = moves ? count(moves, "move") : "a position";
  const result = entry.result?.replaceAll("1/2", "½").replace("-", "–");
  return [capitalised(entry.title), entry.event, result, length].filter(Boolean).join(" · ");
}

/**
 * A transcript leaves its passes out, so the moves are there both with and without them.
 * @param {Game} game
 * @param {Entry} entry
 */
function searched(game, entry) {
  const moves = movesOf(entry);
  return [caption(game, entry), moves, moves.replaceAll("pass", "")].map(plain).join("\n");
}

/**
 * `text` in small letters, with no accents, no numbers of moves, and nothing between its words.
 * @param {string} text
 */
function plain(text) {
  const letters = text.normalize("NFKD").toLowerCase().replaceAll("ß", "ss").replaceAll("–", "-");
  const bare = letters.replace(/[øłđı]/g, (it) => "oldi"["øłđı".indexOf(it)]);
  return bare.replace(/\b\d+\.(?!\d)|[\p{M}\s,]/gu, "");
}

/** @param {Entry} entry */
function movesOf(entry) {
  return entry.error === undefined ? entry.record.moves.join(" ") : "";
}
