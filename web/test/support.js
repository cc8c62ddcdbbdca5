import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import * as snarkjs from "snarkjs";

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
/** The build that traps if a function which Asyncify did not rewrite ever waits. */
export const ASSERTING_MODULE = fromRoot("build-web/web/wezk-asserting.wasm");
export const dataPath = (path) => fromRoot(`tests/data/${path}`);
export const bytesOf = (path) => new Uint8Array(readFileSync(dataPath(path)));
export const jsonOf = (path) => JSON.parse(readFileSync(dataPath(path), "utf8"));
export const keyOf = (circuit) => dataPath(`groth16/${circuit}/circuit.zkey`);
export const witnessOf = (circuit) => dataPath(`groth16/${circuit}/witness.wtns`);
export const claimOf = (circuit) =>
  ["verification_key", "public", "proof"].map((name) => jsonOf(`groth16/${circuit}/${name}.json`));
export const wasmPath = (circuit) => fromRoot(`web/test/data/${circuit}.wasm`);
export const inputPath = (circuit) => fromRoot(`web/test/data/${circuit}.input.json`);
export const inputOf = (circuit) => JSON.parse(readFileSync(inputPath(circuit), "utf8"));

const folders = [];
process.on("exit", () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A folder that goes when the process ends. */
export function makeFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "wezk-test-")));
  return folders.at(-1);
}

/** What the command prints. */
export const runCommand = (...args) =>
  execFileSync(fromRoot("build/wezk"), args, { encoding: "utf8", stdio: "pipe" });

/** A folder with a circuit.zkey of 2^logN rows, and its witness.wtns. */
export function makeCircuit(logN) {
  const folder = makeFolder();
  runCommand(...`bench groth16 --log-n ${logN} --runs 0 --device cpu --write`.split(" "), folder);
  return folder;
}

/** A logger, and what it has heard at one level. */
export function listener(level) {
  const lines = [];
  return { lines, logger: { [level]: (line) => lines.push(line) } };
}

/** Its last wire is off by one. */
export function badWitness(circuit) {
  const witness = bytesOf(`groth16/${circuit}/witness.wtns`);
  witness[witness.length - 32] ^= 1;
  return witness;
}

export async function assertSnarkjsAccepts(circuit, made) {
  const theirs = jsonOf(`groth16/${circuit}/proof.json`);
  assert.deepEqual(Object.keys(made), ["proof", "publicSignals"]);
  assert.deepEqual(Object.keys(made.proof), Object.keys(theirs));
  assert.equal(made.proof.curve, theirs.curve);
  assert.deepEqual(made.publicSignals, jsonOf(`groth16/${circuit}/public.json`));
  const vkey = jsonOf(`groth16/${circuit}/verification_key.json`);
  assert.equal(await snarkjs.groth16.verify(vkey, made.publicSignals, made.proof), true);
}

/** Its threads would keep the process alive. */
export async function stopSnarkjs() {
  await globalThis.curve_bn128?.terminate();
  await globalThis.curve_bls12381?.terminate();
}

export function launchChromium({ webgpu }) {
  const name = process.env.CHROMIUM ?? "chromium";
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", 'command -v "$0"', name], {
      encoding: "utf8",
    }).trim(),
    args: [
      ...(webgpu ? ["--enable-unsafe-webgpu"] : []),
      ...["background-networking", "component-update", "sync", "quic"].map(
        (what) => `--disable-${what}`,
      ),
    ],
  });
}
