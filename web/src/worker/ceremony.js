// The worker's jobs for the two phases of a ceremony.
import { CURVES, WezkError } from "../common.js";
import { withSink } from "./sink.js";
import { withSources } from "./source.js";

/**
 * @import { Curve } from "../wezk.js"
 * @import { Job } from "./queue.js"
 * @import { Target } from "./sink.js"
 * @import { Origin } from "./source.js"
 *
 * @typedef {object} Step
 * @property {(typeof STEPS)[number]} step
 * @property {Origin} [file]
 * @property {Origin} [other]  a response, or the powers for a new key
 * @property {Curve} [curve]
 * @property {number} [power]
 * @property {string} [name]
 * @property {Uint8Array} [entropy]
 * @property {Uint8Array} [beacon]
 * @property {number} [exponent]
 * @property {boolean} [noPoints]
 * @property {boolean} [insecure]
 *
 * @typedef {ReturnType<typeof readContribution>} Contribution
 */

/** In the order of their enumeration in phases.c. */
const STEPS = /** @type {const} */ ([
  "ptau new",
  "ptau contribute",
  "ptau respond",
  "ptau import",
  "ptau export",
  "ptau prepare",
  "ptau convert",
  "ptau truncate",
  "zkey new",
  "zkey contribute",
  "zkey respond",
  "zkey import",
  "zkey export",
]);

/** @param {Uint8Array} bytes  a wezk_contribution */
function readContribution(bytes) {
  const wordAt = (/** @type {number} */ at) => new DataView(bytes.buffer).getUint32(at, true);
  const [hash, challenge, previousResponse, nextChallenge] = [4, 68, 132, 196].map((at) =>
    bytes.slice(at, at + 64),
  );
  return {
    number: wordAt(0),
    ...{ hash, challenge, previousResponse, nextChallenge },
    name: new TextDecoder().decode(bytes.subarray(260, bytes.indexOf(0, 260))),
    exponent: wordAt(516),
    beacon: bytes.slice(524, 524 + wordAt(520)),
  };
}

/** @type {(job: Job, args: Step & {target?: Target}) => Promise<{value: Contribution, pages: Uint8Array[]}>} */
export async function takeStep(job, args) {
  const { step, curve, power, name, entropy, beacon, exponent, noPoints, insecure } = args;
  const library = await job.library("ceremony");
  const settings = [
    ...[curve && CURVES.indexOf(curve) + 1, power],
    name ? new TextEncoder().encode(`${name}\0`) : undefined,
    ...[entropy, entropy?.length, beacon, beacon?.length, exponent, noPoints, insecure],
  ];
  return withSources(job, [args.file, args.other], (files) =>
    withSink(job, args.target, async (out) => {
      job.begin("compute");
      const [made] = await library.run(job, "step", [
        STEPS.indexOf(step),
        out,
        ...files,
        ...settings,
      ]);
      job.engine = await library.engine();
      return readContribution(made);
    }),
  );
}

/** @type {(job: Job, args: {ptau: Origin}) => Promise<number>} */
export async function powerOf(job, { ptau }) {
  const library = await job.library("ceremony");
  const [power] = await withSources(job, [ptau], (files) => library.run(job, "ptau_power", files));
  return new Uint32Array(power.buffer)[0];
}

/**
 * Gives the contributions, or false for a file that is not sound. One of another kind is an error.
 * @type {(job: Job, args: {ptau: Origin, key?: Origin, r1cs?: Origin, initial?: Origin}) => Promise<Contribution[] | false>}
 */
export async function verifyCeremony(job, { ptau, key, r1cs, initial }) {
  const library = await job.library("ceremony");
  return withSources(job, [ptau, key, r1cs ?? initial], async (files) => {
    job.begin("verify");
    const kinds = /** @type {const} */ (["ptau", "zkey", r1cs ? "r1cs" : "zkey"]);
    for (const [i, file] of files.entries()) if (file) await library.expect(job, file, kinds[i]);
    try {
      const history = await library.run(job, "verify", [...files, r1cs !== undefined]);
      job.engine = await library.engine();
      return history.map(readContribution);
    } catch (error) {
      if (!(error instanceof WezkError && ["invalid", "format"].includes(error.code))) throw error;
      job.log("error", error.message);
      return false;
    }
  });
}
