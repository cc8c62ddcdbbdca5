// check-gpus.mjs MESA NAGA COMPILE BOUNDS [--record] TIER/KERNEL.wgsl...: print what each kernel
// costs on each GPU, and fail if that passes its bounds. With --record, rewrite those instead.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { compile, GPUS, translate } from "./gpu-compilers.mjs";

/**
 * A row has figures for each GPU, or none where the kernel is not compiled.
 * @typedef {number[][]} Row
 * @typedef {{ name: string, file: string, usesF64: boolean, row: Row }} Kernel
 */

const ANY_OTHER = "*";
const FILES_IN_A_PROCESS = 16;

/**
 * How far a figure may pass the recorded one, so that a new release of Mesa alone seldom fails the
 * check. Registers are allotted in large steps.
 * @type {Record<string, number>}
 */
const ALLOWANCE = { registers: 1.5, spills: 1.25, instructions: 1.1, "slow-products": 1.1 };

/**
 * Kernels that are the same in several tiers count once, under the first.
 * @param {string[]} files
 * @returns {Kernel[]}
 */
function distinctKernels(files) {
  const kernels = new Map();
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    const name = `${basename(dirname(file))}/${basename(file, ".wgsl")}`;
    const kernel = { name, file, usesF64: name.endsWith(".f64"), row: GPUS.map(() => []) };
    if (!kernels.has(text)) kernels.set(text, kernel);
  }
  return [...kernels.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/**
 * @param {import("./gpu-compilers.mjs").Tools} tools
 * @param {Kernel[]} kernels
 */
async function measure(tools, kernels) {
  /** @type {(() => Promise<void>)[]} */
  const jobs = [];
  GPUS.forEach((gpu, column) => {
    const runnable = kernels.filter((kernel) => gpu.takesF64 || !kernel.usesF64);
    while (runnable.length > 0) {
      const batch = runnable.splice(0, FILES_IN_A_PROCESS);
      const files = batch.map((kernel) => kernel.file);
      jobs.push(async () => {
        const figures = await compile(tools, gpu, files);
        batch.forEach((kernel, i) => (kernel.row[column] = figures[i]));
      });
    }
  });
  for (const { file, usesF64 } of kernels) jobs.push(() => translate(tools, file, usesF64));
  const work = async () => {
    for (let job; (job = jobs.shift()); ) await job();
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

/**
 * @param {string} name
 * @param {string[]} cells
 */
function line(name, cells) {
  return `${name.padEnd(50)}${cells.map((cell) => ` ${cell.padStart(19)}`).join("")}\n`;
}

/** @param {{ name: string, row: Row }[]} kernels */
function table(kernels) {
  const heading = GPUS.map((gpu) => gpu.name);
  const cellsOf = (/** @type {Row} */ row) => row.map((figures) => figures.join("/") || "-");
  return (
    "# registers/spills/instructions, and on navi21 the products that are wider than 24 bits\n" +
    line("#", heading) +
    kernels.map(({ name, row }) => line(name, cellsOf(row))).join("")
  );
}

/**
 * @param {string} file
 * @returns {Map<string, Row>}
 */
function readBounds(file) {
  const lines = readFileSync(file, "utf8").match(/^[^#\n].*/gm) ?? [];
  return new Map(
    lines.map((text) => {
      const [name, ...cells] = text.split(/ +/);
      return [name, cells.map((cell) => (cell === "-" ? [] : cell.split("/").map(Number)))];
    }),
  );
}

/**
 * What a kernel has too much of. A bound that is missing, or is no number, admits nothing.
 * @param {Kernel} kernel
 * @param {Row} bounds
 */
function excesses({ name, row }, bounds) {
  return GPUS.flatMap((gpu, column) =>
    row[column].flatMap((figure, i) => {
      const what = Object.keys(gpu.figures)[i];
      const most = Math.ceil(bounds[column]?.[i] * ALLOWANCE[what]);
      return figure <= most ? [] : [`${name} on ${gpu.name}: ${figure} ${what}, over ${most}`];
    }),
  );
}

const { values, positionals } = parseArgs({
  options: { record: { type: "boolean" } },
  allowPositionals: true,
});
const [mesa, naga, program, boundsFile, ...files] = positionals;
if (files.length === 0) throw new Error("no kernels were given");
const bounds = readBounds(boundsFile);
const modest = bounds.get(ANY_OTHER) ?? [];
const version = readFileSync(join(mesa, "version"), "utf8").trim();

const kernels = distinctKernels(files);
await measure({ mesa, naga, compile: program }, kernels);
console.log(table(kernels));

if (values.record) {
  const tiers = dirname(dirname(files[0]));
  for (const name of bounds.keys()) {
    const file = join(tiers, `${name}.wgsl`);
    if (name !== ANY_OTHER && (files.includes(file) || !existsSync(file))) bounds.delete(name);
  }
  for (const kernel of kernels) {
    if (excesses(kernel, modest).length > 0) bounds.set(kernel.name, kernel.row);
  }
  writeFileSync(
    boundsFile,
    `# The bounds of check-gpus, as record-gpus last found them, with Mesa ${version}.\n` +
      `# The row ${ANY_OTHER} is set by hand, and serves every kernel that has none of its own.\n` +
      table([...bounds.keys()].sort().map((name) => ({ name, row: bounds.get(name) ?? [] }))),
  );
} else {
  const faults = kernels.flatMap((kernel) => excesses(kernel, bounds.get(kernel.name) ?? modest));
  if (faults.length > 0) {
    console.error(`${faults.join("\n")}\nIf that is meant, run \`make record-gpus\`.`);
    process.exitCode = 1;
  }
  console.log(`${kernels.length} kernels, with Mesa ${version}: ${faults.length} faults`);
}
