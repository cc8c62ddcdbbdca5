// What both sides of the worker's boundary use.

export class WezkError extends Error {
  name = "WezkError";

  /**
   * @param {import("./wezk.js").ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * Refuse an argument, with this complaint, unless the condition holds.
 * @param {unknown} condition
 * @param {string} complaint
 * @returns {asserts condition}
 */
export function demand(condition, complaint) {
  if (!condition) throw new WezkError("argument", complaint);
}

/**
 * The position of an argument among those allowed.
 * @param {string} name
 * @param {unknown} value
 * @param {readonly unknown[]} choices
 */
export function choose(name, value, choices) {
  const index = choices.indexOf(value);
  const list = choices.map((choice) => JSON.stringify(choice)).join(", ");
  demand(index >= 0, `${name} must be one of ${list}, not ${String(value)}`);
  return index;
}

/** @type {import("./wezk.js").Engine} */
export const CPU = { kind: "cpu", name: "CPU" };

/** In the order of wezk_curve, which counts from 1. */
export const CURVES = /** @type {const} */ (["bn254", "bls12-381"]);
/** Each curve's r, the number of scalars. */
export const ORDERS = {
  bn254: 0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001n,
  "bls12-381": 0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001n,
};
export const SCALAR_BYTES = 32;

/**
 * @param {bigint} value  not negative, and small enough
 * @param {number} length
 */
export function toBytes(value, length) {
  return Uint8Array.from({ length }, (_, i) => Number((value >> BigInt(8 * i)) & 255n));
}

/** @param {Uint8Array} bytes */
export function fromBytes(bytes) {
  return bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);
}
