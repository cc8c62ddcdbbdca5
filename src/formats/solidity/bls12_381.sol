// SPDX-License-Identifier: MIT
// Written by `wezk export solidity`.
pragma solidity >=0.7.0 <0.9.0;

$WARNING
/// Verifies Groth16 proofs on BLS12-381 under one key, with the precompiles of EIP-2537. Points are
/// as those take them: x then y, c0 before c1, and each number in two words, the high one first.
contract Groth16Verifier {
    // The order of the groups.
    uint256 private constant R = $R;

    uint160 private constant G1_ADD = 0x0b;
    uint160 private constant G1_MSM = 0x0c;
    uint160 private constant PAIRING_CHECK = 0x0f;

    // The verifying key.
$KEY
$IF_SIGNALS

    // The x and y of IC[1], IC[2] and so on: a point for each public signal. These numbers have 48
    // bytes, so that more of them fit a contract.
    bytes private constant SIGNAL_POINTS =
$SIGNAL_POINTS;
$END

    /// Whether e(A, B) e(alpha, -beta) e(S, -gamma) e(C, -delta) is 1, where S is IC[0] plus each
    /// public signal times its point.
    ///
    /// The precompiles refuse a coordinate that is not reduced and a point outside its group. The
    /// result is then false, and nearly all of the call's gas is spent.
    function verifyProof(
        uint256[4] calldata _pA,
        uint256[4][2] calldata _pB,
        uint256[4] calldata _pC,
        uint256[$SIGNALS] calldata _pubSignals
    ) public view returns (bool) {
$IF_SIGNALS
        bytes memory sum = weighSignals(_pubSignals);
        if (sum.length != 128) return false;
$ELSE
        // There are no public signals, and Solidity has no arrays of a fixed length of 0.
        if (_pubSignals.length != 0) return false;
        bytes memory sum = IC_0;
$END
        bytes memory pairs = abi.encodePacked(ALPHA, MINUS_BETA, sum, MINUS_GAMMA);
        pairs = abi.encodePacked(pairs, abi.encode(_pA, _pB, _pC), MINUS_DELTA);
        bytes memory verdict = callPrecompile(PAIRING_CHECK, pairs);
        return verdict.length == 32 && abi.decode(verdict, (uint256)) == 1;
    }
$IF_SIGNALS

    /// S, or nothing if a signal is not reduced or a precompile fails.
    function weighSignals(uint256[$SIGNALS] calldata signals) private view returns (bytes memory) {
        bytes memory points = SIGNAL_POINTS;
        bytes memory terms = new bytes(160 * signals.length);
        for (uint256 i = 0; i < signals.length; i++) {
            uint256 signal = signals[i];
            if (signal >= R) return "";
            assembly {
                let point := add(add(points, 32), mul(i, 96))
                let term := add(add(terms, 32), mul(i, 160))
                mstore(term, shr(128, mload(point)))
                mstore(add(term, 32), mload(add(point, 16)))
                mstore(add(term, 64), shr(128, mload(add(point, 48))))
                mstore(add(term, 96), mload(add(point, 64)))
                mstore(add(term, 128), signal)
            }
        }
        return callPrecompile(G1_ADD, abi.encodePacked(IC_0, callPrecompile(G1_MSM, terms)));
    }
$END

    /// The precompile's answer, or nothing if it refuses the input or the chain lacks it.
    function callPrecompile(uint160 precompile, bytes memory input) private view returns (bytes memory) {
        (bool succeeded, bytes memory answer) = address(precompile).staticcall(input);
        return succeeded ? answer : bytes("");
    }
}
