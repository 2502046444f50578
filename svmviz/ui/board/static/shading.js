/**
 * Colouring the grid of decision values or votes, and reading it back under the pointer.
 * @import { Palette, Pen, Scene, Shading } from "./types"
 * @import { Viewport } from "./viewport.js"
 */

import { contextOf } from "./canvas-pen.js";

export const TIED = 128;

/** The colour as a little-endian RGBA pixel with no opacity yet. @param {string} colour */
function pixel(colour) {
  const rgb = Number.parseInt(colour.slice(1), 16);
  return (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16);
}

/** @param {HTMLCanvasElement} bitmap @param {Shading} shading @param {Palette} palette */
function colourGrid(bitmap, { values: { values, shape }, pair }, palette) {
  const [rows, columns] = shape;
  if (bitmap.width !== columns || bitmap.height !== rows) {
    Object.assign(bitmap, { width: columns, height: rows });
  }
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const [colours, tie] = [palette.classes.map(pixel), pixel(palette.muted)];
  const [negative, positive] = (pair ?? [0, 0]).map((label) => colours[label]);
  const byValue = (/** @type {number} */ f) =>
    (f < 0 ? negative : positive) | ((4 + (70 * Math.abs(f)) / (Math.abs(f) + 1.2)) << 24);
  const byVote = (/** @type {number} */ vote) =>
    vote >= TIED ? tie | (150 << 24) : colours[vote] | (44 << 24);
  for (let row = 0; row < rows; row++) {
    const from = (rows - 1 - row) * columns;
    for (let column = 0; column < columns; column++) {
      const value = values[from + column];
      pixels[row * columns + column] = pair ? byValue(value) : byVote(value);
    }
  }
  contextOf(bitmap).putImageData(image, 0, 0);
}

/** @param {Pen} pen @param {Scene} scene @param {Viewport} port @param {Palette} palette */
export function paintShading(pen, scene, port, palette) {
  const bitmap = document.createElement("canvas");
  const area = shadeInto(bitmap, scene, port, palette);
  if (area) pen.image(bitmap, area);
}

/**
 * Colours `bitmap` with a pixel for each value, and returns the area to stretch it over.
 * @param {HTMLCanvasElement} bitmap @param {Scene} scene @param {Viewport} port
 * @param {Palette} palette
 */
export function shadeInto(bitmap, { shading, window }, port, palette) {
  if (!shading?.visible) return undefined;
  colourGrid(bitmap, shading, palette);
  const [x, y] = [port.x(window.left), port.y(window.top)];
  // Each value sits at the centre of its pixel, so the image overhangs by half of one.
  const across = (port.x(window.right) - x) / (bitmap.width - 1);
  const down = (port.y(window.bottom) - y) / (bitmap.height - 1);
  const [width, height] = [across * bitmap.width, down * bitmap.height];
  return { x: x - across / 2, y: y - down / 2, width, height };
}

/**
 * f, interpolated, or the nearest vote; undefined off the grid.
 * @param {Scene} scene @param {number[]} point
 */
export function shadingAt({ shading, window }, [x, y]) {
  if (!shading) return undefined;
  const { values, shape } = shading.values;
  const across = ((x - window.left) / (window.right - window.left)) * (shape[1] - 1);
  const up = ((y - window.bottom) / (window.top - window.bottom)) * (shape[0] - 1);
  if (!(across >= 0 && across < shape[1] - 1 && up >= 0 && up < shape[0] - 1)) return undefined;
  if (!shading.pair) return values[Math.round(up) * shape[1] + Math.round(across)];
  const corner = Math.floor(up) * shape[1] + Math.floor(across);
  const along = (/** @type {number} */ at) =>
    values[at] + (across % 1) * (values[at + 1] - values[at]);
  return along(corner) + (up % 1) * (along(corner + shape[1]) - along(corner));
}
