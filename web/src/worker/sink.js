// Files as the library writes them: from front to back, to a path or to pages in memory.
import { WezkError } from "../common.js";
import { messageOf } from "./device.js";
import { letMessagesIn } from "./pause.js";

/**
 * @import { Job } from "./queue.js"
 * @typedef {{path?: string}} Target  without a path, the file goes back to the caller
 * @typedef {{write: (bytes: Uint8Array) => void, commit: () => void, abandon: () => void}} Writer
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
   * @param {Target} target
   * @param {boolean} isSecret
   */
  constructor(job, { path } = {}, isSecret = false) {
    this.#path = path;
    if (path !== undefined) this.#attempt(() => (this.#file = job.host.createFile(path, isSecret)));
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

  /** Make the file appear at its path, or else return its pages. */
  commit() {
    this.#attempt(() => this.#file?.commit());
    const last = this.#pages.pop();
    if (last) this.#pages.push(last.slice(0, this.#filled));
    last?.fill(0, 0, this.#filled);
    return this.#pages;
  }

  abandon() {
    this.#file?.abandon();
  }
}

/**
 * Write a file whole or not at all. A call that has been cancelled leaves none.
 * @template T
 * @param {Job} job
 * @param {Target} target
 * @param {(sink: Sink) => Promise<T>} write
 * @param {boolean} isSecret  so only its owner may read it
 */
export async function withSink(job, target, write, isSecret = false) {
  const sink = new Sink(job, target, isSecret);
  try {
    const value = await write(sink);
    await letMessagesIn();
    job.controller.signal.throwIfAborted();
    return { value, pages: sink.commit() };
  } catch (error) {
    sink.abandon();
    throw error;
  }
}
