/**
 * What a press, a drag and a release do with each tool.
 * @import { Board } from "./board.js"
 * @import { Handle } from "./types"
 * @typedef {{ move(x: number, y: number): void, end(): void, cancel?(): void }} Gesture
 */

import { pointRadius } from "./marks.js";

/** A hand in a hurry slides a little while it clicks. */
const CLICK_SLOP = 10;
const BRUSH_RADIUS = 26;
const ERASER_RADIUS = 14;
const SPRAY_MS = 45;

/**
 * @param {Board} board @param {number} x @param {number} y @param {PointerEvent} event
 * @returns {Gesture}
 */
export function begin(board, x, y, event) {
  const slack = event.pointerType === "mouse" ? 4 : 16;
  const handle = board.handleAt(x, y, slack);
  if (handle) return dragHandle(board, handle);
  if (board.tool === "pan" || event.button === 1) return pan(board, x, y);
  if (board.draft.frame.scene.bare) return orbit(board, x, y);
  const other = event.shiftKey || event.button === 2;
  const label = other ? board.classAfter(board.label) : board.label;
  if (board.tool === "brush") return spray(board, x, y, label);
  if (board.tool === "erase") return erase(board, x, y);
  const row = board.rowAt(x, y, slack);
  if (board.tool === "flip") return pan(board, x, y, () => row >= 0 && board.flip(row));
  const add = () => board.add(board.plot.port.aimed(x, y), label);
  if (row < 0) return pan(board, x, y, add);
  // A click beside a point adds another; only a click right on it selects it.
  const squarely = board.rowAt(x, y, event.pointerType === "mouse" ? -1 : 4) >= 0 && !other;
  return dragPoint(board, row, x, y, squarely ? () => board.select(row) : add);
}

/** @param {Board} board @param {number} fromX @param {number} fromY @param {() => unknown} [click] */
function pan(board, fromX, fromY, click) {
  const port = board.plot.port;
  let moved = false;
  return {
    move(/** @type {number} */ x, /** @type {number} */ y) {
      moved ||= Math.hypot(x - fromX, y - fromY) > (click ? CLICK_SLOP : 0);
      if (moved) board.setView(port.moved(x - fromX, y - fromY, 1));
    },
    end: () => void (moved || click?.()),
    cancel() {},
  };
}

/**
 * @param {Board} board @param {number} row @param {number} fromX @param {number} fromY
 * @param {() => void} click
 */
function dragPoint(board, row, fromX, fromY, click) {
  const { draft, plot } = board;
  const [startX, startY] = plot.port.pixels(draft.cloud.at(row));
  const end = () => {
    plot.dragged = -1;
    draft.commit({ kind: "move", rows: [row], to: draft.cloud.at(row) });
    board.repaint();
  };
  return {
    move(/** @type {number} */ x, /** @type {number} */ y) {
      if (plot.dragged < 0 && Math.hypot(x - fromX, y - fromY) < 3) return;
      plot.dragged = row;
      const { port } = plot;
      const { x: left, y: top, width, height } = port.area;
      const px = Math.min(Math.max(startX + x - fromX, left + 2), left + width - 2);
      const py = Math.min(Math.max(startY + y - fromY, top + 2), top + height - 2);
      draft.cloud.xy.set(port.aimed(px, py), 2 * row);
      draft.changed();
    },
    end: () => (plot.dragged < 0 ? click() : end()),
    cancel: () => void (plot.dragged < 0 || end()),
  };
}

/** Dragging a 3D picture moves its "turn" and "tilt" sliders. */
function orbit(/** @type {Board} */ { draft }, fromX = 0, fromY = 0) {
  const sliders = draft.frame.controls.flat().filter((control) => control.kind === "slider");
  /** @type {Record<string, number>} */
  const knobs = {};
  return {
    move(/** @type {number} */ x, /** @type {number} */ y) {
      for (const { name, value, low, high } of sliders) {
        const by = { turn: x - fromX, tilt: y - fromY }[name];
        if (by !== undefined)
          knobs[name] = Math.min(Math.max(value + Math.round(by / 3), low), high);
      }
      draft.adjust({ knobs });
    },
    end: () => draft.set({ knobs }),
  };
}

/** @param {Board} board @param {Handle} handle */
function dragHandle({ draft, plot }, { knobs: [across, up], x, y }) {
  let knobs = { [across]: x, [up]: y };
  return {
    move(/** @type {number} */ px, /** @type {number} */ py) {
      if (!plot.port.contains(px, py)) return;
      const point = plot.port.aimed(px, py);
      knobs = { [across]: point[0], [up]: point[1] };
      draft.adjust({ knobs });
    },
    end: () => draft.set({ knobs }),
  };
}

/** @param {Board} board @param {number} x @param {number} y @param {number} label */
function spray({ draft, plot }, x, y, label) {
  /** @type {[number, number][]} */
  const points = [];
  let last = [x, y];
  const drop = () => {
    const [angle, reach] = [2 * Math.PI * Math.random(), BRUSH_RADIUS * Math.sqrt(Math.random())];
    if (draft.cloud.size >= draft.state.maxPoints || !plot.port.contains(x, y)) return;
    const point = plot.port.aimed(x + reach * Math.cos(angle), y + reach * Math.sin(angle));
    last = [x, y];
    points.push(point);
    draft.ensureClass(label);
    draft.cloud.add(point, label);
    draft.changed();
  };
  drop();
  const timer = setInterval(drop, SPRAY_MS);
  return {
    move(/** @type {number} */ toX, /** @type {number} */ toY) {
      [x, y] = [toX, toY];
      if (Math.hypot(x - last[0], y - last[1]) > BRUSH_RADIUS / 2) drop();
    },
    end() {
      clearInterval(timer);
      if (points.length) draft.commit({ kind: "add", points, label });
    },
  };
}

/** @param {Board} board @param {number} lastX @param {number} lastY */
function erase(board, lastX, lastY) {
  const { draft, plot } = board;
  const before = draft.cloud.size;
  // The session numbers rows as they were when the stroke began.
  let remaining = Array.from({ length: before }, (_, row) => row);
  /** @type {number[]} */
  const rows = [];
  const move = (/** @type {number} */ x, /** @type {number} */ y) => {
    const xy = plot.port.pixels(draft.cloud.xy);
    const reach = ERASER_RADIUS + pointRadius(before, 0.5);
    const [dx, dy] = [x - lastX, y - lastY];
    const hit = new Set();
    remaining.forEach((original, row) => {
      const [px, py] = [xy[2 * row] - lastX, xy[2 * row + 1] - lastY];
      const along = Math.min(Math.max((px * dx + py * dy) / (dx * dx + dy * dy || 1), 0), 1);
      if (Math.hypot(px - along * dx, py - along * dy) > reach) return;
      hit.add(row);
      rows.push(original);
    });
    [lastX, lastY] = [x, y];
    if (!hit.size) return;
    remaining = remaining.filter((_, row) => !hit.has(row));
    draft.state.selected = [];
    draft.cloud.erase(hit);
    draft.changed();
  };
  move(lastX, lastY);
  return { move, end: () => void (rows.length && draft.commit({ kind: "erase", rows }, before)) };
}
