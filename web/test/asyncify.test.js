// The functions that web/CMakeLists.txt exempts from Asyncify must never be on the stack when the
// module waits. Here the CPU engine runs in a build that traps if one is, and waits wherever it can.
// chromium.test.js does the same for the GPU engine.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import * as wezk from "wezk";
import { testAnswers } from "./answers.js";
import { waitAtEveryReport } from "./in-worker.js";
import {
  ASSERTING_MODULE,
  assertSnarkjsAccepts,
  badWitness,
  dataPath,
  jsonOf,
  stopSnarkjs,
} from "./support.js";
import { attemptHere, workOnThisThread } from "./this-thread.js";
import { testVectors } from "./vectors.js";

await workOnThisThread(ASSERTING_MODULE);
waitAtEveryReport();

after(stopSnarkjs);

describe("the build that checks Asyncify's lists", () => {
  testVectors((name, ...args) =>
    name.split(".").reduce((object, member) => object[member], wezk)(...args),
  );
  testAnswers(attemptHere);

  it("runs a ceremony in the second module", async () => {
    const { powersOfTau, zKey } = wezk;
    const r1cs = dataPath("groth16/multiplier-bn254/circuit.r1cs");
    const [ptau, initial, key, exchange] = Array.from({ length: 4 }, () => ({ type: "mem" }));
    await powersOfTau.newAccumulator("bn128", 2, ptau);
    await powersOfTau.beacon(ptau, ptau, "first", "01", 10);
    await powersOfTau.exportChallenge(ptau, exchange);
    await powersOfTau.challengeContribute("bn128", exchange, exchange);
    await powersOfTau.importResponse(ptau, exchange, ptau, "second", true);
    await powersOfTau.preparePhase2(ptau, ptau);
    assert.equal(await powersOfTau.verify(ptau), true);
    await zKey.newZKey(r1cs, ptau, initial);
    await zKey.contribute(initial, key);
    await zKey.exportBellman(key, exchange);
    await zKey.bellmanContribute("bn128", exchange, exchange);
    await zKey.importBellman(key, exchange, key);
    assert.equal(await zKey.verifyFromR1cs(r1cs, ptau, key), true);
    assert.equal((await zKey.exportJson(key)).nVars, 4);
  });

  for (const circuit of ["poly-bn254", "poly-bls12381"]) {
    it(`proves and verifies ${circuit}`, async () => {
      const file = (name) => dataPath(`groth16/${circuit}/${name}`);
      let waits = 0;
      const onProgress = ({ done }) => (waits += done > 0);
      const prover = await wezk.createProver(file("circuit.zkey"));
      const made = await prover.prove(file("witness.wtns"), { onProgress });
      assert.ok(waits > 1, `${waits} waits`);
      await assertSnarkjsAccepts(circuit, made);
      await assert.rejects(prover.prove(badWitness(circuit)), { code: "invalid" });
      await prover.close();
      const vkey = jsonOf(`groth16/${circuit}/verification_key.json`);
      assert.equal(await wezk.groth16.verify(vkey, made.publicSignals, made.proof), true);
    });
  }
});
