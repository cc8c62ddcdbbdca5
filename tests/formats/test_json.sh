#!/usr/bin/env bash
# What `wezk verify` accepts, and why it refuses the rest.
# shellcheck source=tests/support/support.sh
. support/support.sh
data=$PWD/data/groth16
poly=$data/poly-bn254
small=$data/multiplier-bn254
cd "$work"

accepts() {
    run 0 verify "$@"
    [ "$(cat "$out")" = OK ] || fail "expected OK"
}

# rejects TEXT VKEY PUBLIC PROOF
rejects() {
    refuses 1 "$1" verify "${@:2}"
    [ ! -s "$out" ] || fail "a refusal wrote to standard output"
}

# edited SCRIPT FILE: the file on one line, without spaces, through sed.
edited() {
    tr -d ' \n' <"$2" | sed -E "$1"
}

for folder in "$data"/*-b*; do accepts "$folder"/{verification_key,public,proof}.json; done

# ---- As people save them ----

as_bom() { printf '\xef\xbb\xbf' && cat; }
as_crlf() { sed 's/$/\r/' && echo; }
as_utf16le() { printf '\xff\xfe' && as_crlf | iconv -t UTF-16LE; }
as_utf16be() { printf '\xfe\xff' && iconv -t UTF-16BE; }
as_utf32() { iconv -t UTF-32; }
as_bare_numbers() { sed -E 's/"([0-9]+)"/\1/g'; }
as_padded_buffer() { cat && head -c 100 /dev/zero; }
for form in bom crlf utf16le utf16be utf32 bare_numbers padded_buffer; do
    for name in verification_key public proof; do "as_$form" <"$poly/$name.json" >$name.json; done
    accepts verification_key.json public.json proof.json
done

key=$small/verification_key.json public=$small/public.json proof=$small/proof.json
for text in '["0x21"]' '["0X0021"]' '[33]' '["033"]'; do accepts "$key" <(echo "$text") "$proof"; done
accepts "$key" "$public" <(edited 's/,"curve":"bn128"//' "$proof")
accepts "$key" "$public" <(edited 's/,"protocol":"groth16"//' "$proof")
for none in null '""'; do accepts "$key" "$public" <(edited "s/\"(groth16|bn128)\"/$none/g" "$proof"); done
accepts "$key" "$public" <(edited 's/,"1"\]/]/g; s/,\["1","0"\]//' "$proof")
accepts "$key" "$public" <(edited 's/^\{/{"note":"a \\" 12 \\\\","n":-1.5e3,/' "$proof")
accepts <(edited 's/groth16/groth/' "$key") "$public" <(edited 's/groth16/groth/' "$proof")
accepts <(edited 's/bn128/ALT_BN128/' "$key") "$public" "$proof"
accepts "$data"/poly-bls12381/{verification_key,public}.json <(edited 's/,"curve":"[a-z0-9]*"//' "$data/poly-bls12381/proof.json")

# ---- Wrong signals ----

r=21888242871839275222246405745257275088548364400416034343698204186575808495617
rejects "pairing check fails" "$key" <(echo '["34"]') "$proof"
rejects "public signal 0 is not below r" "$key" <(echo "[${r%617}650]") "$proof"
rejects "public signal 0 is negative" "$key" <(echo "[\"-${r%617}584\"]") "$proof"
rejects "public signal 0 is too large" "$key" <(printf '["0x1%062d21"]' 0) "$proof"
rejects "is 2, but the key takes 1" "$key" <(echo '["33", "0"]') "$proof"
for text in '[3.3e1]' '[33.0]' '[""]' '["0x"]' '["3 3"]'; do
    rejects "public signal 0 is not a whole number" "$key" <(echo "$text") "$proof"
done
rejects "public signal 0 is not a number" "$key" <(echo '[["33"]]') "$proof"
rejects "begins with a comment" "$key" <(printf '// signals\n["33"]') "$proof"
for order in LE BE; do
    rejects "UTF-16 text with no byte-order mark" "$key" <(iconv -t UTF-16$order "$public") "$proof"
done
rejects "marked as UTF-16LE, but is not that at byte 6" "$key" <(printf '\xff\xfe[\0"\0\0\xdc') "$proof"
rejects "it ends too soon" "$key" <(printf '["33') "$proof"
# The text may be a secret that was given by mistake.
for text in '[SECRET]' '["33" "SECRET"]' '["SECRET\q"]' '["33"] "SECRET"' '[{"SECRET":1,"SECRET":1}]' \
    $'["SECRET\x01"]' $'["SECRET\xfa"]' '["SECRET\ud800"]'; do
    rejects "not valid JSON at line 1" "$key" <(echo "$text") "$proof"
    if grep -iE 'SECRET|0x|d800' "$err"; then fail "a message quotes the text"; fi
done
rejects "not valid JSON at line 2" "$key" <(printf '[\n"33",]') "$proof"

# ---- Wrong proofs ----

rejects "third coordinate of pi_a is not 1" "$key" "$public" <(edited 's/"1"\]/"2"]/' "$proof")
rejects "third coordinate of pi_b is not 1" "$key" "$public" <(edited 's/"1","0"/"1","1"/' "$proof")
rejects "pi_a is not on the curve" "$key" "$public" <(edited 's/"pi_a":\["[0-9]+"/"pi_a":["5"/' "$proof")
rejects "pi_c is the point at infinity" "$key" "$public" <(edited 's/"pi_c":[^]]*/"pi_c":["0","1","0"/' "$proof")
swap='s/\[("[0-9]{9,}"),("[0-9]{9,}")\]/[\2,\1]/g'
rejects "pi_b is not on the curve: the halves of its coordinates are swapped" "$key" "$public" <(edited "$swap" "$proof")
rejects "pi_c is missing" "$key" "$public" <(edited 's/pi_c/pi_d/' "$proof")
rejects "pi_a is missing, so this is not in snarkjs's layout" "$key" "$public" <(echo '{"Ar": {}}')
rejects 'what is under "proof" has it' "$key" "$public" <(echo "{\"proof\": $(cat "$proof")}")
rejects "duplicate" "$key" "$public" <(edited 's/pi_c/pi_a/' "$proof")
rejects "its protocol is plonk" "$key" "$public" <(edited 's/groth16/plonk/' "$proof")
rejects "its protocol is a?b??, not" "$key" "$public" <(edited 's/groth16/a\\nb\\u00e9/' "$proof")
rejects "the proof is for bls12-381, but the key is for bn254" "$key" "$public" "$data/multiplier-bls12381/proof.json"

declare -A reasons=(
    [plus-r]="public signal 0 is not below r"
    [x-plus-q]="pi_a has a coordinate that is not below"
    [one-short]="is 3, but the key takes 4"
    [a-outside-subgroup]="pi_a is not in the prime-order subgroup"
    [b-outside-subgroup]="pi_b is not in the prime-order subgroup"
)
for file in "$data"/reject/*; do
    IFS=. read -r circuit fault role _ <<<"${file##*/}"
    cp "$data/$circuit"/{public,proof}.json .
    cp "$file" "$role.json"
    rejects "${reasons[$fault]}" "$data/$circuit/verification_key.json" public.json proof.json
done

# ---- Wrong keys, and wrong places ----

rejects "vk_beta_2 is not on the curve: the halves" <(edited "$swap" "$key") "$public" "$proof"
rejects "vk_alpha_1 is the point at infinity" <(edited 's/"vk_alpha_1":[^]]*/"vk_alpha_1":[0,1,0/' "$key") "$public" "$proof"
rejects "vk_alpha_1 is missing" <(echo '{"G1": {"Alpha": {}}}') "$public" "$proof"
rejects "layout of snarkjs 0.1" <(edited 's/vk_alpha_1/vk_alfa_1/' "$key") "$public" "$proof"
rejects "nPublic is not one less" <(edited 's/"nPublic":1/"nPublic":2/' "$key") "$public" "$proof"
rejects "its curve is pallas" <(edited 's/bn128/pallas/' "$key") "$public" "$proof"
rejects "its curve is ?[2J," <(edited 's/bn128/\\u001b[2J/' "$key") "$public" "$proof"
rejects "this is a proof in JSON; are the arguments swapped?" "$key" "$proof" "$public"
rejects "expected a verifying key, but this is a proof" "$proof" "$public" "$key"
