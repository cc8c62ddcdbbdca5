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

/** Passes the software adapter off as hardware, and counts the devices opened on it. */
export function poseAsHardware() {
  const info = { vendor: "mock", architecture: "", device: "", description: "" };
  Object.defineProperty(GPUAdapter.prototype, "info", { get: () => info });
  const { requestDevice } = GPUAdapter.prototype;
  globalThis.devicesOpened = 0;
  GPUAdapter.prototype.requestDevice = function (descriptor) {
    globalThis.devicesOpened++;
    return requestDevice.call(this, descriptor);
  };
}

/** The next dispatch is refused, but the device lives. */
export function spoilADispatch() {
  const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  GPUComputePassEncoder.prototype.dispatchWorkgroups = function () {
    Object.assign(GPUComputePassEncoder.prototype, { dispatchWorkgroups });
    this.dispatchWorkgroups(1 << 30);
  };
}
