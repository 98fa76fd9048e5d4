// The download of a position's proof.

import { Refusal, search } from "../api.js";
import { byId, complain, enable, fill, html, say, withCommands } from "../dom.js";
import { explain } from "../messages.js";
import { capitalised, effort } from "../words.js";
import { saveFile } from "./download.js";

/** @import { Position } from "./state.js" */

/** @param {Position} position */
export function proofButton({ state, view, signal }) {
  const download = async () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    enable(button, false);
    say("analysis-progress", "Writing the proof…");
    try {
      const record = { ...state.start, moves: view.moves };
      /** @type {Blob} */
      const proof = await search("proof", record, signal, (progress, seconds) =>
        say("analysis-progress", effort(progress, seconds)),
      );
      const name = `${state.game.name}.proof`;
      saveFile(proof, name);
      const command = html("code", {}, `${state.game.program} check ${name}`);
      fill(byId("analysis-progress"), command, " tests it by the rules alone.");
    } catch (error) {
      if (error instanceof Refusal) {
        const cause = capitalised(explain(state.game, error.message));
        fill(byId("analysis-progress"), ...withCommands(`No download. ${cause}`));
      } else complain(error, "analysis-progress");
    }
    enable(button, true);
  };
  const button = html("button", { "data-key": "proof", click: download }, "Download the proof");
  return button;
}
