// Witnesses from a circuit's inputs and its circuit.wasm.
import { areEqual, CURVES, ORDERS, SCALAR_BYTES, WezkError } from "../common.js";
import { computeOnHost } from "./host-engine.js";
import { Source, withSource } from "./source.js";

/**
 * @import { Curve } from "../wezk.js"
 * @import { Library } from "./library.js"
 * @import { Job } from "./queue.js"
 * @import { Origin } from "./source.js"
 * @typedef {[name: string, values: bigint[]][]} Inputs
 * @typedef {{library: Library, code: Uint8Array, address: number, curve: Curve, recognised: boolean}} Loaded
 *
 * @typedef {object} Computed  a witness
 * @property {Curve} curve
 * @property {[scalars: number | Uint8Array, count: number]} values  in the module's memory, or in ours
 */

/** wezk_calculator_options.witnesses */
const MANY_WITNESSES = 0;

/**
 * @param {Inputs} inputs
 * @param {bigint} order
 * @returns {Inputs}
 */
function reduce(inputs, order) {
  return inputs.map(([name, values]) => [name, values.map((n) => ((n % order) + order) % order)]);
}

/**
 * The inputs as witness_compute takes them.
 * @param {Inputs} inputs
 */
function pack(inputs) {
  const LIMBS = SCALAR_BYTES / 8;
  // A wezk_signal is two addresses and a count.
  const signals = Uint32Array.from(inputs.flatMap(([, values]) => [0, 0, values.length]));
  // C would take a NUL for the end of a name.
  const names = inputs.map(([name]) => `${name.replaceAll("\0", "?")}\0`).join("");
  const numbers = inputs.flatMap(([, values]) => values);
  const scalars = new BigUint64Array(LIMBS * numbers.length).map(
    (_, i) => numbers[Math.floor(i / LIMBS)] >> BigInt(64 * (i % LIMBS)),
  );
  return [
    new Uint8Array(signals.buffer),
    inputs.length,
    new TextEncoder().encode(names),
    new Uint8Array(scalars.buffer),
  ];
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function adviseOnCircom1(error) {
  if (error instanceof WezkError && error.message.includes("from circom 1;"))
    error.message += ", or use `snarkjs wtns calculate` and then groth16.prove";
  throw error;
}

/** Keeps the last few circuit.wasm files that it was given loaded. */
export class Calculator {
  #mostFiles;
  #mostBytes;
  /** @type {Loaded[]} the latest first */
  #loaded = [];

  /** @param {{files: number, bytes: number}} most  to keep; the bytes are those of each file */
  constructor(most) {
    this.#mostFiles = most.files;
    this.#mostBytes = most.bytes;
  }

  /**
   * Compute a witness for one use, and then wipe it.
   * @template T
   * @param {Job} job
   * @param {Origin} wasm
   * @param {Inputs} given
   * @param {(witness: Computed) => Promise<T>} use
   */
  async withWitness(job, wasm, given, use) {
    const loaded = await this.#ready(job, wasm);
    const { library, curve } = loaded;
    const values = await this.#compute(job, loaded, reduce(given, ORDERS[curve]));
    try {
      if (loaded.code.length > this.#mostBytes) await this.unload(job); // The key needs its room.
      return await use({ curve, values });
    } finally {
      if (values[0] instanceof Uint8Array) values[0].fill(0);
      else if (!library.isBroken()) await library.run(job, "witness_destroy", values);
      if (library.isBroken()) library.discard(); // That wipes all of its memory.
    }
  }

  /**
   * @param {Job} job
   * @param {Loaded} loaded
   * @param {Inputs} inputs
   * @returns {Promise<Computed["values"]>}
   */
  async #compute(job, { library, code, address, recognised }, inputs) {
    if (!recognised) {
      job.log("debug", "the host's own engine runs the calculator instead");
      const scalars = await computeOnHost(code, inputs, (line) => job.print(line));
      return [scalars, scalars.length / SCALAR_BYTES];
    }
    const [facts] = await library.run(job, "witness_compute", [address, ...pack(inputs)]);
    const [scalars, count] = new Uint32Array(facts.buffer);
    return [scalars, count];
  }

  /**
   * The file is read each time, because what lies at a path or a URL can change.
   * @param {Job} job
   * @param {Origin} origin
   */
  async #ready(job, origin) {
    return withSource(job, origin, async (wasm) => {
      job.begin("witness");
      const library = await job.library();
      await library.expect(job, wasm, "wasm");
      const code = await wasm.read(job, 0, wasm.size);
      let found = this.#loaded.find((old) => old.library === library && areEqual(old.code, code));
      if (!found) {
        await this.unload(job, this.#mostFiles - 1);
        found = await this.#load(job, library, code.slice()); // withSource may wipe `code`.
      }
      this.#loaded = [...new Set([found, ...this.#loaded])];
      return found;
    });
  }

  /**
   * @param {Job} job
   * @param {Library} library
   * @param {Uint8Array} code
   * @returns {Promise<Loaded>}
   */
  async #load(job, library, code) {
    const source = new Source(code);
    await source.open(job);
    const witnesses = code.length > this.#mostBytes ? 1 : MANY_WITNESSES;
    const [facts] = await library
      .run(job, "calculator_load", [source, witnesses])
      .catch(adviseOnCircom1);
    const [address, curve, recognised] = new Uint32Array(facts.buffer);
    return { library, code, address, curve: CURVES[curve - 1], recognised: recognised !== 0 };
  }

  /**
   * @param {Job} job
   * @param {number} kept  how many of the latest to leave
   */
  async unload(job, kept = 0) {
    for (const { library, address } of this.#loaded.splice(kept))
      if (!library.isBroken()) await library.run(job, "calculator_destroy", [address]);
  }
}
