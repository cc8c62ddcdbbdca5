// SPDX-License-Identifier: MIT
// Written by `wezk export solidity`.
pragma solidity >=0.7.0 <0.9.0;

$WARNING
/// Verifies Groth16 proofs on BN254 under one key, with the precompiles of EIP-196 and EIP-197.
contract Groth16Verifier {
    // The order of the groups.
    uint256 private constant R = $R;

    uint256 private constant G1_ADD = 6;
    uint256 private constant G1_MULTIPLY = 7;
    uint256 private constant PAIRING_CHECK = 8;

    // The verifying key. A coordinate in G2 is c0 + c1 * u.
$KEY
$SIGNAL_CONSTANTS

    /// Whether e(A, B) e(alpha, -beta) e(S, -gamma) e(C, -delta) is 1, where S is IC[0] plus each
    /// public signal times its point. Each coordinate of B has c1 before c0.
    ///
    /// The precompiles refuse a coordinate that is not reduced and a point outside its group. The
    /// result is then false, and nearly all of the call's gas is spent.
    function verifyProof(
        uint256[2] calldata _pA,
        uint256[2][2] calldata _pB,
        uint256[2] calldata _pC,
        uint256[$SIGNALS] calldata _pubSignals
    ) public view returns (bool) {
$IF_SIGNALS
        bool valid = true;
$ELSE
        // There are no public signals, and Solidity has no arrays of a fixed length of 0.
        bool valid = _pubSignals.length == 0;
$END
        assembly {
$IF_SIGNALS
            // Add the signal times (x, y) to the point at `sum`, working in the memory behind that.
            function addTerm(sum, x, y, signal) -> done {
                let term := add(sum, 64)
                mstore(term, x)
                mstore(add(term, 32), y)
                mstore(add(term, 64), signal)
                done := and(lt(signal, R), staticcall(gas(), G1_MULTIPLY, term, 96, term, 64))
                done := and(done, staticcall(gas(), G1_ADD, sum, 128, sum, 64))
            }

$END
            // Four pairs of 192 bytes, in free memory.
            let pairs := mload(0x40)

            // S starts the first pair.
            mstore(pairs, IC_0_X)
            mstore(add(pairs, 32), IC_0_Y)
$TERMS
            mstore(add(pairs, 64), MINUS_GAMMA_X_C1)
            mstore(add(pairs, 96), MINUS_GAMMA_X_C0)
            mstore(add(pairs, 128), MINUS_GAMMA_Y_C1)
            mstore(add(pairs, 160), MINUS_GAMMA_Y_C0)

            calldatacopy(add(pairs, 192), _pA, 64)
            calldatacopy(add(pairs, 256), _pB, 128)

            mstore(add(pairs, 384), ALPHA_X)
            mstore(add(pairs, 416), ALPHA_Y)
            mstore(add(pairs, 448), MINUS_BETA_X_C1)
            mstore(add(pairs, 480), MINUS_BETA_X_C0)
            mstore(add(pairs, 512), MINUS_BETA_Y_C1)
            mstore(add(pairs, 544), MINUS_BETA_Y_C0)

            calldatacopy(add(pairs, 576), _pC, 64)
            mstore(add(pairs, 640), MINUS_DELTA_X_C1)
            mstore(add(pairs, 672), MINUS_DELTA_X_C0)
            mstore(add(pairs, 704), MINUS_DELTA_Y_C1)
            mstore(add(pairs, 736), MINUS_DELTA_Y_C0)

            // A chain that lacks the precompile reports success and writes nothing, leaving this 0.
            mstore(0, 0)
            valid := and(valid, staticcall(gas(), PAIRING_CHECK, pairs, 768, 0, 32))
            valid := and(valid, eq(mload(0), 1))
        }
        return valid;
    }
}
