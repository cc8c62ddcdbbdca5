// Files as the library reads them: any slice, at any time.
import { WezkError } from "../common.js";
import { messageOf } from "./device.js";

/**
 * @import { Job } from "./queue.js"
 * @typedef {Uint8Array | Blob | {url: string} | {path: string}} Origin
 * @typedef {{size: number, read: (offset: number, length: number) => Promise<Uint8Array>, close?: () => unknown}} Reader
 */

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
 * Fetch a whole file and have the host keep it, since a key's sections are not read in order.
 * @param {Job} job
 * @param {string} url
 */
async function download(job, url) {
  job.begin("download");
  const response = await fetch(url, { signal: job.controller.signal });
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
  /** @type {Reader | undefined} */
  #reader;

  /** @param {Origin} origin */
  constructor(origin) {
    this.#origin = origin;
  }

  /** @param {unknown} error */
  #failure(error) {
    const { url, path, name } = /** @type {Record<string, string | undefined>} */ (this.#origin);
    // Node's fetch says only that it failed, and leaves the reason in the cause.
    const { cause } = /** @type {Error} */ (error ?? {});
    const why = messageOf(error) + (cause ? `: ${messageOf(cause)}` : "");
    return new WezkError("io", `cannot read ${url ?? path ?? name ?? "a Blob"}: ${why}`);
  }

  /**
   * @param {Job} job
   * @returns {Promise<Reader>}
   */
  async #makeReader(job) {
    const origin = this.#origin;
    if (origin instanceof Uint8Array)
      return { size: origin.length, read: async (at, length) => origin.subarray(at, at + length) };
    if (origin instanceof Blob) return blobReader(origin);
    return "path" in origin ? job.host.openFile(origin.path) : download(job, origin.url);
  }

  /** @param {Job} job */
  async open(job) {
    try {
      this.#reader ??= await this.#makeReader(job);
    } catch (error) {
      throw this.#failure(error);
    }
    this.size ||= this.#reader.size;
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
