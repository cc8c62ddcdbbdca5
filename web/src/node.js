// The package's entry in Node.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { platform } from "./client.js";
import { beginFile, removeDrafts } from "./node-draft.js";
import { ENDED, WITH_DAWN, WITHOUT_DAWN } from "./node-state.js";

export * from "./index.js";
export { default } from "./index.js";

/** How long an exit waits for a driver. On a GPU, a proof's kernels compile in seconds. */
const PATIENCE_MS = 60_000;

/** @type {Map<Worker, Int32Array>} the workers that have not exited, each with its state (see node-state.js) */
const workers = new Map();

/**
 * @param {Worker} worker
 * @param {Int32Array} state
 */
function end(worker, state) {
  worker.unref();
  if (Atomics.compareExchange(state, 0, WITHOUT_DAWN, ENDED) === WITH_DAWN)
    worker.postMessage({ end: true });
  else void worker.terminate();
}

// Node stops every worker once the exit listeners have run. Ours goes first, because a listener that
// exits or throws keeps the later ones from running.
process.prependListener("exit", () => {
  for (const [worker, state] of workers) end(worker, state);
  for (const state of workers.values()) Atomics.wait(state, 0, WITH_DAWN, PATIENCE_MS);
  removeDrafts();
});

platform.start = (onMessage, onCrash) => {
  const state = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL("./worker/node.js", import.meta.url), {
    // Flags that describe the main script, such as --input-type, would be refused for this one.
    execArgv: [],
    workerData: state,
  });
  workers.set(worker, state);
  worker.on("message", onMessage);
  worker.on("error", (error) => onCrash(error.message));
  worker.on("exit", () => workers.delete(worker));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    end: () => end(worker, state),
  };
};

platform.beginFile = beginFile;

platform.locate = (name) => {
  const text = String(name);
  if (text.startsWith("file:")) return { path: fileURLToPath(text) };
  return name instanceof URL || /^https?:/.test(text) ? { url: text } : { path: resolve(text) };
};
