/**
 * Drawing into an SVG document.
 * @import { Pen } from "./types"
 */

import { FONT, textWidth } from "./canvas-pen.js";
import { outline } from "./shapes.js";

/** @param {string} tag @param {Record<string, string | number>} attributes */
function node(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** Slide programs do not read #rrggbbaa, so opacity gets its own attribute. */
function paint(/** @type {"fill" | "stroke"} */ part, /** @type {string} */ colour) {
  const opacity = Number.parseInt(colour.slice(7) || "ff", 16) / 255;
  return { [part]: colour.slice(0, 7), [`${part}-opacity`]: opacity.toFixed(2) };
}

/** @param {number} width @param {number} height @returns {Pen & { markup(): string }} */
export function svgPen(width, height) {
  const viewBox = `0 0 ${width} ${height}`;
  const root = node("svg", { width, height, viewBox, "font-family": FONT });
  root.setAttribute("stroke-linejoin", "round");
  let parent = root;

  return {
    line(xy, { colour, width, dash = [], opacity = 1, fill = 0 }) {
      let d = "";
      for (let i = 0; i < xy.length; i += 2) {
        const command = i && !Number.isNaN(xy[i - 2]) ? "L" : "M";
        if (!Number.isNaN(xy[i])) d += `${command}${xy[i].toFixed(2)} ${xy[i + 1].toFixed(2)}`;
      }
      const stroke = { stroke: colour, "stroke-width": width, "stroke-opacity": opacity };
      const dashes = { "stroke-dasharray": dash.join(" ") || "none" };
      const inside = { fill: fill ? colour : "none", "fill-opacity": fill };
      if (d) parent.append(node("path", { d, ...stroke, ...dashes, ...inside }));
    },
    markers(xy, { shape, radius, fill, edge, width }) {
      const style = { ...paint("fill", fill), ...paint("stroke", edge), "stroke-width": width };
      const group = parent.appendChild(node("g", style));
      for (let i = 0; i < xy.length; i += 2) {
        group.append(node("path", { d: outline(shape, radius, xy[i], xy[i + 1]) }));
      }
    },
    text(text, x, y, { colour, size, align = "start", halo, upright }) {
      const place = {
        y: 0.3 * size,
        transform: `translate(${x.toFixed(1)} ${y.toFixed(1)})${upright ? " rotate(-90)" : ""}`,
        "font-size": size,
        // Another font must take no more room than the layout gave this one.
        textLength: textWidth(text, size).toFixed(1),
        lengthAdjust: "spacingAndGlyphs",
        "text-anchor": align === "center" ? "middle" : align,
      };
      if (halo) {
        const glow = { ...place, fill: halo, stroke: halo, "stroke-width": size / 4 };
        parent.appendChild(node("text", glow)).textContent = text;
      }
      parent.appendChild(node("text", { ...place, fill: colour })).textContent = text;
    },
    image(source, area) {
      const image = parent.appendChild(node("image", { ...area, preserveAspectRatio: "none" }));
      image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", source.toDataURL());
    },
    clipped(area, draw) {
      const id = `clip${root.childElementCount}`;
      root.appendChild(node("clipPath", { id })).append(node("rect", area));
      parent = root.appendChild(node("g", { "clip-path": `url(#${id})` }));
      draw();
      parent = root;
    },
    markup: () => new XMLSerializer().serializeToString(root),
  };
}
