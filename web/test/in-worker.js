// Changes that tests make inside the worker, most of them to WebGPU.

/** A report of progress waits only if the last was long ago, so make the clock race. */
export function waitAtEveryReport() {
  let now = performance.now();
  performance.now = () => (now += 1000);
}

/** Keep the module's instance, and a copy of each witness that it computes, in two globals. */
export async function watchTheModule(url = "./module.js") {
  const { Module } = await import(url);
  const { call } = Module.prototype;
  Module.prototype.call = function (name, ...args) {
    globalThis.instance = this;
    if (name === "witness_destroy")
      globalThis.lastWitness = this.bytes(args[0], 32 * args[1]).slice();
    return call.call(this, name, ...args);
  };
}

/** Compile each kernel only when it is first dispatched, which saves time on a device that is lost. */
export function compileOnDemand() {
  const build = (globalThis.buildPipeline = GPUDevice.prototype.createComputePipelineAsync);
  GPUDevice.prototype.createComputePipelineAsync = function (descriptor) {
    const start = () => globalThis.refusal ?? build.call(this, descriptor);
    // device.js tracks every promise, with one handler for both outcomes. That is not a use.
    return { then: (ready, failed) => ready === failed || start().then(ready, failed) };
  };
}

/** Pipelines that compileOnDemand has put off will fail to build. */
export function refusePipelines() {
  globalThis.refusal = Promise.reject(new Error("the driver refuses"));
  globalThis.refusal.catch(() => {});
}

/** The device goes in the middle of the next job. */
export function loseTheDevice() {
  const { createCommandEncoder } = GPUDevice.prototype;
  GPUDevice.prototype.createCommandEncoder = function () {
    Object.assign(GPUDevice.prototype, {
      createCommandEncoder,
      createComputePipelineAsync: globalThis.buildPipeline,
    });
    this.destroy();
    return this.createCommandEncoder();
  };
}

/** Passes the software adapter off as fast hardware, and counts the devices opened on it. */
export function poseAsHardware() {
  const info = { vendor: "mock", architecture: "", device: "", description: "" };
  Object.defineProperty(GPUAdapter.prototype, "info", { get: () => info });
  const { requestDevice } = GPUAdapter.prototype;
  globalThis.devicesOpened = 0;
  GPUAdapter.prototype.requestDevice = function (descriptor) {
    globalThis.devicesOpened++;
    return requestDevice.call(this, descriptor);
  };
  // The kernel that measures a device is not run. Meanwhile the clock moves only by a stall at each
  // of its dispatches, which must not be taken for the device's work.
  const { createBuffer } = GPUDevice.prototype;
  let now;
  GPUDevice.prototype.createBuffer = function (descriptor) {
    const buffer = createBuffer.call(this, descriptor);
    if (descriptor.label !== "measuring the GPU") return buffer;
    now = performance.now();
    performance.now = () => now;
    buffer.destroy = () => {
      delete performance.now;
      GPUBuffer.prototype.destroy.call(buffer);
    };
    return buffer;
  };
  const { setPipeline, dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  let measuring = false;
  GPUComputePassEncoder.prototype.setPipeline = function (pipeline) {
    measuring = pipeline.label.startsWith("gauge");
    setPipeline.call(this, pipeline);
  };
  GPUComputePassEncoder.prototype.dispatchWorkgroups = function (groups) {
    if (measuring) now += 5;
    else dispatchWorkgroups.call(this, groups);
  };
}

/** Until globalThis.restoreMemory(), new storage buffers past so many bytes are errors, seen late. */
export function limitMemory(limit) {
  const { createBuffer, popErrorScope } = GPUDevice.prototype;
  let held = 0,
    refused = false;
  GPUDevice.prototype.createBuffer = function (descriptor) {
    const buffer = createBuffer.call(this, descriptor);
    if (!(descriptor.usage & GPUBufferUsage.STORAGE)) return buffer;
    refused ||= (held += descriptor.size) > limit;
    buffer.destroy = () => {
      held -= descriptor.size;
      GPUBuffer.prototype.destroy.call(buffer);
    };
    return buffer;
  };
  GPUDevice.prototype.popErrorScope = function () {
    const error = popErrorScope.call(this);
    if (!refused) return error;
    refused = false;
    return Promise.resolve(new GPUOutOfMemoryError("the card is full"));
  };
  globalThis.restoreMemory = () =>
    Object.assign(GPUDevice.prototype, { createBuffer, popErrorScope });
}

/** The next dispatch is refused, but the device lives. */
export function spoilADispatch() {
  const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  GPUComputePassEncoder.prototype.dispatchWorkgroups = function () {
    Object.assign(GPUComputePassEncoder.prototype, { dispatchWorkgroups });
    this.dispatchWorkgroups(1 << 30);
  };
}

/** As in Firefox between its polls, finished work is noticed only when something is submitted. */
export function noticeOnlyOnSubmit() {
  const finished = [];
  const late = (start) =>
    function (...args) {
      return start.apply(this, args).then(() => new Promise((notice) => finished.push(notice)));
    };
  const { submit, onSubmittedWorkDone } = GPUQueue.prototype;
  const { mapAsync } = GPUBuffer.prototype;
  GPUBuffer.prototype.mapAsync = late(mapAsync);
  GPUQueue.prototype.onSubmittedWorkDone = late(onSubmittedWorkDone);
  GPUQueue.prototype.submit = function (commands) {
    for (const notice of finished.splice(0)) notice();
    submit.call(this, commands);
  };
  globalThis.noticeAtOnce = () => {
    Object.assign(GPUQueue.prototype, { submit, onSubmittedWorkDone });
    Object.assign(GPUBuffer.prototype, { mapAsync });
    for (const notice of finished.splice(0)) notice();
  };
}
