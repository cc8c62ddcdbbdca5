// One WebGPU device under the rules of gpu/backend.h. WebGPU reports errors late, so error scopes
// stay open around all work and are read whenever a result is about to be trusted.

/** wz_memory_kind, and WZ_GRID_BINDING. */
const STORAGE = 0,
  UNIFORM = 1,
  UPLOAD = 2,
  DOWNLOAD = 3;
const GRID_BINDING = 9;

/** WebGPU's flags, which Node has no globals for. */
const MAP_READ = 1,
  COPY_SRC = 4,
  COPY_DST = 8,
  AS_UNIFORM = 64,
  AS_STORAGE = 128,
  COMPUTE = 4;

/** @type {Record<number, number>} */
const USAGES = {
  [STORAGE]: AS_STORAGE | COPY_SRC | COPY_DST,
  [UNIFORM]: AS_UNIFORM | COPY_DST,
  [DOWNLOAD]: MAP_READ | COPY_DST,
};

const POLL_MS = 2;

/** @type {GPUErrorFilter[]} */
const FILTERS = ["out-of-memory", "internal", "validation"];

/**
 * @typedef {object} Memory
 * @property {number} kind
 * @property {GPUBuffer} buffer  absent from upload memory, whose bytes go straight to the queue
 * @property {number} filled  bytes that the latest copy put in download memory
 * @property {Promise<unknown>} [mapping]
 *
 * @typedef {{memory: Memory, offset: number, length: number}} Range
 * @typedef {{layout: GPUBindGroupLayout, built: Promise<GPUComputePipeline>, ready?: GPUComputePipeline}} Pipeline
 */

/** @param {unknown} error */
export function messageOf(error) {
  return /** @type {{message?: string}} */ (error)?.message || "no reason was given";
}

/** @type {Set<Promise<unknown>>} */
const pending = new Set();

/**
 * Remember a promise of WebGPU's that nobody may await, so that the worker can wait for it before
 * it ends.
 * @template T
 * @param {Promise<T>} promise
 */
function tracked(promise) {
  const forget = () => pending.delete(promise);
  pending.add(promise);
  promise.then(forget, forget);
  return promise;
}

/** Wait for every tracked promise, on every device. */
export const allSettled = () => Promise.allSettled(pending);

/**
 * The number of a kernel's binding. They count from 0, but the last, the grid, has a fixed number.
 * @param {number} index
 * @param {number} count  of all bindings: the parameters, the storage and the grid
 */
function bindingAt(index, count) {
  return index + 1 < count ? index : GRID_BINDING;
}

export class Device {
  /** Why the device is gone for good, or "". */
  lost = "";
  #failure = "";
  /** Whether memory has run out since the last recovery. */
  outOfMemory = false;
  #device;
  /** @type {GPUCommandEncoder | undefined} */
  #encoder;
  /** @type {GPUComputePassEncoder | undefined} */
  #pass;
  /** @type {GPUBuffer[]} freed, but perhaps named by commands that are not yet submitted */
  #retired = [];
  /** @type {Promise<unknown>[]} */
  #milestones = [];

  /** @param {GPUDevice} device */
  constructor(device) {
    this.#device = device;
    device.lost.then(({ message }) => {
      this.lost = `the device was lost${message ? `: ${message}` : ""}`;
    });
    this.#openScopes();
  }

  get failure() {
    return this.lost || this.#failure;
  }

  close() {
    this.#device.destroy();
    tracked(this.#device.lost);
  }

  recover() {
    this.#dropEncoder();
    tracked(this.#takeErrors());
    this.#failure = "";
    this.outOfMemory = false;
  }

  /** @param {unknown} error */
  #recordFailure = (error) => {
    this.#failure ||= messageOf(error);
    this.outOfMemory ||= error?.constructor?.name === "GPUOutOfMemoryError";
  };

  #openScopes() {
    for (const filter of FILTERS) this.#device.pushErrorScope(filter);
  }

  /** The errors since the last call. Running out of memory comes first, as it causes others. */
  #takeErrors() {
    const errors = FILTERS.map(() => this.#device.popErrorScope().catch((error) => error));
    this.#openScopes();
    return Promise.all(errors.reverse());
  }

  /**
   * Firefox looks for finished work only every 100 ms, and whenever something is submitted. So a
   * wait submits nothing, again and again.
   * @template T
   * @param {Promise<T>} work
   */
  #hasten(work) {
    const timer = setInterval(() => this.#device.queue.submit([]), POLL_MS);
    return work.finally(() => clearInterval(timer));
  }

  /**
   * Wait for some work, and record its failure or any that the error scopes have caught.
   * @param {Promise<unknown>} work
   */
  async #awaitChecked(work) {
    const [errors, fault] = await Promise.all([
      this.#takeErrors(),
      this.#hasten(work).then(
        () => null,
        (e) => e,
      ),
    ]);
    // A mapping can fail a moment before the news that the device is lost.
    if (fault)
      await Promise.race([this.#device.lost, new Promise((resume) => setTimeout(resume, 250))]);
    const error = errors.find(Boolean) ?? fault;
    if (error) this.#recordFailure(error);
  }

  // ---- Objects ----

  /**
   * @param {number} kind
   * @param {number} size
   * @param {string} label
   */
  alloc(kind, size, label) {
    const buffer =
      kind === UPLOAD ? null : this.#device.createBuffer({ label, size, usage: USAGES[kind] });
    return /** @type {Memory} */ ({ kind, buffer, filled: 0 });
  }

  /** @param {Memory} memory */
  free(memory) {
    if (memory.kind === UPLOAD) return;
    if (memory.kind === DOWNLOAD && !this.failure) {
      // A download may hold secrets, and the C side has wiped only its own copy.
      this.unmap(memory);
      const encoder = this.#device.createCommandEncoder();
      encoder.clearBuffer(memory.buffer);
      this.#device.queue.submit([encoder.finish()]);
    }
    if (this.#encoder) this.#retired.push(memory.buffer);
    else memory.buffer.destroy();
  }

  /**
   * Rejects if the text is refused, and otherwise leaves the pipeline building.
   * @param {string} label
   * @param {string} code
   * @param {number} storageCount
   * @param {number} writable  bit i is for binding i + 1
   * @returns {Promise<Pipeline>}
   */
  async compile(label, code, storageCount, writable) {
    const device = this.#device;
    device.pushErrorScope("validation");
    const module = device.createShaderModule({ label, code });
    const refusal = await device.popErrorScope();
    if (refusal) throw new Error(refusal.message);

    /** @type {GPUBufferBindingType[]} */
    const types = ["uniform"];
    for (let i = 0; i < storageCount; i++)
      types.push((writable >> i) & 1 ? "storage" : "read-only-storage");
    types.push("uniform");
    const layout = device.createBindGroupLayout({
      entries: types.map((type, i) => ({
        binding: bindingAt(i, types.length),
        visibility: COMPUTE,
        buffer: { type },
      })),
    });
    const built = device.createComputePipelineAsync({
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module, entryPoint: "main" },
    });
    return { layout, built: tracked(built) };
  }

  /**
   * @param {Pipeline} pipeline
   * @param {Range[]} ranges
   */
  bind({ layout }, ranges) {
    const entries = ranges.map(({ memory, offset, length }, i) => ({
      binding: bindingAt(i, ranges.length),
      resource: { buffer: memory.buffer, offset, size: length },
    }));
    return this.#device.createBindGroup({ layout, entries });
  }

  // ---- Recording ----

  /** The encoder, outside any pass. */
  #outsidePass() {
    this.#pass?.end();
    this.#pass = undefined;
    return (this.#encoder ??= this.#device.createCommandEncoder());
  }

  #dropEncoder() {
    this.#encoder = this.#pass = undefined;
    for (const buffer of this.#retired.splice(0)) buffer.destroy();
  }

  /**
   * @param {Pipeline} pipeline
   * @param {GPUBindGroup} bound
   * @param {number} groups
   * @returns {void | Promise<void>} a promise the first time, when the pipeline may be unfinished
   */
  dispatch(pipeline, bound, groups) {
    if (!pipeline.ready) {
      return pipeline.built.then((ready) => {
        pipeline.ready = ready;
        return this.dispatch(pipeline, bound, groups);
      }, this.#recordFailure);
    }
    this.#pass ??= this.#outsidePass().beginComputePass();
    this.#pass.setPipeline(pipeline.ready);
    this.#pass.setBindGroup(0, bound);
    this.#pass.dispatchWorkgroups(groups);
  }

  /**
   * @param {Range} to
   * @param {Range} from
   */
  copy(to, from) {
    to.memory.filled = to.offset + to.length;
    this.#outsidePass().copyBufferToBuffer(
      from.memory.buffer,
      from.offset,
      to.memory.buffer,
      to.offset,
      to.length,
    );
  }

  /** @param {Range} range */
  clear({ memory, offset, length }) {
    this.#outsidePass().clearBuffer(memory.buffer, offset, length);
  }

  /**
   * @param {Range} to
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  write(to, bytes) {
    this.#device.queue.writeBuffer(to.memory.buffer, to.offset, bytes);
  }

  submit() {
    if (this.#encoder && !this.failure) this.#device.queue.submit([this.#outsidePass().finish()]);
    this.#dropEncoder();
  }

  // ---- Waiting ----

  wait() {
    return this.#awaitChecked(this.#device.queue.onSubmittedWorkDone());
  }

  /** @param {number} milestone */
  mark(milestone) {
    this.#milestones[milestone] = tracked(this.#device.queue.onSubmittedWorkDone());
  }

  /** @param {number} milestone */
  async reach(milestone) {
    await this.#hasten(this.#milestones[milestone]).catch(() => {}); // The job's result reports it.
  }

  /**
   * Upload memory is "mapped" once the queue has taken its last contents, which bounds how much of
   * a key the browser has to hold on its way to the device.
   * @param {Memory} memory
   */
  map(memory) {
    if (memory.mapping || this.failure) return;
    memory.mapping = tracked(
      memory.kind === UPLOAD
        ? this.#device.queue.onSubmittedWorkDone()
        : memory.buffer.mapAsync(MAP_READ),
    );
  }

  /**
   * @param {Memory} memory
   * @returns {Promise<Uint8Array | undefined>} what was downloaded, valid until the next wait
   */
  async mapped(memory) {
    if (memory.kind === UPLOAD) {
      if (memory.mapping) await this.#hasten(memory.mapping).catch(this.#recordFailure);
      return;
    }
    if (!memory.filled) return;
    this.map(memory);
    if (memory.mapping) await this.#awaitChecked(memory.mapping);
    if (this.failure) return;
    const bytes = new Uint8Array(memory.buffer.getMappedRange(0, memory.filled));
    memory.filled = 0; // A range can be taken only once.
    return bytes;
  }

  /** @param {Memory} memory */
  unmap(memory) {
    if (memory.mapping) memory.buffer?.unmap();
    memory.mapping = undefined;
  }
}
