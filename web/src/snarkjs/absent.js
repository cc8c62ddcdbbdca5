// The proof systems of snarkjs that wezk does not have. A program may import them, but not call them.
import { WezkError } from "../common.js";

/** @param {string} system */
function absent(system) {
  const refuse = async () => {
    throw new WezkError("argument", `${system} is not provided: wezk makes only Groth16 proofs`);
  };
  return {
    setup: refuse,
    prove: refuse,
    fullProve: refuse,
    verify: refuse,
    exportSolidityCallData: refuse,
    exportSolidityVerifier: refuse,
  };
}

export const plonk = absent("plonk");
export const fflonk = absent("fflonk");
