#!/usr/bin/env bash
# What every command shares: options, exit statuses, devices, kernels and traces.
# shellcheck source=tests/support/support.sh
. support/support.sh

run 0 --version
contains "$out" "wezk 0."
run 0 --help
contains "$out" "devices"
run 0 --help kernels
contains "$out" "usage: wezk kernels DIR"
refuses 2 "usage: wezk COMMAND"
refuses 2 "unknown command 'porve'" porve
refuses 2 "unknown option --fast" devices --fast
refuses 2 "unexpected argument 'all'" devices all
refuses 2 "too few arguments" kernels
refuses 2 "--device takes auto, cpu, gpu or gpu:N, not 'gpu:x'" --device gpu:x devices
WEZK_DEVICE=tpu refuses 2 "WEZK_DEVICE takes" devices
refuses 2 "--threads takes a number from 1 to 1024, not '-1'" devices --threads=-1
refuses 2 "--threads needs a value" devices --threads
refuses 2 "--gpu-memory takes a size" devices --gpu-memory lots
refuses 2 "no tuning value named 'speed'" devices --tune speed=11
refuses 2 "window-bits must be from 2 to 20" devices --tune glv=1,window-bits=21
run 0 --gpu-memory 1.5GiB --threads 2 devices --verbose
contains "$out" "gpu:0 "

# An explicit GPU never falls back, and its absence is explained.
small=(bench ntt --log-n 2)
refuses 1 "there is no adapter 99" "${small[@]}" --device gpu:99
refuses 1 "GPU memory budget" "${small[@]}" --device gpu --gpu-memory 1K
if [ "$(uname)" = Linux ]; then
    VK_DRIVER_FILES=$work/none.json refuses 1 "libEGL.so.1" "${small[@]}" --device gpu
    VK_DRIVER_FILES=$work/none.json run 0 "${small[@]}"
    contains "$out" cpu
fi

run 0 kernels "$work/wide"
contains "$work/wide/msm-accumulate.bls12-381-g2.wgsl" "Column = u64"
if grep -rlF 'f64(' "$work/wide"; then fail "a wide kernel uses f64"; fi
run 0 kernels --tune tier=3 "$work/f64"
contains "$work/f64/msm-accumulate.bn254-g2.f64.wgsl" "multiply_exactly("
run 0 kernels --portable "$work/portable"
if grep -rlE '\b[uf]64[(>;]' "$work/portable"; then fail "a portable kernel uses u64 or f64"; fi
refuses 1 "$work/no/such: No such file" kernels "$work/no/such"
if "$WEZK" devices >/dev/full 2>"$err"; then fail "a full standard output went unnoticed"; fi

# Neither a trace nor /dev/stdout replaces a file that holds something else.
echo precious >"$work/key"
refuses 2 "it is not a trace" devices --trace "$work/key"
run 0 devices --trace "$work/trace.json"
run 0 devices --trace "$work/trace.json"
"$WEZK" export vkey data/groth16/multiplier-bn254/circuit.zkey /dev/stdout >>"$work/key"
contains "$work/key" precious
contains "$work/key" vk_alpha_1

examples=$(dirname "$WEZK")/examples
# The x of 5 G on BN254, from big-integer arithmetic.
"$examples/msm" >"$out"
contains "$out" 0x17c139df0efee0f766bc0204762b774362e4ded88953a39ce849a8a7fa163fa9
"$examples/ntt" >"$out"
contains "$out" "3 + 10x + 8x^2"
