// The worker's jobs on arrays. The C side trusts the lengths that are checked here.
import { choose, CURVES, demand, SCALAR_BYTES, toBytes } from "../common.js";
import { withSource } from "./source.js";

/**
 * @import { Argument } from "./library.js"
 * @import { Job } from "./queue.js"
 * @import { NewBytes } from "../wezk.js"
 * @typedef {{rows: Uint8Array, length?: number, inverse: boolean}} Transform
 * @typedef {{data: Uint8Array, profile: number, key?: Uint8Array, context?: string}} Message
 */

/** Each in the order of its enumeration in C. */
const PROFILES = [64, 32];
const BASES = ["kuro", "binius"];
const TOWER_OPERATIONS = ["add", "mul", "square", "invert", "pow", "convert"];
const PLAIN = 0,
  KEYED = 1,
  DERIVE_KEY = 2;

const FQ_BYTES = [32, 48];
const SAMPLE_BYTES = 8;
const MOST_BYTES = 2 ** 31 - 1;

/**
 * @param {Job} job
 * @param {string} name
 * @param {Uint8Array} output  the export's first argument
 * @param {Argument[]} args
 */
async function compute(job, name, output, ...args) {
  const library = await job.library();
  job.begin("compute");
  await library.run(job, name, [output, ...args], output);
  // One hash always runs on the CPU, and an empty array needs no engine.
  if (name !== "hemera_hash" && output.length > 0) job.engine = await library.engine();
  return /** @type {NewBytes} */ (output);
}

/**
 * @param {string} name
 * @param {Uint8Array} array
 * @param {number} itemBytes
 */
function countOf(name, array, itemBytes) {
  demand(
    array.length % itemBytes === 0,
    `${name} has ${array.length} bytes, which is not a multiple of ${itemBytes}`,
  );
  return array.length / itemBytes;
}

/**
 * @param {string} name
 * @param {number} value
 * @param {number} least
 */
function sizeOf(name, value, least) {
  demand(
    Number.isInteger(value) && value >= least && value <= MOST_BYTES,
    `${name} must be a whole number from ${least} to 2^31 - 1, not ${value}`,
  );
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} length
 */
function numberBytes(name, value, length) {
  demand(
    typeof value === "bigint" && value >> BigInt(8 * length) === 0n,
    `${name} must be a bigint from 0 to 2^${8 * length} - 1`,
  );
  return toBytes(value, length);
}

/**
 * @param {string} name
 * @param {Transform} transform
 * @param {number} itemBytes
 */
function shapeOf(name, { rows, length }, itemBytes) {
  const row = sizeOf("the length of a row", length ?? countOf(name, rows, itemBytes), 1);
  return { length: row, count: countOf(name, rows, row * itemBytes) };
}

/** @type {(job: Job, args: {curve: string, group: number, points: Uint8Array, scalars: Uint8Array, montgomery: boolean, inSubgroup: boolean}) => Promise<NewBytes>} */
export function msm(job, { curve, group, points, scalars, montgomery, inSubgroup }) {
  const index = choose("the curve", curve, CURVES);
  const pointBytes = 2 * FQ_BYTES[index] * (1 + choose("the group", group, [1, 2]));
  const count = countOf("points", points, pointBytes);
  const scalarCount = countOf("scalars", scalars, SCALAR_BYTES);
  demand(count === scalarCount, `there are ${count} points, but ${scalarCount} scalars`);
  return compute(
    job,
    "msm",
    new Uint8Array(pointBytes),
    index + 1,
    group,
    points,
    scalars,
    count,
    Boolean(montgomery),
    Boolean(inSubgroup),
  );
}

/** @type {(job: Job, args: Transform & {curve: string, root?: bigint, shift?: bigint}) => Promise<NewBytes>} */
export function ntt(job, args) {
  const { length, count } = shapeOf("scalars", args, SCALAR_BYTES);
  demand(
    (length & (length - 1)) === 0,
    `the length of a row must be a power of two, not ${length}`,
  );
  const [root, shift] = /** @type {const} */ (["root", "shift"]).map((name) =>
    args[name] === undefined ? undefined : numberBytes(name, args[name], SCALAR_BYTES),
  );
  const curve = 1 + choose("the curve", args.curve, CURVES);
  return compute(
    job,
    "ntt",
    args.rows,
    count,
    curve,
    31 - Math.clz32(length),
    Boolean(args.inverse),
    root,
    shift,
  );
}

/** @type {(job: Job, args: Transform) => Promise<NewBytes>} */
export function fft(job, args) {
  const { length, count } = shapeOf("samples", args, SAMPLE_BYTES);
  return compute(job, "fft", args.rows, count, length, Boolean(args.inverse));
}

/**
 * What both of the module's hashes take last: the profile, mode, key and key length.
 * @param {Message} message
 */
function hashArguments({ profile, key, context }) {
  const index = choose("the profile", profile, PROFILES);
  if (context === undefined) return [index, key ? KEYED : PLAIN, key, key?.length];
  demand(
    typeof context === "string" && !key,
    "a context must be a string, and cannot go with a key",
  );
  const text = new TextEncoder().encode(context);
  return [index, DERIVE_KEY, text, text.length];
}

/** @type {(job: Job, args: Message & {length?: number}) => Promise<NewBytes>} */
export function hash(job, args) {
  const mode = hashArguments(args);
  const length = sizeOf("the length", args.length ?? args.profile, 0);
  return compute(
    job,
    "hemera_hash",
    new Uint8Array(length),
    length,
    args.data,
    args.data.length,
    ...mode,
  );
}

/** @type {(job: Job, args: Message & {pieceSize: number}) => Promise<NewBytes>} */
export function hashPieces(job, args) {
  const { data, profile, pieceSize } = args;
  const mode = hashArguments(args);
  const count = Math.ceil(data.length / sizeOf("the piece size", pieceSize, 1));
  const digests = new Uint8Array(sizeOf("the size of the digests", count * profile, 0));
  return compute(job, "hemera_pieces", digests, data, data.length, pieceSize, ...mode);
}

/** @type {(job: Job, args: {data: import("./source.js").Origin, profile: number}) => Promise<NewBytes>} */
export function root(job, { data, profile }) {
  const index = choose("the profile", profile, PROFILES);
  return withSource(job, data, (source) =>
    compute(job, "hemera_root", new Uint8Array(profile), source, index),
  );
}

/** @type {(job: Job, args: {operation: string, basis: string, bits: number, a: Uint8Array, b?: Uint8Array, exponent?: bigint, to?: string}) => Promise<NewBytes>} */
export function tower(job, { operation, basis, bits, a, b, exponent, to }) {
  choose("bits", bits, [1, 2, 4, 8, 16, 32, 64, 128]);
  demand(!b || b.length === a.length, `a has ${a.length} bytes, but b has ${b?.length}`);
  const count = countOf("a", a, Math.ceil(bits / 8));
  const second = operation === "pow" ? numberBytes("the exponent", exponent, 16) : b;
  const from = choose("the basis", basis, BASES);
  const target = operation === "convert" ? choose("the new basis", to, BASES) : from;
  return compute(
    job,
    "tower",
    a,
    second,
    count,
    TOWER_OPERATIONS.indexOf(operation),
    from,
    bits,
    target,
  );
}
