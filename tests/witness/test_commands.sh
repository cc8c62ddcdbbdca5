#!/usr/bin/env bash
# wezk witness, fullprove and prove --wasm, and --sym, as a user runs them.
# shellcheck source=tests/cli/common.sh
. cli/common.sh
root=$data/../../..
wasm=$root/examples/factors/circuit.wasm
noisy=$root/web/test/data/noisy.wasm
buses=$data/../witness/buses-2.2.3-bls12381-O1/circuit.wasm
poly=("$root"/web/test/data/poly-bls12381.{wasm,input.json})

# ---- The bytes of circom's own calculator, in a file that only its owner may read

umask 022
run 0 witness "${poly[@]}" w.wtns
cmp w.wtns "$data/poly-bls12381/witness.wtns"
[ "$(stat -c %a w.wtns)" = 600 ] || fail "others may read the witness"
for engine in "${engines[@]}" "--threads 1"; do
    read -ra options <<<"$engine"
    run 0 fullprove "${poly[1]}" "${poly[0]}" "$data/poly-bls12381/circuit.zkey" p.json q.json "${options[@]}"
    cmp q.json "$data/poly-bls12381/public.json"
    run 0 verify "$data/poly-bls12381/verification_key.json" q.json p.json
done

# ---- Values as people write them. The long answers are from Python's integers.

# reads VALUE EXPECTED: as the multiplier's a, beside a b of 1.
reads() {
    run 0 fullprove <(echo "{\"a\": $1, \"b\": 1}") "$wasm" "$key" p.json q.json
    contains q.json "\"$2\""
}
r=21888242871839275222246405745257275088548364400416034343698204186575808495617
reads 9007199254740993 9007199254740993
reads 18446744073709551616 18446744073709551616
for text in '"0x1F"' '"0X001f"' '"031"' '" +31 "' '"0b11111"' '"0o37"' '[31]' '[[["31"]]]'; do reads "$text" 31; done
reads true 1
reads -1 "${r%7}6"
reads '"-0x2"' "${r%7}5"
reads -0 0
reads $r 0
reads "$(printf '9%.0s' {1..200})" 1534436664024361074677128131043270523777509221224650089330995064069356634919
reads "\"0x$(printf 'f%.0s' {1..100})\"" 7011284621462184582309458565231408752241404514059632556798117083225507031991
reads "-1$(printf '0%.0s' {1..90})" 3510554229350942404050259159658693503002934566378928739256185842917126235432

{ printf '\xff\xfe' && printf '{\r\n"b": "11",\r\n"a": 3}\r\n' | iconv -t UTF-16LE; } >wide.json
run 0 witness "$wasm" wide.json w.wtns
cmp w.wtns "$multiplier/witness.wtns"

# rejects TEXT JSON: with the signal's name, and never the value 4242.
rejects() {
    echo "$2" >bad.json
    refuses 1 "$1" witness "$wasm" bad.json none.wtns
    contains "$err" "wezk: bad.json: "
    if grep 4242 "$err"; then fail "a message shows a value"; fi
    [ ! -e none.wtns ] || fail "a witness was written"
}
for value in '""' '" "'; do rejects "input signal a is blank" "{\"a\": $value, \"b\": 1}"; done
for value in 4242.5 4242.0 4242e3 '"4242.5"'; do
    rejects "input signal b has a fraction or an exponent" "{\"a\": 1, \"b\": $value}"
done
for value in '"4242n"' '"4242 1"' '"4,242"' '"0x"' '"-"' '"0b4242"'; do
    rejects "input signal a is not a whole number" "{\"a\": $value, \"b\": 1}"
done
rejects "value 1 of input signal a is null" '{"a": [4242, null], "b": 1}'
rejects "is an object among numbers" '{"a": [1, {"x": 4242}], "b": 1}'
rejects "Too many values for input signal a" '{"a": [4242, 4242], "b": 1}'
rejects "Not enough values for input signal a" '{"a": [], "b": 4242}'
rejects "Signal d not found" '{"a": 1, "b": 1, "d": 4242}'
rejects "Signal a.x[1].y not found" '{"a": {"x": [{}, {"y": 4242}]}, "b": 1}'
rejects "input signal b is missing" '{"a": 4242}'
rejects "duplicate object key" '{"a": 4242, "a": 4242, "b": 1}'
rejects "not valid JSON at line 1" "{'a': 4242}"
rejects "this is a JSON array" '[4242, 1]'
rejects "must be under 1024 bytes" "{\"$(printf 'n%.0s' {1..1024})\": 1}"
rejects "too large for this circuit's inputs" "{\"a\": [$(printf '0,%.0s' {1..5000})0]}"
rejects "this looks like a proof" "$(cat "$multiplier/proof.json")"

# ---- Buses as objects, as arrays, and mixed

point() { echo "{\"y\": $2, \"x\": $1}"; }
path() { echo "{\"weights\": [$5, $6], \"points\": [$(point "$1" "$2"), $(point "$3" "$4")]}"; }
echo '{"origin": [1, 2], "paths": [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14], "scale": 5}' >flat.json
echo "{\"scale\": 5, \"paths\": [$(path 3 4 5 6 7 8), $(path 9 10 11 12 13 14)], \"origin\": $(point 1 2)}" >objects.json
run 0 witness "$buses" flat.json flat.wtns
run 0 witness "$buses" objects.json objects.wtns
cmp flat.wtns objects.wtns

# ---- log(), assertions, and files that do not belong together

run 0 witness "$noisy" <(echo '{"d": 2}') w.wtns
[ "$(cat "$err")" = $'d is 2\nsecond\nthird' ] || fail "the log is wrong"
[ ! -s "$out" ] || fail "the log went to standard output"
echo '{"d": 7}' >seven.json
refuses 1 "template Noisy_0 line: 11" witness "$noisy" seven.json w.wtns
contains "$err" "seven.json: Assert Failed"

echo '{"a": 3, "b": 11}' >input.json
run 0 fullprove input.json "$wasm" "$key" p.json q.json --verbose
contains "$err" "1 of the circuit's 1 templates are specialised"
refuses 1 "expected a witness calculator" witness input.json "$wasm" w.wtns
refuses 1 "this is a proving key" fullprove input.json "$key" "$key" p.json q.json
refuses 1 "expected a proving key" fullprove input.json "$wasm" "$wasm" p.json q.json
refuses 1 "makes 4 wires, but the key has 99" fullprove input.json "$wasm" "$data/poly-bn254/circuit.zkey" p.json q.json
refuses 1 "is for bn254, but the key is for bls12-381" fullprove input.json "$wasm" "$data/multiplier-bls12381/circuit.zkey" p.json q.json
refuses 1 "which this command also uses" fullprove input.json "$wasm" "$key" p.json input.json
refuses 1 "wezk fullprove\` proves from input.json" prove "$key" input.json p.json q.json
cp "$key" precious
refuses 1 "cannot be made again" witness "$wasm" input.json precious

# ---- snarkjs's spellings and default names

cp "$wasm" circuit.wasm
cp "$key" circuit_final.zkey
for spelling in witness "wtns calculate" wc calculatewitness fullprove "groth16 fullprove" g16f g16i; do
    rm -f witness.wtns proof.json public.json
    read -ra words <<<"$spelling"
    run 0 "${words[@]}"
    if [ -f witness.wtns ]; then cmp witness.wtns "$multiplier/witness.wtns"; else run 0 verify "$key"; fi
done

# ---- A batch, into its own folder

mkdir in
for n in $(seq 40); do echo "{\"a\": $n, \"b\": \"2\"}" >"in/$n.json"; done
run 0 prove "$key" --batch in out --wasm "$wasm" --threads 5
all_proved out 40
echo '{"a": 1}' >in/short.json
cp in/1.json in/2.proof.json
refuses 1 "in/short.json: Not all inputs" prove "$key" --batch in in --wasm "$wasm"
contains "$out" "40 proved, 0 kept, 2 failed"
contains "$err" "in/2.proof.json: writing it would replace another of the batch's inputs"
cmp in/1.json in/2.proof.json
proves in/2.proof 2
rm in/short.json in/2.proof.*
sleep 0.05
echo '{"a": 50, "b": 2}' >in/3.json
run 0 prove "$key" --batch in in --wasm "$wasm"
contains "$out" "2 proved, 38 kept, 0 failed"
proves in/3 100
mkdir empty
refuses 1 "it holds no .json file" prove "$key" --batch empty out --wasm "$wasm"

# ---- A broken constraint with its names

printf '1,1,0,main.c\r\n2,2,0,main.a\r\n4,-1,0,main.gone\r\n3,3,0,main.b' >circuit.sym
witness wrong.wtns 2 3 7
shown="constraint 0 (counting from 0): (-main.a) * (main.b) = (-main.c)"
r1cs=$multiplier/circuit.r1cs
refuses 1 "$shown" check "$r1cs" wrong.wtns --sym circuit.sym
for drop in '\n' '\r'; do refuses 1 "$shown" check "$r1cs" wrong.wtns --sym <(tr -d "$drop" <circuit.sym); done
refuses 1 "$shown" prove "$key" wrong.wtns p.json q.json --r1cs "$r1cs" --sym circuit.sym
run 0 check "$r1cs" "$multiplier/witness.wtns" --sym circuit.sym
refuses 1 "(-wire[2]) * (wire[3]) = (-main.c)" check "$r1cs" wrong.wtns --sym <(head -n 1 circuit.sym)
refuses 1 "so it is for another" check "$r1cs" wrong.wtns --sym <(echo 9,9,0,main.z)
for end in $'\n' $'\r' $'\r\n'; do
    refuses 1 "line 2 is not label,wire" check "$r1cs" "$multiplier/witness.wtns" --sym <(echo "${end}notes")
done
refuses 1 "but this is a circuit" check "$r1cs" "$multiplier/witness.wtns" --sym "$r1cs"
refuses 2 "--sym needs --r1cs" prove "$key" wrong.wtns p.json q.json --sym circuit.sym

run 0 bench witness "$wasm" input.json --key "$key" --json
for figure in single_ms kept_ms fullprove_ms; do contains "$out" "\"$figure\": "; done
