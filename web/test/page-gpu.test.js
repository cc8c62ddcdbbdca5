// The page on a GPU. Compiling for a software adapter is slow, so one story covers the whole path.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { choose, click, downloads, page, says, usePage } from "./page-support.js";
import { assertSnarkjsAccepts, inputPath, keyOf, wasmPath } from "./support.js";

const CIRCUIT = "poly-bls12381";
const COMPILING_MS = 900_000;

/** In the worker: hold up the key's kernels until `resume`, and keep the device for the test to lose. */
function watchTheDevice() {
  const { createComputePipelineAsync } = GPUDevice.prototype;
  const resumed = new Promise((resolve) => (self.resume = resolve));
  self.compiling = new Promise((begin) => {
    GPUDevice.prototype.createComputePipelineAsync = async function (descriptor) {
      self.device = this;
      if (descriptor.label.includes("msm")) await (begin(), resumed);
      return createComputePipelineAsync.call(this, descriptor);
    };
  });
}

function loseTheDeviceInItsNextSubmission() {
  const { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function (commands) {
    GPUQueue.prototype.submit = submit;
    self.device.destroy();
    return submit.call(this, commands);
  };
}

describe("the page, with an adapter", () => {
  usePage({ webgpu: true });

  it("offers the GPU, and leaves the choice alone", async () => {
    assert.deepEqual(await page.locator("#device option").allTextContents(), [
      "Automatic",
      "CPU",
      "GPU",
    ]);
    assert.equal(await page.getByLabel("Run on").inputValue(), "auto");
  });

  it("cancels while kernels compile, proves, and outlives a lost device", async () => {
    const [worker] = page.workers();
    await worker.evaluate(watchTheDevice);
    await choose(keyOf(CIRCUIT), wasmPath(CIRCUIT), inputPath(CIRCUIT));
    await page.getByLabel("Run on").selectOption("gpu");
    await click("Prove");
    await worker.evaluate(() => self.compiling);
    await click("Cancel");
    await says("Cancelled");
    await worker.evaluate(() => self.resume());

    await click("Prove");
    await page.locator("#status.good, #status.bad").waitFor({ timeout: COMPILING_MS });
    assert.match(
      await page.getByRole("status").textContent(),
      /^Proved on the GPU .* and verified/,
    );

    await worker.evaluate(loseTheDeviceInItsNextSubmission);
    await click("Prove");
    await says("the device was lost");
    await assertSnarkjsAccepts(CIRCUIT, await downloads());

    await page.getByLabel("Run on").selectOption("cpu");
    await click("Prove");
    await says("Proved on the CPU and verified");
  });
});
