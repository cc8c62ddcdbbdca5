// How the worker reads files and keeps downloads in Node.
import { randomUUID } from "node:crypto";
import { open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PIPE_LIMIT = 2 ** 31;

/**
 * What tells this state of a file from every other. Writing sets its time of change, which no
 * program can set back, but only to the tick of the system's clock, or on some disks to two seconds.
 * So a file that changed within the last tick could change again unseen, and has no stamp yet.
 * @param {import("node:fs").BigIntStats} stats
 */
function stampOf({ dev, ino, size, mtimeNs, ctimeNs, ctimeMs }) {
  const tickMs = ctimeNs % 1_000_000_000n === 0n ? 2000 : 20;
  if (Date.now() - Number(ctimeMs) > tickMs) return [dev, ino, size, mtimeNs, ctimeNs].join();
}

/**
 * @param {import("node:fs/promises").FileHandle} file
 * @returns {Promise<import("./source.js").Reader>}
 */
async function readerOf(file) {
  const stats = await file.stat({ bigint: true });
  return {
    size: Number(stats.size),
    stamp: stampOf(stats),
    async read(offset, length) {
      const bytes = new Uint8Array(length);
      const { bytesRead } = await file.read(bytes, 0, length, offset);
      return bytes.subarray(0, bytesRead);
    },
    close: () => file.close(),
  };
}

/**
 * A pipe or device has no size, and the files that the system makes up, as in /proc, state a wrong
 * one.
 * @param {import("node:fs/promises").FileHandle} file
 */
async function hasStatedSize(file) {
  const stats = await file.stat();
  if (!stats.isFile()) return false;
  const last = Math.min(stats.size, 1);
  const { buffer, bytesRead } = await file.read(new Uint8Array(2), 0, 2, stats.size - last);
  buffer.fill(0);
  return bytesRead === last;
}

/**
 * Read it to its end, into memory. It may be a witness, so every block is wiped once it is done with.
 * @param {import("node:fs/promises").FileHandle} file
 * @returns {Promise<import("./source.js").Reader>}
 */
async function spool(file) {
  let bytes = new Uint8Array(2 ** 16);
  let size = 0;
  for (;;) {
    const { bytesRead } = await file.read(bytes, size, bytes.length - size, null);
    if (bytesRead === 0) break;
    size += bytesRead;
    if (size < bytes.length) continue;
    if (size >= PIPE_LIMIT) throw new Error("over 2 GiB from a pipe; save it to a file");
    const larger = new Uint8Array(2 * size);
    larger.set(bytes);
    bytes.fill(0);
    bytes = larger;
  }
  return {
    size,
    read: async (offset, length) => bytes.subarray(offset, Math.min(offset + length, size)),
    close: () => bytes.fill(0),
  };
}

/** @type {import("./queue.js").Host["openFile"]} */
export async function openFile(path) {
  const file = await open(path);
  let sliced;
  try {
    if (await hasStatedSize(file)) sliced = await readerOf(file);
    return sliced ?? (await spool(file));
  } finally {
    if (!sliced) await file.close();
  }
}

/**
 * Node's Blobs are in memory, so a download goes to a file. That is unlinked at once, so it
 * cannot be left behind.
 * @param {ReadableStream<Uint8Array>} download
 */
export async function keep(download) {
  const path = join(tmpdir(), `wezk-${randomUUID()}`);
  let file;
  try {
    file = await open(path, "wx+", 0o600);
    await unlink(path);
    for await (const chunk of download) await file.appendFile(chunk);
    return { ...(await readerOf(file)), stamp: undefined };
  } catch (error) {
    await Promise.allSettled([file?.close(), download.cancel()]);
    throw error;
  }
}
