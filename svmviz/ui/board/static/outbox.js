/**
 * Actions on their way to the session, and the tab's own copy of the work.
 * The copy plus the unacknowledged actions is always the whole of the user's work.
 * @import { Action, Status } from "./types"
 */

const STORAGE_KEY = `svmviz:${new URL(".", location.href).pathname}`;
const RESEND_MS = 1500;

const kept = {
  session: "",
  /** @type {object | null} */
  copy: null,
  /** @type {{ number: number, board: string, points: number, action: Action }[]} */
  pending: [],
  lastNumber: 0,
  /** The number that this session must acknowledge before its state is the latest. */
  awaited: 0,
  restoring: false,
};
/** @type {((outbox: object) => void) | undefined} */
let deliver;
let dark = false;
let resend = 0;
let restoreDue = false;

export const outbox = Object.assign(new EventTarget(), {
  /** Whether the last attempt to store the copy failed, as it does when the storage is full. */
  unsaved: false,

  /** @param {string} board @param {number} points @param {Action} action */
  send(board, points, action) {
    kept.awaited = ++kept.lastNumber;
    kept.pending.push({ number: kept.lastNumber, board, points, action });
    store();
    flush();
  },

  /** Whether a state from the server includes all that the user has done. @param {Status} status */
  includesAll(status) {
    if (status.session !== kept.session) return !kept.copy && !kept.pending.length;
    return !this.awaitsRestore(status) && status.acknowledged >= kept.awaited;
  },

  /** Whether a state is a new session's default, soon to be replaced. @param {Status} status */
  awaitsRestore(status) {
    if (status.session !== kept.session) return kept.copy !== null;
    return kept.restoring && !status.restored;
  },

  /**
   * @param {Status & { dark: boolean, copy: object }} status
   * @param {boolean} darkNow
   * @param {(outbox: object) => void} channel
   */
  hear(status, darkNow, channel) {
    const newSession = status.session !== kept.session;
    [deliver, dark] = [channel, darkNow];
    if (newSession) {
      kept.session = status.session;
      kept.restoring = kept.copy !== null;
      kept.awaited = kept.pending.at(-1)?.number ?? 0;
    }
    kept.lastNumber = Math.max(kept.lastNumber, status.acknowledged);
    if (!this.awaitsRestore(status)) {
      kept.copy = status.copy;
      kept.pending = kept.pending.filter((message) => message.number > status.acknowledged);
    }
    restoreDue = this.awaitsRestore(status);
    store();
    if ((newSession && (restoreDue || kept.pending.length)) || dark !== status.dark) flush();
    outbox.dispatchEvent(new Event("heard"));
  },
});

function flush() {
  const restore = restoreDue ? kept.copy : null;
  deliver?.({ session: kept.session, dark, restore, messages: [...kept.pending] });
  clearTimeout(resend);
  resend = setTimeout(() => (restoreDue || kept.pending.length) && flush(), RESEND_MS);
}

function store() {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(kept));
    outbox.unsaved = false;
  } catch {
    outbox.unsaved = true;
  }
}

try {
  Object.assign(kept, JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}"));
} catch {
  outbox.unsaved = true;
}
