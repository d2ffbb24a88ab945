// The browser's storage: one database of values, each under a feature's name and a key.

import { openDB } from "../vendor/idb.js";

const VERSION = 1; // of the database's layout; each feature versions its own values
const VALUES = "values";

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opening;

/**
 * A value may be anything that `structuredClone` copies, typed arrays included.
 * @param {string} feature
 */
export function store(feature) {
  return {
    /** @type {(key: string) => Promise<any>} */
    get: (key) => using((database) => database.get(VALUES, [feature, key])),

    /** @type {(key: string, value: unknown) => Promise<unknown>} */
    set: (key, value) => using((database) => database.put(VALUES, value, [feature, key])),

    /**
     * Reads and writes in one transaction, so that no other tab comes between. Returns the new value.
     * @type {<T>(key: string, change: (old: any) => T) => Promise<T>}
     */
    update: (key, change) =>
      using(async (database) => {
        const transaction = database.transaction(VALUES, "readwrite");
        const value = change(await transaction.store.get([feature, key]));
        await Promise.all([transaction.store.put(value, [feature, key]), transaction.done]);
        return value;
      }),

    /** @type {(key: string) => Promise<void>} */
    remove: (key) => using((database) => database.delete(VALUES, [feature, key])),

    /** @type {() => Promise<string[]>} */
    keys: () =>
      using(async (database) => {
        // In IndexedDB's order, an array comes after every string.
        const keys = await database.getAllKeys(VALUES, IDBKeyRange.bound([feature], [feature, []]));
        return keys.map((key) => /** @type {string[]} */ (key)[1]);
      }),
  };
}

/**
 * @template T
 * @param {(database: import("idb").IDBPDatabase) => Promise<T>} work
 */
async function using(work) {
  try {
    opening ??= openDB("symspot", VERSION, { upgrade: (database) => database.createObjectStore(VALUES) });
    return await work(await opening);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    opening = undefined; // the connection may be the thing that broke
    const state = error.name === "QuotaExceededError" ? "is full" : `is not available (${error.name})`;
    throw new Error(`This browser's storage ${state}, so your work is not being saved. Save it to a file to keep it.`, {
      cause: error,
    });
  }
}
