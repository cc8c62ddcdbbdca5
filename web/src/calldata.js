// A proof as the arguments of snarkjs's Solidity verifier.
import { demand, ORDERS, WezkError } from "./common.js";
import { integerOf } from "./numbers.js";

/** Each curve's q, the modulus of its coordinates. */
const MODULI = {
  bn254: 0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47n,
  "bls12-381":
    0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaabn,
};

/**
 * @param {string} name
 * @param {unknown} value
 * @param {bigint} bound
 * @param {string} boundName
 */
function word(name, value, bound, boundName) {
  const number = integerOf(name, value);
  if (number < 0n) throw new WezkError("format", `${name} is negative`);
  if (number >= bound) throw new WezkError("format", `${name} is not below ${boundName}`);
  return `"0x${number.toString(16).padStart(64, "0")}"`;
}

/**
 * @param {string} name
 * @param {unknown} numbers
 * @param {bigint} q
 */
function pair(name, numbers, q) {
  demand(Array.isArray(numbers), `${name} must be an array`);
  return [0, 1].map((i) => word(`${name}[${i}]`, numbers[i], q, "the field's modulus"));
}

/** @type {typeof import("./wezk.js").groth16.exportSolidityCallData} */
export async function exportSolidityCallData(proof, publicSignals) {
  const curve = /^bls/i.test(proof?.curve) ? "bls12-381" : "bn254";
  const q = MODULI[curve];
  const a = pair("proof.pi_a", proof?.pi_a, q);
  // Ethereum takes the two halves of a G2 coordinate in the other order.
  const [x, y] = [0, 1].map((i) => pair(`proof.pi_b[${i}]`, proof.pi_b?.[i], q).reverse());
  const c = pair("proof.pi_c", proof.pi_c, q);
  demand(Array.isArray(publicSignals), "publicSignals must be an array");
  const signals = Array.from(publicSignals, (n, i) =>
    word(`publicSignals[${i}]`, n, ORDERS[curve], "the curve's group order"),
  );
  const list = (/** @type {string[]} */ words) => `[${words.join(", ")}]`;
  return `${list(a)},[${list(x)},${list(y)}],${list(c)},[${signals.join(",")}]`;
}
