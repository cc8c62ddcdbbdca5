// What backend.c imports. An import that returns a promise suspends the module until it settles.
import { Device, messageOf } from "./device.js";

/** wezk_adapter_kind */
const DISCRETE = 0,
  OTHER = 2,
  SOFTWARE = 3;

const RAISED_LIMITS = /** @type {const} */ ([
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxComputeWorkgroupStorageSize",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
]);

/**
 * The module's memory. A view is stale after any wait, because the memory may have grown.
 * @typedef {object} Heap
 * @property {(address: number, length: number) => Uint8Array<ArrayBuffer>} bytes
 * @property {(address: number, count: number) => Float64Array} doubles
 * @property {(address: number) => string} text
 * @property {(address: number, size: number, text: string) => void} putText
 */

/** @param {GPU | undefined} gpu */
export async function findAdapter(gpu) {
  return (
    (await gpu?.requestAdapter({ powerPreference: "high-performance" }).catch(() => null)) ?? null
  );
}

/** @param {GPUAdapter} adapter */
export function describe({ info }) {
  const { vendor, architecture, device, description } = info;
  const everything = [vendor, architecture, device, description].join(" ");
  return {
    name:
      [vendor, architecture, device].filter(Boolean).join(" ").replace(/-$/, "") ||
      "an unnamed adapter",
    software: info.isFallbackAdapter || /swiftshader|llvmpipe|basic render/i.test(everything),
  };
}

/**
 * The adapter's wezk_adapter_kind, which sets how much work a submission may hold. WebGPU does not
 * say whether an adapter is discrete, so only NVIDIA's are taken to be.
 * @param {GPUAdapter} adapter
 */
function kindOf(adapter) {
  if (describe(adapter).software) return SOFTWARE;
  return adapter.info.vendor === "nvidia" ? DISCRETE : OTHER;
}

/** @param {GPUSupportedLimits} limits */
function listLimits(limits) {
  const [buffer, binding, workgroupBytes, invocations, width] = RAISED_LIMITS.map(
    (name) => limits[name],
  );
  return [buffer, binding, workgroupBytes, Math.min(invocations, width)];
}

/**
 * @param {Heap} heap
 * @param {() => Promise<GPU | undefined>} getGpu
 */
export function createBackend(heap, getGpu) {
  /** @type {GPUAdapter} */
  let adapter;
  /** @type {Device} */
  let device;
  /** @type {Map<number, any>} memory, pipelines and bind groups, by the address of their C structs */
  const objects = new Map();

  /** @type {(address: number, count: number) => import("./device.js").Range[]} */
  function readRanges(address, count) {
    const fields = heap.doubles(address, 3 * count);
    return Array.from({ length: count }, (_, i) => ({
      memory: objects.get(fields[3 * i]),
      offset: fields[3 * i + 1],
      length: fields[3 * i + 2],
    }));
  }

  /**
   * Whether the attempt succeeds. If not, the reason is written to the C string `message`.
   * @type {(message: number, size: number, attempt: () => Promise<unknown>) => Promise<boolean>}
   */
  async function tryWithMessage(message, size, attempt) {
    try {
      await attempt();
      return true;
    } catch (error) {
      heap.putText(message, size, messageOf(error));
      return false;
    }
  }

  /** @type {Record<string, (...args: number[]) => unknown>} */
  const imports = {
    async find(name, nameSize, driver, driverSize, limits) {
      const found = await findAdapter(await getGpu());
      if (!found) return -1;
      adapter = found;
      heap.putText(name, nameSize, describe(adapter).name);
      heap.putText(driver, driverSize, adapter.info.description);
      heap.doubles(limits, 4).set(listLimits(adapter.limits));
      return kindOf(adapter);
    },
    open: (portable, limits, message, size) =>
      tryWithMessage(message, size, async () => {
        const raised = portable ? [] : RAISED_LIMITS.map((name) => [name, adapter.limits[name]]);
        const opened = await adapter.requestDevice({ requiredLimits: Object.fromEntries(raised) });
        device = new Device(opened);
        heap.doubles(limits, 4).set(listLimits(opened.limits));
      }),
    close: () => device.close(),
    failure(message, size) {
      if (device.failure) heap.putText(message, size, device.failure);
      return device.failure !== "";
    },
    out_of_memory: () => device.outOfMemory,
    recover: () => device.recover(),

    alloc: (memory, kind, length, label) =>
      objects.set(memory, device.alloc(kind, length, heap.text(label))),
    free(memory) {
      device.free(objects.get(memory));
      objects.delete(memory);
    },
    compile: (pipeline, name, wgsl, count, writable, message, size) =>
      tryWithMessage(message, size, async () => {
        objects.set(
          pipeline,
          await device.compile(heap.text(name), heap.text(wgsl), count, writable),
        );
      }),
    bind: (group, pipeline, ranges, count) =>
      objects.set(group, device.bind(objects.get(pipeline), readRanges(ranges, count))),
    release: (object) => objects.delete(object),

    dispatch: (pipeline, group, groups) =>
      device.dispatch(objects.get(pipeline), objects.get(group), groups),
    copy(ranges) {
      const [to, from] = readRanges(ranges, 2);
      device.copy(to, from);
    },
    clear: (range) => device.clear(readRanges(range, 1)[0]),
    write(range, data) {
      const [to] = readRanges(range, 1);
      device.write(to, heap.bytes(data, to.length));
    },
    submit: () => device.submit(),
    wait: () => device.wait(),
    mark: (milestone) => device.mark(milestone),
    reach: (milestone) => device.reach(milestone),

    map: (memory) => device.map(objects.get(memory)),
    async mapped(memory, contents) {
      const bytes = await device.mapped(objects.get(memory));
      if (bytes) heap.bytes(contents, bytes.length).set(bytes);
    },
    unmap: (memory) => device.unmap(objects.get(memory)),
  };

  return { imports, isLost: () => Boolean(device?.lost), close: () => device?.close() };
}
