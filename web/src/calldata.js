// A proof as the arguments of snarkjs's Solidity verifier.
import { demand, ORDERS, WezkError } from "./common.js";
import { integerOf } from "./numbers.js";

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
  const order = ORDERS[/^bls/i.test(proof.curve) ? "bls12-381" : "bn254"];
  const signals = Array.from(publicSignals, (n, i) => word(`publicSignals[${i}]`, n, order));
  const list = (/** @type {string[]} */ words) => `[${words.join(", ")}]`;
  return `${list(a)},[${list(x)},${list(y)}],${list(c)},[${signals.join(",")}]`;
}
