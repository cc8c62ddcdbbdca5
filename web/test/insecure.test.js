// Keys for which anyone can forge proofs.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import * as snarkjs from "snarkjs";
import { createProver, groth16 } from "wezk";
import { claimOf, dataPath, stopSnarkjs, witnessOf } from "./support.js";

const REFUSAL = {
  name: "WezkError",
  code: "insecure",
  message: /^anyone can forge proofs .*delta.*wezk zkey contribute.*\{ insecure: true \}/,
};

after(stopSnarkjs);

for (const circuit of ["multiplier-bn254", "multiplier-bls12381"]) {
  describe(`the key of ${circuit} before any contribution`, () => {
    const zkey = dataPath(`groth16/${circuit}/circuit_0000.zkey`);

    it("proves, but verifies only in the calls that allow it", async () => {
      const vkey = await snarkjs.zKey.exportVerificationKey(zkey);
      const prover = await createProver(zkey);
      const { proof, publicSignals } = await prover.prove(witnessOf(circuit));
      for (const verify of [
        (signals, proof, options) => groth16.verify(vkey, signals, proof, null, options),
        prover.verify,
      ]) {
        assert.equal(await verify(publicSignals, proof, { insecure: true }), true);
        await assert.rejects(verify(publicSignals, proof), REFUSAL);
        assert.equal(await verify(["34"], proof, { insecure: true }), false);
        await assert.rejects(verify(publicSignals, proof, { insecure: false }), REFUSAL);
        await assert.rejects(verify(publicSignals, proof, { insecure: "false" }), /true or false/);
        // No fault in the claim turns the refusal into a plain false.
        for (const claim of [
          [["34"], proof],
          [[], proof],
          [["x"], proof],
          [publicSignals, {}],
        ])
          await assert.rejects(verify(...claim), REFUSAL);
      }
      await prover.close();
    });

    it("does not accept a proof made with no witness, as snarkjs does", async () => {
      const vkey = await snarkjs.zKey.exportVerificationKey(zkey);
      const { G1 } = await snarkjs.curves.getCurveFromName(vkey.curve);
      const minusIc = G1.toObject(G1.toAffine(G1.neg(G1.fromObject(vkey.IC[0].map(BigInt)))));
      const forged = { pi_a: vkey.vk_alpha_1, pi_b: vkey.vk_beta_2, pi_c: minusIc.map(String) };
      assert.equal(await snarkjs.groth16.verify(vkey, ["0"], forged), true);
      await assert.rejects(groth16.verify(vkey, ["0"], forged), REFUSAL);
    });
  });
}

it("refuses a delta that is minus gamma", async () => {
  const [vkey, ...claim] = claimOf("poly-bn254");
  const { q } = await snarkjs.curves.getCurveFromName("bn128");
  const minusGamma = vkey.vk_gamma_2.with(
    1,
    vkey.vk_gamma_2[1].map((y) => q - BigInt(y)),
  );
  await assert.rejects(groth16.verify({ ...vkey, vk_delta_2: minusGamma }, ...claim), REFUSAL);
});
