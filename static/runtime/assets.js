// Where assets come from: the site's own folder or, in the single file, the page itself.

/**
 * The single file's assets by path, each a `data:` URL. All but the zip files are gzipped.
 * @type {Map<string, string>}
 */
export const embedded = new Map();

/** @param {string} path relative to `static/` */
export function assetUrl(path) {
  if (!embedded.size) return new URL(`../${path}`, import.meta.url).href;
  const url = embedded.get(path);
  if (!url) throw missing(path, "it is not in this file");
  return url;
}

/** Pyodide's loader is given another `fetch` while it starts. */
const browserFetch = fetch.bind(globalThis);

/**
 * @param {string} path relative to `static/`
 * @returns {Promise<Response>} rejects, with the reason, unless all is well
 */
export async function fetchAsset(path) {
  const response = await browserFetch(assetUrl(path)).catch(() => {
    throw missing(path, "the site cannot be reached");
  });
  if (!response.ok) throw missing(path, `the site answered ${response.status}`);
  if (!embedded.size || path.endsWith(".zip")) return response;
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
}

/**
 * As `fetchAsset`, for a zip file that a worker needs in the middle of a Python statement.
 * @param {string} path
 * @returns {ArrayBuffer}
 */
export function fetchZipNow(path) {
  const request = new XMLHttpRequest();
  request.open("GET", assetUrl(path), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    throw missing(path, "the site cannot be reached");
  }
  if (request.status !== 200) throw missing(path, `the site answered ${request.status}`);
  return request.response;
}

/**
 * @param {string} path of a module that imports nothing
 * @returns {Promise<any>}
 */
export async function importAsset(path) {
  if (!embedded.size) return import(assetUrl(path));
  return import(`data:text/javascript,${encodeURIComponent(await (await fetchAsset(path)).text())}`);
}

/**
 * @param {string} path
 * @param {string} reason
 */
function missing(path, reason) {
  return new Error(`Could not load ${path}: ${reason}.`);
}
