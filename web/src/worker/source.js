// Files as the library reads them: any slice, at any time.
import { areEqual, WezkError } from "../common.js";
import { messageOf } from "./device.js";

/**
 * @import { Job } from "./queue.js"
 * @typedef {Uint8Array | {blob: Blob, stamp?: string} | {url: string} | {path: string}} Origin
 *
 * @typedef {object} Reader
 * @property {number} size
 * @property {string} [stamp]  two readers with the same one have the same bytes
 * @property {(offset: number, length: number) => Promise<Uint8Array>} read
 * @property {() => unknown} [close]
 */

/** A long read goes in parts, so that JavaScript never holds a second copy of all of it. */
export const PART = 4 << 20;

/**
 * @param {Blob} blob
 * @returns {Reader}
 */
export function blobReader(blob) {
  return {
    size: blob.size,
    read: async (offset, length) =>
      new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer()),
  };
}

/**
 * Fetch a whole file and have the host keep it, since a key's sections are not read in order. A
 * browser's cached copy serves once the server has said that it is current.
 * @param {Job} job
 * @param {string} url
 */
async function download(job, url) {
  job.begin("download");
  const response = await fetch(url, { signal: job.controller.signal, cache: "no-cache" });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const total = response.headers.has("content-encoding")
    ? 0
    : Number(response.headers.get("content-length"));
  let done = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      job.progress((done += chunk.length), total);
      controller.enqueue(chunk);
    },
  });
  return job.host.keep((response.body ?? new Blob().stream()).pipeThrough(counter));
}

let lastId = 0;

export class Source {
  id = ++lastId;
  size = 0;
  #origin;
  /** @type {string | undefined} from when it was first opened */
  #stamp;
  /** @type {Reader | undefined} */
  #reader;

  /** @param {Origin} origin */
  constructor(origin) {
    this.#origin = origin;
  }

  /** Its URL, path or file name, if it has one. */
  get name() {
    const { url, path, blob } = /** @type {{url?: string, path?: string, blob?: File}} */ (
      this.#origin
    );
    return url ?? path ?? blob?.name;
  }

  get isOpen() {
    return this.#reader !== undefined;
  }

  /** Whether its bytes stay as they are while it is open, which a path's need not. */
  get isFixed() {
    return !("path" in this.#origin);
  }

  /** Whether isSameAs can ever be true of it. */
  get isComparable() {
    return this.isFixed || this.#stamp !== undefined;
  }

  /**
   * Whether an open source has the bytes that this one had when it was first opened.
   * @param {Job} job
   * @param {Source} other
   */
  async isSameAs(job, other) {
    if (this.size !== other.size) return false;
    if (this.#stamp !== undefined && this.#stamp === other.#stamp) {
      await other.read(job, 0, 1); // A File refuses to be read once it has changed on disk.
      return true;
    }
    if (!this.isFixed) return false;
    for (let at = 0; at < this.size; at += PART) {
      const length = Math.min(PART, this.size - at);
      const ours = await this.read(job, at, length).catch(() => undefined);
      if (!ours || !areEqual(ours, await other.read(job, at, length))) return false;
    }
    return true;
  }

  /** @param {unknown} error */
  #failure(error) {
    // Node's fetch says only that it failed, and leaves the reason in the cause.
    const { cause } = /** @type {Error} */ (error ?? {});
    const why = messageOf(error) + (cause ? `: ${messageOf(cause)}` : "");
    return new WezkError("io", `cannot read ${this.name ?? "a Blob"}: ${why}`);
  }

  /**
   * @param {Job} job
   * @returns {Promise<Reader>}
   */
  async #makeReader(job) {
    const origin = this.#origin;
    if (origin instanceof Uint8Array)
      return { size: origin.length, read: async (at, length) => origin.subarray(at, at + length) };
    if ("blob" in origin) return { ...blobReader(origin.blob), stamp: origin.stamp };
    return "path" in origin ? job.host.openFile(origin.path) : download(job, origin.url);
  }

  /** @param {Job} job */
  async open(job) {
    try {
      this.#reader ??= await this.#makeReader(job);
    } catch (error) {
      throw this.#failure(error);
    }
    if (this.size === 0) [this.size, this.#stamp] = [this.#reader.size, this.#reader.stamp];
    if (this.size === this.#reader.size) return this.#reader;
    await this.close();
    throw this.#failure(new Error("it has changed since it was first read"));
  }

  /**
   * @param {Job} job
   * @param {number} offset
   * @param {number} length
   */
  async read(job, offset, length) {
    job.controller.signal.throwIfAborted();
    const { stage } = job;
    const reader = await this.open(job);
    if (job.stage !== stage) job.begin(stage); // It had to be downloaded again.
    const bytes = await reader
      .read(offset, length)
      .catch((error) => Promise.reject(this.#failure(error)));
    if (bytes.length < length) throw this.#failure(new Error("it shrank while it was being read"));
    return bytes;
  }

  /** Let go of a download or an open file. Reading again brings it back. */
  async close() {
    await this.#reader?.close?.();
    this.#reader = undefined;
  }
}

/**
 * Open a source for one use. Bytes that were sent to us may be a witness, so they are wiped.
 * @template T
 * @param {Job} job
 * @param {Origin} origin
 * @param {(source: Source) => Promise<T>} use
 */
export async function withSource(job, origin, use) {
  const source = new Source(origin);
  try {
    await source.open(job);
    return await use(source);
  } finally {
    await source.close();
    if (origin instanceof Uint8Array) origin.fill(0);
  }
}

/**
 * The same for several, any of which may be missing.
 * @template T
 * @param {Job} job
 * @param {(Origin | undefined)[]} origins
 * @param {(sources: (Source | undefined)[]) => Promise<T>} use
 * @returns {Promise<T>}
 */
export function withSources(job, origins, use) {
  if (origins.length === 0) return use([]);
  const [first, ...rest] = origins;
  const useAll = (/** @type {Source | undefined} */ source) =>
    withSources(job, rest, (others) => use([source, ...others]));
  return first ? withSource(job, first, useAll) : useAll(undefined);
}
