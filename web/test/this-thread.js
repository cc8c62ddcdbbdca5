// The worker's code on the test's own thread, where it can be watched and given another module.
import { readFile } from "node:fs/promises";
import { mock } from "node:test";
import { createProver } from "wezk";
import { platform } from "../dist/client.js";
import { openFile } from "../dist/worker/node-files.js";
import { serve } from "../dist/worker/queue.js";
import { watchTheModule } from "./in-worker.js";
import { dataPath, keyOf } from "./support.js";

export async function workOnThisThread(module) {
  platform.start = (onMessage) => {
    const { receive } = serve({
      post: onMessage,
      gpu: async () => undefined,
      code: (name) => readFile(name === "prover" ? module : module.replace("wezk-", "ceremony-")),
      cores: 1,
      openFile,
    });
    return { post: receive, setBusy() {}, end() {} };
  };
  await watchTheModule(new URL("../dist/worker/module.js", import.meta.url));
}

let prover;

/** For testAnswers. */
export async function attemptHere(inputs, circuit) {
  prover ??= await createProver(keyOf("poly-bn254"));
  const log = [];
  const print = mock.method(console, "log", (line) => log.push(line));
  const wasm = dataPath(`witness/${circuit}/circuit.wasm`);
  const error = await prover.fullProve(inputs, wasm).catch(({ message }) => message);
  print.mock.restore();
  return { log, error, witness: globalThis.lastWitness };
}
