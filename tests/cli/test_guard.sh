#!/usr/bin/env bash
# What a command may replace without --force, judged by contents and never by name.
# shellcheck source=tests/cli/common.sh
. cli/common.sh

mkdir old
cp "$key" old/contributed
cp "$multiplier/circuit_0000.zkey" old/first
cp "$data/wrong-protocol/plonk.zkey" old/plonk
head -c 1000 "$key" >old/short
{ printf zkyb && cat "$key"; } >old/chunk
cp "$data/ptau/bn254_8.ptau" old/powers
cp "$data/bellman/circuit.params" old/parameters
cp "$multiplier/verification_key.json" old/vkey
iconv -t UTF-16 old/vkey >old/wide-vkey
cp "$data/bellman/circuit.vk" old/bellman-vkey
cp "$multiplier/circuit.r1cs" old/circuit
cp "$multiplier/circuit.circom" old/source
printf '\0asm\1\0\0\0' >old/calculator
cp "$multiplier/witness.wtns" old/witness
cp "$multiplier/proof.json" old/proof
echo notes >old/text
run 0 setup --insecure "$multiplier/circuit.r1cs" old/one-party

seq 100 >data
run 0 hemera encode data
root=$(cut -d' ' -f1 "$out")
mkdir in && cp "$multiplier/witness.wtns" in/w.wtns
run 0 kernels listed
kernel=$(basename "$(head -n 1 "$out")")

# replaces 'NAME...' FILE ARGUMENTS...: they write to/FILE, and may replace just those of old/.
replaces() {
    local allowed=" $1 proof text " file=to/$2 old
    shift 2
    for old in old/*; do
        rm -rf to && mkdir to && cp "$old" "$file"
        if [[ $allowed == *" ${old#old/} "* ]]; then
            run 0 "$@"
            continue
        fi
        refuses 1 "$file: writing it would replace" "$@"
        contains "$err" --force
        cmp -s "$old" "$file" || fail "$old was replaced"
    done
    cp old/contributed "$file"
    run 0 "$@" --force
    if cmp -s old/contributed "$file"; then fail "--force did not replace the key"; fi
}

replaces '' f prove "$key" in/w.wtns to/f to/public
replaces '' f prove "$key" in/w.wtns to/proof to/f
replaces '' w.proof.json prove "$key" --batch in to
replaces 'first one-party' f setup "$multiplier/circuit.r1cs" old/powers to/f
replaces 'first one-party' f setup --insecure "$multiplier/circuit.r1cs" to/f
replaces 'vkey wide-vkey bellman-vkey' f export vkey "$key" to/f
replaces '' f export proof "$multiplier/proof.json" to/f
replaces '' f fft "$data/../fft/c8.npy" to/f
replaces '' f hemera encode data -o to/f
replaces '' f hemera outboard data -o to/f
replaces '' f hemera decode data.hemera "$root" -o to/f
replaces '' "$kernel" kernels to
bench=(bench groth16 --log-n 8 --runs 0 --write to)
replaces 'first one-party' circuit.zkey "${bench[@]}"
replaces circuit circuit.r1cs "${bench[@]}"
replaces witness witness.wtns "${bench[@]}"

# Decoding a key a second time loses nothing.
run 0 hemera encode old/contributed -o key.hemera
key_root=$(cut -d' ' -f1 "$out")
for _ in 1 2; do run 0 hemera decode key.hemera "$key_root" -o decoded; done
cmp decoded "$key"

# Standard output is added to, whatever a script has sent there before.
for before in vkey source; do
    { cat old/$before && "$WEZK" prove "$key" in/w.wtns /dev/stdout /dev/stdout; } >log
    cmp -n "$(stat -c %s old/$before)" log old/$before
    contains log pi_a
    contains log '"33"'
done

# A default name is guarded too, a trace replaces only a trace, and --force never costs an input.
cp old/contributed data.hemera
refuses 1 "contributions that cannot be made again" hemera encode data
refuses 2 "it is not a trace" devices --trace data.hemera
refuses 2 "it is not a trace" devices --force --trace data.hemera
refuses 2 "it is not a trace" prove "$key" --batch in to --force --trace in/w.wtns
refuses 1 "which this command also uses" export vkey data.hemera data.hemera --force
cmp data.hemera old/contributed
chmod 200 data.hemera
through "${unprivileged[@]}" -- refuses 1 "Permission denied" hemera encode data
