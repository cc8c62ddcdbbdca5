#!/usr/bin/env bash
# A file of the wrong kind is named for what it is, whichever operand it stands for.
# shellcheck source=tests/support/support.sh
. support/support.sh
export WEZK_DEVICE=cpu
small=$PWD/data/groth16/multiplier-bn254
powers=$PWD/data/groth16/ptau/bn254_8.ptau
cd "$work"
key=$small/circuit.zkey witness=$small/witness.wtns circuit=$small/circuit.r1cs

# is TEXT: `file` is called that in every place.
is() {
    local text="but this is $1"
    refuses 1 "$text" prove file "$witness" p q
    refuses 1 "$text" prove "$key" file p q
    refuses 1 "$text" prove "$key" "$witness" p q --r1cs file
    refuses 1 "$text" verify file "$small"/{public,proof}.json
    refuses 1 "$text" verify "$key" file "$small/proof.json"
    refuses 1 "$text" verify "$key" "$small/public.json" file
    refuses 1 "$text" setup file "$powers" k
    refuses 1 "$text" setup "$circuit" file k
    refuses 1 "$text" check "$circuit" file
    refuses 1 "$text" info file
    refuses 1 "$text" fft file out
    contains "$err" "wezk: file: expected"
}

gzip -c "$key" >file && is "gzip data, which must be unpacked"
cp "$key" zkey && tar cf file zkey && is "a tar archive"
printf 'BZh91AY&SY' >file && is "bzip2 data"
printf '\xfd7zXZ\0\0' >file && is "xz data"
printf '\x28\xb5\x2f\xfd' >file && is "zstd data"
printf 'PK\3\4' >file && is "a zip archive"
printf '7z\xbc\xaf\x27\x1c' >file && is "a 7z archive"
printf '\xef\xbb\xbf\n<!DOCTYPE html>' >file && is "a web page"
echo 'version https://git-lfs.github.com/spec/v1' >file && is "a Git LFS pointer"
{ printf zkyb && tail -c +5 "$key"; } >file && is "one section of a chunked key"
tail -c +77 "$witness" >file && is "bare witness values"
{ echo '// SPDX' && cat "$small/circuit.circom"; } >file && is "circom source"
{ printf '\xff\xfe' && iconv -f latin1 -t UTF-16LE "$key"; } >file && is "a binary file that was damaged"
echo '404: Not Found' >file && is "15 bytes of text"
head -c 100 /dev/zero >file && is "100 bytes of binary data"
: >file && is empty

# Binary files after a trip through a text editor, git or a download as text.
for good in "$key" "$circuit" "$powers"; do
    iconv -f latin1 -t UTF-8 "$good" >file
    refuses 1 "damaged, perhaps by being handled as text" info file
done
LC_ALL=C sed 's/$/\r/' "$key" >file
refuses 1 "damaged, perhaps by being handled as text" info file
{ cat "$key" && echo; } >file
run 0 info file
