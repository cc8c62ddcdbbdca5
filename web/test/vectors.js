// Outside answers for everything but Groth16. `call(name, ...args, options)` reaches the package,
// wherever it runs, and fails unless the work was done on the engine under test.
import assert from "node:assert/strict";
import { it } from "node:test";
import * as snarkjs from "snarkjs";
import { bytesOf, jsonOf } from "./support.js";

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const fromHex = (text) => new Uint8Array(Buffer.from(text, "hex"));
const counting = (length) => Uint8Array.from({ length }, (_, i) => i % 251);

function pack(numbers, width) {
  const digits = numbers.map((number) =>
    BigInt(number)
      .toString(16)
      .padStart(2 * width, "0"),
  );
  return fromHex(digits.reverse().join("")).reverse();
}

/** A table of 128-bit tower elements, as one array for each column. */
export function columns(rows) {
  const column = (i) => rows.map((row) => `0x${row[i]}`);
  return rows[0].map((_, i) => pack(column(i), 16));
}

function section(file, id) {
  const view = new DataView(file.buffer);
  for (let at = 12; ;) {
    const end = at + 12 + view.getUint32(at + 4, true);
    if (view.getUint32(at, true) === id) return file.slice(at + 12, end);
    at = end;
  }
}

function samplesOf(name) {
  const file = bytesOf(`fft/${name}.npy`);
  return new Float32Array(file.slice(10 + file[8] + 256 * file[9]).buffer);
}

export function testVectors(call) {
  it("sums a key's points as a separate implementation does", async () => {
    const key = bytesOf("groth16/poly-bn254/circuit.zkey");
    const witness = section(bytesOf("groth16/poly-bn254/witness.wtns"), 2);
    const known = jsonOf("groth16/poly-bn254/known_answer.json");
    for (const [group, id, sum] of [
      [1, 5, known.msm_a],
      [2, 7, known.msm_b2],
    ]) {
      const got = await call("msm", "bn254", section(key, id), witness, {
        group,
        montgomery: true,
      });
      assert.deepEqual(got, pack(sum.slice(0, 2).flat(), 32));
    }
  });

  it("transforms scalars as snarkjs does", async () => {
    const { Fr } = await snarkjs.curves.getCurveFromName("bn128");
    const coefficients = Array.from({ length: 256 }, (_, i) => Fr.exp(Fr.e(3), 1000 + i));
    const shifted = coefficients.map((c, i) => Fr.mul(c, Fr.exp(Fr.e(7), i)));
    const plain = (elements) =>
      pack(
        elements.map((element) => Fr.toObject(element)),
        32,
      );
    const values = plain(await Fr.fft(coefficients));
    assert.deepEqual(await call("ntt", "bn254", plain(coefficients), {}), values);
    assert.deepEqual(await call("ntt", "bn254", values, { inverse: true }), plain(coefficients));
    assert.deepEqual(
      await call("ntt", "bn254", plain(coefficients), { shift: 7n }),
      plain(await Fr.fft(shifted)),
    );
  });

  it("transforms samples as NumPy does", async () => {
    const withoutSignedZero = (samples) => samples.map((x) => x + 0);
    for (const [from, to, inverse] of [
      ["c8", "forward", false],
      ["forward", "c8", true],
    ]) {
      const got = await call("fft", samplesOf(from), { length: 4, inverse });
      assert.deepEqual(withoutSignedZero(got), withoutSignedZero(samplesOf(to)));
    }
  });

  it("keeps the accuracy of very large and very small rows, and refuses what does not fit", async () => {
    const rows = (...parts) => Float32Array.from(parts.flatMap((part) => Array(8).fill(part)));
    const spike = (part) => [part, part, 0, 0, 0, 0, 0, 0];
    const [large, small] = [3e38, 1e-38];
    const got = await call("fft", rows(large, small, 1), { length: 4, inverse: true });
    const expected = Float32Array.from([large, small, 1].flatMap(spike));
    assert.deepEqual(got.map(Math.abs), expected);
    await assert.rejects(call("fft", rows(1, large), { length: 4 }), /row 1 is too large/);
    await assert.rejects(call("fft", rows(1e-44), { length: 4 }), /row 0 is too small/);
  });

  for (const profile of [64, 32]) {
    it(`hashes as Hemera does with ${profile}-byte digests`, async () => {
      const known = jsonOf(`hemera/hemera-${profile}.json`);
      const tree = known.tree_root.find(({ chunks }) => chunks > 4);
      assert.equal(hex(await call("hemera.root", counting(tree.len), { profile })), tree.out);
      const { len, key, out } = known.keyed_hash.find(({ len }) => len > 56);
      const twice = new Uint8Array([...counting(len), ...counting(len)]);
      assert.equal(
        hex(await call("hemera.hashPieces", twice, len, { profile, key: fromHex(key) })),
        out + out,
      );
    });
  }

  it("multiplies in the towers as kuro and Binius do", async () => {
    const known = jsonOf("tower/vectors.json");
    for (const basis of ["kuro", "binius"]) {
      const [a, b, product] = columns(known.towers[basis][128].mul);
      assert.deepEqual(await call("tower.mul", { basis, bits: 128 }, a, b, {}), product);
    }
  });
}
