// The package's entry in Node.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { platform } from "./client.js";

export * from "./index.js";

platform.start = (onMessage, onCrash) => {
  // Flags that describe the main script, such as --input-type, would be refused for this one.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", onMessage);
  worker.on("error", (error) => onCrash(error.message));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
};

platform.locate = (name) => {
  const text = String(name);
  if (text.startsWith("file:")) return { path: fileURLToPath(text) };
  return name instanceof URL || /^https?:/.test(text) ? { url: text } : { path: resolve(text) };
};
