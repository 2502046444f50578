/**
 * Drawing on a canvas.
 * @import { Marker, Pen } from "./types"
 */

import { outline } from "./shapes.js";

export const FONT = '"Source Sans", "Source Sans 3", "Segoe UI", Helvetica, Arial, sans-serif';

/** @param {HTMLCanvasElement} canvas */
export const contextOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

const ruler = contextOf(document.createElement("canvas"));

/** @param {string} text @param {number} size */
export function textWidth(text, size) {
  ruler.font = `${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

/** The text in lines that fit. @param {string} text @param {number} size @param {number} width */
export function wrapped(text, size, width) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && textWidth(longer, size) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** Stamping a ready picture is many times quicker than filling a path for each point. */
function sprite(/** @type {Marker} */ marker, /** @type {number} */ density) {
  const key = `${Object.values(marker)},${density}`;
  let made = sprites.get(key);
  if (!made) {
    if (sprites.size > 2000) sprites.clear();
    made = document.createElement("canvas");
    const corners = marker.shape === "circle" ? 1 : 1.5;
    made.width = made.height = 2 * Math.ceil((marker.radius * corners + marker.width) * density);
    const context = contextOf(made);
    context.setTransform(density, 0, 0, density, made.width / 2, made.width / 2);
    const path = new Path2D(outline(marker.shape, marker.radius));
    Object.assign(context, { fillStyle: marker.fill, strokeStyle: marker.edge, lineJoin: "round" });
    context.fill(path);
    context.lineWidth = marker.width;
    if (marker.width) context.stroke(path);
    sprites.set(key, made);
  }
  return made;
}

/**
 * Clears the canvas, sized to `width` × `height` pixels of the given density.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height
 * @returns {Pen}
 */
export function canvasPen(canvas, width, height, density = devicePixelRatio) {
  const size = { width: Math.ceil(width * density), height: Math.ceil(height * density) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const context = contextOf(canvas);
  context.setTransform(density, 0, 0, density, 0, 0);
  context.clearRect(0, 0, width + 1, height + 1);
  context.lineJoin = "round";
  context.textBaseline = "middle";

  return {
    line(xy, { colour, width, dash = [], opacity = 1, fill = 0 }) {
      context.beginPath();
      for (let i = 0; i < xy.length; i += 2) {
        if (i && !Number.isNaN(xy[i - 2])) context.lineTo(xy[i], xy[i + 1]);
        else context.moveTo(xy[i], xy[i + 1]);
      }
      context.fillStyle = context.strokeStyle = colour;
      context.globalAlpha = fill;
      if (fill) context.fill();
      context.globalAlpha = opacity;
      context.lineWidth = width;
      context.setLineDash(dash);
      if (width) context.stroke();
      context.globalAlpha = 1;
    },
    markers(xy, marker) {
      const stamp = sprite(marker, density);
      const half = stamp.width / 2;
      context.resetTransform();
      for (let i = 0; i < xy.length; i += 2) {
        const [x, y] = [Math.round(xy[i] * density), Math.round(xy[i + 1] * density)];
        context.drawImage(stamp, x - half, y - half);
      }
      context.setTransform(density, 0, 0, density, 0, 0);
    },
    text(text, x, y, { colour, size, align = "start", halo, upright }) {
      context.save();
      context.translate(x, y);
      if (upright) context.rotate(-Math.PI / 2);
      Object.assign(context, { font: `${size}px ${FONT}`, textAlign: align, fillStyle: colour });
      if (halo) {
        Object.assign(context, { strokeStyle: halo, lineWidth: size / 4 }).setLineDash([]);
        context.strokeText(text, 0, 0);
      }
      context.fillText(text, 0, 0);
      context.restore();
    },
    image(source, { x, y, width, height }) {
      context.drawImage(source, x, y, width, height);
    },
    clipped({ x, y, width, height }, draw) {
      context.save();
      context.beginPath();
      context.rect(x, y, width, height);
      context.clip();
      draw();
      context.restore();
    },
  };
}
