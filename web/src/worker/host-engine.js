// Runs a circuit.wasm on the host's own engine. This is for one that the library has checked but
// does not recognise, such as one that wasm-opt has rewritten. The library would interpret all of
// it, at least thirty times slower.
import { demand, fromBytes, SCALAR_BYTES, WezkError } from "../common.js";

/**
 * @import { Inputs } from "./calculator.js"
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
  const { instance } = await WebAssembly.instantiate(/** @type {BufferSource} */ (code), {
    runtime,
  });
  const circuit = /** @type {Circuit} */ (instance.exports);
  return circuit;
}

/**
 * Give the circuit its inputs. It runs when it has the last value.
 * @param {Circuit} circuit
 * @param {Inputs} inputs
 */
function setInputs(circuit, inputs) {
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
      for (let j = 0; j < WORDS; j++)
        circuit.writeSharedRWMemory(j, Number(BigInt.asUintN(32, value >> BigInt(32 * j))));
      circuit.setInputSignal(high, low, index);
    }
    count += values.length;
  }
  const needed = circuit.getInputSize();
  demand(count >= needed, `Not all inputs have been set. Only ${count} out of ${needed}`);
}

/** @param {Circuit} circuit */
function readWitness(circuit) {
  const wires = circuit.getWitnessSize();
  const words = new Uint32Array(wires * WORDS);
  for (let wire = 0, at = 0; wire < wires; wire++) {
    circuit.getWitness(wire);
    for (let j = 0; j < WORDS; j++) words[at++] = circuit.readSharedRWMemory(j);
  }
  return new Uint8Array(words.buffer);
}

/**
 * @param {Uint8Array} code
 * @param {Inputs} inputs  each below the circuit's prime
 * @param {(line: string) => void} print  for the circuit's log()
 * @returns {Promise<Uint8Array>} the witness's scalars
 */
export async function computeOnHost(code, inputs, print) {
  const circuit = await instantiate(code, print);
  try {
    circuit.init(0);
    setInputs(circuit, inputs);
    return readWitness(circuit);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    throw new WezkError("invalid", `the circuit's wasm stopped on this input: ${error.message}`);
  } finally {
    const memory = /** @type {unknown} */ (circuit.memory);
    if (memory instanceof WebAssembly.Memory) new Uint8Array(memory.buffer).fill(0);
  }
}
