// Every game, with a picture of each.

import { ask } from "./api.js";
import { byId, fill, html, svg } from "./dom.js";

/** @import { View } from "./api.js" */
/** @import { Game } from "./games.js" */

/**
 * @param {Game[]} games
 * @param {(game: Game) => string} linkTo
 */
export async function showGallery(games, linkTo) {
  /** @type {(View & {game: string})[]} */
  const views = await ask("gallery");
  const card = (/** @type {Game} */ game) => {
    const view = views.find((it) => it.game === game.name);
    return html(
      "a",
      { class: "card", href: linkTo(game), "data-key": game.name },
      view ? thumbnail(game, view) : html("span", { class: "board" }),
      html("h2", {}, game.title),
      html("p", { class: "faint" }, game.about),
    );
  };
  fill(byId("gallery"), ...games.map(card));
}

/**
 * @param {Game} game
 * @param {View} view
 */
function thumbnail(game, view) {
  const { sides, unit, colours } = game;
  const subject = { view: { ...view, last_clicks: [] }, opening: view.board, options: {} };
  const { width, height, art } = game.draw({ ...subject, before: null, sides, unit, colours });
  const frame = { class: "board", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  return svg("svg", frame, ...art);
}
