/**
 * The key above a picture.
 * @import { Look, Pen, Rect, Scene } from "./types"
 * @import { Cloud } from "./cloud.js"
 * @typedef {{ name: string, swatch: (pen: Pen, x: number, y: number) => void }} Entry
 */

import { corners } from "./axes.js";
import { textWidth } from "./canvas-pen.js";
import { BOUND, FLAGGED, FREE, pointMarker, ringMarker } from "./marks.js";
import { dotMarker, strokeOf } from "./scene.js";
import { TIED } from "./shading.js";

export const ROW_HEIGHT = 20;

/** @param {string} name @param {import("./types").Marker} marker @returns {Entry} */
const markerEntry = (name, marker) => ({
  name,
  swatch: (pen, x, y) => pen.markers([x, y], marker),
});

/** @param {Cloud} cloud @param {string[]} classes @param {Look} look */
export function classEntries(cloud, classes, look) {
  const radius = 4.5 * look.scale;
  const entries = classes
    .map((name, label) => markerEntry(name, pointMarker(label, radius, look)))
    .filter((_, label) => cloud.labels.includes(label));
  const test = { ...pointMarker(0, radius, look, true), edge: look.palette.muted };
  return cloud.heldOut.includes(1) ? [...entries, markerEntry("test", test)] : entries;
}

/** @param {Scene} scene @param {Look} look */
export function sceneEntries({ marks, shading, lines, dots }, look) {
  /** @type {Entry[]} */
  const entries = [];
  const ring = (/** @type {string} */ name, /** @type {number} */ kind) =>
    entries.push(markerEntry(name, ringMarker(kind, 6 * look.scale, look)));
  const has = (/** @type {number} */ kind) => marks?.rings.values.includes(kind);
  const hard = marks?.hard;
  if (has(FREE) || has(BOUND)) {
    ring(hard ? "α > 0" : "0 < α < C", FREE);
    if (!hard) ring("α = C", BOUND);
  }
  if (has(FLAGGED)) ring(marks?.flag_name ?? "", FLAGGED);
  if (shading?.visible && !shading.pair && shading.values.values.some((vote) => vote >= TIED)) {
    entries.push(markerEntry("tied vote", { ...dotMarker("muted", 6, look), shape: "square" }));
  }
  for (const { name, colour } of dots) entries.push(markerEntry(name, dotMarker(colour, 4, look)));
  // SVC's line comes and goes during a drag, so it goes last, where it moves nothing.
  for (const line of lines.toSorted((a, b) => +(a.colour === "rival") - +(b.colour === "rival"))) {
    const [stroke, half] = [{ ...strokeOf(line, look), opacity: 0.8 }, 9 * look.scale];
    entries.push({
      name: line.name,
      swatch: (pen, x, y) => pen.line([x - half, y, x + half, y], stroke),
    });
  }
  const names = entries.map((entry) => entry.name);
  return entries.filter(({ name }, index) => name && names.indexOf(name) === index);
}

/** @param {Entry} entry @param {number} scale */
const widthOf = (entry, scale) => textWidth(entry.name, 12.5 * scale) + 33 * scale;

/** Entries parted into rows that fit. @param {Entry[]} entries @param {number} width @param {number} scale */
export function legendRows(entries, width, scale) {
  /** @type {Entry[][]} */
  const rows = [];
  let used = Number.POSITIVE_INFINITY;
  for (const entry of entries) {
    if (used + widthOf(entry, scale) > width + 10 * scale) used = 0;
    if (!used) rows.push([]);
    rows[rows.length - 1].push(entry);
    used += widthOf(entry, scale);
  }
  return rows;
}

/**
 * Rows with no room above the picture lie over its top.
 * @param {Pen} pen @param {Entry[][]} rows @param {Rect} area @param {Look} look
 */
export function paintLegend(pen, rows, area, { palette, scale }) {
  const height = ROW_HEIGHT * scale;
  const above = Math.min(rows.length, Math.floor(area.y / height));
  rows.forEach((row, index) => {
    const y = area.y + (index - above + 0.5) * height - 2 * scale;
    if (index >= above) {
      const width = row.reduce((sum, entry) => sum + widthOf(entry, scale), -5 * scale);
      const backing = corners({ x: area.x, y: y - height / 2, width, height });
      pen.line(backing, { colour: palette.ground, width: 0, fill: 0.85 });
    }
    let x = area.x;
    for (const entry of row) {
      entry.swatch(pen, x + 9 * scale, y);
      pen.text(entry.name, x + 21 * scale, y, { colour: palette.ink, size: 12.5 * scale });
      x += widthOf(entry, scale);
    }
  });
}
