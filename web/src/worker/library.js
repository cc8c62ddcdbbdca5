// The C library with one context, called with arrays and sources in place of addresses.
import { CPU, WezkError } from "../common.js";
import { messageOf } from "./device.js";
import { Module } from "./module.js";
import { Source } from "./source.js";
import { createBackend } from "./webgpu.js";

/**
 * @import { Host, Job } from "./queue.js"
 * @typedef {number | boolean | undefined | Uint8Array | Source} Argument
 */

/** @type {Record<number, import("../wezk.js").ErrorCode>} by wezk_status */
const CODES = {
  1: "argument",
  2: "format",
  3: "invalid",
  4: "io",
  5: "memory",
  6: "device",
  8: "insecure",
};

/** wezk_engine */
const ENGINE_GPU = 2;

/** @type {WebAssembly.Module | undefined} */
let compiled;

export class Library {
  #module = new Module();
  #backend;
  #broken = false;
  /** @type {Map<number, Source>} those that the C side may still read */
  #sources = new Map();
  /** @type {{job: Job, results: Uint8Array[], readError?: WezkError}} the call under way */
  #call = /** @type {any} */ (null);

  /** @param {Host} host */
  constructor(host) {
    this.#backend = createBackend(this.#module, host.gpu);
  }

  /**
   * @param {Host} host
   * @param {number} device  a wezk_device
   * @param {number} gpuMemory
   */
  static async load(host, device, gpuMemory) {
    compiled ??= await WebAssembly.compile(await host.code());
    const library = new Library(host);
    const module = library.#module;
    await module.instantiate(compiled, {
      gpu: library.#backend.imports,
      host: library.#hostImports(),
    });
    if (await module.call("start", device, gpuMemory))
      throw new WezkError("memory", "out of memory for the context");
    return library;
  }

  isBroken() {
    return this.#broken || this.#backend.isLost();
  }

  /** Between calls, the only sources still attached are those of keys. */
  holdsKeys() {
    return this.#sources.size > 0;
  }

  discard() {
    this.#broken = true;
    this.#backend.close();
    this.#module.wipe();
  }

  /** @returns {import("./module.js").Imports} */
  #hostImports() {
    const module = this.#module;
    const sourceAt = (/** @type {number} */ id) => /** @type {Source} */ (this.#sources.get(id));
    return {
      length: (id) => sourceAt(id).size,
      read: (id, out, offset, length) => this.#read(sourceAt(id), out, offset, length),
      progress: (done, total) => this.#call.job.progress(done, total),
      log: (_user, line) => this.#call.job.log("debug", module.text(line)),
      print: (_user, line) => this.#call.job.print(module.text(line)),
      result: (data, length) => this.#call.results.push(module.bytes(data, length).slice()),
      from_utf16(out, units, count, bigEndian) {
        const decoder = new TextDecoder(bigEndian ? "utf-16be" : "utf-16le");
        const text = decoder.decode(module.bytes(units, 2 * count));
        return new TextEncoder().encodeInto(text, module.bytes(out, 3 * count)).written;
      },
    };
  }

  /**
   * @param {Source} source
   * @param {number} out
   * @param {number} offset
   * @param {number} length
   */
  async #read(source, out, offset, length) {
    // A long read goes in parts, so that JavaScript never holds a second copy of all of it.
    const PART = 4 << 20;
    try {
      for (let done = 0; done < length; done += PART) {
        const part = await source.read(
          this.#call.job,
          offset + done,
          Math.min(PART, length - done),
        );
        this.#module.bytes(out + done, part.length).set(part);
      }
      return true;
    } catch (error) {
      this.#call.readError = new WezkError("io", messageOf(error));
      return false;
    }
  }

  /**
   * The engine that holds a key, or with no key, the one that did the latest job on arrays.
   * @param {number} [key]  its address
   * @returns {Promise<import("../wezk.js").Engine>}
   */
  async engine(key) {
    const module = this.#module;
    const engine = await (key ? module.call("key_engine", key) : module.call("last_engine"));
    if (engine !== ENGINE_GPU) return CPU;
    return { kind: "gpu", name: module.text(await module.call("adapter_name")) };
  }

  /**
   * Let the C side read a source until it is detached, and not only during one call.
   * @param {Source} source
   */
  attach(source) {
    this.#sources.set(source.id, source);
    return source.id;
  }

  /** @param {Source} source */
  detach(source) {
    this.#sources.delete(source.id);
  }

  /**
   * Call an export that returns a status. Arrays are copied in, and wiped afterwards.
   * @param {Job} job
   * @param {string} name
   * @param {Argument[]} args  undefined is NULL
   * @param {Uint8Array} [output]  the array among them to copy back
   * @returns {Promise<Uint8Array[]>} what the export passed to host_result
   */
  async run(job, name, args, output) {
    const module = this.#module;
    /** @type {Map<Uint8Array, number>} */
    const blocks = new Map();
    /** @param {Argument} arg */
    const toNumber = (arg) => {
      if (arg instanceof Source) return this.attach(arg);
      if (!(arg instanceof Uint8Array)) return Number(arg ?? 0);
      const address = module.allocate(arg.length);
      if (!address)
        throw new WezkError("memory", `out of memory for an array of ${arg.length} bytes`);
      blocks.set(arg, address);
      module.bytes(address, arg.length).set(arg);
      return address;
    };

    this.#call = { job, results: [] };
    try {
      await this.#callOrThrow(name, args.map(toNumber));
      output?.set(module.bytes(/** @type {number} */ (blocks.get(output)), output.length));
      return this.#call.results;
    } finally {
      for (const arg of args) if (arg instanceof Source) this.detach(arg);
      for (const [array, address] of blocks) {
        if (!this.#broken) module.release(address, array.length);
        if (array !== output) array.fill(0);
      }
      module.wipeStacks();
    }
  }

  /**
   * @param {string} name
   * @param {number[]} args
   */
  async #callOrThrow(name, args) {
    const status = await this.#module.call(name, ...args).catch((error) => {
      this.#broken = true;
      throw error;
    });
    if (status === 0) return;
    const message = this.#module.text(await this.#module.call("last_error"));
    const code = this.#backend.isLost() ? "device" : (CODES[status] ?? "internal");
    this.#broken ||= code === "device";
    // That message ends by offering "the insecure option", which each front end spells its own way.
    const spelling = code === "insecure" ? " ({ insecure: true })" : "";
    throw this.#call.readError ?? new WezkError(code, message + spelling);
  }
}
