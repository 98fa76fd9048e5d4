// The frame of the page: its tabs, the theme and the Quit button.

import { Latest, ask } from "./api.js";
import { byId, complain, fill, find, html, onPress, say } from "./dom.js";
import { CUSTOM, EDITOR, Editor, describe, editorLink, gameOf } from "./editor.js";
import { showGallery } from "./gallery.js";
import { present } from "./games.js";
import { Learner, warnOfLoss } from "./learner/learner.js";
import { SKINS } from "./skins.js";
import { keep, recall } from "./storage.js";
import { Table } from "./table/table.js";

/** @import { Game } from "./games.js" */
/** @typedef {{name: string, title: string, about: string}} Page */

const GALLERY = { name: "/games", title: "All games", about: "Choose a game by its picture" };
const EDITING = { name: EDITOR, title: "Editor", about: "Write the rules of a game" };
const LEARNER = { name: "learner", title: "Learner", about: "Train a player from nothing" };

/**
 * A link goes to its page as that was left, so that a game is there when it is chosen again.
 * @param {Page} page
 * @returns {string}
 */
function linkTo({ name }) {
  return recall(`tab ${name}`) ?? `#${name}`;
}

/** @param {"table" | "learner" | "gallery" | "editor" | "farewell"} id */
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
  say("restart", `${games[0].program} serve`);
  const learnersGame = games.find(({ name }) => name === "tictactoe");
  const learner = learnersGame && new Learner(learnersGame);
  const withFiles = games.filter(({ source }) => source !== null);
  const editor = withFiles.length > 0 ? new Editor(withFiles) : undefined;
  const pages = [...games, ...(learner ? [LEARNER] : []), ...(editor ? [GALLERY, EDITING] : [])];
  // The built-in rules files are too many for tabs, so one stands for the last that was opened.
  const lasting = pages.filter((page) => !games.some((it) => it === page && it.shipped));
  const tabOf = (/** @type {Page} */ page) =>
    html("a", { href: linkTo(page), title: page.about, "data-key": page.name }, page.title);
  /** @param {Page} page */
  const showTabs = (page) => {
    const shown = lasting.includes(page) ? lasting : [...lasting, page];
    const tabs = shown.map(tabOf);
    tabs[shown.indexOf(page)].ariaCurrent = "page";
    fill(byId("tabs"), ...tabs);
    document.title = `${page.title} · bestmove`;
  };
  /** @type {(name: string, address: string) => void} */
  const remember = (name, address) => {
    byId("tabs").querySelector("[aria-current]")?.setAttribute("href", address);
    keep(`tab ${name}`, address);
  };

  const table = new Table((game, address, isNewEntry) => {
    if (address !== location.hash) {
      history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
    }
    remember(game, address);
  });
  /** @type {(game: Game, query: URLSearchParams) => void} */
  const play = (game, query) => {
    showOnly("table");
    byId("edit-rules").hidden = game.source === null;
    byId("edit-rules").setAttribute("href", editorLink(game));
    table.open(game, query);
  };
  // A program's own games and the user's files come first, and are what it was started for.
  const isOwn = games[0].source === null ? !SKINS.has(games[0].name) : !games[0].shipped;
  const home = editor && !isOwn ? GALLERY : pages[0];
  const following = new Latest();

  const route = async () => {
    const [asked, ...rest] = location.hash.slice(1).split("?");
    const [query, signal] = [new URLSearchParams(rest.join("?")), following.next()];
    table.close();
    editor?.close();
    const source = editor && asked.startsWith(CUSTOM) ? query.get("source") : null;
    const own = source === null ? undefined : await gameOf(source, signal);
    if (own && "cause" in own) {
      say("problem", `The link’s rules have a mistake. ${describe(own)}`);
      showTabs(EDITING);
      showOnly("editor");
      return editor?.open(query);
    }
    const found = own ?? pages.find(({ name }) => [name, encodeURI(name)].includes(asked));
    const page = found ?? home;
    const game = own ?? games.find((it) => it === page);
    const isKnown = found || !asked;
    say("problem", isKnown ? "" : `The link is for “${asked}”, which this server does not have.`);
    showTabs(page);
    if (game) return play(game, found ? query : new URLSearchParams());
    showOnly(page === LEARNER ? "learner" : page === GALLERY ? "gallery" : "editor");
    if (page === LEARNER) return learner?.open();
    if (page === GALLERY) return showGallery(games, linkTo);
    remember(page.name, location.hash);
    editor?.open(query);
  };
  const follow = () => route().catch(complain);
  addEventListener("hashchange", follow);
  follow();

  setUpQuit(() => {
    table.close();
    editor?.close();
    learner?.stop();
    removeEventListener("hashchange", follow);
    byId("tabs").hidden = byId("quit").hidden = true;
    say("problem", "");
    showOnly("farewell");
  });
}

setUpTheme();
start().catch(complain);
