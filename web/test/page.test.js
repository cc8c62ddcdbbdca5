// The page in a browser with no GPU.
import assert from "node:assert/strict";
import {
  copyFileSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, it } from "node:test";
import {
  button,
  choose,
  click,
  downloads,
  page,
  says,
  shown,
  signals,
  usePage,
} from "./page-support.js";
import { assertSnarkjsAccepts, dataPath, jsonOf, keyOf, wasmPath, witnessOf } from "./support.js";

const MULTIPLIER = "multiplier-bn254";
const PROVED = "Proved on the CPU and verified.";

const fileOf = (circuit, name) => dataPath(`groth16/${circuit}/${name}`);
const claimFiles = (circuit) =>
  ["verification_key.json", "public.json", "proof.json"].map((name) => fileOf(circuit, name));

async function proveExample() {
  await click("Use the example");
  await says("Ready to prove");
  await click("Prove");
  await says(PROVED);
}

async function proveInputs(text) {
  await choose(["input.json", text]);
  await says("Ready to prove");
  await click("Prove");
}

async function isInView(selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  return y >= 0 && y + height <= page.viewportSize().height;
}

describe("the page", () => {
  usePage({ webgpu: false });

  it("cancels, proves its example, and keeps the proof whatever is chosen next", async () => {
    assert.deepEqual(await page.locator("#device option").allTextContents(), ["Automatic", "CPU"]);
    await click("Use the example");
    await says("Ready to prove");
    assert.equal(await shown("key"), "circuit.zkey (example)");
    // In one turn of the event loop, so that no machine is fast enough to finish first.
    await page.evaluate(() =>
      ["prove", "cancel"].forEach((id) => document.getElementById(id).click()),
    );
    await says("Cancelled");

    await button("Prove").dblclick();
    await says(PROVED);
    assert.deepEqual(await signals(), jsonOf("groth16/poly-bn254/public.json"));
    assert.match(
      (await page.locator("#stages tr").allTextContents()).join("|"),
      /Proving and verifying[\d.]+ m?s$/,
    );

    await choose(["notes.txt", "words"]);
    await says("notes.txt is not a key");
    await choose(["a.json", "{}"], ["b.json", "{}"]);
    await says("Choose either a.json or b.json");
    await choose(["cut.json", '{"a": 1,']);
    await says("cut.json: ");
    await choose(...claimFiles(MULTIPLIER));
    await says("Ready to verify");
    assert.match(
      await page.locator("#origin").textContent(),
      /^Made from circuit.zkey and witness.wtns/,
    );
    await choose(keyOf(MULTIPLIER));
    await says("Ready to prove");
    await click("Prove");
    await says("witness.wtns: Invalid witness length");
    assert.match(await page.locator("#origin").textContent(), /^Made earlier/);
    await assertSnarkjsAccepts("poly-bn254", await downloads());
  });

  it("verifies someone's proof, telling the files apart by their contents", async () => {
    const [vkey, publics, proof] = claimFiles("poly-bls12381").map((path) =>
      readFileSync(path, "utf8"),
    );
    await choose(["1", proof], ["2.txt", Buffer.from(`\ufeff${publics}`, "utf16le")]);
    await says("To verify, add the verifying key");
    await choose(["3.json", vkey]);
    await click("Verify");
    await says("1 is a valid proof of 2.txt under 3.json");

    await choose(["other.json", publics.replace('"1"', '"2"')]);
    await click("Verify");
    await says(/1 is not a valid proof of other.json.*pairing check/);
    await choose(["damaged.json", vkey.replace("vk_beta_2", "vk_beta")]);
    await click("Verify");
    await says(/damaged.json: .*vk_beta_2/);

    await click("Clear the proof");
    await says("To verify, add the proof");
    assert.equal(await shown("proof"), "");
  });

  it("does not call a proof valid under a forgeable key", async () => {
    await choose(fileOf(MULTIPLIER, "circuit_0000.zkey"), witnessOf(MULTIPLIER));
    await click("Prove");
    await says("but anyone can forge proofs for circuit_0000.zkey");

    const { proof, publicSignals } = await downloads();
    const sound = jsonOf(`groth16/${MULTIPLIER}/verification_key.json`);
    const forgeable = { ...sound, vk_delta_2: sound.vk_gamma_2 };
    const named = Object.entries({ proof, publicSignals, forgeable });
    await choose(...named.map(([name, json]) => [name, JSON.stringify(json)]));
    const choice = page.getByLabel("Allow a forgeable key");
    assert.equal(await choice.isVisible(), false);
    await click("Verify");
    await says("forgeable: anyone can forge proofs for this key");
    await choice.check();
    await click("Verify");
    await says("proof passes, but anyone could have forged it");
    await choose(["sound", JSON.stringify(sound)]);
    await says("Ready to verify");
    assert.deepEqual([await choice.isVisible(), await choice.isChecked()], [false, false]);
  });

  it("proves from inputs exactly as they are written", async () => {
    await choose(keyOf(MULTIPLIER), wasmPath(MULTIPLIER));
    await says("add inputs or a witness");
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['{"a": 9007199254740993, "b": 1}'], "input.json"));
      return transfer;
    });
    await page.dispatchEvent("#drop", "drop", { dataTransfer });
    await click("Prove");
    await says(PROVED);
    assert.deepEqual(await signals(), ["9007199254740993"]);
    for (const number of ["4503599627370497.5", "1.00000000000000000001", "1e3"]) {
      await proveInputs(`{"a": ${number}, "b": 1}`);
      await says(/^input.json: .*\ba\b/);
    }
  });

  it("does not pick between a witness and inputs", async () => {
    await choose(keyOf(MULTIPLIER), wasmPath(MULTIPLIER), witnessOf(MULTIPLIER));
    await choose(["input.json", '{"a": 5, "b": 7}']);
    await says("Clear witness.wtns or input.json");
    await button("Prove").click({ force: true });
    await page.locator("#status.bad", { hasText: "Clear witness.wtns" }).waitFor();
    await click("Clear the witness");
    await click("Prove");
    await says(PROVED);
    assert.deepEqual(await signals(), ["35"]);
  });

  it("notices files that change on disk", async (test) => {
    const folder = mkdtempSync(join(tmpdir(), "wezk-"));
    test.after(() => rmSync(folder, { recursive: true }));
    const [key, inputs] = ["a.zkey", "input.json"].map((name) => join(folder, name));
    copyFileSync(keyOf(MULTIPLIER), key);
    writeFileSync(inputs, '{"a": 5, "b": 7}');
    for (const path of [key, inputs]) utimesSync(path, 1e9, 1e9);
    await choose(key, inputs, wasmPath(MULTIPLIER));
    await click("Prove");
    await says(PROVED);

    writeFileSync(inputs, '{"a": 5, "b": 9}');
    await click("Prove");
    await says("input.json has changed or moved since you chose it");
    await choose(inputs);
    await click("Prove");
    await says(PROVED);
    assert.deepEqual(await signals(), ["45"]);

    copyFileSync(fileOf(MULTIPLIER, "circuit_0000.zkey"), key);
    await click("Prove");
    await says("a.zkey has changed");
  });

  it("ignores an example that arrives after the user's own choice", async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/example/*", (route) => held.then(() => route.continue()));
    await page.evaluate(() => {
      const { blob } = Response.prototype;
      window.bodies = 0;
      Response.prototype.blob = function () {
        return blob.call(this).finally(() => setTimeout(() => window.bodies++));
      };
    });
    await click("Use the example");
    await choose(keyOf(MULTIPLIER), witnessOf(MULTIPLIER));
    await says("Ready to prove");
    release();
    await page.waitForFunction(() => window.bodies === 2);
    await click("Prove");
    await says(PROVED);
    assert.deepEqual(await signals(), jsonOf(`groth16/${MULTIPLIER}/public.json`));
  });

  it("leaves the keyboard's focus where it was", async () => {
    const focused = () => page.evaluate(() => document.activeElement.id);
    await proveExample();
    assert.equal(await focused(), "prove");
    await button("Clear the key").press("Enter");
    await says("To prove, add a key");
    assert.equal(await focused(), "clear-key");
  });

  it("keeps its status and result in view on a phone, and shows names as text", async () => {
    await page.setViewportSize({ width: 320, height: 640 });
    await proveExample();
    for (const selector of ["#status", "#save-proof"])
      assert.ok(await isInView(selector), selector);

    const markup = "<img src=x>".repeat(9);
    await choose([`${markup}.txt`, "words"]);
    await says(`${markup}.txt is not a key`);
    await choose(
      [`${markup}.zkey`, readFileSync(keyOf(MULTIPLIER))],
      ["a.wasm", readFileSync(wasmPath(MULTIPLIER))],
    );
    await proveInputs(JSON.stringify({ [markup]: 1 }));
    await says(`input.json: Signal ${markup} not found`);
    assert.ok(await isInView("#status"));
    assert.ok((await shown("key")).startsWith(markup));
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.evaluate(() => document.querySelector("main").scrollWidth), 320);
  });
});
