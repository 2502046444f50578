/**
 * The map between data and pixels.
 * @import { Rect, View } from "./types"
 */

export class Viewport {
  /** The view's box is grown to fill the area, as in View.window. @param {View} view @param {Rect} area */
  constructor(view, area) {
    this.area = area;
    this.unit = view.unit;
    this.centre = [(view.left + view.right) / 2, (view.bottom + view.top) / 2];
    this.perX = area.width / (view.right - view.left);
    this.perY = area.height / (view.top - view.bottom);
    if (view.unit !== null) {
      this.perX = Math.min(this.perX, this.perY * view.unit);
      this.perY = this.perX / view.unit;
    }
  }

  /** @param {number} x */
  x(x) {
    return this.area.x + this.area.width / 2 + (x - this.centre[0]) * this.perX;
  }

  /** @param {number} y */
  y(y) {
    return this.area.y + this.area.height / 2 - (y - this.centre[1]) * this.perY;
  }

  /** @param {ArrayLike<number>} xy */
  pixels(xy) {
    const pixels = new Float64Array(xy.length);
    for (let i = 0; i < xy.length; i += 2) {
      pixels[i] = this.x(xy[i]);
      pixels[i + 1] = this.y(xy[i + 1]);
    }
    return pixels;
  }

  /** @param {number} px @param {number} py @returns {[number, number]} */
  data(px, py) {
    const { x, y, width, height } = this.area;
    return [
      this.centre[0] + (px - x - width / 2) / this.perX,
      this.centre[1] - (py - y - height / 2) / this.perY,
    ];
  }

  /** The point under a pixel, with no more decimals than a hand can aim at. */
  aimed(/** @type {number} */ px, /** @type {number} */ py) {
    const [x, y] = this.data(px, py);
    return /** @type {[number, number]} */ ([rounded(x, 1 / this.perX), rounded(y, 1 / this.perY)]);
  }

  /** @param {number} px @param {number} py */
  contains(px, py) {
    const { x, y, width, height } = this.area;
    return px >= x && px <= x + width && py >= y && py <= y + height;
  }

  /** @returns {View} */
  get window() {
    return this.moved(0, 0, 1);
  }

  /**
   * The view after zooming by `factor` about a pixel and then sliding by (dx, dy).
   * @param {number} dx @param {number} dy @param {number} factor @param {number[]} [about]
   * @returns {View}
   */
  moved(dx, dy, factor, about) {
    const { x, y, width, height } = this.area;
    const [ax, ay] = about ?? [x + width / 2, y + height / 2];
    const corner = (/** @type {number} */ px, /** @type {number} */ py) =>
      this.data(ax + (px - dx - ax) / factor, ay + (py - dy - ay) / factor);
    const [[left, top], [right, bottom]] = [corner(x, y), corner(x + width, y + height)];
    const usable = (/** @type {number} */ low, /** @type {number} */ high) =>
      high - low > Math.max(1e-11 * Math.abs(low), 1e-140) && high - low < 1e100;
    if (factor !== 1 && !(usable(left, right) && usable(bottom, top))) return this.window;
    return { left, right, bottom, top, unit: this.unit };
  }
}

/** `value` to the last decimal place that is no coarser than `step`. */
export function rounded(/** @type {number} */ value, /** @type {number} */ step) {
  const exponent = Math.floor(Math.log10(step));
  return Number(`${Math.round(value / 10 ** exponent).toFixed()}e${exponent}`) || 0;
}

/** Round values between low and high, about `wanted` apart. */
export function ticks(
  /** @type {number} */ low,
  /** @type {number} */ high,
  /** @type {number} */ wanted,
) {
  const decade = 10 ** Math.floor(Math.log10(wanted));
  const step = decade * ([1, 2, 5].find((multiple) => multiple * decade >= wanted * 0.8) ?? 10);
  const first = Math.ceil(low / step);
  const length = Math.min(Math.floor(high / step) - first + 1, 60);
  return Array.from({ length }, (_, index) => rounded((first + index) * step, step * 1.001));
}
