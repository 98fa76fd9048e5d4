// Making and finding elements. Text only ever goes in as text.

import { capitalised } from "./words.js";

/** @typedef {Record<string, string | number | boolean | null | ((event: any) => void)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * A function among the attributes listens for the event of that name.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null && value !== false) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces the children. The focus passes to the new element with the same `data-key`, or else to
 * the parent, or to the card around a parent that has gone from view.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...children.flatMap((child) => child || []));
  if (!key) return;
  const holder = parent.checkVisibility() ? parent : parent.closest(".card");
  const heir = parent.querySelector(`[data-key="${CSS.escape(key)}"]`) ?? holder;
  if (!(heir instanceof HTMLElement)) return;
  if (heir === holder) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 * @returns {E}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} #${id}`);
}

/** @param {string} id */
export function byId(id) {
  return find(id, HTMLElement);
}

/**
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  // A screen reader would repeat a text that was set again.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * A text in which the commands stand between backticks, as the server writes them.
 * @param {string} text
 */
export function withCommands(text) {
  return text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/**
 * Greys a button out, but lets it keep the focus, which `disabled` would not.
 * @param {HTMLElement} button
 * @param {boolean} isEnabled
 */
export function enable(button, isEnabled) {
  button.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * Calls `act` on a click, unless the button is greyed out.
 * @param {string} id
 * @param {() => void} act
 */
export function onPress(id, act) {
  const button = byId(id);
  button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && act());
}

/**
 * Shows why some work failed, unless it was only called off.
 * @param {unknown} error
 * @param {string} [id] where to show it
 */
export function complain(error, id = "problem") {
  if (error instanceof DOMException && error.name === "AbortError") return;
  say(id, capitalised(error instanceof Error ? error.message : String(error)));
}
