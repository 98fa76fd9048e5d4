// The buttons that train the learner. Their batches queue, and go on behind other tabs and
// after a reload.

import { ask } from "../api.js";
import { byId, complain, fill, find, html, onPress, say } from "../dom.js";
import { keep, recall } from "../storage.js";
import { digits } from "../words.js";

/** @import { Standing } from "./statistics.js" */

const BATCHES = [100, 1000, 10_000, 100_000];
/** Training goes in small steps with a pause between, or it would be over before it was seen. */
const GROWTH_PER_STEP = 0.15;
const LEAST_STEP = 25;
const LARGEST_STEP = 100_000;
const STEP_MILLISECONDS = 60;

export class Training {
  /** The games that were asked for since the queue was last empty, and those of them played. */
  #asked = 0;
  #done = 0;
  #underWay = 0;
  #isRunning = false;

  /**
   * @param {() => number} gamesSoFar
   * @param {(standing: Standing) => void} report hears of each step
   */
  constructor(gamesSoFar, report) {
    this.gamesSoFar = gamesSoFar;
    this.report = report;
    const batch = (/** @type {number} */ games) => {
      const title = `Train for ${digits(games)} games`;
      const click = () => this.#add(games);
      return html("button", { "data-games": games, title, click }, `+${digits(games)}`);
    };
    fill(byId("training"), ...BATCHES.map(batch));
    onPress("training-stop", () => this.stop());
  }

  /** Goes on with the games that were still to come when the page was left. */
  async resume() {
    /** @type {{left: number, games: number} | null} */
    const queue = recall("learner queue");
    if (!queue?.left) return;
    /** @type {Standing} */
    const standing = await ask("learner");
    // The step that was on its way may have been played.
    const left = queue.left - Math.max(0, standing.games - queue.games);
    this.report(standing);
    await this.#add(Math.max(0, left));
  }

  /** Drops the games that are still to come. */
  stop() {
    this.#asked = this.#done + this.#underWay;
    this.#showProgress();
  }

  /** @param {number} games */
  async #add(games) {
    this.#asked += games;
    this.#showProgress();
    if (this.#isRunning) return;
    this.#isRunning = true;
    try {
      while (this.#done < this.#asked) await this.#step();
    } catch (error) {
      complain(error);
    }
    this.#isRunning = false;
    this.#asked = this.#done = this.#underWay = 0;
    this.#showProgress();
  }

  async #step() {
    const growth = Math.max(LEAST_STEP, Math.round(GROWTH_PER_STEP * this.gamesSoFar()));
    const games = (this.#underWay = Math.min(this.#asked - this.#done, growth, LARGEST_STEP));
    const standing = await ask("learner/train", { games });
    [this.#done, this.#underWay] = [this.#done + games, 0];
    this.report(standing);
    this.#showProgress();
    await new Promise((resolve) => setTimeout(resolve, STEP_MILLISECONDS));
  }

  #showProgress() {
    keep("learner queue", { left: this.#asked - this.#done, games: this.gamesSoFar() });
    byId("training-progress").hidden = this.#done >= this.#asked;
    find("training-bar", HTMLProgressElement).value = this.#done / Math.max(1, this.#asked);
    say("training-count", `${digits(this.#done)} of ${digits(this.#asked)} games`);
  }
}
