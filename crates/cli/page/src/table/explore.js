// The value of the position and of each move, the best line, and the proof.

import { Latest, search } from "../api.js";
import { byId, complain, fill, html, say, withCommands } from "../dom.js";
import { explain } from "../messages.js";
import { capitalised, count, effort, label } from "../words.js";
import { proofButton } from "./proof.js";
import { chip } from "./record.js";
import { isComputersTurn } from "./state.js";

/** @import { Report, View } from "../api.js" */
/** @import { Game } from "../games.js" */
/** @import { Label } from "../words.js" */
/** @import { Position } from "./state.js" */
/** @import { Table } from "./table.js" */

/** A first impression comes at once, and is replaced by a better one. */
const USUAL_SECONDS = [0.1, 5];
const LONGEST_SECONDS = 60;
const MOST_LISTED = 100;
/** The methods for positions so large that no strategy can be spelled out. */
const THEOREMS = ["grundy", "theorem"];

/** @param {Pick<Label, "brief" | "classes">} value */
export function tag({ brief, classes }) {
  return html("span", { class: `tag ${classes}` }, brief);
}

/** @param {string | null} unit */
function legend(unit) {
  const entries = unit
    ? [
        ["+4", "win", "won by 4"],
        ["0", "draw", "drawn"],
        ["−2", "loss", "lost by 2"],
        ["≈+4", "estimate win", "not proved"],
      ]
    : [
        ["W5", "win", "won in 5 plies"],
        ["D", "draw", "drawn"],
        ["L4", "loss", "lost in 4"],
        ["≈80%", "estimate win", "chance to win, not proved"],
      ];
  const entry = (/** @type {string[]} */ [brief, classes, meaning]) =>
    html("span", {}, tag({ brief, classes }), meaning);
  return html(
    "p",
    { class: "legend faint" },
    ...entries.map(entry),
    html("span", {}, "★ best move"),
  );
}

export class Explorer {
  #latest = new Latest();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** Empties the panel. It keeps its height, or the page would jump at each step. */
  clear() {
    const panel = byId("analysis");
    panel.style.minHeight = `${panel.offsetHeight}px`;
    fill(panel);
    say("analysis-progress", "");
  }

  /** @param {Position} position */
  show(position) {
    const rest = (/** @type {string} */ text) => html("p", { class: "faint" }, text);
    if (!position.state.explores)
      this.#fill(rest("See what every move is worth, and the best line."));
    else if (position.view.result)
      this.#fill(rest("The game is over. Step back to see the values."));
    else if (!isComputersTurn(position)) this.#explore(position, USUAL_SECONDS);
    else fill(byId("analysis"), rest("The values follow the computer’s move."));
  }

  /** @param {(Node | false)[]} children */
  #fill(...children) {
    byId("analysis").style.minHeight = "";
    fill(byId("analysis"), ...children);
  }

  /**
   * @param {Position} position
   * @param {number[]} times
   */
  async #explore(position, times) {
    const { state, view } = position;
    const signal = AbortSignal.any([position.signal, this.#latest.next()]);
    try {
      for (const seconds of times) {
        const question = { ...state.start, moves: view.moves, all: view.legal_complete, seconds };
        /** @type {Report} */
        const report = await search("solve", question, signal, (progress, elapsed) =>
          say("analysis-progress", effort(progress, elapsed)),
        );
        const listed = report.line.slice(0, MOST_LISTED);
        const end = await state.views.asFarAsLegal([...view.moves, ...listed], signal);
        const isFinal = report.exact || seconds === times.at(-1);
        say("analysis-progress", isFinal ? "" : "Searching…");
        const needsTime = !report.exact && report.stopped_by !== "database";
        this.#draw(position, report, end.view, isFinal && needsTime && seconds < LONGEST_SECONDS);
        if (isFinal) return;
      }
    } catch (error) {
      if (signal.aborted) return;
      const retry = { "data-key": "retry", click: () => this.#explore(position, times) };
      this.#fill(html("button", retry, "Try again"));
      complain(error, "analysis-progress");
    }
  }

  /**
   * @param {Position} position
   * @param {Report} report
   * @param {View} end of as much of the best line as is listed
   * @param {boolean} offersMore
   */
  #draw(position, report, end, offersMore) {
    const { state, view } = position;
    const { unit, sides } = state.game;
    const values = new Map(report.moves?.map((it) => [it.move, label(it, unit)]));
    const value = label(report, unit);
    if (!report.moves && report.best_move) values.set(report.best_move, value);
    // With no opinion at all, the search names just any move.
    const best = report.exact || report.score !== null ? report.best_move : null;
    this.table.board.showValues(values, best);

    const ranked = [...values]
      .sort(([one], [other]) => Number(other === best) - Number(one === best))
      .sort(([, one], [, other]) => other.rank - one.rank);
    const moves = ranked.slice(0, MOST_LISTED).map(([move, it]) => {
      const attributes = {
        "data-key": `move ${move}`,
        "data-move": move,
        title: it.words,
        "aria-label": `${move}, ${it.words}`,
        click: () => this.table.play(position, move),
      };
      return html(
        "li",
        {},
        html("button", attributes, move === best ? `★ ${move}` : move, tag(it)),
      );
    });
    const listed = end.moves.slice(view.moves.length);
    const line = listed.map((move, index) =>
      chip(end, view.moves.length + index, {
        "data-key": `line ${index}`,
        "data-move": move,
        click: () => this.table.follow(position, listed, index + 1),
      }),
    );
    const goesOn = !report.line_complete || report.line.length > listed.length;
    const longer = {
      "data-key": "longer",
      click: () => this.#explore(position, [LONGEST_SECONDS]),
    };
    this.#fill(
      html("p", { class: "verdict" }, tag(value), `${sides[view.turn]}: ${value.words}`),
      html("p", { class: "faint" }, ...provenance(state.game, report)),
      offersMore && html("button", longer, `Search for up to ${LONGEST_SECONDS} s`),
      html("h3", {}, ranked.length > MOST_LISTED ? `The best ${MOST_LISTED} moves` : "Moves"),
      html("ul", { id: "values", class: "chips" }, ...moves),
      html("h3", {}, `${report.exact ? "Best" : "Expected"} line: a click opens it as a variation`),
      html("ol", { id: "best-line", class: "chips" }, ...line, goesOn && html("li", {}, "…")),
      legend(unit),
      report.exact && !THEOREMS.includes(report.method) && proofButton(position),
    );
  }
}

/**
 * @param {Game} game
 * @param {Report} report
 */
function provenance(game, report) {
  const { exact, progress_unproved, method, depth, stopped_by, advice, nodes, seconds } = report;
  const time = seconds < 1 ? `${Math.ceil(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`;
  const cost = `${count(nodes, "position")}, ${time}`;
  if (progress_unproved) {
    return [`The win is proved, but not that this move brings it nearer. Searched ${cost}.`];
  }
  if (exact) return [`Proved. ${capitalised(method)}: ${cost}.`];
  if (stopped_by === "database") {
    const remedy = withCommands(capitalised(explain(game, advice ?? "")));
    return [`Not proved. Searched ${cost}. `, ...remedy];
  }
  const limit = stopped_by === "memory" ? "The memory ran out" : "The time ran out";
  if (report.playouts) {
    return [`Not proved. ${limit}, so this rests on ${count(report.playouts, "playout")}: ${cost}.`];
  }
  return [`Not proved. ${limit}${depth ? ` ${count(depth, "ply")} ahead` : ""}: ${cost}.`];
}
