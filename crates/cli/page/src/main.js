// The frame of the page: its tabs, the theme and the Quit button.

import { ask } from "./api.js";
import { byId, complain, fill, html, say } from "./dom.js";
import { GAMES } from "./games.js";
import { Learner } from "./learner/learner.js";
import { Table } from "./table/table.js";

/** @import { Listing } from "./api.js" */

const TITLES = new Map(Object.entries(GAMES).map(([name, game]) => [name, game.title]));
TITLES.set("learner", "Learner");

/** @param {"table" | "learner" | "farewell"} id */
function showOnly(id) {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== id;
}

function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const caption = () => say("theme", isDark() ? "Light" : "Dark");
  byId("theme").addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    caption();
    localStorage.setItem("theme", root.dataset.theme);
  });
  system.addEventListener("change", caption);
  try {
    root.dataset.theme = localStorage.getItem("theme") ?? "";
  } catch {
    // A browser may forbid storage. The system's theme then stands.
  }
  caption();
}

async function start() {
  /** @type {Listing[]} */
  const catalogue = await ask("games");
  const tabs = new Map(
    [...TITLES].map(([name, title]) => [name, html("a", { href: `#${name}` }, title)]),
  );
  fill(byId("tabs"), ...tabs.values());

  const learner = new Learner();
  const table = new Table(catalogue, (game, address) => {
    history.replaceState(null, "", address);
    // So that a game is still there when its tab is chosen again.
    tabs.get(game)?.setAttribute("href", address);
  });
  const closeAll = () => [table, learner].forEach((part) => part.close());

  const follow = () => {
    const [asked, ...query] = location.hash.slice(1).split("?");
    const name = TITLES.has(asked) ? asked : "othello";
    for (const [other, tab] of tabs) tab.ariaCurrent = other === name ? "page" : null;
    document.title = `${TITLES.get(name)} · bestmove`;
    closeAll();
    say("problem", "");
    showOnly(name === "learner" ? "learner" : "table");
    if (name === "learner") learner.open();
    else table.open(name, new URLSearchParams(query.join("?"))).catch(complain);
  };
  addEventListener("hashchange", follow);
  follow();

  const quit = async () => {
    await ask("quit", {});
    closeAll();
    removeEventListener("hashchange", follow);
    byId("tabs").hidden = byId("quit").hidden = true;
    say("problem", "");
    showOnly("farewell");
  };
  byId("quit").addEventListener("click", () => quit().catch(complain));
}

setUpTheme();
start().catch(complain);
