/**
 * The socket for live previews. One request is in flight at a time, and the latest state wins.
 * @import { Frame } from "./types"
 */

import { unpack } from "./wire.js";

const RETRY_MS = 2000;
const NEAR_MS = 30;

/** @typedef {{ message: Uint8Array<ArrayBuffer>, receive: (frame: Frame) => void }} Request */

export class Preview {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Request | undefined} */
  #inFlight;
  /** @type {(() => Request) | undefined} */
  #next;
  #lastTry = -RETRY_MS;
  #sentAt = 0;
  #roundTrip = Number.POSITIVE_INFINITY;

  /** Whether a reply is due so soon that painting without it would only hold it up. */
  get replyIsNear() {
    return Boolean(this.#inFlight) && Math.max(this.#roundTrip, this.#waited) < NEAR_MS;
  }

  get #waited() {
    return performance.now() - this.#sentAt;
  }

  /** `compose` is called only once the request can be sent. @param {() => Request} compose */
  ask(compose) {
    this.#next = compose;
    this.connect();
    this.#send();
  }

  /** Connects on demand, so that a blocked socket is not tried over and over while idle. */
  connect() {
    if (this.#socket || performance.now() - this.#lastTry < RETRY_MS) return;
    this.#lastTry = performance.now();
    const socket = new WebSocket(new URL("live", import.meta.url).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#send();
    socket.onclose = () => {
      this.#socket = this.#inFlight = undefined;
    };
    socket.onmessage = ({ data }) => {
      const answered = this.#inFlight;
      this.#roundTrip = this.#waited;
      this.#inFlight = undefined;
      // The server starts on the next state while this one is painted.
      this.#send();
      const { frame } = unpack(data);
      if (frame) answered?.receive(frame);
    };
    this.#socket = socket;
  }

  close() {
    this.#socket?.close();
  }

  #send() {
    if (this.#inFlight || !this.#next || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#inFlight = this.#next();
    this.#next = undefined;
    this.#sentAt = performance.now();
    this.#socket.send(this.#inFlight.message);
  }
}
