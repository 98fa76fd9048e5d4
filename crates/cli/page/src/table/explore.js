// The value of the position and of each move, and the best line.

import { Latest, search } from "../api.js";
import { byId, complain, fill, html, say } from "../dom.js";
import { GAMES } from "../games.js";
import { capitalised, count, effort, label } from "../words.js";
import { chip } from "./record.js";

/** @import { GameRecord, Report, View } from "../api.js" */
/** @import { BoardView } from "../boards/board.js" */
/** @import { Label } from "../words.js" */

/** A first impression comes at once, and is replaced by a better one. */
const USUAL_SECONDS = [0.1, 5];
const LONGEST_SECONDS = 60;
const MOST_LISTED = 100;

/**
 * @typedef {object} Subject
 * @property {GameRecord} record up to the position
 * @property {View} view
 * @property {(move: string) => void} play
 * @property {(line: string[], plies: number) => void} follow shows a line, so many plies in
 */

/** @param {Pick<Label, "brief" | "classes">} value */
function tag({ brief, classes }) {
  return html("span", { class: `tag ${classes}` }, brief);
}

/** @param {string} [unit] */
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
        ["≈W", "estimate win", "not proved"],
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

  /** @param {BoardView} board */
  constructor(board) {
    this.board = board;
  }

  /** Stops the search, since the user has moved on. */
  stop() {
    say("analysis-progress", "");
    return this.#latest.next();
  }

  /**
   * Shows `text` in place of values.
   * @param {string} text
   */
  rest(text) {
    this.stop();
    fill(byId("analysis"), html("p", { class: "faint" }, text));
  }

  /** @param {Subject} subject */
  async explore(subject, times = USUAL_SECONDS) {
    const signal = this.stop();
    const panel = byId("analysis");
    // What is shown belongs to the last position, but emptying it would make the page jump.
    panel.ariaBusy = String(times === USUAL_SECONDS);
    try {
      for (const seconds of times) {
        const question = { ...subject.record, all: subject.view.legal_complete, seconds };
        /** @type {Report} */
        const report = await search("solve", question, signal, (progress, elapsed) =>
          say("analysis-progress", effort(progress, elapsed)),
        );
        const isFinal = report.exact || seconds === times.at(-1);
        panel.ariaBusy = "false";
        say("analysis-progress", isFinal ? "" : "Searching…");
        this.#show(subject, report, isFinal && !report.exact && seconds < LONGEST_SECONDS);
        if (isFinal) return;
      }
    } catch (error) {
      if (signal.aborted) return;
      this.rest("There are no values.");
      complain(error);
    }
  }

  /**
   * @param {Subject} subject
   * @param {Report} report
   * @param {boolean} offersMore
   */
  #show(subject, report, offersMore) {
    const { record, view, play, follow } = subject;
    const { unit, sides } = GAMES[record.game];
    const values = new Map(report.moves?.map((it) => [it.move, label(it, unit)]));
    const value = label(report, unit);
    if (!report.moves && report.best_move) values.set(report.best_move, value);
    // With no opinion at all, the search names just any move.
    const best = report.exact || report.score !== null ? report.best_move : null;
    this.board.showValues(values, best);

    const ranked = [...values]
      .sort(([one], [other]) => Number(other === best) - Number(one === best))
      .sort(([, one], [, other]) => other.rank - one.rank);
    const moves = ranked.slice(0, MOST_LISTED).map(([move, it]) => {
      const attributes = {
        "data-key": `move ${move}`,
        title: it.words,
        "aria-label": `${move}, ${it.words}`,
      };
      const name = move === best ? `★ ${move}` : move;
      return html(
        "li",
        {},
        html("button", { ...attributes, click: () => play(move) }, name, tag(it)),
      );
    });
    const line = report.line.slice(0, MOST_LISTED).map((move, index) =>
      chip(move, record.moves.length + index + 1, {
        "data-key": `line ${index}`,
        click: () => follow(report.line, index + 1),
      }),
    );
    const goesOn = !report.line_complete || report.line.length > MOST_LISTED;
    const longer = { "data-key": "longer", click: () => this.explore(subject, [LONGEST_SECONDS]) };
    fill(
      byId("analysis"),
      html("p", { class: "verdict" }, tag(value), `${sides[view.turn]}: ${value.words}`),
      html("p", { class: "faint" }, provenance(report)),
      offersMore && html("button", longer, `Search for up to ${LONGEST_SECONDS} s`),
      html("h3", {}, ranked.length > MOST_LISTED ? `The best ${MOST_LISTED} moves` : "Moves"),
      html("ul", { id: "values", class: "chips" }, ...moves),
      html("h3", {}, `${report.exact ? "Best" : "Expected"} line: click a move to step along it`),
      html("ol", { id: "best-line", class: "chips" }, ...line, goesOn && html("li", {}, "…")),
      legend(unit),
    );
  }
}

/** @param {Report} report */
function provenance({ exact, method, depth, stopped_by, nodes, seconds }) {
  const time = seconds < 1 ? `${Math.ceil(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`;
  const cost = `${count(nodes, "position")}, ${time}`;
  if (exact) return `Proved. ${capitalised(method)}: ${cost}.`;
  if (stopped_by === "database") {
    return `Not proved: that needs the database from “bestmove morris build”. Searched ${cost}.`;
  }
  const limit = stopped_by === "memory" ? "The memory ran out" : "The time ran out";
  return `Not proved. ${limit}${depth ? ` ${count(depth, "ply")} ahead` : ""}: ${cost}.`;
}
