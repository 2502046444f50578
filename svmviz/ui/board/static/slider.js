/**
 * A slider that previews while it moves, with a box for an exact value and optional playback.
 * @import { Slider } from "./types"
 * @import { Draft } from "./draft.js"
 */

import { element, icon, iconButton, number } from "./dom.js";

const POSITIONS = 1000;

/** @param {Slider} spec @param {Draft} draft */
export function slider(spec, draft) {
  const range = element("input", { type: "range", ariaLabel: spec.label });
  const box = element("input", { className: "value", ariaLabel: `${spec.label} value` });
  const note = element("span", { className: "note" });
  let moving = false;
  let value = spec.value;

  const warp = (/** @type {number} */ x) => (spec.log ? Math.log(x) : x);
  const positions = () => (spec.step && !spec.log ? (spec.high - spec.low) / spec.step : POSITIONS);
  const patch = () => ({ [spec.group]: { [spec.name]: value } });
  const display = () => {
    const share = (warp(value) - warp(spec.low)) / (warp(spec.high) - warp(spec.low) || 1);
    range.max = String(Math.round(positions()));
    range.valueAsNumber = Math.round(share * positions()) || 0;
    if (!box.matches(":focus")) box.value = number(value, spec.step ? 7 : 4);
  };
  const preview = (/** @type {number} */ next) => {
    [value, moving] = [next, true];
    draft.hold(range);
    draft.adjust(patch());
    display();
  };
  const settle = () => {
    if (!moving) return;
    moving = false;
    draft.commit({ kind: "adjust", ...patch() });
    draft.release(range);
  };
  const jump = (/** @type {number} */ next) => {
    preview(next);
    settle();
  };

  range.oninput = () => {
    const at =
      warp(spec.low) + (range.valueAsNumber / positions()) * (warp(spec.high) - warp(spec.low));
    const exact = (spec.log ? Math.exp(at) : at) || spec.low * +(positions() === 0);
    preview(Number(exact.toPrecision(spec.log ? 3 : 10)));
  };
  range.onchange = range.onblur = range.onpointercancel = settle;
  range.onpointerenter = () => draft.requestPreview();
  // Focus would keep the arrow keys from stepping through scenes.
  range.onpointerup = () => setTimeout(() => range.blur());
  box.onkeydown = (event) => void (event.key === "Enter" && box.blur());
  box.onblur = display;
  box.onchange = () => {
    const typed = Number(box.value.replace("−", "-").replace(/^([^,]*),(?!\d{3}$)/, "$1."));
    // Settings have wider limits than their sliders, and the session checks those.
    const [low, high] = spec.group === "settings" ? [1e-15, 1e15] : [spec.low, spec.high];
    const valid = box.value.trim() !== "" && typed >= low && typed <= high;
    if (valid) return jump(spec.step ? Math.round(typed / spec.step) * spec.step : typed);
    box.setCustomValidity(`${spec.label} must be a number from ${number(low)} to ${number(high)}.`);
    box.reportValidity();
    box.oninput = () => box.setCustomValidity("");
  };

  const transport = spec.play
    ? playback({ spec: () => spec, value: () => value, preview, settle })
    : [];
  const label = element("span", { className: "label" }, spec.label);
  return {
    element: element("div", { className: "slider" }, ...transport, label, range, box, note),
    update(/** @type {Slider} */ next) {
      if (note.textContent !== next.note) note.textContent = next.note;
      if (moving || draft.behind) return;
      [spec, value] = [next, next.value];
      range.disabled = box.disabled = spec.disabled;
      display();
    },
  };
}

/**
 * Step back, play or pause, and step forward.
 * @param {{ spec(): Slider, value(): number, preview(value: number): void, settle(): void }} control
 */
function playback({ spec, value, preview, settle }) {
  let timer = 0;
  const advance = (/** @type {number} */ steps) => {
    const { low, high, step } = spec();
    preview(Math.min(Math.max(value() + steps * (step ?? (high - low) / 100), low), high));
  };
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    play.replaceChildren(icon("play"));
    document.removeEventListener("pointerdown", interrupt, true);
    settle();
  };
  const interrupt = (/** @type {Event} */ event) => event.composedPath().includes(play) || pause();
  const play = iconButton("play", "Play or pause", () => {
    if (timer) return pause();
    const { low, high, step } = spec();
    // About twenty seconds in all, but never slower than a step every 0.7 s.
    const pace = step ? Math.min(700, (20_000 * step) / (high - low)) : 40;
    if (value() >= high) preview(low);
    play.replaceChildren(icon("pause"));
    document.addEventListener("pointerdown", interrupt, true);
    timer = setInterval(
      () => (value() < high && play.isConnected ? advance(Math.ceil(40 / pace)) : pause()),
      Math.max(pace, 40),
    );
  });
  const stepper = (/** @type {number} */ steps) => () => {
    advance(steps);
    pause();
  };
  return [
    iconButton("back", "Step back", stepper(-1)),
    play,
    iconButton("forward", "Step forward", stepper(1)),
  ];
}
