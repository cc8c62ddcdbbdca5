// Runs the witness calculator that circom 2 compiles a circuit to.
import { demand, fromBytes, SCALAR_BYTES, toBytes, WezkError } from "../common.js";
import { messageOf } from "./device.js";

/**
 * @typedef {[name: string, values: bigint[]][]} Inputs
 * @typedef {Record<string, (...args: number[]) => number>} Circuit  its exports
 */

const WORDS = SCALAR_BYTES / 4;

/** By exception code. Applications look for these words, which are snarkjs's. */
const EXCEPTIONS = [
  "Unknown error",
  "Signal not found",
  "Too many signals set",
  "Signal already set",
  "Assert Failed",
  "Not enough memory",
  "Input signal array access exceeds the size",
  "Array index out of range",
];

/**
 * How the circuit knows a signal: the high and low halves of its name's 64-bit FNV-1a hash.
 * @param {string} name
 */
function hashName(name) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(name))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return [Number(hash >> 32n), Number(hash & 0xffffffffn)];
}

/**
 * The number in the buffer through which the circuit passes field elements.
 * @param {Circuit} circuit
 */
function sharedValue(circuit) {
  return fromBytes(
    new Uint8Array(
      Uint32Array.from({ length: WORDS }, (_, j) => circuit.readSharedRWMemory(j)).buffer,
    ),
  );
}

/** @param {Circuit} circuit */
function takeMessage(circuit) {
  let message = "";
  for (let code; (code = circuit.getMessageChar());) message += String.fromCharCode(code);
  return message;
}

/**
 * @param {string} fault
 * @returns {never}
 */
function refuse(fault) {
  throw new WezkError("format", `the circuit's wasm ${fault}`);
}

/** @param {WebAssembly.Module} module */
function checkExports(module) {
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  if (names.includes("getVersion")) return;
  if (!names.includes("getFrLen")) refuse("is WebAssembly, but not circom's witness calculator");
  refuse(
    "is from circom 1, and fullProve runs only circom 2's; " +
      "`snarkjs wtns calculate` and then groth16.prove will work",
  );
}

/**
 * @param {Uint8Array} code
 * @param {(line: string) => void} print
 * @returns {Promise<Circuit>}
 */
async function instantiate(code, print) {
  let trace = "";
  /** @type {string[]} the parts of a line of the circuit's log() */
  const line = [];
  const endLine = () => print(line.splice(0).join(" "));
  const runtime = {
    exceptionHandler(/** @type {number} */ exception) {
      throw new WezkError("invalid", `${EXCEPTIONS[exception] ?? EXCEPTIONS[0]}.${trace}`);
    },
    printErrorMessage: () => (trace += ` ${takeMessage(circuit)}`),
    writeBufferMessage() {
      const part = takeMessage(circuit);
      if (part === "\n") endLine();
      else line.push(part);
    },
    showSharedRWMemory() {
      line.push(String(sharedValue(circuit)));
      if (!circuit.getMinorVersion) endLine(); // Before 2.0.7, log() took one value.
    },
    printDebug: (/** @type {number} */ value) => print(String(value)),
  };
  const module = await WebAssembly.compile(/** @type {BufferSource} */ (code)).catch((error) =>
    refuse(`is damaged: ${messageOf(error)}`),
  );
  checkExports(module);
  const { exports } = await WebAssembly.instantiate(module, { runtime }).catch((error) =>
    refuse(`cannot be started: ${messageOf(error)}`),
  );
  const circuit = /** @type {Circuit} */ (exports);
  if (circuit.getVersion() !== 2) refuse(`is from circom ${circuit.getVersion()}, not circom 2`);
  if (circuit.getFieldNumLen32() !== WORDS)
    throw new WezkError("format", "the circuit's field is neither BN254's nor BLS12-381's");
  return circuit;
}

/**
 * Give the circuit its inputs. It runs when it has the last value.
 * @param {Circuit} circuit
 * @param {Inputs} inputs
 * @param {bigint} prime
 */
function setInputs(circuit, inputs, prime) {
  let count = 0;
  for (const [name, values] of inputs) {
    const [high, low] = hashName(name);
    const size = circuit.getInputSignalSize?.(high, low) ?? values.length;
    demand(size > 0 || values.length === 0, `Signal ${name} not found`);
    demand(values.length >= size, `Not enough values for input signal ${name}: it takes ${size}`);
    demand(
      values.length <= Math.max(size, 0),
      `Too many values for input signal ${name}: it takes ${size}`,
    );
    for (const [index, value] of values.entries()) {
      const reduced = ((value % prime) + prime) % prime;
      for (let j = 0; j < WORDS; j++)
        circuit.writeSharedRWMemory(j, Number(BigInt.asUintN(32, reduced >> BigInt(32 * j))));
      circuit.setInputSignal(high, low, index);
    }
    count += values.length;
  }
  const needed = circuit.getInputSize();
  demand(count >= needed, `Not all inputs have been set. Only ${count} out of ${needed}`);
}

/**
 * @param {Circuit} circuit
 * @param {bigint} prime
 */
function writeWtns(circuit, prime) {
  const MAGIC = 0x736e7477,
    VERSION = 2,
    SECTIONS = 2;
  const wires = circuit.getWitnessSize();
  const header = [
    1,
    SCALAR_BYTES + 8,
    0,
    SCALAR_BYTES,
    ...new Uint32Array(toBytes(prime, SCALAR_BYTES).buffer),
    wires,
  ];
  const start = [MAGIC, VERSION, SECTIONS, ...header, 2, wires * SCALAR_BYTES, 0];
  const file = new Uint32Array(start.length + wires * WORDS);
  file.set(start);
  for (let wire = 0, at = start.length; wire < wires; wire++) {
    circuit.getWitness(wire);
    for (let j = 0; j < WORDS; j++) file[at++] = circuit.readSharedRWMemory(j);
  }
  return new Uint8Array(file.buffer);
}

/**
 * @param {Uint8Array} code
 * @param {Inputs} inputs
 * @param {boolean} sanityCheck
 * @param {(line: string) => void} print  for the circuit's log()
 * @returns {Promise<Uint8Array>} a .wtns file
 */
export async function calculateWitness(code, inputs, sanityCheck, print) {
  const circuit = await instantiate(code, print);
  try {
    circuit.getRawPrime();
    const prime = sharedValue(circuit);
    circuit.init(Number(sanityCheck));
    setInputs(circuit, inputs, prime);
    return writeWtns(circuit, prime);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    throw new WezkError("invalid", `the circuit's wasm stopped on this input: ${error.message}`);
  } finally {
    const memory = /** @type {unknown} */ (circuit.memory);
    if (memory instanceof WebAssembly.Memory) new Uint8Array(memory.buffer).fill(0);
  }
}
