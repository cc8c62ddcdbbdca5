// The package's interface, which wezk.d.ts describes. The work itself is done in the worker.
import { copyBytes, flattenInput, jsonBytes, originOf } from "./arguments.js";
import { isRunning, request, stop } from "./client.js";
import { demand } from "./common.js";

export { WezkError } from "./common.js";

/** @import * as Api from "./wezk.js" */

/** @type {typeof Api.adapter} */
export const adapter = () => request("adapter", {});

/** @type {typeof Api.shutdown} */
export const shutdown = () => stop(new DOMException("wezk was shut down", "AbortError"));

/** @param {Api.Source} witness */
const givenWitness = (witness) => ({ witness: originOf("the witness", witness) });

/**
 * @param {Api.CircuitSignals} input
 * @param {Api.Source} wasm
 * @param {Api.WitnessOptions | null} [options]
 */
const computedWitness = (input, wasm, options) => ({
  inputs: flattenInput(input),
  wasm: originOf("the circuit's wasm", wasm),
  sanityCheck: Boolean(options?.sanityCheck),
});

/**
 * @param {unknown} publicSignals
 * @param {unknown} proof
 */
const claim = (publicSignals, proof) => ({
  publics: jsonBytes(publicSignals),
  proof: jsonBytes(proof),
});

/** @type {typeof Api.groth16} */
export const groth16 = {
  prove: async (zkey, witness, logger, options) =>
    request(
      "proveOnce",
      { zkey: originOf("the key", zkey), ...givenWitness(witness) },
      { ...options, logger },
    ),

  fullProve: async (input, wasm, zkey, logger, witnessOptions, options) =>
    request(
      "proveOnce",
      { zkey: originOf("the key", zkey), ...computedWitness(input, wasm, witnessOptions) },
      { ...options, logger },
    ),

  verify: async (verificationKey, publicSignals, proof, logger) =>
    request(
      "verify",
      { vkey: jsonBytes(verificationKey), ...claim(publicSignals, proof) },
      { logger },
    ),

  async exportSolidityCallData({ pi_a, pi_b, pi_c }, publicSignals) {
    /** @param {string[]} numbers */
    const words = (numbers) =>
      numbers.map((n) => `"0x${BigInt(n).toString(16).padStart(64, "0")}"`);
    /** @param {string[]} numbers */
    const pair = ([first, second]) => `[${words([first, second]).join(", ")}]`;
    const [x, y] = pi_b.map(([c0, c1]) => pair([c1, c0]));
    return `${pair(pi_a)},[${x},${y}],${pair(pi_c)},[${words(publicSignals).join(",")}]`;
  },
};

let lastProver = 0;

/** @type {typeof Api.createProver} */
export async function createProver(zkey, options) {
  const id = ++lastProver;
  const { device, gpuMemory } = options ?? {};
  /** @type {Api.Engine} */
  let engine;
  /** @type {(given?: Api.Options) => Api.Options} */
  const tracking = (given) => ({
    ...given,
    device,
    gpuMemory,
    onEngine(used) {
      engine = used;
      given?.onEngine?.(used);
    },
  });
  const close = async () => (isRunning() ? request("closeProver", { id }) : undefined);

  const opening = request("openProver", { id, zkey: originOf("the key", zkey) }, tracking(options));
  // A cancellation, or a listener that throws, can come too late to stop the key from loading.
  opening.catch(close).catch(() => {});
  const facts = await opening;
  return {
    ...facts,
    get engine() {
      return engine;
    },
    prove: async (witness, given) =>
      request("prove", { id, ...givenWitness(witness) }, tracking(given)),
    fullProve: async (input, wasm, given) =>
      request("prove", { id, ...computedWitness(input, wasm, given) }, tracking(given)),
    verify: async (publicSignals, proof, given) =>
      request("verifyByProver", { id, ...claim(publicSignals, proof) }, tracking(given)),
    close,
  };
}

/** @type {typeof Api.msm} */
export async function msm(curve, points, scalars, options) {
  const { group = 1, montgomery = false, inSubgroup = false } = options ?? {};
  const arrays = { points: copyBytes("points", points), scalars: copyBytes("scalars", scalars) };
  return request("msm", { curve, group, montgomery, inSubgroup, ...arrays }, options);
}

/** @type {typeof Api.ntt} */
export async function ntt(curve, scalars, options) {
  const { inverse = false, length, root, shift } = options ?? {};
  return request(
    "ntt",
    { curve, rows: copyBytes("scalars", scalars), length, inverse, root, shift },
    options,
  );
}

/** @type {typeof Api.fft} */
export async function fft(samples, options) {
  demand(samples?.[Symbol.toStringTag] === "Float32Array", "samples must be a Float32Array");
  const { inverse = false, length } = options ?? {};
  const rows = await request(
    "fft",
    { rows: copyBytes("samples", samples), length, inverse },
    options,
  );
  return new Float32Array(rows.buffer);
}

/**
 * @param {Api.Bytes} data
 * @param {Api.HashOptions} options
 */
const message = (data, { profile = 64, key, context }) => ({
  data: copyBytes("data", data),
  key: key === undefined ? key : copyBytes("key", key),
  profile,
  context,
});

/** @type {typeof Api.hemera} */
export const hemera = {
  hash: async (data, options) =>
    request("hash", { ...message(data, options ?? {}), length: options?.length }, options),
  hashPieces: async (data, pieceSize, options) =>
    request("hashPieces", { ...message(data, options ?? {}), pieceSize }, options),
  root: async (data, options) =>
    request("root", { data: originOf("data", data), profile: options?.profile ?? 64 }, options),
};

/**
 * @param {string} operation
 * @param {Api.TowerField} field
 * @param {Api.Bytes} a
 * @param {{b?: Uint8Array, exponent?: bigint, to?: Api.Basis}} rest
 * @param {Api.Options} [options]
 */
const inTower = (operation, field, a, rest, options) =>
  request(
    "tower",
    { operation, basis: field?.basis, bits: field?.bits, a: copyBytes("a", a), ...rest },
    options,
  );

/** @type {typeof Api.tower} */
export const tower = {
  add: async (field, a, b, options) => inTower("add", field, a, { b: copyBytes("b", b) }, options),
  mul: async (field, a, b, options) => inTower("mul", field, a, { b: copyBytes("b", b) }, options),
  square: async (field, a, options) => inTower("square", field, a, {}, options),
  invert: async (field, a, options) => inTower("invert", field, a, {}, options),
  pow: async (field, a, exponent, options) => inTower("pow", field, a, { exponent }, options),
  convert: async (field, a, to, options) => inTower("convert", field, a, { to }, options),
};
