// Compiling Solidity, and calling it on an EVM in this process.
import assert from "node:assert/strict";
import { Common, Hardfork, Mainnet } from "@ethereumjs/common";
import { createEVM } from "@ethereumjs/evm";
import { bytesToBigInt, hexToBytes } from "@ethereumjs/util";
import newest from "solc";
import oldest from "solc-oldest";

/** The most that one transaction may use, by EIP-7825. */
const GAS_LIMIT = 2n ** 24n;

const optimizer = { enabled: true, runs: 200 };

export const BUILDS = {
  optimised: { solc: newest, settings: { optimizer, evmVersion: "cancun" } },
  unoptimised: { solc: newest, settings: { evmVersion: "cancun" } },
  "via IR": { solc: newest, settings: { optimizer, viaIR: true, evmVersion: "cancun" } },
  "solc 0.7.0": { solc: oldest, settings: {} },
};

export function compile(source, { solc, settings }, name = "Groth16Verifier") {
  const outputSelection = { "*": { "*": ["abi", "evm.bytecode.object", "evm.methodIdentifiers"] } };
  const input = {
    language: "Solidity",
    sources: { "verifier.sol": { content: source } },
    settings: { ...settings, outputSelection },
  };
  const { errors = [], contracts } = JSON.parse(solc.compile(JSON.stringify(input)));
  const messages = errors.map((error) => error.formattedMessage);
  assert.ok(contracts, messages.join("\n"));
  const { abi, evm } = contracts["verifier.sol"][name];
  return { abi, code: evm.bytecode.object, selectors: evm.methodIdentifiers, warnings: messages };
}

/** A function that calls the named one with these words. It gives the gas used, and the verdict:
 * true, false or "reverted". */
export async function deploy(contract, { hardfork = Hardfork.Prague, name = "verifyProof" } = {}) {
  const evm = await createEVM({ common: new Common({ chain: Mainnet, hardfork }) });
  const created = await evm.runCall({ data: hexToBytes(`0x${contract.code}`), gasLimit: GAS_LIMIT });
  assert.equal(created.execResult.exceptionError, undefined);
  const [, selector] = Object.entries(contract.selectors).find(([signature]) =>
    signature.startsWith(`${name}(`),
  );
  // A transaction starts with the precompiles warm, by EIP-2929.
  for (const address of evm.precompiles.keys()) evm.journal.addAlwaysWarmAddress(address);

  return async (words) => {
    const encoded = words.map((word) => word.toString(16).padStart(64, "0"));
    assert.ok(encoded.every((word) => word.length === 64));
    const { execResult } = await evm.runCall({
      to: created.createdAddress,
      data: hexToBytes(`0x${selector}${encoded.join("")}`),
      gasLimit: GAS_LIMIT,
      isStatic: true,
    });
    const gas = Number(execResult.executionGasUsed);
    if (execResult.exceptionError) return { gas, verdict: "reverted" };
    assert.equal(execResult.returnValue.length, 32);
    return { gas, verdict: [false, true][Number(bytesToBigInt(execResult.returnValue))] };
  };
}
