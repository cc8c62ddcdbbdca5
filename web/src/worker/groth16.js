// The worker's jobs for witnesses and proofs.
import { Calculator } from "./calculator.js";
import { CURVES, demand, WezkError } from "../common.js";
import { makeRoom, proveWithKept } from "./kept-keys.js";
import { Key, MANY_PROOFS } from "./key.js";
import { withSink } from "./sink.js";
import { Source, withSource, withSources } from "./source.js";

/**
 * @import * as Api from "../wezk.js"
 * @import { Computed, Inputs } from "./calculator.js"
 * @import { Assignment, Made, Shape } from "./key.js"
 * @import { Library } from "./library.js"
 * @import { Job } from "./queue.js"
 * @import { Target } from "./sink.js"
 * @import { Origin } from "./source.js"
 * @typedef {{inputs: Inputs, wasm: Origin}} Computation
 * @typedef {{witness: Origin} | Computation | Assignment} Witness
 * @typedef {{publics: Uint8Array, proof: Uint8Array, insecure: boolean}} Claim  the files to verify
 */

/** For the calls that have no prover. */
const commonCalculator = new Calculator({ files: 4, bytes: 32 << 20 });

/**
 * The witness comes before the key, so that a bad input fails before a long download.
 * @param {Job} job
 * @param {Calculator} calculator
 * @param {Witness} args
 * @param {(witness: Source | Computed | Assignment) => Promise<Made>} use
 */
function withWitness(job, calculator, args, use) {
  if ("witness" in args) return withSource(job, args.witness, use);
  return "wasm" in args ? calculator.withWitness(job, args.wasm, args.inputs, use) : use(args);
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
    await withSources(job, [claim.publics, claim.proof], (files) =>
      library.run(job, name, [key, ...files, claim.insecure]),
    );
  } catch (error) {
    if (!(error instanceof WezkError && error.code === "invalid")) throw error;
    job.log("error", `Invalid proof: ${error.message}`);
    return false;
  }
  job.log("info", "OK!");
  return true;
}

/** @type {(job: Job, args: Computation & {target?: Target}) => Promise<{pages: Uint8Array[]}>} */
export async function writeWitness(job, { inputs, wasm, target }) {
  const library = await job.library();
  return commonCalculator.withWitness(job, wasm, inputs, ({ curve, values }) =>
    withSink(job, target, (sink) =>
      library.run(job, "witness_write", [sink, CURVES.indexOf(curve) + 1, ...values]),
    ),
  );
}

/** @type {(job: Job, args: {zkey: Origin} & Witness) => Promise<Made>} */
export function proveOnce(job, args) {
  return withWitness(job, commonCalculator, args, (witness) =>
    proveWithKept(job, args.zkey, witness),
  );
}

/** @type {(job: Job, args: {vkey: Origin} & Claim) => Promise<boolean>} */
export async function verify(job, args) {
  const library = await job.library();
  return withSource(job, args.vkey, (vkey) => verifyClaim(job, library, "verify", vkey, args));
}

/** @type {Map<number, {key: Key, calculator: Calculator}>} */
const provers = new Map();

/** @param {number} id */
function proverOf(id) {
  const prover = provers.get(id);
  demand(prover, "the prover is closed");
  return prover;
}

/** @type {(job: Job, args: {id: number, zkey: Origin, shape?: Shape}) => Promise<Pick<Api.Prover, "curve" | "wires" | "publics">>} */
export async function openProver(job, { id, zkey, shape }) {
  await job.library(); // It checks the options, before any download.
  const key = new Key(new Source(zkey), MANY_PROOFS, shape);
  await key.source.open(job);
  await makeRoom(job, key.source.size);
  const { curve, wires, publics } = await key.ready(job);
  provers.set(id, { key, calculator: new Calculator({ files: 1, bytes: Infinity }) });
  return { curve, wires, publics };
}

/** @type {(job: Job, args: {id: number} & Witness) => Promise<Made>} */
export async function prove(job, args) {
  const { key, calculator } = proverOf(args.id);
  return withWitness(job, calculator, args, (witness) => key.prove(job, witness));
}

/** @type {(job: Job, args: {id: number} & Claim) => Promise<boolean>} */
export async function verifyByProver(job, args) {
  const { library, address } = await proverOf(args.id).key.ready(job);
  return verifyClaim(job, library, "key_verify", address, args);
}

/** @type {(job: Job, args: {id: number}) => Promise<void>} */
export async function closeProver(job, { id }) {
  const prover = provers.get(id);
  provers.delete(id);
  await prover?.key.destroy(job);
  await prover?.calculator.unload(job);
}
