// The worker's end: it runs jobs one at a time, in the order they came.
import * as arrays from "./arrays.js";
import * as ceremony from "./ceremony.js";
import { choose, CPU, demand, WezkError } from "../common.js";
import { allSettled, messageOf } from "./device.js";
import * as files from "./files.js";
import * as groth16 from "./groth16.js";
import { forgetKeys } from "./kept-keys.js";
import { Library } from "./library.js";
import { letMessagesIn, REPORT_MS } from "./pause.js";
import { describe, findAdapter } from "./webgpu.js";

/**
 * @import * as Api from "../wezk.js"
 * @import { Link } from "./crew.js"
 * @import { ModuleName } from "./library.js"
 * @import { Target, Writer } from "./sink.js"
 * @import { Reader } from "./source.js"
 *
 * @typedef {object} Host  what differs between browsers and Node
 * @property {(message: Reply, transfer: ArrayBuffer[]) => void} post
 * @property {() => Promise<GPU | undefined>} gpu
 * @property {(name: ModuleName) => Promise<BufferSource>} code
 * @property {number} cores
 * @property {(onMessage: (message: any) => void, onCrash: () => void) => Link} startMember  of a crew
 * @property {(path: string) => Promise<Reader>} openFile
 * @property {(target: Target) => Writer} openOutput
 * @property {(download: ReadableStream<Uint8Array>) => Promise<Reader>} keep  stores a download outside the JavaScript heap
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
 * @typedef {{id: number, name: keyof Jobs, args: any, device?: string, gpuMemory?: number, threads?: number}} Request
 * @typedef {typeof JOBS} Jobs
 */

const JOBS = {
  ...groth16,
  ...files,
  ...ceremony,
  ...arrays,
  /** @type {(job: Job, args: {}) => ReturnType<typeof Api.adapter>} */
  async adapter(job) {
    const found = await findAdapter(await job.host.gpu());
    return found && describe(found);
  },
};

/** In the order of wezk_device. */
const DEVICES = ["auto", "cpu", "gpu"];
/** More than this would cost more in memory and in time to start than they save. */
const MOST_WORKERS = 32;

/** @type {Set<{name: ModuleName, device: number, gpuMemory: number, library: Library}>} */
const instances = new Set();

/**
 * The instance of the library with this device and budget, made if need be. A broken instance is
 * discarded. So that a caller who tries many budgets does not pile up instances, asking for one
 * budget also discards those with another that hold no key. Instances and calls with no budget take
 * no part in that.
 * @param {Host} host
 * @param {ModuleName} name
 * @param {number} device
 * @param {number} gpuMemory
 */
async function libraryFor(host, name, device, gpuMemory) {
  let found;
  for (const instance of instances) {
    const { library } = instance;
    if (instance.name !== name || instance.device !== device) continue;
    const replaced = gpuMemory && instance.gpuMemory && instance.gpuMemory !== gpuMemory;
    if (library.isBroken() || (replaced && !library.holdsKeys())) {
      library.discard();
      instances.delete(instance);
    } else if (instance.gpuMemory === gpuMemory) found = library;
  }
  if (found) return found;
  const library = await Library.load(host, name, device, gpuMemory);
  instances.add({ name, device, gpuMemory, library });
  return library;
}

/**
 * @param {string} name
 * @param {number | undefined} given
 */
function wholeNumber(name, given) {
  const value = given ?? 0;
  demand(
    Number.isSafeInteger(value) && value >= 0,
    `${name} must be a whole number, not ${String(value)}`,
  );
  return value;
}

/**
 * The buffers of the arrays in a result, which move to the caller's thread without a copy.
 * @param {unknown} result
 * @returns {ArrayBuffer[]}
 */
function buffersIn(result) {
  if (result instanceof Uint8Array) return [/** @type {ArrayBuffer} */ (result.buffer)];
  return typeof result === "object" && result ? Object.values(result).flatMap(buffersIn) : [];
}

/** One call as the worker sees it: its request, its cancellation, and its replies. */
export class Job {
  controller = new AbortController();
  /** What the caller is told did the work. */
  engine = CPU;
  /** @type {Api.Stage} */
  stage = "compute";
  #reported = 0;
  /** @type {Library | undefined} */
  #library;

  /**
   * @param {Host} host
   * @param {Request} request
   */
  constructor(host, request) {
    this.host = host;
    this.request = request;
  }

  /** How many threads a proof on the CPU may have. */
  get threads() {
    return Math.min(wholeNumber("threads", this.request.threads) || this.host.cores, MOST_WORKERS);
  }

  /**
   * The instance for this call's options. After a device is lost, the next call gets a new one.
   * @param {ModuleName} name  the same throughout a job
   */
  async library(name = "prover") {
    if (this.#library) return this.#library;
    const device = choose("device", this.request.device ?? "auto", DEVICES);
    const gpuMemory = wholeNumber("gpuMemory", this.request.gpuMemory);
    this.#library = await libraryFor(this.host, name, device, gpuMemory);
    if (name === "prover") await this.#library.useWorkers(this.threads);
    return this.#library;
  }

  /** @param {Api.Stage} stage */
  begin(stage) {
    this.controller.signal.throwIfAborted();
    this.stage = stage;
    this.#report(0, 0);
  }

  /**
   * Report progress, and say whether to go on. A cancellation arrives as a message, so each report
   * that is sent also waits for messages.
   * @param {number} done
   * @param {number} total
   */
  progress(done, total) {
    const goOn = () => !this.controller.signal.aborted;
    if (performance.now() - this.#reported < REPORT_MS) return goOn();
    // Each step towards a witness counts from 0 again, and the longest has no measure.
    if (this.stage === "witness") done = total = 0;
    this.#report(done, total);
    return letMessagesIn().then(goOn);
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
    this.host.post({ id: this.request.id, ...reply }, buffersIn(reply.result));
  }

  async run() {
    const { name, args } = this.request;
    try {
      await letMessagesIn();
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
  let lastJob = Promise.resolve();
  return {
    /** @param {Request | {cancel: number}} message */
    receive(message) {
      if ("cancel" in message) return jobs.get(message.cancel)?.controller.abort();
      const job = new Job(host, message);
      jobs.set(message.id, job);
      lastJob = lastJob.then(() => job.run()).then(() => void jobs.delete(message.id));
    },

    /** Cancel every job, close every device, and wait for all of WebGPU's promises. */
    async finish() {
      for (const job of jobs.values()) job.controller.abort();
      await lastJob;
      for (const { library } of instances) library.discard();
      instances.clear();
      await forgetKeys();
      await allSettled();
    },
  };
}
