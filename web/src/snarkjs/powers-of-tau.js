// snarkjs's functions for the first phase of a ceremony.
import { originOf } from "../bytes.js";
import { request } from "../client.js";
import { demand } from "../common.js";
import { checkOptions, withLogger } from "../options.js";
import {
  beaconOf,
  countOf,
  logHash,
  named,
  takeStep,
  verifyCeremony,
  withEntropy,
} from "./ceremony.js";
import { lookUp } from "./curves.js";
import { contentsOf } from "./files.js";

/**
 * @import * as Api from "../wezk.js"
 * @import { Step } from "../worker/ceremony.js"
 */

/** @param {Api.Source} ptau */
const powers = (ptau) => originOf("the powers of tau", ptau);

/** @type {typeof takeStep} */
async function addRecord(step, out, logger, options) {
  const made = await takeStep(step, out, logger, options);
  logHash(logger, "Contribution Response Hash imported: ", made.hash);
  if (step.noPoints)
    made.nextChallenge.fill(0xff); // The record has that for a hash not yet known.
  else logHash(logger, "Next Challenge Hash: ", made.nextChallenge);
  return made;
}

/** @type {typeof Api.powersOfTau} */
export const powersOfTau = {
  async newAccumulator(curve, power, out, logger, options) {
    const size = { curve: lookUp(curve).id, power: countOf("the power", power) };
    const { nextChallenge } = await takeStep({ step: "ptau new", ...size }, out, logger, options);
    logHash(logger, "First Contribution Hash:", nextChallenge);
    return nextChallenge;
  },

  async contribute(old, out, name, entropy, logger, options) {
    const args = { file: powers(old), ...named(name), ...withEntropy(entropy) };
    return (await addRecord({ step: "ptau contribute", ...args }, out, logger, options)).hash;
  },

  async beacon(old, out, name, hex, exponent, logger, options) {
    const args = { file: powers(old), ...named(name), ...beaconOf(hex, exponent) };
    return (await addRecord({ step: "ptau contribute", ...args }, out, logger, options)).hash;
  },

  async exportChallenge(ptau, out, logger, options) {
    const last = await takeStep({ step: "ptau export", file: powers(ptau) }, out, logger, options);
    logHash(logger, "Last Response Hash: ", last.hash);
    logHash(logger, "New Challenge Hash: ", last.nextChallenge);
    return last.nextChallenge;
  },

  async challengeContribute(curve, challenge, out, entropy, logger, options) {
    const file = originOf("the challenge", challenge);
    const args = { curve: lookUp(curve).id, file, ...withEntropy(entropy) };
    const made = await takeStep({ step: "ptau respond", ...args }, out, logger, options);
    logHash(logger, "Claimed Previous Response Hash: ", made.previousResponse);
    logHash(logger, "Current Challenge Hash: ", made.challenge);
    logHash(logger, "Contribution Response Hash: ", made.hash);
  },

  async importResponse(old, response, out, name, importPoints, logger, options) {
    const files = { file: powers(old), other: originOf("the response", response) };
    /** @type {Step} */
    const step = { step: "ptau import", ...files, ...named(name), noPoints: !importPoints };
    return (await addRecord(step, out, logger, options)).nextChallenge;
  },

  async preparePhase2(old, out, logger, options) {
    await takeStep({ step: "ptau prepare", file: powers(old) }, out, logger, options);
  },

  async convert(old, out, logger, options) {
    await takeStep({ step: "ptau convert", file: powers(old) }, out, logger, options);
  },

  async truncate(ptau, prefix, logger, options) {
    demand(typeof prefix === "string", "the template must be the start of a path");
    const most = await request(
      "powerOf",
      { ptau: powers(ptau) },
      withLogger("other", logger, options),
    );
    for (let power = 1; power < most; power++) {
      const out = `${prefix}${String(power).padStart(2, "0")}.ptau`;
      await takeStep({ step: "ptau truncate", file: powers(ptau), power }, out, logger, options);
    }
    return true;
  },

  verify: async (ptau, logger, options) => verifyCeremony({ ptau: powers(ptau) }, logger, options),

  exportJson: async (ptau, _verbose, options) =>
    contentsOf("ptau", ptau, checkOptions("other", options)),
};
