/**
 * The board's picture, on screen and as an image file. The screen has stacked canvases,
 * so that a drag repaints only the solution, not the axes or the points that stand still.
 * @import { Look, Pen } from "./types"
 * @import { Draft } from "./draft.js"
 */

import { corners, paintAxes, plotArea } from "./axes.js";
import { canvasPen, wrapped } from "./canvas-pen.js";
import { element, whenChanged } from "./dom.js";
import { classEntries, legendRows, paintLegend, ROW_HEIGHT, sceneEntries } from "./legend.js";
import { paintPoints, paintRings, pointRadius } from "./marks.js";
import { colourOf, paintDots, paintLabels, paintLines } from "./scene.js";
import { paintShading, shadeInto } from "./shading.js";
import { Viewport } from "./viewport.js";

const MAX_AVOIDED_POINTS = 400;
/** So many points would bury the lines, which then go on top. */
const CROWD = 2000;
const [CAPTION_SIZE, CAPTION_HEIGHT] = [20, 28];

export class Plot {
  ground = element("canvas", { className: "beneath" });
  shade = element("canvas", { className: "solution beneath" });
  solution = element("canvas", { className: "solution" });
  points = element("canvas");
  notes = element("canvas", { className: "surface", tabIndex: 0, role: "application" });
  size = [0, 0];
  /** The row that is being dragged, or −1. */
  dragged = -1;
  #groundChanged = whenChanged();
  #pointsChanged = whenChanged();
  /** @type {unknown} */
  #paintedCloud;
  #clouds = 0;
  #solutionChanged = whenChanged();
  /** @type {unknown} */
  #paintedFrame;
  #frames = 0;

  /** @param {Draft} draft @param {() => Look} look */
  constructor(draft, look) {
    this.draft = draft;
    this.look = look;
    this.notes.ariaLabel = "The board. Click to add a point, drag to move one.";
  }

  get layers() {
    return [this.ground, this.shade, this.solution, this.points, this.notes];
  }

  get port() {
    const area = plotArea(this.size[0], this.size[1], this.look().scale);
    return new Viewport(this.draft.state.display.view, area);
  }

  paint() {
    const { cloud, frame, state } = this.draft;
    const [look, port, { bare, faded }] = [this.look(), this.port, frame.scene];
    const pen = (/** @type {HTMLCanvasElement} */ canvas) =>
      canvasPen(canvas, this.size[0], this.size[1]);
    this.#clouds += +(cloud !== this.#paintedCloud);
    this.#frames += +(frame !== this.#paintedFrame);
    [this.#paintedCloud, this.#paintedFrame] = [cloud, frame];
    this.points.style.zIndex = cloud.size > CROWD ? "-1" : "";
    const framing = [port, look.palette.ink, devicePixelRatio, bare, document.fonts.status];

    this.#groundChanged([framing, state.featureNames], () => {
      const ground = pen(this.ground);
      if (!bare) paintAxes(ground, port, state.featureNames, look);
    });
    this.#solutionChanged([framing, this.#frames, this.draft.rowsMatch], () => {
      this.#placeShading(port, look);
      this.#paintSolution(pen(this.solution), port, look);
    });
    this.#pointsChanged([framing, this.#clouds, cloud.version, this.dragged, faded], () => {
      const points = pen(this.points);
      if (!bare) paintPoints(points, cloud, port, look, faded, (row) => row !== this.dragged);
    });
    const notes = pen(this.notes);
    this.#paintNotes(notes, port, look);
    this.#paintGrips(notes, port, look);
    const entries = this.#legend(look);
    // The toolbar names the classes too, so they give way first.
    const rows = legendRows(entries, port.area.width, look.scale);
    const brief = () => legendRows(sceneEntries(frame.scene, look), port.area.width, look.scale);
    const crowded = rows.length > 1 && state.classes.length <= 3;
    paintLegend(notes, (crowded ? brief() : rows).slice(0, 2), port.area, look);
  }

  /**
   * The whole picture at a size that suits a slide, whatever the screen's.
   * @template {Pen} Made
   * @param {(width: number, height: number) => Made} makePen
   * @param {string[]} messages The caption, such as why there is no boundary.
   */
  figure(makePen, messages) {
    const { cloud, frame, state } = this.draft;
    const look = { ...this.look(), scale: 1.5 };
    const rows = legendRows(this.#legend(look), 1160, look.scale);
    const area = plotArea(1260, 1000, look.scale, 12 + rows.length * ROW_HEIGHT);
    area.height = Math.round(area.width / this.draft.aspect);
    const caption = messages.flatMap((text) => wrapped(text, CAPTION_SIZE, area.width));
    const foot = area.y + area.height + 66;
    const [width, height] = [1280, foot + caption.length * CAPTION_HEIGHT];
    const [pen, port] = [makePen(width, height), new Viewport(state.display.view, area)];
    const page = corners({ x: 0, y: 0, width, height });
    pen.line(page, { colour: look.palette.ground, width: 0, fill: 1 });
    if (!frame.scene.bare) paintAxes(pen, port, state.featureNames, look);
    pen.clipped(area, () => paintShading(pen, frame.scene, port, look.palette));
    if (cloud.size <= CROWD) this.#paintSolution(pen, port, look);
    if (!frame.scene.bare) paintPoints(pen, cloud, port, look, frame.scene.faded);
    if (cloud.size > CROWD) this.#paintSolution(pen, port, look);
    this.#paintNotes(pen, port, look);
    paintLegend(pen, rows, area, look);
    caption.forEach((line, row) => {
      const style = { colour: look.palette.ink, size: CAPTION_SIZE };
      pen.text(line, area.x, foot + (row + 0.3) * CAPTION_HEIGHT, style);
    });
    return pen;
  }

  /** The browser stretches the small bitmap for nothing. @param {Viewport} port @param {Look} look */
  #placeShading(port, look) {
    const at = shadeInto(this.shade, this.draft.frame.scene, port, look.palette);
    this.shade.hidden = !at;
    if (!at) return;
    const [left, top] = [port.area.x - at.x, port.area.y - at.y];
    Object.assign(this.shade.style, {
      translate: `${at.x}px ${at.y}px`,
      width: `${at.width}px`,
      height: `${at.height}px`,
      clipPath: `xywh(${left}px ${top}px ${port.area.width}px ${port.area.height}px)`,
    });
  }

  /** @param {Look} look */
  #legend(look) {
    const { cloud, state, frame } = this.draft;
    return [...classEntries(cloud, state.classes, look), ...sceneEntries(frame.scene, look)];
  }

  /** @param {Pen} pen @param {Viewport} port @param {Look} look */
  #paintSolution(pen, port, look) {
    const { frame, cloud, rowsMatch } = this.draft;
    pen.clipped(port.area, () => {
      paintLines(pen, frame.scene, port, look);
      if (rowsMatch && !frame.scene.bare) paintRings(pen, frame.scene, cloud, port, look);
    });
  }

  /** @param {Pen} pen @param {Viewport} port @param {Look} look */
  #paintNotes(pen, port, look) {
    const { frame, cloud } = this.draft;
    pen.clipped(port.area, () => paintDots(pen, frame.scene, port, look));
    const few = cloud.size <= MAX_AVOIDED_POINTS && !frame.scene.bare;
    paintLabels(pen, frame.scene, port, look, few ? port.pixels(cloud.xy) : []);
  }

  /** The dragged point, the selection and a lesson's handles. */
  #paintGrips(/** @type {Pen} */ pen, /** @type {Viewport} */ port, /** @type {Look} */ look) {
    const { frame, cloud, state } = this.draft;
    const { palette, scale } = look;
    if (this.dragged >= 0) {
      paintPoints(pen, cloud, port, look, frame.scene.faded, (row) => row === this.dragged);
    }
    pen.clipped(port.area, () => {
      const selected = state.selected.filter((row) => row < cloud.size && !frame.scene.bare);
      const radius = 1.6 * pointRadius(cloud.size, scale) + 9 * scale;
      const box = { shape: "square", radius, fill: "#00000000", edge: palette.accent, width: 2 };
      pen.markers(port.pixels(selected.flatMap((row) => cloud.at(row))), box);
      for (const { x, y, colour } of frame.handles) {
        const edge = colourOf(colour, palette);
        const grip = { shape: "circle", radius: 8 * scale, fill: palette.ground, edge };
        pen.markers(port.pixels([x, y]), { ...grip, width: 3.5 * scale });
      }
    });
  }
}
