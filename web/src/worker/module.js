// An instance of the WebAssembly module: its memory, and calls that can wait. When an import
// returns a promise, Asyncify unwinds the module's stack, and winds it up again afterwards.

const SAVED_STACK_BYTES = 64 << 10;
const ENOSYS = 52;

/** @typedef {Record<string, (...args: number[]) => unknown>} Imports */

export class Module {
  /** @type {any} */
  #exports;
  /** @type {Promise<unknown> | undefined} */
  #awaited;
  /** @type {{value: unknown} | undefined} that promise's value, while the stack is wound up again */
  #resumed;
  #savedStack = 0;

  /**
   * @param {WebAssembly.Module} compiled
   * @param {Record<string, Imports>} given
   */
  async instantiate(compiled, given) {
    /** @type {Record<string, Imports>} */
    const all = { ...given, ...this.#system() };
    /** @type {Record<string, Imports>} */
    const imports = {};
    for (const { module, name } of WebAssembly.Module.imports(compiled)) {
      // libc also imports system calls on files, which no export can lead to.
      const found = all[module][name] ?? (() => ENOSYS);
      (imports[module] ??= {})[name] = module in given ? this.#suspending(found) : found;
    }
    this.#exports = (await WebAssembly.instantiate(compiled, imports)).exports;
    this.#exports._initialize();
    this.#savedStack = this.allocate(SAVED_STACK_BYTES);
  }

  /** @returns {Record<string, Imports>} */
  #system() {
    return {
      env: { emscripten_notify_memory_growth() {} },
      wasi_snapshot_preview1: {
        random_get: (address, length) => (
          crypto.getRandomValues(this.bytes(address >>> 0, length)),
          0
        ),
        clock_time_get: (_clock, _precision, address) => {
          new BigUint64Array(this.#buffer, address >>> 0, 1)[0] = BigInt(
            Math.round(1e6 * performance.now()),
          );
          return 0;
        },
      },
    };
  }

  /**
   * Wrap an import so that it may return a promise. The module then calls it twice: once to start
   * the wait, and again after the stack is wound up, to get the promise's value.
   * @param {Imports[string]} imported
   */
  #suspending(imported) {
    return (/** @type {number[]} */ ...args) => {
      if (this.#resumed) {
        const { value } = this.#resumed;
        this.#resumed = undefined;
        this.#exports.asyncify_stop_rewind();
        return value;
      }
      // Every argument is unsigned, but addresses above 2 GiB arrive negative.
      const value = imported(...args.map((arg) => (arg < 0 ? arg >>> 0 : arg)));
      if (!(value instanceof Promise)) return value;
      this.#awaited = value;
      new Uint32Array(this.#buffer, this.#savedStack, 2).set([
        this.#savedStack + 8,
        this.#savedStack + SAVED_STACK_BYTES,
      ]);
      this.#exports.asyncify_start_unwind(this.#savedStack);
      return 0;
    };
  }

  /**
   * Call an export, through all its waits. Only one call may be under way, and if it throws, the
   * instance cannot be used again.
   * @param {string} name
   * @param {number[]} args
   * @returns {Promise<number>}
   */
  async call(name, ...args) {
    for (;;) {
      const result = this.#exports[name](...args);
      const awaited = this.#awaited;
      if (!awaited) return result >>> 0;
      this.#awaited = undefined;
      this.#exports.asyncify_stop_unwind();
      this.#resumed = { value: await awaited };
      this.#exports.asyncify_start_rewind(this.#savedStack);
    }
  }

  /** @returns {ArrayBuffer} */
  get #buffer() {
    return this.#exports.memory.buffer;
  }

  /**
   * @param {number} length
   * @returns {number} 0 if there is no room
   */
  allocate(length) {
    return length < 2 ** 31 ? this.#exports.allocate(length) >>> 0 : 0;
  }

  /**
   * @param {number} address
   * @param {number} length  to wipe first
   */
  release(address, length) {
    this.bytes(address, length).fill(0);
    this.#exports.release(address);
  }

  /** Between calls, clear what they have left on C's stack, which is first in memory, and ours. */
  wipeStacks() {
    this.bytes(0, this.#exports.emscripten_stack_get_current()).fill(0);
    this.bytes(this.#savedStack, SAVED_STACK_BYTES).fill(0);
  }

  wipe() {
    new Uint8Array(this.#buffer).fill(0);
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  bytes(address, length) {
    return new Uint8Array(this.#buffer, address, length);
  }

  /**
   * @param {number} address
   * @param {number} count
   */
  doubles(address, count) {
    return new Float64Array(this.#buffer, address, count);
  }

  /** @param {number} address */
  text(address) {
    const rest = new Uint8Array(this.#buffer, address);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  /**
   * @param {number} address
   * @param {number} size  with the terminator; longer text is cut
   * @param {string} text
   */
  putText(address, size, text) {
    const out = this.bytes(address, size);
    out[new TextEncoder().encodeInto(text, out.subarray(0, size - 1)).written] = 0;
  }
}
