// A key that stays loaded in the worker until it is closed.
import { originOf } from "./bytes.js";
import { isRunning, openProvers, request } from "./client.js";
import { checkOptions } from "./options.js";

/** @import * as Api from "./wezk.js" */

let lastProver = 0;

/**
 * Parsed here, the results are the caller's own kind of array and object, even in Jest's sandbox.
 * @param {import("./worker/key.js").Made} made
 */
export const parseProof = ({ proof, publicSignals }) => ({
  proof: typeof proof === "string" ? JSON.parse(proof) : proof,
  publicSignals: JSON.parse(publicSignals),
});

/**
 * Gives the members that every prover has, and a way to queue one of its jobs.
 * @param {Api.Source} key
 * @param {Api.ProveOptions | undefined} given
 * @param {import("./worker/key.js").Shape} [shape]
 */
export async function openProver(key, given, shape) {
  const options = checkOptions("prove", given);
  const id = ++lastProver;
  const { device, gpuMemory, threads, singleThread } = options;
  /** @type {Api.Engine} */
  let engine;

  /**
   * A job has the prover's own settings, and a listener that keeps `engine`.
   * @param {"openProver" | "prove" | "verifyByProver"} name
   * @param {object} args
   * @param {Api.Options} options
   * @returns {Promise<any>}
   */
  const call = (name, args, options) =>
    request(name, /** @type {any} */ ({ id, ...args }), {
      ...options,
      ...{ device, gpuMemory, threads, singleThread },
      onEngine(used) {
        engine = used;
        options.onEngine?.(used);
      },
    });
  async function close() {
    if (openProvers.delete(id)) await request("closeProver", { id });
  }

  const opening = call("openProver", { zkey: originOf("the key", key), shape }, options);
  if (isRunning()) openProvers.add(id);
  // A cancellation, or a listener that throws, can come too late to stop the key from loading.
  opening.catch(close).catch(() => {});
  /** @type {Api.LoadedKey} */
  const prover = {
    ...(await opening),
    get engine() {
      return engine;
    },
    close,
  };
  return { prover, call };
}
