// circomkit.mjs PTAU. What it builds serves circom-tester.cjs and zkit.cjs too.
import { readFileSync } from "node:fs";
import { Circomkit } from "circomkit";

const kit = new Circomkit({ optimization: 2, inspect: false, verbose: false });
await kit.compile("hash", { file: "preimage", template: "Preimage", params: [2] });
await kit.setup("hash", process.argv[2]);
const folder = await kit.prove("hash", "small", { in: [1, 2] });
const read = (name) => JSON.parse(readFileSync(`${folder}/${name}`, "utf8"));
const outcome = {
  proof: read("groth16_proof.json"),
  publicSignals: read("public.json"),
  verified: await kit.verify("hash", "small"),
  contract: await kit.contract("hash"),
  calldata: await kit.calldata("hash", "small"),
};
console.log(JSON.stringify(outcome));
