// The functions on arrays.
import { copyBytes, originOf } from "./bytes.js";
import { request } from "./client.js";
import { demand } from "./common.js";
import { checkOptions } from "./options.js";

/** @import * as Api from "./wezk.js" */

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
    checkOptions("other", options),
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
