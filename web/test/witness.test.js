// Witnesses from circuit.wasm, in the module as it is shipped.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import * as snarkjs from "snarkjs";
import { createProver, groth16 } from "wezk";
import { toBytes } from "../dist/common.js";
import { flattenInput } from "../dist/numbers.js";
import { computeOnHost } from "../dist/worker/host-engine.js";
import { casesOf, CIRCUITS, digestOf, testAnswers } from "./answers.js";
import {
  assertSnarkjsAccepts,
  dataPath,
  fromRoot,
  inputOf,
  keyOf,
  stopSnarkjs,
  wasmPath,
  witnessOf,
} from "./support.js";
import { attemptHere, workOnThisThread } from "./this-thread.js";

/* global instance, lastWitness */
await workOnThisThread(fromRoot("web/dist/wezk.wasm"));

const POLY = "poly-bls12381",
  MULTIPLIER = "multiplier-bn254";
const folder = mkdtempSync(join(tmpdir(), "wezk-witness-"));

/** The same circuit, as one would shrink it for a page. */
function optimised(wasm) {
  const wasmOpt = fromRoot(".tools-web-binaryen/bin/wasm-opt");
  return execFileSync(wasmOpt, ["-O1", wasm, "-o", "-"], { stdio: "pipe" });
}

/** The library's log for one call. */
async function logOf(call) {
  const lines = [];
  await call({ logger: { debug: (line) => lines.push(line) } });
  return lines.join("\n");
}

after(async () => {
  rmSync(folder, { recursive: true });
  await stopSnarkjs();
});

describe("a witness", () => {
  testAnswers(attemptHere);

  it("is proved as by snarkjs, from inputs of any size or sign", async () => {
    const made = await groth16.fullProve(inputOf(POLY), wasmPath(POLY), keyOf(POLY));
    await assertSnarkjsAccepts(POLY, made);
    const files = [wasmPath(MULTIPLIER), keyOf(MULTIPLIER)];
    for (const input of [
      { a: -3, b: 2n ** 300n },
      { b: ["0x10"], a: true },
    ]) {
      const [ours, theirs] = await Promise.all(
        [groth16, snarkjs.groth16].map(({ fullProve }) => fullProve(input, ...files)),
      );
      assert.deepEqual(ours.publicSignals, theirs.publicSignals);
    }
  });

  it("is refused with a key of another circuit or curve", async () => {
    for (const [key, code, message] of [
      ["poly-bn254", "argument", /^Invalid witness length/],
      ["multiplier-bls12381", "format", /wasm is for bn254, but the key is for bls12-381/],
    ]) {
      const attempt = groth16.fullProve({ a: 3, b: 11 }, wasmPath(MULTIPLIER), keyOf(key));
      await assert.rejects(attempt, { code, message });
    }
  });

  it("prints all of a circuit's log, though the process then ends", () => {
    const script = `import { groth16 } from "wezk";
      for (const d of [0, 7])
        await groth16.fullProve({ d }, "test/data/noisy.wasm", "unread.zkey")
          .catch(({ code, message }) => console.log(code, message));
      process.exit();`;
    const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", script], {
      cwd: fromRoot("web"),
      encoding: "utf8",
    });
    assert.deepEqual(printed.trimEnd().split("\n"), [
      ...["d is 0", "second", "third"],
      "invalid the circuit's code divides an integer by zero",
      ...["d is 7", "second", "third"],
      "invalid Assert Failed. Error in template Noisy_0 line: 11",
    ]);
  });

  it("can be cancelled in a circuit that never ends", { timeout: 20_000 }, async () => {
    const controller = new AbortController();
    const reports = [];
    const onProgress = (report) => reports.push(report) > 3 && controller.abort();
    const endless = groth16.fullProve(
      { list: [1, 2, 3, 4], index: 0, turns: -1, depth: 0 },
      dataPath("witness/loops-2.2.3-bn128-O1/circuit.wasm"),
      "unread.zkey",
      ...[null, null, { signal: controller.signal, onProgress }],
    );
    await assert.rejects(endless, { name: "AbortError" });
    assert.deepEqual(reports, Array(4).fill({ stage: "witness", done: 0, total: 0 }));
    await groth16.fullProve({ a: 3, b: 11 }, wasmPath(MULTIPLIER), keyOf(MULTIPLIER));
  });

  it("leaves no input in the module's memory, whether or not it is proved", async () => {
    const a = 0x1234567_89abcdef_fedcba98_76543210_0f1e2d3c_4b5a6978_8796a5b4_c3d2e1f0n;
    const isInMemory = () => Buffer.from(instance.bytes(0).slice()).includes(toBytes(a, 8));
    const prover = await createProver(keyOf(MULTIPLIER));
    for (const wasm of [wasmPath(MULTIPLIER), optimised(wasmPath(MULTIPLIER))]) {
      const { publicSignals } = await prover.fullProve({ a, b: 0 }, wasm);
      assert.deepEqual([publicSignals, isInMemory()], [["0"], false]);
      await assert.rejects(groth16.fullProve({ a, b: 5 }, wasm, "absent.zkey"), { code: "io" });
      assert.equal(isInMemory(), false);
    }
    // Its operators put their operands on C's stack.
    const operators = dataPath("witness/operators-2.2.3-bn128-O1/circuit.wasm");
    await assert.rejects(prover.fullProve({ x: [a, a, a, a] }, operators), /witness length/);
    assert.equal(isInMemory(), false);

    // As when the device is lost, the instance can then take no more calls.
    const { call } = instance;
    instance.call = async (name, ...args) => {
      if (name === "prove") throw new Error(`in memory: ${isInMemory()}`);
      return call.call(instance, name, ...args);
    };
    await assert.rejects(prover.fullProve({ a, b: 5 }, wasmPath(MULTIPLIER)), /in memory: true/);
    assert.equal(isInMemory(), false);
    await prover.close();
  });
});

describe("a prover's calculator", () => {
  it("is kept while the file has the same bytes, and no longer", async () => {
    const path = join(folder, "circuit.wasm");
    const prover = await createProver(keyOf(MULTIPLIER));
    const loads = async (wasm) =>
      /specialised/.test(await logOf((options) => prover.fullProve({ a: 3, b: 1 }, wasm, options)));
    const bytes = readFileSync(wasmPath(MULTIPLIER));
    copyFileSync(wasmPath(MULTIPLIER), path);
    assert.equal(await loads(bytes), true);
    assert.equal(await loads(bytes), false);
    assert.equal(await loads(path), false);

    copyFileSync(wasmPath("noisy"), path);
    await assert.rejects(loads(path), /Signal a not found/);
    assert.equal(await loads(bytes), true);
    await assert.rejects(loads(bytes.subarray(0, -1)), { code: "format" });
    assert.equal(await loads(bytes), true);
    const renamed = Buffer.from(bytes.toString("latin1").replace("Fr_mul", "Fr_MUL"), "latin1");
    assert.equal(await loads(renamed), true);
    await prover.close();
  });

  it("is freed with the prover", async () => {
    const args = [{ a: 3, b: 11 }, wasmPath(MULTIPLIER)];
    const counts = { calculator_load: 0, calculator_destroy: 0 };
    const { call } = instance;
    instance.call = (name, ...rest) => {
      if (name in counts) counts[name]++;
      return call.call(instance, name, ...rest);
    };
    const prover = await createProver(keyOf(MULTIPLIER));
    await prover.fullProve(...args);
    await prover.close();
    delete instance.call;
    assert.deepEqual(counts, { calculator_load: 1, calculator_destroy: 1 });
  });
});

describe("a circuit.wasm that the library does not recognise", () => {
  it("runs on the host's engine, with the same proof and refusals", async () => {
    const [wasm, good] = [optimised(wasmPath(POLY)), inputOf(POLY)];
    const prover = await createProver(keyOf(POLY));
    const logFor = (file) => logOf((options) => prover.fullProve(good, file, options));
    assert.doesNotMatch(await logFor(wasmPath(POLY)), /host's own engine/);
    assert.match(await logFor(wasm), /host's own engine/);
    await assertSnarkjsAccepts(POLY, await prover.fullProve(good, wasm));
    for (const [input, code, message] of [
      [{ ...good, x: -1 }, "invalid", /^Assert Failed\..*Poly.* line/],
      [{ y: 1, ...good }, "argument", /Signal y not found/],
      [{ ...good, k: [1] }, "argument", /Not enough values for input signal k/],
      [{ ...good, x: [1, 2] }, "argument", /Too many values for input signal x/],
      [{ x: 1 }, "argument", /Only 1 out of 42/],
    ]) {
      await assert.rejects(prover.fullProve(input, wasm), { code, message });
    }
    await prover.close();
  });

  it("gives circom's own witnesses and log there", async () => {
    for (const circuit of CIRCUITS) {
      const code = optimised(dataPath(`witness/${circuit}/circuit.wasm`));
      for (const known of casesOf(circuit).filter(({ error }) => !error)) {
        const log = [];
        const witness = await computeOnHost(code, flattenInput(known.inputs), (l) => log.push(l));
        assert.deepEqual([log, digestOf(witness)], [known.log, known.witness], circuit);
      }
    }
  });
});

/** What comes before the scalars in a .wtns file for BN254. */
function wtnsHeader({ length }) {
  const header = readFileSync(witnessOf(MULTIPLIER)).subarray(0, 76);
  header.writeUInt32LE(length / 32, 60);
  header.writeUInt32LE(length, 68);
  return header;
}

const circuits = process.env.WEZK_CIRCUITS;
describe("other people's circuits", { skip: !circuits && "WEZK_CIRCUITS is not set" }, () => {
  for (const name of circuits ? readdirSync(circuits).filter((name) => !name.includes(".")) : []) {
    it(`give circom's own witness for ${name}`, async () => {
      const text = (file) => readFileSync(join(circuits, name, file), "utf8");
      const packed = join(circuits, name, "circuit.wasm.xz");
      const wasm = execFileSync("xz", ["-dc", packed], { maxBuffer: 1 << 30 });
      const attempt = groth16.fullProve(JSON.parse(text("input.json")), wasm, "absent.zkey");
      await assert.rejects(attempt, { code: "io" });
      const digest = createHash("sha256").update(wtnsHeader(lastWitness)).update(lastWitness);
      assert.equal(digest.digest("hex"), text("witness.sha256").slice(0, 64));
    });
  }
});
