/**
 * Painting a Scene's lines, dots and labels.
 * @import { Colour, Line, Look, Palette, Pen, Scene } from "./types"
 * @import { Viewport } from "./viewport.js"
 */

import { textWidth } from "./canvas-pen.js";

const MAX_TRACED_VALUES = 1000;

/** @param {Colour} colour @param {Palette} palette */
export function colourOf(colour, palette) {
  return typeof colour === "number"
    ? palette.classes[colour]
    : palette[/** @type {Exclude<keyof Palette, "classes">} */ (colour)];
}

/** @param {Line} line @param {Look} look */
export function strokeOf({ colour, width, dash, opacity, fill }, { palette, scale }) {
  const dashes = dash.map((length) => length * scale);
  return { colour: colourOf(colour, palette), width: width * scale, dash: dashes, opacity, fill };
}

/** @param {Colour} colour @param {number} radius @param {Look} look */
export function dotMarker(colour, radius, { palette, shapes, scale }) {
  const shape = typeof colour === "number" ? shapes[colour] : "circle";
  const [fill, edge] = [colourOf(colour, palette), palette.ground];
  return { shape, radius: radius * scale, fill, edge, width: radius > 2.5 ? 0.8 : 0 };
}

/** @param {Pen} pen @param {Scene} scene @param {Viewport} port @param {Look} look */
export function paintLines(pen, scene, port, look) {
  for (const line of scene.lines) {
    const [xy, stroke] = [port.pixels(line.points.values), strokeOf(line, look)];
    pen.line(xy, stroke);
    const ends = line.arrows ? [...xy].filter(Number.isFinite) : [];
    if (ends.length < 4) continue;
    const head = { ...stroke, dash: [], fill: line.opacity, width: 1 };
    pen.line(arrowhead(ends.slice(-4, -2), ends.slice(-2), stroke.width), head);
    if (line.arrows > 1)
      pen.line(arrowhead(ends.slice(2, 4), ends.slice(0, 2), stroke.width), head);
  }
}

/** @param {number[]} tail @param {number[]} tip @param {number} width */
function arrowhead([fromX, fromY], [x, y], width) {
  const angle = Math.atan2(y - fromY, x - fromX);
  const length = Math.min(5 + 2.6 * width, Math.hypot(x - fromX, y - fromY) / 2.2);
  const barb = (/** @type {number} */ turn) => [
    x - length * Math.cos(angle + turn),
    y - length * Math.sin(angle + turn),
  ];
  return [x, y, ...barb(0.4), ...barb(-0.4), x, y];
}

/** @param {Pen} pen @param {Scene} scene @param {Viewport} port @param {Look} look */
export function paintDots(pen, scene, port, look) {
  for (const { points, colour, radius } of scene.dots) {
    pen.markers(port.pixels(points.values), dotMarker(colour, radius, look));
  }
}

/**
 * Each label takes the corner round its place that hides the fewest points and lines.
 * One that would overlap an earlier label at every corner is left out.
 * @param {Pen} pen @param {Scene} scene @param {Viewport} port @param {Look} look
 * @param {Iterable<number>} points The pixels of the data points.
 */
export function paintLabels(pen, { labels, lines }, port, { palette, scale }, points = []) {
  if (!labels.length) return;
  const avoid = [...points];
  for (const line of lines.filter(({ points }) => points.values.length === 4)) {
    const [x0, y0, x1, y1] = port.pixels(line.points.values);
    const step = Math.max(6 / Math.hypot(x1 - x0, y1 - y0), 0.005);
    for (let t = 0; t <= 1; t += step) avoid.push(x0 + t * (x1 - x0), y0 + t * (y1 - y0));
  }
  const traced = lines.filter(({ points }) => points.values.length < MAX_TRACED_VALUES);
  const everything = avoid.concat(...traced.map(({ points }) => [...port.pixels(points.values)]));
  const [size, gap] = [13.5 * scale, 11 * scale];
  /** @type {number[][]} */
  const taken = [];
  for (const label of labels) {
    const [x, y, width] = [port.x(label.x), port.y(label.y), textWidth(label.text, size)];
    // A short label that dodged every curve would jump about during a drag.
    const obstacles = width > 5 * size ? everything : avoid;
    const covered = (/** @type {number[]} */ [left, middle]) => {
      let count = 0;
      for (let i = 0; i < obstacles.length; i += 2) {
        const across = Math.abs(obstacles[i] - left - width / 2) < width / 2 + 5;
        if (across && Math.abs(obstacles[i + 1] - middle) < 0.8 * size) count++;
      }
      return count;
    };
    const clear = (/** @type {number[]} */ [left, middle]) =>
      port.contains(left, middle - size / 2) &&
      port.contains(left + width, middle + size / 2) &&
      taken.every(
        ([a, b, c]) => left > b + 4 || left + width < a - 4 || Math.abs(middle - c) > size,
      );
    const corners = [x + gap, x - gap - width]
      .flatMap((left) => [y - gap, y + gap].map((middle) => [left, middle]))
      .filter(clear);
    if (!corners.length) continue;
    const [left, middle] = corners.reduce((a, b) => (covered(b) < covered(a) ? b : a));
    taken.push([left, left + width, middle]);
    const colour = colourOf(label.colour, palette);
    pen.text(label.text, left, middle, { colour, size, halo: palette.ground });
  }
}
