/**
 * The state that the user is working on: the last commit, plus what they have done since.
 * It fires "change" when that state moves, and "frame" when a new solution arrives.
 * @import { Action, Committed, Frame, Patch } from "./types"
 */

import { Cloud } from "./cloud.js";
import { outbox } from "./outbox.js";
import { Preview } from "./preview.js";
import { pack } from "./wire.js";

export class Draft extends EventTarget {
  preview = new Preview();
  /** The gestures under way. The server's state is not adopted until they end. */
  #holds = new Set();
  /** @type {Committed | undefined} */
  #offered;
  #revision = 0;
  #shown = 0;
  /** Rows that the latest frame's per-point values refer to are numbered this way. */
  #frameNumbering = 0;

  /** @param {Committed} state */
  constructor(state) {
    super();
    this.state = state;
    this.cloud = cloudOf(state);
    this.frame = state.frame;
    this.aspect = state.aspect;
  }

  get behind() {
    return this.#shown < this.#revision;
  }

  /** Whether the frame's rings and facts still line up with the rows. */
  get rowsMatch() {
    return this.#frameNumbering === this.cloud.numbering;
  }

  /** @param {Committed | undefined} state */
  offer(state = this.#offered) {
    this.#offered = state;
    if (!state) return;
    const sameBoard = state.board === this.state.board;
    if (sameBoard && (this.#holds.size || !outbox.includesAll(state))) return;
    this.#offered = undefined;
    this.#holds.clear();
    [this.state, this.cloud, this.frame] = [state, cloudOf(state), state.frame];
    this.#shown = ++this.#revision;
    this.#frameNumbering = 0;
    this.dispatchEvent(new Event("frame"));
  }

  /** @param {object} gesture */
  hold(gesture) {
    this.#holds.add(gesture);
  }

  /** @param {object} gesture */
  release(gesture) {
    this.#holds.delete(gesture);
    this.offer();
  }

  /** Change settings, display or knobs here, and preview the result. @param {Patch} patch */
  adjust({ settings, display, knobs }) {
    Object.assign(this.state.settings, settings);
    Object.assign(this.state.display, display);
    Object.assign(this.state.display.knobs, knobs);
    this.changed();
  }

  /** Send an action to the session. @param {Action} action @param {number} points */
  commit(action, points = this.cloud.size) {
    outbox.send(this.state.board, points, action);
  }

  /** Preview and commit at once. @param {Patch} patch */
  set(patch) {
    this.adjust(patch);
    this.commit({ ...patch, kind: "adjust" });
  }

  /** @param {number} label */
  ensureClass(label) {
    const { classes, spareClasses } = this.state;
    classes.push(...spareClasses.splice(0, Math.max(0, label + 1 - classes.length)));
  }

  changed() {
    this.#revision++;
    this.requestPreview();
    this.dispatchEvent(new Event("change"));
  }

  /** With nothing changed, this only warms the socket's solver for the next drag. */
  requestPreview() {
    this.preview.ask(() => {
      const { board, settings, display, classes, featureNames } = this.state;
      const header = { board, settings, display, classes, feature_names: featureNames };
      const { xy, labels, heldOut, numbering } = this.cloud;
      const revision = this.#revision;
      return {
        message: pack({ ...header, aspect: this.aspect }, [xy, labels, heldOut]),
        receive: (/** @type {Frame} */ frame) => {
          if (revision <= this.#shown) return;
          [this.frame, this.#shown, this.#frameNumbering] = [frame, revision, numbering];
          this.dispatchEvent(new Event("frame"));
        },
      };
    });
  }
}

/** @param {Committed} state */
function cloudOf({ xy, labels, heldOut }) {
  return new Cloud(xy.values, labels.values, heldOut.values);
}
