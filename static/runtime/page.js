// The page's side of the runtime: assets, the engine's worker and the service worker.

import { assetUrl, embedded } from "./assets.js";

export { fetchAsset } from "./assets.js";

const WORKER = "engine/worker.js";

for (const holder of document.querySelectorAll("script[data-asset]")) {
  embedded.set(holder.getAttribute("data-asset") ?? "", holder.textContent);
  holder.remove();
}

/**
 * A worker takes the page's Content-Security-Policy only if it starts from a `blob:` or `data:` URL.
 * `blob:` fails under `file://`, and `data:` has no access to the site.
 */
const workerUrl = embedded.size
  ? assetUrl(WORKER)
  : URL.createObjectURL(new Blob([`import ${JSON.stringify(assetUrl(WORKER))};`], { type: "text/javascript" }));

/** Start the engine's worker. If its script cannot be loaded, it fires "error". */
export function spawnWorker() {
  const worker = new Worker(workerUrl, { type: "module", name: "engine" });
  const { port1: images, port2: asker } = new MessageChannel();
  images.onmessage = answerWithImage;
  worker.postMessage(embedded, [asker]);
  return worker;
}

/**
 * The other half of images.js.
 * @param {MessageEvent<Uint8Array<ArrayBuffer>>} request
 */
async function answerWithImage({ data, ports: [answer] }) {
  const image = await createImageBitmap(new Blob([data])).catch(() => null);
  answer.postMessage(image, image ? [image] : []);
}

// The site works without its service worker, as it must over plain HTTP or in some private windows.
if (!embedded.size) {
  addEventListener("load", () => navigator.serviceWorker?.register("service-worker.js").catch(console.warn));
}
