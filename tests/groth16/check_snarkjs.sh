#!/usr/bin/env bash
# snarkjs accepts our proofs and keys, and we accept its proofs, for every Groth16 key at hand.
# shellcheck source=tests/support/support.sh
. support/support.sh
root=${WEZK_FIXTURES:-$PWD/data/groth16}
driver=$PWD/../scripts/node/snarkjs-oracle.mjs
cd "$work"

# Each run on a GPU costs seconds. Our own keys are here for snarkjs to prove with, and where a folder
# has a known answer, other tests hold every engine to that very proof.
wants_gpu() {
    [[ $1 != "$work"/* ]] && [[ $1 == "$root"/poly-* || ! -f ${1%/*}/known_answer.json ]]
}

keys=("$root"/*/circuit*.zkey)
for r1cs in "$root"/{unused,nopublic,allpublic,poly}-*/circuit.r1cs; do
    folder=insecure-$(basename "${r1cs%/*}")
    mkdir "$folder"
    cp "${r1cs%/*}/witness.wtns" "$folder"
    run 0 setup --insecure "$r1cs" "$folder/circuit.zkey" --device cpu
    keys+=("$work/$folder/circuit.zkey")
done

for i in "${!keys[@]}"; do
    key=${keys[i]}
    mkdir "case-$i"
    ln -s "$key" "case-$i/circuit.zkey"
    ln -s "${key%/*}/witness.wtns" "case-$i/witness.wtns"
    run 0 export vkey --insecure "$key" "case-$i/our-vkey.json"
    for e in "${!engines[@]}"; do
        [[ ${engines[e]} == *cpu ]] || wants_gpu "$key" || continue
        # shellcheck disable=SC2086
        run 0 prove "case-$i"/{circuit.zkey,witness.wtns,"our-proof-$e.json",our-public.json} ${engines[e]}
    done
done

node "$driver" case-*
for folder in case-*; do
    cmp "$folder"/{our,their}-vkey.json
    run 0 verify --insecure "$folder"/their-{vkey,public,proof}.json
done
