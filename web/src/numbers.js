// Callers' numbers: a circuit's inputs, public signals, proofs and verifying keys. Messages name a
// number but never quote it, since it may be a secret.
import { demand, WezkError } from "./common.js";

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
function isList(value) {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/**
 * Whether it is an object of named members. Libraries' big numbers are objects too, but they print
 * as numbers.
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
function isRecord(value) {
  return (
    typeof value === "object" &&
    value !== null &&
    !isList(value) &&
    (typeof value.toString !== "function" || String(value) === "[object Object]")
  );
}

/**
 * A number as text. A library's big number gives it through toString, because its valueOf may round
 * and its toJSON may be hexadecimal. A JavaScript number past 2^53 - 1 may be rounded already.
 * @param {string} name
 * @param {unknown} value
 */
function textOf(name, value) {
  const isNumber = Object.prototype.toString.call(value) === "[object Number]";
  demand(
    !(isNumber && Math.abs(Number(value)) > Number.MAX_SAFE_INTEGER),
    `${name} is a number past 2^53 - 1, so give it as a string or a bigint`,
  );
  return isRecord(value) ? "[object Object]" : String(value);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function integerOf(name, value) {
  if (typeof value === "bigint" || typeof value === "boolean") return BigInt(value);
  const text = textOf(name, value);
  demand(text.trim() !== "", `${name} is blank`); // BigInt would make it 0.
  try {
    return BigInt(text);
  } catch {
    throw new WezkError("argument", `${name} is not a whole number`);
  }
}

// ---- A circuit's inputs ----

/**
 * @param {unknown} value
 * @returns {unknown[]}
 */
function leavesOf(value) {
  return isList(value) ? Array.from(value).flatMap(leavesOf) : [value];
}

/**
 * A record is a bus, which is circom's struct of signals.
 * @param {string} name
 * @param {any} value
 * @returns {import("./worker/calculator.js").Inputs}
 */
function signalsIn(name, value) {
  if (isRecord(value))
    return Object.entries(value).flatMap(([field, item]) => signalsIn(`${name}.${field}`, item));
  const leaves = leavesOf(value);
  if (isRecord(leaves[0]))
    return Array.from(value).flatMap((item, i) => signalsIn(`${name}[${i}]`, item));
  const label = (/** @type {number} */ i) =>
    `${isList(value) ? `value ${i} of ` : ""}the input signal ${name}`;
  return [[name, leaves.map((leaf, i) => integerOf(label(i), leaf))]];
}

/**
 * Each signal's full name and its values, row by row.
 * @param {import("./wezk.js").CircuitSignals} input
 */
export function flattenInput(input) {
  demand(
    typeof input === "object" && input && !isList(input),
    "the input must be an object of signals",
  );
  return Object.entries(input).flatMap(([name, value]) => signalsIn(name, value));
}

// ---- JSON for the library, which does all the other checks ----

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {unknown}
 */
function listAsText(name, value) {
  if (!isList(value)) return textOf(name, value);
  return Array.from(value, (item, i) => listAsText(`${name}[${i}]`, item));
}

/**
 * Public signals are a list of numbers. A proof or a verifying key has its numbers in members that
 * are lists, and may have any others.
 * @param {string} name
 * @param {unknown} value
 */
export function jsonBytes(name, value) {
  let exact = value;
  if (Array.isArray(value)) exact = listAsText(name, value);
  else if (isRecord(value)) {
    const members = Object.entries(value).map(([key, item]) => [
      key,
      isList(item) ? listAsText(`${name}.${key}`, item) : item,
    ]);
    exact = Object.fromEntries(members);
  }
  const text = JSON.stringify(exact, (_, item) => (typeof item === "bigint" ? String(item) : item));
  return new TextEncoder().encode(text);
}
