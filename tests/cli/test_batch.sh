#!/usr/bin/env bash
# wezk prove --batch
# shellcheck source=tests/cli/common.sh
. cli/common.sh

# tally STATUS PROVED KEPT FAILED ARGUMENTS...
tally() {
    run "$1" prove "${@:5}"
    [ "$(cat "$out")" = "$2 proved, $3 kept, $4 failed" ] || fail "expected $2, $3 and $4"
}

# ---- A whole batch, and another run of it ----

witnesses in 20
touch in/notes.txt in/._1.wtns
tally 0 20 0 0 "$key" --batch in out
[ ! -s "$err" ] || fail "a good batch is not silent"
all_proved out 20
cp -r out first
tally 0 0 20 0 --batch "$key" in/ out/
diff -r first out || fail "a finished proof was changed"
tally 0 20 0 0 "$key" --batch in beside --verbose --threads 1
contains "$err" "ms for each proof after the first"

# ---- What is not finished ----

rm out/1.proof.json out/2.public.json
: >out/3.proof.json
head -c 5 first/4.public.json >out/4.public.json
cp first/6.proof.json out/5.proof.json
cp first/8.public.json out/7.public.json && cp first/8.proof.json out/7.proof.json
echo '[]' >out/9.public.json
tally 0 7 13 0 "$key" --batch in out
all_proved out 20

# The same public signal from other secrets, in a file that claims to be old.
sleep 0.05
witness other.wtns 4 5
touch -d 2001-01-01 other.wtns
mv other.wtns in/10.wtns
tally 0 1 19 0 "$key" --batch in out
if cmp -s {first,out}/10.proof.json; then fail "a changed witness kept its proof"; fi

tally 0 20 0 0 "$multiplier/circuit_0000.zkey" --batch in out
tally 0 0 20 0 "$multiplier/circuit_0000.zkey" --batch in out

# ---- Bad witnesses fail alone ----

witnesses mixed 3
witness mixed/wrong.wtns 2 3 7
head -c -1 mixed/1.wtns >mixed/short.wtns
cp "$data/poly-bn254/witness.wtns" mixed/long.wtns
cp "$data/multiplier-bls12381/witness.wtns" mixed/curve.wtns
{ head -c -1 mixed/1.wtns && printf '\xff'; } >mixed/large.wtns
mkfifo mixed/pipe.wtns
ln -s nowhere mixed/link.wtns
cp mixed/1.wtns "mixed/$(printf 'n%.0s' {1..250}).wtns"
tally 1 3 0 8 "$key" --batch mixed some
all_proved some 3
for cause in "wrong.wtns with $key: the proof does not verify" "short.wtns: truncated" \
    "long.wtns: Invalid witness length" "curve.wtns: the witness is for bls12-381" \
    "large.wtns: witness value 3" "pipe.wtns: not a file" "link.wtns: No such file"; do
    contains "$err" "wezk: mixed/$cause"
done
contains "$err" "n.proof.json: File name too long"

sleep 0.05
witness mixed/2.wtns 2 3 4
tally 1 0 2 9 "$key" --batch mixed some --r1cs "$multiplier/circuit.r1cs"
contains "$err" "mixed/wrong.wtns with $multiplier/circuit.r1cs: the witness breaks constraint 0"
contains "$err" "some/2.proof.json: this is left from before"

# ---- Faults that are no witness's stop the batch ----

damaged_key damaged.zkey
tally 1 0 0 0 damaged.zkey --batch in none --r1cs "$multiplier/circuit.r1cs"
contains "$err" "suspect the key or the device"
contains "$err" "stopped with 20 of its 20 witnesses left"
holds none

through env "${shim[@]}" SHIM_FULL_AT_SYNC=30 -- refuses 1 "No space left" prove "$key" --batch in full
contains "$out" " 0 failed"
run 0 prove "$key" --batch in full
all_proved full 20

# ---- A kill, and a run that makes the rest ----

# resumes SETTING...: what was in place when the shim killed the batch is whole, and is kept.
resumes() {
    rm -rf killed before
    through env "${shim[@]}" "$@" -- run 137 prove "$key" --batch in killed 2> >(grep -v Killed >&2)
    cp -r killed before
    local done=0 publics
    for publics in before/*.public.json; do done=$((done + 1)); done
    tally 0 $((20 - done)) "$done" 0 "$key" --batch in killed
    all_proved killed 20
    for publics in before/*.public.json; do
        cmp "${publics/public/proof}" "killed/$(basename "${publics/public/proof}")" || fail "not kept"
    done
}
resumes SHIM_KILL_AT_SYNC=34
resumes SHIM_KILL_AT_LINK=28
if compgen -G 'before/.wezk*'; then fail "a kill left a draft"; fi
resumes SHIM_KILL_AT_SYNC=34 SHIM_NO_UNNAMED=1
compgen -G 'before/.wezk*' >/dev/null || fail "there was no draft to clear away"

# A draft that is still being written is left alone. This one waits for its companion, a pipe.
mkfifo slow
env "${shim[@]}" SHIM_NO_UNNAMED=1 "$WEZK" prove "$key" in/1.wtns killed/live.json slow &
until compgen -G 'killed/.wezk*' >/dev/null; do kill -0 $! && sleep 0.02; done
status=0
"$WEZK" prove "$key" --batch in killed >"$out" 2>"$err" || status=$?
cat slow >/dev/null
wait $! || fail "a draft in use was removed"
[ "$status" = 0 ] || fail "a draft in use stopped the batch"

# ---- Outputs that are inputs ----

witnesses own 4
cp "$key" own/1.proof.json
ln -s 4.wtns own/2.public.json
ln own/3.wtns own/3.proof.json
cp -r own copy
tally 1 1 0 3 own/1.proof.json --batch own own
contains "$err" "own/1.proof.json: writing it would replace"
contains "$err" "own/2.public.json: a batch replaces only plain files"
contains "$err" "own/3.proof.json: writing it would replace own/3.wtns"
proves own/4 8
diff -r -x '4.p*' own copy || fail "an input was changed"

# A read-only proof is kept while it is current, and then fails alone.
witnesses locked 3
tally 0 3 0 0 "$key" --batch locked locked
chmod a-w locked/{1,2}.proof.json
rm locked/{2,3}.public.json
through "${unprivileged[@]}" -- tally 1 1 1 1 "$key" --batch locked locked
contains "$err" "locked/2.proof.json: Permission denied"

mkdir odd
: >odd/$'new\nline\033.wtns'
tally 1 0 0 1 "$key" --batch odd odd
contains "$err" "odd/new?line?.wtns"

# ---- bellman's format, no public signals, and mistakes ----

mkdir bellman bare empty
cp "$data/bellman/witness.wtns" bellman/a.b.wtns
options=("$data/bellman/circuit.params" --r1cs "$data/bellman/circuit.r1cs" --format bellman)
tally 0 1 0 0 "${options[@]}" --batch bellman bellman
tally 0 0 1 0 "${options[@]}" --batch bellman bellman
run 0 verify "$data/bellman/circuit.vk" bellman/a.b.public.json bellman/a.b.proof.bin
cp "$data/nopublic-bn254/witness.wtns" bare
tally 0 1 0 0 "$data/nopublic-bn254/circuit.zkey" --batch bare bare
tally 0 0 1 0 "$data/nopublic-bn254/circuit.zkey" --batch bare bare

refuses 1 "bellman's format is for bls12-381" prove "$key" --batch locked locked --format bellman
refuses 2 "too few arguments" prove "$key" --batch in
refuses 2 "unexpected argument 'c'" prove "$key" --batch in b c
refuses 1 "empty: it holds no .wtns file" prove "$key" --batch empty unmade
refuses 1 "absent: No such file" prove "$key" --batch absent unmade
refuses 1 "absent.zkey: No such file" prove absent.zkey --batch in unmade
[ ! -e unmade ] || fail "a refused batch made its folder"
refuses 1 "in/1.wtns: Not a directory" prove "$key" --batch in in/1.wtns
