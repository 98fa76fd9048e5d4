// The server's JSON API, which docs/page.md describes. All rules and values come from there.

/**
 * @typedef {Record<string, string | boolean>} Options
 * @typedef {{game: string, options: Options, position: string | null}} Start
 * @typedef {Start & {moves: string[]}} GameRecord
 * @typedef {{name: string, about: string}} Level
 * @typedef {{move: string, clicks: string[]}} LegalMove
 *
 * @typedef {object} GameOption
 * @property {string} name
 * @property {string} help
 * @property {"flag" | "text" | "choice"} kind
 * @property {string | null} usual
 * @property {string[]} choices
 *
 * @typedef {object} Listing
 * @property {string} game
 * @property {string} program the command that serves it
 * @property {string} title
 * @property {string} about
 * @property {string} help
 * @property {string[] | null} sides
 * @property {string[] | null} colours
 * @property {string | null} source its rules file
 * @property {boolean} shipped whether that file is built in
 * @property {string | null} unit
 * @property {string | null} sample_position
 * @property {GameOption[]} options
 * @property {Level[]} levels
 *
 * @typedef {object} Point
 * @property {string} name
 * @property {[number, number] | null} spot
 * @property {number | null} piece
 * @property {number | null} [counters]
 * @property {string | null} [label]
 * @property {"neutral" | "blocked" | "tile"} [filling]
 * @property {number} [layer]
 * @property {number[]} [between]
 *
 * @typedef {{side: number | null, points: number[]}} Region
 *
 * @typedef {object} Board
 * @property {"none" | "grid" | "hexagons" | "points" | "heaps"} kind
 * @property {string[]} heaps
 * @property {Point[]} points
 * @property {number[][]} edges
 * @property {number[][]} lines
 * @property {number[][]} filled
 * @property {number[] | null} hands
 * @property {Region[]} [goals]
 * @property {Region[]} [tiles]
 * @property {boolean} [drops]
 * @property {boolean} [impartial]
 *
 * @typedef {object} Result
 * @property {number | null} winner
 * @property {number | null} margin
 * @property {boolean} repetition
 * @property {string} [reason]
 *
 * @typedef {object} View
 * @property {string} position
 * @property {string[]} moves
 * @property {(number | null)[]} numbers
 * @property {number[]} movers
 * @property {number} turn
 * @property {Result | null} result
 * @property {Board} board
 * @property {string[]} last_clicks
 * @property {LegalMove[]} legal
 * @property {boolean} legal_complete
 * @property {boolean} [may_repeat] of a game's start
 *
 * @typedef {"win" | "draw" | "loss"} Outcome
 * @typedef {{outcome: Outcome | null, score: number | null, plies: number | null, estimate?: number}} Value
 * @typedef {Value & {move: string}} MoveValue
 *
 * @typedef {object} Findings
 * @property {boolean} exact
 * @property {string | null} best_move
 * @property {string[]} line
 * @property {boolean} line_complete
 * @property {boolean} [progress_unproved]
 * @property {MoveValue[]} [moves]
 * @property {string} [stopped_by]
 * @property {string} [advice]
 * @property {number} [depth]
 * @property {number} [playouts]
 * @property {string} method
 * @property {number} nodes
 * @property {number} seconds
 * @typedef {Value & Findings} Report
 *
 * @typedef {object} Progress
 * @property {boolean} running
 * @property {boolean} waiting
 * @property {number} nodes
 * @property {string | null} phase
 * @property {number} done
 */

const PROGRESS_MILLISECONDS = 300;

/** The server's answer to a request that it will not serve. */
export class Refusal extends Error {}

/** No answer came. The same request may yet succeed. */
export class Silence extends Error {}

/**
 * Posts `body`, or gets `path` if there is none. Aborting `signal` stops the server's work too.
 * @param {string} path
 * @param {object} [body] JSON, unless it is a `Blob`
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(path, body, signal) {
  const payload = body instanceof Blob ? body : JSON.stringify(body);
  let response, answer;
  try {
    response = await fetch(`api/${path}`, { method: body ? "POST" : "GET", body: payload, signal });
    const isFile = response.ok && response.headers.get("Content-Type")?.startsWith("text/");
    answer = await (isFile ? response.blob() : response.json());
  } catch {
    signal?.throwIfAborted();
    throw new Silence("The server does not answer. Start it again on the same port.");
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/**
 * The answer, or the refusal in its place.
 * @template T
 * @param {Promise<T>} asked
 * @returns {Promise<T | Refusal>}
 */
export function orRefusal(asked) {
  return asked.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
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
