// The keys of recent single calls stay loaded, since snarkjs's interface has no handle for one. Each
// call opens its file anew, and uses a kept key only if that came from the same bytes.
import { Key, MANY_PROOFS, ONE_PROOF } from "./key.js";
import { Source } from "./source.js";
import { describe, findAdapter } from "./webgpu.js";

/**
 * @import { Job } from "./queue.js"
 * @import { Origin } from "./source.js"
 * @typedef {{key: Key, settings: string, cpuMs: number}} Kept  with the time its proofs took on the CPU
 */

/** The bytes are those of all their files together. */
const MOST_KEYS = 4,
  MOST_BYTES = 512 << 20;

/** How long a GPU takes to open and compile its kernels. */
const OPENING_MS = 3000;

/** @type {Kept[]} the latest first */
let kept = [];

/**
 * @param {Job} job
 * @param {Kept[]} entries
 */
async function drop(job, entries) {
  kept = kept.filter((entry) => !entries.includes(entry));
  for (const { key } of entries) await key.destroy(job);
}

/**
 * Drop the oldest keys, until one more of this size would be within the bounds.
 * @param {Job} job
 * @param {number} bytes
 */
export function makeRoom(job, bytes) {
  const beyond = kept.filter(
    ({ key }, i) => (bytes += key.source.size) > MOST_BYTES || i + 1 >= MOST_KEYS,
  );
  return drop(job, beyond);
}

/**
 * The entry for an open source, which either becomes a new key's or is closed.
 * @param {Job} job
 * @param {Source} source
 * @returns {Promise<Kept>}
 */
async function entryFor(job, source) {
  const settings = `${job.request.device ?? "auto"} ${job.request.gpuMemory || 0} ${job.threads}`;
  for (const entry of kept.filter((entry) => entry.settings === settings)) {
    const old = entry.key.source;
    if (await old.isSameAs(job, source)) {
      await source.close();
      return entry;
    }
    if (source.name !== undefined && source.name === old.name) await drop(job, [entry]);
  }
  await makeRoom(job, source.size);
  const key = new Key(source, ONE_PROOF);
  key.holdsSource = source.isFixed;
  return { key, settings, cpuMs: 0 };
}

/**
 * "auto" placed the key for one proof. Have it choose again once the proofs on the CPU have taken as
 * long as opening a GPU would.
 * @param {Job} job
 * @param {Kept} entry
 */
async function reconsiderEngine(job, { key, cpuMs }) {
  const isAuto = (job.request.device ?? "auto") === "auto";
  if (!isAuto || key.proofs === MANY_PROOFS || cpuMs < OPENING_MS) return;
  key.proofs = MANY_PROOFS;
  const adapter = await findAdapter(await job.host.gpu());
  if (adapter && !describe(adapter).software) await key.unload(job);
}

/**
 * @param {Job} job
 * @param {Origin} origin
 * @param {Parameters<Key["prove"]>[1]} witness
 */
export async function proveWithKept(job, origin, witness) {
  const source = new Source(origin);
  await source.open(job);
  const entry = await entryFor(job, source).catch(async (error) => {
    await source.close();
    throw error;
  });
  const { key } = entry;
  let stays = false;
  try {
    await reconsiderEngine(job, entry);
    await key.ready(job);
    // Under a budget, a kept key would hold memory that the next call needs.
    stays = key.source.isComparable && source.size <= MOST_BYTES && !job.request.gpuMemory;
    const start = performance.now();
    const made = await key.prove(job, witness);
    if (job.engine.kind === "cpu") entry.cpuMs += performance.now() - start;
    return made;
  } finally {
    if (stays) kept = [...new Set([entry, ...kept])];
    else await drop(job, [entry]);
  }
}

/** Forget every key, when their instances of the library have been discarded. */
export async function forgetKeys() {
  for (const { key } of kept.splice(0)) await key.source.close();
}
