// Other GPUs' compilers, run without those GPUs: Mesa's Vulkan drivers, each over a stand-in for
// its kernel driver, and naga's translations to Metal and HLSL.
import { execFile } from "node:child_process";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

/**
 * @typedef {{ mesa: string, naga: string, compile: string }} Tools
 * @typedef {object} Gpu
 * @property {string} name
 * @property {string} driver Mesa's name for its Vulkan driver
 * @property {string} shim and for the stand-in
 * @property {boolean} takesF64 whether the f64 tier is compiled for it
 * @property {Record<string, string>} environment
 * @property {Record<string, (report: string) => number>} figures
 */

const run = promisify(execFile);

/** @param {RegExp} pattern */
function numberAfter(pattern) {
  return (/** @type {string} */ report) => {
    const found = report.match(pattern);
    if (!found) throw new Error(`the driver's report has no ${pattern}:\n${report.slice(-2000)}`);
    return Number(found[1]);
  };
}

/**
 * The multiplications that take four times as long as one of 24 bits.
 * @param {string} report
 */
function slowProducts(report) {
  if (!report.includes("s_endpgm")) throw new Error("the driver's report has no assembly");
  return report.match(/^\tv_(mul_(lo|hi)_[iu]32|mad_[iu]64_)/gm)?.length ?? 0;
}

/**
 * @param {string} name
 * @returns {Gpu}
 */
function amd(name, { takesF64 = false, withAssembly = false } = {}) {
  return {
    name,
    driver: "radeon",
    shim: "amdgpu",
    takesF64,
    environment: { AMDGPU_GPU_ID: name, RADV_DEBUG: `shaderstats${withAssembly ? ",asm,cs" : ""}` },
    figures: {
      registers: numberAfter(/^VGPRs: (\d+)/m),
      spills: numberAfter(/^Spilled VGPRs: (\d+)/m),
      instructions: numberAfter(/^Instructions: (\d+)/m),
      ...(withAssembly && { "slow-products": slowProducts }),
    },
  };
}

/** @type {Gpu[]} */
export const GPUS = [
  // AMD's cards with fast doubles descend from this one. On the others the f64 tier is too slow.
  amd("renoir", { takesF64: true }),
  amd("navi21", { withAssembly: true }),
  amd("navi31"),
  {
    name: "m1",
    driver: "asahi",
    shim: "asahi",
    takesF64: false,
    environment: { AGX_MESA_DEBUG: "shaderdb" },
    figures: {
      // The driver counts halves of registers.
      registers: (report) => Math.ceil(numberAfter(/(\d+) gprs/)(report) / 2),
      spills: numberAfter(/(\d+):\d+ spills:fills/),
      instructions: numberAfter(/(\d+) instrs/),
    },
  },
];

/**
 * The figures of each file, in the order of `gpu.figures`.
 * @param {Tools} tools
 * @param {Gpu} gpu
 * @param {string[]} files
 */
export async function compile(tools, gpu, files) {
  // Mesa needs a newer C library than the system may have, so the program starts in Mesa's own.
  const libraries = resolve(tools.mesa, "usr/lib/x86_64-linux-gnu");
  const { stderr } = await run(
    join(libraries, "ld-linux-x86-64.so.2"),
    [
      ...["--library-path", libraries],
      ...["--preload", join(libraries, `lib${gpu.shim}_noop_drm_shim.so`)],
      tools.compile,
      ...files,
    ],
    {
      maxBuffer: Infinity,
      env: {
        VK_DRIVER_FILES: resolve(tools.mesa, `usr/share/vulkan/icd.d/${gpu.driver}_icd.json`),
        VK_LOADER_LAYERS_DISABLE: "~all~",
        MESA_SHADER_CACHE_DISABLE: "true",
        ...gpu.environment,
      },
    },
  );
  const reports = stderr.split(/^kernel .*$/m).slice(1);
  return files.map((_, i) => Object.values(gpu.figures).map((read) => read(reports[i])));
}

/**
 * Write the translations beside the file. Metal has no f64.
 * @param {Tools} tools
 * @param {string} file
 * @param {boolean} usesF64
 */
export async function translate(tools, file, usesF64) {
  const outputs = usesF64 ? [`${file}.hlsl`] : [`${file}.hlsl`, `${file}.metal`];
  await run(tools.naga, ["--metal-version", "2.3", "--shader-model", "60", file, ...outputs]);
}
