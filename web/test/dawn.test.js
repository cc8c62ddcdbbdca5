// The package on Dawn in Node. Each case is a process of its own, because how it ends is the point.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, it } from "node:test";
import { fromRoot } from "./support.js";

const PRELUDE = `
  let atExit;
  process.on("exit", () => atExit?.());
  const { fft, shutdown, tower } = await import("wezk");
  const a = new Uint8Array(20 << 20).map((_, i) => i % 251), b = a.map((byte) => byte ^ 9);
  const add = (options) => tower.add({ basis: "kuro", bits: 8 }, a, b, { device: "gpu", ...options });
  const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));`;

function run(script) {
  // Dawn looks for the Vulkan loader on the library path.
  const path = [process.env.LD_LIBRARY_PATH, fromRoot(".deps/lib")].filter(Boolean).join(":");
  const { status, signal, stdout, stderr } = spawnSync(
    process.execPath,
    ["--input-type=module", "--eval", PRELUDE + script],
    {
      cwd: fromRoot("web"),
      env: { ...process.env, LD_LIBRARY_PATH: path },
      encoding: "utf8",
      timeout: 120_000,
    },
  );
  assert.equal(signal, null, stdout + stderr);
  return { status, stdout };
}

it("runs on Dawn in Node, keeps to a budget, and lets the process end by itself", () => {
  const outcome = run(`
    const sum = await add({ onEngine: ({ kind }) => console.log(kind) });
    console.log(sum.every((byte) => byte === 9));
    const tight = { device: "gpu", gpuMemory: 1 << 16 };
    await fft(new Float32Array(1 << 16), tight).catch(({ code }) => console.log(code));`);
  assert.deepEqual(outcome, { status: 0, stdout: "gpu\ntrue\nmemory\n" });
});

const MOMENTS = {
  // The library logs its choice of engine between opening the device and using it.
  "while the first kernel compiles": `
    await new Promise((debug) => add({ logger: { debug } }).catch(() => {}));`,
  "among queued calls": `
    await Array.from({ length: 6 }, () => add().catch(() => {}))[0];
    await pause(20);`,
};

for (const [moment, reach] of Object.entries(MOMENTS))
  describe(`on Dawn, ${moment}`, () => {
    it("survives a shutdown", () => {
      const outcome = run(`${reach}
        shutdown();
        console.log((await add()).every((byte) => byte === 9));`);
      assert.deepEqual(outcome, { status: 0, stdout: "true\n" });
    });

    it("keeps the status of process.exit", () => {
      assert.equal(run(`${reach} process.exit(7);`).status, 7);
    });

    it("lets an earlier listener cut the exit short", () => {
      assert.equal(run(`${reach} atExit = () => process.exit(8); process.exit(7);`).status, 8);
    });

    it("ends with an uncaught error as Node does", () => {
      const outcome = run(`${reach} console.log("reached"); throw new Error("the caller's");`);
      assert.deepEqual(outcome, { status: 1, stdout: "reached\n" });
    });
  });
