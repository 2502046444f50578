/** The board's own copy of the points, which follows the pointer ahead of the server. */

export class Cloud {
  /** Rises whenever the cloud looks different, but for a point being dragged. */
  version = 0;
  /** Rises whenever rows are renumbered. */
  numbering = 0;

  /** @param {Float64Array} xy @param {Uint8Array} labels @param {Uint8Array} heldOut */
  constructor(xy, labels, heldOut) {
    this.xy = xy;
    this.labels = labels;
    this.heldOut = heldOut;
  }

  get size() {
    return this.labels.length;
  }

  /** @param {number} row @returns {[number, number]} */
  at(row) {
    return [this.xy[2 * row], this.xy[2 * row + 1]];
  }

  /** @param {[number, number]} point @param {number} label */
  add(point, label) {
    this.xy = appended(this.xy, new Float64Array(this.xy.length + 2), point);
    this.labels = appended(this.labels, new Uint8Array(this.size + 1), [label]);
    this.heldOut = appended(this.heldOut, new Uint8Array(this.size), [0]);
    this.version++;
  }

  /** @param {number} row @param {number} label */
  relabel(row, label) {
    this.labels[row] = label;
    this.version++;
  }

  /** @param {Set<number>} rows */
  erase(rows) {
    this.xy = this.xy.filter((_, index) => !rows.has(index >> 1));
    this.labels = this.labels.filter((_, row) => !rows.has(row));
    this.heldOut = this.heldOut.filter((_, row) => !rows.has(row));
    this.version++;
    this.numbering++;
  }
}

/**
 * @template {Float64Array | Uint8Array} Values
 * @param {Values} values @param {Values} longer @param {number[]} more
 */
function appended(values, longer, more) {
  longer.set(values);
  longer.set(more, values.length);
  return longer;
}
