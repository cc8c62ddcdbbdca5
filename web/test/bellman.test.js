// bellman's parameters, in Node and on the workers of a browser without WebGPU.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import * as snarkjs from "snarkjs";
import { bellman } from "wezk";
import { serve } from "../demo/serve.js";
import { ORDERS, toBytes } from "../dist/common.js";
import {
  badWitness,
  dataPath,
  fromRoot,
  jsonOf,
  launchChromium,
  makeFolder,
  runCommand,
  stopSnarkjs,
} from "./support.js";

const file = (name) => dataPath(`groth16/bellman/${name}`);
const packed = (numbers) => new Uint8Array(numbers.flatMap((n) => [...toBytes(n, 32)]));

/** What a wallet has after running its circuit, worked out here from snarkjs's reading of the files. */
async function synthesise(folder) {
  const circuit = await snarkjs.r1cs.exportJson(join(folder, "circuit.r1cs"));
  const values = await snarkjs.wtns.exportJson(join(folder, "witness.wtns"));
  const inputs = 1 + circuit.nOutputs + circuit.nPubInputs;
  const bindingRows = Array.from({ length: inputs }, (_, wire) => [{ [wire]: 1 }, {}]);
  const [a, b] = [0, 1].map((matrix) => {
    const density = values.map(() => false);
    const rows = [...circuit.constraints, ...bindingRows].map((row) =>
      Object.entries(row[matrix]).reduce((sum, [wire, coefficient]) => {
        density[wire] = true;
        return (sum + BigInt(coefficient) * values[wire]) % ORDERS["bls12-381"];
      }, 0n),
    );
    return { density, rows: packed(rows) };
  });
  return {
    densities: { aDensity: a.density, bDensity: b.density },
    assignment: { witness: packed(values), a: a.rows, b: b.rows },
  };
}

/** The command's verifier, which the library's tests hold to bellman's own. */
function assertVerifies(vkey, publics, { proof, publicSignals }) {
  assert.equal(proof.length, 192);
  assert.deepEqual(publicSignals, JSON.parse(readFileSync(publics, "utf8")));
  const path = join(makeFolder(), "proof.bin");
  writeFileSync(path, proof);
  runCommand("verify", vkey, publics, path);
}

after(stopSnarkjs);

describe("bellman's parameters", () => {
  const assertHolds = (made) => assertVerifies(file("circuit.vk"), file("public.json"), made);

  it("prove with their r1cs, from a file or from scalars", async () => {
    const { assignment } = await synthesise(file(""));
    const prover = await bellman.createProver(file("circuit.params"), {
      r1cs: file("circuit.r1cs"),
    });
    assert.deepEqual([prover.curve, prover.wires, prover.publics], ["bls12-381", 99, 4]);
    for (const witness of [file("witness.wtns"), { witness: assignment.witness }, assignment])
      assertHolds(await prover.prove(witness));
    await assert.rejects(prover.prove(badWitness("bellman")), { code: "invalid" });
    await prover.close();
  });

  it("prove with densities and evaluated rows", async () => {
    const { densities, assignment } = await synthesise(file(""));
    const prover = await bellman.createProver(file("circuit.params"), densities);
    const made = await prover.prove(assignment);
    assertHolds(made);
    assert.equal(await prover.verify(made.publicSignals, made.proof), true);
    assert.equal(await prover.verify(made.publicSignals.toReversed(), made.proof), false);

    for (const [witness, message] of [
      [file("witness.wtns"), /needs { witness, a, b }/],
      [{ ...assignment, b: undefined }, /needs { witness, a, b }/],
      [{ ...assignment, b: assignment.b.subarray(32) }, /same number of rows/],
      [{ ...assignment, a: assignment.a.subarray(1) }, /not a multiple of 32/],
      [{ ...assignment, witness: assignment.witness.subarray(32) }, /witness length/],
      [{ ...assignment, a: assignment.b }, /does not verify/],
    ])
      await assert.rejects(prover.prove(witness), { message });
    await prover.close();

    for (const [circuit, message] of [
      [undefined, /must be { r1cs }/],
      [{ ...densities, aDensity: densities.aDensity.map(String) }, /true or false/],
      [{ aDensity: [1], bDensity: [1] }, /99/],
      [{ r1cs: dataPath("groth16/unused-bls12381/circuit.r1cs") }, /wires/],
    ])
      await assert.rejects(bellman.createProver(file("circuit.params"), circuit), { message });
  });

  it("verify bellman's own proof, and no other bytes", async () => {
    const [publics, proof] = [
      jsonOf("groth16/bellman/public.json"),
      readFileSync(file("proof.bin")),
    ];
    for (const key of [file("circuit.vk"), file("circuit.params")])
      assert.equal(await bellman.verify(key, publics, proof), true);
    for (const other of [proof.subarray(1), proof.with(100, proof[100] ^ 1)])
      assert.equal(await bellman.verify(file("circuit.vk"), publics, other), false);
  });
});

const fixtures = process.env.WEZK_FIXTURES;
describe("Zcash's Sapling Output", { skip: !fixtures && "WEZK_FIXTURES is not set" }, () => {
  it("is proved in a page both ways, by workers with no cross-origin isolation", async (t) => {
    const folder = join(fixtures, "bellman");
    const server = await serve({ "/data/": folder, "/": fromRoot("build-web/site") }, 0);
    t.after(server.close);
    const browser = await launchChromium({ webgpu: false });
    t.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`${server.url}style.css`);

    const inPage = async ({ densities, assignment }) => {
      const { bellman } = await import("./wezk/index.js");
      const [proofs, log] = [[], []];
      const options = { threads: 2, logger: { debug: (line) => log.push(line) } };
      for (const [circuit, witness] of [
        [{ r1cs: "data/circuit.r1cs" }, "data/witness.wtns"],
        [densities, assignment],
      ]) {
        const prover = await bellman.createProver("data/sapling-output.params", circuit, options);
        proofs.push(await prover.prove(witness));
        await prover.close();
      }
      const [publics, proof] = await Promise.all(
        ["chain_public.json", "chain_proof.bin"].map((name) => fetch(`data/${name}`)),
      );
      const claim = [await publics.json(), await proof.arrayBuffer()];
      const onChain = await bellman.verify("data/sapling-output.vk", ...claim);
      return { proofs, log, onChain, crossOriginIsolated };
    };
    const seen = await page.evaluate(inPage, await synthesise(folder));
    assert.deepEqual([seen.onChain, seen.crossOriginIsolated], [true, false]);
    assert.equal(seen.log.filter((line) => /shared among 2 workers/.test(line)).length, 2);
    for (const made of seen.proofs)
      assertVerifies(join(folder, "sapling-output.vk"), join(folder, "public.json"), made);
  });
});
