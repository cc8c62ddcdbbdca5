// circom-oracle.mjs OUT CASES BUILD...: compile circuits of tests/data/witness, and record what
// circom's own calculator makes of seeded inputs. A BUILD is named like paths-2.1.6-bn128-O1, and
// becomes a folder in OUT with circuit.wasm and cases.json. The compilers are in scripts/circom.
// The circuit named "random" is a module from random-calculator.mjs, run as the release would.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, URL } from "node:url";
import { randomCalculator } from "./random-calculator.mjs";

/** @typedef {Record<string, bigint[]>} Inputs */

const root = fileURLToPath(new URL("../..", import.meta.url));

/** @type {Record<string, bigint>} */
const PRIMES = {
  bn128: 0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001n,
  bls12381: 0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001n,
};

/**
 * @param {string} seed
 * @param {bigint} prime
 */
function generator(seed, prime) {
  let turn = 0;
  const any = () => BigInt(`0x${createHash("sha256").update(`${seed} ${turn++}`).digest("hex")}`);
  const below = (/** @type {number} */ bound) => any() % BigInt(bound);
  const oneOf = (/** @type {bigint[]} */ list) => list[Number(below(list.length))];
  // Where circom's representation changes, or ours, or the meaning of a shift or a comparison.
  const powers = [0, 31, 32, 62, 63, 64, 128, 192, 253].map((bits) => 1n << BigInt(bits));
  const edges = [0n, 30n, 62n, 64n, 254n, prime / 2n, ...powers];
  const edge = () => (oneOf(edges) + below(3) - 1n) * oneOf([1n, 1n, -1n]);
  const value = () => oneOf([edge(), edge(), below(16), any() >> below(256)]);
  const values = (/** @type {number} */ length) => Array.from({ length }, value);
  return { below, oneOf, value, values };
}

/** @type {Record<string, (random: ReturnType<typeof generator>) => Inputs>} */
const CIRCUITS = {
  operators: ({ values }) => ({ x: values(4) }),
  random: ({ values }) => ({ x: values(2) }),
  paths: ({ below, oneOf, value }) => ({
    list: Array.from({ length: 4 }, () => oneOf([below(14), below(14), value()])),
    index: [oneOf([below(4), below(4), below(5)])],
    rounds: [below(20)],
    small: [oneOf([below(10), below(10), below(140), below(2) + 76n])],
  }),
  loops: ({ below, oneOf, values }) => ({
    list: values(4),
    index: [oneOf([below(4), below(4), below(4), below(9) - 2n, below(3000), 1n << 25n])],
    turns: [below(18)],
    depth: [below(40)],
  }),
  buses: ({ below, value, values }) => ({
    "origin.y": [value()],
    "origin.x": [value()],
    ...(below(2)
      ? { paths: values(12) }
      : Object.fromEntries(
          [0, 1].flatMap((p) => [
            [`paths[${p}].weights`, values(2)],
            ...["0].x", "0].y", "1].x", "1].y"].map((f) => [`paths[${p}].points[${f}`, values(1)]),
          ]),
        )),
    scale: [below(36)],
  }),
};

/**
 * @param {string} scratch  holds the sources, since the compiler sees only its own folder
 * @param {string} build
 */
function compile(scratch, build) {
  const [name, release, prime, level] = build.split("-");
  const circuit = name === "random" ? "loops" : name;
  const compiler = join(root, "scripts/circom/node_modules", `circom-${release}`, "cli.js");
  const options = ["--wasm", `--${level}`, ...(prime === "bn128" ? [] : ["--prime", prime])];
  mkdirSync(join(scratch, build));
  // Optimising the compiler's own WebAssembly would take longer than these circuits do.
  const node = ["--liftoff", "--no-wasm-tier-up", "--wasm-lazy-compilation"];
  execFileSync(process.execPath, [...node, compiler, `${circuit}.circom`, ...options, "-o", build], {
    cwd: scratch,
    encoding: "utf8",
    stdio: "pipe",
  });
  const folder = join(scratch, build, `${circuit}_js`);
  const { below, value } = generator(build, PRIMES[prime]);
  return {
    code:
      name === "random"
        ? randomCalculator((bound) => Number(below(bound)), value, PRIMES[prime], 60)
        : readFileSync(join(folder, `${circuit}.wasm`)),
    calculator: createRequire(import.meta.url)(join(folder, "witness_calculator.js")),
  };
}

/**
 * The start of the witness's BLAKE2b digest, or the error, and the lines of log().
 * @param {ReturnType<typeof compile>} compiled
 * @param {Record<string, string[]>} inputs
 */
async function answer({ code, calculator }, inputs) {
  /** @type {string[]} */
  const log = [];
  const print = console.log;
  console.log = (line) => log.push(String(line));
  try {
    const witness = await (await calculator(code)).calculateBinWitness(inputs, 0);
    return { log, witness: createHash("blake2b512").update(witness).digest("hex").slice(0, 32) };
  } catch (error) {
    const message = String(error);
    const trace = message.match(/Error in (template|function) \w+ line: \d+/g) ?? [];
    if (message.includes("Assert Failed")) return { log, error: `Assert Failed. ${trace.join("; ")}` };
    if (message.includes("divide by zero")) return { log, error: "by zero" };
    if (message.includes("memory access out of bounds")) return { log, error: "outside its memory" };
    throw error;
  } finally {
    console.log = print;
  }
}

const [out, count, ...builds] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "circom-"));
cpSync(join(root, "tests/data/witness"), scratch, { recursive: true, filter: (f) => !/-O\d$/.test(f) });
for (const build of builds) {
  const [circuit, , primeName] = build.split("-");
  const prime = PRIMES[primeName];
  const compiled = compile(scratch, build);
  const cases = [];
  for (let i = 0; i < Number(count); i++) {
    const drawn = Object.entries(CIRCUITS[circuit](generator(`${build} ${i}`, prime)));
    const reduce = (/** @type {bigint} */ value) => String(((value % prime) + prime) % prime);
    const inputs = Object.fromEntries(drawn.map(([name, values]) => [name, values.map(reduce)]));
    cases.push(JSON.stringify({ inputs, ...(await answer(compiled, inputs)) }));
  }
  mkdirSync(join(out, build), { recursive: true });
  writeFileSync(join(out, build, "circuit.wasm"), compiled.code);
  writeFileSync(join(out, build, "cases.json"), `[\n${cases.join(",\n")}\n]\n`);
}
rmSync(scratch, { recursive: true });
