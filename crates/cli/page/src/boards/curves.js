// The way from one point of a board to another, clear of the rest.

/** @typedef {{x: number, y: number}} Place */

/** How far a curve may swing aside, in units of the gap that it is to keep. The least is first. */
const SWINGS = [1.2, -1.2, 1.6, -1.6, 2.2, -2.2];
const SAMPLES = 48;

/**
 * An SVG path through `stops`. It bends where it would seem to visit another of `places`.
 * @param {Place[]} stops
 * @param {Place[]} places
 * @param {number} gap the distance to keep from them
 */
export function route(stops, places, gap) {
  const legs = stops.slice(1).map((to, index) => {
    const from = stops[index];
    const others = places.filter((place) => place !== from && place !== to);
    const bend = bendBetween(from, to, others, gap);
    return bend ? `Q${bend.x} ${bend.y} ${to.x} ${to.y}` : `L${to.x} ${to.y}`;
  });
  return `M${stops[0].x} ${stops[0].y}${legs.join("")}`;
}

/**
 * The control point of a curve that avoids `others`, or null if a straight line does.
 * @param {Place} from
 * @param {Place} to
 * @param {Place[]} others
 * @param {number} gap
 */
function bendBetween(from, to, others, gap) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  // A curve goes half of the way to its control point.
  const control = (/** @type {number} */ swing) => ({
    x: (from.x + to.x) / 2 + (2 * swing * gap * (to.y - from.y)) / length,
    y: (from.y + to.y) / 2 - (2 * swing * gap * (to.x - from.x)) / length,
  });
  /** @param {Place} bend */
  const clearance = (bend) => {
    let least = gap;
    for (let step = 1; step < SAMPLES; step += 1) {
      const t = step / SAMPLES;
      const x = (1 - t) ** 2 * from.x + 2 * t * (1 - t) * bend.x + t ** 2 * to.x;
      const y = (1 - t) ** 2 * from.y + 2 * t * (1 - t) * bend.y + t ** 2 * to.y;
      for (const other of others) least = Math.min(least, Math.hypot(other.x - x, other.y - y));
    }
    return least;
  };
  if (length === 0 || clearance(control(0)) === gap) return null;
  return SWINGS.map(control).reduce((best, it) => (clearance(it) > clearance(best) ? it : best));
}
