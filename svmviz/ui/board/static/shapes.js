/** Marker outlines as SVG paths, by their Plotly names. They cover about the same area. */

/** @param {number[]} radii Taken in turn. @param {number} corners @param {number} turn In degrees. */
function polygon(radii, corners, turn = 0) {
  return Array.from({ length: corners }, (_, index) => {
    const angle = (turn / 180 + (2 * index) / corners) * Math.PI;
    const radius = radii[index % radii.length];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

const CROSS = polygon([1.25, 0.6, 1.25], 12, 15);

/** @type {Record<string, number[][]>} */
const CORNERS = {
  "triangle-up": polygon([1.38], 3),
  "triangle-down": polygon([1.38], 3, 180),
  square: polygon([1.25], 4, 45),
  diamond: polygon([1.28], 4),
  cross: CROSS,
  x: CROSS.map(([x, y]) => [(x - y) * Math.SQRT1_2, (x + y) * Math.SQRT1_2]),
  pentagon: polygon([1.15], 5),
  star: polygon([1.45, 0.68], 10),
  hexagon: polygon([1.1], 6),
};

/** @param {string} shape @param {number} radius @param {number} x @param {number} y */
export function outline(shape, radius, x = 0, y = 0) {
  const at = (/** @type {number[]} */ [dx, dy]) =>
    `${(x + dx * radius).toFixed(2)} ${(y + dy * radius).toFixed(2)}`;
  if (shape in CORNERS) return `M${CORNERS[shape].map(at).join("L")}z`;
  const arc = `A${radius.toFixed(2)} ${radius.toFixed(2)} 0 0 0`;
  return `M${at([-1, 0])}${arc} ${at([1, 0])}${arc} ${at([-1, 0])}z`;
}
