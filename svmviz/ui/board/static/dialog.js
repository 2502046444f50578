/**
 * A download button is disabled while its file is made, which drops the focus out of its dialog.
 * The next key still belongs to the dialog.
 */

export function keepKeysInDialogs() {
  addEventListener("keydown", handBack, { capture: true });
}

/** @param {KeyboardEvent} event */
function handBack(event) {
  const close = document.querySelector("[role=dialog] > button[aria-label=Close]");
  if (!(close instanceof HTMLElement) || document.activeElement !== document.body) return;
  // The board's shortcuts must not act behind the dialog.
  event.stopPropagation();
  if (event.key === "Escape") close.click();
  else close.parentElement?.focus();
}
