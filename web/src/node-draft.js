// How a call writes a file in Node: as a draft beside it, which takes its place once it is whole.
// The worker only fills the draft. The caller's thread does the rest, so the file changes just when
// the call resolves, and no draft outlives a worker that is stopped.
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { demand, WezkError } from "./common.js";

/** @type {Set<string>} */
const drafts = new Set();

/** @param {string} draft */
function remove(draft) {
  if (drafts.delete(draft)) fs.rmSync(draft, { force: true });
}

export const removeDrafts = () => drafts.forEach(remove);

/**
 * @template T
 * @param {string} path
 * @param {() => T} step
 */
function attempt(path, step) {
  try {
    return step();
  } catch (error) {
    throw new WezkError("io", `cannot write ${path}: ${Object(error).message}`);
  }
}

/**
 * An input that cannot be looked at is not that file, and the job will say what is wrong with it.
 * @param {string} path
 * @param {fs.BigIntStats} file
 */
function leadsTo(path, file) {
  if (!fs.existsSync(path)) return false;
  const { dev, ino } = fs.statSync(path, { bigint: true });
  return dev === file.dev && ino === file.ino;
}

/** @type {NonNullable<import("./client.js").Platform["beginFile"]>} */
export function beginFile(path, { isSecret, inputs }) {
  const old = attempt(path, () => fs.statSync(path, { bigint: true, throwIfNoEntry: false }));
  // A pipe or a device cannot be replaced.
  if (old && !old.isFile()) return { target: { path }, publish() {}, discard() {} };
  demand(
    !old || !inputs.some((input) => leadsTo(input, old)),
    `${path} is an input of this call, and its result cannot take that file's place`,
  );

  const allowed = isSecret ? 0o600 : 0o777;
  const real = old ? attempt(path, () => fs.realpathSync(path)) : path;
  const draft = join(dirname(real), `.wezk-${randomUUID()}`);
  attempt(path, () => {
    if (old) fs.accessSync(real, fs.constants.W_OK); // A rename would pay no heed to that.
    fs.writeFileSync(draft, "", { flag: "wx", mode: old ? 0o600 : 0o666 & allowed });
  });
  drafts.add(draft);
  return {
    target: { path, draft, replaces: old !== undefined },
    publish: () =>
      attempt(path, () => {
        if (old) fs.chmodSync(draft, Number(old.mode) & allowed);
        fs.renameSync(draft, real);
      }),
    discard: () => remove(draft),
  };
}
