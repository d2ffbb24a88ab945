// The messages between the page and the engine. py/symspot/browser/wire.py states the format.

const HEADER = 4;
const ALIGNMENT = 8;
const TYPES = { Uint8Array, Int32Array, Float32Array, Float64Array };

/** @param {number} size */
const aligned = (size) => Math.ceil(size / ALIGNMENT) * ALIGNMENT;

/**
 * @param {unknown} value
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function pack(value) {
  /** @type {[number, Uint8Array][]} */
  const blocks = [];
  let size = 0;
  const json = JSON.stringify(value, (_, item) => {
    if (!ArrayBuffer.isView(item)) return item;
    const at = size;
    blocks.push([at, new Uint8Array(item.buffer, item.byteOffset, item.byteLength)]);
    size += aligned(item.byteLength);
    return { $array: item.constructor.name, at, length: /** @type {Uint8Array} */ (item).length };
  });
  const text = new TextEncoder().encode(json);
  const first = aligned(HEADER + text.length);
  const message = new Uint8Array(first + size);
  new DataView(message.buffer).setUint32(0, text.length, true);
  message.set(text, HEADER);
  for (const [at, block] of blocks) message.set(block, first + at);
  return message;
}

/**
 * The typed arrays in the result are views of `message`, not copies.
 * @param {ArrayBuffer} message
 * @returns {any}
 */
export function unpack(message) {
  const length = new DataView(message).getUint32(0, true);
  const first = aligned(HEADER + length);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(message, HEADER, length)), (_, item) =>
    item?.$array
      ? new TYPES[/** @type {keyof typeof TYPES} */ (item.$array)](message, first + item.at, item.length)
      : item,
  );
}
