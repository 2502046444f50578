/** Loading what other pages need while nothing moves, since it would hold up anything that did. */

const LULL_MS = 2500;
const SIGNS_OF_LIFE = ["pointermove", "pointerdown", "keydown", "wheel", "painted"];
/** @type {(() => Promise<unknown>)[] | undefined} */
let chores;
let timer = 0;

/** Only the first call counts. @param {(() => Promise<unknown>)[]} wanted */
export function doInLulls(wanted) {
  if (chores) return;
  chores = wanted;
  for (const type of SIGNS_OF_LIFE) addEventListener(type, wait, { capture: true, passive: true });
  wait();
}

function wait() {
  clearTimeout(timer);
  if (chores?.length) timer = setTimeout(work, LULL_MS);
}

async function work() {
  const lull = timer;
  // Whatever needs a chore's result will try again, and say so if it fails.
  while (chores?.length && timer === lull) await chores.shift()?.().catch(console.warn);
}
