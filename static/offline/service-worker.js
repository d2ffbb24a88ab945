// Keeps the site for use offline. The build sets RELEASE before this script and serves it beside index.html.
//
// A release's files stand in a folder named after it, so a page only ever asks for its own. The page itself comes
// from the network when it can, so a new release shows at once. Older ones are kept until their tabs are closed.

/* global RELEASE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const PREFIX = `symspot ${HOME} `; // other apps, and other copies of this one, may share the origin
const CACHE = PREFIX + RELEASE.folder;
const PATIENCE_MS = 10_000; // after this, a kept page is better than waiting for a poor connection

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if ([HOME, `${HOME}index.html`].includes(origin + pathname)) event.respondWith(page(event.request));
  else if (event.request.url.startsWith(`${HOME}static-`)) event.respondWith(file(event.request));
});

async function keepRelease() {
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files);
  await cache.put(HOME, new Response(RELEASE.page, { headers: { "Content-Type": "text/html" } }));
}

async function dropOlderReleases() {
  const names = await releases();
  await Promise.all(names.slice(0, names.indexOf(CACHE)).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The names of this site's caches, oldest first. */
async function releases() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/** @param {Request} request */
async function page(request) {
  const kept = await Promise.all((await releases()).map((cacheName) => caches.match(HOME, { cacheName })));
  const newest = kept.findLast(Boolean);
  if (!newest) return fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" }).catch(() => Response.error());
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, Response.error()));
  const response = await Promise.race([fresh, late]);
  return response.ok || response.type === "opaqueredirect" ? response : newest;
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}
