#!/usr/bin/env bash
# The command of another system, which EMULATOR runs from PORTED, against this system's in WEZK.
# shellcheck source=tests/support/support.sh
. support/support.sh
data=$PWD/data factors=$PWD/../examples/factors
cd "$work"
umask 022
mkdir native ported

ported() {
    "$EMULATOR" "$PORTED" "$@"
}

# alike ARGUMENTS...: both commands succeed, print the same, and leave the same files.
alike() {
    (cd native && run 0 "$@" --device cpu && cp "$out" .printed)
    (cd ported && WEZK=ported run 0 "$@" --device cpu && cp "$out" .printed)
    diff -r native ported || fail "wezk $* differs"
}

# Wine gives the group whatever it gives the user, so only the last permissions tell.
is_open() {
    [[ $(stat -c %A "$1") == *r?? ]]
}

# ---- Proofs, each checked on the other system. With no --device, wgpu-native finds no GPU. ----

for folder in "$data"/groth16/poly-b*; do
    WEZK=ported run 0 prove "$folder"/{circuit.zkey,witness.wtns} proof.json public.json
    cmp public.json "$folder/public.json"
    run 0 verify "$folder/verification_key.json" public.json proof.json
    WEZK=ported run 0 verify "$folder"/{verification_key,public,proof}.json
    sed '2s/"[0-9]*"/"7"/' public.json >wrong.json
    WEZK=ported run 1 verify "$folder/verification_key.json" wrong.json proof.json
    alike setup "$folder/circuit.r1cs" "$data/groth16/ptau/${folder##*-}_8.ptau" "${folder##*-}.zkey"
done

# ---- Names and text as Windows's users have them ----

name='Проба 鍵 🔑'
{ printf '\xff\xfe' && sed 's/$/\r/' "$factors/input.json" | iconv -t UTF-16LE; } >"$name.json"
alike witness "$factors/circuit.wasm" "../$name.json" "$name.wtns"
is_open "ported/$name.wtns" && fail "others may read the witness"
alike hemera encode "$name.wtns"
is_open "ported/$name.wtns.hemera" && fail "others may read its copy"
is_open ported/bn254.zkey || fail "others may not read a key"
WEZK=ported refuses 1 "$name.zkey: No such file" info "$name.zkey"
WEZK=ported refuses 1 "add --force" export vkey native/bn254.zkey native/bls12381.zkey

mkdir "$name"
for n in 1 2 3; do cp "$name.json" "$name/ключ$n.json"; done
run 0 setup --insecure "$factors/circuit.r1cs" factors.zkey
WEZK=ported run 0 prove factors.zkey --batch "$name" "$name out" --wasm "$factors/circuit.wasm"
for n in 1 2 3; do run 0 verify --insecure factors.zkey "$name out/ключ$n".{public,proof}.json; done

# ---- Binary data through pipes ----

key=$data/groth16/poly-bn254/circuit.zkey
root=$("$WEZK" hemera "$key" | cut -d' ' -f1)
"$WEZK" hemera encode "$key" -o - 2>/dev/null | ported hemera decode - "$root" | cmp - "$key"

# ---- Other commands ----

alike hemera "$data/groth16/bellman" --profile 32
alike export solidity "$key" verifier.sol

# A beacon's contribution is the same everywhere, and this name is cut in the middle of a character.
long_name=$(printf 'я%.0s' {1..63})🔑
alike powersoftau new bn128 2 0.ptau
WEZK=ported run 0 powersoftau contribute native/0.ptau random.ptau </dev/null
alike powersoftau beacon ../random.ptau 1.ptau 0102 10 --name "$long_name"
alike powersoftau prepare phase2 1.ptau 2.ptau
alike setup "$factors/circuit.r1cs" 2.ptau 0.zkey
alike zkey beacon 0.zkey 1.zkey 0304 10 --name "$name"
WEZK=ported run 0 zkey contribute native/1.zkey 2.zkey </dev/null
run 0 zkey verify "$factors/circuit.r1cs" native/2.ptau 2.zkey
WEZK=ported run 0 verify --insecure factors.zkey --batch "$name out"
