// The page's one way to the engine. It starts the worker, and starts another if that one dies.

import { spawnWorker } from "../runtime/page.js";
import { signal } from "../ui/signal.js";
import { pack, unpack } from "./wire.js";

/**
 * @typedef {{kind: "call", id: number, name: string, args: Uint8Array, background: boolean}
 *   | {kind: "cancel", id: number} | {kind: "ping"}} Request
 * @typedef {{kind: "progress" | "done" | "failed", id: number, message: ArrayBuffer}
 *   | {kind: "ready"} | {kind: "alive"} | {kind: "died", cause: string}} Reply
 * @typedef {{label: string, done: number | null}} Progress
 * @typedef {{state: "loading" | "ready" | "failed", cause?: string}} EngineStatus
 *
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal]
 * @property {(progress: Progress) => void} [onProgress]
 * @property {(found: any[]) => void} [onFound] results that come before the end
 * @property {boolean} [background] run only while the engine has nothing else to do
 */

const PATIENCE = 5000; // ms that a cancelled engine may take to answer before it counts as stuck

/** @type {import("../ui/signal.js").Signal<EngineStatus>} */
export const engine = signal(/** @type {EngineStatus} */ ({ state: "loading" }));

/** @type {Map<number, CallOptions & {resolve: (result: any) => void, reject: (error: unknown) => void}>} */
const pending = new Map();
/** @type {(() => unknown)[]} */
const restorers = [];
/** @type {Worker} */
let worker;
let lastId = 0;
let stuckTimer = 0;

export function startEngine() {
  worker = spawnWorker();
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    died(event.message || "its script did not load");
  };
  for (const restore of restorers) restore();
  engine.value = { state: "loading" };
}

/**
 * Runs `restore` for this engine and for each that replaces it. The calls that it makes at once go ahead of all others.
 * @param {() => unknown} restore
 */
export function onEngineStart(restore) {
  restorers.push(restore);
  if (worker) restore();
}

/**
 * Runs a function of py/symspot/browser, such as "search.find". A refusal rejects with the engine's message.
 * @param {string} name
 * @param {Record<string, unknown>} [args]
 * @param {CallOptions} [options]
 * @returns {Promise<any>}
 */
export function call(name, args = {}, options = {}) {
  const { signal: abort, background = false } = options;
  return new Promise((resolve, reject) => {
    abort?.throwIfAborted();
    if (engine.value.state === "failed") throw failedStart();
    const id = ++lastId;
    const packed = pack(args);
    pending.set(id, { ...options, resolve, reject });
    send({ kind: "call", id, name, args: packed, background }, [packed.buffer]);
    abort?.addEventListener("abort", () => {
      if (pending.delete(id)) send({ kind: "cancel", id });
      reject(abort.reason);
    });
  });
}

/** A call can only be cancelled between its steps. If a step does not end, this replaces the engine. */
export function restartIfStuck() {
  if (engine.value.state !== "ready") return;
  send({ kind: "ping" });
  clearTimeout(stuckTimer);
  stuckTimer = setTimeout(() => restart(new DOMException("Cancelled", "AbortError")), PATIENCE);
}

/**
 * @param {Request} request
 * @param {Transferable[]} [transfer]
 */
function send(request, transfer = []) {
  worker.postMessage(request, transfer);
}

/** @param {Reply} reply */
function receive(reply) {
  if (reply.kind === "alive") clearTimeout(stuckTimer);
  else if (reply.kind === "ready") engine.value = { state: "ready" };
  else if (reply.kind === "died") died(reply.cause);
  else settle(reply.kind, reply.id, unpack(reply.message));
}

/**
 * @param {"progress" | "done" | "failed"} kind
 * @param {number} id
 * @param {any} message
 */
function settle(kind, id, message) {
  const caller = pending.get(id);
  if (kind === "progress") {
    caller?.onProgress?.(message);
    if (message.found.length > 0) caller?.onFound?.(message.found);
    return;
  }
  pending.delete(id);
  if (kind === "done") caller?.resolve(message);
  else caller?.reject(Object.assign(new Error(message.message), { name: message.name }));
}

/** @param {string} cause */
function died(cause) {
  if (engine.value.state === "ready") {
    restart(new Error(`The engine stopped (${cause}) and is starting again. Your work is still here.`));
  } else {
    engine.value = { state: "failed", cause };
    stop(failedStart());
  }
}

/** @param {Error} reason given to the calls that were under way */
function restart(reason) {
  stop(reason);
  startEngine();
}

/** @param {Error} reason */
function stop(reason) {
  clearTimeout(stuckTimer);
  worker.terminate();
  for (const { reject } of pending.values()) reject(reason);
  pending.clear();
}

function failedStart() {
  return new Error(`The search engine could not start: ${engine.value.cause}`);
}
