import { open, readFile } from "node:fs/promises";
import { parentPort, workerData as state } from "node:worker_threads";
import { ENDED, WITH_DAWN, WITHOUT_DAWN } from "./node-state.js";
import { serve } from "./queue.js";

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

/** @type {import("./queue.js").Host["openFile"]} */
async function openFile(path) {
  const file = await open(path);
  const { size } = await file.stat();
  return {
    size,
    async read(offset, length) {
      const bytes = new Uint8Array(length);
      const { bytesRead } = await file.read(bytes, 0, length, offset);
      return bytes.subarray(0, bytesRead);
    },
    close: () => file.close(),
  };
}

const { receive, finish } = serve({
  post: (message, transfer) => parentPort?.postMessage(message, transfer),
  gpu: () => (dawn ??= loadDawn()),
  code: () => readFile(new URL("./wezk.wasm", import.meta.url)),
  openFile,
});

parentPort?.on("message", (message) =>
  message.end ? finish().then(() => process.exit()) : receive(message),
);

// In a worker, these are the exit of the thread.
process.on("exit", () => {
  Atomics.store(state, 0, ENDED);
  Atomics.notify(state, 0);
});
