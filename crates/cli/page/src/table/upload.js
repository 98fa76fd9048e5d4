// Sends a file of games to the server, which keeps nothing.

import { ask } from "../api.js";

/** @import { GameRecord } from "../api.js" */

/**
 * @typedef {object} Upload
 * @property {File} file
 * @property {File[]} beside those that belong to it, such as WTHOR.JOU
 * @property {string | null} encoding
 * @property {boolean} trustsRules whether the chosen rules hold, whatever rules its games name
 *
 * @typedef {GameRecord & {note?: string}} Reading
 *
 * @typedef {object} FileGame
 * @property {string} title
 * @property {Reading} record
 * @property {string[]} [players]
 * @property {string} [name]
 * @property {string} [event]
 * @property {string} [result]
 * @property {string} [cause] of the result, if that is not the board's
 * @property {string[][]} [variations]
 * @property {number} [dealt] how many of the first moves were chosen by nobody
 * @property {object} [comments] which only the server looks into
 * @property {undefined} [error]
 * @typedef {FileGame | {error: string}} Entry
 */

/**
 * @param {string} path
 * @param {object} question
 * @param {Upload} upload
 * @param {AbortSignal} [signal]
 */
export async function askOfFile(path, question, upload, signal) {
  const { file, beside, encoding, trustsRules } = upload;
  const sizes = beside.map(({ name, size }) => [name, size]);
  const head = JSON.stringify({ ...question, encoding, trust_rules: trustsRules, beside: sizes });
  // A file that has changed since it was chosen then fails here, and not as a silent server.
  const parts = await Promise.all([...beside, file].map((it) => it.arrayBuffer()));
  return ask(path, new Blob([head, "\n", ...parts]), signal);
}
