// Proofs from bellman's parameters, in bellman's own bytes.
import { copyBytes, originOf } from "./bytes.js";
import { request } from "./client.js";
import { demand, SCALAR_BYTES } from "./common.js";
import { jsonBytes } from "./numbers.js";
import { checkOptions } from "./options.js";
import { openProver, parseProof } from "./prover.js";

/** @import * as Api from "./wezk.js" */

/**
 * @param {string} name
 * @param {ArrayLike<boolean | number>} flags
 */
function bitmapOf(name, flags) {
  const bitmap = new Uint8Array(Math.ceil(flags.length / 8));
  for (let wire = 0; wire < flags.length; wire++) {
    const bit = typeof flags[wire] === "boolean" ? Number(flags[wire]) : flags[wire];
    demand(bit === 0 || bit === 1, `${name} must have true or false, or 1 or 0, for each wire`);
    bitmap[wire >> 3] |= bit << (wire & 7);
  }
  return bitmap;
}

/**
 * @param {Api.BellmanCircuit} circuit
 * @returns {import("./worker/key.js").Shape}
 */
function shapeOf(circuit) {
  const { r1cs, aDensity, bDensity } = Object(circuit);
  if (r1cs) return { r1cs: originOf("the circuit", r1cs) };
  demand(
    aDensity?.length > 0 && aDensity.length === bDensity?.length,
    "the circuit must be { r1cs }, or { aDensity, bDensity } with a flag in each for every wire",
  );
  return {
    aDensity: bitmapOf("aDensity", aDensity),
    bDensity: bitmapOf("bDensity", bDensity),
    wires: aDensity.length,
  };
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function copyScalars(name, value) {
  const bytes = copyBytes(name, value);
  demand(
    bytes.length % SCALAR_BYTES === 0,
    `${name} has ${bytes.length} bytes, which is not a multiple of ${SCALAR_BYTES}`,
  );
  return bytes;
}

/**
 * @param {Api.Source | Api.Assignment} given
 * @param {boolean} needsRows
 */
function witnessOf(given, needsRows) {
  const { witness, a, b } = Object(given);
  demand(
    (witness && a && b) || !(needsRows || a || b),
    "without the circuit's r1cs, a proof needs { witness, a, b }; neither row comes alone",
  );
  if (!witness) return { witness: originOf("the witness", /** @type {Api.Source} */ (given)) };
  const scalars = copyScalars("witness", witness);
  if (!a) return { scalars };
  const rows = { a: copyScalars("a", a), b: copyScalars("b", b) };
  demand(rows.a.length === rows.b.length, "a and b must have the same number of rows");
  return { scalars, ...rows };
}

/**
 * @param {unknown} publicSignals
 * @param {Api.Bytes} proof
 * @param {Api.VerifyOptions} options
 */
const claim = (publicSignals, proof, { insecure }) => ({
  publics: jsonBytes("publicSignals", publicSignals),
  proof: copyBytes("proof", proof),
  insecure: insecure === true,
});

/** @type {typeof Api.bellman} */
export const bellman = {
  async createProver(parameters, circuit, options) {
    const shape = shapeOf(circuit);
    const { prover, call } = await openProver(parameters, options, shape);
    /** @type {Pick<Api.BellmanProver, "prove" | "verify">} */
    const methods = {
      async prove(witness, options) {
        const args = witnessOf(witness, !shape.r1cs);
        return parseProof(await call("prove", args, checkOptions("prove", options)));
      },
      async verify(publicSignals, proof, given) {
        const options = checkOptions("verify", given);
        return call("verifyByProver", claim(publicSignals, proof, options), options);
      },
    };
    return Object.assign(prover, methods);
  },

  async verify(key, publicSignals, proof, given) {
    const options = checkOptions("verify", given);
    const vkey = originOf("the verifying key", key);
    return request("verify", { vkey, ...claim(publicSignals, proof, options) }, options);
  },
};
