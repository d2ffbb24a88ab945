// The worker's side of the runtime: Python, with the engine installed.

import { fetchAsset, fetchZipNow, importAsset } from "./assets.js";
import { handover } from "./handover.js";

/** @typedef {import("pyodide").PyodideAPI} Python */

/** Pyodide wants an address for its files. Nothing is ever requested from this one. */
const PYODIDE_HOME = "symspot://assets/python/";

/** @type {Promise<Python> | undefined} */
let started;

/**
 * This worker's one Python, with numpy and symspot. Every other package is fetched when it is first imported.
 * @returns {Promise<Python>} rejects with the reason if it cannot start
 */
export function startPython() {
  return (started ??= start());
}

async function start() {
  await handover;
  const [index, installer] = await Promise.all([
    fetchAsset("python/index.json").then((response) => response.json()),
    fetchAsset("python/installer.txt").then((response) => response.text()),
  ]);
  const [python, ...archives] = await Promise.all([
    startPyodide(index.info),
    ...index.eager.map(async (/** @type {string} */ name) => (await fetchAsset(`python/${name}.zip`)).arrayBuffer()),
  ]);
  const globals = python.toPy({});
  python.runPython(installer, { globals, filename: "installer.py" });
  globals.get("install")(archives, index.extras, loadExtra);
  return python;
}

/** @param {string} name what the package is imported as */
function loadExtra(name) {
  return fetchZipNow(`python/${name}.zip`);
}

/**
 * Pyodide's loader only logs a failed download or a failed WebAssembly start, and then waits for ever.
 * So both go through functions of ours, which reject.
 * @param {import("pyodide").LockfileInfo} info
 * @returns {Promise<Python>}
 */
async function startPyodide(info) {
  if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly switched off.");
  const [loader, runtime, wasm, library] = await Promise.all([
    importAsset("python/pyodide.js"),
    importAsset("python/pyodide.asm.js"),
    fetchAsset("python/pyodide.asm.wasm"),
    fetchAsset("python/python_stdlib.zip"),
  ]);
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve, reject) => {
    globalThis.fetch = async (url) => (String(url).endsWith(".wasm") ? asWasm(wasm) : library);
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiateStreaming(source, imports);
      instance.catch(reject);
      return instance;
    };
    loader
      .loadPyodide({
        indexURL: PYODIDE_HOME,
        lockFileContents: { info, packages: {} },
        createPyodideModule: runtime.default,
      })
      .then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}

/**
 * Not every host knows the type. A response that has it is kept, so that the browser can cache the compiled code.
 * @param {Response} response
 */
function asWasm(response) {
  const headers = { "Content-Type": "application/wasm" };
  return response.headers.get("Content-Type") === headers["Content-Type"]
    ? response
    : new Response(response.body, { headers });
}
