/**
 * The board component: it puts the parts together, and holds the edits that they share.
 * It takes input and paints frames, and knows no kernel and no solver.
 * @import { Committed, Component, Look, View } from "./types"
 */

import { controls, notices } from "./controls.js";
import { element, isDark } from "./dom.js";
import { Draft } from "./draft.js";
import { Hover } from "./hover.js";
import { listenToKeys } from "./keys.js";
import { pointRadius } from "./marks.js";
import { outbox } from "./outbox.js";
import { panel } from "./panel.js";
import { Plot } from "./plot.js";
import { listenToPointer } from "./pointer.js";
import { presenter } from "./presenter.js";
import { toolbar } from "./toolbar.js";
import { unpack } from "./wire.js";

const SETTLE_MS = 200;
const BEHIND_MS = 400;
const sheet = new CSSStyleSheet();
sheet.replaceSync(await (await fetch(new URL("board.css", import.meta.url))).text());

export class Board {
  /** @type {"draw" | "brush" | "erase" | "flip" | "pan"} */
  tool = "draw";
  label = 0;
  dark = false;
  #life = new AbortController();
  #timers = { view: 0, resize: 0, behind: 0, paint: 0 };

  /** @param {Committed} state */
  constructor(state) {
    this.draft = new Draft(state);
    this.plot = new Plot(this.draft, () => this.look);
    this.hover = new Hover(this);
    const [bar, overlay] = [toolbar(this), notices(this.draft)];
    this.messages = overlay.showing;
    this.parts = [bar, overlay, controls(this.draft), panel(this)];
    this.status = element("div", { className: "status", role: "status" });
    const above = [overlay.element, this.status, this.hover.element];
    this.stage = element("div", { className: "stage" }, ...this.plot.layers, ...above);
    const sections = [bar.element, this.stage, ...this.parts.slice(2).map((part) => part.element)];
    this.root = Object.assign(element("div", { className: "board" }, ...sections), { board: this });

    const { signal } = this.#life;
    listenToPointer(this, signal);
    listenToKeys(this, signal);
    this.draft.addEventListener("change", () => this.repaint());
    this.draft.addEventListener("frame", () => this.refresh());
    outbox.addEventListener("heard", () => this.draft.offer(), { signal });
    presenter.addEventListener("change", () => this.refresh(), { signal });
    document.fonts.addEventListener("loadingdone", () => this.refresh(), { signal });
    // A page that is kept for the Back button would otherwise keep its seat on the server.
    addEventListener("pagehide", () => this.draft.preview.close(), { signal });
    const observer = new ResizeObserver(([{ contentRect }]) => this.#resized(contentRect));
    observer.observe(this.stage);
    signal.addEventListener("abort", () => observer.disconnect());
    this.draft.preview.connect();
  }

  /** @returns {Look} */
  get look() {
    const { palettes, shapes } = this.draft.state;
    return {
      palette: palettes[this.dark ? "dark" : "light"],
      shapes,
      scale: presenter.on ? 1.5 : 1,
    };
  }

  dispose() {
    this.#life.abort();
    cancelAnimationFrame(this.#timers.paint);
    this.draft.preview.close();
    this.root.remove();
  }

  /** Show the latest frame now. */
  refresh() {
    const { state } = this.draft;
    this.label = Math.min(this.label, state.classes.length - +!state.spareClasses.length);
    this.root.classList.toggle("presenting", presenter.on);
    this.root.classList.toggle("lesson", state.board !== "playground");
    this.root.style.setProperty("--above", `${state.above}px`);
    for (const part of this.parts) part.update();
    this.#paint();
    this.#showStatus(false);
    this.root.dispatchEvent(new Event("painted", { composed: true }));
  }

  /** Show the local state at the next screen refresh, and say so if no solution follows. */
  repaint() {
    this.#timers.paint ||= requestAnimationFrame(() => {
      this.#timers.paint = 0;
      if (this.draft.preview.replyIsNear) this.repaint();
      else this.#paint();
    });
    if (this.draft.behind)
      this.#timers.behind ||= setTimeout(() => this.#showStatus(true), BEHIND_MS);
  }

  #paint() {
    cancelAnimationFrame(this.#timers.paint);
    this.#timers.paint = 0;
    if (this.plot.size[0]) this.plot.paint();
  }

  /** @param {boolean} late */
  #showStatus(late) {
    clearTimeout(this.#timers.behind);
    this.#timers.behind = 0;
    const unsaved = "This browser cannot keep a copy of the work. Save a workspace file.";
    this.root.classList.toggle("behind", late);
    this.status.textContent = late ? "Waiting for the solution…" : outbox.unsaved ? unsaved : "";
    if (!late && this.draft.behind) this.repaint();
  }

  /** @param {DOMRectReadOnly} box */
  #resized({ width, height }) {
    if (!width || !height) return;
    this.plot.size = [Math.floor(width), Math.floor(height)];
    const { area } = this.plot.port;
    this.draft.aspect = Math.min(Math.max(area.width / area.height, 0.05), 20);
    this.refresh();
    this.syncAspect();
  }

  /** The session needs the board's shape, to cover all of it with a frame. */
  syncAspect() {
    const { draft } = this;
    const differs = () => Math.abs(draft.aspect / draft.state.aspect - 1) > 0.002;
    if (!differs()) return;
    draft.changed();
    clearTimeout(this.#timers.resize);
    this.#timers.resize = setTimeout(() => {
      if (differs()) draft.commit({ kind: "resize", aspect: draft.aspect });
    }, SETTLE_MS);
  }

  /** @param {Partial<Pick<Board, "tool" | "label">>} choice */
  choose(choice) {
    const draws = this.tool === "draw" || this.tool === "brush";
    Object.assign(this, "label" in choice && !draws ? { ...choice, tool: "draw" } : choice);
    this.plot.notes.dataset.cursor = this.tool;
    this.refresh();
  }

  /** The nearest point within `slack` pixels of its marker's edge, or −1. */
  rowAt(/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ slack) {
    const { cloud } = this.draft;
    const xy = this.plot.port.pixels(cloud.xy);
    let [nearest, least] = [-1, (pointRadius(cloud.size, this.look.scale) + slack) ** 2];
    for (let row = 0; row < cloud.size; row++) {
      const distance = (xy[2 * row] - x) ** 2 + (xy[2 * row + 1] - y) ** 2;
      if (distance <= least) [nearest, least] = [row, distance];
    }
    return nearest;
  }

  /** @param {number} x @param {number} y @param {number} slack */
  handleAt(x, y, slack) {
    const [port, reach] = [this.plot.port, 10 * this.look.scale + slack];
    return this.draft.frame.handles.find(
      (at) => Math.hypot(port.x(at.x) - x, port.y(at.y) - y) < reach,
    );
  }

  /** @param {number} label */
  classAfter(label) {
    return (label + 1) % Math.max(this.draft.state.classes.length, 2);
  }

  /** @param {[number, number]} point @param {number} label */
  add(point, label) {
    const { draft } = this;
    draft.commit({ kind: "add", points: [point], label });
    if (draft.cloud.size >= draft.state.maxPoints) return;
    draft.ensureClass(label);
    draft.cloud.add(point, label);
    draft.changed();
  }

  /** @param {number} row */
  flip(row) {
    const { draft } = this;
    const label = this.classAfter(draft.cloud.labels[row]);
    draft.commit({ kind: "relabel", rows: [row], label });
    draft.ensureClass(label);
    draft.cloud.relabel(row, label);
    draft.changed();
  }

  /** @param {number} row */
  erase(row) {
    const { draft } = this;
    draft.commit({ kind: "erase", rows: [row] });
    draft.state.selected = [];
    draft.cloud.erase(new Set([row]));
    draft.changed();
  }

  /** @param {number} row @param {number} dx @param {number} dy */
  nudge(row, dx, dy) {
    const [{ draft }, { port }] = [this, this.plot];
    const from = draft.cloud.at(row);
    const [x, y] = port.aimed(port.x(from[0]) + dx, port.y(from[1]) + dy);
    const to = [dx ? x : from[0], dy ? y : from[1]];
    draft.commit({ kind: "move", rows: [row], to });
    draft.cloud.xy.set(to, 2 * row);
    draft.cloud.version++;
    draft.changed();
  }

  /** Selects a point, or lets go of it if it is selected. @param {number} row */
  select(row) {
    const { state } = this.draft;
    state.selected = state.selected.includes(row) ? [] : [row];
    this.draft.commit({ kind: "select", rows: state.selected });
    this.repaint();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.setView(this.plot.port.moved(0, 0, factor));
  }

  /** The view is committed once it has been still for a moment. @param {View} view */
  setView(view) {
    const { draft } = this;
    draft.hold(this);
    draft.adjust({ display: { view } });
    clearTimeout(this.#timers.view);
    this.#timers.view = setTimeout(() => {
      draft.commit({ kind: "adjust", display: { view } });
      draft.release(this);
    }, SETTLE_MS);
  }
}

/** @type {WeakMap<ShadowRoot, Board>} */
const boards = new WeakMap();

/** @param {Component<Uint8Array>} component */
export default function mount({ data, parentElement }) {
  // A copy, because the board edits its arrays in place and they must be aligned.
  /** @type {Committed} */
  const state = unpack(data.slice().buffer);
  let board = boards.get(parentElement);
  if (!board && outbox.awaitsRestore(state)) return undefined;
  if (!board) {
    board = new Board(state);
    boards.set(parentElement, board);
    parentElement.adoptedStyleSheets = [sheet];
    parentElement.append(board.root);
  }
  board.dark = isDark(parentElement.host);
  // The page may be scrolled down to the last lesson's mathematics.
  if (state.board !== board.draft.state.board) board.root.scrollIntoView();
  board.draft.offer(state);
  board.refresh();
  board.syncAspect();
  return () => {
    boards.get(parentElement)?.dispose();
    boards.delete(parentElement);
  };
}
