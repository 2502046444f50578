/**
 * The rows of controls under the board, and the notices over it.
 * @import { Button, Choice, Control, Patch } from "./types"
 * @import { Draft } from "./draft.js"
 * @typedef {{ element: HTMLElement, update(spec: any): void }} Widget
 */

import { element, iconButton, whenChanged } from "./dom.js";
import { slider } from "./slider.js";

/** @param {Choice} spec @param {Draft} draft @returns {Widget} */
function choice({ group, name, label, options, menu }, draft) {
  const pick = (/** @type {number} */ index) =>
    draft.set({ [group]: { [name]: options[index][0] } });
  const select = element("select", { ariaLabel: label });
  select.append(...options.map(([, title]) => element("option", {}, title)));
  select.onchange = () => {
    pick(select.selectedIndex);
    select.blur();
  };
  const buttons = options.map(([, title], index) =>
    element("button", { onclick: () => pick(index) }, title),
  );
  const body = menu ? select : element("div", { className: "group", role: "group" }, ...buttons);
  body.ariaLabel = label;
  const title = element("span", { className: "label" }, label);
  return {
    element: element("div", { className: "choice" }, title, body),
    update(/** @type {Choice} */ { value }) {
      const chosen = options.findIndex(([each]) => JSON.stringify(each) === JSON.stringify(value));
      if (select.selectedIndex !== chosen) select.selectedIndex = chosen;
      buttons.forEach((button, index) => {
        const pressed = String(index === chosen);
        if (button.ariaPressed !== pressed) button.ariaPressed = pressed;
      });
    },
  };
}

/** @param {Button} spec @param {Draft} draft @returns {Widget} */
function button(spec, draft) {
  const made = element("button", { className: "action" }, spec.label);
  made.onclick = () => {
    // A change of scaling also moves the view, which only the session can work out.
    const patch = /** @type {Patch} */ (spec.edit);
    const foreseeable = spec.edit.kind === "adjust" && !patch.settings?.scaling;
    if (foreseeable) draft.set(patch);
    else draft.commit(spec.edit);
  };
  return {
    element: made,
    update(/** @type {Button} */ next) {
      spec = next;
      if (made.ariaPressed !== String(spec.pressed)) made.ariaPressed = String(spec.pressed);
    },
  };
}

/** What must stay the same for a widget to be kept. @param {Control} spec */
function identity(spec) {
  const options = spec.kind === "choice" ? spec.options : null;
  return JSON.stringify([spec.kind, spec.label, "name" in spec && spec.name, options]);
}

/** Widgets are kept from frame to frame, so that one in use is never replaced. @param {Draft} draft */
export function controls(draft) {
  const holder = element("div", { className: "controls" });
  /** @type {Map<string, Widget>} */
  let widgets = new Map();
  const make = (/** @type {Control} */ spec) => {
    if (spec.kind === "slider") return slider(spec, draft);
    return spec.kind === "choice" ? choice(spec, draft) : button(spec, draft);
  };
  const update = () => {
    const [kept, rows] = [widgets, draft.frame.controls];
    widgets = new Map();
    const built = rows.map((row) =>
      row.map((spec) => {
        const key = draft.state.board + identity(spec);
        const widget = kept.get(key) ?? make(spec);
        widgets.set(key, widget);
        widget.update(spec);
        return widget.element;
      }),
    );
    while (holder.children.length > rows.length) holder.lastChild?.remove();
    built.forEach((wanted, index) => {
      const row =
        holder.children[index] ?? holder.appendChild(element("div", { className: "row" }));
      for (const child of [...row.children]) if (!wanted.some((w) => w === child)) child.remove();
      wanted.forEach((child, at) => {
        if (row.children[at] !== child) row.insertBefore(child, row.children[at] ?? null);
      });
    });
  };
  return { element: holder, update };
}

/** @param {Draft} draft */
export function notices(draft) {
  const holder = element("div", { className: "notices", role: "status" });
  const changed = whenChanged();
  let { source } = draft.state;
  const update = () => {
    // Other data brings a hidden message back, and an edit does not.
    source = draft.state.source ?? source;
    changed([draft.frame.notices, draft.state.title, source], () => {
      const made = draft.frame.notices.map((notice) => {
        const remedy = notice.button ? [button(notice.button, draft).element] : [];
        const className = notice.alert ? "notice alert" : "notice";
        const box = element("div", { className }, element("span", {}, notice.text), ...remedy);
        box.append(iconButton("close", "Hide this message", () => box.remove()));
        return box;
      });
      holder.replaceChildren(...made);
    });
  };
  const showing = () => [...holder.children].map((box) => box.firstChild?.textContent ?? "");
  return { element: holder, update, showing };
}
