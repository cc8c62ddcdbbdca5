// The caller's end of the worker.
import { demand, WezkError } from "./common.js";

/**
 * @typedef {object} Thread
 * @property {(message: unknown, transfer: ArrayBuffer[]) => void} post
 * @property {(busy: boolean) => void} setBusy  an idle worker must not keep a process alive
 * @property {() => void} end
 *
 * @typedef {{target: import("./worker/sink.js").Target, publish: () => void, discard: () => void}} Draft
 *
 * @typedef {object} Platform
 * @property {(onMessage: (message: any) => void, onCrash: (why: string) => void) => Thread} start
 * @property {(name: string | URL) => {url: string} | {path: string}} locate
 * @property {(path: string, rules: {isSecret: boolean, inputs: string[]}) => Draft} [beginFile]
 *
 * @typedef {import("./wezk.js").ProveOptions} Listeners
 * @typedef {{resolve: (value: any) => void, reject: (why: unknown) => void, listeners: Listeners, abort: () => void}} Call
 */

/** @type {Platform} a browser's; node.js sets every member */
export const platform = {
  start(onMessage, onCrash) {
    // Bundlers recognise exactly this expression.
    const worker = new Worker(new URL("./worker/browser.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onerror = ({ message }) =>
      onCrash(message || 'worker/browser.js could not be loaded; see "Hosts" in docs/browser.md');
    return {
      post: (message, transfer) => worker.postMessage(message, transfer),
      setBusy() {},
      end: () => worker.terminate(),
    };
  },
  locate: (name) => ({ url: new URL(name, globalThis.document?.baseURI ?? location.href).href }),
};

/** @type {Thread | undefined} */
let thread;
/** @type {Map<number, Call>} */
const calls = new Map();
let lastId = 0;
/** @type {Set<number>} */
export const openProvers = new Set();

/** @param {number} id */
function take(id) {
  const call = calls.get(id);
  calls.delete(id);
  call?.listeners.signal?.removeEventListener("abort", call.abort);
  thread?.setBusy(calls.size > 0);
  return call;
}

/**
 * @param {number} id
 * @param {unknown} why
 */
function cancel(id, why) {
  thread?.post({ cancel: id }, []);
  take(id)?.reject(why);
}

/** @param {import("./worker/queue.js").Reply} reply */
function receive({ id, progress, log, print, engine, error, result }) {
  const listeners = calls.get(id)?.listeners;
  if (!listeners) return;
  try {
    if (progress) listeners.onProgress?.(progress);
    else if (log) listeners.logger?.[log.level]?.(log.line);
    else if (print !== undefined) console.log(print);
    else if (engine) listeners.onEngine?.(engine);
    else if (error) take(id)?.reject(new WezkError(error.code, error.message));
    else take(id)?.resolve(result);
  } catch (thrown) {
    cancel(id, thrown);
  }
}

/** @param {unknown} why */
export function stop(why) {
  thread?.end();
  thread = undefined;
  openProvers.clear();
  for (const id of [...calls.keys()]) take(id)?.reject(why);
}

export const isRunning = () => thread !== undefined;

const PARTING_MS = 5000;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let parting;

/** End the worker and free its keys, unless it is in use or another call comes soon. */
export function stopUnlessNeeded() {
  clearTimeout(parting);
  parting = setTimeout(() => calls.size + openProvers.size === 0 && stop(undefined), PARTING_MS);
  parting.unref?.(); // In Node, it must not keep the process alive.
}

let onStart = () => {};

/** @param {() => void} listener */
export function whenWorkerStarts(listener) {
  onStart = listener;
}

/** @type {WeakSet<object>} our own copies of arrays, which may be transferred to the worker */
export const copies = new WeakSet();

/** @param {object} args */
function buffersOf(args) {
  return Object.values(args).flatMap((value) => (copies.has(value) ? [value.buffer] : []));
}

/** Start a worker. Once it has been stopped, news of its crash must not stop its successor. */
function start() {
  onStart();
  /** @type {Thread} */
  const started = platform.start(receive, (why) => {
    if (thread === started) stop(new WezkError("internal", `the worker failed: ${why}`));
  });
  started.setBusy(false);
  return started;
}

/**
 * Queue one of the worker's jobs.
 * @template {keyof import("./worker/queue.js").Jobs} Name
 * @param {Name} name
 * @param {Parameters<import("./worker/queue.js").Jobs[Name]>[1]} args
 * @param {Listeners | null} [options]
 * @returns {Promise<Awaited<ReturnType<import("./worker/queue.js").Jobs[Name]>>>}
 */
export function request(name, args, options) {
  const listeners = { ...options };
  return new Promise((resolve, reject) => {
    const { signal, device, gpuMemory, singleThread } = listeners;
    const threads = singleThread ? 1 : listeners.threads;
    demand(!signal || "throwIfAborted" in Object(signal), "signal must be an AbortSignal");
    signal?.throwIfAborted();
    const id = ++lastId;
    const abort = () => cancel(id, signal?.reason);
    clearTimeout(parting);
    thread ??= start();
    try {
      thread.post({ id, name, args, device, gpuMemory, threads }, buffersOf(args));
    } catch (error) {
      throw new WezkError("argument", `an argument is of the wrong type: ${String(error)}`);
    }
    signal?.addEventListener("abort", abort);
    calls.set(id, { resolve, reject, listeners, abort });
    thread.setBusy(true);
  });
}
