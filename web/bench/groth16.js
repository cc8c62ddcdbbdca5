// Times the package in Node, and snarkjs beside it, and has snarkjs verify the package's proofs.
//
//     node web/bench/groth16.js [--device gpu] [--runs 7] [--snarkjs-runs 2] FOLDER
//
// FOLDER has circuit.zkey and witness.wtns, as `wezk bench groth16 --write FOLDER` leaves them.
// Both provers get the witness in memory. snarkjs gets the key in memory too, and reads it again for
// each proof, as it has no way to keep one. The first proof is much faster when the driver's own
// shader cache has the kernels.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import * as snarkjs from "snarkjs";
import * as wezk from "wezk";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    device: { type: "string", default: "gpu" },
    runs: { type: "string", default: "7" },
    "snarkjs-runs": { type: "string", default: "2" },
  },
});
const device = /** @type {wezk.Options["device"]} */ (values.device);

/**
 * @template T
 * @param {number} runs
 * @param {() => Promise<T>} work
 */
async function time(runs, work) {
  const results = [],
    times = [];
  for (let i = 0; i < runs; i++) {
    const start = performance.now();
    results.push(await work());
    times.push(performance.now() - start);
  }
  return { results, times, median: times.toSorted((a, b) => a - b)[(runs - 1) >> 1] };
}

/** @param {number[]} times */
const listed = (times) => `${times.map((ms) => ms.toFixed(0)).join(" ")} ms`;

/** @param {string} folder */
async function compare(folder) {
  const path = join(folder, "circuit.zkey");
  const witness = await readFile(join(folder, "witness.wtns"));

  const load = await time(1, () => wezk.createProver(path, { device }));
  const [prover] = load.results;
  const first = await time(1, () => prover.prove(witness));
  console.log(`${folder}: ${prover.wires} wires, ${prover.curve}, on ${prover.engine.name}`);
  console.log(
    `  first proof, from nothing: ${listed([load.median + first.median])}, of which the key ${listed(load.times)}`,
  );
  const warm = await time(Number(values.runs), () => prover.prove(witness));
  console.log(`  warm, resident key: median ${listed([warm.median])} of ${listed(warm.times)}`);
  await prover.close();
  const whole = await time(3, () => wezk.groth16.prove(path, witness, null, { device }));
  console.log(
    `  warm, groth16.prove loading the key each time: median ${listed([whole.median])} of ${listed(whole.times)}`,
  );

  const key = await readFile(path);
  const peer = await time(Number(values["snarkjs-runs"]), () =>
    snarkjs.groth16.prove(key, witness),
  );
  const best = Math.min(...peer.times);
  console.log(
    `  snarkjs: best of ${listed(peer.times)}; ${(best / warm.median).toFixed(1)} and ${(best / whole.median).toFixed(1)} times those medians`,
  );

  const vkey = await snarkjs.zKey.exportVerificationKey(key);
  const proofs = [first, warm, whole].flatMap(({ results }) => results);
  for (const { publicSignals, proof } of proofs) {
    if (!(await snarkjs.groth16.verify(vkey, publicSignals, proof)))
      throw new Error("snarkjs refuses a proof");
  }
  console.log(`  snarkjs accepts all ${proofs.length} proofs`);
}

await compare(positionals[0]);
process.exit(); // snarkjs leaves its threads running.
