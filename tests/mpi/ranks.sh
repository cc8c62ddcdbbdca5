#!/usr/bin/env bash
# wezk-mpi with one, two and three ranks on this machine. `make check-mpi` runs this with Open MPI's
# mpirun on the PATH, and the program's path in WEZK_MPI.
# shellcheck source=tests/cli/common.sh
. cli/common.sh
poly=$data/poly-bn254
verifier=$WEZK
WEZK=mpirun

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none
# No other host and no other interface. The ranks talk over TCP, as those of two machines may.
export OMPI_MCA_plm=isolated OMPI_MCA_ras=^slurm,tm,gridengine OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp
export OMPI_MCA_btl_tcp_if_include=lo OMPI_MCA_oob_tcp_if_include=lo
# A job that hangs fails, and one that fails does not linger.
export MPIEXEC_TIMEOUT=300 OMPI_MCA_odls_base_sigkill_timeout=0

# once FILE TEXT
once() {
    [ "$(grep -cF -- "$2" "$1")" = 1 ] || fail "expected '$2' once"
}

# ---- One proof ----

# one_proof RANKS FOLDER OPTIONS...
one_proof() {
    run 0 -n "$1" "$WEZK_MPI" prove "$2"/{circuit.zkey,witness.wtns} one.{proof,public}.json "${@:3}"
    cmp one.public.json "$2/public.json" || fail "the public signals are wrong"
    "$verifier" verify "$2/verification_key.json" one.{public,proof}.json >/dev/null || fail "no proof"
    rm one.*
}
for ranks in 1 2 3; do one_proof $ranks "$poly"; done
one_proof 3 "$data/poly-bls12381"
one_proof 3 "$data/allpublic-bn254" --trace trace
for file in trace trace.1 trace.2; do contains $file "load the key"; done

run 0 -n 2 "$WEZK_MPI" prove "$data"/bellman/{circuit.params,witness.wtns} p.bin q.json \
    --r1cs "$data/bellman/circuit.r1cs"
"$verifier" verify "$data/bellman/circuit.vk" q.json p.bin >/dev/null || fail "no bellman proof"

"$WEZK_TOOLS/groth16.infinite" infinite.{zkey,wtns}
run 0 -n 3 "$WEZK_MPI" prove infinite.{zkey,wtns} infinite.{proof,public}.json --verbose
contains "$err" "rank 2: the key: loading it again, with B in G1"
"$verifier" verify infinite.{zkey,public.json,proof.json} --insecure >/dev/null || fail "no proof"

mkdir to
one=("$WEZK_MPI" prove "$key" "$multiplier/witness.wtns" to/one.{proof,public}.json)
run 0 -n 1 "${one[@]}" --verbose : -n 1 "${one[@]}" --verbose --device gpu
contains "$err" "rank 0: the key: CPU"
grep -q "rank 1: the key: .* tier" "$err" || fail "rank 1 did not use the GPU"
proves to/one 33
rm to/*

# ---- A rank whose card dies ----

(
    # shellcheck source=tests/cards/common.sh
    . "$data/../../cards/common.sh"
    export WEZK_CACHE_DIR=$work/cache
    run 0 -n 1 "${one[@]}" --device gpu "${eager[@]}" # The card is measured here.
    export CARD_DIES_AT=20
    run 0 -n 1 "${one[@]}" : -n 1 "${one[@]}" --device auto "${eager[@]}"
    contains "$err" "rank 1: the key: CPU after all: Test card: the device was lost"
    proves to/one 33
    rm to/*
    run 1 -n 1 "${one[@]}" : -n 1 "${one[@]}" --device gpu "${eager[@]}"
    grep -q "rank 1: .*Test card: the device was lost" "$err" || fail "the cause is not given"
    holds to
)

# ---- Help and mistakes are printed once ----

run 0 -n 3 "$WEZK_MPI" prove --help
once "$out" "usage: wezk-mpi prove"
run 2 -n 3 "${one[@]}" --fast
once "$err" "wezk-mpi: unknown option --fast"
run 1 -n 2 "$WEZK_MPI" prove "$key" "$multiplier/witness.wtns" to/p to/p
once "$err" "writing it would replace"

# ---- A failure on any rank ends the job, and leaves no file ----

witness wrong.wtns 2 3 7
refuses 1 "breaks constraint 0" -n 3 "$WEZK_MPI" prove "$key" wrong.wtns to/{p,q} \
    --r1cs "$multiplier/circuit.r1cs"
refuses 1 "rank 2: there is no adapter 99" -n 2 "${one[@]}" : -n 1 "${one[@]}" --device gpu:99
refuses 1 "rank 0: there is no adapter 99" -n 1 "${one[@]}" --device gpu:99 : -n 2 "${one[@]}"
other_key=$multiplier/circuit_0000.zkey
refuses 1 "rank 1: $other_key: it is not the key that rank 0 has" -n 1 "${one[@]}" : \
    -n 1 "$WEZK_MPI" prove "$other_key" "$multiplier/witness.wtns"
refuses 1 "rank 1: wrong.wtns: it is not the witness that rank 0 has" -n 1 "${one[@]}" : \
    -n 1 "$WEZK_MPI" prove "$key" wrong.wtns

# Rank 1 is killed once it has its share of the key and asks for the witness, which is a pipe.
mkfifo stuck
{ exec 3>stuck && kill -KILL "$(cat pid)"; } &
# shellcheck disable=SC2016
refuses 137 "rank 1" -n 1 "${one[@]}" : \
    -n 1 bash -c 'echo $$ >pid && exec "$@"' - "$WEZK_MPI" prove "$key" stuck
holds to

# ---- Batches ----

witnesses in 20
batch=("$WEZK_MPI" prove "$key" --batch in out)
for ranks in 1 2 3; do
    rm -rf out
    run 0 -n $ranks "${batch[@]}" --verbose
    once "$out" "20 proved, 0 kept, 0 failed"
    [ "$(grep -c 'proved in' "$err")" = $ranks ] || fail "not every rank worked"
    all_proved out 20
done

rm out/{3,17}.proof.json
cp wrong.wtns in/10b.wtns
refuses 1 "in/10b.wtns with $key: the proof does not verify" -n 3 "${batch[@]}"
once "$out" "2 proved, 18 kept, 1 failed"
all_proved out 20
rm -r in/10b.wtns out

refuses 1 "not the key that rank 0 has" -n 1 "${batch[@]}" : \
    -n 1 "$WEZK_MPI" prove "$other_key" --batch in out
refuses 1 "rank 1: to: it is not the folder that rank 0 writes to" -n 1 "${batch[@]}" : \
    -n 1 "$WEZK_MPI" prove "$key" --batch in to
holds out
holds to

refuses 1 "No space left" -n 2 "${batch[@]}" : -n 1 env "${shim[@]}" SHIM_FULL_AT_SYNC=1 "${batch[@]}"
contains "$err" "the batch stopped"
rm -r out
refuses 137 "rank 1" -n 1 "${batch[@]}" : -n 1 env "${shim[@]}" SHIM_KILL_AT_SYNC=1 "${batch[@]}"
if compgen -G 'out/.wezk*'; then fail "a kill left a draft"; fi
run 0 -n 3 "${batch[@]}"
all_proved out 20
refuses 2 "every rank or to none" -n 1 "${one[@]}" : -n 1 "${batch[@]}"

# ---- From inputs ----

mkdir inputs
for n in $(seq 30); do echo "{\"a\": $n, \"b\": 2}" >"inputs/$n.json"; done
calculator=(--wasm "$data/../../../examples/factors/circuit.wasm")
run 0 -n 3 "$WEZK_MPI" prove "$key" --batch inputs computed "${calculator[@]}"
contains "$out" "30 proved, 0 kept, 0 failed"
all_proved computed 30
run 0 -n 2 "$WEZK_MPI" prove "$key" inputs/7.json seven.{proof,public}.json "${calculator[@]}"
proves seven 14
