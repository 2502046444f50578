/**
 * A Plotly figure. Each waits for a screen refresh before it is drawn, so that the page's text
 * comes first and input is heard between one figure and the next.
 * @import { Component, Plotly } from "./types"
 * @typedef {{ figure: string, height: number, clickable: boolean, library: string }} Figure
 */

import { element } from "./dom.js";
import { loadPlotly } from "./plotly.js";

const CONFIG = { displayModeBar: false };
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

const refreshed = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

class Chart {
  root = element("div", { className: "figure" });
  /** @type {(point: unknown[]) => void} */
  onClick = () => {};
  /** @type {Plotly | undefined} */
  #plotly;
  #width = 0;
  #queued = false;
  #observer = new ResizeObserver(([{ contentRect }]) => {
    const width = Math.floor(contentRect.width);
    if (!width || width === this.#width) return;
    this.#width = width;
    this.#enqueue();
  });

  /** @param {Figure} shown */
  constructor(shown) {
    this.shown = shown;
    this.root.ariaBusy = "true";
    this.#observer.observe(this.root);
  }

  /** @param {Figure} next */
  show(next) {
    const changed = next.figure !== this.shown.figure || next.height !== this.shown.height;
    this.shown = next;
    this.root.style.height = `${next.height}px`;
    if (changed && this.#width) this.#enqueue();
  }

  dispose() {
    this.#observer.disconnect();
    this.root.remove();
    this.#plotly?.purge(this.root);
  }

  #enqueue() {
    if (this.#queued) return;
    this.#queued = true;
    this.root.ariaBusy = "true";
    queue = queue
      .then(() => this.#draw())
      .catch((error) => this.root.replaceChildren(error.message))
      .finally(() => this.root.setAttribute("aria-busy", String(this.#queued)));
  }

  async #draw() {
    this.#plotly = await loadPlotly(this.shown.library)
      .finally(refreshed)
      .finally(() => (this.#queued = false));
    if (!this.root.isConnected) return;
    const { figure, height, clickable } = this.shown;
    const { data, layout } = JSON.parse(figure);
    const first = !this.root.firstElementChild;
    // An earlier failure may have left its message.
    if (first) this.root.replaceChildren();
    const sized = { ...layout, width: this.#width, height };
    const graph = await this.#plotly.react(this.root, data, sized, CONFIG);
    if (!first || !clickable) return;
    graph.on("plotly_click", ({ points: [{ x, y }] }) => this.onClick([x, y]));
    // Plotly reports the point last hovered over, which can lag behind a quick pointer.
    this.root.addEventListener("pointerdown", () => this.#plotly?.Fx.unhover(this.root), true);
  }
}

/** @type {WeakMap<Node, Chart>} */
const charts = new WeakMap();

/** @param {Component<Figure>} component */
export default function mount({ data, parentElement, setTriggerValue }) {
  const chart = charts.get(parentElement) ?? new Chart(data);
  if (!charts.has(parentElement)) parentElement.append(chart.root);
  charts.set(parentElement, chart);
  chart.onClick = (point) => setTriggerValue("click", point);
  chart.show(data);
  return () => {
    charts.get(parentElement)?.dispose();
    charts.delete(parentElement);
  };
}
