// A file of the wrong kind is named for what it is, and one with no size is read whole.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import { createProver, groth16, hemera } from "wezk";
import { claimOf, dataPath, fromRoot, keyOf, wasmPath, witnessOf } from "./support.js";

const CIRCUIT = "multiplier-bn254";
const [key, witness, wasm] = [keyOf, witnessOf, wasmPath].map((path) => path(CIRCUIT));
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const input = { a: 3, b: 11 };

/** A WebAssembly module that only imports a function of that name from "runtime". */
function moduleImporting(name) {
  const imports = `\x01\x07runtime${String.fromCharCode(name.length)}${name}\0\0`;
  const types = "\x01\x04\x01\x60\0\0";
  return Buffer.from(`\0asm\x01\0\0\0${types}\x02${String.fromCharCode(imports.length)}${imports}`);
}

describe("files", () => {
  it("of the wrong kind are named, for every operand", async () => {
    const prover = await createProver(key);
    const operands = [
      ["a proving key", (file) => groth16.prove(file, witness)],
      ["a proving key", (file) => groth16.fullProve(input, wasm, file)],
      ["a proving key", (file) => createProver(file)],
      ["a witness", (file) => groth16.prove(key, file)],
      ["a witness", (file) => prover.prove(file)],
      ["a witness calculator", (file) => groth16.fullProve(input, file, key)],
      ["a witness calculator", (file) => prover.fullProve(input, file)],
    ];
    const files = [
      ["web page", Buffer.from("<!DOCTYPE html>\n<title>Not found</title>")],
      ["Git LFS pointer", Buffer.from("version https://git-lfs.github.com/spec/v1\n")],
      ["gzip", gzipSync(readFileSync(wasm))],
      ["empty", Buffer.alloc(0)],
      ["JSON object", utf16(JSON.stringify(input))],
      ["web page", utf16("<p>été".repeat(9999)).swap16()],
      ["circuit .*swapped", dataPath(`groth16/${CIRCUIT}/circuit.r1cs`)],
    ];
    for (const [wanted, attempt] of operands) {
      for (const [kind, file] of files) {
        const message = new RegExp(`^expected ${wanted}.*, but this is .*${kind}`);
        await assert.rejects(attempt(file), { code: "format", message });
      }
    }
    await prover.close();
  });

  it("of WebAssembly that is not circom 2's are told apart", async () => {
    for (const [file, message] of [
      [moduleImporting("error"), /from circom 1.*`snarkjs wtns calculate`.*groth16.prove/],
      [moduleImporting("other"), /is not a witness calculator of circom 2/],
      [readFileSync(wasm).subarray(0, 1000), /is damaged/],
    ]) {
      await assert.rejects(groth16.fullProve(input, file, key), { code: "format", message });
    }
  });

  it("that state no size are read to their end", async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "wezk-pipe-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const pipe = join(folder, "pipe");
    execFileSync("mkfifo", [pipe]);
    const through = async (bytes, use) => (await Promise.all([use(), writeFile(pipe, bytes)]))[0];

    const data = Buffer.alloc(200_001, "wezk!");
    assert.deepEqual(await through(data, () => hemera.root(pipe)), await hemera.root(data));
    const { publicSignals } = await through(readFileSync(key), () => groth16.prove(pipe, witness));
    assert.deepEqual(publicSignals, ["33"]);
    const madeUp = "/proc/version";
    assert.deepEqual(await hemera.root(madeUp), await hemera.root(readFileSync(madeUp)));
  });

  it("are not what verify takes, nor is JSON of another shape", async () => {
    const [vkey, publics, proof] = claimOf(CIRCUIT);
    for (const file of [key, readFileSync(key), JSON.stringify(vkey), undefined])
      await assert.rejects(groth16.verify(file, publics, proof), /object that JSON.parse makes/);
    await assert.rejects(groth16.verify(proof, publics, vkey), {
      code: "format",
      message: /this is a proof/,
    });
  });
});

/** What each case's `cmd` must print. */
const CASES = {
  "npm-circom1-wasm": /^format .*from circom 1.*snarkjs wtns calculate.*groth16\.prove/,
  "npm-rounded-number": /^argument .*signal a is a number past 2\^53 - 1, so give it as a string/,
  "npm-wasm-is-page":
    /^format .*web page.*\nformat .*Git LFS pointer.*\nformat .*proving key.*swapped/,
};

const cases = process.env.WEZK_CASES;
describe("other people's files", { skip: !cases && "WEZK_CASES is not set" }, () => {
  for (const [name, expected] of Object.entries(CASES)) {
    it(name, (t) => {
      const cwd = mkdtempSync(join(tmpdir(), "wezk-case-"));
      t.after(() => rmSync(cwd, { recursive: true }));
      mkdirSync(join(cwd, "node_modules"));
      symlinkSync(fromRoot("web"), join(cwd, "node_modules/wezk"));
      cpSync(join(cases, name), cwd, { recursive: true });
      assert.match(execFileSync("bash", ["cmd"], { cwd, encoding: "utf8" }), expected);
    });
  }
});
