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
let page = "";
let navigatingUntil = 0;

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
   * @param {Status & { dark: boolean, page: string, copy: object }} status
   * @param {boolean} darkNow
   * @param {(outbox: object) => void} channel
   */
  hear(status, darkNow, channel) {
    const newSession = status.session !== kept.session;
    const arrived = newSession || status.page !== page;
    if (status.page !== page) navigatingUntil = 0;
    [deliver, dark, page] = [channel, darkNow, status.page];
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
    if ((arrived && (restoreDue || kept.pending.length)) || dark !== status.dark) flush();
    outbox.dispatchEvent(new Event("heard"));
  },
});

// A message sent just after a click on a page's link would rerun the old page in its place.
addEventListener(
  "click",
  ({ target }) => {
    const link = target instanceof Element && target.closest("a[data-testid*=NavLink]");
    if (link instanceof HTMLAnchorElement && link.pathname !== location.pathname)
      navigatingUntil = performance.now() + 2 * RESEND_MS;
  },
  true,
);

// Streamlit reconnects in silence, perhaps to a new session that needs the copy.
const app = document.querySelector("[data-testid=stApp]");
const CONNECTION = "data-test-connection-state";
new MutationObserver(() => app?.getAttribute(CONNECTION) === "CONNECTED" && flush()).observe(
  app ?? document.body,
  { attributeFilter: [CONNECTION] },
);

function flush() {
  const restore = restoreDue ? kept.copy : null;
  if (performance.now() > navigatingUntil) {
    deliver?.({ session: kept.session, dark, restore, messages: [...kept.pending] });
  }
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
