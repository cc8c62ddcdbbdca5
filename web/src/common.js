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
/** Each curve's q, the modulus of its coordinates. */
export const MODULI = {
  bn254: 0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47n,
  "bls12-381":
    0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaabn,
};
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

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
export function areEqual(a, b) {
  if (a.length !== b.length) return false;
  const words = a.byteOffset % 4 === 0 && b.byteOffset % 4 === 0 ? a.length >>> 2 : 0;
  if (words > 0) {
    const x = new Int32Array(a.buffer, a.byteOffset, words);
    const y = new Int32Array(b.buffer, b.byteOffset, words);
    for (let i = 0; i < words; i++) if (x[i] !== y[i]) return false;
  }
  for (let i = 4 * words; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** @param {Uint8Array[]} pages */
export function joined(pages) {
  if (pages.length === 1) return pages[0];
  const all = new Uint8Array(pages.reduce((length, page) => length + page.length, 0));
  pages.reduce((offset, page) => (all.set(page, offset), offset + page.length), 0);
  return all;
}

/** @param {Uint8Array[]} pages */
export const textOf = (pages) => new TextDecoder().decode(joined(pages));
