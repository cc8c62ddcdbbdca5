// Callers' arrays and files, in forms that can be sent to the worker.
import { copies, platform } from "./client.js";
import { demand, WezkError } from "./common.js";

/**
 * @param {unknown} value
 * @returns {value is import("./wezk.js").Bytes}
 */
export function isBytes(value) {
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

/** @type {WeakMap<Blob, string>} */
const stamps = new WeakMap();
let lastStamp = 0;

/**
 * A Blob never changes, but each message brings the worker a new object for it.
 * @param {Blob} blob
 */
function stampOf(blob) {
  if (!stamps.has(blob)) stamps.set(blob, `Blob ${++lastStamp}`);
  return stamps.get(blob);
}

/**
 * @param {string} name
 * @param {import("./wezk.js").Source} source
 * @returns {import("./worker/source.js").Origin}
 */
export function originOf(name, source) {
  if (typeof source === "string" || source instanceof URL) return platform.locate(source);
  if (source instanceof Blob) return { blob: source, stamp: stampOf(source) };
  if (isBytes(source)) return copyBytes(name, source);
  if (source?.type === "mem") return copyBytes(`the data of ${name}`, source.data);
  if (source?.type === "bigMem") {
    const pages = source.data;
    demand(
      Array.isArray(pages) && pages.every(isBytes),
      `the data of ${name} must be typed arrays`,
    );
    return { blob: new Blob(/** @type {BlobPart[]} */ (pages)) };
  }
  demand(source?.type === "file", `${name} must be a URL, a path, a Blob or a typed array`);
  return platform.locate(source.fileName);
}
