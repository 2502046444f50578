/**
 * Loading Plotly. The download is quiet, but starting it holds the page up.
 * @import { Plotly } from "./types"
 */

import { element } from "./dom.js";

/** @type {Promise<string> | undefined} */
let download;
/** @type {Promise<Plotly> | undefined} */
let library;

/** The address names the version, so a cached copy is never out of date. @param {string} address */
export function downloadPlotly(address) {
  download ??= fetch(address, { cache: "force-cache" })
    .then((reply) => (reply.ok ? reply.blob() : Promise.reject()))
    .then(URL.createObjectURL, () => {
      download = undefined;
      throw new Error("Plotly could not be loaded, so this figure is missing.");
    });
  return download;
}

/** @param {string} address */
export async function loadPlotly(address) {
  const src = await downloadPlotly(address);
  library ??= new Promise((resolve, onerror) => {
    const onload = () => resolve(Reflect.get(window, "Plotly"));
    document.head.append(element("script", { src, onload, onerror }));
  });
  return library;
}
