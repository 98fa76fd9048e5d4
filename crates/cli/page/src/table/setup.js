// The Game card: a draft of the next game, which touches no game until it is asked for.

import { Latest, Refusal, ask, orRefusal } from "../api.js";
import { byId, fill, find, say } from "../dom.js";
import { keep, recall } from "../storage.js";
import { capitalised } from "../words.js";
import { OWN, choicesFor, control } from "./fields.js";
import { PERSON } from "./state.js";

/** @import { Options, Start, View } from "../api.js" */
/** @import { Field } from "../games.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Draft
 * @property {Options} values of all the fields, also of those that are hidden
 * @property {Options} [typed] the texts that were edited, and that no game has used yet
 * @property {string} opponent
 * @property {number} side
 */

export class Setup {
  /** @type {Draft} */
  #draft = { values: {}, opponent: PERSON, side: 0 };
  /** The game on the board. @type {State | null} */
  #state = null;
  #isOver = false;
  /** The flags that the drafted rules cannot take. @type {string[]} */
  #unfit = [];
  #checking = new Latest();
  #checked = Promise.resolve();

  constructor() {
    // Some ways of choosing from a list bring only one of the two.
    for (const type of ["input", "change"]) {
      byId("game-card").addEventListener(type, ({ target }) => this.#edit(target));
    }
  }

  /**
   * Shows the draft that was made beside this game, or else the game's own choices.
   * @param {State} state
   */
  open(state) {
    const kept = recall(`draft ${state.game.name}`);
    // A pasted game is between two people, but the next is with the players chosen beside it.
    const { opponent, side } = (state.opponent === PERSON && recall(playersKey(state))) || state;
    const typed = kept?.draft.typed;
    const values = { ...valuesOf(state, kept?.draft.values ?? {}), ...typed };
    const own = { values, typed, opponent, side };
    this.#show(state, kept?.beside === identity(state) ? kept.draft : own);
    say("help", state.game.help);
    find("pasted", HTMLTextAreaElement).placeholder = state.game.samplePaste;
    say("paste-error", "");
    find("typed-move", HTMLInputElement).value = "";
  }

  /**
   * Takes over the rules of a game that has just begun. The choice of players stays.
   * @param {State} state
   */
  adoptRules(state) {
    const { values, typed = {} } = this.#draft;
    const unused = Object.entries(typed).filter(([name]) => !(name in state.start.options));
    const rules = { values: valuesOf(state, values), typed: Object.fromEntries(unused) };
    this.#show(state, { ...this.#draft, ...rules });
  }

  /**
   * @param {State} state of the game on the board
   * @param {View} end of its main line
   */
  compare(state, end) {
    this.#state = state;
    this.#isOver = end.result !== null;
    this.#refresh();
  }

  /** The start of a game under the drafted rules. */
  async start() {
    await this.#checked;
    return this.#startOf(this.#draft.values);
  }

  players() {
    return { opponent: this.#draft.opponent, side: this.#draft.side };
  }

  /** @param {State} state */
  hasRulesOf(state) {
    const { values } = this.#draft;
    const own = valuesOf(state, values);
    return this.#inUse().every(({ name }) => values[name] === own[name]);
  }

  /**
   * @param {State} state
   * @param {Draft} draft
   */
  #show(state, draft) {
    const { fields, levels, sides } = state.game;
    if (state.game !== this.#state?.game) this.#unfit = [];
    this.#state = state;
    this.#draft = draft;
    fill(byId("setup"), ...fields.map((field) => control(field, fields, draft.values)));
    const computers = levels.map(({ name }) => [name, capitalised(name)]);
    const opponents = [...computers, [PERSON, "Another person"]];
    fill(byId("opponent"), ...choicesFor(opponents, draft.opponent));
    const seats = sides.map((name, index) => [String(index), name]);
    fill(byId("side"), ...choicesFor(seats, String(draft.side)));
    this.#revise();
  }

  /** @param {EventTarget | null} target */
  #edit(target) {
    const { values } = this.#draft;
    if (target === byId("opponent"))
      this.#draft.opponent = find("opponent", HTMLSelectElement).value;
    if (target === byId("side")) this.#draft.side = Number(find("side", HTMLSelectElement).value);
    for (const { name, usual, implies, replaces } of this.#state?.game.fields ?? []) {
      if (target !== this.#input(name)) continue;
      values[name] = usual === false ? this.#input(name).checked : this.#input(name).value;
      if (replaces) this.#draft.typed = { ...this.#draft.typed, [name]: values[name] };
      for (const [other, value] of Object.entries(implies?.(String(values[name])) ?? {})) {
        values[other] = this.#input(other).value = value;
      }
    }
    this.#revise();
  }

  /** @param {string} name */
  #input(name) {
    const input = byId("setup").querySelector(`[name="${CSS.escape(name)}"]`);
    return /** @type {HTMLInputElement} */ (input);
  }

  #revise() {
    say("setup-error", "");
    this.#refresh();
    // If the server is away, New game will say so.
    this.#checked = this.#checkFlags(this.#checking.next()).catch(() => {});
  }

  /**
   * Only the server knows the rules, so it is asked which flags go with them.
   * @param {AbortSignal} signal
   */
  async #checkFlags(signal) {
    const flags = this.#state?.game.fields.filter(({ usual }) => usual === false) ?? [];
    if (flags.length === 0) return;
    const names = flags.map(({ name }) => name);
    const plain = { ...this.#draft.values, ...Object.fromEntries(names.map((it) => [it, false])) };
    const start = this.#startOf(plain);
    const isRefused = async (/** @type {Options} */ more) => {
      const record = { ...start, options: { ...start.options, ...more } };
      return (await orRefusal(ask("position", record, signal))) instanceof Refusal;
    };
    if (await isRefused({})) return;
    const refused = await Promise.all(names.map((name) => isRefused({ [name]: true })));
    this.#unfit = names.filter((_, index) => refused[index]);
    this.#refresh();
  }

  /** The fields that have a say in the drafted game. */
  #inUse() {
    const applies = (/** @type {Field} */ { name, replaces }) =>
      replaces ? this.#draft.values[replaces] === OWN : !this.#unfit.includes(name);
    return this.#state?.game.fields.filter(applies) ?? [];
  }

  /**
   * @param {Options} values
   * @returns {Start}
   */
  #startOf(values) {
    const fields = this.#inUse();
    const given = fields
      .filter(({ name }) => !fields.some(({ replaces }) => replaces === name))
      .filter(({ name, usual, replaces }) => replaces || usual || values[name]);
    const { position, ...options } = Object.fromEntries(
      given.map((it) => [it.name, values[it.name]]),
    );
    const game = this.#state?.game.name ?? "";
    return { game, options, position: position === undefined ? null : String(position) };
  }

  #refresh() {
    const [state, draft] = [this.#state, this.#draft];
    if (!state) return;
    keep(`draft ${state.game.name}`, { beside: identity(state), draft });
    if (state.opponent === PERSON) keep(playersKey(state), this.players());
    const inUse = this.#inUse().map(({ name }) => name);
    for (const label of byId("setup").querySelectorAll("label")) {
      label.hidden = !inUse.includes(label.dataset.field ?? "");
    }
    find("side", HTMLSelectElement).disabled = draft.opponent === PERSON;
    const level = state.game.levels.find(({ name }) => name === draft.opponent);
    say(
      "opponent-about",
      level ? `The computer ${level.about}.` : "Both sides move on this board.",
    );
    const hasPlayers = draft.opponent === state.opponent && (!level || draft.side === state.side);
    byId("draft").hidden = hasPlayers && this.hasRulesOf(state);
    byId("swap-players").hidden = hasPlayers || this.#isOver;
  }
}

/**
 * The fields as the game of `state` has them. A text that it has no use for stays as in `earlier`.
 * @param {State} state
 * @param {Options} earlier
 * @returns {Options}
 */
function valuesOf({ game, start }, earlier) {
  /** @type {Options} */
  const given = { ...start.options, position: start.position ?? "" };
  const value = (/** @type {Field} */ { name, usual, replaces, sample }) => {
    if (game.fields.some((other) => other.replaces === name && other.name in given)) return OWN;
    return given[name] ?? (replaces ? (earlier[name] ?? sample ?? "") : usual);
  };
  return Object.fromEntries(game.fields.map((field) => [field.name, value(field)]));
}

/** @param {State} state */
function playersKey(state) {
  return `players ${state.game.name} ${identity(state)}`;
}

/**
 * The same for all positions of a game, however it was opened.
 * @param {State} state
 */
function identity(state) {
  return JSON.stringify([valuesOf(state, {}), state.start.position, state.opponent, state.side]);
}
