// Runs the engine. Calls take turns a step at a time: a short one never waits for a long one, and any can be cancelled.

import { startPython } from "../runtime/python.js";
import { greyPixels } from "./pixels.js";

/** @import { Request, Reply } from "./bridge.js" */

/**
 * @typedef {object} Job
 * @property {number} id
 * @property {string} name
 * @property {Uint8Array} args
 * @property {boolean} background runs only while nothing else does
 * @property {any} [call] the Python `Call`, once begun
 * @property {unknown[]} answer for its next step
 * @property {boolean} waiting for an image to be decoded
 */

const FRONT_DOOR = `
from symspot.browser.calls import Call
from symspot.browser.session import Session

class BrowserCall(Call):
    def step(self, grey=None, width=1):
        return super().step(None if grey is None else grey.to_bytes(), width)

session = Session()
lambda name, args: BrowserCall(session, name, args.to_bytes())
`;

/** @type {Map<number, Job>} in the order of their turns */
const jobs = new Map();
/** @type {((name: string, args: Uint8Array) => any) | undefined} */
let begin;
let turnIsDue = false;

// A message channel lets cancellations in between steps, without the 4 ms that a timer would add.
const { port1: turns, port2: requests } = new MessageChannel();
turns.onmessage = takeTurn;

self.onmessage = (/** @type {MessageEvent<Request>} */ { data }) => {
  if (data.kind === "call") jobs.set(data.id, { ...data, answer: [], waiting: false });
  else if (data.kind === "cancel") end(data.id);
  else reply({ kind: "alive" });
  requestTurn();
};

startPython()
  .then((python) => {
    begin = python.runPython(FRONT_DOOR);
    reply({ kind: "ready" });
    requestTurn();
  })
  .catch(die);

function requestTurn() {
  if (turnIsDue) return;
  turnIsDue = true;
  requests.postMessage(null);
}

function takeTurn() {
  turnIsDue = false;
  const runnable = [...jobs.values()].filter((job) => !job.waiting);
  const job = runnable.find(({ background }) => !background) ?? runnable[0];
  if (!job || !begin) return;
  jobs.delete(job.id);
  jobs.set(job.id, job);
  try {
    job.call ??= begin(job.name, job.args);
    step(job);
    requestTurn();
  } catch (error) {
    die(error); // Python's own errors come back as messages, so this is the interpreter's end
  }
}

/** @param {Job} job */
function step(job) {
  const outcome = job.call.step(...job.answer.splice(0));
  /** @type {["progress" | "done" | "failed" | "pixels", Uint8Array<ArrayBuffer>]} */
  const [kind, message] = outcome.toJs();
  outcome.destroy();
  if (kind === "pixels") {
    decode(job, message).catch(die);
    return;
  }
  reply({ kind, id: job.id, message: message.buffer }, [message.buffer]);
  if (kind !== "progress") end(job.id);
}

/**
 * @param {Job} job
 * @param {Uint8Array<ArrayBuffer>} file
 */
async function decode(job, file) {
  job.waiting = true;
  job.answer = await greyPixels(file);
  job.waiting = false;
  requestTurn();
}

/** @param {number} id */
function end(id) {
  const call = jobs.get(id)?.call;
  call?.cancel();
  call?.destroy();
  jobs.delete(id);
}

/** @param {unknown} error */
function die(error) {
  reply({ kind: "died", cause: error instanceof Error ? error.message : String(error) });
}

/**
 * @param {Reply} message
 * @param {Transferable[]} [transfer]
 */
function reply(message, transfer = []) {
  self.postMessage(message, { transfer });
}
