/**
 * The grid, ticks and axis titles.
 * @import { Look, Pen, Rect } from "./types"
 * @import { Viewport } from "./viewport.js"
 */

import { textWidth } from "./canvas-pen.js";
import { number, withMinus } from "./dom.js";
import { ticks } from "./viewport.js";

/** The drawing area within a picture. Its margins are fixed, so that the view never jumps. */
export function plotArea(
  /** @type {number} */ width,
  /** @type {number} */ height,
  /** @type {number} */ scale,
  above = 26,
) {
  const [x, y] = [Math.round(52 * scale), Math.round(above * scale)];
  const bottom = Math.round(39 * scale);
  return { x, y, width: Math.max(width - x - 4, 40), height: Math.max(height - y - bottom, 40) };
}

/** @param {Rect} area */
export function corners({ x, y, width, height }) {
  return [x, y, x + width, y, x + width, y + height, x, y + height, x, y];
}

/** Tells whether each label along an axis clears the last one that did. */
function spacer() {
  let [place, reach] = [Number.NEGATIVE_INFINITY, 0];
  return (/** @type {number} */ at, /** @type {number} */ length) => {
    const clear = Math.abs(at - place) > reach + length / 2 + 4;
    if (clear) [place, reach] = [at, length / 2];
    return clear;
  };
}

/** @param {Pen} pen @param {Viewport} port @param {string[]} titles @param {Look} look */
export function paintAxes(pen, port, titles, { palette, scale }) {
  const { area, window } = port;
  const [bottom, right] = [area.y + area.height, area.x + area.width];
  const spacing = Math.min(72 * scale, area.height / 3.5);
  const small = { colour: palette.muted, size: 12 * scale };
  const grid = { colour: palette.grid, width: 1 };
  const [clearAcross, clearUp] = [spacer(), spacer()];

  for (const value of ticks(window.left, window.right, Math.max(spacing, 48) / port.perX)) {
    const x = Math.round(port.x(value)) + 0.5;
    pen.line([x, area.y, x, bottom], grid);
    const text = withMinus(number(value, 15));
    const length = textWidth(text, small.size);
    if (x + length / 2 < right + 4 && clearAcross(x, length)) {
      pen.text(text, x, bottom + 10 * scale, { ...small, align: "center" });
    }
  }
  const values = ticks(window.bottom, window.top, spacing / port.perY);
  const texts = values.map((value) => withMinus(number(value, 15)));
  const upright = texts.some((text) => textWidth(text, small.size) > 31 * scale);
  values.forEach((value, index) => {
    const y = Math.round(port.y(value)) + 0.5;
    pen.line([area.x, y, right, y], grid);
    if (upright && !clearUp(y, textWidth(texts[index], small.size))) return;
    const x = area.x - (upright ? 10 : 5) * scale;
    pen.text(texts[index], x, y, { ...small, align: upright ? "center" : "end", upright });
  });
  const frame = { ...area, x: area.x - 0.5, y: area.y - 0.5 };
  pen.line(corners(frame), { colour: palette.muted, width: 1, opacity: 0.45 });

  const title = { colour: palette.ink, size: 14 * scale, align: /** @type {const} */ ("center") };
  pen.text(titles[0], area.x + area.width / 2, bottom + 27 * scale, title);
  pen.text(titles[1], 9 * scale, area.y + area.height / 2, { ...title, upright: true });
}
