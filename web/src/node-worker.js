import { open, readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { serve } from "./queue.js";

/** @type {Promise<GPU | undefined> | undefined} Dawn lives only while this refers to it. */
let dawn;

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

const receive = serve({
  post: (message, transfer) => parentPort?.postMessage(message, transfer),
  gpu: () =>
    (dawn ??= import("webgpu").then(
      ({ create }) => create([]),
      () => undefined,
    )),
  code: () => readFile(new URL("./wezk.wasm", import.meta.url)),
  openFile,
});

parentPort?.on("message", receive);
