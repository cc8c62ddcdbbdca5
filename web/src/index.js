// The package's interface, which wezk.d.ts describes. The work itself is done in the worker.
import { copyBytes, originOf } from "./bytes.js";
import { exportSolidityCallData } from "./calldata.js";
import { isRunning, request, stop } from "./client.js";
import { demand } from "./common.js";
import { flattenInput, jsonBytes } from "./numbers.js";
import { checkOptions, withLogger } from "./options.js";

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
 */
const computedWitness = (input, wasm) => ({
  inputs: flattenInput(input),
  wasm: originOf("the circuit's wasm", wasm),
});

/**
 * @param {unknown} publicSignals
 * @param {unknown} proof
 * @param {Api.VerifyOptions} options
 */
const claim = (publicSignals, proof, { insecure }) => ({
  publics: jsonBytes("publicSignals", publicSignals),
  proof: jsonBytes("proof", proof),
  insecure: insecure === true,
});

/** @type {typeof Api.groth16} */
export const groth16 = {
  async prove(zkey, witness, logger, given) {
    const options = withLogger("prove", logger, given);
    return request(
      "proveOnce",
      { zkey: originOf("the key", zkey), ...givenWitness(witness) },
      options,
    );
  },

  async fullProve(input, wasm, zkey, logger, witnessOptions, given) {
    const options = withLogger("prove", logger, given);
    checkOptions("witness", witnessOptions);
    const witness = computedWitness(input, wasm);
    return request("proveOnce", { zkey: originOf("the key", zkey), ...witness }, options);
  },

  async verify(verificationKey, publicSignals, proof, logger, given) {
    const options = withLogger("verify", logger, given);
    demand(
      Object.prototype.toString.call(verificationKey) === "[object Object]",
      "the verifying key must be the object that JSON.parse makes of its file",
    );
    const vkey = jsonBytes("verificationKey", verificationKey);
    return request("verify", { vkey, ...claim(publicSignals, proof, options) }, options);
  },

  exportSolidityCallData,
};

let lastProver = 0;

/** @type {typeof Api.createProver} */
export async function createProver(zkey, given) {
  const options = checkOptions("prove", given);
  const id = ++lastProver;
  const { device, gpuMemory } = options;
  /** @type {Api.Engine} */
  let engine;
  /**
   * A call's options, with the prover's own device and budget, and a listener that keeps `engine`.
   * @type {(options: Api.Options) => Api.Options}
   */
  const onProver = (options) => ({
    ...options,
    device,
    gpuMemory,
    onEngine(used) {
      engine = used;
      options.onEngine?.(used);
    },
  });
  const close = async () => (isRunning() ? request("closeProver", { id }) : undefined);

  const opening = request("openProver", { id, zkey: originOf("the key", zkey) }, onProver(options));
  // A cancellation, or a listener that throws, can come too late to stop the key from loading.
  opening.catch(close).catch(() => {});
  const facts = await opening;
  return {
    ...facts,
    get engine() {
      return engine;
    },
    async prove(witness, given) {
      const options = checkOptions("prove", given);
      return request("prove", { id, ...givenWitness(witness) }, onProver(options));
    },
    async fullProve(input, wasm, given) {
      const options = checkOptions("fullProve", given);
      return request("prove", { id, ...computedWitness(input, wasm) }, onProver(options));
    },
    async verify(publicSignals, proof, given) {
      const options = checkOptions("verify", given);
      return request(
        "verifyByProver",
        { id, ...claim(publicSignals, proof, options) },
        onProver(options),
      );
    },
    close,
  };
}

/** @type {typeof Api.msm} */
export async function msm(curve, points, scalars, options) {
  const { group = 1, montgomery = false, inSubgroup = false } = checkOptions("msm", options);
  const arrays = { points: copyBytes("points", points), scalars: copyBytes("scalars", scalars) };
  return request("msm", { curve, group, montgomery, inSubgroup, ...arrays }, options);
}

/** @type {typeof Api.ntt} */
export async function ntt(curve, scalars, options) {
  const { inverse = false, length, root, shift } = checkOptions("ntt", options);
  const rows = copyBytes("scalars", scalars);
  return request("ntt", { curve, rows, length, inverse, root, shift }, options);
}

/** @type {typeof Api.fft} */
export async function fft(samples, options) {
  demand(samples?.[Symbol.toStringTag] === "Float32Array", "samples must be a Float32Array");
  const { inverse = false, length } = checkOptions("fft", options);
  const rows = copyBytes("samples", samples);
  return new Float32Array((await request("fft", { rows, length, inverse }, options)).buffer);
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
  async hash(data, given) {
    const options = checkOptions("hash", given);
    return request("hash", { ...message(data, options), length: options.length }, options);
  },
  async hashPieces(data, pieceSize, given) {
    const options = checkOptions("hashPieces", given);
    return request("hashPieces", { ...message(data, options), pieceSize }, options);
  },
  async root(data, options) {
    const profile = checkOptions("root", options).profile ?? 64;
    return request("root", { data: originOf("data", data), profile }, options);
  },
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
    checkOptions("tower", options),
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
