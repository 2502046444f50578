/**
 * The tooltip: a point's numbers, or f(x) on empty ground.
 * @import { Board } from "./board.js"
 */

import { element, number, withMinus } from "./dom.js";
import { shadingAt, TIED } from "./shading.js";

export class Hover {
  element = element("div", { className: "tip", hidden: true });

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  hide() {
    this.element.hidden = true;
  }

  /** @param {number} x @param {number} y */
  show(x, y) {
    const { board } = this;
    const { port, notes, size } = board.plot;
    const row = board.rowAt(x, y, 4);
    const grabs = board.handleAt(x, y, 4) || (row >= 0 && board.tool === "draw");
    notes.dataset.cursor = port.contains(x, y) ? (grabs ? "grab" : board.tool) : "";
    if (!port.contains(x, y) || board.draft.frame.scene.bare) return this.hide();

    const lines = row >= 0 ? this.#aboutPoint(row) : this.#aboutGround(port.aimed(x, y));
    this.element.replaceChildren(...lines.map((line) => element("div", {}, line)));
    this.element.classList.toggle("point", row >= 0);
    this.element.hidden = false;
    const shift = (/** @type {number} */ at, /** @type {boolean} */ back) =>
      back ? `calc(${at - 16}px - 100%)` : `${at + 16}px`;
    this.element.style.translate = `${shift(x, x > size[0] * 0.65)} ${shift(y, y > size[1] * 0.6)}`;
  }

  /** @param {number} row */
  #aboutPoint(row) {
    const { cloud, state, frame, behind } = this.board.draft;
    const test = cloud.heldOut[row] ? " (test)" : "";
    const lines = [`Row ${row}: ${state.classes[cloud.labels[row]]}${test}`, place(cloud.at(row))];
    if (!frame.facts || behind) return lines;
    const { numbers, phrase, phrases } = frame.facts;
    const known = Object.entries(numbers).filter(([, { values }]) => Number.isFinite(values[row]));
    const facts = known.map(([name, { values }]) => `${name} = ${withMinus(number(values[row]))}`);
    return [...lines, phrases[phrase.values[row]], ...facts];
  }

  /** @param {number[]} point */
  #aboutGround(point) {
    const { frame, state, behind } = this.board.draft;
    const value = behind ? undefined : shadingAt(frame.scene, point);
    if (value === undefined) return [place(point)];
    // Of a smaller f the grid holds only the sign.
    const f = Math.abs(value) < 1e-6 ? 0 : value;
    if (frame.scene.shading?.pair) return [`f${place(point)} ≈ ${withMinus(number(f, 3))}`];
    return [
      `${place(point)}: ${value >= TIED ? "a tie, given to " : ""}${state.classes[value % TIED]}`,
    ];
  }
}

/** @param {number[]} point */
const place = (point) => withMinus(`(${point.map((value) => number(value, 10)).join(", ")})`);
