/**
 * Colouring the grid of decision values or votes, and reading it back under the pointer.
 * @import { Palette, Pen, Scene, Shading } from "./types"
 * @import { Viewport } from "./viewport.js"
 */

import { contextOf } from "./canvas-pen.js";

export const TIED = 128;
const bitmap = document.createElement("canvas");

/** The colour as a little-endian RGBA pixel with no opacity yet. @param {string} colour */
function pixel(colour) {
  const rgb = Number.parseInt(colour.slice(1), 16);
  return (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16);
}

/** @param {Shading} shading @param {Palette} palette */
function colourGrid({ values: { values, shape }, pair }, palette) {
  const [rows, columns] = shape;
  if (bitmap.width !== columns || bitmap.height !== rows) {
    Object.assign(bitmap, { width: columns, height: rows });
  }
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const [colours, tie] = [palette.classes.map(pixel), pixel(palette.muted)];
  for (let row = 0; row < rows; row++) {
    const from = (rows - 1 - row) * columns;
    for (let column = 0; column < columns; column++) {
      const value = values[from + column];
      let shade = value >= TIED ? tie | (150 << 24) : colours[value] | (44 << 24);
      if (pair) {
        const strength = Math.abs(value) / (Math.abs(value) + 1.2);
        shade = colours[pair[value < 0 ? 0 : 1]] | ((4 + 70 * strength) << 24);
      }
      pixels[row * columns + column] = shade;
    }
  }
  contextOf(bitmap).putImageData(image, 0, 0);
}

/** @param {Pen} pen @param {Scene} scene @param {Viewport} port @param {Palette} palette */
export function paintShading(pen, { shading, window }, port, palette) {
  if (!shading?.visible) return;
  colourGrid(shading, palette);
  const [x, y] = [port.x(window.left), port.y(window.top)];
  // Each value sits at the centre of its pixel, so the image overhangs by half of one.
  const across = (port.x(window.right) - x) / (bitmap.width - 1);
  const down = (port.y(window.bottom) - y) / (bitmap.height - 1);
  const [width, height] = [across * bitmap.width, down * bitmap.height];
  pen.image(bitmap, { x: x - across / 2, y: y - down / 2, width, height });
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
