// snarkjs-oracle.mjs FOLDER...: in each folder, have snarkjs verify every our-proof-*.json, and
// write its own verifying key and proof for circuit.zkey and witness.wtns. One process does it all,
// because snarkjs takes a second to start.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { groth16, zKey } from "snarkjs";

/** @param {string} folder */
async function exchange(folder) {
  /** @param {string} name */
  const read = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const zkey = join(folder, "circuit.zkey");
  const vkey = await zKey.exportVerificationKey(zkey);

  const ours = readdirSync(folder).filter((name) => name.startsWith("our-proof-"));
  if (ours.length === 0) throw new Error(`${folder} has no proof to verify`);
  for (const name of ours) {
    if (!(await groth16.verify(vkey, read("our-public.json"), read(name)))) {
      throw new Error(`snarkjs rejects ${join(folder, name)}`);
    }
  }

  const { proof, publicSignals } = await groth16.prove(zkey, join(folder, "witness.wtns"));
  for (const [name, value] of Object.entries({ vkey, proof, public: publicSignals })) {
    writeFileSync(join(folder, `their-${name}.json`), JSON.stringify(value, null, 1));
  }
}

for (const folder of process.argv.slice(2)) await exchange(folder);
// snarkjs leaves its worker threads running.
process.exit(0);
