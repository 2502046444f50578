/**
 * A still picture of a Scene, by the board's own painters. Six of them appear at once, where
 * six Plotly figures would hold the page up.
 * @import { Committed, Component, Look, Scene } from "./types"
 * @typedef {Pick<Committed, "xy" | "labels" | "heldOut" | "featureNames">} Points
 * @typedef {Points & { scene: Scene, look: Look, height: number }} Thumbnail
 */

import { paintAxes, plotArea } from "./axes.js";
import { canvasPen } from "./canvas-pen.js";
import { Cloud } from "./cloud.js";
import { element } from "./dom.js";
import { paintPoints, paintRings } from "./marks.js";
import { paintLines } from "./scene.js";
import { paintShading } from "./shading.js";
import { Viewport } from "./viewport.js";
import { unpack } from "./wire.js";

const TEXT_SCALE = 0.9;

/** @param {HTMLCanvasElement} canvas @param {Thumbnail} thumbnail */
function paint(canvas, { scene, xy, labels, heldOut, featureNames, look, height }) {
  const pen = canvasPen(canvas, canvas.clientWidth, height);
  const port = new Viewport(scene.window, plotArea(canvas.clientWidth, height, TEXT_SCALE, 6));
  const cloud = new Cloud(xy.values, labels.values, heldOut.values);
  paintAxes(pen, port, featureNames, { ...look, scale: TEXT_SCALE });
  pen.clipped(port.area, () => {
    paintShading(pen, scene, port, look.palette);
    paintLines(pen, scene, port, look);
    paintRings(pen, scene, cloud, port, look);
    paintPoints(pen, cloud, port, look, scene.faded);
  });
}

/** @type {WeakMap<HTMLCanvasElement, ResizeObserver>} */
const observers = new WeakMap();

/** @param {Component<Uint8Array>} component */
export default function mount({ data, parentElement }) {
  /** @type {Thumbnail} */
  const thumbnail = unpack(data.slice().buffer);
  const canvas =
    parentElement.querySelector("canvas") ??
    parentElement.appendChild(element("canvas", { className: "thumbnail", role: "img" }));
  canvas.style.cssText = `display: block; width: 100%; height: ${thumbnail.height}px`;
  canvas.ariaLabel = `${thumbnail.featureNames[1]} against ${thumbnail.featureNames[0]}`;

  // A new observer always reports once, which paints the new data.
  observers.get(canvas)?.disconnect();
  const observer = new ResizeObserver(() => paint(canvas, thumbnail));
  observers.set(canvas, observer);
  observer.observe(canvas);
  return () => observers.get(canvas)?.disconnect();
}
