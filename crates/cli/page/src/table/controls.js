// What the forms and buttons around the board do.

import { byId, complain, find, onPress, say } from "../dom.js";
import { listenForDownloads } from "./download.js";
import { backInGame, withMain } from "./lines.js";
import { loadPasted } from "./paste.js";
import { listenForSteps } from "./record.js";
import { lastOwnPly } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function listen(table) {
  /**
   * @param {string} form
   * @param {(state: State) => Promise<void>} act
   */
  const onSubmit = (form, act) =>
    byId(form).addEventListener("submit", (event) => {
      event.preventDefault();
      say(`${form}-error`, "");
      if (table.state) act(table.state).catch((error) => complain(error, `${form}-error`));
    });
  onSubmit("setup", async () => {
    await table.begin({ start: await table.setup.start(), moves: [], ...table.setup.players() });
  });
  onSubmit("paste", (state) => loadPasted(table, state));
  onSubmit("typed", async () => {
    const input = find("typed-move", HTMLInputElement);
    const isMade = table.position && (await table.play(table.position, input.value, "typed-error"));
    if (isMade) input.value = "";
  });

  onPress("swap-players", () => table.change(table.setup.players(), true));
  onPress("to-game", () => table.go(backInGame));
  onPress("undo", () => {
    if (!table.position) return;
    const ply = lastOwnPly(table.position);
    table.go((lines) => withMain(lines, lines.main.slice(0, ply)));
  });
  const explore = find("explore", HTMLInputElement);
  explore.addEventListener("change", () => table.change({ explores: explore.checked }));
  listenForSteps((plies) => table.goTo((table.state?.lines.at ?? 0) + plies));
  listenForDownloads(table);

  const copyLink = async () => {
    await navigator.clipboard.writeText(location.href);
    say("copy-link", "Copied");
    setTimeout(() => say("copy-link", "Copy link"), 1500);
  };
  onPress("copy-link", () => copyLink().catch(complain));

  // The second half of a double click would land on a move of the next position.
  /** @param {MouseEvent} event */
  const dropRepeat = (event) => {
    const isMove = event.target instanceof Element && event.target.closest(".spot, [data-move]");
    if (isMove && event.detail > 1) event.stopPropagation();
  };
  byId("table").addEventListener("click", dropRepeat, { capture: true });
}
