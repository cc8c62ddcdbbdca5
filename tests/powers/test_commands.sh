#!/usr/bin/env bash
# The powersoftau commands: snarkjs's bytes, hashes and spellings, and what they refuse.
# shellcheck source=tests/support/support.sh
. support/support.sh
export WEZK_DEVICE=cpu
data=$PWD/data/ceremony
beacon=0102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f

# printed TITLE: the hash that the last command printed under this title, in one piece.
printed() {
    grep -m1 -A4 -xF -- "$1" "$out" | tail -n 4 | tr -d ' \t\n'
}

# hash_is TITLE FILE
hash_is() {
    [ "$(printed "$1")  -" = "$(b2sum <"$2")" ] || fail "'$1' is not the hash of $2"
}

# ---- Every step that is not random gives snarkjs's file ----

# repeat CURVE OPTION...
repeat() {
    local curve=$1 theirs=$data/$1 file
    shift
    cd "$(mktemp -d -p "$work")"
    run 0 powersoftau new "$curve" 3 pot0.ptau "$@"
    run 0 powersoftau export challenge "$theirs/pot1.ptau" "$@"
    hash_is "New Challenge Hash: " challenge
    run 0 powersoftau import response "$theirs"/{pot1.ptau,response} pot2.ptau -n=Zoë "$@"
    hash_is "Contribution Response Hash imported: " "$theirs/response"
    run 0 ptir "$theirs"/{pot1.ptau,response} pot2_nopoints.ptau --name=Zoë -nopoints -nocheck "$@"
    run 0 powersoftau beacon pot2.ptau pot3.ptau $beacon 10 "-name=Final beacon" "$@"
    run 0 ptb pot0.ptau beacon_only.ptau 0xC0FFEE 11 "$@"
    run 0 powersoftau prepare phase2 pot3.ptau final.ptau "$@"
    run 0 powersoftau truncate final.ptau "$@"
    for file in challenge {pot{0,2,2_nopoints,3},beacon_only,final{,_01,_02}}.ptau; do
        cmp "$file" "$theirs/$file"
    done
    run 0 powersoftau verify final.ptau "$@"
    [ "$(tail -n 1 "$out")" = "Powers of Tau Ok!" ] || fail "the closing line"
    [ ! -s "$err" ] || fail "a sound file needs no warning"
}

for curve in bn254 bls12381; do
    repeat $curve
    repeat $curve --tune slice-log=3 --threads 3
    for file in "$data/$curve"/{pot1,pot2,final_01,final_02}.ptau; do run 0 ptv "$file"; done
done
contains "$out" "Contribution #2: Zoë"
contains "$out" "Beacon generator: $beacon"
contains "$out" "Beacon iterations Exp: 10"

# ---- The layout of 2020, and the top block that snarkjs's `convert` repeats ----

theirs=$data/bn254
cd "$work"
run 0 ptv "$theirs/final_2020.ptau"
for file in final_2020 final; do
    run 0 powersoftau convert "$theirs/$file.ptau" "converted-$file.ptau"
    cmp "converted-$file.ptau" "$theirs/final.ptau"
done
cp "$theirs/final_2020.ptau" old.ptau
run 0 ptt old.ptau
cmp old_02.ptau "$theirs/final_02.ptau"

# A truncated file remembers its ceremony's power, or it would no longer verify.
run 0 pt2 old_02.ptau again.ptau
run 0 info again.ptau
contains "$out" "cut down from power: 3"
run 0 ptv again.ptau
printf '\2' | dd of=again.ptau bs=1 seek=64 conv=notrunc status=none
refuses 1 "contribution 1 (Alice): it belongs to a larger ceremony than the header says" ptv again.ptau

# ---- Our own contributions ----

run 0 ptn BN-254 2
first=$(printed "First Contribution Hash:")
run 0 powersoftau contribute powersOfTau2_0000.ptau a.ptau -e=same -n=Ann
response=$(printed "Contribution Response Hash imported: ") next=$(printed "Next Challenge Hash: ")
run 0 ptc powersOfTau2_0000.ptau twin.ptau --entropy same -n=Ann
! cmp -s a.ptau twin.ptau || fail "-e must not make a contribution repeatable"
run 0 ptv a.ptau
contains "$err" "needs \`wezk powersoftau prepare phase2\`"
[ "$(printed "Response Hash:") $(printed "Next Challenge: ") $(printed "Challenge Hash:")" = \
    "$response $next $first" ] || fail "verify lists other hashes than contribute printed"

# With no terminal nothing is asked, even if standard input never ends.
mkfifo silence
exec 3<>silence
run 0 ptec a.ptau round.2
run 0 powersoftau challenge contribute bn128 round.2 <&3
[ "$(printed "Claimed Previous Response Hash: ")" = "$response" ] || fail "the previous response"
hash_is "Current Challenge Hash: " round.2
hash_is "Contribution Response Hash: " round.response

# Imports without points make a chain that ends in the same file.
run 0 ptir a.ptau round.response b.ptau
run 0 ptir a.ptau round.response b-bare.ptau --nopoints
run 0 ptec b.ptau third
run 0 ptcc bn128 third third.out -e=x
run 0 ptir b.ptau third.out c.ptau
run 0 ptir b-bare.ptau third.out c-again.ptau
cmp c.ptau c-again.ptau
refuses 1 "it has no points" ptc b-bare.ptau d.ptau
refuses 1 "round.response: it answers an old challenge, which contribution 2 has" ptir c.ptau round.response d.ptau

# A name stays text, and a file on standard output stays apart from the hashes.
"$WEZK" ptc c.ptau /dev/stdout -n=$'x\nPowers of Tau Ok!\e[2J\xc2\x9b' 2>"$err" | cat >piped.ptau
contains "$err" "Next Challenge Hash"
run 0 ptv piped.ptau
contains "$out" "Contribution #4: x?Powers of Tau Ok!?[2J??"
# So does one that was changed in the file, in the list and in a message alike.
rename_alice() {
    cat "$1" >renamed.ptau
    printf '%b' "$2" | dd of=renamed.ptau bs=1 conv=notrunc status=none \
        seek="$(LC_ALL=C grep -obUa Alice "$1" | cut -d: -f1)"
}
for pair in 'Jos\xc3\xa9=José' '\x9b2J\0x=?2J?x' 'a\xe2\x80\xaeb=a???b' 'ab\xff\xe2\x80=ab???'; do
    rename_alice "$theirs/pot1.ptau" "${pair%=*}"
    run 0 ptv renamed.ptau
    contains "$out" "Contribution #1: ${pair#*=}"
    rename_alice "$theirs/reject/alpha-chain.ptau" "${pair%=*}"
    refuses 1 "contribution 1 (${pair#*=}): its alpha" ptv renamed.ptau
done
refuses 1 "a??2J: No such file" ptv $'a\xc2\x9b2J'

run 0 ptv "$theirs/beacon_only.ptau"
contains "$err" "anyone can forge proofs"

# ---- Tampered files ----

declare -A causes=(
    [alpha-chain]="contribution 1 (Alice): its alpha in G1 is not the one before it times its secret"
    [alpha-tau]="the points of section 4 are not successive powers"
    [beacon]="contribution 1: its secrets are not those that its beacon gives"
    [beta-g2]="contribution 1 (Alice): its beta in G2 is not the one before"
    [beta-tau]="the points of section 5 are not successive powers"
    [challenge-hash]="contribution 1 (Alice): its next challenge hash is not that of the points"
    [g1-subgroup]="point 5 of section 2 is not in the prime-order subgroup"
    [g2-subgroup]="point 5 of section 3 is not in the prime-order subgroup"
    [hash-state]="contribution 1 (Alice): its response hash is not that of the points"
    [kind-7]="contribution 1: its record is of the unknown kind 7"
    [lagrange]="the Lagrange points in section 14 for a domain of 2^1 do not match section 4"
    [off-curve]="point 5 of section 2 is not on the curve"
    [proof]="contribution 1: its proof of knowledge of alpha does not hold"
    [secret-one]="after contribution 1 its tau in G1 is 1"
    [secret-zero]="contribution 1: its alpha in G1 is the point at infinity"
    [section-15-missing]="section 15 is missing"
    [section-6-long]="section 6 has 256 bytes"
    [tau-g1]="the points of section 2 are not successive powers"
    [tau-g2]="the points of section 3 are not successive powers"
    [top-block]="the Lagrange points in section 12 for a domain of 2^2 do not match section 2"
    [x-plus-q]="point 5 of section 2 has a coordinate that is not below"
)
for file in "$data"/*/reject/*.ptau; do
    name=$(basename "$file" .ptau)
    refuses 1 "$file: ${causes[$name]}" ptv "$file"
    [ ! -s "$out" ] || fail "a refused file lists no contributions"
    case $name in proof | alpha-chain | *-tau | tau-* | *-subgroup | off-curve | x-plus-q)
        refuses 1 "$file: ${causes[$name]}" ptc "$file" d.ptau
        refuses 1 "$file: ${causes[$name]}" pt2 "$file" d.ptau
        ;;
    esac
done
refuses 1 "${causes[lagrange]}" ptcv "$theirs/reject/lagrange.ptau" d.ptau
refuses 1 "do not give the challenge hash" ptec "$theirs/reject/challenge-hash.ptau" d
refuses 1 "other-challenge.response: it answers another challenge" \
    ptir "$theirs"/{pot1.ptau,reject/other-challenge.response} d.ptau
refuses 1 "point.response: the points of tau's list in G1 are not successive powers" \
    ptir "$theirs"/{pot1.ptau,reject/point.response} d.ptau -nopoints
refuses 1 "it has no contribution" ptv "$theirs/pot0.ptau"

# ---- Mistakes ----

refuses 2 "'powersoftau prepare' is only the start of a command" powersoftau prepare a.ptau d.ptau
refuses 2 "the curve is bn128 (or bn254) or bls12381, not 'pallas'" ptn pallas 3
for power in 0 29 3x; do refuses 2 "the power is a number from 1 to 28" ptn bn128 $power; done
for hex in "" abc 0x xy "$(printf 'ab%.0s' {0..255})"; do
    refuses 2 "a beacon is 1 to 255 bytes" ptb a.ptau d.ptau "$hex" 10
done
for exponent in 9 43 ten; do refuses 2 "exponent is a number from 10 to 42" ptb a.ptau d.ptau 00 $exponent; done
refuses 1 "the name is not UTF-8" ptc a.ptau d.ptau -n=$'Zo\xeb!'
refuses 1 "it was cut down from power 3" ptc old_02.ptau d.ptau
refuses 1 "it was cut down from power 3" ptec old_02.ptau d
refuses 1 "it is not prepared" ptt a.ptau
refuses 1 "there is none below it" ptt old_01.ptau
refuses 1 "expected a challenge for bls12-381, but this has the size of a challenge for bn254" ptcc bls12381 third d
refuses 1 "expected a challenge for bn254, but this is powers of tau" ptcc bn128 a.ptau d
refuses 1 "at power 2, but this has the size of a response for bn254 at power 3" ptir a.ptau "$theirs/response" d.ptau
head -c -1 third.out >short
refuses 1 "was it copied whole?" ptir b.ptau short d.ptau
refuses 1 "missing/d.ptau: No such file" ptc a.ptau missing/d.ptau
if [ -e d.ptau ] || [ -e d ]; then fail "a refused command left a file"; fi

# ---- What cannot be made again is not replaced ----

refuses 1 "which this command also uses" ptc a.ptau a.ptau --force
refuses 1 "has contributions that cannot be made again" ptn bn128 1 a.ptau
refuses 1 "would replace a ceremony's response, which cannot be made again" ptcc bn128 third third.out
rm old_01.ptau
refuses 1 "old_02.ptau: writing it would replace" ptt old.ptau
[ ! -e old_01.ptau ] || fail "truncate wrote a file before it refused another"
run 0 ptt old.ptau --force
