// The worker's Groth16 jobs.
import { Calculator } from "./calculator.js";
import { CURVES, demand, fromBytes, SCALAR_BYTES, WezkError } from "../common.js";
import { Source, withSource } from "./source.js";

/**
 * @import * as Api from "../wezk.js"
 * @import { Computed, Inputs } from "./calculator.js"
 * @import { Library } from "./library.js"
 * @import { Job } from "./queue.js"
 * @import { Origin } from "./source.js"
 * @typedef {{witness: Origin} | {inputs: Inputs, wasm: Origin}} Witness
 * @typedef {{publics: Uint8Array, proof: Uint8Array, insecure: boolean}} Claim  what is to be verified, as JSON
 * @typedef {{library: Library, address: number, curve: Api.Curve, wires: number, publics: number}} Loaded
 */

/**
 * wezk_key_options.proofs: how many proofs to expect, from which "auto" chooses an engine. It goes
 * by native times. They serve here too, because a proof on the CPU and opening a GPU both take
 * about eight times as long.
 */
const ONE_PROOF = 1,
  MANY_PROOFS = 0;

const SNARKJS_NAMES = { bn254: "bn128", "bls12-381": "bls12381" };

/**
 * A proving key that loads when it is needed, and again if its device has been lost. It also keeps
 * the calculator that it was last given.
 */
class Key {
  #source;
  #proofs;
  #calculator;
  /** @type {Loaded | undefined} */
  #loaded;

  /**
   * @param {Origin} origin
   * @param {number} proofs
   */
  constructor(origin, proofs) {
    this.#source = new Source(origin);
    this.#proofs = proofs;
    this.#calculator = new Calculator(proofs);
  }

  /** @param {Job} job */
  async ready(job) {
    const library = await job.library();
    if (this.#loaded?.library !== library) this.#loaded = await this.#load(job, library);
    job.engine = await library.engine(this.#loaded.address);
    return this.#loaded;
  }

  /**
   * The witness comes first, so that a bad input fails before a long download.
   * @param {Job} job
   * @param {Witness} args
   */
  async prove(job, args) {
    const use = (/** @type {Source | Computed} */ witness) => this.#proveFrom(job, witness);
    if ("witness" in args) return withSource(job, args.witness, use);
    return this.#calculator.withWitness(job, args.wasm, args.inputs, use);
  }

  /**
   * @param {Job} job
   * @param {Source | Computed} witness
   */
  async #proveFrom(job, witness) {
    const loaded = await this.ready(job);
    const { library, address, curve } = loaded;
    job.begin("prove");
    try {
      if (witness instanceof Source)
        return asSnarkjs(curve, await library.run(job, "prove_file", [address, witness]));
      if (witness.curve !== curve)
        throw new WezkError(
          "format",
          `the circuit's wasm is for ${witness.curve}, but the key is for ${curve}`,
        );
      return asSnarkjs(curve, await library.run(job, "prove", [address, ...witness.values]));
    } finally {
      await this.#afterUse(job, loaded);
    }
  }

  /**
   * Note where the key is now, since "auto" moves it to the CPU if its GPU fails. Then let go of its
   * file, unless the key is on a GPU with a budget, where each proof may read it again.
   * @param {Job} job
   * @param {Loaded} loaded
   */
  async #afterUse(job, { library, address }) {
    if (!library.isBroken()) job.engine = await library.engine(address);
    if (job.engine.kind !== "gpu" || !job.request.gpuMemory) await this.#source.close();
  }

  /**
   * @param {Job} job
   * @param {Library} library
   */
  async #load(job, library) {
    try {
      await this.#source.open(job);
      job.begin("key");
      const [facts] = await library.run(job, "key_load", [this.#source, this.#proofs]);
      const [address, curve, wires, publics] = new Uint32Array(facts.buffer);
      library.attach(this.#source);
      const loaded = { library, address, curve: CURVES[curve - 1], wires, publics };
      await this.#afterUse(job, loaded);
      return loaded;
    } catch (error) {
      await this.#source.close();
      throw error;
    }
  }

  /** @param {Job} job */
  async destroy(job) {
    const loaded = this.#loaded;
    if (loaded && !loaded.library.isBroken())
      await loaded.library.run(job, "key_destroy", [loaded.address]);
    loaded?.library.detach(this.#source);
    await this.#calculator.unload(job);
    await this.#source.close();
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {number} width
 */
function toDecimals(bytes, width) {
  return Array.from({ length: bytes.length / width }, (_, i) =>
    String(fromBytes(bytes.subarray(i * width, (i + 1) * width))),
  );
}

/**
 * A proof as snarkjs writes it. Each third coordinate is 1, since the library never returns a proof
 * with a point at infinity.
 * @param {Api.Curve} curve
 * @param {Uint8Array[]} results
 * @returns {Api.ProofAndSignals}
 */
function asSnarkjs(curve, [a, b, c, publics]) {
  const width = a.length / 2;
  const g2 = toDecimals(b, width);
  const proof = {
    pi_a: [...toDecimals(a, width), "1"],
    pi_b: [g2.slice(0, 2), g2.slice(2), ["1", "0"]],
    pi_c: [...toDecimals(c, width), "1"],
    protocol: "groth16",
    curve: SNARKJS_NAMES[curve],
  };
  return { proof, publicSignals: toDecimals(publics, SCALAR_BYTES) };
}

/**
 * @param {Job} job
 * @param {Library} library
 * @param {"verify" | "key_verify"} name
 * @param {Source | number} key
 * @param {Claim} claim
 */
async function verifyClaim(job, library, name, key, claim) {
  job.begin("verify");
  try {
    await withSource(job, claim.publics, (publics) =>
      withSource(job, claim.proof, (proof) =>
        library.run(job, name, [key, publics, proof, claim.insecure]),
      ),
    );
  } catch (error) {
    if (!(error instanceof WezkError && error.code === "invalid")) throw error;
    job.log("error", `Invalid proof: ${error.message}`);
    return false;
  }
  job.log("info", "OK!");
  return true;
}

/** @type {(job: Job, args: {zkey: Origin} & Witness) => Promise<Api.ProofAndSignals>} */
export async function proveOnce(job, args) {
  const key = new Key(args.zkey, ONE_PROOF);
  try {
    return await key.prove(job, args);
  } finally {
    await key.destroy(job);
  }
}

/** @type {(job: Job, args: {vkey: Uint8Array} & Claim) => Promise<boolean>} */
export async function verify(job, args) {
  const library = await job.library();
  return withSource(job, args.vkey, (vkey) => verifyClaim(job, library, "verify", vkey, args));
}

/** @type {Map<number, Key>} */
const provers = new Map();

/** @param {number} id */
function keyOf(id) {
  const key = provers.get(id);
  demand(key, "the prover is closed");
  return key;
}

/** @type {(job: Job, args: {id: number, zkey: Origin}) => Promise<Pick<Api.Prover, "curve" | "wires" | "publics">>} */
export async function openProver(job, { id, zkey }) {
  const key = new Key(zkey, MANY_PROOFS);
  const { curve, wires, publics } = await key.ready(job);
  provers.set(id, key);
  return { curve, wires, publics };
}

/** @type {(job: Job, args: {id: number} & Witness) => Promise<Api.ProofAndSignals>} */
export async function prove(job, args) {
  return keyOf(args.id).prove(job, args);
}

/** @type {(job: Job, args: {id: number} & Claim) => Promise<boolean>} */
export async function verifyByProver(job, args) {
  const { library, address } = await keyOf(args.id).ready(job);
  return verifyClaim(job, library, "key_verify", address, args);
}

/** @type {(job: Job, args: {id: number}) => Promise<void>} */
export async function closeProver(job, { id }) {
  const key = provers.get(id);
  provers.delete(id);
  await key?.destroy(job);
}
