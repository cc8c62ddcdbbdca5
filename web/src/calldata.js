// A proof as the arguments of snarkjs's Solidity verifier.
import { demand, WezkError } from "./common.js";
import { integerOf } from "./numbers.js";

/** Each curve's r, the number of scalars. */
const BN254_ORDER = 0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001n;
const BLS12_381_ORDER = 0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001n;

/**
 * @param {string} name
 * @param {unknown} value
 * @param {bigint} [order]  of a public signal
 */
function word(name, value, order) {
  const number = integerOf(name, value);
  if (number < 0n) throw new WezkError("format", `${name} is negative`);
  if (order && number >= order)
    throw new WezkError("format", `${name} is not below the curve's group order`);
  return `"0x${number.toString(16).padStart(64, "0")}"`;
}

/**
 * @param {string} name
 * @param {unknown} numbers
 */
function pair(name, numbers) {
  demand(Array.isArray(numbers), `${name} must be an array`);
  return [0, 1].map((i) => word(`${name}[${i}]`, numbers[i]));
}

/** @type {typeof import("./wezk.js").groth16.exportSolidityCallData} */
export async function exportSolidityCallData(proof, publicSignals) {
  const a = pair("proof.pi_a", proof?.pi_a);
  // Ethereum takes the two halves of a G2 coordinate in the other order.
  const [x, y] = [0, 1].map((i) => pair(`proof.pi_b[${i}]`, proof.pi_b?.[i]).reverse());
  const c = pair("proof.pi_c", proof.pi_c);
  demand(Array.isArray(publicSignals), "publicSignals must be an array");
  const order = /^bls/i.test(proof.curve) ? BLS12_381_ORDER : BN254_ORDER;
  const signals = Array.from(publicSignals, (n, i) => word(`publicSignals[${i}]`, n, order));
  const list = (/** @type {string[]} */ words) => `[${words.join(", ")}]`;
  return `${list(a)},[${list(x)},${list(y)}],${list(c)},[${signals.join(",")}]`;
}
