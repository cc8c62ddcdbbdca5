// The tarball, in a new Vite project outside the checkout, in a browser without WebGPU.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import * as vite from "vite";
import { serve } from "../demo/serve.js";
import {
  assertSnarkjsAccepts,
  claimOf,
  dataPath,
  fromRoot,
  launchChromium,
  makeCircuit,
  stopSnarkjs,
  wasmPath,
} from "./support.js";

const MAIN = `
import { adapter, groth16, zKey, type Engine } from "wezk";

async function main() {
  let engine: Engine | undefined;
  const prove = (device: "auto" | "gpu") =>
    groth16.fullProve({ a: 3, b: "11" }, "/circuit.wasm", "/circuit.zkey", undefined, undefined, {
      device,
      onEngine: (used) => (engine = used),
    });
  const made = await prove("auto");
  const vkey = await zKey.exportVerificationKey("/circuit.zkey");
  const log: string[] = [];
  const logger = { debug: (line: string) => log.push(line) };
  await groth16.prove("/large/circuit.zkey", "/large/witness.wtns", logger, { threads: 2 });
  return { made, vkey, log, engine, adapter: await adapter(), refusal: await prove("gpu").catch((error) => error.message) };
}

main().catch(String).then((outcome) => (document.body.textContent = JSON.stringify(outcome)));
`;

/** As it would be written for snarkjs, and as results are used. It is checked, not run. */
const MIGRATED = `
import { groth16, hemera, type NumericString, type SignalValueType, type ZKArtifact } from "wezk";
export type { FflonkProof, PlonkProof } from "wezk";

export async function prove(a: SignalValueType, file: ZKArtifact, vkey: unknown): Promise<NumericString[]> {
  const made = await groth16.fullProve({ a }, file, file, console, { memorySize: 0 }, { singleThread: true });
  await groth16.verify(vkey, made.publicSignals, made.proof);
  await groth16.verify(vkey, made.publicSignals, made.proof, null, { insecure: true });
  await crypto.subtle.digest("SHA-256", await hemera.hash(new Uint8Array(1)));
  return made.publicSignals;
}
`;

const root = mkdtempSync(join(tmpdir(), "wezk-vite-"));
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" });
let browser;

async function assertProves(url) {
  const page = await browser.newPage();
  await page.goto(url);
  const outcome = JSON.parse(
    await page.locator("body:not(:empty)").textContent({ timeout: 120_000 }),
  );
  assert.equal(typeof outcome, "object", outcome);
  await assertSnarkjsAccepts("multiplier-bn254", outcome.made);
  assert.deepEqual([outcome.adapter, outcome.engine.kind], [null, "cpu"]);
  assert.deepEqual(outcome.vkey, claimOf("multiplier-bn254")[0]);
  assert.match(outcome.log.join(), /shared among 2 workers/);
  assert.match(outcome.refusal, /WebGPU offers no adapter/);
  await page.close();
}

describe("the tarball", () => {
  before(async () => {
    const tarball = run(
      fromRoot("web"),
      "npm",
      "pack",
      "--silent",
      "--pack-destination",
      root,
    ).trim();
    writeFileSync(join(root, "package.json"), '{"private": true, "type": "module"}');
    writeFileSync(
      join(root, "index.html"),
      '<!doctype html><script type="module" src="/main.ts"></script>',
    );
    writeFileSync(join(root, "main.ts"), MAIN);
    writeFileSync(join(root, "migrated.ts"), MIGRATED);
    cpSync(wasmPath("multiplier-bn254"), join(root, "public/circuit.wasm"));
    cpSync(dataPath("groth16/multiplier-bn254/circuit.zkey"), join(root, "public/circuit.zkey"));
    cpSync(makeCircuit(10), join(root, "public/large"), { recursive: true });
    run(root, "npm", "install", "--no-audit", "--no-fund", `./${tarball}`);
    browser = await launchChromium({ webgpu: false });
  });

  after(async () => {
    await browser?.close();
    rmSync(root, { recursive: true });
    await stopSnarkjs();
  });

  // Unbundled, which is the most. The key is large enough for two workers to be started.
  it("makes a page that proves download at most 400 KB, gzipped", async (t) => {
    const dist = join(root, "node_modules/wezk/dist");
    const fetched = new Set();
    const server = await serve({ "/data/": makeCircuit(10), "/": dist }, 0);
    t.after(server.close);
    const count = ({ request }) => request.url.startsWith("/data/") || fetched.add(request.url);
    subscribe("http.server.request.start", count);
    t.after(() => unsubscribe("http.server.request.start", count));
    const page = await browser.newPage();
    await page.goto(`${server.url}common.js`);
    await page.evaluate(async () => {
      const { groth16 } = await import("./index.js");
      await groth16.prove("data/circuit.zkey", "data/witness.wtns", null, { threads: 2 });
    });
    await page.close();

    fetched.delete("/favicon.ico");
    const sizes = [...fetched].map((path) => gzipSync(readFileSync(join(dist, path))).length);
    const size = sizes.reduce((sum, size) => sum + size);
    t.diagnostic(`${size} bytes in ${fetched.size} files`);
    assert.ok(fetched.has("/wezk.wasm") && fetched.has("/worker/member.js"));
    assert.ok(size <= 400_000, `${size} bytes`);
  });

  it("carries the notices of the code in it", () => {
    const notice = (name) => readFileSync(join(root, "node_modules/wezk/dist", name), "utf8");
    assert.equal(notice("LICENSE"), readFileSync(fromRoot("LICENSE"), "utf8"));
    assert.match(notice("LICENSE.jansson"), /^Copyright .* Petri Lehtinen/);
  });

  it("has types that a strict project accepts", () => {
    const flags = "--strict --noEmit --target es2022 --module esnext --moduleResolution bundler";
    assert.equal(
      run(
        root,
        fromRoot("web/node_modules/.bin/tsc"),
        ...flags.split(" "),
        "main.ts",
        "migrated.ts",
      ),
      "",
    );
    writeFileSync(join(root, "required.cts"), MIGRATED);
    const tsc = [
      fromRoot("web/node_modules/.bin/tsc"),
      "--strict",
      "--noEmit",
      "--module",
      "node16",
    ];
    assert.equal(run(root, ...tsc, "required.cts"), "");
  });

  it("proves in Node without the package webgpu, and through require", () => {
    const script = `require("wezk").groth16.fullProve({ a: 5, b: 7 }, "public/circuit.wasm", "public/circuit.zkey")
      .then(({ publicSignals }) => console.log(publicSignals.join()))`;
    // The flag leaves Node as it was before it could require an ES module.
    for (const flags of [[], ["--no-experimental-require-module"]]) {
      const args = [...flags, "--input-type=commonjs", "--eval", script];
      assert.equal(run(root, process.execPath, ...args), "35\n");
    }
  });

  it("proves after `vite build`", async (t) => {
    await vite.build({ root, logLevel: "warn" });
    const server = await serve({ "/": join(root, "dist") }, 0);
    t.after(server.close);
    await assertProves(server.url);
  });

  it("proves under Vite's development server", async (t) => {
    const server = await vite.createServer({
      root,
      logLevel: "warn",
      server: { host: "127.0.0.1", port: 0 },
    });
    t.after(() => server.close());
    await server.listen();
    await assertProves(server.resolvedUrls.local[0]);
  });
});
