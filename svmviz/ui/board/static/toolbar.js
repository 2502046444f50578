/**
 * The row of tools, classes and view buttons over the board.
 * @import { Board } from "./board.js"
 */

import { canvasPen } from "./canvas-pen.js";
import { element, icon, iconButton, picture, whenChanged } from "./dom.js";
import { HELP, TOOL_KEYS } from "./keys.js";
import { presenter } from "./presenter.js";
import { outline } from "./shapes.js";
import { svgPen } from "./svg-pen.js";

const TOOL_TITLES = {
  draw: "Add and move points",
  brush: "Spray points",
  erase: "Erase points",
  flip: "Flip a point's class",
  pan: "Pan",
};

/** @param {HTMLElement[]} children */
const group = (...children) => element("div", { className: "group" }, ...children);

/** @param {Blob | null} blob @param {string} download */
function save(blob, download) {
  if (!blob) return;
  const href = URL.createObjectURL(blob);
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @param {Board} board */
function imageButtons(board) {
  const { plot } = board;
  const png = () => {
    const canvas = element("canvas");
    plot.figure((width, height) => canvasPen(canvas, width, height, 2), board.messages());
    canvas.toBlob((blob) => save(blob, "svmviz.png"));
  };
  const svg = () => {
    const markup = plot.figure(svgPen, board.messages()).markup();
    save(new Blob([markup], { type: "image/svg+xml" }), "svmviz.svg");
  };
  return Object.entries({ PNG: png, SVG: svg }).map(([name, onclick]) =>
    element("button", { className: "small", title: `Save the picture as ${name}`, onclick }, name),
  );
}

/** Returns the toolbar, and the function that brings it up to date. @param {Board} board */
export function toolbar(board) {
  const { draft } = board;
  const act =
    (/** @type {string} */ kind, extra = {}) =>
    () =>
      draft.commit({ kind, ...extra });
  const tools = Object.entries(TOOL_KEYS).map(([key, tool]) => {
    const title = `${TOOL_TITLES[tool]} (${key.toUpperCase()})`;
    return { tool, button: iconButton(tool, title, () => board.choose({ tool })) };
  });
  const classes = element("div", { className: "group classes" });
  const undo = iconButton("undo", "Undo (Ctrl+Z)", act("undo"));
  const redo = iconButton("redo", "Redo (Ctrl+Y)", act("redo"));
  const caption = element("span", { className: "caption" });
  const scenes = group(
    iconButton("back", "Previous scene (←)", act("step", { by: -1 })),
    caption,
    iconButton("forward", "Next scene (→)", act("step", { by: 1 })),
  );
  const present = element("button", { className: "present", title: "Presenter mode (P)" });
  present.onclick = () => presenter.toggle();
  const rows = HELP.map((row) => element("tr", {}, ...row.map((cell) => element("td", {}, cell))));
  const keys = element(
    "div",
    { className: "keys", popover: "auto" },
    element("table", {}, ...rows),
  );
  const help = iconButton("help", "Shortcuts", () => {});
  help.popoverTargetElement = keys;
  const extras = group(...imageButtons(board), help, keys);

  const bar = element(
    "div",
    { className: "toolbar", role: "toolbar" },
    group(...tools.map(({ button }) => button)),
    classes,
    group(undo, redo, iconButton("clear", "Clear all points", act("clear"))),
    group(
      iconButton("zoomOut", "Zoom out (−)", () => board.zoom(0.8)),
      iconButton("zoomIn", "Zoom in (+)", () => board.zoom(1.25)),
      iconButton("fit", "Fit the view (F)", act("fit")),
    ),
    element("div", { className: "end" }, scenes, extras, present),
  );

  const changed = whenChanged();
  const update = () => {
    const { classes: names, canUndo, canRedo } = draft.state;
    const { palette } = board.look;
    const key = [names, canUndo, canRedo, draft.state.caption, palette.ink, presenter.on];
    changed([key, board.tool, board.label], () => {
      for (const { tool, button } of tools) button.ariaPressed = String(tool === board.tool);
      undo.classList.toggle("spent", !canUndo);
      redo.classList.toggle("spent", !canRedo);
      caption.textContent = draft.state.caption;
      scenes.hidden = !(presenter.on && draft.state.caption);
      extras.hidden = presenter.on;
      present.replaceChildren(icon("present"), presenter.on ? "Leave" : "Present");
      classes.replaceChildren(...classButtons(board));
    });
  };
  return { element: bar, update };
}

/** @param {Board} board */
function classButtons(board) {
  const { classes, spareClasses } = board.draft.state;
  const { palette, shapes } = board.look;
  const names = [...classes, ...spareClasses].slice(0, Math.max(classes.length, board.label + 1));
  const buttons = names.map((name, label) => {
    const swatch = picture(outline(shapes[label], 7.5, 12, 12.5), "swatch");
    swatch.style.fill = palette.classes[label];
    const title = `Draw class ${name} (${(label + 1) % 10})`;
    const named = names.length <= 3 || label === board.label;
    const text = named ? [element("span", {}, name)] : [];
    const button = element("button", { title, ariaLabel: title }, swatch, ...text);
    button.ariaPressed = String(label === board.label);
    button.onclick = () => board.choose({ label });
    return button;
  });
  if (spareClasses.length && names.length === classes.length) {
    buttons.push(iconButton("plus", "Add a class", () => board.choose({ label: classes.length })));
  }
  return buttons;
}
