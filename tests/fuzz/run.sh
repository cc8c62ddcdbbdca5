#!/usr/bin/env bash
# run.sh BUILD SECONDS TARGET: fuzz one target in BUILD/runs/TARGET, where any input that fails is
# left. With 0 seconds it starts afresh and tries a fixed number of inputs.
set -euo pipefail
tests=$(realpath "$(dirname "$0")/..") build=$(realpath "$1") seconds=$2
export WEZK_FUZZ=$3

# A few seconds' worth of each.
declare -A runs=([zkey]=4000 [wtns]=40000 [r1cs]=15000 [ptau]=10000 [bellman]=8000 [json]=6000
    [npy]=50000 [hemera-stream]=1200 [hemera-text]=8000 [calculator]=400 [zkey-records]=300
    [mpcparams]=300 [powers]=250 [powers-exchange]=250)
declare -A longest=([wtns]=1024 [r1cs]=2048 [json]=4096 [npy]=4096 [hemera-stream]=128
    [hemera-text]=4096 [powers]=8192 [powers-exchange]=4096)

# No input is over 16 KiB, so one that takes much memory or time is a finding too.
options=(-max_len="${longest[$WEZK_FUZZ]:-16384}" -malloc_limit_mb=32 -timeout=60
    -dict="$tests/fuzz/words.dict" -print_final_stats=1)
folder=$build/runs/$WEZK_FUZZ
if [ "$seconds" = 0 ]; then
    folder+=.short
    rm -rf "$folder"
    options+=(-seed=1 -runs="${runs[$WEZK_FUZZ]}" -reload=0)
else
    options+=(-max_total_time="$seconds")
fi

mkdir -p "$folder"/{corpus,seeds}
ln -sfn "$tests/data" "$folder/data"
cd "$folder"
if "$build/tests/fuzzer" "${options[@]}" corpus seeds </dev/null >"$folder.log" 2>&1; then
    echo "$WEZK_FUZZ: $(grep -E '^#[0-9]+\s+DONE' "$folder.log")"
else
    tail -n 60 "$folder.log"
    echo "To repeat this: cd $folder && WEZK_FUZZ=$WEZK_FUZZ $build/tests/fuzzer FILE"
    exit 1
fi
