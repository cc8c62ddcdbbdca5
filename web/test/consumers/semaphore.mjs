// The package verifies with its own copy of the production verifying key.
import { Group } from "@semaphore-protocol/group";
import { Identity } from "@semaphore-protocol/identity";
import { generateProof, verifyProof } from "@semaphore-protocol/proof";

const members = ["one", "two", "three"].map((secret) => new Identity(secret));
const group = new Group(members.map(({ commitment }) => commitment));
const name = "node_modules/@zk-kit/semaphore-artifacts/semaphore-20";
const files = { wasm: `${name}.wasm`, zkey: `${name}.zkey` };
const proof = await generateProof(members[1], group, "a message", "a scope", 20, files);
const altered = await verifyProof({ ...proof, message: "1" });
console.log(JSON.stringify({ verified: await verifyProof(proof), altered }));
