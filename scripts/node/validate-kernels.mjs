// validate-kernels.mjs FILE.wgsl...: build each kernel with Dawn, the compiler in Chromium, under
// WebGPU's default limits. It refuses things that wgpu-native lets through, and needs no driver.
import { readFileSync } from "node:fs";
import { create } from "webgpu";

const files = process.argv.slice(2);
if (files.length === 0) throw new Error("no kernels were given");

// Dawn shuts down when this object is collected, so it is exported to keep it alive.
export const gpu = create(["backend=null"]);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error("Dawn has no null adapter");
const device = await adapter.requestDevice();

let refused = 0;
for (const file of files) {
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code: readFileSync(file, "utf8") });
  device.createComputePipeline({ layout: "auto", compute: { module } });
  const error = await device.popErrorScope();
  if (error) {
    console.error(`${file}: ${error.message}`);
    refused++;
  }
}
console.log(`Dawn accepts ${files.length - refused} of ${files.length} kernels`);
process.exit(refused ? 1 : 0);
