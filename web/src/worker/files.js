// The worker's jobs that read, check and convert a project's files.
import { WezkError } from "../common.js";
import { withSink } from "./sink.js";
import { withSource, withSources } from "./source.js";

/**
 * @import { Job } from "./queue.js"
 * @import { Origin } from "./source.js"
 * @typedef {Promise<{pages: Uint8Array[]}>} Written
 */

/** @type {(job: Job, args: {file: Origin, kind: import("./library.js").Kind}) => Written} */
export async function exportJson(job, { file, kind }) {
  const library = await job.library("ceremony");
  return withSource(job, file, async (source) => {
    job.begin("compute");
    await library.expect(job, source, kind);
    return withSink(job, undefined, (sink) => library.run(job, "export_json", [sink, source]));
  });
}

/** @type {(job: Job, args: {zkey: Origin, asContract: boolean, insecure: boolean}) => Written} */
export async function exportVkey(job, { zkey, asContract, insecure }) {
  const library = await job.library("ceremony");
  return withSource(job, zkey, (key) =>
    withSink(job, undefined, (sink) =>
      library.run(job, "export_vkey", [sink, key, asContract, insecure]),
    ),
  );
}

/** @type {(job: Job, args: {r1cs: Origin, witness: Origin}) => Promise<boolean>} */
export async function checkWitness(job, args) {
  const library = await job.library("ceremony");
  try {
    await withSources(job, [args.witness, args.r1cs], ([witness, r1cs]) => {
      job.begin("verify");
      return library.run(job, "check_witness", [r1cs, witness]);
    });
  } catch (error) {
    if (!(error instanceof WezkError && error.code === "invalid")) throw error;
    job.log("warn", `WITNESS IS NOT CORRECT: ${error.message}`);
    return false;
  }
  job.log("info", "WITNESS IS CORRECT");
  return true;
}
