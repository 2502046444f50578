/** Small helpers for building the board's elements. Text is only ever set as text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

const ICONS = {
  draw: "M5 3l13 8-6 1.6L9.5 19z",
  brush: "M6 8h.1M11 5h.1M17 7h.1M12 11h.1M7 14h.1M18 13h.1M13 18h.1",
  erase: "M8 19l-4-4L14 5l6 6-8 8zM9 10l6 6M12 19h8",
  flip: "M4 9h15l-4-4M20 15H5l4 4",
  pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-2",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h2",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  plus: "M12 6v12M6 12h12",
  zoomIn: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15 15l5 5M8 10.5h5M10.5 8v5",
  zoomOut: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15 15l5 5M8 10.5h5",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 12h.1",
  present: "M3 4h18v12H3zM12 16v4M8 20h8",
  help: "M9 9a3 3 0 115 2.2c-1.3 1-2 1.5-2 3M12 18h.1",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  close: "M7 7l10 10M17 7L7 17",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {string} path @param {string} className */
export function picture(path, className) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", className);
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  return svg;
}

/** @param {IconName} name */
export const icon = (name) => picture(ICONS[name], `icon ${name}`);

/** @param {IconName} name @param {string} title @param {() => void} onclick */
export function iconButton(name, title, onclick) {
  return element("button", { title, ariaLabel: title, onclick }, icon(name));
}

/** Returns a function that runs `build` only when its key differs from the last one's. */
export function whenChanged() {
  let last = "";
  return (/** @type {unknown} */ key, /** @type {() => void} */ build) => {
    const text = JSON.stringify(key);
    if (text !== last) build();
    last = text;
  };
}

/** @param {Element} host An element that has Streamlit's theme variables. */
export function isDark(host) {
  const colour = getComputedStyle(host).getPropertyValue("--st-background-color").trim();
  return Number.parseInt(colour.slice(3, 5), 16) < 128;
}

/** @param {number} value @param {number} digits */
export function number(value, digits = 4) {
  const rounded = Number(value.toPrecision(digits));
  const extreme = rounded !== 0 && (Math.abs(rounded) < 1e-4 || Math.abs(rounded) >= 1e9);
  return (extreme ? rounded.toExponential() : String(rounded)).replace("e+", "e");
}

/** @param {string} text */
export const withMinus = (text) => text.replaceAll("-", "−");
