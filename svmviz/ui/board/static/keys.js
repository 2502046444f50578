/**
 * Keyboard shortcuts.
 * @import { Board } from "./board.js"
 */

import { presenter } from "./presenter.js";

/** @type {Record<string, Board["tool"]>} */
export const TOOL_KEYS = { d: "draw", b: "brush", e: "erase", x: "flip", h: "pan" };

export const HELP = [
  ["Click, drag", "Add a point; move one, or pan"],
  ["Shift- or right-click", "Add a point of the next class"],
  ["Wheel, pinch, + −", "Zoom"],
  ["D  B  E  X  H", "Draw, brush, erase, flip, pan"],
  ["1 … 9, 0", "Choose the class"],
  ["[  ]", "Select the previous or next point"],
  ["Arrows, Delete", "Nudge or erase the selected point"],
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
  ["F", "Fit the view to the points"],
  ["P, Esc", "Start or leave presenter mode"],
  ["← →, Page Up/Down", "Presenting: previous or next scene"],
];

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const SCENE_KEYS = {
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
};

/** @param {Board} board @param {AbortSignal} signal */
export function listenToKeys(board, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey) leaveClosedMenu(event.key);
    const [pressedOn] = event.composedPath();
    const focused = pressedOn instanceof Element && pressedOn.matches(":focus");
    const target = focused ? pressedOn : document.body;
    const fields = "input:not([type=checkbox], [type=radio], [type=range])";
    const typing = `${fields}, textarea, select, [contenteditable]`;
    if (target.closest(`${typing}, [role=dialog], [data-testid=stDataFrame]`)) return;
    if (event.altKey || (target.matches("[type=range]") && event.key in ARROWS)) return;
    const action = actionFor(board, event, target === board.plot.notes);
    if (!action) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", listener, { signal, capture: true });
  board.root.addEventListener("pointermove", () => leaveClosedMenu(), { signal });
}

/** A sidebar menu keeps the focus after a choice, and would take shortcuts for typing. */
function leaveClosedMenu(key = "z") {
  const menu = document.activeElement;
  const closed =
    menu instanceof HTMLElement && menu.matches("[role=combobox][aria-expanded=false]");
  if (closed && "zy".includes(key.toLowerCase())) menu.blur();
}

/**
 * @param {Board} board @param {KeyboardEvent} event @param {boolean} onBoard
 * @returns {(() => unknown) | undefined}
 */
function actionFor(board, { key, ctrlKey, metaKey, shiftKey }, onBoard) {
  const { draft } = board;
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) {
    const kind = letter === "y" || shiftKey ? "redo" : "undo";
    return letter === "y" || letter === "z" ? () => draft.commit({ kind }) : undefined;
  }
  if (presenter.on && key in SCENE_KEYS) {
    return () => draft.commit({ kind: "step", by: SCENE_KEYS[key] });
  }
  const [row] = draft.state.selected.filter((selected) => selected < draft.cloud.size);
  if (onBoard && row !== undefined) {
    const [dx, dy] = (ARROWS[key] ?? []).map((pixels) => pixels * (shiftKey ? 20 : 2));
    if (key in ARROWS) return () => board.nudge(row, dx, dy);
    if (key === "Delete" || key === "Backspace") return () => board.erase(row);
  }
  if (letter in TOOL_KEYS) return () => board.choose({ tool: TOOL_KEYS[letter] });
  if (/^\d$/.test(key)) {
    return () => board.choose({ label: Math.min((+key + 9) % 10, draft.state.classes.length) });
  }
  const walk = (/** @type {number} */ by) => {
    board.plot.notes.focus();
    if (draft.cloud.size) board.select(((row ?? -1) + by + draft.cloud.size) % draft.cloud.size);
  };
  /** @type {Record<string, () => unknown>} */
  const actions = {
    f: () => draft.commit({ kind: "fit" }),
    p: () => presenter.toggle(),
    "+": () => board.zoom(1.25),
    "=": () => board.zoom(1.25),
    "-": () => board.zoom(0.8),
    "[": () => walk(-1),
    "]": () => walk(1),
    escape: () => (presenter.on ? presenter.toggle() : row !== undefined && board.select(row)),
  };
  return actions[letter];
}
