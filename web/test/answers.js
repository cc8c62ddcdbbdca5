// What circom's own calculator made of the seeded inputs in tests/data/witness.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { it } from "node:test";
import { dataPath, jsonOf } from "./support.js";

export const CIRCUITS = readdirSync(dataPath("witness")).filter(
  (name) => /-O\d$/.test(name) && !name.startsWith("random"),
);

export const casesOf = (circuit) => jsonOf(`witness/${circuit}/cases.json`);

export const digestOf = (witness) =>
  createHash("blake2b512").update(witness).digest("hex").slice(0, 32);

/**
 * `attempt(inputs, circuit)` calls fullProve on one prover, whose key is another circuit's. It
 * gives the lines of log(), the message of the error, and the last witness that watchTheModule saw.
 */
export function testAnswers(attempt) {
  for (const circuit of CIRCUITS) {
    it(`computes circom's own witnesses for ${circuit}`, async () => {
      for (const known of casesOf(circuit)) {
        const { log, error, witness } = await attempt(known.inputs, circuit);
        assert.deepEqual(log, known.log);
        if (known.error) {
          assert.ok(error.includes(known.error), `${error}, but circom says ${known.error}`);
        } else {
          assert.match(error, /^Invalid witness length|is for bls12-381, but the key is for bn254/);
          assert.equal(digestOf(witness), known.witness);
        }
      }
    });
  }
}
