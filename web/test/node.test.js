// The package in Node: the CPU engine and the interface's edges.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import * as wezk from "wezk";
import { serve } from "../demo/serve.js";
import {
  assertSnarkjsAccepts,
  badWitness,
  bytesOf,
  claimOf,
  dataPath,
  fromRoot,
  jsonOf,
  keyOf,
  stopSnarkjs,
  witnessOf,
} from "./support.js";
import { columns, testVectors } from "./vectors.js";

const { groth16 } = wezk;
const BYTES = { basis: "kuro", bits: 8 };

after(stopSnarkjs);

describe("on the CPU in Node", () => {
  testVectors((name, ...args) =>
    name.split(".").reduce((object, member) => object[member], wezk)(...args),
  );

  it("has the other tower operations", async () => {
    const known = jsonOf("tower/vectors.json");
    const field = { basis: "kuro", bits: 128 };
    const [x, inverse] = columns(known.towers.kuro[128].inverse);
    const [y, square] = columns(known.towers.kuro[128].square);
    const [z, image] = columns(known.kuro_to_binius);
    assert.deepEqual(await wezk.tower.invert(field, x), inverse);
    assert.deepEqual(await wezk.tower.pow(field, x, 2n ** 128n - 2n), inverse);
    assert.deepEqual(await wezk.tower.square(field, y), square);
    assert.deepEqual(await wezk.tower.convert(field, z, "binius"), image);
    assert.deepEqual(
      await wezk.tower.add(field, y, square),
      y.map((byte, i) => byte ^ square[i]),
    );
  });

  it("hashes one message in each mode", async () => {
    const known = jsonOf("hemera/hemera-64.json");
    const digest = async ({ len }, options) =>
      Buffer.from(
        await wezk.hemera.hash(
          Uint8Array.from({ length: len }, (_, i) => i % 251),
          options,
        ),
      ).toString("hex");
    const [plain, derived] = [known.hash.at(-1), known.derive_key.at(-1)];
    const long = known.xof.find(({ mode, out }) => mode === "hash" && out.length > 128);
    assert.equal(await digest(plain), plain.out);
    assert.equal(await digest(derived, { context: derived.context }), derived.out);
    assert.equal(await digest(long, { length: long.out.length / 2 }), long.out);
  });

  it("queues overlapping proofs of every shape, on both curves", async () => {
    const circuits = ["poly", "nopublic", "allpublic", "unused"].flatMap((name) => [
      `${name}-bn254`,
      `${name}-bls12381`,
    ]);
    const finished = [];
    const proofs = await Promise.all(
      circuits.map((name) =>
        groth16.prove(keyOf(name), witnessOf(name)).finally(() => finished.push(name)),
      ),
    );
    assert.deepEqual(finished, circuits);
    for (const [i, name] of circuits.entries()) await assertSnarkjsAccepts(name, proofs[i]);
  });

  it("takes a key in every form, leaves it as it was, and blinds each proof anew", async (t) => {
    const server = await serve({ "/": dataPath("groth16/multiplier-bn254") }, 0);
    t.after(server.close);
    const path = keyOf("multiplier-bn254"),
      data = bytesOf("groth16/multiplier-bn254/circuit.zkey");
    const inside = Buffer.concat([Buffer.alloc(3), data]).subarray(3);
    const forms = [
      data,
      data.buffer,
      inside,
      new Blob([data]),
      pathToFileURL(path),
      `${server.url}circuit.zkey`,
      { type: "mem", data },
      { type: "bigMem", data: [data] },
      { type: "file", fileName: path },
    ];
    const seen = new Set();
    for (const form of forms)
      seen.add((await groth16.prove(form, witnessOf("multiplier-bn254"))).proof.pi_a[0]);
    assert.equal(seen.size, forms.length);
    assert.deepEqual(data, bytesOf("groth16/multiplier-bn254/circuit.zkey"));
    await assert.rejects(wezk.createProver(`${server.url}absent`), {
      code: "io",
      message: /absent: HTTP 404/,
    });
    server.close();
    await assert.rejects(wezk.createProver(`${server.url}circuit.zkey`), {
      code: "io",
      message: /fetch failed: \w/,
    });
  });

  it("takes its options as they were when it was called, or null", async () => {
    const heard = [];
    const options = {};
    const calls = ["first", "second"].map((name) => {
      options.onEngine = () => heard.push(name);
      return wezk.fft(Float32Array.of(1, 0), options);
    });
    await Promise.all(calls);
    assert.deepEqual(heard, ["first", "second"]);
    assert.deepEqual(await wezk.fft(Float32Array.of(1, 0), null), Float32Array.of(1, 0));
    assert.equal((await wezk.hemera.hash(Uint8Array.of(1), null)).length, 64);
  });

  it("verifies snarkjs's proofs, and no altered one", async () => {
    const lines = [];
    const logger = { info: (line) => lines.push(line), error: (line) => lines.push(line) };
    const [vkey, publics, proof] = claimOf("poly-bn254");
    assert.equal(await groth16.verify(vkey, publics.map(BigInt), proof, logger), true);
    assert.equal(await groth16.verify(vkey, publics.toReversed(), proof, logger), false);
    assert.match(lines.join("\n"), /^OK!\nInvalid proof: the pairing check fails/);
    assert.equal(await groth16.verify(...claimOf("poly-bls12381")), true);

    for (const first of ["-1", `${publics[0]}\0x`, null])
      assert.equal(await groth16.verify(vkey, publics.with(0, first), proof), false);
    for (const other of [claimOf("poly-bls12381")[2], {}, undefined])
      assert.equal(await groth16.verify(vkey, publics, other), false);
    for (const name of readdirSync(dataPath("groth16/reject"))) {
      const [circuit, , role] = name.split(".");
      const claim = claimOf(circuit).with(
        role === "proof" ? 2 : 1,
        jsonOf(`groth16/reject/${name}`),
      );
      assert.equal(await groth16.verify(...claim), false, name);
    }
    await assert.rejects(groth16.verify({ ...vkey, IC: [] }, publics, proof), {
      code: "format",
      message: /IC is missing/,
    });
  });

  it("names the cause of each refusal", async () => {
    const key = keyOf("poly-bn254"),
      witness = witnessOf("poly-bn254"),
      zeros = (length) => new Uint8Array(length);
    const transferred = zeros(8);
    structuredClone(transferred, { transfer: [transferred.buffer] });
    for (const [attempt, code, message] of [
      [
        () => groth16.prove(key, badWitness("poly-bn254")),
        "invalid",
        /the witness breaks a constraint/,
      ],
      [() => groth16.prove(witness, key), "format", /are the arguments swapped/],
      [
        () => groth16.prove(key, witnessOf("poly-bls12381")),
        "format",
        /the witness is for bls12-381/,
      ],
      [
        () => groth16.prove(dataPath("groth16/wrong-protocol/plonk.zkey"), witness),
        "format",
        /not groth16/,
      ],
      [() => groth16.prove("absent.zkey", witness), "io", /absent\.zkey.*ENOENT/],
      [() => groth16.prove(dataPath("groth16"), witness), "io", /EISDIR/],
      [() => groth16.prove(undefined, witness), "argument", /the key must be/],
      [
        () => groth16.prove(key, witness, null, { device: "tpu" }),
        "argument",
        /device must be one of/,
      ],
      [() => groth16.prove(key, witness, null, { gpuMemory: "1G" }), "argument", /gpuMemory must/],
      [() => wezk.ntt("bn254", zeros(32), { root() {} }), "argument", /wrong type/],
      [() => wezk.msm("bn254", zeros(128), zeros(32)), "argument", /2 points, but 1 scalars/],
      [() => wezk.msm("bn254", zeros(64).fill(1), zeros(32)), "format", /curve/],
      [() => wezk.ntt("secp256k1", zeros(32)), "argument", /curve must be one of/],
      [() => wezk.ntt("bn254", zeros(96)), "argument", /power of two, not 3/],
      [() => wezk.ntt("bn254", zeros(64), { shift: -1n }), "argument", /shift must be a bigint/],
      [() => wezk.hemera.hash(transferred), "argument", /data has been transferred/],
      [() => wezk.hemera.hash(zeros(1), { signal: 5 }), "argument", /must be an AbortSignal/],
      [() => groth16.prove({ type: "bigMem" }, witness), "argument", /must be typed arrays/],
      [() => wezk.fft(new Float64Array(8)), "argument", /Float32Array/],
      [() => wezk.fft(new Float32Array(8), { length: 3 }), "argument", /not a multiple of 24/],
      [() => wezk.hemera.hashPieces(zeros(8), 0), "argument", /piece size/],
      [() => wezk.hemera.hash(zeros(8), { key: zeros(3) }), "argument", /key/],
      [() => wezk.tower.mul(BYTES, zeros(2), zeros(1)), "argument", /a has 2 bytes, but b has 1/],
    ]) {
      await assert.rejects(attempt, { name: "WezkError", code, message });
    }
  });

  it("leaves an array alone that stands where it should not", async () => {
    const exponent = new Uint8Array(16);
    await assert.rejects(wezk.tower.pow(BYTES, Uint8Array.of(2), exponent), /must be a bigint/);
    assert.equal(exponent.length, 16);
  });

  it("keeps a key until its prover is closed", async () => {
    const prover = await wezk.createProver(keyOf("poly-bn254"), { device: "cpu" });
    assert.deepEqual(
      [prover.curve, prover.publics, prover.engine],
      ["bn254", 4, { kind: "cpu", name: "CPU" }],
    );
    await wezk.tower.square(BYTES, Uint8Array.of(2), { device: "cpu", gpuMemory: 1 << 20 });
    const stages = new Set();
    const { publicSignals, proof } = await prover.prove(witnessOf("poly-bn254"), {
      onProgress: ({ stage }) => stages.add(stage),
    });
    assert.deepEqual([...stages], ["prove"]);
    assert.equal(await prover.verify(publicSignals, proof), true);
    assert.equal(await prover.verify(publicSignals.toReversed(), proof), false);
    await prover.close();
    await assert.rejects(prover.prove(witnessOf("poly-bn254")), /the prover is closed/);
  });

  // Each of these jobs would hold the queue for many minutes if the worker went on with it.
  it("cancels a running call and a queued one", { timeout: 60_000 }, async () => {
    const controller = new AbortController(),
      reason = new Error("enough");
    const options = {
      device: "cpu",
      signal: controller.signal,
      onProgress: ({ done }) => done && controller.abort(reason),
    };
    const slow = () =>
      wezk.tower.pow(
        { basis: "kuro", bits: 128 },
        new Uint8Array(1 << 26).fill(7),
        2n ** 128n - 3n,
        options,
      );
    await Promise.all([slow(), slow()].map((call) => assert.rejects(call, reason)));
    await assert.rejects(slow(), reason);
    assert.deepEqual(
      await wezk.tower.add(BYTES, Uint8Array.of(5), Uint8Array.of(3)),
      Uint8Array.of(6),
    );
  });

  it("starts again after a shutdown", async () => {
    const add = () => wezk.tower.add(BYTES, Uint8Array.of(5), Uint8Array.of(3));
    const unfinished = add();
    wezk.shutdown();
    await assert.rejects(unfinished, { name: "AbortError" });
    assert.deepEqual(await add(), Uint8Array.of(6));
  });

  it("has the library's version", () => {
    const { version } = JSON.parse(readFileSync(fromRoot("web/package.json"), "utf8"));
    assert.ok(
      readFileSync(fromRoot("include/wezk/core.h"), "utf8").includes(`WEZK_VERSION "${version}"`),
    );
  });
});
