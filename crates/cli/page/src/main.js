// The frame of the page: its tabs, the theme and the Quit button.

import { ask } from "./api.js";
import { byId, complain, fill, find, html, onPress, say } from "./dom.js";
import { present } from "./games.js";
import { Learner, warnOfLoss } from "./learner/learner.js";
import { keep, recall } from "./storage.js";
import { Table } from "./table/table.js";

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

/**
 * Asks first, and calls `stopped` once the server has.
 * @param {() => void} stopped
 */
function setUpQuit(stopped) {
  const question = find("quit-question", HTMLDialogElement);
  onPress("quit", async () => {
    // If the server is away, there is nothing left to lose.
    say("quit-warning", await warnOfLoss().catch(() => ""));
    question.showModal();
  });
  onPress("quit-no", () => question.close());
  onPress("quit-yes", () => {
    question.close();
    ask("quit", {}).then(stopped, complain);
  });
}

async function start() {
  const games = present(await ask("games"));
  const learnersGame = games.find(({ name }) => name === "tictactoe");
  const learner = learnersGame && new Learner(learnersGame);
  const learnersTab = { name: "learner", title: "Learner", about: "Train a player from nothing" };
  const pages = learner ? [...games, learnersTab] : games;
  // A tab links to its game as it was left, so that the game is there when it is chosen again.
  const tabs = new Map(
    pages.map(({ name, title, about }) => {
      const href = recall(`tab ${name}`) ?? `#${name}`;
      return [name, html("a", { href, title: about }, title)];
    }),
  );
  fill(byId("tabs"), ...tabs.values());

  const table = new Table((game, address, isNewEntry) => {
    if (address !== location.hash) {
      history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
    }
    tabs.get(game)?.setAttribute("href", address);
    keep(`tab ${game}`, address);
  });

  const follow = () => {
    const [asked, ...query] = location.hash.slice(1).split("?");
    const page = pages.find(({ name }) => name === asked) ?? pages[0];
    const game = games.find((it) => it === page);
    for (const [name, tab] of tabs) tab.ariaCurrent = name === page.name ? "page" : null;
    document.title = `${page.title} · bestmove`;
    table.close();
    const isKnown = !asked || asked === page.name;
    say("problem", isKnown ? "" : `The link is for “${asked}”, which this server does not have.`);
    showOnly(game ? "table" : "learner");
    if (game) table.open(game, new URLSearchParams(isKnown ? query.join("?") : ""));
    else learner?.open();
  };
  addEventListener("hashchange", follow);
  follow();

  setUpQuit(() => {
    table.close();
    learner?.stop();
    removeEventListener("hashchange", follow);
    byId("tabs").hidden = byId("quit").hidden = true;
    say("problem", "");
    showOnly("farewell");
  });
}

setUpTheme();
start().catch(complain);
