// A rules file, and beside it the board, the mistakes and the value that it gives.

import { Latest, ask, pause, search } from "./api.js";
import { BoardView } from "./boards/board.js";
import { byId, complain, enable, fill, find, onPress, say } from "./dom.js";
import { dress } from "./games.js";
import { keep, recall } from "./storage.js";
import { saveFile } from "./table/download.js";
import { choicesFor, numbered } from "./table/fields.js";
import { showPlayers, verdict } from "./table/standing.js";
import { capitalised, effort, label } from "./words.js";

/** @import { Listing, Report, View } from "./api.js" */
/** @import { Game } from "./games.js" */
/** @typedef {{line: number | null, cause: string}} Mistake */

export const EDITOR = "/editor";
/** Where a game is played whose rules are in the link. */
export const CUSTOM = "custom";

const TYPING_MILLISECONDS = 300;
const SEARCH_SECONDS = 5;

/**
 * The game of a rules file, or the first mistake in it.
 * @param {string} text
 * @param {AbortSignal} signal
 * @returns {Promise<Game | Mistake>}
 */
export async function gameOf(text, signal) {
  /** @type {{listing: Listing} | {mistake: Mistake}} */
  const answer = await ask("rules", { text }, signal);
  if ("mistake" in answer) return answer.mistake;
  const game = dress(answer.listing);
  const source = { name: "source", label: "", usual: text, isFixed: true };
  return { ...game, fields: [...game.fields, source] };
}

/** @param {Mistake} mistake */
export function describe({ line, cause }) {
  return line === null ? capitalised(cause) : `Line ${line}: ${cause}`;
}

/** @param {Game} game */
export function editorLink({ name, source, fields }) {
  const isInLink = fields.some(({ isFixed }) => isFixed);
  return `#${EDITOR}?${new URLSearchParams(isInLink ? { source: source ?? "" } : { from: name })}`;
}

export class Editor {
  #area = find("rules", HTMLTextAreaElement);
  #board = new BoardView(find("editor-board", SVGSVGElement));
  #checking = new Latest();
  /** The text that the user began with. Each such text has a draft of its own. */
  #original = "";
  /** The game of the text as it stands. @type {Game | null} */
  #game = null;

  /** @param {Game[]} games those that have a rules file */
  constructor(games) {
    this.games = games;
    const holder = byId("rules-holder");
    holder.append(numbered(this.#area));
    this.#area.addEventListener("input", () => {
      keep(`editor ${this.#original}`, this.#area.value);
      this.#check(TYPING_MILLISECONDS);
    });
    const origin = find("editor-from", HTMLSelectElement);
    origin.addEventListener("change", () => {
      location.hash = `${EDITOR}?${new URLSearchParams({ from: origin.value })}`;
    });
    onPress("editor-swap", () =>
      this.#show(this.#area.value === this.#original ? this.#draft() : this.#original),
    );
    onPress("editor-download", () => this.#download());
    onPress("editor-play", () => {
      location.hash = `${this.#game?.name}?${new URLSearchParams({ source: this.#area.value })}`;
    });
  }

  /** @param {URLSearchParams} query */
  open(query) {
    const named = this.games.find(({ name }) => name === (query.get("from") ?? "hexapawn"));
    const origin = query.has("source") ? undefined : (named ?? this.games[0]);
    this.#original = origin?.source ?? query.get("source") ?? "";
    const choices = this.games.map(({ name, title }) => [name, title]);
    fill(byId("editor-from"), ...choicesFor(choices, origin?.name ?? "The link’s game"));
    this.#show(this.#draft());
  }

  close() {
    this.#checking.next();
  }

  /** @returns {string} */
  #draft() {
    return recall(`editor ${this.#original}`) ?? this.#original;
  }

  /** @param {string} text */
  #show(text) {
    this.#area.value = text;
    this.#check(0);
  }

  /** @param {number} delay */
  async #check(delay) {
    const [text, signal] = [this.#area.value, this.#checking.next()];
    const isOriginal = text === this.#original;
    say("editor-swap", isOriginal ? "Back to my changes" : "Show the original");
    byId("editor-swap").hidden = isOriginal && this.#draft() === text;
    this.#mark(null);
    this.#setGame(null);
    for (const id of ["editor-value", "editor-effort"]) say(id, "");
    this.#board.withdraw();
    byId("editor").ariaBusy = "true";
    try {
      await pause(delay, signal);
      const game = await gameOf(text, signal);
      say("rules-error", "cause" in game ? describe(game) : "");
      byId("preview").classList.toggle("stale", "cause" in game);
      if ("cause" in game) this.#mark(game.line);
      else await this.#present(game, text, signal);
    } catch (error) {
      complain(error, "rules-error");
    }
    if (!signal.aborted) byId("editor").ariaBusy = "false";
  }

  /** @param {number | null} line */
  #mark(line) {
    this.#area.dataset.fault = String(line ?? "");
    this.#area.dispatchEvent(new Event("scroll"));
  }

  /** @param {Game | null} game */
  #setGame(game) {
    this.#game = game;
    enable(byId("editor-play"), game !== null);
  }

  /**
   * @param {Game} game
   * @param {string} source
   * @param {AbortSignal} signal
   */
  async #present(game, source, signal) {
    const record = { game: game.name, options: { source }, position: null };
    /** @type {View} */
    const view = await ask("position", record, signal);
    this.#setGame(game);
    say("editor-title", game.title);
    showPlayers(byId("editor-players"), game, view, []);
    this.#board.draw(game, { view, opening: view.board, options: {} }, { moves: [], play() {} });
    if (view.result) return say("editor-value", verdict(game, view.result, game.sides));

    say("editor-effort", "Solving…");
    /** @type {Report} */
    const report = await search("solve", { ...record, seconds: SEARCH_SECONDS }, signal, (...it) =>
      say("editor-effort", effort(...it)),
    );
    say("editor-value", `${game.sides[view.turn]}: ${label(report, game.unit).words}`);
    const proof = report.exact ? "Best move" : `No proof within ${SEARCH_SECONDS} s. A likely move`;
    say("editor-effort", report.best_move ? `${proof}: ${report.best_move}` : "");
  }

  #download() {
    const words = this.#game?.title.toLowerCase().match(/[\p{L}\p{N}]+/gu);
    const name = words?.join("-") ?? "rules";
    saveFile(new Blob([this.#area.value]), `${name}.toml`);
  }
}
