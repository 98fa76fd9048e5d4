// The learner's curve, its results and the statistics of its table.

import { chart } from "../chart.js";
import { byId, fill, html, say, svg, withCommands } from "../dom.js";
import { count, digits, percent } from "../words.js";

/**
 * @typedef {object} Standing
 * @property {number} games
 * @property {number} smart_wins
 * @property {number} random_wins
 * @property {number} ties
 * @property {{wins: number, losses: number, ties: number}} [against_people]
 * @property {{slots: number, entries: number, load_factor: number, collisions: number}} table
 * @property {{games: number, in_stretch: number, overall: number}[]} curve
 * @property {number} ceiling
 * @property {number} random_level
 * @property {boolean} symmetry
 * @property {boolean} saved
 */

/**
 * @param {Standing} standing
 * @param {string} program the command that serves the page
 */
export function showStatistics(standing, program) {
  const { games, table, curve } = standing;
  const recent = curve.at(-1);
  const stretch = games - (curve.at(-2)?.games ?? 0);
  say(
    "training-summary",
    recent
      ? `It won ${percent(recent.in_stretch)} of its last ${count(stretch, "game")}.`
      : "No training yet. Choose how many games to play.",
  );
  showFigures("results", [
    ["Games", digits(games)],
    ["Won", digits(standing.smart_wins)],
    ["Tied", digits(standing.ties)],
    ["Lost", digits(standing.random_wins)],
  ]);
  showFigures("dictionary", [
    ["Entries", digits(table.entries)],
    ["Slots", digits(table.slots)],
    ["Load factor", table.load_factor.toFixed(3)],
    ["Collisions", digits(table.collisions)],
  ]);
  const folding = standing.symmetry ? "share one entry" : "have an entry each";
  const saving = standing.saved
    ? "Every game is saved."
    : `Games are not saved; \`${program} tictactoe learn -d -s\` saves them.`;
  const note = `Turned and mirrored boards ${folding}. ${saving}`;
  fill(byId("dictionary-note"), ...withCommands(note));
  showCurve(standing);
}

/**
 * @param {string} id
 * @param {string[][]} figures
 */
function showFigures(id, figures) {
  const tile = (/** @type {string[]} */ [name, figure]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, figure));
  fill(byId(id), ...figures.map(tile));
}

/** @param {Standing} standing */
function showCurve({ games, curve, ceiling, random_level }) {
  const decades = Math.max(3, Math.ceil(Math.log10(games)));
  const ticks = Array.from({ length: decades }, (_, index) => 10 ** (index + 1));
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const description = "The learner's share of wins, by the number of games played";
  const { root, x, y, trace, left, right } = chart(
    { width: byId("training-summary").clientWidth, height: 280, description },
    { from: 10, to: 10 ** decades, ticks, format: compact.format, scale: Math.log10 },
    { from: 0, to: 1, ticks: [0, 0.25, 0.5, 0.75, 1], format: percent },
  );
  /** @type {(share: number, name: string, at: number, anchor: string) => SVGElement[]} */
  const level = (share, name, at, anchor) => [
    svg("path", { class: "level", d: `M${left} ${y(share)}H${right}` }),
    svg("text", { x: at, y: y(share) - 4, "text-anchor": anchor }, `${name}: ${percent(share, 1)}`),
  ];
  const samples = curve.filter((sample) => sample.games >= 10);
  root.append(
    ...level(ceiling, "the best possible O", left + 4, "start"),
    ...level(random_level, "a random O", right - 4, "end"),
    trace(
      "overall",
      samples.map((it) => [it.games, it.overall]),
    ),
    trace(
      "recent",
      samples.map((it) => [it.games, it.in_stretch]),
    ),
    ...samples.map((it) =>
      svg("circle", { class: "dot recent", cx: x(it.games), cy: y(it.in_stretch), r: 3.5 }),
    ),
  );
  fill(byId("curve"), root);
}
