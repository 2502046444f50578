/**
 * The side panel: text, tables and small charts, and the playground's layer switches.
 * @import { Block, Chart, Look } from "./types"
 * @import { Board } from "./board.js"
 */

import { paintAxes, plotArea } from "./axes.js";
import { canvasPen } from "./canvas-pen.js";
import { element, whenChanged } from "./dom.js";
import { legendRows, paintLegend, ROW_HEIGHT, sceneEntries } from "./legend.js";
import { paintDots, paintLabels, paintLines } from "./scene.js";
import { Viewport } from "./viewport.js";

const LAYERS = {
  boundary: "Decision line",
  margins: "Margins",
  shading: "Shading",
  support: "Support vectors",
  slack: "Slack",
  w: "w and width",
  svc: "SVC's line",
};

/** @param {Block} block */
function build(block) {
  if (block.kind === "chart") return element("canvas", { role: "img" });
  if (block.kind === "text") return element("p", { className: block.style }, block.text);
  const columns = Math.max(block.header.length, ...block.rows.map((row) => row.length));
  const row = (/** @type {string[]} */ cells, /** @type {"th" | "td"} */ tag) => {
    const span = (/** @type {number} */ at) => (at === cells.length - 1 ? columns - at : 1);
    return element("tr", {}, ...cells.map((text, at) => element(tag, { colSpan: span(at) }, text)));
  };
  const header = block.header.length ? [row(block.header, "th")] : [];
  return element("table", {}, ...header, ...block.rows.map((cells) => row(cells, "td")));
}

/** What decides a block's elements, as against the text in them. @param {Block} block */
function structure(block) {
  if (block.kind === "table") return [block.header.length, block.rows.map((row) => row.length)];
  return block.kind === "text" ? block.style : block.kind;
}

/** @param {Element} node @param {string} text */
function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {HTMLCanvasElement} canvas @param {Chart} chart @param {number} width @param {Look} outer */
function paintChart(canvas, { scene, x_label, y_label, height: wanted }, width, outer) {
  const look = { ...outer, scale: outer.scale > 1 ? 1.05 : 0.9 };
  const height = Math.round(wanted * (outer.scale > 1 ? 1.05 : 1));
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  canvas.ariaLabel = `${y_label} against ${x_label}`;
  const rows = legendRows(sceneEntries(scene, look), width - 50, look.scale);
  const area = plotArea(width, height, look.scale, 6 + rows.length * ROW_HEIGHT);
  const port = new Viewport({ ...scene.window, unit: null }, area);
  const pen = canvasPen(canvas, width, height);
  paintAxes(pen, port, [x_label, y_label], look);
  pen.clipped(area, () => {
    paintLines(pen, scene, port, look);
    paintDots(pen, scene, port, look);
  });
  paintLabels(pen, scene, port, look);
  paintLegend(pen, rows, area, look);
}

/** @param {Board} board */
export function panel(board) {
  const { draft } = board;
  const blocks = element("div", { className: "blocks" });
  const boxes = Object.keys(LAYERS).map((value) => element("input", { type: "checkbox", value }));
  const labels = Object.values(LAYERS).map((title, at) => element("label", {}, boxes[at], title));
  const layers = element("div", { className: "layers", role: "group" }, ...labels);
  layers.ariaLabel = "Layers";
  layers.onchange = () => {
    draft.set({ display: { layers: boxes.filter((box) => box.checked).map((box) => box.value) } });
  };

  const restructured = whenChanged();
  const update = () => {
    const wanted = draft.frame.panel;
    restructured(wanted.map(structure), () => blocks.replaceChildren(...wanted.map(build)));
    wanted.forEach((block, index) => {
      const node = blocks.children[index];
      if (block.kind === "text") write(node, block.text);
      else if (block.kind === "chart") {
        paintChart(/** @type {HTMLCanvasElement} */ (node), block, blocks.clientWidth, board.look);
      } else {
        const texts = [...block.header, ...block.rows.flat()];
        for (const [at, cell] of node.querySelectorAll("th, td").entries()) write(cell, texts[at]);
      }
    });
    layers.hidden = draft.state.board !== "playground";
    for (const box of boxes) box.checked = draft.state.display.layers.includes(box.value);
  };
  return { element: element("aside", { className: "panel" }, blocks, layers), update };
}
