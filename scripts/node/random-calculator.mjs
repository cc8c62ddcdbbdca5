// A module with the interface of circom's calculators, whose wires are random functions of its input
// `x[2]`. It uses every instruction that wezk knows, nested in ways that circom never writes.

const I32 = 0x7f,
  I64 = 0x7e,
  VOID = 0x40;
const [BLOCK, LOOP, IF, ELSE, END] = [0x02, 0x03, 0x04, 0x05, 0x0b];
const [BR, BR_IF, BR_TABLE, RETURN, CALL, CALL_INDIRECT] = [0x0c, 0x0d, 0x0e, 0x0f, 0x10, 0x11];
const [DROP, SELECT, GET, SET, TEE, GLOBAL_GET, GLOBAL_SET] = [0x1a, 0x1b, 32, 33, 34, 35, 36];
const [LOAD32, LOAD64, STORE32, STORE64, MEMORY_SIZE, MEMORY_GROW] = [40, 41, 54, 55, 63, 64];
const [ADD, SUB, MUL, AND, OR] = [0x6a, 0x6b, 0x6c, 0x71, 0x72];
const COPY = [0xfc, 10, 0, 0],
  FILL = [0xfc, 11, 0];

// The shared number is at address 0.
const PRIME_AT = 32,
  INPUTS_AT = 64;

/** @typedef {number | unknown[]} Bytes  nested to any depth */

/** @type {(value: bigint) => number[]} */
function signed(value) {
  const low = Number(value & 127n);
  return value >= -64n && value < 64n ? [low] : [low | 128, ...signed(value >> 7n)];
}
/** @type {(bytes: Bytes) => number[]} */
const flat = (bytes) => /** @type {number[]} */ ([bytes].flat(Infinity));
const number = (/** @type {number} */ value) => signed(BigInt(value));
const list = (/** @type {Bytes[]} */ items) => [number(items.length), items];
const sized = (/** @type {Bytes} */ bytes) => list(flat(bytes));
const i32 = (/** @type {number} */ value) => [0x41, number(value)];

/**
 * The code of a function (i32, i64) -> i64. Locals alternate in type, and the fifth counts a loop.
 * @param {(bound: number) => number} below
 * @param {() => bigint} value
 * @param {number} callable  how many functions it may call
 */
function randomFunction(below, value, callable) {
  /** @type {<T>(list: T[]) => T} */
  const oneOf = (items) => items[below(items.length)];
  const between = (/** @type {number} */ low, /** @type {number} */ high) =>
    low + below(high - low + 1);
  const local = (/** @type {number} */ type) => 2 * below(2) + Number(type === I64);
  const constant = (/** @type {number} */ type, /** @type {bigint} */ n) =>
    type === I32 ? [0x41, signed(BigInt.asIntN(32, n))] : [0x42, signed(BigInt.asIntN(64, n))];
  const address = (/** @type {number} */ depth) => [of(I32, depth), i32(255), AND, i32(256), ADD];

  /** @type {(type: number, depth: number) => Bytes} */
  function of(type, depth) {
    if (depth <= 0) return below(3) ? [GET, local(type)] : constant(type, value());
    const same = () => of(type, depth - 1 - below(2));
    const [small, wide] = [() => of(I32, depth - 1), () => of(I64, depth - 1)];
    const shift = type === I64 ? 0x12 : 0; // from an i32's opcode to an i64's
    const divisor = () => [same(), constant(type, 1n), OR + shift, constant(type, -3n), AND + shift];
    const arithmetic = () => [same(), same(), between(ADD, MUL) + shift];
    /** @type {(() => Bytes)[]} */
    const forms = [
      ...Array(6).fill(arithmetic),
      () => [same(), same(), between(AND, 0x78) + shift],
      () => [same(), same(), between(AND, 0x78) + shift],
      () => [same(), divisor(), between(0x6d, 0x70) + shift],
      () => [same(), between(0x67, 0x69) + shift],
      () => [same(), type === I32 ? between(0xc0, 0xc1) : between(0xc2, 0xc4)],
      () => (type === I32 ? [wide(), 0xa7] : [small(), between(0xac, 0xad)]),
      () => (type === I32 ? [small(), small(), between(0x46, 0x4f)] : [small(), 0x45, 0xad]),
      () => (type === I32 ? [wide(), wide(), between(0x51, 0x5a)] : [wide(), 0x50, 0xac]),
      () => [same(), TEE, local(type)],
      () => [same(), statement(depth - 1)],
      () => [GLOBAL_GET, Number(type === I64)],
      () => [address(depth - 1), type === I32 ? oneOf([40, 44, 45, 46, 47]) : between(48, 53), 0, 3],
      () => [same(), same(), condition(depth), SELECT],
      () => [condition(depth), IF, type, same(), ELSE, same(), END],
      () => [BLOCK, type, same(), condition(depth), BR_IF, 0, same(), ADD + shift, END],
      () => [BLOCK, type, wide(), same(), BR, 0, BLOCK, VOID, END, END],
      () => [
        [BLOCK, type, BLOCK, type, same(), small(), i32(3), AND, BR_TABLE, 2, 1, 0, 1, END],
        [same(), SUB + shift, END],
      ],
      () => (callable ? [small(), wide(), CALL, below(callable), type === I32 ? 0xa7 : []] : same()),
    ];
    return oneOf(forms)();
  }

  /** @type {(depth: number) => Bytes} */
  const condition = (depth) => [of(I32, depth - 1), i32(1 << below(3)), AND, oneOf([[], [0x45]])];

  /** @type {(depth: number) => Bytes} */
  function statement(depth) {
    const type = oneOf([I32, I64]);
    const store = type === I32 ? oneOf([STORE32, 58, 59]) : oneOf([STORE64, 60, 61, 62]);
    return oneOf([
      () => [of(type, depth), SET, local(type)],
      () => [of(type, depth), GLOBAL_SET, Number(type === I64)],
      () => [address(depth - 1), of(type, depth - 1), store, 0, 1],
      () => [condition(depth), IF, VOID, of(type, depth - 1), SET, local(type), END],
      () => [condition(depth), IF, VOID, of(I64, depth - 1), RETURN, END],
      () => [address(depth - 1), address(depth - 1), i32(below(20)), oneOf([COPY, FILL])],
      () => [i32(below(2)), MEMORY_GROW, 0, DROP, MEMORY_SIZE, 0, SET, local(I32)],
    ])();
  }

  const loop = [LOOP, VOID, statement(3), GET, 4, i32(1), SUB, TEE, 4, BR_IF, 0, END];
  return [list([I32, I64, I32].map((type) => [1, type])), i32(2), SET, 4, loop, of(I64, 5)];
}

/**
 * @param {(bound: number) => number} below
 * @param {() => bigint} value
 * @param {bigint} prime
 * @param {number} wires  below 110
 */
export function randomCalculator(below, value, prime, wires) {
  const signatures = [
    [[I32, I64], [I64]],
    [[], [I32]],
    [[I32], [I32]],
    [[I32, I32], [I32]],
    ...[0, 1, 2, 3].map((count) => [Array(count).fill(I32), []]),
  ];
  const [TAKES_NONE, word] = [4, [GET, 0, i32(4), MUL]];
  const inputs = [i32(INPUTS_AT), LOAD32, 0, 0, i32(INPUTS_AT), LOAD64, 0, 32];
  const wire = [i32(0), i32(0), i32(32), FILL, i32(0), inputs, GET, 0, CALL_INDIRECT, 0, 0];
  /** @type {[name: string, signature: number, code: Bytes][]} */
  const exported = [
    ["getVersion", 1, i32(2)],
    ["getFieldNumLen32", 1, i32(8)],
    ["getInputSize", 1, i32(2)],
    ["getWitnessSize", 1, i32(wires)],
    ["getMessageChar", 1, i32(0)],
    ["getInputSignalSize", 3, i32(2)],
    ["readSharedRWMemory", 2, [word, LOAD32, 0, 0]],
    ["writeSharedRWMemory", TAKES_NONE + 2, [word, GET, 1, STORE32, 0, 0]],
    ["getRawPrime", TAKES_NONE, [i32(0), i32(PRIME_AT), i32(32), COPY]],
    ["init", TAKES_NONE + 1, []],
    ["setInputSignal", TAKES_NONE + 3, [GET, 2, i32(32), MUL, i32(INPUTS_AT), ADD, i32(0), i32(32), COPY]],
    ["getWitness", TAKES_NONE + 1, [wire, STORE64, 0, 0]],
  ];
  const indices = Array.from({ length: wires }, (_, i) => i);
  const primeBytes = Array.from({ length: 32 }, (_, i) => Number((prime >> BigInt(8 * i)) & 255n));
  /** @type {Record<number, Bytes[]>} by their ids */
  const sections = {
    1: signatures.map(([takes, gives]) => [0x60, list(takes), list(gives)]),
    3: [...indices.map(() => 0), ...exported.map(([, signature]) => signature)],
    4: [[0x70, 0, wires]],
    5: [[1, 1, 20]],
    6: [I32, I64].map((type) => [type, 1, type === I32 ? 0x41 : 0x42, 5, END]),
    7: exported.map(([name], i) => [list([...name].map((c) => c.charCodeAt(0))), 0, wires + i]),
    9: [[0, i32(0), END, list(indices)]],
    10: [
      ...indices.map((i) => sized([randomFunction(below, value, Math.min(i, 3)), END])),
      ...exported.map(([, , code]) => sized([0, code, END])),
    ],
    11: [[0, i32(PRIME_AT), END, list(primeBytes)]],
  };
  const body = Object.entries(sections).map(([id, items]) => [Number(id), sized(list(items))]);
  return new Uint8Array(flat([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, body]));
}
