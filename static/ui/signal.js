/**
 * A value that tells its watchers when it is replaced.
 * @template T
 * @typedef {{value: T, watch: (watcher: (value: T) => void) => void}} Signal
 */

/**
 * @template T
 * @param {T} value
 * @returns {Signal<T>}
 */
export function signal(value) {
  /** @type {((value: T) => void)[]} */
  const watchers = [];
  return {
    get value() {
      return value;
    },
    set value(next) {
      if (next === value) return;
      value = next;
      for (const watcher of watchers) watcher(value);
    },
    /** Calls `watcher` now, and after each change. */
    watch(watcher) {
      watchers.push(watcher);
      watcher(value);
    },
  };
}
