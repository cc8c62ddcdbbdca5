// Proving and verifying, in snarkjs's forms.
import { originOf } from "./bytes.js";
import { exportSolidityCallData } from "./calldata.js";
import { request } from "./client.js";
import { demand } from "./common.js";
import { jsonBytes } from "./numbers.js";
import { checkOptions, withLogger } from "./options.js";
import { openProver, parseProof } from "./prover.js";
import { computation } from "./snarkjs/wtns.js";

/** @import * as Api from "./wezk.js" */

/** @param {Api.Source} witness */
const givenWitness = (witness) => ({ witness: originOf("the witness", witness) });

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
    const args = { zkey: originOf("the key", zkey), ...givenWitness(witness) };
    return parseProof(await request("proveOnce", args, options));
  },

  async fullProve(input, wasm, zkey, logger, witnessOptions, given) {
    const options = withLogger("prove", logger, given);
    checkOptions("witness", witnessOptions);
    const witness = computation(input, wasm);
    const args = { zkey: originOf("the key", zkey), ...witness };
    return parseProof(await request("proveOnce", args, options));
  },

  async verify(verificationKey, publicSignals, proof, logger, given) {
    const options = withLogger("verify", logger, given);
    demand(
      /^\[object (Object|Module)\]$/.test(Object.prototype.toString.call(verificationKey)),
      "the verifying key must be the object that JSON.parse makes of its file",
    );
    const vkey = jsonBytes("verificationKey", verificationKey);
    return request("verify", { vkey, ...claim(publicSignals, proof, options) }, options);
  },

  exportSolidityCallData,
};

/** @type {typeof Api.createProver} */
export async function createProver(zkey, options) {
  const { prover, call } = await openProver(zkey, options);
  /** @type {Pick<Api.Prover, "prove" | "fullProve" | "verify">} */
  const methods = {
    prove: async (witness, options) =>
      parseProof(await call("prove", givenWitness(witness), checkOptions("prove", options))),
    fullProve: async (input, wasm, options) =>
      parseProof(await call("prove", computation(input, wasm), checkOptions("fullProve", options))),
    async verify(publicSignals, proof, given) {
      const options = checkOptions("verify", given);
      return call("verifyByProver", claim(publicSignals, proof, options), options);
    },
  };
  return Object.assign(prover, methods);
}
