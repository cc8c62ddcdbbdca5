// A proving key that loads when it is needed, and again if its device has been lost.
import { CURVES, joined, SCALAR_BYTES, textOf, WezkError } from "../common.js";
import { Sink } from "./sink.js";
import { Source } from "./source.js";

/**
 * @import * as Api from "../wezk.js"
 * @import { Computed } from "./calculator.js"
 * @import { Argument, Library } from "./library.js"
 * @import { Job } from "./queue.js"
 * @import { Origin } from "./source.js"
 * @typedef {{library: Library, address: number, curve: Api.Curve, wires: number, publics: number}} Loaded
 * @typedef {{scalars: Uint8Array, a?: Uint8Array, b?: Uint8Array}} Assignment  the wires, and perhaps the rows
 * @typedef {{proof: string | Uint8Array, publicSignals: string}} Made  JSON, except bellman's proof
 *
 * @typedef {object} Shape  what bellman's parameters leave out
 * @property {Origin} [r1cs]
 * @property {Uint8Array} [aDensity]  a bit for each wire
 * @property {Uint8Array} [bDensity]
 * @property {number} [wires]
 */

/** wezk_key_options.proofs: how many proofs to expect, from which "auto" chooses an engine. */
export const ONE_PROOF = 1,
  MANY_PROOFS = 0;

/** wezk_format */
const JSON_FORMAT = 0,
  BELLMAN_FORMAT = 1;

export class Key {
  /** @type {Loaded | undefined} */
  #loaded;
  #shape;
  /** Whether its source stays open, for another to be compared with. */
  holdsSource = false;

  /**
   * @param {Source} source
   * @param {number} proofs
   * @param {Shape} [shape]  with this, proofs are in bellman's form
   */
  constructor(source, proofs, shape) {
    this.source = source;
    this.proofs = proofs;
    this.#shape = shape;
  }

  /** @param {Job} job */
  async ready(job) {
    const library = await job.library();
    if (this.#loaded?.library !== library) {
      await this.unload(job);
      this.#loaded = await this.#load(job, library);
    }
    job.engine = await library.engine(this.#loaded.address);
    return this.#loaded;
  }

  /**
   * @param {Job} job
   * @param {Source | Computed | Assignment} witness
   * @returns {Promise<Made>}
   */
  async prove(job, witness) {
    const loaded = await this.ready(job);
    job.begin("prove");
    try {
      const [proof, publics] = [new Sink(job), new Sink(job)];
      const format = this.#shape ? BELLMAN_FORMAT : JSON_FORMAT;
      const [name, ...args] = exportFor(witness, loaded.curve);
      await loaded.library.run(job, name, [proof, publics, format, loaded.address, ...args]);
      return {
        proof: this.#shape ? joined(proof.finish()) : textOf(proof.finish()),
        publicSignals: textOf(publics.finish()),
      };
    } finally {
      await this.#afterUse(job, loaded, this.source.isOpen);
    }
  }

  /**
   * Note where the key is now, since "auto" moves it to the CPU if its GPU fails. Then let go of its
   * file, unless the key is streamed to a GPU: it may be under a budget, and is if a proof has read it.
   * @param {Job} job
   * @param {Loaded} loaded
   * @param {boolean} wasRead
   */
  async #afterUse(job, { library, address }, wasRead = false) {
    if (!library.isBroken()) job.engine = await library.engine(address);
    const isStreamed = job.engine.kind === "gpu" && (wasRead || job.request.gpuMemory);
    if (!isStreamed && !this.holdsSource) await this.source.close();
  }

  /**
   * @param {Job} job
   * @param {Library} library
   */
  async #load(job, library) {
    const { r1cs, aDensity, bDensity, wires: bits } = this.#shape ?? {};
    const circuit = r1cs && new Source(r1cs);
    try {
      await circuit?.open(job);
      await this.source.open(job);
      job.begin("key");
      const shape = [circuit, aDensity?.slice(), bDensity?.slice(), bits]; // Arguments are wiped.
      const [facts] = await library.run(job, "key_load", [this.source, this.proofs, ...shape]);
      const [address, curve, wires, publics] = new Uint32Array(facts.buffer);
      library.attach(this.source);
      const loaded = { library, address, curve: CURVES[curve - 1], wires, publics };
      await this.#afterUse(job, loaded);
      return loaded;
    } catch (error) {
      library.dismissIdleWorkers();
      await this.source.close();
      throw error;
    } finally {
      await circuit?.close();
    }
  }

  /** @param {Job} job */
  async unload(job) {
    if (!this.#loaded) return;
    const { library, address } = this.#loaded;
    this.#loaded = undefined;
    if (!library.isBroken()) await library.run(job, "key_destroy", [address]);
    library.detach(this.source);
    library.dismissIdleWorkers();
  }

  /** @param {Job} job */
  async destroy(job) {
    await this.unload(job);
    await this.source.close();
  }
}

/**
 * The export that proves from this kind of witness, and its last arguments.
 * @param {Source | Computed | Assignment} witness
 * @param {Api.Curve} curve  the key's
 * @returns {[string, ...Argument[]]}
 */
function exportFor(witness, curve) {
  if (witness instanceof Source) return ["prove_file", witness];
  if ("scalars" in witness) {
    const { scalars, a, b } = witness;
    return ["prove", scalars, scalars.length / SCALAR_BYTES, a, b, a && a.length / SCALAR_BYTES];
  }
  if (witness.curve === curve) return ["prove", ...witness.values];
  throw new WezkError(
    "format",
    `the circuit's wasm is for ${witness.curve}, but the key is for ${curve}`,
  );
}
