// The page decodes images for the worker, since under `file://` WebKit lets no worker read a Blob.

import { handover } from "./handover.js";

/**
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<ImageBitmap | null>} null if the file is damaged
 */
export async function decodeImage(file) {
  const { port1: answer, port2: sender } = new MessageChannel();
  (await handover).postMessage(file, [sender]);
  return new Promise((resolve) => (answer.onmessage = ({ data }) => resolve(data)));
}
