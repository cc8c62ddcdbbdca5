// The worker's end: it runs jobs one at a time, in the order they came.
import * as arrays from "./arrays.js";
import { choose, CPU, demand, WezkError } from "../common.js";
import { allSettled, messageOf } from "./device.js";
import * as groth16 from "./groth16.js";
import { Library } from "./library.js";
import { describe, findAdapter } from "./webgpu.js";

/**
 * @import * as Api from "../wezk.js"
 * @import { Reader } from "./source.js"
 *
 * @typedef {object} Host  what differs between browsers and Node
 * @property {(message: Reply, transfer: ArrayBuffer[]) => void} post
 * @property {() => Promise<GPU | undefined>} gpu
 * @property {() => Promise<BufferSource>} code
 * @property {(path: string) => Promise<Reader>} openFile
 * @property {(download: ReadableStream<Uint8Array>) => Promise<Reader>} keep  outside our memory
 *
 * @typedef {object} Reply  has an id and one other member
 * @property {number} id
 * @property {Api.Progress} [progress]
 * @property {{level: keyof Api.Logger, line: string}} [log]
 * @property {string} [print]
 * @property {Api.Engine} [engine]
 * @property {{code: Api.ErrorCode, message: string}} [error]
 * @property {unknown} [result]
 *
 * @typedef {{id: number, name: keyof Jobs, args: any, device?: string, gpuMemory?: number}} Request
 * @typedef {typeof JOBS} Jobs
 */

const JOBS = {
  ...groth16,
  ...arrays,
  /** @type {(job: Job, args: {}) => ReturnType<typeof Api.adapter>} */
  async adapter(job) {
    const found = await findAdapter(await job.host.gpu());
    return found && describe(found);
  },
};

/** In the order of wezk_device. */
const DEVICES = ["auto", "cpu", "gpu"];
const REPORT_MS = 50;

/** @type {Set<{device: number, gpuMemory: number, library: Library}>} */
const instances = new Set();

/**
 * The instance with these options. One that is broken goes. So that they do not pile up, a new
 * budget also ends the device's other budgets that have no key; calls without one come and go
 * between any two, and neither end those nor are ended.
 * @param {Host} host
 * @param {number} device
 * @param {number} gpuMemory
 */
async function libraryFor(host, device, gpuMemory) {
  let found;
  for (const instance of instances) {
    const { library } = instance;
    if (instance.device !== device) continue;
    const replaced = gpuMemory && instance.gpuMemory && instance.gpuMemory !== gpuMemory;
    if (library.isBroken() || (replaced && !library.holdsKeys())) {
      library.discard();
      instances.delete(instance);
    } else if (instance.gpuMemory === gpuMemory) found = library;
  }
  if (found) return found;
  const library = await Library.load(host, device, gpuMemory);
  instances.add({ device, gpuMemory, library });
  return library;
}

/** Lets messages in. Unlike a timer, it has no least delay. */
function breathe() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** One call's link to its caller. */
export class Job {
  controller = new AbortController();
  /** What the caller is told did the work. */
  engine = CPU;
  /** @type {Api.Stage} */
  stage = "compute";
  #reported = 0;

  /**
   * @param {Host} host
   * @param {Request} request
   */
  constructor(host, request) {
    this.host = host;
    this.request = request;
  }

  /** A lost device takes its whole instance with it, and the next call makes another. */
  async library() {
    const device = choose("device", this.request.device ?? "auto", DEVICES);
    const gpuMemory = this.request.gpuMemory ?? 0;
    demand(
      Number.isSafeInteger(gpuMemory) && gpuMemory >= 0,
      `gpuMemory must be a whole number of bytes, not ${String(gpuMemory)}`,
    );
    return libraryFor(this.host, device, gpuMemory);
  }

  /** @param {Api.Stage} stage */
  begin(stage) {
    this.controller.signal.throwIfAborted();
    this.stage = stage;
    this.#report(0, 0);
  }

  /**
   * Whether to go on. A cancellation is a message, so now and then this waits for those.
   * @param {number} done
   * @param {number} total
   */
  progress(done, total) {
    const goOn = () => !this.controller.signal.aborted;
    if (performance.now() - this.#reported < REPORT_MS) return goOn();
    this.#report(done, total);
    return breathe().then(goOn);
  }

  /**
   * @param {number} done
   * @param {number} total
   */
  #report(done, total) {
    this.#reported = performance.now();
    this.#send({ progress: { stage: this.stage, done, total } });
  }

  /**
   * @param {keyof Api.Logger} level
   * @param {string} line
   */
  log(level, line) {
    this.#send({ log: { level, line } });
  }

  /**
   * The caller's thread prints it, because Node can end a worker before its console is written.
   * @param {string} line
   */
  print(line) {
    this.#send({ print: line });
  }

  /** @param {Omit<Reply, "id">} reply */
  #send(reply) {
    const { result } = reply;
    const transfer =
      result instanceof Uint8Array ? [/** @type {ArrayBuffer} */ (result.buffer)] : [];
    this.host.post({ id: this.request.id, ...reply }, transfer);
  }

  async run() {
    const { name, args } = this.request;
    try {
      await breathe();
      this.controller.signal.throwIfAborted();
      const result = await JOBS[name](this, args);
      this.#send({ engine: this.engine });
      this.#send({ result });
    } catch (error) {
      this.#send({
        error: {
          code: error instanceof WezkError ? error.code : "internal",
          message: messageOf(error),
        },
      });
    }
  }
}

/** @param {Host} host */
export function serve(host) {
  /** @type {Map<number, Job>} */
  const jobs = new Map();
  let tail = Promise.resolve();
  return {
    /** @param {Request | {cancel: number}} message */
    receive(message) {
      if ("cancel" in message) return jobs.get(message.cancel)?.controller.abort();
      const job = new Job(host, message);
      jobs.set(message.id, job);
      tail = tail.then(() => job.run()).then(() => void jobs.delete(message.id));
    },

    /** Cancel every job, close every device, and wait until WebGPU owes nothing. */
    async finish() {
      for (const job of jobs.values()) job.controller.abort();
      await tail;
      for (const { library } of instances) library.discard();
      instances.clear();
      await allSettled();
    },
  };
}
