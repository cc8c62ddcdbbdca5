pragma circom 2.1.0;

include "circomlib/circuits/poseidon.circom";

// Its prover knows the numbers that have this hash.
template Preimage(n) {
    signal input in[n];
    signal output hash <== Poseidon(n)(in);
}
