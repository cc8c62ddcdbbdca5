// How the worker fills a draft, a pipe or a device in Node.
import * as fs from "node:fs";

/** @type {import("./queue.js").Host["openOutput"]} */
export function openOutput({ path, draft, replaces }) {
  // It creates nothing, so a draft that a cancelled call has removed does not come back.
  const file = fs.openSync(draft ?? path, fs.constants.O_WRONLY);
  return {
    write: (bytes) => fs.writeFileSync(file, bytes),
    finish() {
      if (replaces) fs.fsyncSync(file); // Or a crash could lose the old file and the new.
    },
    close: () => fs.closeSync(file),
  };
}
