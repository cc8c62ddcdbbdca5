// What the default device does where there is a GPU, with Chromium's software adapter posing as one.
// No proof is finished on it, so few kernels are compiled.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { serve } from "../demo/serve.js";
import { compileOnDemand, loseTheDevice, poseAsHardware, refusePipelines } from "./in-worker.js";
import { fromRoot, launchChromium } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "wezk-auto-"));
let server, browser, page;

const inWorker = (work) => page.workers()[0].evaluate(work);
const devicesOpened = () => inWorker(() => globalThis.devicesOpened);

/** Runs in the page. */
async function install() {
  const wezk = await import("./wezk/index.js");
  await wezk.adapter();
  async function watch(call) {
    const seen = { stages: [] };
    const onProgress = ({ stage }) => seen.stages.at(-1) === stage || seen.stages.push(stage);
    await call({ onProgress, onEngine: ({ kind }) => (seen.engine = kind) }).catch(
      ({ code, message }) => (seen.fault = `${code}: ${message}`),
    );
    return seen;
  }
  Object.assign(globalThis, {
    wezk,
    watch,
    KEY: "data/circuit.zkey",
    WITNESS: "data/witness.wtns",
  });
}
/* global wezk, watch, prover, KEY, WITNESS */

const prove = () => page.evaluate(() => watch((options) => prover.prove(WITNESS, options)));
const verify = () => page.evaluate(() => watch((options) => prover.verify([], {}, options)));

before(async () => {
  const write = "bench groth16 --log-n 11 --runs 0 --device cpu --write";
  execFileSync(fromRoot("build/wezk"), [...write.split(" "), folder]);
  server = await serve({ "/data/": folder, "/": fromRoot("build-web/site") }, 0);
  browser = await launchChromium({ webgpu: true });
  page = await browser.newPage();
  await page.goto(`${server.url}style.css`);
  await page.evaluate(install);
  await inWorker(poseAsHardware);
  await inWorker(compileOnDemand);
});

after(async () => {
  await browser?.close();
  server?.close();
  rmSync(folder, { recursive: true });
});

describe('the device "auto" beside a GPU', { timeout: 300_000 }, () => {
  it("makes one small proof on the CPU, but puts a prover on the GPU", async () => {
    const once = await page.evaluate(() =>
      watch((options) => wezk.groth16.prove(KEY, WITNESS, null, options)),
    );
    assert.deepEqual([once.engine, await devicesOpened()], ["cpu", 0]);
    await page.evaluate(async () => (globalThis.prover = await wezk.createProver(KEY)));
    assert.deepEqual(await page.evaluate(() => prover.engine), { kind: "gpu", name: "mock" });
  });

  it("rejects when the device is lost, and opens another", async () => {
    await inWorker(loseTheDevice);
    assert.match((await prove()).fault, /^device: .*the device was lost/);
    await inWorker(compileOnDemand);
    assert.deepEqual([(await verify()).engine, await devicesOpened()], ["gpu", 2]);
  });

  it("keeps the device of a budget through calls that have none", async () => {
    await page.evaluate(async () => {
      for (let round = 0; round < 2; round++) {
        await (await wezk.createProver(KEY, { gpuMemory: 1 << 28 })).close();
        await wezk.hemera.hash(new Uint8Array(1));
      }
    });
    assert.equal(await devicesOpened(), 3);
  });

  it("still names the GPU after a move to the CPU that could not read the key", async () => {
    await inWorker(refusePipelines);
    const key = join(folder, "circuit.zkey");
    renameSync(key, `${key}.away`);
    const { fault } = await prove();
    renameSync(`${key}.away`, key);
    assert.match(fault, /^io: .*circuit.zkey: HTTP 404/);
    assert.equal((await verify()).engine, "gpu");
  });

  it("moves to the CPU when the GPU fails in another way, and says so from then on", async () => {
    await inWorker(refusePipelines);
    const stages = ["download", "prove"];
    assert.deepEqual(await prove(), { stages: [...stages, ...stages], engine: "cpu" });
    assert.deepEqual(await prove(), { stages, engine: "cpu" });
    assert.equal(await page.evaluate(() => prover.engine.kind), "cpu");
  });
});
