// The package in Firefox, on the software adapter and on the CPU. Playwright cannot drive Debian's
// Firefox, so the page does its work unasked and posts what it saw.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, before, describe, it } from "node:test";
import * as snarkjs from "snarkjs";
import { serve } from "../demo/serve.js";
import {
  assertSnarkjsAccepts,
  claimOf,
  dataPath,
  fromRoot,
  makeCircuit,
  makeFolder,
  stopSnarkjs,
} from "./support.js";

const PREFERENCES = {
  "dom.webgpu.enabled": true,
  "gfx.webgpu.ignore-blocklist": true,
  // It needs no host but this one.
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "browser.newtabpage.enabled": false,
};

/** Runs in the page. */
async function work() {
  const { createProver, groth16, zKey } = await import("./wezk/index.js");
  const [key, witness] = ["circuit.zkey", "witness.wtns"].map((name) => `poly/${name}`);
  const prover = await createProver(key, { device: "gpu" });
  const onGpu = [await prover.prove(witness)];
  const start = performance.now();
  onGpu.push(await prover.prove(witness));
  const warmMs = performance.now() - start;

  const log = [];
  const logger = { debug: (line) => log.push(line) };
  const options = { device: "cpu", threads: 2 };
  const onCpu = await groth16.prove("large/circuit.zkey", "large/witness.wtns", logger, options);
  const vkey = await zKey.exportVerificationKey(key);
  return { engine: prover.engine, onGpu, warmMs, onCpu, log, vkey, crossOriginIsolated };
}

const large = makeCircuit(10);
let server, inbox, firefox, seen;

function launchFirefox(url) {
  const profile = makeFolder();
  const lines = Object.entries(PREFERENCES).map(([name, on]) => `user_pref("${name}", ${on});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const args = ["--headless", "--no-remote", "--profile", profile, url];
  // The software adapter needs the Vulkan loader, and no other library from beside it.
  symlinkSync(fromRoot(".deps/lib/libvulkan.so.1"), join(profile, "libvulkan.so.1"));
  const env = { ...process.env, HOME: profile, LD_LIBRARY_PATH: profile };
  return spawn(process.env.FIREFOX ?? "firefox-esr", args, { env, stdio: "ignore" });
}

after(async () => {
  if (firefox?.kill()) await once(firefox, "exit");
  server?.close();
  inbox?.close().closeAllConnections();
  await stopSnarkjs();
});

describe("in Firefox", () => {
  before(
    async () => {
      inbox = createServer().listen(0, "127.0.0.1");
      await once(inbox, "listening");
      const site = makeFolder();
      writeFileSync(
        join(site, "index.html"),
        `<!doctype html><script type="module">
          const body = JSON.stringify(await (${work})().catch(String));
          fetch("http://127.0.0.1:${inbox.address().port}/", { method: "POST", body, mode: "no-cors" });
        </script>`,
      );
      const folders = {
        "/wezk/": fromRoot("build-web/site/wezk"),
        "/poly/": dataPath("groth16/poly-bn254"),
        "/large/": large,
        "/": site,
      };
      server = await serve(folders, 0);
      firefox = launchFirefox(server.url);
      const ended = once(firefox, "exit").then(([status]) => `Firefox ended with status ${status}`);
      seen = await Promise.race([once(inbox, "request").then(([post]) => json(post)), ended]);
      assert.equal(typeof seen, "object", seen);
    },
    { timeout: 900_000 },
  );

  it("proves on the GPU", async (t) => {
    assert.equal(seen.engine.kind, "gpu");
    for (const made of seen.onGpu) await assertSnarkjsAccepts("poly-bn254", made);
    t.diagnostic(`a warm proof took ${Math.round(seen.warmMs)} ms`);
  });

  it("proves on several workers, with no cross-origin isolation", async () => {
    assert.match(seen.log.join(), /shared among 2 workers/);
    assert.equal(seen.crossOriginIsolated, false);
    const vkey = await snarkjs.zKey.exportVerificationKey(join(large, "circuit.zkey"));
    assert.ok(await snarkjs.groth16.verify(vkey, seen.onCpu.publicSignals, seen.onCpu.proof));
  });

  it("fetches the second module when it needs it", () => {
    assert.deepEqual(seen.vkey, claimOf("poly-bn254")[0]);
  });
});
