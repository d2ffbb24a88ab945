// The drawings that come with the page. The build has read them ahead, so one shows before the engine is up.

import { unpack } from "../engine/wire.js";
import { fetchAsset } from "../runtime/page.js";
import { addDrawing, drawings, showSheet, shown } from "./drawings.js";

/** @typedef {{file: string, title: string}} Sample */

/** @type {Sample[]} */
export const SAMPLES = [
  { file: "flat", title: "Furnished flat" },
  { file: "electrical", title: "Electrical layout" },
  { file: "circuit", title: "Circuit" },
];

/** @param {Sample} sample */
export async function showSample(sample) {
  await showLoaded(sample, await load(sample));
}

/** Shows the first sample, unless something of the user's has opened in the meantime. */
export async function showFirstSample() {
  const loaded = await load(SAMPLES[0]);
  if (!shown.value && drawings.value.length === 0) await showLoaded(SAMPLES[0], loaded);
}

/** @param {Sample} sample */
function load({ file }) {
  return Promise.all(["svg", "scene"].map(async (kind) => (await fetchAsset(`samples/${file}.${kind}`)).arrayBuffer()));
}

/**
 * @param {Sample} sample
 * @param {ArrayBuffer[]} loaded
 */
async function showLoaded({ file }, [data, scene]) {
  const id = `sample-${file}`;
  const open = drawings.value.find((source) => source.id === id);
  if (open) return showSheet(open, 0);
  const source = await addDrawing({ id, name: `${file}.svg`, data: new Uint8Array(data), labels: ["1"], sample: true });
  return showSheet(source, 0, unpack(scene));
}
