// The user's files: telling them apart, reading them exactly, and noticing when they change on disk.

/**
 * @typedef {"key" | "inputs" | "circuit" | "witness" | "vkey" | "proof" | "publics"} Role
 * @typedef {{file: File, role: Role, ends: Uint8Array, example: boolean}} Chosen
 */

/** @type {Role[]} */
export const ROLES = ["key", "inputs", "circuit", "witness", "vkey", "proof", "publics"];

/** @type {Map<string, Role>} by a file's first four bytes */
const MAGICS = new Map([
  ["zkey", "key"],
  ["wtns", "witness"],
  ["\0asm", "circuit"],
]);

/** A key's first and last bytes hold its delta and its circuit's hash, so any rebuild changes them. */
const END_BYTES = 1 << 16;

/** A string, or a bare number. */
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const EXACT_TOKEN = /^"|^-?\d{1,15}$/;

/**
 * Unlike Blob.text, a FileReader heeds the byte-order mark of UTF-16.
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function readText(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(blob);
  });
}

/**
 * A number that JSON.parse might round is kept as its text, for wezk to read exactly or refuse.
 * @param {File} file
 * @returns {Promise<any>}
 */
export async function readJson(file) {
  const text = await readText(file);
  try {
    JSON.parse(text); // The positions in its message are then the file's own.
  } catch (error) {
    throw new Error(`${file.name}: ${/** @type {Error} */ (error).message}`, { cause: error });
  }
  return JSON.parse(
    text.replace(JSON_TOKEN, (token) => (EXACT_TOKEN.test(token) ? token : `"${token}"`)),
  );
}

/**
 * A circuit that verifies proofs may have signals named like a proof's members, but it has others too.
 * @param {object} json
 * @returns {Role}
 */
function roleOfJson(json) {
  if (Array.isArray(json)) return "publics";
  const hasProtocol = "protocol" in json && /^(groth|plonk|fflonk)/.test(String(json.protocol));
  if (hasProtocol) return "nPublic" in json || "IC" in json ? "vkey" : "proof";
  const isPoint = (/** @type {string} */ name) => /^(pi_[abc]|curve)$/.test(name);
  return "pi_a" in json && Object.keys(json).every(isPoint) ? "proof" : "inputs";
}

/** @param {File} file */
async function readEnds(file) {
  const ends = new Blob([file.slice(0, END_BYTES), file.slice(-END_BYTES)]);
  return new Uint8Array(await ends.arrayBuffer());
}

/**
 * @param {File} file
 * @param {boolean} example
 * @returns {Promise<Chosen>}
 */
export async function examine(file, example) {
  const ends = await readEnds(file).catch(() => {
    throw new Error(`${file.name} cannot be read. It may be a folder.`);
  });
  const head = await readText(file.slice(0, 1024));
  const role =
    MAGICS.get(head.slice(0, 4)) ?? (/^\s*[[{]/.test(head) && roleOfJson(await readJson(file)));
  if (role) return { file, role, ends, example };
  if (file.size === 0) throw new Error(`${file.name} is empty.`);
  throw new Error(`${file.name} is not a key, a witness, circuit.wasm or one of the JSON files.`);
}

/**
 * A page cannot open a file again by itself. Once it has changed, some browsers refuse to read it,
 * and others give the new bytes cut to the old length.
 * @param {Chosen} chosen
 */
export async function demandUnchanged({ file, ends }) {
  const now = await readEnds(file).catch(() => undefined);
  if (now?.length !== ends.length || now.some((byte, i) => byte !== ends[i]))
    throw new Error(`${file.name} has changed or moved since you chose it. Choose it again.`);
}

/** @param {string} name */
export async function fetchExample(name) {
  const response = await fetch(`example/${name}`);
  if (!response.ok) throw new Error(`Cannot fetch the example's ${name}: HTTP ${response.status}`);
  return new File([await response.blob()], name);
}
