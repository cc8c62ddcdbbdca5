// How the worker writes a file in Node: as a draft beside it, which takes its place once it is whole.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";

/** @type {import("./queue.js").Host["createFile"]} */
export function createFile(given, isSecret) {
  const old = fs.statSync(given, { throwIfNoEntry: false });
  // A pipe or a device cannot be replaced, and a link is followed.
  const isReplaced = !old || old.isFile();
  const path = old?.isFile() ? fs.realpathSync(given) : given;
  const draft = isReplaced ? join(dirname(path), `.wezk-${randomUUID()}`) : path;
  const mode = (old?.mode ?? 0o666) & (isSecret ? 0o600 : 0o777);
  const file = fs.openSync(draft, isReplaced ? "wx" : "w", mode);
  let isOpen = true;
  function close() {
    if (!isOpen) return;
    isOpen = false;
    fs.closeSync(file);
  }
  return {
    write: (bytes) => fs.writeFileSync(file, bytes),
    commit() {
      if (isReplaced && old) fs.fsyncSync(file); // Or a crash could lose the old file and the new.
      close();
      if (isReplaced) fs.renameSync(draft, path);
    },
    abandon() {
      close();
      if (isReplaced) fs.rmSync(draft, { force: true });
    },
  };
}
