// What the two phases of a ceremony share: their arguments, and what they tell the logger.
import { copyBytes, isBytes } from "../bytes.js";
import { request } from "../client.js";
import { demand, WezkError } from "../common.js";
import { withLogger } from "../options.js";
import { writeTo } from "./files.js";

/**
 * @import * as Api from "../wezk.js"
 * @import { Contribution, Step } from "../worker/ceremony.js"
 * @typedef {Api.Logger | null | undefined} Logger
 */

/** @param {Uint8Array} bytes */
const hexOf = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Four rows of four groups, which participants compare with snarkjs's.
 * @param {Logger} logger
 * @param {string} title
 * @param {Uint8Array} hash
 */
export function logHash(logger, title, hash) {
  const rows = hexOf(hash).match(/.{32}/g) ?? [];
  logger?.info?.([title, ...rows.map((row) => row.match(/.{8}/g)?.join(" "))].join("\n\t\t"));
}

/**
 * A contribution's name, which is optional.
 * @param {unknown} name
 */
export function named(name) {
  demand(typeof (name ?? "") === "string", "the name must be a string");
  return { name: String(name ?? "").replaceAll("\0", "\ufffd") };
}

/**
 * It only adds to the host's own generator, so any will do, or none.
 * @param {unknown} entropy
 */
export function withEntropy(entropy) {
  const bytes = isBytes(entropy) ? entropy : new TextEncoder().encode(String(entropy ?? ""));
  return { entropy: copyBytes("the entropy", bytes) };
}

/**
 * The library checks the range of a count, once it is known to fit 32 bits.
 * @param {string} name
 * @param {unknown} value
 */
export function countOf(name, value) {
  demand(/^\d{1,9}$/.test(String(value)), `${name} must be a whole number, not ${String(value)}`);
  return Number(value);
}

/**
 * @param {unknown} hex
 * @param {unknown} exponent
 */
export function beaconOf(hex, exponent) {
  const pairs =
    typeof hex === "string" && /^(?:0x)?((?:[0-9a-f]{2})+)$/i.exec(hex)?.[1].match(/../g);
  demand(pairs, "the beacon must be a string of whole bytes in hexadecimal");
  return {
    beacon: Uint8Array.from(pairs, (pair) => parseInt(pair, 16)),
    exponent: countOf("numIterationsExp", exponent),
  };
}

/** These write all that their first file has and more, so they may replace it. */
const EXTENDING = /^(ptau|zkey) (contribute|import|prepare|convert)$/;

/**
 * Take a step that writes a file.
 * @param {Step} step
 * @param {Api.Destination} out
 * @param {Logger} logger
 * @param {Api.CeremonyVerifyOptions | undefined} given
 */
export async function takeStep(step, out, logger, given) {
  const options = withLogger(step.step === "zkey new" ? "verify" : "other", logger, given);
  const insecure = options.insecure === true;
  const extendsFile = EXTENDING.test(step.step) && !step.noPoints;
  const inputs = extendsFile ? [step.other] : [step.file, step.other];
  const written = await writeTo(out, { isSecret: false, inputs }, (target) =>
    request("takeStep", { ...step, target, insecure }, options),
  );
  return written.value;
}

/**
 * @param {Logger} logger
 * @param {Contribution} contribution
 */
function logContribution(logger, { number, name, hash, beacon, exponent }) {
  // The name comes from the file, and must not pass for more lines.
  logHash(logger, `contribution #${number} ${name.replace(/\p{Cc}/gu, "?")}:`, hash);
  if (beacon.length === 0) return;
  logger?.info?.(`Beacon generator: ${hexOf(beacon)}`);
  logger?.info?.(`Beacon iterations Exp: ${exponent}`);
}

/**
 * @param {Parameters<typeof request<"verifyCeremony">>[1]} files
 * @param {Logger} logger
 * @param {Api.CeremonyVerifyOptions | undefined} given
 */
export async function verifyCeremony(files, logger, given) {
  const options = withLogger("verify", logger, given);
  const history = await request("verifyCeremony", files, options);
  if (!history) return false;
  if (history.every(({ beacon }) => beacon.length > 0) && options.insecure !== true)
    throw new WezkError(
      "insecure",
      "every contribution is a beacon, so the secrets are public and anyone can forge proofs; " +
        "add a contribution, or for development use the insecure option ({ insecure: true })",
    );
  if (files.key) logHash(options.logger, "Circuit Hash: ", history[0].challenge);
  for (const contribution of history.reverse()) {
    logContribution(options.logger, contribution);
    if (!files.key) logHash(options.logger, "Next Challenge: ", contribution.nextChallenge);
  }
  options.logger?.info?.(files.key ? "ZKey Ok!" : "Powers of Tau Ok!");
  return true;
}
