const { copyFileSync } = require("node:fs");
const { CircuitZKit, Groth16Implementer } = require("@solarity/zkit");

async function main() {
  copyFileSync("build/hash/groth16_pkey.zkey", "build/hash/hash.groth16.zkey");
  copyFileSync("build/hash/groth16_vkey.json", "build/hash/hash.groth16.vkey.json");
  const config = { circuitName: "hash", circuitArtifactsPath: "build/hash", verifierDirPath: "." };
  const circuit = new CircuitZKit(config, new Groth16Implementer());
  const witness = await circuit.calculateWitness({ in: [1, 2] });
  const made = await circuit.generateProof({ in: [1, 2] });
  const outcome = {
    ...made,
    hash: String(witness[1]),
    verified: await circuit.verifyProof(made),
    calldata: await circuit.generateCalldata(made),
  };
  console.log(JSON.stringify(outcome));
}

main();
