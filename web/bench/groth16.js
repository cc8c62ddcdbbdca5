// Times groth16.fullProve in Node beside snarkjs's, and has snarkjs verify the package's proofs.
//
//     node web/bench/groth16.js [--device auto] [--runs 9] [--snarkjs-runs 3] FOLDER...
//
// Each FOLDER has circuit.wasm, input.json and circuit.zkey, and both provers are given their paths.
// The first call starts from nothing but the import, and is much faster when the driver's own shader
// cache has the kernels.
import { readFile } from "node:fs/promises";
import os from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import * as snarkjs from "snarkjs";
import * as wezk from "wezk";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    device: { type: "string", default: "auto" },
    runs: { type: "string", default: "9" },
    "snarkjs-runs": { type: "string", default: "3" },
  },
});
const device = /** @type {wezk.Options["device"]} */ (values.device);

// Without this, snarkjs starts a thread for every core, even those that the process may not use.
const cores = os.cpus().slice(0, os.availableParallelism());
os.cpus = () => cores;

/**
 * Make the proofs, print their times, and give the median of all but the first.
 * @param {string} name
 * @param {number} runs
 * @param {() => Promise<unknown>} prove
 */
async function time(name, runs, prove) {
  const times = [];
  for (let i = 0; i < runs; i++) {
    const start = performance.now();
    await prove();
    times.push(Math.round(performance.now() - start));
  }
  const [first, ...warm] = times;
  const median = warm.toSorted((a, b) => a - b)[warm.length >> 1];
  if (runs > 0) console.log(`  ${name}: first ${first} ms, then median ${median} of ${warm}`);
  return median;
}

/** @param {string} folder */
async function compare(folder) {
  const [wasm, key] = ["circuit.wasm", "circuit.zkey"].map((name) => join(folder, name));
  const input = JSON.parse(await readFile(join(folder, "input.json"), "utf8"));
  console.log(`${folder}, on ${cores.length} cores`);

  /** @type {wezk.ProofAndSignals[]} */
  const proofs = [];
  /** @type {string[]} */
  const engines = [];
  /** @type {wezk.Options} */
  const options = { device, onEngine: ({ kind }) => engines.push(kind) };
  const ours = await time("wezk", Number(values.runs), async () =>
    proofs.push(await wezk.groth16.fullProve(input, wasm, key, null, null, options)),
  );
  console.log(`  engines: ${engines}`);
  wezk.shutdown();

  const theirs = await time("snarkjs", Number(values["snarkjs-runs"]), () =>
    snarkjs.groth16.fullProve(input, wasm, key),
  );
  if (theirs && ours) console.log(`  wezk is ${(theirs / ours).toFixed(1)} times as fast`);

  const vkey = await snarkjs.zKey.exportVerificationKey(key);
  for (const { publicSignals, proof } of proofs) {
    if (!(await snarkjs.groth16.verify(vkey, publicSignals, proof)))
      throw new Error("snarkjs refuses a proof");
  }
}

for (const folder of positionals) await compare(folder);
process.exit(); // snarkjs leaves its threads running.
