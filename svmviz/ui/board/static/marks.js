/**
 * The data points and the rings round them.
 * @import { Look, Marker, Pen, Scene } from "./types"
 * @import { Cloud } from "./cloud.js"
 * @import { Viewport } from "./viewport.js"
 */

export const [FREE, BOUND, FLAGGED] = [1, 2, 3];
const CLEAR = "#00000000";

/** Marks shrink as the points grow many. @param {number} count @param {number} scale */
export function pointRadius(count, scale) {
  const radius = Math.min(6, Math.max(1.5, 6 * (60 / count) ** 0.25));
  return Math.round(4 * scale * radius) / 4;
}

/** Test points are hollow. @param {number} label @param {number} radius @param {Look} look */
export function pointMarker(label, radius, { palette, shapes }, hollow = false, faded = false) {
  const colour = palette.classes[label] + (faded ? "40" : "");
  const [fill, edge] = hollow ? [palette.ground, colour] : [colour, palette.ground];
  const width = hollow ? radius / 3 : radius > 2.5 ? radius / 7 : 0;
  return { shape: shapes[label], radius, fill, edge, width };
}

/**
 * Rings fade as their `count` grows, or they would bury the points and the boundary.
 * @param {number} ring @param {number} radius @param {Look} look @returns {Marker}
 */
export function ringMarker(ring, radius, { palette, scale }, count = 1) {
  const [circle, crowded] = [{ shape: "circle", radius, fill: CLEAR }, count > 120];
  if (ring === FLAGGED) return { ...circle, edge: palette.alert, width: 2.5 * scale };
  if (ring === FREE && count > 600) {
    return { ...circle, edge: palette.ink + (count > 2000 ? "30" : "78"), width: scale };
  }
  if (ring === FREE) return { ...circle, edge: palette.ink, width: (crowded ? 1.2 : 2) * scale };
  const [fill, edge] = crowded ? ["14", "00"] : ["22", "55"];
  return { ...circle, fill: palette.ink + fill, edge: palette.ink + edge, width: crowded ? 0 : 1 };
}

/**
 * The pixels of the rows in view, gathered by a key. Rows whose key is negative are left out.
 * @param {Cloud} cloud @param {Viewport} port @param {(row: number) => number} keyOf
 */
function grouped(cloud, port, keyOf) {
  /** @type {Map<number, number[]>} */
  const groups = new Map();
  for (let row = 0; row < cloud.size; row++) {
    const key = keyOf(row);
    if (!(key >= 0)) continue;
    const [x, y] = [port.x(cloud.xy[2 * row]), port.y(cloud.xy[2 * row + 1])];
    if (!port.contains(x, y)) continue;
    if (!groups.get(key)?.push(x, y)) groups.set(key, [x, y]);
  }
  return [...groups].sort(([a], [b]) => a - b);
}

/**
 * @param {Pen} pen @param {Cloud} cloud @param {Viewport} port @param {Look} look
 * @param {number[]} faded @param {(row: number) => boolean} wanted
 */
export function paintPoints(pen, cloud, port, look, faded, wanted = () => true) {
  const radius = pointRadius(cloud.size, look.scale);
  const keyOf = (/** @type {number} */ row) =>
    wanted(row) ? 2 * cloud.labels[row] + cloud.heldOut[row] : -1;
  for (const [key, xy] of grouped(cloud, port, keyOf)) {
    const label = key >> 1;
    pen.markers(xy, pointMarker(label, radius, look, key % 2 > 0, faded.includes(label)));
  }
}

/** @param {Pen} pen @param {Scene} scene @param {Cloud} cloud @param {Viewport} port @param {Look} look */
export function paintRings(pen, { marks }, cloud, port, look) {
  if (!marks) return;
  const [rings, sizes, steps] = [marks.rings.values, marks.sizes.values, 12];
  const keyOf = (/** @type {number} */ row) =>
    rings[row] ? rings[row] * 16 + Math.round(sizes[row] * steps) : -1;
  const groups = grouped(cloud, port, keyOf).reverse();
  const count = (/** @type {number} */ ring) =>
    groups.reduce((sum, [key, xy]) => sum + (key >> 4 === ring ? xy.length / 2 : 0), 0);
  const radius = pointRadius(cloud.size, look.scale);
  for (const [key, xy] of groups) {
    const size = radius * (1.45 + (0.7 * (key % 16)) / steps) + look.scale;
    pen.markers(xy, ringMarker(key >> 4, size, look, count(key >> 4)));
  }
}
