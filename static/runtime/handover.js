// In the worker: takes the first message, which is from `spawnWorker`. No other listener sees it.

import { embedded } from "./assets.js";

/**
 * Resolves once the assets are known, to the port on which the page decodes images.
 * @type {Promise<MessagePort>}
 */
export const handover = new Promise((resolve) => {
  /** @param {MessageEvent<Map<string, string>>} event */
  const receive = (event) => {
    event.stopImmediatePropagation();
    for (const [path, url] of event.data) embedded.set(path, url);
    resolve(event.ports[0]);
  };
  addEventListener("message", receive, { once: true });
});
