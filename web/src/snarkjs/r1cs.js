// snarkjs's functions on constraint systems.
import { withLogger } from "../options.js";
import { curves } from "./curves.js";
import { contentsOf } from "./files.js";

/** @import * as Api from "../wezk.js" */

/**
 * Each term is its coefficient, unless that is 1, and then its signal's name.
 * @param {Api.LinearCombination} sum
 * @param {string[]} names
 */
function showSum(sum, names) {
  const terms = Object.entries(sum).map(([wire, coefficient]) => {
    const name = names[Number(wire)] === "one" ? "1" : names[Number(wire)];
    return String(coefficient) === "1" ? name : `${coefficient}${name}`;
  });
  return `[ ${terms.join(" +")} ]`;
}

/** @type {typeof Api.r1cs} */
export const r1cs = {
  exportJson: async (file, logger, options) =>
    contentsOf("r1cs", file, withLogger("other", logger, options)),

  async info(file, logger, options) {
    const circuit = await r1cs.exportJson(file, logger, options);
    const curve = await curves.getCurveFromR(circuit.prime);
    logger?.info?.(`Curve: ${curve.name === "bn128" ? "bn-128" : "bls12-381"}`);
    for (const [what, count] of [
      ["Wires", circuit.nVars],
      ["Constraints", circuit.nConstraints],
      ["Private Inputs", circuit.nPrvInputs],
      ["Public Inputs", circuit.nPubInputs],
      ["Labels", circuit.nLabels],
      ["Outputs", circuit.nOutputs],
    ])
      logger?.info?.(`# of ${what}: ${count}`);
    return { ...circuit, prime: curve.r, curve };
  },

  print({ constraints }, { varIdx2Name }, logger) {
    for (const constraint of constraints) {
      const [a, b, c] = constraint.map((sum) => showSum(sum, varIdx2Name));
      logger?.info?.(`${a} * ${b} - ${c} = 0`);
    }
  },
};
