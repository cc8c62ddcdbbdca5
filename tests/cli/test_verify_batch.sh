#!/usr/bin/env bash
# wezk verify --batch
# shellcheck source=tests/cli/common.sh
. cli/common.sh

# tally STATUS VERIFIED FAILED ARGUMENTS...
tally() {
    run "$1" verify "${@:4}"
    [ "$(cat "$out")" = "$2 verified, $3 failed" ] || fail "expected $2 and $3"
    [ "$(wc -l <"$err")" = "$3" ] || fail "expected a line for each failure"
}

vkey=$multiplier/verification_key.json
witnesses proofs 40
run 0 prove "$key" --batch proofs proofs
touch proofs/._1.proof.json proofs/notes.json
tally 0 40 0 "$vkey" --batch proofs
tally 0 40 0 --batch "$key" proofs/

cp proofs/2.proof.json proofs/1.proof.json
cp "$data/reject/poly-bn254.b-outside-subgroup.proof.json" proofs/20.proof.json
rm proofs/3.proof.json proofs/4.public.json proofs/7.proof.json
: >proofs/5.proof.json
echo '["12", "1"]' >proofs/6.public.json
mkfifo proofs/7.proof.json
tally 1 33 7 "$vkey" --batch proofs
contains "$err" "proofs/1.proof.json: Invalid proof: the pairing check fails"
contains "$err" "proofs/20.proof.json: Invalid proof: pi_b is"
contains "$err" "proofs/3.public.json: these signals have no proof"
contains "$err" "proofs/4.public.json: No such file"
contains "$err" "proofs/5.proof.json: "
contains "$err" "proofs/6.public.json: the number of public signals is 2"
contains "$err" "proofs/7.proof.json: not a file"

mkdir empty binary
refuses 1 "empty: it holds no NAME.proof.json" verify "$vkey" --batch empty
refuses 1 "missing: No such file" verify "$vkey" --batch missing
refuses 2 "too few" verify "$vkey" --batch

run 0 prove "$multiplier/circuit_0000.zkey" --batch proofs early
refuses 1 "(--insecure)" verify "$multiplier/circuit_0000.zkey" --batch early
tally 0 40 0 "$multiplier/circuit_0000.zkey" --batch early --insecure
tally 1 0 40 "$vkey" --batch early

# bellman's bytes, and a circuit with no public signals
cp "$data/nopublic-bls12381/witness.wtns" binary/a.b.wtns
run 0 prove "$data/nopublic-bls12381/circuit.zkey" --batch binary binary --format bellman
tally 0 1 0 "$data/nopublic-bls12381/verification_key.json" --batch binary
