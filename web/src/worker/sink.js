// Files as the library writes them: from front to back, to a path or to pages in memory.
import { WezkError } from "../common.js";
import { messageOf } from "./device.js";

/**
 * @import { Job } from "./queue.js"
 * @typedef {{path: string, draft?: string, replaces?: boolean}} Target  see node-draft.js
 * @typedef {{write: (bytes: Uint8Array) => void, finish: () => void, close: () => void}} Writer
 */

/** That of snarkjs's "bigMem" files. */
const PAGE = 4 << 20;

export class Sink {
  /** @type {Uint8Array[]} all but the last are full */
  #pages = [];
  #filled = 0;
  #path;
  /** @type {Writer | undefined} */
  #file;

  /**
   * @param {Job} job
   * @param {Target} [target]  without one, the file goes back to the caller
   */
  constructor(job, target) {
    this.#path = target?.path;
    if (target) this.#attempt(() => (this.#file = job.host.openOutput(target)));
  }

  /** @param {() => unknown} step */
  #attempt(step) {
    try {
      step();
    } catch (error) {
      if (this.#path === undefined) throw new WezkError("memory", "out of memory for the result");
      throw new WezkError("io", `cannot write ${this.#path}: ${messageOf(error)}`);
    }
  }

  /** @param {Uint8Array} bytes  not kept */
  write(bytes) {
    this.#attempt(() => (this.#file ? this.#file.write(bytes) : this.#append(bytes)));
  }

  /** @param {Uint8Array} bytes */
  #append(bytes) {
    while (bytes.length > 0) {
      if (this.#pages.length === 0 || this.#filled === PAGE) {
        this.#pages.push(new Uint8Array(PAGE));
        this.#filled = 0;
      }
      const part = bytes.subarray(0, PAGE - this.#filled);
      this.#pages[this.#pages.length - 1].set(part, this.#filled);
      this.#filled += part.length;
      bytes = bytes.subarray(part.length);
    }
  }

  /** Gives its pages, of which a file with a target has none. */
  finish() {
    this.#attempt(() => this.#file?.finish());
    const last = this.#pages.pop();
    if (last) this.#pages.push(last.slice(0, this.#filled));
    last?.fill(0, 0, this.#filled);
    return this.#pages;
  }

  close() {
    this.#attempt(() => this.#file?.close());
  }
}

/**
 * @template T
 * @param {Job} job
 * @param {Target | undefined} target
 * @param {(sink: Sink) => Promise<T>} write
 */
export async function withSink(job, target, write) {
  const sink = new Sink(job, target);
  try {
    return { value: await write(sink), pages: sink.finish() };
  } finally {
    sink.close();
  }
}
