// The worker's entry in Node.
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData as state } from "node:worker_threads";
import { keep, openFile } from "./node-files.js";
import { openOutput } from "./node-writer.js";
import { ENDED, WITH_DAWN, WITHOUT_DAWN } from "../node-state.js";
import { serve } from "./queue.js";

const MODULES = { prover: "../wezk.wasm", ceremony: "../ceremony.wasm" };

/** @type {Promise<GPU | undefined> | undefined} Dawn lives only while this refers to it. */
let dawn;

async function loadDawn() {
  if (Atomics.compareExchange(state, 0, WITHOUT_DAWN, WITH_DAWN) === ENDED) return;
  try {
    return (await import("webgpu")).create([]);
  } catch {
    Atomics.store(state, 0, WITHOUT_DAWN);
  }
}

const { receive, finish } = serve({
  post: (message, transfer) => parentPort?.postMessage(message, transfer),
  gpu: () => (dawn ??= loadDawn()),
  code: (name) => readFile(new URL(MODULES[name], import.meta.url)),
  cores: availableParallelism(),
  startMember: (onMessage, onCrash) =>
    new Worker(new URL("./member-node.js", import.meta.url))
      .on("message", onMessage)
      .on("error", onCrash),
  openFile,
  openOutput,
  keep,
});

parentPort?.on("message", (message) =>
  message.end ? finish().then(() => process.exit()) : receive(message),
);

// In a worker, process.exit and its event concern only this thread.
process.on("exit", () => {
  Atomics.store(state, 0, ENDED);
  Atomics.notify(state, 0);
});
