// Proving and verifying the chosen files. Each failure names the file at fault.
import { createProver, groth16, WezkError } from "wezk";
import { demandUnchanged, readJson } from "./files.js";

/**
 * @import { CallOptions, Options, Prover, Stage } from "wezk"
 * @import { Chosen, Role } from "./files.js"
 * @typedef {Record<Role, Chosen>} Files  with those that the work needs
 * @typedef {Awaited<ReturnType<typeof prove>>} Made
 */

/** @type {{prover: Prover, key: File, device: Options["device"]} | undefined} kept for the next proof */
let resident;

export function forgetKey() {
  resident?.prover.close().catch(() => {}); // A key whose worker has gone is freed already.
  resident = undefined;
}

/** @type {(key: File, options: Options) => Promise<Prover>} */
async function proverFor(key, options) {
  if (resident?.key === key && resident.device === options.device) return resident.prover;
  forgetKey();
  resident = { prover: await createProver(key, options), key, device: options.device };
  return resident.prover;
}

/**
 * A fault of the device or of memory is no file's.
 * @type {(error: unknown, culprit: Chosen) => unknown}
 */
function blame(error, { file }) {
  if (!(error instanceof WezkError) || ["device", "memory", "internal"].includes(error.code))
    return error;
  return new WezkError(error.code, `${file.name}: ${error.message}`);
}

/** @param {unknown} error */
export function isForgeable(error) {
  return error instanceof WezkError && error.code === "insecure";
}

/**
 * @param {Files} files
 * @param {Options} options
 */
export async function prove({ key, witness, inputs, circuit }, { device, signal, onProgress }) {
  const used = witness ? [key, witness] : [key, inputs, circuit];
  await Promise.all(used.map(demandUnchanged));
  /** @type {Stage} */
  let stage = "key";
  /** @type {CallOptions} */
  const options = {
    signal,
    onProgress(progress) {
      stage = progress.stage;
      onProgress?.(progress);
    },
  };
  try {
    const signals = witness ? undefined : await readJson(inputs.file);
    const prover = await proverFor(key.file, { ...options, device });
    stage = witness ? "prove" : "witness";
    const { proof, publicSignals } = await (witness
      ? prover.prove(witness.file, options)
      : prover.fullProve(signals, circuit.file, options));
    // The prover has verified the proof. This asks whether that means anything under this key.
    const forgeable = await prover.verify(publicSignals, proof, { signal }).then(
      () => false,
      (error) => isForgeable(error) || Promise.reject(error),
    );
    return { proof, publicSignals, forgeable, used, engine: prover.engine };
  } catch (error) {
    // The worker has crashed, and taken the prover with it.
    if (error instanceof WezkError && error.code === "internal") forgetKey();
    await Promise.all(used.map(demandUnchanged));
    const ofCircuit = error instanceof WezkError && error.code === "format";
    throw blame(error, stage === "key" ? key : (witness ?? (ofCircuit ? circuit : inputs)));
  }
}

/**
 * Rejects unless the proof holds.
 * @param {Files} files
 * @param {CallOptions & {insecure: boolean}} options
 */
export async function verify({ vkey, publics, proof }, options) {
  const used = [vkey, publics, proof];
  await Promise.all(used.map(demandUnchanged));
  const [key, signals, points] = await Promise.all(used.map(({ file }) => readJson(file)));
  let reason = "";
  const logger = { error: (/** @type {string} */ line) => (reason = line) };
  const holds = await groth16.verify(key, signals, points, logger, options).catch((error) => {
    throw blame(error, vkey);
  });
  if (!holds)
    throw new Error(`${proof.file.name} is not a valid proof of ${publics.file.name}. ${reason}`);
}
