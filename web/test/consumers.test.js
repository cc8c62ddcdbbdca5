// Other people's packages, unchanged, in a new project where the tarball stands in for snarkjs. Each
// script in consumers/ uses one of them as its manual says, and snarkjs itself checks the results.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import * as snarkjs from "snarkjs";
import { dataPath, fromRoot, makeFolder, runCommand, stopSnarkjs } from "./support.js";

/** Poseidon of 1 and 2, from the test vectors of its authors' reference implementation. */
const HASH = String(0x115cc0f5e7d690413df64c6b9662e9cf2a3617f2743245519e19607a4417189an);

const root = makeFolder();
const env = { ...process.env, PATH: `${root}/node_modules/.bin:${process.env.PATH}` };
const run = (command, ...args) => execFileSync(command, args, { cwd: root, env, encoding: "utf8" });
const read = (path) => readFileSync(join(root, path), "utf8");

/** A script prints its outcome last. That it returns shows that the process ends by itself. */
const outcomeOf = (...args) =>
  JSON.parse(
    run(process.execPath, ...args)
      .trim()
      .split("\n")
      .at(-1),
  );

after(stopSnarkjs);

describe("in snarkjs's place", () => {
  before(() => {
    cpSync(fromRoot("web/test/consumers"), root, { recursive: true });
    cpSync(fromRoot("web/.npmrc"), join(root, ".npmrc"));
    const tarball = run("npm", "pack", "--silent", fromRoot("web")).trim();
    renameSync(join(root, tarball), join(root, "wezk.tgz"));
    run("npm", "ci");
    symlinkSync("circom2", join(root, "node_modules/.bin/circom"));
    const copies = Object.keys(JSON.parse(read("package-lock.json")).packages).filter((path) =>
      path.endsWith("node_modules/snarkjs"),
    );
    assert.deepEqual(copies, ["node_modules/snarkjs"]);
    assert.equal(JSON.parse(read("node_modules/snarkjs/package.json")).name, "wezk");
  });

  it("circomkit sets up, proves, verifies and writes a contract", async () => {
    const seen = outcomeOf("circomkit.mjs", dataPath("groth16/ptau/bn254_8.ptau"));
    assert.deepEqual([seen.verified, seen.publicSignals], [true, [HASH]]);
    const [r1cs, key] = ["hash.r1cs", "groth16_pkey.zkey"].map((n) => join(root, "build/hash", n));
    assert.ok(await snarkjs.zKey.verifyFromR1cs(r1cs, dataPath("groth16/ptau/bn254_8.ptau"), key));
    const vkey = await snarkjs.zKey.exportVerificationKey(key);
    assert.ok(await snarkjs.groth16.verify(vkey, seen.publicSignals, seen.proof));
    runCommand("export", "solidity", key, join(root, "expected.sol"));
    assert.equal(read(seen.contract), read("expected.sol"));
    assert.ok(seen.calldata.includes(BigInt(HASH).toString(16)));
  });

  it("circom_tester checks a witness", () => {
    assert.deepEqual(outcomeOf("circom-tester.cjs"), { hash: HASH, sameWitness: true });
  });

  it("@solarity/zkit computes a witness, proves and verifies", async () => {
    const seen = outcomeOf("zkit.cjs");
    assert.deepEqual([seen.hash, seen.verified, seen.publicSignals], [HASH, true, [HASH]]);
    const vkey = JSON.parse(read("build/hash/groth16_vkey.json"));
    assert.ok(await snarkjs.groth16.verify(vkey, seen.publicSignals, seen.proof));
    assert.equal(BigInt(seen.calldata.publicSignals[0]), BigInt(HASH));
  });

  it("@semaphore-protocol/proof proves membership with its production key", () => {
    assert.deepEqual(outcomeOf("semaphore.mjs"), { verified: true, altered: false });
  });
});
