/**
 * The invisible component on every page that carries the outbox to Streamlit.
 * @import { Component, Status } from "./types"
 */

import { isDark } from "./dom.js";
import { outbox } from "./outbox.js";

/** @param {Component<Status & { dark: boolean, page: string, copy: object }>} component */
export default function keeper({ data, parentElement, setTriggerValue }) {
  outbox.hear(data, isDark(parentElement.host), (value) => setTriggerValue("outbox", value));
}
