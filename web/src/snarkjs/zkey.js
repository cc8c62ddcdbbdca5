// snarkjs's functions on proving keys, which are the second phase of a ceremony.
import { originOf } from "../bytes.js";
import { request } from "../client.js";
import { demand, textOf } from "../common.js";
import { checkOptions, withLogger } from "../options.js";
import { beaconOf, logHash, named, takeStep, verifyCeremony, withEntropy } from "./ceremony.js";
import { lookUp } from "./curves.js";
import { contentsOf } from "./files.js";

/** @import * as Api from "../wezk.js" */

/** In templates/verifier_groth16.sol.ejs, which tools read and then hand back. */
const OUR_TEMPLATE = "wezk's own verifier";

/** @param {Api.Source} zkey */
const keyOf = (zkey) => originOf("the key", zkey);

/** @type {(...args: Parameters<typeof takeStep>) => Promise<Uint8Array>} */
async function contribute(step, out, logger, options) {
  const { challenge, hash } = await takeStep(step, out, logger, options);
  if (step.step === "zkey contribute" && !step.beacon) logHash(logger, "Circuit Hash: ", challenge);
  logHash(logger, "Contribution Hash: ", hash);
  return hash;
}

/**
 * @param {Api.Source} zkey
 * @param {boolean} asContract
 * @param {Api.VerifyOptions} options
 */
async function exportVkey(zkey, asContract, options) {
  const args = { zkey: keyOf(zkey), asContract, insecure: options.insecure === true };
  return textOf((await request("exportVkey", args, options)).pages);
}

/** @type {typeof Api.zKey} */
export const zKey = {
  async newZKey(r1cs, ptau, out, logger, options) {
    const files = {
      file: originOf("the circuit", r1cs),
      other: originOf("the powers of tau", ptau),
    };
    const { challenge } = await takeStep({ step: "zkey new", ...files }, out, logger, options);
    logHash(logger, "Circuit hash: ", challenge);
    return challenge;
  },

  async contribute(old, out, name, entropy, logger, options) {
    const args = { file: keyOf(old), ...named(name), ...withEntropy(entropy) };
    return contribute({ step: "zkey contribute", ...args }, out, logger, options);
  },

  async beacon(old, out, name, hex, exponent, logger, options) {
    const args = { file: keyOf(old), ...named(name), ...beaconOf(hex, exponent) };
    return contribute({ step: "zkey contribute", ...args }, out, logger, options);
  },

  async exportBellman(zkey, out, logger, options) {
    await takeStep({ step: "zkey export", file: keyOf(zkey) }, out, logger, options);
  },

  async bellmanContribute(curve, challenge, out, entropy, logger, options) {
    const file = originOf("the challenge", challenge);
    const args = { curve: lookUp(curve).id, file, ...withEntropy(entropy) };
    return contribute({ step: "zkey respond", ...args }, out, logger, options);
  },

  async importBellman(old, response, out, name, logger, options) {
    const args = { file: keyOf(old), other: originOf("the response", response), ...named(name) };
    await takeStep({ step: "zkey import", ...args }, out, logger, options);
    return true;
  },

  async verifyFromR1cs(r1cs, ptau, zkey, logger, options) {
    const start = {
      r1cs: originOf("the circuit", r1cs),
      ptau: originOf("the powers of tau", ptau),
    };
    return verifyCeremony({ ...start, key: keyOf(zkey) }, logger, options);
  },

  async verifyFromInit(initial, ptau, zkey, logger, options) {
    const start = { initial: keyOf(initial), ptau: originOf("the powers of tau", ptau) };
    return verifyCeremony({ ...start, key: keyOf(zkey) }, logger, options);
  },

  exportJson: async (zkey, options) => contentsOf("zkey", zkey, checkOptions("other", options)),

  exportVerificationKey: async (zkey, logger, options) =>
    JSON.parse(await exportVkey(zkey, false, withLogger("verify", logger, options))),

  async exportSolidityVerifier(zkey, templates, logger, options) {
    demand(
      String(templates?.groth16 ?? OUR_TEMPLATE).includes(OUR_TEMPLATE),
      "wezk writes a contract of its own and fills in no template; leave the templates out, or " +
        "give yours to ejs.render with the result of zKey.exportVerificationKey",
    );
    return exportVkey(zkey, true, withLogger("verify", logger, options));
  },
};
