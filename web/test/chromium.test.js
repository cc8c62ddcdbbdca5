// The package on Chromium's WebGPU. Kernels compile slowly on its software adapter, so all of these
// share one page, and BLS12-381 is left to page.test.js. That file runs the module as it is shipped,
// and this one the build that checks Asyncify's lists, with every report of progress made to wait.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { serve } from "../demo/serve.js";
import { testAnswers } from "./answers.js";
import {
  compileOnDemand,
  limitMemory,
  loseTheDevice,
  noticeOnlyOnSubmit,
  spoilADispatch,
  waitAtEveryReport,
  watchTheModule,
} from "./in-worker.js";
import {
  ASSERTING_MODULE,
  assertSnarkjsAccepts,
  badWitness,
  bytesOf,
  dataPath,
  fromRoot,
  launchChromium,
  stopSnarkjs,
} from "./support.js";
import { testVectors } from "./vectors.js";

const KEY = "data/poly-bn254/circuit.zkey",
  WITNESS = "data/poly-bn254/witness.wtns";
let server, browser, page;

/** Runs in the page. */
async function install() {
  const wezk = await import("./wezk/index.js");
  const faultOf = (call) =>
    call.then(
      () => "it succeeded",
      ({ name, code, message }) => `${name} ${code}: ${message}`,
    );
  async function onGpu(name, ...args) {
    let engine;
    const options = { ...args.pop(), device: "gpu", onEngine: ({ kind }) => (engine = kind) };
    const result = await name.split(".").reduce((object, member) => object[member], wezk)(
      ...args,
      options,
    );
    if (engine !== "gpu") throw new Error(`${name} ran on the ${engine}`);
    return result;
  }
  Object.assign(globalThis, { wezk, faultOf, onGpu });
}
/* global wezk, faultOf, onGpu, prover */

const call = (...args) => page.evaluate((args) => onGpu(...args), args);
const inWorker = (work) => page.workers()[0].evaluate(work);

before(async () => {
  const folders = {
    "/wezk/wezk.wasm": ASSERTING_MODULE,
    "/data/": dataPath("groth16"),
    "/witness/": dataPath("witness"),
    "/": fromRoot("build-web/site"),
  };
  server = await serve(folders, 0);
  browser = await launchChromium({ webgpu: true });
  page = await browser.newPage();
  await page.goto(`${server.url}style.css`);
  await page.evaluate(install);
});

after(async () => {
  await browser?.close();
  server?.close();
  await stopSnarkjs();
});

describe("on the GPU in Chromium", { timeout: 900_000 }, () => {
  it("has an adapter, and no cross-origin isolation", async () => {
    assert.match((await page.evaluate(() => wezk.adapter())).name, /\w/);
    assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  });

  it("loads a key from a URL, and rejects when the device is lost", async () => {
    await inWorker(waitAtEveryReport);
    await inWorker(compileOnDemand);
    await inWorker(watchTheModule);
    const stages = await page.evaluate(async (key) => {
      const stages = new Set();
      globalThis.prover = await wezk.createProver(key, {
        device: "gpu",
        onProgress: ({ stage }) => stages.add(stage),
      });
      return [...stages];
    }, KEY);
    assert.deepEqual(stages, ["download", "key"]);
    await inWorker(loseTheDevice);
    const fault = await page.evaluate((witness) => faultOf(prover.prove(witness)), WITNESS);
    assert.match(fault, /^WezkError device: .*the device was lost/);
  });

  it("recovers with its key, and makes overlapping proofs on BN254", async () => {
    const proofs = await page.evaluate(
      (witness) => Promise.all([prover.prove(witness), prover.prove(witness)]),
      WITNESS,
    );
    assert.equal(await page.evaluate(() => prover.engine.kind), "gpu");
    for (const made of proofs) await assertSnarkjsAccepts("poly-bn254", made);
  });

  it("streams a key that the device has no room for", async () => {
    // A key takes over the last one's working memory. This frees it, so the next must allocate.
    await page.evaluate(
      async ([key, witness]) => {
        const heir = await wezk.createProver(key, { device: "gpu" });
        await heir.prove(witness);
        await heir.close();
      },
      [KEY, WITNESS],
    );
    await page.workers()[0].evaluate(limitMemory, 900_000);
    const { made, lines } = await page.evaluate(
      async ([key, witness]) => {
        const lines = [];
        const logger = { debug: (line) => lines.push(line) };
        const tight = await wezk.createProver(key, { device: "gpu", logger });
        const made = await tight.prove(witness, { logger });
        await tight.close();
        return { made, lines };
      },
      [KEY, WITNESS],
    );
    await inWorker(() => void globalThis.restoreMemory());
    assert.match(lines.join("\n"), /loading it again, for less memory: .*the card is full/);
    await assertSnarkjsAccepts("poly-bn254", made);
  });

  it("proves without waiting for the host to poll its device", { timeout: 120_000 }, async () => {
    await inWorker(noticeOnlyOnSubmit);
    for (let round = 0; round < 2; round++) {
      const made = await page.evaluate((witness) => prover.prove(witness), WITNESS);
      await assertSnarkjsAccepts("poly-bn254", made);
    }
    await inWorker(() => globalThis.noticeAtOnce());
  });

  it("refuses a bad witness and a truncated key", async () => {
    const bad = await page.evaluate(
      (witness) => faultOf(prover.prove(witness)),
      badWitness("poly-bn254"),
    );
    assert.match(bad, /^WezkError invalid: .*the witness breaks a constraint/);
    const short = await page.evaluate(
      ([key, witness]) =>
        faultOf(onGpu("groth16.prove", new File([key], "short.zkey"), witness, null, {})),
      [bytesOf("groth16/poly-bn254/circuit.zkey").slice(0, 30000), WITNESS],
    );
    assert.match(short, /^WezkError format: .*truncated/);
  });

  for (const during of ["key", "prove"]) {
    it(`cancels in the stage "${during}", and proves again`, async () => {
      const fault = await page.evaluate(
        ([key, witness, during]) => {
          const controller = new AbortController();
          const onProgress = ({ stage }) => stage === during && controller.abort();
          return faultOf(
            onGpu("groth16.prove", key, witness, null, { signal: controller.signal, onProgress }),
          );
        },
        [KEY, WITNESS, during],
      );
      assert.match(fault, /^AbortError/);
      await assertSnarkjsAccepts("poly-bn254", await call("groth16.prove", KEY, WITNESS, null, {}));
    });
  }

  testAnswers(async (inputs, circuit) => {
    const outcome = await page.evaluate(
      async ([inputs, wasm]) => {
        const log = [];
        console.log = (line) => log.push(line);
        return { log, error: await prover.fullProve(inputs, wasm).catch(({ message }) => message) };
      },
      [inputs, `witness/${circuit}/circuit.wasm`],
    );
    return { ...outcome, witness: await inWorker(() => globalThis.lastWitness) };
  });

  testVectors(call);

  it("says that one hash ran on the CPU, though the job before it did not", async () => {
    await call("fft", new Float32Array(8), {});
    await assert.rejects(call("hemera.hash", new Uint8Array(1), {}), /ran on the cpu/);
  });

  it("reports an error that WebGPU raises late, rather than a result", async () => {
    await inWorker(spoilADispatch);
    const fault = await page.evaluate(() => faultOf(onGpu("fft", new Float32Array(8), {})));
    assert.match(fault, /^WezkError device: .*exceeds/);
    assert.deepEqual(
      await call("fft", Float32Array.of(1, 0, 2, 0), {}),
      Float32Array.of(3, 0, -1, 0),
    );
  });
});
