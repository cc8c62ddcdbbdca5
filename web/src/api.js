// The package's interface, which wezk.d.ts describes. The work itself is done in the worker.
import { request, stop, whenWorkerStarts } from "./client.js";
import { provideGlobalCurves } from "./snarkjs/curves.js";

export * from "./arrays.js";
export { bellman } from "./bellman.js";
export { WezkError } from "./common.js";
export { createProver, groth16 } from "./groth16.js";
export { fflonk, plonk } from "./snarkjs/absent.js";
export { curves } from "./snarkjs/curves.js";
export { powersOfTau } from "./snarkjs/powers-of-tau.js";
export { r1cs } from "./snarkjs/r1cs.js";
export { wtns } from "./snarkjs/wtns.js";
export { zKey } from "./snarkjs/zkey.js";

/** @import * as Api from "./wezk.js" */

whenWorkerStarts(provideGlobalCurves);

/** @type {typeof Api.adapter} */
export const adapter = () => request("adapter", {});

/** @type {typeof Api.shutdown} */
export const shutdown = () => stop(new DOMException("wezk was shut down", "AbortError"));
