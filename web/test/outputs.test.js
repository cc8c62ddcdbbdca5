// What becomes of the file at an output's path, and of its draft.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, it } from "node:test";
import { powersOfTau, shutdown, wtns, zKey } from "wezk";
import { dataPath, fromRoot, inputOf, makeFolder, wasmPath } from "./support.js";

const file = (name) => dataPath(`ceremony/bn254/${name}`);

function copyOf(original, name = basename(original)) {
  const path = join(makeFolder(), name);
  cpSync(original, path);
  return path;
}

function assertUntouched(path, original) {
  assert.deepEqual(readFileSync(path), readFileSync(original));
  assert.deepEqual(readdirSync(dirname(path)), [basename(path)]);
}

function runScript(script) {
  const args = ["--input-type=module", "--eval", `import { zKey } from "wezk"; ${script}`];
  return execFileSync(process.execPath, args, { cwd: fromRoot("web"), encoding: "utf8" });
}

describe("an output", () => {
  it("does not replace an input of which it would lose a part", async () => {
    const circuit = "multiplier-bn254";
    for (const [original, call] of [
      [file("pot1.ptau"), (path, out) => powersOfTau.exportChallenge(path, out)],
      [file("pot1.ptau"), (path, out) => powersOfTau.importResponse(path, file("response"), out)],
      [
        file("response"),
        (path, out) => powersOfTau.importResponse(file("pot1.ptau"), path, out, "a", true),
      ],
      [file("final.ptau"), (path, out) => zKey.newZKey(file("circuit.r1cs"), path, out)],
      [file("key1.zkey"), (path, out) => zKey.exportBellman(path, out)],
      [wasmPath(circuit), (path, out) => wtns.calculate(inputOf(circuit), path, out)],
    ]) {
      const [path, link] = [copyOf(original), join(makeFolder(), "link")];
      symlinkSync(path, link);
      for (const out of [path, link]) await assert.rejects(call(path, out), /is an input of this/);
      assertUntouched(path, original);
    }

    const path = copyOf(file("final.ptau"), "01.ptau");
    await assert.rejects(powersOfTau.truncate(path, `${dirname(path)}/`), /is an input of this/);
    assertUntouched(path, file("final.ptau"));
  });

  it("does not replace a file that may not be written", () => {
    const path = copyOf(file("key3.zkey"));
    chmodSync(path, 0o444);
    chmodSync(dirname(path), 0o777);
    const args = JSON.stringify([file("key0.zkey"), path]);
    const printed = runScript(`if (process.getuid() === 0) process.setuid(65534);
      await zKey.contribute(...${args}).catch(({ message }) => console.log(message));`);
    assert.match(printed, /^cannot write .*key3.zkey: EACCES: permission denied, access/);
    assertUntouched(path, file("key3.zkey"));
  });

  it("has the permissions of the file that it replaces", async () => {
    const path = copyOf(file("key1.zkey"));
    chmodSync(path, 0o664);
    await zKey.contribute(path, path);
    assert.equal(statSync(path).mode & 0o777, 0o664);
  });

  it("is dropped if its call is cancelled after the work is done", async () => {
    const path = copyOf(file("key1.zkey"));
    const controller = new AbortController();
    const options = { signal: controller.signal, onEngine: () => controller.abort() };
    await assert.rejects(zKey.contribute(path, path, "a", "", null, options), {
      name: "AbortError",
    });
    assertUntouched(path, file("key1.zkey"));
  });

  it("leaves no draft when the worker or the process is ended", async () => {
    const path = copyOf(file("key1.zkey"));
    const endless = [path, path, "a", "01", 40, null];
    await assert.rejects(zKey.beacon(...endless, { onProgress: shutdown }), { name: "AbortError" });
    assertUntouched(path, file("key1.zkey"));
    runScript(`zKey.beacon(...${JSON.stringify(endless)}, { onProgress: () => process.exit() });`);
    assertUntouched(path, file("key1.zkey"));
  });
});
