#!/usr/bin/env bash
# snarkjs accepts our proofs and keys, and we accept its proofs, for every Groth16 key at hand.
# shellcheck source=tests/support/support.sh
. support/support.sh
root=${WEZK_FIXTURES:-$PWD/data/groth16}
driver=$PWD/../scripts/snarkjs-oracle.mjs
cd "$work"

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
    run 0 export vkey "$key" "case-$i/our-vkey.json"
    for e in "${!engines[@]}"; do
        # Our own keys are here for snarkjs to prove with, and each run on a GPU costs seconds.
        [[ $key != "$work"/* || ${engines[e]} == *cpu ]] || continue
        # shellcheck disable=SC2086
        run 0 prove "case-$i"/{circuit.zkey,witness.wtns,"our-proof-$e.json",our-public.json} ${engines[e]}
    done
done

node "$driver" case-*
for folder in case-*; do
    cmp "$folder"/{our,their}-vkey.json
    run 0 verify "$folder"/their-{vkey,public,proof}.json
done
