/** The binary messages to and from the server; wire.py describes their layout. */

/** @type {Record<string, new (buffer: ArrayBuffer, at: number, length: number) => unknown>} */
const ARRAYS = { d: Float64Array, f: Float32Array, B: Uint8Array };

/** @param {number} length */
const bodyStart = (length) => Math.ceil((4 + length) / 8) * 8;

/** @param {ArrayBuffer} buffer */
export function unpack(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  return JSON.parse(header, (_, item) => {
    if (!item?.array) return item;
    const size = item.shape[0] * (item.shape[1] ?? 1);
    const values = new ARRAYS[item.array](buffer, bodyStart(length) + item.at, size);
    return { values, shape: item.shape };
  });
}

/** @param {object} header @param {(Float64Array | Uint8Array)[]} arrays */
export function pack(header, arrays) {
  const text = new TextEncoder().encode(JSON.stringify(header));
  let at = bodyStart(text.length);
  const message = new Uint8Array(arrays.reduce((sum, array) => sum + array.byteLength, at));
  new DataView(message.buffer).setUint32(0, text.length, true);
  message.set(text, 4);
  for (const array of arrays) {
    message.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    at += array.byteLength;
  }
  return message;
}
