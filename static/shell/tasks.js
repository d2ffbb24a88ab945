// Long work, as the user sees it: one line of progress with a Cancel button.

import { call, engine, restartIfStuck } from "../engine/bridge.js";
import { button } from "../ui/controls.js";
import { byId, el, fill } from "../ui/dom.js";

/** @import { CallOptions, Progress } from "../engine/bridge.js" */

/** @type {{label: string, done: number | null, controller: AbortController}[]} */
const tasks = [];
const label = el("span", { role: "status" });
const bar = el("progress", { "aria-label": "Progress" });
const cancel = button({ label: "Cancel", kind: "quiet", onClick: cancelAll });

export function installTasks() {
  fill(byId("progress"), label, bar, cancel);
  engine.watch(render);
}

/**
 * An engine call that shows its progress and that the user can cancel.
 * @param {string} title such as "Searching"
 * @param {string} name
 * @param {Record<string, unknown>} [args]
 * @param {Omit<CallOptions, "onProgress">} [options]
 */
export function run(title, name, args, options = {}) {
  return showing(title, (cancelled, report) =>
    call(name, args, {
      ...options,
      signal: AbortSignal.any([cancelled, options.signal ?? cancelled]),
      onProgress: report,
    }),
  );
}

/**
 * Shows that the user is waiting for work in the background. Cancel ends the wait, and the work goes on.
 * @param {string} title
 * @param {Promise<void>} work
 */
export function waitFor(title, work) {
  return showing(title, (cancelled) =>
    Promise.race([work, new Promise((_, reject) => (cancelled.onabort = () => reject(cancelled.reason)))]),
  );
}

/**
 * @template T
 * @param {string} title
 * @param {(cancelled: AbortSignal, report: (progress: Progress) => void) => Promise<T>} work
 */
async function showing(title, work) {
  const task = { label: title, done: /** @type {number | null} */ (null), controller: new AbortController() };
  tasks.push(task);
  render();
  try {
    return await work(task.controller.signal, (progress) => {
      Object.assign(task, { label: progress.label || title, done: progress.done });
      render();
    });
  } finally {
    tasks.splice(tasks.indexOf(task), 1);
    render();
  }
}

/**
 * For work of which only the latest request matters: each call aborts the signal that the one before returned.
 * @returns {() => AbortSignal}
 */
export function latestOnly() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

function cancelAll() {
  for (const { controller } of tasks) controller.abort();
  restartIfStuck();
}

function render() {
  const starting = engine.value.state === "loading";
  const task = tasks.at(-1);
  const text = starting ? "Starting the engine" : (task?.label ?? "");
  if (label.textContent !== text) label.textContent = text;
  if (starting || typeof task?.done !== "number") bar.removeAttribute("value");
  else bar.value = task.done;
  cancel.hidden = starting;
  byId("progress").hidden = !starting && !task;
}
