const { isDeepStrictEqual } = require("node:util");
const { wasm } = require("circom_tester");
const { wtns } = require("snarkjs");

async function main() {
  const circuit = await wasm("circuits/test/hash.circom", {
    output: "build/hash",
    recompile: false,
  });
  const witness = await circuit.calculateWitness({ in: [1, 2] });
  await circuit.checkConstraints(witness);

  const file = { type: "mem" };
  await wtns.calculate({ in: [1, 2] }, "build/hash/hash_js/hash.wasm", file);
  const sameWitness = isDeepStrictEqual(await wtns.exportJson(file), witness);
  console.log(JSON.stringify({ hash: String(witness[1]), sameWitness }));
  await globalThis.curve_bn128?.terminate();
}

main();
