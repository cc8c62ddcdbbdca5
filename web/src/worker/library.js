// The C library with one context, called with arrays and sources in place of addresses.
import { CPU, WezkError } from "../common.js";
import { Crew } from "./crew.js";
import { messageOf } from "./device.js";
import { Module } from "./module.js";
import { Sink } from "./sink.js";
import { PART, Source } from "./source.js";
import { createBackend } from "./webgpu.js";

/**
 * @import { Host, Job } from "./queue.js"
 * @typedef {number | boolean | undefined | Uint8Array | Source | Sink} Argument
 * @typedef {keyof typeof KINDS} Kind
 * @typedef {"prover" | "ceremony"} ModuleName  the second has all that a proof does not need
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

/** wezk_file_kind */
const KINDS = { r1cs: 1, wasm: 2, wtns: 4, zkey: 5, ptau: 7 };

/** wezk_engine */
const ENGINE_GPU = 2;

/** @type {Partial<Record<ModuleName, WebAssembly.Module>>} */
const compiled = {};

export class Library {
  #module = new Module();
  #backend;
  #crew;
  #broken = false;
  /** @type {Map<number, Source>} those that the C side may still read */
  #sources = new Map();
  /** @type {{job: Job, results: Uint8Array[], sinks: Sink[], fileError?: WezkError}} the call under way */
  #call = /** @type {any} */ (null);

  /**
   * @param {Host} host
   * @param {WebAssembly.Module} code
   */
  constructor(host, code) {
    this.#backend = createBackend(this.#module, host.gpu);
    this.#crew = new Crew(host, code);
  }

  /**
   * @param {Host} host
   * @param {ModuleName} name
   * @param {number} device  a wezk_device
   * @param {number} gpuMemory
   */
  static async load(host, name, device, gpuMemory) {
    const code = (compiled[name] ??= await WebAssembly.compile(await host.code(name)));
    const library = new Library(host, code);
    const module = library.#module;
    await module.instantiate(code, {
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
    this.#crew.dismiss();
    this.#module.wipe();
  }

  /** @returns {import("./module.js").Imports} */
  #hostImports() {
    const module = this.#module;
    const sourceAt = (/** @type {number} */ id) => /** @type {Source} */ (this.#sources.get(id));
    return {
      length: (id) => sourceAt(id).size,
      read: (id, out, offset, length) => this.#read(sourceAt(id), out, offset, length),
      write: (sink, data, length) => this.#write(sink, module.bytes(data, length)),
      send: (_user, member, request, length) =>
        this.#crew.send(member, module.bytes(request, length).slice()),
      receive: (_user, member, out) =>
        this.#crew.receive(member, this.#call.job.controller.signal, (reply) =>
          module.bytes(out, reply.length).set(reply),
        ),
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
      this.#call.fileError = new WezkError("io", messageOf(error));
      return false;
    }
  }

  /**
   * @param {number} sink  its place among those of the call, from 1
   * @param {Uint8Array} bytes
   */
  #write(sink, bytes) {
    try {
      this.#call.sinks[sink - 1].write(bytes);
      return true;
    } catch (error) {
      this.#call.fileError = /** @type {WezkError} */ (error);
      return false;
    }
  }

  /**
   * How many workers a key may use, if it is loaded on the CPU from now on.
   * @param {number} count
   */
  useWorkers(count) {
    return this.#module.call("use_workers", count);
  }

  /** Call this when a key has been destroyed. A worker's memory is freed only by its end. */
  dismissIdleWorkers() {
    if (!this.holdsKeys()) this.#crew.dismiss();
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
      if (arg instanceof Sink) return this.#call.sinks.push(arg);
      if (!(arg instanceof Uint8Array)) return Number(arg ?? 0);
      const address = module.allocate(arg.length);
      if (!address)
        throw new WezkError("memory", `out of memory for an array of ${arg.length} bytes`);
      blocks.set(arg, address);
      module.bytes(address, arg.length).set(arg);
      return address;
    };

    this.#call = { job, results: [], sinks: [] };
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
   * Refuse a file of another kind, saying what it is.
   * @param {Job} job
   * @param {Source} source
   * @param {Kind} kind
   */
  expect(job, source, kind) {
    return this.run(job, "expect_kind", [source, KINDS[kind]]);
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
    throw this.#call.fileError ?? new WezkError(code, message + spelling);
  }
}
