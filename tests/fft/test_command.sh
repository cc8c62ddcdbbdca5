#!/usr/bin/env bash
# wezk fft on files that NumPy saved, and wezk bench fft.
# shellcheck source=tests/support/support.sh
. support/support.sh
data=data/fft
result=$work/result.npy

# A file's header, then its numbers with zeros of either sign alike.
listing() {
    head -c 128 "$1"
    od -An -v -j 128 -t f4 -w4 "$1" | tr -d ' ' | sed 's/^-0$/0/'
}

# gives EXPECTED ARGUMENTS...: the result equals NumPy's file.
gives() {
    local expected=$1
    shift
    run 0 fft "$@" "$result"
    cmp <(listing "$result") <(listing "$expected") || fail "fft $* differs from $expected"
}

for file in "$data"/c*.npy; do gives $data/forward.npy "$file"; done
for file in "$data"/f[48]*.npy; do gives $data/real-forward.npy "$file"; done
gives $data/line-forward.npy $data/line.npy
gives $data/no-rows.npy $data/no-rows.npy
gives $data/forward.npy <(cat $data/c16.npy)
for engine in "${engines[@]}"; do
    read -ra options <<<"$engine"
    gives $data/forward.npy "${options[@]}" $data/c16-big-fortran.npy
    gives $data/c8.npy "${options[@]}" --inverse $data/forward.npy
    gives $data/scales-forward.npy "${options[@]}" $data/scales.npy
done

# rejects TEXT FILE: the message names the file and the cause, and the older output survives.
rejects() {
    cp $data/line.npy "$result"
    refuses 1 "$1" fft "$2" "$result"
    contains "$err" "wezk: $2: "
    cmp "$result" $data/line.npy || fail "the output was changed"
}

# edited SCRIPT: a copy of a good file, changed by sed.
edited() {
    LC_ALL=C sed "$1" $data/c8.npy >"$work/edited.npy"
    echo "$work/edited.npy"
}

rejects "type is '<i8'" $data/bad-integers.npy
rejects "holds records" $data/bad-records.npy
rejects "no axis" $data/bad-scalar.npy
rejects "length must be" $data/bad-empty-rows.npy
rejects "element 1 holds 1e+300" $data/bad-huge.npy
rejects "row 1 is too small for single precision" $data/bad-tiny.npy
rejects "the transform of row 0 is too large" $data/bad-overflow.npy
rejects "the transform of row 0 is too small" $data/bad-underflow.npy
rejects "a zip archive" $data/bad-archive.npz
rejects "expected a NumPy array" $data/README.md
rejects "No such file" "$work/missing.npy"
rejects "header is damaged" "$(edited '1s/shape/shope/')"
rejects "header is damaged" "$(edited '1s/(2, 3/(-2,3/')"
rejects "version 4" "$(edited '1s/NUMPY\x01\x00v\x00{./NUMPY\x04\x00v\x00\x00\x00/')"
rejects "elements or more" "$(edited '1s/(2, 3, 4), } \{18\}/(4294967296, 4294967296, 4), }/')"
rejects "something follows" "$(edited '1s/(2, 3/(1, 3/')"
for cut in "7 within its header" "100 within its header" "319 cut short"; do
    head -c "${cut%% *}" $data/c8.npy >"$work/short.npy"
    rejects "${cut#* }" "$work/short.npy"
done
refuses 1 "$work/nowhere/out.npy" fft $data/c8.npy "$work/nowhere/out.npy"
refuses 2 "too few arguments" fft $data/c8.npy

run 0 bench fft --device cpu --length 17 --count 5
contains "$out" host_to_host_ms
small=(bench fft --device gpu --log-n 3 --count 5)
run 0 "${small[@]}" --stage ../examples/fft_stage2.wgsl --radix 2 --json
contains "$out" '"baseline_ms"'
contains "$out" '"stage_ms"'
sed 's/a - b/b - a/' ../examples/fft_stage2.wgsl >"$work/wrong.wgsl"
refuses 1 "wrong result while timing stage_ms" "${small[@]}" --stage "$work/wrong.wgsl" --radix 2
refuses 1 "No such file" "${small[@]}" --stage "$work/missing.wgsl" --radix 2
refuses 2 "go together" "${small[@]}" --radix 2
