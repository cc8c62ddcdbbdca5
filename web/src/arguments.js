// From what callers pass to what can be sent to the worker.
import { copies, platform } from "./client.js";
import { demand, WezkError } from "./common.js";

/**
 * @param {unknown} value
 * @returns {value is import("./wezk.js").Bytes}
 */
function isBytes(value) {
  return (
    ArrayBuffer.isView(value) || Object.prototype.toString.call(value) === "[object ArrayBuffer]"
  );
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function copyBytes(name, value) {
  demand(isBytes(value), `${name} must be a typed array or an ArrayBuffer`);
  try {
    const view = ArrayBuffer.isView(value)
      ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
      : new Uint8Array(value);
    const copy = view.slice();
    copies.add(copy);
    return copy;
  } catch (error) {
    if (error instanceof RangeError) throw new WezkError("memory", `out of memory for ${name}`);
    throw new WezkError("argument", `${name} has been transferred, and has no bytes left`);
  }
}

/**
 * @param {string} name
 * @param {import("./wezk.js").Source} source
 * @returns {import("./worker/source.js").Origin}
 */
export function originOf(name, source) {
  if (typeof source === "string" || source instanceof URL) return platform.locate(source);
  if (source instanceof Blob) return source;
  if (isBytes(source)) return copyBytes(name, source);
  if (source?.type === "mem") return copyBytes(`the data of ${name}`, source.data);
  if (source?.type === "bigMem") {
    const pages = source.data;
    demand(
      Array.isArray(pages) && pages.every(isBytes),
      `the data of ${name} must be typed arrays`,
    );
    return new Blob(/** @type {BlobPart[]} */ (pages));
  }
  demand(source?.type === "file", `${name} must be a URL, a path, a Blob or a typed array`);
  return platform.locate(source.fileName);
}

/** @param {unknown} value */
export function jsonBytes(value) {
  const text = JSON.stringify(value, (_, item) => (typeof item === "bigint" ? String(item) : item));
  return new TextEncoder().encode(text);
}

/**
 * @param {string} name
 * @param {any} value
 */
function integerOf(name, value) {
  try {
    return BigInt(value);
  } catch {
    // The value may be a secret, so the message leaves it out.
    throw new WezkError("argument", `a value of the input signal ${name} is not a whole number`);
  }
}

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
function isList(value) {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/**
 * A plain object is a bus. Libraries' big numbers are objects too, but print as numbers.
 * @param {unknown} value
 */
function isBus(value) {
  return (
    typeof value === "object" &&
    value !== null &&
    !isList(value) &&
    (!value.toString || String(value) === "[object Object]")
  );
}

/**
 * @param {any} value
 * @returns {any[]}
 */
function leavesOf(value) {
  return isList(value) ? Array.from(value).flatMap(leavesOf) : [value];
}

/**
 * @param {string} name
 * @param {any} value
 * @returns {import("./worker/circom.js").Inputs}
 */
function signalsIn(name, value) {
  if (isBus(value))
    return Object.entries(value).flatMap(([field, item]) => signalsIn(`${name}.${field}`, item));
  const leaves = leavesOf(value);
  if (isBus(leaves[0]))
    return Array.from(value).flatMap((item, i) => signalsIn(`${name}[${i}]`, item));
  return [[name, leaves.map((leaf) => integerOf(name, leaf))]];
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
