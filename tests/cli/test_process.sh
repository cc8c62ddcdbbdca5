#!/usr/bin/env bash
# Outputs under signals, closed streams, named pipes and permissions.
# shellcheck source=tests/cli/common.sh
. cli/common.sh
witnesses in 30
inputs=("$key" in/1.wtns)

# ---- A signal waits until a proof has its public signals, and then ends the program.

for signal in HUP INT TERM; do
    number=$(kill -l $signal)
    interrupted=(env --default-signal "${shim[@]}" SHIM_SIGNAL="$number")
    rm -rf to && mkdir to
    through "${interrupted[@]}" SHIM_SIGNAL_AT_LINK=2 -- \
        run $((128 + number)) prove "${inputs[@]}" to/1.proof.json to/1.public.json 2>/dev/null
    all_proved to 1

    through "${interrupted[@]}" SHIM_SIGNAL_AT_LINK=7 -- \
        run $((128 + number)) prove "$key" --batch in "$signal" 2>/dev/null
    [ "$(cd $signal && echo *.proof.json | sed s/proof/public/g)" = "$(cd $signal && echo *.public.json)" ] ||
        fail "SIG$signal parted a proof from its signals: $(ls $signal)"
    [ "$(find $signal -type f | wc -l)" -lt 60 ] || fail "SIG$signal did not stop the batch"
done
through env --ignore-signal=HUP "${shim[@]}" SHIM_SIGNAL=1 SHIM_SIGNAL_AT_LINK=1 -- \
    run 0 prove "${inputs[@]}" p.json q.json

# ---- Closed standard streams

cp -r in mixed
for n in $(seq 30); do echo wrong >"mixed/${n}x.wtns"; done
if "$WEZK" prove "$key" --batch mixed closed --verbose <&- >&- 2>&-; then fail "bad witnesses passed"; fi
all_proved closed 30
"$WEZK" prove "${inputs[@]}" closed/1.{proof,public}.json --verbose <&- >&- 2>&-
all_proved closed 30
if "$WEZK" export vkey "$key" /dev/stdout >&- 2>"$err"; then fail "a closed output went unnoticed"; fi
refuses 1 "Bad file descriptor" hemera tree - <&-

# ---- Named pipes, in whichever order they are read

mkfifo a b
# piped READER PROOF PUBLIC
piped() {
    timeout 20 bash -c "$1" &
    timeout 20 "$WEZK" prove "${inputs[@]}" "$2" "$3" || fail "it did not finish against: $1"
    wait $! || fail "the reader did not finish: $1"
}
for reader in 'cat a >p.proof.json; cat b >p.public.json' 'cat b >p.public.json; cat a >p.proof.json' \
    'exec 3<b 4<a; cat <&4 >p.proof.json; cat <&3 >p.public.json'; do
    rm -f p.p*.json
    piped "$reader" a b
    proves p 2
done
piped 'cat a >both' a a
contains both '}['

# ---- Permissions

# mode FILE EXPECTED
mode() {
    [ "$(stat -c %a "$1")" = "$2" ] || fail "$1 has the mode $(stat -c %a "$1"), not $2"
}

umask 022
run 0 bench groth16 --log-n 8 --runs 0 --write bench
mode bench/witness.wtns 600
mode bench/circuit.zkey 644
chmod 666 bench/witness.wtns
run 0 bench groth16 --log-n 8 --runs 0 --write bench
mode bench/witness.wtns 600

seq 100 >data
cp "$data/../fft/c8.npy" array
for modes in "600 600" "640 640" "444 644" "777 644"; do
    read -r source copy <<<"$modes"
    rm -f data.* decoded transformed
    chmod "$source" data array
    run 0 hemera outboard data
    run 0 hemera encode data
    run 0 hemera decode data.hemera "$(cut -d' ' -f1 "$out")" -o decoded
    run 0 fft array transformed
    for file in data.hemera data.obao decoded transformed; do mode $file "$copy"; done
done
chmod 600 data
run 0 hemera encode data
mode data.hemera 600

# The source's group may read it, but the copy's is another.
if chgrp 12345 data 2>/dev/null; then
    chmod 640 data
    run 0 hemera encode data -o regrouped
    mode regrouped 600
fi
