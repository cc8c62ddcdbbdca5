// Ceremonies, in turns with snarkjs, and a participant's page.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import * as snarkjs from "snarkjs";
import * as wezk from "wezk";
import { serve } from "../demo/serve.js";
import {
  dataPath,
  fromRoot,
  launchChromium,
  listener,
  makeFolder,
  stopSnarkjs,
} from "./support.js";

const { powersOfTau, zKey } = wezk;
const mem = () => ({ type: "mem" });
const OUT = Symbol("where the output goes");

/** Call one of a library's functions, for its result, its file and the hashes that it logs. */
async function call(library, path, ...args) {
  const [space, name] = path.split(".");
  const file = mem();
  const { lines, logger } = listener("info");
  const given = args.map((arg) => (arg === OUT ? file : arg));
  const result = await library[space][name](...given, { debug() {}, error() {}, ...logger });
  return { result, file: file.data, hashes: lines.filter((line) => /hash.*\n/i.test(line)) };
}

/** A step with no randomness gives all that snarkjs's does. Returns its file. */
async function both(path, ...args) {
  const ours = await call(wezk, path, ...args);
  assert.deepEqual(ours, await call(snarkjs, path, ...args), path);
  return ours.file;
}

const hexOf = (hash) => Buffer.from(hash).toString("hex");

/** A library finds the files sound, and has that hash in their history. */
async function assertInHistory(library, hash, path, ...files) {
  const [space, name] = path.split(".");
  const { lines, logger } = listener("info");
  const quiet = { debug() {}, warn() {}, error: assert.fail };
  assert.equal(await library[space][name](...files, { ...quiet, ...logger }), true);
  assert.ok(lines.join().replace(/\s/g, "").includes(hexOf(hash)));
}

after(stopSnarkjs);

describe("a ceremony", () => {
  for (const [folder, name] of [
    ["bn254", "bn128"],
    ["bls12381", "bls12381"],
  ]) {
    it(`goes back and forth between wezk and snarkjs on ${folder}`, async () => {
      const curve = await snarkjs.curves.getCurveFromName(name);
      let ptau = await both("powersOfTau.newAccumulator", curve, 2, OUT);
      const first = await call(wezk, "powersOfTau.contribute", ptau, OUT, "Zoë", "some text");
      const challenge = await both("powersOfTau.exportChallenge", first.file, OUT);
      const { file: response } = await call(
        wezk,
        "powersOfTau.challengeContribute",
        ...[await wezk.curves.getCurveFromName(name), challenge, OUT, undefined],
      );
      await both("powersOfTau.importResponse", first.file, response, OUT, "second", false);
      ptau = await both("powersOfTau.importResponse", first.file, response, OUT, "second", true);
      ptau = (await call(snarkjs, "powersOfTau.contribute", ptau, OUT, "third", "x")).file;
      ptau = await both("powersOfTau.beacon", ptau, OUT, "last", "0102ff", 10);
      ptau = await both("powersOfTau.preparePhase2", ptau, OUT);
      for (const library of [wezk, snarkjs])
        await assertInHistory(library, first.result, "powersOfTau.verify", ptau);

      const r1cs = dataPath(`groth16/multiplier-${folder}/circuit.r1cs`);
      const initial = await both("zKey.newZKey", r1cs, ptau, OUT);
      const ours = await call(wezk, "zKey.contribute", initial, OUT, "one", Buffer.from("bytes"));
      const exported = await both("zKey.exportBellman", ours.file, OUT);
      const answer = await call(wezk, "zKey.bellmanContribute", name, exported, OUT, "e");
      let key = await both("zKey.importBellman", ours.file, answer.file, OUT, "two");
      key = await both("zKey.beacon", key, OUT, "last", "abcdef", "10");
      for (const library of [wezk, snarkjs]) {
        await assertInHistory(library, ours.result, "zKey.verifyFromR1cs", r1cs, ptau, key);
        await assertInHistory(library, answer.result, "zKey.verifyFromInit", initial, ptau, key);
      }
    });
  }

  const file = (name) => dataPath(`ceremony/bn254/${name}`);

  it("has its powers cut down, converted and listed", async () => {
    const [ours, theirs] = [makeFolder(), makeFolder()];
    assert.equal(await powersOfTau.truncate(file("final.ptau"), `${ours}/p_`), true);
    await snarkjs.powersOfTau.truncate(file("final.ptau"), `${theirs}/p_`);
    const contents = (folder) => readdirSync(folder).map((n) => [n, readFileSync(join(folder, n))]);
    assert.deepEqual(contents(ours), contents(theirs));

    const converted = mem();
    await powersOfTau.convert(file("final.ptau"), converted);
    assert.equal(await snarkjs.powersOfTau.verify(converted), true);

    const listed = await powersOfTau.exportJson(file("final.ptau"));
    const key = await snarkjs.zKey.exportJson(file("key0.zkey"));
    assert.deepEqual(
      [listed.tauG1[0], listed.tauG2[0], listed.alphaTauG1[0], listed.betaG2],
      [key.vk_delta_1, key.vk_delta_2, key.vk_alpha_1, [key.vk_beta_2]],
    );
    assert.deepEqual(
      listed.lTauG2.map(({ length }) => length),
      Array.from({ length: listed.power + 1 }, (_, i) => 2 ** i),
    );
  });

  it("is false when it has been tampered with, and the logger hears where", async () => {
    for (const name of readdirSync(file("reject")).filter((name) => name.endsWith(".zkey"))) {
      const { lines, logger } = listener("error");
      const files = [file("key0.zkey"), file("final.ptau"), file(`reject/${name}`)];
      assert.equal(await zKey.verifyFromInit(...files, logger), false, name);
      assert.equal(lines.length, 1);
    }
    await assert.rejects(powersOfTau.verify(file("key0.zkey")), /this is a proving key/);
  });

  it("of nothing but beacons is refused, unless that is allowed", async () => {
    const key = mem();
    await zKey.beacon(file("key0.zkey"), key, "only", "0x01", 10);
    const files = [file("circuit.r1cs"), file("final.ptau"), key];
    await assert.rejects(zKey.verifyFromR1cs(...files), { code: "insecure" });
    assert.equal(await zKey.verifyFromR1cs(...files, null, { insecure: true }), true);
  });

  it("gives the logger the challenge that each contribution left", async () => {
    const hash = await powersOfTau.exportChallenge(file("pot1.ptau"), mem());
    await assertInHistory(wezk, hash, "powersOfTau.verify", file("pot3.ptau"));
    await assertInHistory(snarkjs, hash, "powersOfTau.verify", file("pot3.ptau"));
  });

  it("does not start from powers that had only beacons, unless that is allowed", async () => {
    const [powers, key] = [mem(), mem()];
    await powersOfTau.preparePhase2(file("beacon_only.ptau"), powers);
    const files = [file("circuit.r1cs"), powers, key];
    assert.equal((await zKey.newZKey(...files, null, { insecure: true })).length, 64);
    await assert.rejects(zKey.newZKey(...files), { code: "insecure" });
  });

  it("may replace its own input, and leaves it alone when it fails or is cancelled", async () => {
    const folder = makeFolder();
    const path = join(folder, "key.zkey");
    cpSync(file("key1.zkey"), path);
    const controller = new AbortController();
    const cancelling = { signal: controller.signal, onProgress: () => controller.abort() };
    for (const [attempt, expected] of [
      [() => zKey.beacon(path, path, "b", "0102", 3), { code: "argument", message: /10/ }],
      [() => zKey.beacon(path, path, "b", "012", 10), /whole bytes in hexadecimal/],
      [() => zKey.beacon(path, path, "b", "01", 2 ** 32 + 10), /must be a whole number/],
      [() => zKey.contribute(path, path, console), /name must be a string/],
      [
        () => zKey.newZKey(dataPath("groth16/poly-bn254/circuit.r1cs"), file("final.ptau"), path),
        /at least 6/,
      ],
      [() => powersOfTau.newAccumulator("bn128", 29, path), { code: "argument" }],
      [() => zKey.beacon(path, path, "b", "01", 40, null, cancelling), { name: "AbortError" }],
    ])
      await assert.rejects(attempt, expected);
    assert.deepEqual(readFileSync(path), readFileSync(file("key1.zkey")));

    const hash = await zKey.contribute(path, path);
    const start = [file("key0.zkey"), file("final.ptau")];
    await assertInHistory(snarkjs, hash, "zKey.verifyFromInit", ...start, path);
    assert.deepEqual(readdirSync(folder), ["key.zkey"]);
  });

  it("takes a contribution to each phase from a page", async (t) => {
    const start = mem();
    await snarkjs.powersOfTau.newAccumulator(
      await snarkjs.curves.getCurveFromName("bn128"),
      3,
      start,
    );
    const server = await serve({ "/data/": file(""), "/": fromRoot("build-web/site") }, 0);
    t.after(server.close);
    const browser = await launchChromium({ webgpu: false });
    t.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`${server.url}style.css`);
    const made = await page.evaluate(async (start) => {
      const { powersOfTau, zKey } = await import("./wezk/index.js");
      const [ptau, key] = [{ type: "mem" }, { type: "bigMem" }];
      const hashes = [
        await powersOfTau.contribute(new Blob([start]), ptau, "a visitor"),
        await zKey.contribute("data/key2.zkey", key, "a visitor", "typed text"),
      ];
      const refusal = await zKey.contribute("data/key2.zkey", "next.zkey").catch(String);
      return { hashes, ptau, key, refusal };
    }, start.data);
    await assertInHistory(snarkjs, made.hashes[0], "powersOfTau.verify", made.ptau);
    const files = [file("key0.zkey"), file("final.ptau"), made.key];
    await assertInHistory(snarkjs, made.hashes[1], "zKey.verifyFromInit", ...files);
    assert.match(made.refusal, /an output must be an object such as { type: "mem" }/);
  });
});
