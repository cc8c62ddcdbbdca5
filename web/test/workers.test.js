// Proofs on the CPU by several workers, and keys that stay loaded from call to call.
import assert from "node:assert/strict";
import {
  copyFileSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import * as snarkjs from "snarkjs";
import { createProver, curves, groth16, shutdown } from "wezk";
import { serve } from "../demo/serve.js";
import {
  assertSnarkjsAccepts,
  dataPath,
  keyOf,
  listener,
  makeCircuit,
  makeFolder,
  stopSnarkjs,
  wasmPath,
  witnessOf,
} from "./support.js";

after(stopSnarkjs);

describe("several workers", () => {
  const folder = makeCircuit(12);
  const [key, witness] = ["circuit.zkey", "witness.wtns"].map((name) => join(folder, name));

  async function workersOfProof(options) {
    const { lines, logger } = listener("debug");
    const made = await groth16.prove(key, witness, logger, { device: "cpu", ...options });
    const vkey = await snarkjs.zKey.exportVerificationKey(key);
    assert.equal(await snarkjs.groth16.verify(vkey, made.publicSignals, made.proof), true);
    return /shared among (\d+) workers/.exec(lines.join("\n"))?.[1];
  }

  it("share a key, as many as are allowed and worth starting", async () => {
    assert.equal(await workersOfProof({ threads: 3 }), "3");
    assert.equal(await workersOfProof({ threads: 100 }), "8");
    assert.equal(await workersOfProof({ threads: 4, singleThread: true }), undefined);
    await assert.rejects(workersOfProof({ threads: 1.5 }), /threads must be a whole number/);
  });

  it("refuse a bad witness, can be cancelled, and go on afterwards", async () => {
    const prover = await createProver(key, { device: "cpu", threads: 2 });
    const bad = readFileSync(witness);
    bad[bad.length - 32] ^= 1;
    await assert.rejects(prover.prove(bad), { code: "invalid" });

    const controller = new AbortController();
    const onProgress = ({ done }) => done > 0 && controller.abort();
    await assert.rejects(prover.prove(witness, { signal: controller.signal, onProgress }), {
      name: "AbortError",
    });
    const { publicSignals, proof } = await prover.prove(witness);
    assert.equal(await prover.verify(publicSignals, proof), true);
    await prover.close();
  });
});

describe("the key of a single call", () => {
  const CIRCUIT = "multiplier-bn254";
  const folder = makeFolder();
  const [bytes, other] = ["circuit.zkey", "circuit_0000.zkey"].map((name) =>
    readFileSync(dataPath(`groth16/${CIRCUIT}/${name}`)),
  );
  /** As long as the key, and as valid, but its proofs are under the key with no contribution. */
  const changed = Buffer.concat([other], bytes.length);
  changed.writeUInt32LE(68 + bytes.length - other.length, other.length - 76);

  /** Whether the call loaded its key, and whether its proof is under the original one. */
  async function prove(key, options) {
    let loaded = false;
    const onProgress = ({ stage }) => (loaded ||= stage === "key");
    const args = [{ a: 3, b: 11 }, wasmPath(CIRCUIT), key, null, null];
    const made = await groth16.fullProve(...args, { onProgress, ...options });
    const isOriginal = await assertSnarkjsAccepts(CIRCUIT, made).then(
      () => true,
      () => false,
    );
    return `${loaded ? "loaded" : "kept"} ${isOriginal ? "original" : "changed"}`;
  }

  it("is kept until its file changes, though its size and date stay", async () => {
    shutdown();
    const path = join(folder, "a.zkey");
    writeFileSync(path, bytes);
    utimesSync(path, 1, 1);
    await pause(statSync(path, { bigint: true }).ctimeNs % 10n ** 9n ? 50 : 2100);
    assert.equal(await prove(path), "loaded original");
    assert.equal(await prove(path), "kept original");
    for (let round = 0; round < 4; round++) {
      writeFileSync(path, round % 2 ? bytes : changed);
      utimesSync(path, 1, 1);
      assert.equal(await prove(path), round % 2 ? "loaded original" : "loaded changed");
    }
  });

  it("is freed a while after a curve is terminated, unless it is needed", async (t) => {
    shutdown();
    const curve = await curves.getCurveFromName("bn128");
    t.mock.timers.enable({ apis: ["setTimeout"] });
    async function proveAfterTerminating(milliseconds) {
      await curve.terminate();
      t.mock.timers.tick(milliseconds);
      return prove(bytes);
    }
    assert.equal(await prove(bytes), "loaded original");
    assert.equal(await proveAfterTerminating(4000), "kept original");
    t.mock.timers.tick(60_000);
    const prover = await createProver(bytes);
    assert.equal(await proveAfterTerminating(5000), "kept original");
    await prover.close();
    assert.equal(await proveAfterTerminating(5000), "loaded original");
  });

  it("is kept until its array changes", async () => {
    shutdown();
    const array = Buffer.from(bytes);
    assert.equal(await prove(array), "loaded original");
    assert.equal(await prove(array), "kept original");
    assert.equal(await prove(new Blob([bytes])), "kept original");
    array.set(changed);
    assert.equal(await prove(array), "loaded changed");
  });

  it("is kept until its URL has other bytes", async (t) => {
    shutdown();
    const server = await serve({ "/": folder }, 0);
    t.after(server.close);
    const [path, url] = [join(folder, "b.zkey"), `${server.url}b.zkey`];
    writeFileSync(path, bytes);
    assert.equal(await prove(url), "loaded original");
    assert.equal(await prove(url), "kept original");
    writeFileSync(path, changed);
    assert.equal(await prove(url), "loaded changed");
  });

  it("is not kept under a budget, nor for other settings", async () => {
    shutdown();
    for (const options of [{}, { device: "cpu" }, { gpuMemory: 1 << 20 }, { gpuMemory: 1 << 20 }])
      assert.equal(await prove(bytes, options), "loaded original");
  });

  it("makes way for four later keys, or for one of over 512 MiB", async () => {
    shutdown();
    const proveOthers = async (names) => {
      for (const name of names) await groth16.prove(readFileSync(keyOf(name)), witnessOf(name));
    };
    const others = ["poly", "unused", "allpublic", "nopublic"].map((name) => `${name}-bn254`);
    assert.equal(await prove(bytes), "loaded original");
    await proveOthers(others.slice(1));
    assert.equal(await prove(bytes), "kept original");
    await proveOthers(others);
    assert.equal(await prove(bytes), "loaded original");

    const large = join(folder, "large.zkey");
    copyFileSync(keyOf(CIRCUIT), large);
    truncateSync(large, (512 << 20) + 1); // What follows the last section is never read.
    await pause(50);
    for (const key of [large, large, bytes]) assert.equal(await prove(key), "loaded original");
  });
});
