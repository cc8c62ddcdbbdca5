// Numbers and options that could be misread are refused.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import * as snarkjs from "snarkjs";
import * as wezk from "wezk";
import { flattenInput } from "../dist/numbers.js";
import { claimOf, inputOf, keyOf, stopSnarkjs, wasmPath, witnessOf } from "./support.js";

const { groth16 } = wezk;
const MULTIPLIER = [wasmPath("multiplier-bn254"), keyOf("multiplier-bn254")];
const PAST_SAFE = "is a number past 2^53 - 1, so give it as a string or a bigint";

/** As the libraries bn.js and big-integer make them. */
const bigNumber = (value) => ({
  toString: () => String(value),
  toJSON: () => value.toString(16),
  valueOf: () => Number(value),
});

after(stopSnarkjs);

describe("a circuit's inputs", () => {
  it("name the fields of buses, and have their arrays flattened row by row", () => {
    assert.deepEqual(flattenInput({ p: [{ x: 1, y: [2] }], m: [[3, 4], Uint8Array.of(5)] }), [
      ["p[0].x", [1n]],
      ["p[0].y", [2n]],
      ["m", [3n, 4n, 5n]],
    ]);
  });

  it("keep every digit", async () => {
    for (const [a, product] of [
      [2 ** 53 - 1, "9007199254740991"],
      [" 9007199254740993\n", "9007199254740993"],
      [bigNumber(9007199254740993n), "9007199254740993"],
      [BigUint64Array.of(9007199254740993n), "9007199254740993"],
    ]) {
      const { publicSignals } = await groth16.fullProve({ a, b: 1 }, ...MULTIPLIER);
      assert.deepEqual(publicSignals, [product]);
    }
  });

  // The messages are matched whole, so none holds the value.
  it("are refused by name if they may have been rounded, or are not numbers", async () => {
    const faults = {
      [PAST_SAFE]: [2 ** 53, -(2 ** 53), 1e21, Infinity, Object(2 ** 60)],
      "is blank": ["", " ", "\n\t", "\u00a0", bigNumber("")],
      "is not a whole number": [0.5, NaN, "1e3", "12 34", "0x", null, undefined, new Date(7)],
    };
    for (const [fault, values] of Object.entries(faults)) {
      for (const a of values) {
        await assert.rejects(groth16.fullProve({ a, b: 1 }, ...MULTIPLIER), {
          code: "argument",
          message: `the input signal a ${fault}`,
        });
        assert.throws(() => flattenInput({ bus: [{ m: [[1], [a]] }] }), {
          message: `value 1 of the input signal bus[0].m ${fault}`,
        });
      }
    }
    assert.throws(() => flattenInput({ a: Float64Array.of(2 ** 53) }), /past 2\^53/);
  });

  it("must be those of the circuit, and satisfy it", async () => {
    const poly = "poly-bls12381",
      good = inputOf(poly);
    for (const [input, code, message] of [
      [{ ...good, x: 1 << 16 }, "invalid", /^Assert Failed\..*Poly/],
      [{ y: 1, ...good }, "argument", /Signal y not found/],
      [{ k: good.k, "x\0y": good.x }, "argument", /Signal x\?y not found/],
      [{ ...good, k: [1] }, "argument", /Not enough values for input signal k/],
      [{ ...good, x: [1, 2] }, "argument", /Too many values for input signal x/],
      [{ x: 1 }, "argument", /Only 1 out of 42: input signal offset is missing/],
    ]) {
      await assert.rejects(groth16.fullProve(input, wasmPath(poly), keyOf(poly)), {
        code,
        message,
      });
    }
  });
});

describe("public signals, proofs and verifying keys", () => {
  const [vkey] = claimOf("multiplier-bn254");

  it("are never verified as the number that they were rounded to", async () => {
    const { proof, publicSignals } = await groth16.fullProve({ a: 2n ** 53n, b: 1 }, ...MULTIPLIER);
    const prover = await wezk.createProver(MULTIPLIER[1]);
    const rounded = JSON.parse("[9007199254740993]");
    const badProof = { ...proof, pi_b: proof.pi_b.with(1, proof.pi_b[1].map(Number)) };
    const badKey = { ...vkey, IC: vkey.IC.map((point) => point.map(Number)) };
    for (const [attempt, name] of [
      [() => groth16.verify(vkey, rounded, proof), "publicSignals[0]"],
      [() => prover.verify(rounded, proof), "publicSignals[0]"],
      [() => groth16.exportSolidityCallData(proof, rounded), "publicSignals[0]"],
      [() => groth16.verify(vkey, publicSignals, badProof), "proof.pi_b[1][0]"],
      [() => groth16.exportSolidityCallData(badProof, publicSignals), "proof.pi_b[1][0]"],
      [() => groth16.verify(badKey, publicSignals, proof), "verificationKey.IC[0][0]"],
    ]) {
      await assert.rejects(attempt, { code: "argument", message: `${name} ${PAST_SAFE}` });
    }
    assert.equal(await prover.verify(publicSignals, { ...proof, nanoseconds: 2 ** 60 }), true);
    await prover.close();
  });

  it("may be safe numbers or libraries' big numbers", async () => {
    const { proof } = await groth16.fullProve({ a: 2, b: 5 }, ...MULTIPLIER);
    const verdicts = [10, bigNumber(10n), bigNumber(0x10n), "", 10.5].map((signal) =>
      groth16.verify(vkey, [signal], proof),
    );
    assert.deepEqual(await Promise.all(verdicts), [true, true, false, false, false]);
  });

  it("may be an imported module, as a bundler makes of a JSON file", async () => {
    const [vkey, publicSignals, proof] = claimOf("multiplier-bn254");
    const exported = ([name, value]) => `export const ${name} = ${JSON.stringify(value)};`;
    const code = Object.entries(vkey).map(exported).join("");
    const module = await import(`data:text/javascript,${encodeURIComponent(code)}`);
    assert.equal(await groth16.verify(module, publicSignals, proof), true);
  });

  it("become the calldata that snarkjs writes, if they are in range", async () => {
    for (const [circuit, curve] of [
      ["poly-bn254", "bn128"],
      ["poly-bls12381", "bls12381"],
    ]) {
      const [, signals, proof] = claimOf(circuit);
      const { r, q } = await snarkjs.curves.getCurveFromName(curve);
      const publics = signals.with(1, String(r - 1n));
      // No chain takes what snarkjs writes for BLS12-381; snarkjs.test.js has ours.
      if (curve === "bn128")
        assert.equal(
          await groth16.exportSolidityCallData(proof, publics),
          await snarkjs.groth16.exportSolidityCallData(proof, publics),
        );
      for (const [signal, fault] of [
        [r, "is not below"],
        ["-1", "is negative"],
        ["", "is blank"],
      ]) {
        await assert.rejects(groth16.exportSolidityCallData(proof, publics.with(1, signal)), {
          message: new RegExp(`^publicSignals\\[1\\] ${fault}`),
        });
      }
      const placings = {
        "pi_a[0]": (n) => ({ pi_a: proof.pi_a.with(0, n) }),
        "pi_b[1][1]": (n) => ({ pi_b: proof.pi_b.with(1, ["1", n]) }),
        "pi_c[1]": (n) => ({ pi_c: proof.pi_c.with(1, n) }),
      };
      for (const [name, place] of Object.entries(placings)) {
        const calldata = (n) => groth16.exportSolidityCallData({ ...proof, ...place(n) }, signals);
        assert.ok((await calldata(q - 1n)).includes((q - 1n).toString(16).slice(-64)));
        await assert.rejects(calldata(q), {
          code: "format",
          message: `proof.${name} is not below the field's modulus`,
        });
      }
    }
    await assert.rejects(groth16.exportSolidityCallData({}, []), /proof.pi_a must be an array/);
  });
});

describe("options", () => {
  const [key, witness] = [keyOf("multiplier-bn254"), witnessOf("multiplier-bn254")];
  const input = { a: 3, b: 11 };

  it("are refused by every call that does not know them", async () => {
    const [vkey, publics, proof] = claimOf("multiplier-bn254");
    const prover = await wezk.createProver(key);
    const field = { basis: "kuro", bits: 8 },
      bytes = new Uint8Array(64);
    const calls = [
      [groth16.prove, key, witness, null],
      [groth16.fullProve, input, ...MULTIPLIER, null],
      [groth16.fullProve, input, ...MULTIPLIER, null, null],
      [groth16.verify, vkey, publics, proof, null],
      [wezk.createProver, key],
      [prover.prove, witness],
      [prover.fullProve, input, MULTIPLIER[0]],
      [prover.verify, publics, proof],
      [wezk.msm, "bn254", bytes, bytes.subarray(32)],
      [wezk.ntt, "bn254", bytes],
      [wezk.fft, new Float32Array(2)],
      [wezk.hemera.hash, bytes],
      [wezk.hemera.hashPieces, bytes, 8],
      [wezk.hemera.root, bytes],
      ...["add", "mul"].map((name) => [wezk.tower[name], field, bytes, bytes]),
      ...["square", "invert"].map((name) => [wezk.tower[name], field, bytes]),
      [wezk.tower.pow, field, bytes, 2n],
      [wezk.tower.convert, field, bytes, "binius"],
    ];
    for (const [call, ...args] of calls) {
      await call(...args, {});
      await assert.rejects(call(...args, { invert: true }), {
        code: "argument",
        message: /^unknown (witness )?option "invert"; this call takes \w/,
      });
      await assert.rejects(call(...args, true), /options must be an object/);
    }
    await prover.close();
  });

  it("are refused in another call's or argument's place, or with the wrong type", async () => {
    const gpu = { device: "gpu" },
      samples = new Float32Array(2);
    for (const [attempt, message] of [
      [() => wezk.hemera.root(samples, { key: new Uint8Array(64) }), /unknown option "key"/],
      [() => groth16.prove(key, witness, gpu), /options come after it/],
      [() => groth16.fullProve(input, ...MULTIPLIER, null, gpu), /unknown witness option "device"/],
      [() => wezk.fft(samples, { inverse: "false" }), /inverse must be true or false/],
      [() => wezk.fft(samples, AbortSignal.abort()), /options must be an object/],
    ]) {
      await assert.rejects(attempt, { code: "argument", message });
    }
  });

  it("include all of snarkjs's", async () => {
    const ignore = () => {};
    const logs = ["GetSignal", "SetSignal", "StartComponent", "FinishComponent"];
    const args = [
      { debug: ignore, info: ignore, error: ignore },
      {
        ...Object.fromEntries(logs.map((name) => [`log${name}`, ignore])),
        ...{ sanityCheck: true, memorySize: 1, sym: {}, singleThread: true },
      },
      { singleThread: true },
    ];
    for (const { fullProve } of [groth16, snarkjs.groth16])
      assert.deepEqual((await fullProve(input, ...MULTIPLIER, ...args)).publicSignals, ["33"]);
  });
});
