// How the worker reads files and keeps downloads in Node.
import { randomUUID } from "node:crypto";
import { open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * @param {import("node:fs/promises").FileHandle} file
 * @returns {Promise<import("./source.js").Reader>}
 */
async function readerOf(file) {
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

/** @type {import("./queue.js").Host["openFile"]} */
export const openFile = async (path) => readerOf(await open(path));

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
    return await readerOf(file);
  } catch (error) {
    await Promise.allSettled([file?.close(), download.cancel()]);
    throw error;
  }
}
