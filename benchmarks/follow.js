/**
 * Runs in the page: the milliseconds from each input to its painted solution.
 * Inputs come at a screen refresh, as real ones do. Reading a pixel back makes the browser
 * finish drawing before the clock stops.
 * @param {string} name The slider to scrub. With none, a support vector is dragged.
 */
async function follow(name) {
  const drag = !name;
  const pause = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));
  const find = () =>
    [...document.querySelectorAll("[class*=st-key-board-play] *")]
      .map((each) => each.shadowRoot?.querySelector(".board"))
      .find(Boolean);
  // The verdict on SVC appears only once the page and the server are at rest.
  for (let calm = 0; calm < 8; await pause(100)) {
    calm = find()?.querySelector(".good, .warning") ? calm + 1 : 0;
  }
  /** @type {any} */
  const root = find();
  const { draft, plot } = root.board;
  const box = plot.notes.getBoundingClientRect();
  const rings = draft.frame.scene.marks.rings.values;
  const [x, y] = plot.port.pixels(draft.cloud.at(rings.indexOf(rings.includes(1) ? 1 : 2)));
  const pointer = (/** @type {string} */ type, dx = 0, dy = 0) => {
    const at = { clientX: box.x + x + dx, clientY: box.y + y + dy };
    plot.notes.dispatchEvent(new PointerEvent(type, { pointerId: 1, pointerType: "mouse", ...at }));
  };
  const slider = root.querySelector(`input[aria-label=${name || "C"}]`);
  const start = slider.valueAsNumber;

  pointer("pointerenter");
  await pause(1000);
  if (drag) pointer("pointerdown");
  const times = [];
  for (let step = 1; step <= 90; step++) {
    await new Promise(requestAnimationFrame);
    const painted = new Promise((done) => root.addEventListener("painted", done, { once: true }));
    const began = performance.now();
    if (drag) pointer("pointermove", 50 * Math.sin(step / 9), 35 * Math.sin(step / 13));
    else {
      slider.valueAsNumber = start + 3 * Math.abs(((step + 30) % 60) - 30);
      slider.dispatchEvent(new Event("input"));
    }
    await painted;
    for (const layer of plot.layers) layer.getContext("2d").getImageData(0, 0, 1, 1);
    times.push(performance.now() - began);
  }
  return times.slice(5);
}

Object.assign(window, { follow });
