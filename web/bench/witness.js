// The processor time of the package's witnesses in Node, on all threads, beside snarkjs's.
//
//     node web/bench/witness.js circuit.wasm input.json
//
// web/test/witness.test.js checks the witnesses themselves.
import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import * as snarkjs from "snarkjs";
import * as wezk from "wezk";

const RUNS = 9;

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

for (const [name, { wtns }] of Object.entries({ wezk, snarkjs }))
  await report(name, () => wtns.calculate(input, wasm, { type: "mem" }));
