/**
 * The invisible component on every page that carries the outbox to Streamlit.
 * @import { Component, Status } from "./types"
 * @typedef {{ plotly: string, modules: string[] }} Ahead
 */

import { keepKeysInDialogs } from "./dialog.js";
import { isDark } from "./dom.js";
import { doInLulls } from "./lull.js";
import { outbox } from "./outbox.js";
import { downloadPlotly, loadPlotly } from "./plotly.js";

keepKeysInDialogs();

/** @param {Component<Status & { dark: boolean, page: string, copy: object, ahead: Ahead }>} component */
export default function keeper({ data, parentElement, setTriggerValue }) {
  outbox.hear(data, isDark(parentElement.host), (value) => setTriggerValue("outbox", value));
  const { plotly, modules } = data.ahead;
  doInLulls([
    ...modules.map((address) => () => import(new URL(address, location.href).href)),
    () => downloadPlotly(plotly),
    () => loadPlotly(plotly),
  ]);
}
