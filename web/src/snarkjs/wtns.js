// snarkjs's functions on witnesses.
import { originOf } from "../bytes.js";
import { request } from "../client.js";
import { flattenInput } from "../numbers.js";
import { checkOptions, withLogger } from "../options.js";
import { contentsOf, writeTo } from "./files.js";

/** @import * as Api from "../wezk.js" */

/**
 * What the worker computes a witness from.
 * @param {Api.CircuitSignals} input
 * @param {Api.Source} wasm
 */
export const computation = (input, wasm) => ({
  inputs: flattenInput(input),
  wasm: originOf("the circuit's wasm", wasm),
});

/** @type {typeof Api.wtns.calculate} */
async function calculate(input, wasm, out, given) {
  const options = checkOptions("fullProve", given);
  const args = computation(input, wasm);
  await writeTo(out, { isSecret: true, inputs: [args.wasm] }, (target) =>
    request("writeWitness", { ...args, target }, options),
  );
}

/** @type {typeof Api.wtns} */
export const wtns = {
  calculate,

  // The signals that snarkjs would log are never reported by a circuit.wasm of circom 2.
  debug: async (input, wasm, out, _sym, _options, logger) =>
    calculate(input, wasm, out, withLogger("other", logger, {})),

  async check(r1cs, witness, logger, options) {
    const args = {
      r1cs: originOf("the circuit", r1cs),
      witness: originOf("the witness", witness),
    };
    return request("checkWitness", args, withLogger("other", logger, options));
  },

  async exportJson(witness, options) {
    return (await contentsOf("wtns", witness, checkOptions("other", options))).map(BigInt);
  },
};
