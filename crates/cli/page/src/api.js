// The server's JSON API, which docs/page.md describes. All rules and values come from there.

/**
 * @typedef {Record<string, string | boolean>} Options
 * @typedef {{game: string, options: Options, position: string | null, moves: string[]}} GameRecord
 * @typedef {{name: string, about: string}} Level
 * @typedef {{game: string, presets: string[], levels: Level[]}} Listing
 * @typedef {{name: string, spot: [number, number] | null, piece: number | null}} Point
 * @typedef {{move: string, clicks: string[]}} LegalMove
 * @typedef {{winner: number | null, margin: number | null, repetition: boolean}} Result
 *
 * @typedef {object} Board
 * @property {string[]} heaps
 * @property {Point[]} points
 * @property {number[][]} edges
 * @property {number[][]} lines
 * @property {number[][]} filled
 * @property {number[] | null} hands
 *
 * @typedef {object} View
 * @property {string} position
 * @property {string[]} moves
 * @property {number} turn
 * @property {Result | null} result
 * @property {Board} board
 * @property {string[]} last_clicks
 * @property {LegalMove[]} legal
 * @property {boolean} legal_complete
 *
 * @typedef {"win" | "draw" | "loss"} Outcome
 * @typedef {{outcome: Outcome | null, score: number | null, plies: number | null}} Value
 * @typedef {Value & {move: string}} MoveValue
 *
 * @typedef {object} Findings
 * @property {boolean} exact
 * @property {string | null} best_move
 * @property {string[]} line
 * @property {boolean} line_complete
 * @property {MoveValue[]} [moves]
 * @property {string} [stopped_by]
 * @property {number} [depth]
 * @property {string} method
 * @property {number} nodes
 * @property {number} seconds
 * @typedef {Value & Findings} Report
 *
 * @typedef {object} Progress
 * @property {boolean} running
 * @property {boolean} waiting
 * @property {number} nodes
 * @property {number} done
 */

const PROGRESS_MILLISECONDS = 300;

/**
 * Posts `body`, or gets `path` if there is none. Aborting `signal` stops the server's work too.
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`api/${path}`, { ...request, signal });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Start it again with: bestmove serve");
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * As `ask`, for a request that may take long. `watch` hears how far it has come.
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(progress: Progress, seconds: number) => void} watch
 */
export async function search(path, body, signal, watch) {
  const ticket = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  const started = performance.now();
  let isDone = false;
  const poll = async () => {
    // If the server has gone, the search itself will say so.
    const progress = await ask("progress", { ticket }, signal).catch(() => null);
    if (!isDone && progress?.running) watch(progress, (performance.now() - started) / 1000);
  };
  const timer = setInterval(poll, PROGRESS_MILLISECONDS);
  try {
    return await ask(path, { ...body, ticket }, signal);
  } finally {
    isDone = true;
    clearInterval(timer);
  }
}

/** Work of which only the latest piece matters. */
export class Latest {
  #controller = new AbortController();

  /** Calls off the work at hand, and gives the signal for the next. */
  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

/**
 * A moment for the eye to follow.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
