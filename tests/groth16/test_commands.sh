#!/usr/bin/env bash
# prove, setup, export, check and info, as a user runs them.
# shellcheck source=tests/support/support.sh
. support/support.sh
export WEZK_DEVICE=cpu
data=$PWD/data/groth16
poly=$data/poly-bn254
bellman=$data/bellman
cd "$work"

same() {
    cmp -s "$1" "$2" || fail "$1 differs from $2"
}

# patched FILE OFFSET BYTES OUT
patched() {
    cp "$1" "$4"
    printf '%b' "$3" | dd of="$4" bs=1 seek="$2" conv=notrunc status=none
}

# no_proof TEXT KEY WITNESS [OPTIONS]: proving fails with TEXT and leaves the folder as it was.
no_proof() {
    mkdir -p results
    echo old >results/proof.json
    refuses 1 "$1" prove "$2" "$3" results/proof.json results/public.json "${@:4}"
    [ "$(ls -A results)" = proof.json ] || fail "a file was left behind"
    contains results/proof.json old
}

# ---- Every circuit ----

for folder in "$data"/*-b*; do
    run 0 prove "$folder/circuit.zkey" "$folder/witness.wtns" p.json q.json
    if [ -s "$out" ] || [ -s "$err" ]; then fail "prove is not silent"; fi
    same q.json "$folder/public.json"
    run 0 verify "$folder/verification_key.json" q.json p.json
    run 0 export vkey "$folder/circuit.zkey" v.json
    same v.json "$folder/verification_key.json"
    run 0 export proof "$folder/proof.json" p.json
    same p.json "$folder/proof.json"
    run 0 check "$folder/circuit.r1cs" "$folder/witness.wtns"
    contains "$out" OK

    [ -f "$folder/circuit_0000.zkey" ] || continue
    refuses 0 "until it has a contribution" setup "$folder/circuit.r1cs" "$data/ptau/${folder##*-}_8.ptau" k.zkey
    same k.zkey "$folder/circuit_0000.zkey"
done
run 0 export calldata "$poly/public.json" "$poly/proof.json"
same "$out" "$poly/calldata.txt"
run 0 export calldata "$data"/nopublic-bn254/{public,proof}.json
contains "$out" '"],[]'
echo '["21888242871839275222246405745257275088548364400416034343698204186575808495617"]' >r.json
refuses 1 "r.json: public signal 0 is not below r" export calldata r.json "$poly/proof.json"
[ ! -s "$out" ] || fail "calldata was printed for a signal of r"
refuses 1 "r.json: the number of public signals is 1" verify "$poly/verification_key.json" r.json "$poly/proof.json"
run 0 export calldata "$data"/poly-bls12381/{public,proof}.json
[ "$(grep -o '"0x[0-9a-f]\{64\}"' "$out" | wc -l)" = 20 ] || fail "not 16 words of proof and 4 signals"

# `make check-solidity` compiles and runs the contracts.
run 0 export solidity "$poly/circuit.zkey" from-key.sol
run 0 export solidity "$poly/verification_key.json" from-json.sol
same from-key.sol from-json.sol
contains from-key.sol "uint256[4] calldata _pubSignals"
! grep -q INSECURE from-key.sol || fail "a sound key is called insecure"
run 0 setup --insecure "$poly/circuit.r1cs" one-party.zkey --device cpu
for case in "one-party.zkey:this key had no ceremony" "$poly/circuit_0000.zkey:anyone can forge proofs"; do
    refuses 1 "${case#*:}" export solidity "${case%:*}" weak.sol
    contains "$err" "(--insecure)"
    [ ! -e weak.sol ] || fail "a contract was written for ${case%:*}"
    run 0 export solidity "${case%:*}" weak.sol --insecure
    contains weak.sol "INSECURE, FOR DEVELOPMENT ONLY: ${case#*:}"
    rm weak.sol
done
refuses 1 "would replace a proving key" export solidity "$poly/circuit.zkey" one-party.zkey

# ---- Proofs that must fail ----

patched "$poly/witness.wtns" $((76 + 32 * 50)) '\x07' broken.wtns
no_proof "broken.wtns with $poly/circuit.zkey" "$poly/circuit.zkey" broken.wtns
for cause in "the witness" "the key" "the device"; do contains "$err" "$cause"; done
no_proof "breaks constraint 6 " "$poly/circuit.zkey" broken.wtns --r1cs "$poly/circuit.r1cs"
refuses 1 "broken.wtns: the witness breaks constraint 6 " check "$poly/circuit.r1cs" broken.wtns

patched "$poly/witness.wtns" 76 '\x02' two.wtns
no_proof "two.wtns: witness value 0" "$poly/circuit.zkey" two.wtns
patched "$poly/witness.wtns" $((76 + 32 * 7 + 31)) '\xff' large.wtns
no_proof "large.wtns: witness value 7" "$poly/circuit.zkey" large.wtns
no_proof "Invalid witness length. Circuit: 99, witness: 4" "$poly/circuit.zkey" "$data/multiplier-bn254/witness.wtns"
no_proof "is for bls12-381, but the circuit is for bn254" "$poly/circuit.zkey" "$data/poly-bls12381/witness.wtns"
head -c -1 "$poly/witness.wtns" >short.wtns
no_proof "short.wtns: truncated" "$poly/circuit.zkey" short.wtns
head -c 30000 "$poly/circuit.zkey" >short.zkey
no_proof "short.zkey: truncated" short.zkey "$poly/witness.wtns"
patched "$poly/circuit.zkey" 30000 '\x55' flipped.zkey
no_proof "flipped.zkey: " flipped.zkey "$poly/witness.wtns"
for protocol in plonk fflonk; do
    no_proof "zkey file is not groth16: its protocol is $protocol" "$data/wrong-protocol/$protocol.zkey" "$poly/witness.wtns"
done

no_proof "are the arguments swapped?" "$poly/witness.wtns" "$poly/circuit.zkey"
no_proof "witness.json; a witness must be binary" "$poly/circuit.zkey" "$poly/public.json"
no_proof "absent.wtns: No such file" "$poly/circuit.zkey" absent.wtns
: >empty.zkey
no_proof "this is empty" empty.zkey "$poly/witness.wtns"
echo '<!DOCTYPE html>' >page.zkey
no_proof "a web page" page.zkey "$poly/witness.wtns"

# ---- Outputs ----

inputs=("$poly/circuit.zkey" "$poly/witness.wtns")
refuses 1 "absent/public.json: No such file" prove "${inputs[@]}" lone.json absent/public.json
refuses 1 "results: Is a directory" prove "${inputs[@]}" lone.json results
refuses 1 "No space left" prove "${inputs[@]}" lone.json /dev/full
refuses 1 "would replace" prove "${inputs[@]}" lone.json ./lone.json
[ ! -e lone.json ] || fail "a proof was written without its public signals"
cp "$poly/witness.wtns" mine.wtns
refuses 1 "would replace mine.wtns" prove "$poly/circuit.zkey" mine.wtns p.json "$work/mine.wtns"
same mine.wtns "$poly/witness.wtns"
run 0 prove <(cat "$poly/circuit.zkey") <(cat "$poly/witness.wtns") p.json /dev/null

# ---- Setup ----

refuses 0 "is insecure" setup --insecure "$poly/circuit.r1cs" first.zkey
run 0 setup "$poly/circuit.r1cs" second.zkey --insecure
if cmp -s first.zkey second.zkey; then fail "two insecure keys are the same"; fi
run 0 prove first.zkey "$poly/witness.wtns" p.json q.json
run 0 verify first.zkey q.json p.json
run 1 verify second.zkey q.json p.json
refuses 1 "it is for bls12-381, but the circuit is for bn254" setup "$poly/circuit.r1cs" "$data/ptau/bls12381_8.ptau" none.zkey
[ ! -e none.zkey ] || fail "a failed setup left a key"
refuses 2 "where the key to write belongs" setup --insecure "$poly/circuit.r1cs" precious.ptau
for name in new.zkey new first.zkey; do
    refuses 2 "needs a .ptau file before $name, or --insecure" setup "$poly/circuit.r1cs" $name
done
run 0 info first.zkey
contains "$out" "a one-party key"

# ---- A key that anyone can forge proofs for ----

forgeable=$poly/circuit_0000.zkey
run 0 prove "$forgeable" "$poly/witness.wtns" p.json q.json
refuses 1 "$forgeable: anyone can forge proofs for this key: its delta equals its gamma" export vkey "$forgeable" weak.json
[ ! -e weak.json ] || fail "a forgeable key was exported"
run 0 export vkey "$forgeable" weak.json --insecure
for key in "$forgeable" weak.json; do
    WEZK_INSECURE=1 refuses 1 "the insecure option (--insecure)" verify "$key" q.json p.json
    [ ! -s "$out" ] || fail "a forgeable key printed a verdict"
    run 0 verify --insecure "$key" q.json p.json
done

# ---- bellman ----

no_proof "need their circuit" "$bellman/circuit.params" "$bellman/witness.wtns"
run 0 prove "$bellman/circuit.params" "$bellman/witness.wtns" p.bin q.json --r1cs "$bellman/circuit.r1cs"
[ "$(wc -c <p.bin)" -eq 192 ] || fail "a proof named .bin is not bellman's"
run 0 export vkey "$bellman/circuit.params" key --format bellman
same key "$bellman/circuit.vk"
run 0 verify key q.json p.bin
run 0 export vkey key v.json
run 0 export proof "$bellman/proof.bin" p.json
run 0 verify v.json q.json p.json
run 0 export vkey v.json again.vk
run 0 export proof p.json p.bin
same p.bin "$bellman/proof.bin"
run 0 verify again.vk q.json p.bin
refuses 1 "bellman's format is for bls12-381" export vkey "$poly/circuit.zkey" key --format bellman

# ---- snarkjs's spellings and default names ----

mkdir defaults && cd defaults
refuses 2 "there is no circuit_final.zkey here" groth16 prove
cp "$poly"/{circuit.r1cs,witness.wtns,verification_key.json} .
cp "$poly/circuit.zkey" circuit_final.zkey
cp "$data/ptau/bn254_8.ptau" powersoftau.ptau

# spelled FILE SPELLING...: each spelling succeeds with no operands, and fills FILE.
spelled() {
    local file=$1 spelling words
    for spelling in "${@:2}"; do
        rm -f "$file"
        read -ra words <<<"$spelling"
        run 0 "${words[@]}"
        [ -s "$file" ] || fail "$spelling wrote nothing to $file"
    done
}
spelled proof.json "groth16 prove" "GROTH16 -v Prove" g16p zpw "zksnark proof" proof prove
spelled proof.json "--r1cs circuit.r1cs groth16 --format json prove"
spelled "$out" "groth16 verify" g16v verify "wtns check" wchk "r1cs info" ri info
spelled "$out" "zkey export soliditycalldata" zkesc generatecall
spelled verifier.sol "zkey export solidityverifier" zkesv generateverifier
spelled circuit_0000.zkey "groth16 setup" g16s zkn "zkey new"
spelled circuit_vk.json "zkey export verificationkey" zkev
same circuit_vk.json verification_key.json
run 0 zkey export verificationkey circuit_final.zkey named.json
same named.json verification_key.json
refuses 2 "unexpected argument 'e'" prove a b c d e
refuses 2 "'zkey export json' is a command of snarkjs that wezk does not have" zkey export json a b
refuses 2 "'pkp' is a command of snarkjs" PKP -v
refuses 2 "unknown command 'groth16 porve'" groth16 porve
refuses 2 "wezk export calldata PUBLIC" export

# ---- info ----

# says FILE LINE...
says() {
    run 0 info "$1"
    for line in "${@:2}"; do contains "$out" "$line"; done
}
says "$poly/circuit.r1cs" "curve: bn254" "constraints: 57" "wires: 99" "private inputs: 40" "ptau power: 6"
says "$poly/witness.wtns" "a witness" "wires: 99"
says "$poly/circuit.zkey" "protocol: groth16" "public signals: 4" "domain size: 64" "contributions: 1"
says "$poly/circuit_0000.zkey" "anyone can forge" "contributions: 0"
says "$data/wrong-protocol/plonk.zkey" "protocol: plonk"
says "$data/ptau/bls12381_8.ptau" "curve: bls12-381" "power: 8" "phase 2: yes"
says "$poly/verification_key.json" "a verifying key in JSON" "public signals: 4"
says "$poly/proof.json" "a proof in JSON" "curve: bn254"
says "$poly/public.json" "values: 4"
says "$bellman/circuit.params" "bellman's parameters" "wires: 99" "domain size: 64"
says "$bellman/circuit.vk" "a verifying key in bellman's format"
says "$bellman/proof.bin" "a proof in bellman's format"
refuses 1 "this is circom source" info "$poly/circuit.circom"
