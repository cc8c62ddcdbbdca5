// Run from the project's root by `make check-solidity`, with snarkjs on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, describe, it } from "node:test";
import { Hardfork } from "@ethereumjs/common";
import { BUILDS, compile, deploy } from "./support.mjs";

const { WEZK, WEZK_TOOLS, WEZK_FIXTURES } = process.env;
const DATA = "tests/data/groth16";

/** `id` is the curve's number in C, and `most` the public signals that docs/solidity.md says fit. */
const CURVES = {
  bn254: {
    id: 1,
    most: 270,
    q: 0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47n,
    r: 0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001n,
  },
  bls12381: {
    id: 2,
    most: 200,
    q: 0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaabn,
    r: 0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001n,
  },
};

const work = mkdtempSync(`${tmpdir()}/wezk-`);
after(() => rmSync(work, { recursive: true }));

const run = (program, ...operands) =>
  execFileSync(program, operands.map(String), { encoding: "utf8", stdio: "pipe" });
const wezk = (...operands) => run(WEZK, ...operands, "--device", "cpu");
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function ourSource(key, ...options) {
  wezk("export", "solidity", key, `${work}/ours.sol`, ...options);
  return readFileSync(`${work}/ours.sol`, "utf8");
}

async function verifierFor(key, build = BUILDS.optimised, ...options) {
  const contract = compile(ourSource(key, ...options), build);
  assert.deepEqual(contract.warnings, []);
  return deploy(contract);
}

/** The words that `wezk export calldata` gives. An empty list of signals is a dynamic array. */
function calldata(folder, publics = "public.json", proof = "proof.json") {
  const line = wezk("export", "calldata", `${folder}/${publics}`, `${folder}/${proof}`);
  const values = JSON.parse(`[${line}]`);
  const words = values.flat(2).map(BigInt);
  return values[3].length > 0 ? words : [...words, 32n * BigInt(words.length + 1), 0n];
}

/** The eight coordinates of a proof in the precompiles' order, with no check of them. */
function coordinates(curve, { pi_a, pi_b, pi_c }) {
  const b = pi_b.slice(0, 2).map((halves) => (curve === "bn254" ? halves.toReversed() : halves));
  return [pi_a.slice(0, 2), b, pi_c.slice(0, 2)].flat(2).map(BigInt);
}

function encode(curve, numbers, signals) {
  const split = (n) => (curve === "bn254" ? [n] : [n >> 256n, BigInt.asUintN(256, n)]);
  return [...numbers.flatMap(split), ...signals.map(BigInt)];
}

async function expect(verify, words, verdict, what) {
  assert.equal((await verify(words)).verdict, verdict, what);
}

for (const [curve, { id, most, q, r }] of Object.entries(CURVES)) {
  const poly = `${DATA}/poly-${curve}`;

  describe(`the contract on ${curve}`, () => {
    for (const [name, build] of Object.entries(BUILDS)) {
      it(`tells a valid proof from a wrong one, ${name}`, async () => {
        for (const folder of [poly, `${DATA}/nopublic-${curve}`]) {
          const verify = await verifierFor(`${folder}/circuit.zkey`, build);
          const words = calldata(folder);
          await expect(verify, words, true, folder);
          const other = calldata(`${DATA}/multiplier-${curve}`).slice(0, -1);
          await expect(verify, [...other, ...words.slice(other.length)], false, folder);
        }
      });
    }

    it("accepts signals of 0 and r - 1, and a circuit with no private wire", async () => {
      for (const folder of [`${DATA}/unused-${curve}`, `${DATA}/allpublic-${curve}`]) {
        const verify = await verifierFor(`${folder}/verification_key.json`);
        await expect(verify, calldata(folder), true, folder);
      }
    });

    it("returns false for any number that is changed or not reduced", async () => {
      const verify = await verifierFor(`${poly}/circuit.zkey`);
      const numbers = coordinates(curve, readJson(`${poly}/proof.json`));
      const signals = readJson(`${poly}/public.json`).map(BigInt);
      assert.deepEqual(encode(curve, numbers, signals), calldata(poly));
      const refuses = (what, n, s = signals) => expect(verify, encode(curve, n, s), false, what);

      // The last is what a negation that wraps around would take for the same number.
      const changes = [1n, q, curve === "bn254" ? q + (2n ** 256n % q) : 2n ** 384n];
      for (const [i, number] of numbers.entries())
        for (const change of changes)
          await refuses(`coordinate ${i} plus ${change}`, numbers.with(i, number + change));
      for (const [i, signal] of signals.entries())
        for (const change of [1n, r])
          await refuses(`signal ${i} plus ${change}`, numbers, signals.with(i, signal + change));
      await refuses("infinity", Array(8).fill(0n));
      await refuses("-A", numbers.with(1, q - numbers[1]));
      const swapped = [0, 1, 3, 2, 5, 4, 6, 7].map((i) => numbers[i]);
      await refuses("swapped halves", swapped);
    });

    it("fails for each tampered file", async () => {
      const names = readdirSync(`${DATA}/reject`).filter((name) => name.includes(curve));
      assert.equal(names.length, 4);
      for (const name of names) {
        const [fixture, fault, kind] = name.split(".");
        const read = (wanted) =>
          readJson(wanted === kind ? `${DATA}/reject/${name}` : `${DATA}/${fixture}/${wanted}.json`);
        const verify = await verifierFor(`${DATA}/${fixture}/circuit.zkey`);
        const words = encode(curve, coordinates(curve, read("proof")), read("public"));
        await expect(verify, words, fault === "one-short" ? "reverted" : false, name);
      }
    });

    it("returns false for a signal where the key has none", async () => {
      const folder = `${DATA}/nopublic-${curve}`;
      const verify = await verifierFor(`${folder}/circuit.zkey`);
      await expect(verify, [...calldata(folder).with(-1, 1n), 0n], false);
    });

    it(`can be deployed with ${most} signals, and binds the last`, async () => {
      const [r1cs, wtns, zkey] = ["r1cs", "wtns", "zkey"].map((kind) => `${work}/many.${kind}`);
      run(`${WEZK_TOOLS}/solidity.signals`, id, most, r1cs, wtns);
      wezk("setup", "--insecure", r1cs, zkey);
      wezk("prove", zkey, wtns, `${work}/proof.json`, `${work}/public.json`);
      const verify = await verifierFor(zkey, BUILDS.unoptimised, "--insecure");
      const words = calldata(work);
      await expect(verify, words, true);
      await expect(verify, words.with(-1, words.at(-1) + 1n), false);
    });

    it("returns to a contract that inherits it", async () => {
      const source = ourSource(`${poly}/circuit.zkey`);
      const [, parameters] = /function verifyProof\(([^)]*)\)/.exec(source);
      const heir = `contract Heir is Groth16Verifier {
        function isWrong(${parameters}) public view returns (bool) {
          return !verifyProof(_pA, _pB, _pC, _pubSignals);
        }
      }`;
      const contract = compile(source + heir, BUILDS.optimised, "Heir");
      await expect(await deploy(contract, { name: "isWrong" }), calldata(poly), false);
    });
  });
}

describe("beside snarkjs's contract", () => {
  for (const folder of [`${DATA}/multiplier-bn254`, `${DATA}/poly-bn254`]) {
    it(`has the same interface and needs no more gas, for ${folder}`, async (t) => {
      const key = `${folder}/circuit.zkey`;
      run("snarkjs", "zkey", "export", "solidityverifier", key, `${work}/theirs.sol`);
      const sources = [ourSource(key), readFileSync(`${work}/theirs.sol`, "utf8")];
      for (const [name, build] of Object.entries(BUILDS)) {
        const contracts = sources.map((source) => compile(source, build));
        assert.deepEqual(contracts[0].abi, contracts[1].abi);
        const measure = async (contract) => (await deploy(contract))(calldata(folder));
        const [ours, theirs] = await Promise.all(contracts.map(measure));
        t.diagnostic(`${name}: ${ours.gas} gas, and snarkjs's ${theirs.gas}`);
        assert.deepEqual([ours.verdict, theirs.verdict], [true, true]);
        assert.ok(ours.gas <= theirs.gas, name);
      }
    });
  }
});

describe("EIP-2537", () => {
  it("costs no more than docs/solidity.md says", async (t) => {
    for (const [circuit, most] of Object.entries({ multiplier: 186_313, poly: 213_696 })) {
      const folder = `${DATA}/${circuit}-bls12381`;
      const { gas } = await (await verifierFor(`${folder}/circuit.zkey`))(calldata(folder));
      t.diagnostic(`${circuit}: ${gas} gas`);
      assert.ok(gas <= most);
    }
  });

  it("is needed: a chain without it accepts no proof", async () => {
    for (const folder of [`${DATA}/poly-bls12381`, `${DATA}/nopublic-bls12381`]) {
      const contract = compile(ourSource(`${folder}/circuit.zkey`), BUILDS.optimised);
      await expect(await deploy(contract, { hardfork: Hardfork.Cancun }), calldata(folder), false);
    }
  });

  it("verifies a proof from Zcash's chain", { skip: !WEZK_FIXTURES }, async () => {
    const folder = `${WEZK_FIXTURES}/bellman`;
    const verify = await verifierFor(`${folder}/sapling-output.vk`);
    await expect(verify, calldata(folder, "chain_public.json", "chain_proof.bin"), true);
  });
});
