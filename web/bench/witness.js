// The processor time of the package's witnesses in Node, on all threads, beside snarkjs's.
//
//     node web/bench/witness.js circuit.wasm input.json
//
// The package has no call for a witness alone, so fullProve is given a key that it will refuse once
// it has the witness. web/test/witness.test.js checks the witnesses themselves.
import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import * as snarkjs from "snarkjs";
import * as wezk from "wezk";

const RUNS = 9;
const OTHER_KEY = new URL("../../tests/data/groth16/unused-bn254/circuit.zkey", import.meta.url);

const wasm = await readFile(process.argv[2]);
const input = JSON.parse(await readFile(process.argv[3], "utf8"));

/**
 * @param {string} name
 * @param {() => Promise<unknown>} work
 */
async function report(name, work) {
  await setTimeout(2000); // Let the host finish optimising the code that ran before.
  const times = [];
  for (let i = 0; i <= RUNS; i++) {
    const start = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(start);
    times.push(Math.round((user + system) / 1000));
  }
  const [first, ...rest] = times;
  console.log(`${name}: first ${first} ms, then ${rest.sort((a, b) => a - b)[RUNS >> 1]} ms`);
}

/** @param {Error} error */
function expectTheKeyRefused(error) {
  if (!/^Invalid witness length|but the key is for|^expected a proving key/.test(error.message))
    throw error;
}

const prover = await wezk.createProver(OTHER_KEY, { device: "cpu" });
await report("groth16.fullProve", () =>
  wezk.groth16.fullProve(input, wasm, new Uint8Array()).catch(expectTheKeyRefused),
);
await report("a prover's fullProve", () =>
  prover.fullProve(input, wasm).catch(expectTheKeyRefused),
);
await report("snarkjs", () => snarkjs.wtns.calculate(input, wasm, { type: "mem" }));
