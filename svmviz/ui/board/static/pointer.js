/**
 * Mouse, pen and touch input: one pointer uses the tool, two pinch, and the wheel zooms.
 * @import { Board } from "./board.js"
 * @import { Gesture } from "./tools.js"
 */

import { begin } from "./tools.js";

/** @param {Board} board @param {AbortSignal} signal */
export function listenToPointer(board, signal) {
  const { draft, plot, hover } = board;
  const surface = plot.notes;
  /** @type {Map<number, number[]>} */
  const down = new Map();
  /** @type {Gesture | undefined} */
  let gesture;
  /** @type {(() => void) | undefined} */
  let pinch;
  let box = new DOMRect();

  const place = (/** @type {MouseEvent} */ event) => {
    // Measuring forces a layout, which a drag has no time for.
    if (!down.size) box = surface.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const spread = () => {
    const [[ax, ay], [bx, by]] = down.values();
    return [(ax + bx) / 2, (ay + by) / 2, Math.hypot(ax - bx, ay - by) || 1];
  };
  const abandon = () => {
    (gesture?.cancel ?? gesture?.end)?.();
    gesture = undefined;
  };

  surface.onpointerdown = (event) => {
    const [x, y] = place(event);
    if (!plot.port.contains(x, y)) return;
    surface.setPointerCapture(event.pointerId);
    down.set(event.pointerId, [x, y]);
    draft.hold(down);
    hover.hide();
    if (down.size === 1) {
      gesture = begin(board, x, y, event);
      return;
    }
    abandon();
    const [port, [fromX, fromY, fromGap]] = [plot.port, spread()];
    pinch = () => {
      const [x, y, gap] = spread();
      board.setView(port.moved(x - fromX, y - fromY, gap / fromGap, [fromX, fromY]));
    };
  };
  surface.onpointermove = (event) => {
    const [x, y] = place(event);
    if (!down.has(event.pointerId)) return hover.show(x, y);
    down.set(event.pointerId, [x, y]);
    if (pinch) pinch();
    else gesture?.move(x, y);
  };
  surface.onpointerup = surface.onpointercancel = (event) => {
    if (!down.delete(event.pointerId)) return;
    if (event.type === "pointercancel") abandon();
    gesture?.end();
    gesture = pinch = undefined;
    if (!down.size) draft.release(down);
    // A finger cannot hover, so a tap on a point shows its numbers.
    const [x, y] = place(event);
    if (event.pointerType === "touch" && draft.state.selected.includes(board.rowAt(x, y, 4))) {
      hover.show(x, y);
    }
  };
  surface.onpointerenter = () => draft.requestPreview();
  surface.onpointerleave = (event) => event.pointerType !== "touch" && hover.hide();
  surface.oncontextmenu = (event) => event.preventDefault();
  surface.addEventListener(
    "wheel",
    (event) => {
      const [x, y] = place(event);
      if (!plot.port.contains(x, y) || down.size) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      const factor = Math.exp(-Math.min(Math.max(pixels, -150), 150) / 600);
      hover.hide();
      board.setView(plot.port.moved(0, 0, factor, [x, y]));
    },
    { passive: false, signal },
  );
  // Leaving the page mid-drag still keeps the point where it is.
  addEventListener("pagehide", abandon, { signal });
  signal.addEventListener("abort", abandon);
}
