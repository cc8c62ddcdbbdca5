// snarkjs's functions on files, beside snarkjs itself.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import * as snarkjs from "snarkjs";
import wezk, * as named from "wezk";
import {
  badWitness,
  claimOf,
  dataPath,
  fromRoot,
  inputOf,
  jsonOf,
  keyOf,
  listener,
  makeFolder,
  runCommand,
  stopSnarkjs,
  wasmPath,
  witnessOf,
} from "./support.js";

const { curves, groth16, r1cs, wtns, zKey } = wezk;
const CIRCUITS = ["poly-bn254", "unused-bls12381", "nopublic-bn254", "allpublic-bn254"];
const r1csOf = (circuit) => dataPath(`groth16/${circuit}/circuit.r1cs`);

/** Ours gives what snarkjs's function of that name does. */
async function assertSame(path, ...args) {
  const [space, name] = path.split(".");
  assert.deepEqual(await wezk[space][name](...args), await snarkjs[space][name](...args), path);
}

after(stopSnarkjs);

describe("the interface", () => {
  it("has every function of snarkjs's, also in the default export", () => {
    for (const [space, functions] of Object.entries(snarkjs))
      for (const name of Object.keys(functions))
        assert.equal(typeof named[space]?.[name], "function", `${space}.${name}`);
    assert.deepEqual({ ...wezk, default: wezk }, { ...named });
  });

  it("says that plonk and fflonk are not provided", async () => {
    await assert.rejects(wezk.plonk.fullProve({}, "a.wasm", "a.zkey"), /^WezkError: plonk is not/);
    await assert.rejects(wezk.fflonk.verify({}, [], {}), /fflonk is not provided/);
  });

  it("names curves as snarkjs does", async () => {
    for (const name of ["bn128", "BN254", "alt_bn128", "bls12381", "BLS12-381"]) {
      const ours = await curves.getCurveFromName(name);
      const { name: theirs, q, r } = await snarkjs.curves.getCurveFromName(name);
      assert.deepEqual([ours.name, ours.q, ours.r], [theirs, q, r]);
      assert.equal(await curves.getCurveFromQ(q), ours);
      assert.equal(await curves.getCurveFromR(r), ours);
    }
    await assert.rejects(curves.getCurveFromName("pallas"), /Curve not supported: pallas/);
  });

  it("lets a program terminate a curve, and leaves ffjavascript its own", () => {
    const script = `import { curves, groth16 } from "wezk";
      const prove = () => groth16.prove(...${JSON.stringify([keyOf(CIRCUITS[0]), witnessOf(CIRCUITS[0])])});
      await prove();
      await globalThis.curve_bn128.terminate();
      await (await curves.getCurveFromName("bn128")).terminate();
      await prove();
      const curve = await (await import("ffjavascript")).buildBn128();
      console.log(curve.Fr.toString(curve.Fr.e(7)));
      await curve.terminate();`;
    const args = ["--input-type=module", "--eval", script];
    const env = { ...process.env, NODE_NO_WARNINGS: "1" };
    assert.equal(
      String(execFileSync(process.execPath, args, { cwd: fromRoot("web"), env })),
      "7\n",
    );
  });
});

describe("wtns", () => {
  const POLY = "poly-bls12381";
  const expected = readFileSync(witnessOf(POLY));
  const calculate = (out) => wtns.calculate(inputOf(POLY), wasmPath(POLY), out);

  it("calculates snarkjs's bytes, into memory or a file that only its owner may read", async () => {
    const [mem, big, debugged] = [{ type: "mem" }, { type: "bigMem" }, { type: "mem" }];
    const path = join(makeFolder(), "w.wtns");
    for (const out of [mem, big, path]) assert.equal(await calculate(out), undefined);
    await wtns.debug(inputOf(POLY), wasmPath(POLY), debugged, "a.sym", { get: true }, console);
    for (const bytes of [mem.data, Buffer.concat(big.data), readFileSync(path), debugged.data])
      assert.deepEqual(Buffer.from(bytes), expected);
    assert.equal(statSync(path).mode & 0o777, 0o600);
    assert.equal(await wtns.check(r1csOf(POLY), big), true);
  });

  it("replaces a file whole or not at all, and through a link", async () => {
    const folder = makeFolder();
    const [path, link] = [join(folder, "w.wtns"), join(folder, "link")];
    writeFileSync(path, "old");
    symlinkSync(path, link);
    await assert.rejects(wtns.calculate({ x: 1 }, wasmPath(POLY), link), { code: "argument" });
    assert.equal(readFileSync(path, "utf8"), "old");
    await calculate({ type: "file", fileName: link });
    assert.deepEqual(readFileSync(path), expected);
    assert.deepEqual(readdirSync(folder), ["link", "w.wtns"]);

    await assert.rejects(calculate(join(folder, "absent/w")), { code: "io", message: /ENOENT/ });
    await assert.rejects(calculate(folder), { code: "io", message: /EISDIR/ });
    await assert.rejects(calculate("/dev/full"), { code: "io", message: /ENOSPC/ });
    for (const out of [undefined, "", new Uint8Array(9), "https://example.com/w"])
      await assert.rejects(calculate(out), { code: "argument", message: /an output must be/ });
  });

  it("is checked, and the logger hears why it is wrong", async () => {
    const { lines, logger } = listener("warn");
    assert.equal(await wtns.check(r1csOf(POLY), badWitness(POLY), logger), false);
    assert.match(lines[0], /^WITNESS IS NOT CORRECT: .*constraint \d+/);
    assert.equal(await wtns.check(r1csOf(POLY), witnessOf("unused-bls12381")), false);
    await assert.rejects(wtns.check(r1csOf(POLY), witnessOf("poly-bn254")), /is for bn254/);
  });
});

describe("a file's contents", () => {
  for (const circuit of CIRCUITS) {
    it(`are snarkjs's for ${circuit}`, async () => {
      await assertSame("wtns.exportJson", witnessOf(circuit));
      await assertSame("r1cs.exportJson", r1csOf(circuit));
      // snarkjs leaves holes in C for the public wires, which are null in JSON.
      assert.equal(
        JSON.stringify(await zKey.exportJson(keyOf(circuit))),
        JSON.stringify(await snarkjs.zKey.exportJson(keyOf(circuit))),
      );
      await assertSame("zKey.exportVerificationKey", keyOf(circuit));
    });
  }

  it("are logged by r1cs.info and r1cs.print in snarkjs's lines", async () => {
    const symbols = { varIdx2Name: ["one", ...Array.from({ length: 99 }, (_, i) => `main.w${i}`)] };
    const [ours, theirs] = await Promise.all(
      [r1cs, snarkjs.r1cs].map(async ({ info, print }) => {
        const { lines, logger } = listener("info");
        const circuit = await info(r1csOf("poly-bn254"), logger);
        print(circuit, symbols, logger);
        const plain = Object.entries(circuit).filter(([, value]) => typeof value !== "object");
        return { lines, ...Object.fromEntries(plain), curve: circuit.curve.name };
      }),
    );
    assert.deepEqual(ours, theirs);
  });

  it("are refused for a file of another kind, or a damaged one", async () => {
    const key = readFileSync(keyOf("poly-bn254"));
    await assert.rejects(wtns.exportJson(key), /expected a witness.*this is a proving key/);
    await assert.rejects(r1cs.info(key), { code: "format" });
    await assert.rejects(zKey.exportJson(key.subarray(0, 9000)), /truncated/);
    key[key.length - 900] ^= 1;
    await assert.rejects(zKey.exportJson(key), /a point of \w+ is not on the curve/);
  });
});

describe("a verifier", () => {
  it("is the command's contract, and takes the command's calldata", async () => {
    const groth16Template = readFileSync(
      fromRoot("web/templates/verifier_groth16.sol.ejs"),
      "utf8",
    );
    for (const circuit of ["poly-bn254", "poly-bls12381"]) {
      const path = join(makeFolder(), "verifier.sol");
      runCommand("export", "solidity", keyOf(circuit), path);
      for (const templates of [undefined, { groth16: groth16Template }])
        assert.equal(
          await zKey.exportSolidityVerifier(keyOf(circuit), templates),
          readFileSync(path, "utf8"),
        );
      const files = ["public", "proof"].map((name) => dataPath(`groth16/${circuit}/${name}.json`));
      const [, publics, proof] = claimOf(circuit);
      assert.equal(
        `${await groth16.exportSolidityCallData(proof, publics)}\n`,
        runCommand("export", "calldata", ...files),
      );
    }
  });

  it("is never another than the caller's template asks for", async () => {
    const attempt = zKey.exportSolidityVerifier(keyOf("poly-bn254"), { groth16: "contract Mine" });
    await assert.rejects(attempt, /fills in no template/);
  });

  it("is refused for a forgeable key, unless that is allowed", async () => {
    const key = dataPath("groth16/poly-bn254/circuit_0000.zkey");
    await assert.rejects(zKey.exportVerificationKey(key), { code: "insecure" });
    const { IC } = await zKey.exportVerificationKey(key, null, { insecure: true });
    assert.deepEqual(IC, jsonOf("groth16/poly-bn254/verification_key.json").IC);
    await assert.rejects(zKey.exportSolidityVerifier(key), { code: "insecure" });
    const contract = await zKey.exportSolidityVerifier(key, null, null, { insecure: true });
    assert.match(contract, /anyone can forge proofs/);
  });
});
