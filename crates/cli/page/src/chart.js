// The frame of a line chart, drawn at the size at which it is shown so that its text stays legible.

import { svg } from "./dom.js";

/**
 * @typedef {object} Axis
 * @property {number} from
 * @property {number} to
 * @property {number[]} ticks
 * @property {(value: number) => string} format
 * @property {(value: number) => number} [scale]
 */

const INSET = { left: 44, right: 22, top: 10, bottom: 24 };

/**
 * @param {Axis} axis
 * @param {number} start
 * @param {number} end
 * @returns {(value: number) => number}
 */
function projection({ from, to, scale = (value) => value }, start, end) {
  return (value) =>
    start + ((end - start) * (scale(value) - scale(from))) / (scale(to) - scale(from));
}

/**
 * @param {{width: number, height: number, description: string}} size
 * @param {Axis} across
 * @param {Axis} up
 */
export function chart({ width, height, description }, across, up) {
  const [left, right, top, bottom] = [
    INSET.left,
    width - INSET.right,
    INSET.top,
    height - INSET.bottom,
  ];
  const [x, y] = [projection(across, left, right), projection(up, bottom, top)];
  const root = svg(
    "svg",
    { width, height, role: "img", "aria-label": description },
    ...up.ticks.flatMap((tick) => [
      svg("path", { class: "grid", d: `M${left} ${y(tick)}H${right}` }),
      svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, up.format(tick)),
    ]),
    ...across.ticks.map((tick) =>
      svg("text", { x: x(tick), y: height - 6, "text-anchor": "middle" }, across.format(tick)),
    ),
  );
  /** @type {(kind: string, points: number[][]) => SVGElement} */
  const trace = (kind, points) =>
    svg("polyline", {
      class: `trace ${kind}`,
      points: points.map((point) => `${x(point[0])},${y(point[1])}`).join(" "),
    });
  return { root, x, y, trace, left, right, top, bottom };
}

/**
 * Calls `redraw` whenever the width of `element` changes.
 * @param {HTMLElement} element
 * @param {() => void} redraw
 */
export function followWidth(element, redraw) {
  let width = 0;
  new ResizeObserver(() => {
    if (element.clientWidth !== width) requestAnimationFrame(redraw);
    width = element.clientWidth;
  }).observe(element);
}
