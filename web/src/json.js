// What native/jansson.h imports. A json_t is a position in a list, and one document is open at once.

/**
 * @param {import("./module.js").Module} module
 * @returns {import("./module.js").Imports}
 */
export function jsonImports(module) {
  /** @type {any[]} position 0 is NULL */
  let values = [undefined];
  /** @type {number[]} */
  const strings = [];

  /** @param {unknown} value */
  const handle = (value) => (value === undefined ? 0 : values.push(value) - 1);

  return {
    parse(text, length) {
      try {
        return handle(JSON.parse(new TextDecoder().decode(module.bytes(text, length))));
      } catch {
        return 0;
      }
    },
    decref(root) {
      if (!root) return;
      values = [undefined];
      for (const address of strings.splice(0)) module.release(address, 0);
    },
    object_get: (object, name) => handle(values[object]?.[module.text(name)]),
    array_get: (array, index) =>
      handle(Array.isArray(values[array]) ? values[array][index] : undefined),
    array_size: (array) => (Array.isArray(values[array]) ? values[array].length : 0),
    string_value(string) {
      const text = values[string];
      // C would stop reading at a NUL, and take "1\0x" for 1.
      if (typeof text !== "string" || text.includes("\0")) return 0;
      const size = 3 * text.length + 1;
      const address = module.allocate(size);
      if (address) module.putText(address, size, text);
      strings.push(address);
      return address;
    },
  };
}
