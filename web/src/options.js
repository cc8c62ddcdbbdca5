// The options that each call takes. One that is misspelt or misplaced must not pass for its default.
import { demand } from "./common.js";

const CALL = ["device", "gpuMemory", "logger", "onEngine", "onProgress", "signal"];

/** Those of snarkjs 0.7.6, for its prover and for its witness calculator. */
const SNARKJS_PROVER = ["singleThread"];
const SNARKJS_WITNESS = [
  "sanityCheck",
  "memorySize",
  "sym",
  "logGetSignal",
  "logSetSignal",
  "logStartComponent",
  "logFinishComponent",
];

const NAMES = {
  prove: [...CALL, "threads", ...SNARKJS_PROVER],
  // snarkjs's callers often give one object for both of its places.
  witness: [...SNARKJS_WITNESS, ...SNARKJS_PROVER],
  fullProve: [...CALL, ...SNARKJS_PROVER, ...SNARKJS_WITNESS],
  verify: [...CALL, "insecure"],
  msm: [...CALL, "group", "montgomery", "inSubgroup"],
  ntt: [...CALL, "inverse", "length", "root", "shift"],
  fft: [...CALL, "inverse", "length"],
  hash: [...CALL, "profile", "key", "context", "length"],
  hashPieces: [...CALL, "profile", "key", "context"],
  root: [...CALL, "profile"],
  other: CALL,
};

/** Any other type would be read by its truth, and the string "false" is true. */
const BOOLEANS = ["insecure", "inverse", "montgomery", "inSubgroup"];

/**
 * @template {object} Given
 * @param {keyof typeof NAMES} call
 * @param {Given | null | undefined} given
 * @returns {Partial<Given>}
 */
export function checkOptions(call, given) {
  if (!given) return {};
  const what = call === "witness" ? "witness option" : "option";
  demand(
    Object.prototype.toString.call(given) === "[object Object]",
    `the ${what}s must be an object of names and values`,
  );
  const names = NAMES[call];
  for (const [name, value] of Object.entries(given)) {
    demand(names.includes(name), `unknown ${what} "${name}"; this call takes ${names.join(", ")}`);
    if (BOOLEANS.includes(name))
      demand(typeof (value ?? false) === "boolean", `${name} must be true or false`);
  }
  return given;
}

/**
 * The options of a call that, like snarkjs's, has a logger before them.
 * @template {import("./wezk.js").Options} Given
 * @param {keyof typeof NAMES} call
 * @param {import("./wezk.js").Logger | null | undefined} logger
 * @param {Given | null | undefined} given
 * @returns {Partial<Given>}
 */
export function withLogger(call, logger, given) {
  const options = checkOptions(call, given);
  if (!logger) return options;
  const logs = ["debug", "info", "warn", "error"].some((level) => level in Object(logger));
  demand(
    logs || Object.keys(logger).length === 0,
    "the logger has no debug, info or error method; options come after it, and it may be null",
  );
  return { ...options, logger };
}
