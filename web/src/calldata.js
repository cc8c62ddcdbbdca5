// A proof as the arguments of the Solidity verifier, as wezk_calldata_write has them.
import { demand, MODULI, ORDERS, WezkError } from "./common.js";
import { integerOf } from "./numbers.js";

const WORD = 1n << 256n;

/**
 * A number below a bound, in as many of the EVM's words as that bound needs.
 * @param {string} name
 * @param {unknown} value
 * @param {bigint} bound
 * @param {string} boundName
 */
function words(name, value, bound, boundName) {
  const number = integerOf(name, value);
  if (number < 0n) throw new WezkError("format", `${name} is negative`);
  if (number >= bound) throw new WezkError("format", `${name} is not below ${boundName}`);
  const parts = bound > WORD ? [number / WORD, number % WORD] : [number];
  return parts.map((part) => `"0x${part.toString(16).padStart(64, "0")}"`).join(", ");
}

/**
 * @param {string} name
 * @param {unknown} numbers
 * @param {bigint} q
 */
function pair(name, numbers, q) {
  demand(Array.isArray(numbers), `${name} must be an array`);
  return [0, 1].map((i) => words(`${name}[${i}]`, numbers[i], q, "the field's modulus"));
}

/** @type {typeof import("./wezk.js").groth16.exportSolidityCallData} */
export async function exportSolidityCallData(proof, publicSignals) {
  const curve = /^bls/i.test(proof?.curve) ? "bls12-381" : "bn254";
  const q = MODULI[curve];
  const a = pair("proof.pi_a", proof?.pi_a, q);
  const [x, y] = [0, 1].map((i) => pair(`proof.pi_b[${i}]`, proof.pi_b?.[i], q));
  // On BN254, Ethereum takes the two halves of a G2 coordinate in the other order.
  if (curve === "bn254") for (const coordinate of [x, y]) coordinate.reverse();
  const c = pair("proof.pi_c", proof.pi_c, q);
  demand(Array.isArray(publicSignals), "publicSignals must be an array");
  const signals = Array.from(publicSignals, (n, i) =>
    words(`publicSignals[${i}]`, n, ORDERS[curve], "the curve's group order"),
  );
  const list = (/** @type {string[]} */ items) => `[${items.join(", ")}]`;
  return `${list(a)},[${list(x)},${list(y)}],${list(c)},[${signals.join(",")}]`;
}
