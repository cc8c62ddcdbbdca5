// The demo page, driven by clicks.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";
import { serve } from "../demo/serve.js";
import {
  assertSnarkjsAccepts,
  dataPath,
  fromRoot,
  inputPath,
  launchChromium,
  stopSnarkjs,
  wasmPath,
  witnessOf,
} from "./support.js";

let server, browser, page;

const click = (name) => page.getByRole("button", { name, exact: true }).click();
const says = (text) => page.getByRole("status").filter({ hasText: text }).waitFor();
const stages = () => page.locator("#stages tr").allTextContents();

async function choose(...files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click("Choose files")]);
  await chooser.setFiles(
    files.map(([name, buffer]) => ({ name, mimeType: "application/octet-stream", buffer })),
  );
}

async function download(name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name }).click(),
  ]);
  assert.equal(file.suggestedFilename(), name);
  return JSON.parse(readFileSync(await file.path(), "utf8"));
}

async function downloads() {
  return { proof: await download("proof.json"), publicSignals: await download("public.json") };
}

before(async () => {
  server = await serve({ "/": fromRoot("build-web/site") }, 0);
  browser = await launchChromium({ webgpu: true });
});

after(async () => {
  await browser?.close();
  server?.close();
  await stopSnarkjs();
});

describe("the page", () => {
  beforeEach(async () => {
    page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    await page.goto(server.url);
    await page.locator("#adapter:not(:empty)").waitFor();
  });
  afterEach(() => page.close());

  it("cancels, proves its example, verifies and downloads", async () => {
    await click("Use the example");
    await page.getByLabel("Run on").selectOption("cpu");
    await says("Ready");
    // In one turn of the event loop, so that no machine is fast enough to finish first.
    await page.evaluate(() =>
      ["prove", "cancel"].forEach((id) => document.getElementById(id).click()),
    );
    await says("Cancelled");

    await click("Prove");
    await says("Proved on the CPU");
    await click("Verify");
    await says("The proof is valid");
    assert.match(
      (await stages()).join("|"),
      /^Load the key[\d.]+ m?s\|Prove and check[\d.]+ m?s\|Verify[\d.]+ m?s$/,
    );

    // Neither of these choices is taken, so the proof stays.
    await choose(["notes.txt", Buffer.from("words")]);
    await says("notes.txt is not a key");
    await choose(...["input.json", "vkey.json"].map((name) => [name, Buffer.from("{}")]));
    await says("Choose either input.json or vkey.json");
    await assertSnarkjsAccepts("poly-bn254", await downloads());
  });

  it("proves on BLS12-381 on the GPU, from inputs and circuit.wasm", async () => {
    const circuit = "poly-bls12381";
    const paths = [
      dataPath(`groth16/${circuit}/circuit.zkey`),
      wasmPath(circuit),
      inputPath(circuit),
    ];
    await choose(...paths.map((path) => [basename(path), readFileSync(path)]));
    await page.getByLabel("Run on").selectOption("gpu");
    await click("Prove");
    await page.locator("#status.good, #status.bad").waitFor({ timeout: 900_000 });
    assert.match(await page.getByRole("status").textContent(), /^Proved on the GPU/);
    await assertSnarkjsAccepts(circuit, await downloads());
  });

  it("proves from a chosen key and circuit and dropped inputs, keeping every digit", async () => {
    const key = readFileSync(dataPath("groth16/multiplier-bn254/circuit.zkey"));
    await choose(["a.zkey", key], ["a.wasm", readFileSync(wasmPath("multiplier-bn254"))]);
    await says("Add a witness");
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['{"a": 9007199254740993, "b": 1}'], "input.json"));
      return transfer;
    });
    await page.dispatchEvent("#drop", "drop", { dataTransfer });
    await page.getByLabel("Run on").selectOption("cpu");
    await click("Prove");
    await says("Proved on the CPU");
    assert.equal(await page.locator("#signals").textContent(), "9007199254740993");
  });

  it("does not call a proof valid under a forgeable key", async () => {
    const witness = readFileSync(witnessOf("multiplier-bn254"));
    const key = readFileSync(dataPath("groth16/multiplier-bn254/circuit_0000.zkey"));
    await choose(["a.zkey", key], ["a.wtns", witness]);
    await page.getByLabel("Run on").selectOption("cpu");
    await click("Prove");
    await says("Proved on the CPU");
    const choice = page.getByLabel("Verify with a forgeable key");
    assert.equal(await choice.isVisible(), false);
    await click("Verify");
    await says("anyone can forge proofs for this key");
    await choice.check();
    await click("Verify");
    await says("The proof passes, but anyone could have forged it");
    await click("Prove");
    await says("Proved on the CPU");
    assert.deepEqual([await choice.isVisible(), await choice.isChecked()], [false, false]);
  });

  it("shows names and messages as text, within a narrow screen", async () => {
    const markup = "<img src=x>".repeat(9);
    await page.setViewportSize({ width: 320, height: 640 });
    await choose([`${markup}.txt`, Buffer.from("words")]);
    await says(`${markup}.txt is not a key`);
    await choose(
      [`${markup}.zkey`, readFileSync(dataPath("groth16/multiplier-bn254/circuit.zkey"))],
      ["a.wasm", readFileSync(wasmPath("multiplier-bn254"))],
      ["input.json", Buffer.from(JSON.stringify({ [markup]: 1 }))],
    );
    await page.getByLabel("Run on").selectOption("cpu");
    await click("Prove");
    await says(`Signal ${markup} not found`);
    assert.ok((await page.locator("#key").textContent()).startsWith(markup));
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });
});
