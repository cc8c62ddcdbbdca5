#!/usr/bin/env bash
# wezk hemera, beyond the cases that upstream's vectors cover.
# shellcheck source=tests/support/support.sh
. support/support.sh
cd "$work"
export WEZK_DEVICE=cpu

root_of() {
    "$WEZK" hemera "$@" | cut -d' ' -f1
}

# prints TEXT: that was all of standard output.
prints() {
    [ "$(cat "$out")" = "$1" ] || fail "expected exactly '$1'"
}

seq 20000 >data
root=$(root_of data)

# ---- Every engine gives the same bytes, from a file and from a pipe.

run 0 hemera encode data -o expected
for engine in "${engines[@]}"; do
    read -ra options <<<"$engine"
    run 0 hemera "${options[@]}" data - < <(seq 20000)
    prints "$root  data"$'\n'"$root  -"
    run 0 hemera decode expected "$root" "${options[@]}" --gpu-memory 512K
    cmp "$out" data
done
run 0 --verbose hemera --gpu encode - -o piped < <(seq 20000)
contains "$err" "tier"
cmp piped expected

# ---- Paths

mkdir -p tree/b empty
touch tree/a tree/B tree/b/c tree/b.txt
ln -s ../data tree/link
run 0 hemera tree/ empty
[ "$(cut -d' ' -f3 "$out" | xargs)" = "tree/B tree/a tree/b/c tree/b.txt tree/link" ] || fail order
contains "$out" "$root  tree/link"
run 0 hemera -- tree
contains "$out" "  tree/b/c"
refuses 1 "absent: No such file" hemera data absent data
prints "$root  data"
ln -s .. tree/b/up
refuses 1 "tree/b/up: a link leads back" hemera ./tree
refuses 2 "unknown option --chek" hemera --chek data
refuses 2 "takes 64 or 32" hemera --profile 16 data
refuses 2 "unknown option -o" hemera data -o out
refuses 2 "sparse takes" hemera sparse insert

# ---- Sums

mkdir odd
names=('two  spaces' ' leading' 'trailing ' $'new\nline' $'return\r' $'tab\t' 'back\slash'
    $'both\\n\n' $'\xff\xfe' 'ünï😀' '-' '-o' '*')
for name in "${names[@]}"; do echo "$name" >"odd/$name"; done
(cd odd && "$WEZK" hemera -- ' leading' && cd .. && "$WEZK" hemera odd) >all
head -n 1 all >odd.sums
tail -n +2 all >sums
(cd odd && run 0 hemera --check ../odd.sums)
run 0 hemera verify sums
[ "$(grep -ac ': OK$' "$out")" = "${#names[@]}" ] || fail "not every name came back"
contains sums '  odd/back\slash'
echo changed >$'odd/new\nline'
refuses 1 "1 of ${#names[@]} lines failed" hemera --check sums
contains "$out" '\odd/new\nline: FAILED'

printf '\xef\xbb\xbf%s  data\r\n\r\n  %s   data  ' "${root^^}" "$root" >windows
run 0 hemera --check windows
prints $'data: OK\ndata: OK'
tr -d '\n' <windows >returns
run 0 hemera --check returns
prints $'data: OK\ndata: OK'
for order in LE BE; do
    { printf '\xef\xbb\xbf' && "$WEZK" hemera 'odd/ünï😀'; } |
        iconv -f UTF-8 -t "UTF-16$order" >wide
    run 0 hemera --check wide
    prints 'odd/ünï😀: OK'
done

printf '%s\n' nonsense "$root  absent" "\\$root  bad\\q" "${root:2}  data" "$root  data" >mixed
refuses 1 "4 of 5 lines failed" hemera verify mixed
contains "$err" "mixed: line 1 is malformed"
contains "$err" "mixed: line 3 has a malformed escape"
if grep nonsense "$err"; then fail "a line that may be secret was quoted"; fi
prints $'data: FAILED\ndata: OK'
refuses 1 "other --profile" hemera --profile 32 verify data "$root"
refuses 1 "nothing to check" hemera --check /dev/null
refuses 1 "not a text file" hemera --check expected
gzip -c data >packed
refuses 1 "expected a text file, but this is gzip data" hemera --check packed
refuses 1 "this is gzip data" hemera decode packed "$root"
refuses 1 "Is a directory" hemera verify odd "$root"

# ---- A damaged stream leaves no output, and an older file as it was.

run 0 hemera decode expected "$root" -o copy
prints "expected: OK → copy"
cmp copy data
head -c -1 expected >truncated
{ cat truncated && printf x; } >damaged
mkdir target
for fault in truncated damaged; do
    refuses 1 "$fault: ${fault/damaged/mismatch}" hemera decode "$fault" "$root" -o target/new
    refuses 1 "$fault: " hemera decode "$fault" "$root" -o copy
    refuses 1 "$fault: " hemera decode "$fault" "$root" --tune slice-log=3
    prints ""
done
[ -z "$(ls -A target)" ] || fail "a file was left behind"
cmp copy data
refuses 1 "mismatch" hemera decode expected "$(root_of sums)"
refuses 1 "must have 128 hex digits, not 3" hemera decode expected abc
TMPDIR=absent refuses 1 "set TMPDIR" hemera decode expected "$root"
refuses 1 "absent/out: No such file" hemera encode data -o absent/out

# ---- Standard output as -o gets the data alone, and only once all of it has been checked.

for name in - /dev/stdout /dev/fd/1; do
    run 0 hemera encode data -o $name
    cmp "$out" expected
    contains "$err" "$root  $name"
    "$WEZK" hemera outboard data -o $name 2>/dev/null | cmp - <(cat "$("$WEZK" hemera outboard data | cut -d' ' -f3)")
    "$WEZK" hemera decode expected "$root" -o $name 2>"$err" | cmp - data
    contains "$err" "expected: OK"
    refuses 1 "truncated: " hemera decode truncated "$root" -o $name --tune slice-log=3
    prints ""
done

# ---- Files that misstate their size, and standard input that is already under way

if [ -f /proc/version ]; then
    cat /proc/version >version
    for form in "encode -o -" tree prove; do
        read -ra words <<<"$form"
        run 0 hemera "${words[@]}" /proc/version
        "$WEZK" hemera "${words[@]}" version 2>/dev/null | sed 's#^file: #&/proc/#' | cmp - "$out"
    done
fi
{ printf 'skip!' && cat data; } >prefixed
# after_prefix ARGUMENTS...: run wezk with standard input five bytes into that file.
after_prefix() {
    { dd bs=5 count=1 status=none >/dev/null && run 0 "$@"; } <prefixed
}
after_prefix hemera encode - -o -
cmp "$out" expected
after_prefix hemera prove -
contains "$out" "root: $root"
"$WEZK" hemera prove-batch data 0 26 >proof
after_prefix hemera verify-batch - proof

# ---- A walk leaves out what may never end, and what it is writing.

mkdir walked
cp data walked
mkfifo walked/pipe
ln -s /dev/zero walked/zeros
timeout 20 "$WEZK" hemera walked >walked/sums 2>"$err" || fail "the walk failed"
[ "$(cat walked/sums)" = "$root  walked/data" ] || fail "the walk listed $(cat walked/sums)"
for name in pipe zeros sums; do contains "$err" "walked/$name: left out"; done

# ---- Keys

refuses 1 "not a hex digit" hemera keyed-hash "${root:1}g" data
key=$(root_of derive-key -- -x - <data)
run 0 hemera derive-key -x data
prints "$key  data"

# ---- Proofs

refuses 1 "[1..3) is not a node of a tree of 27 chunks" hemera prove data 1:3
refuses 1 "not a chunk index" hemera prove data 18446744073709551616
refuses 1 "no chunk 27" hemera prove-batch data 27
run 0 hemera prove-batch data 26 3 4
cp "$out" proof
sed 's/$/ \r/; 1i a note' proof >edited
run 0 hemera verify-batch data edited
prints "verify-batch: OK"
head -c 20000 data >short
run 1 hemera verify-batch short proof
prints "verify-batch: FAILED"
for edit in "\$d" 's/\[3, 4/[4, 3/' 's/26\]/99999999999999999]/' 's/chunks: 27/chunks: 0/'; do
    sed "$edit" proof >edited
    run 1 hemera verify-batch data edited
    prints "verify-batch: FAILED"
done
sed 1d proof >edited
refuses 1 "no 'root:' line" hemera verify-batch data edited
sed 's/\[3, 4, 26\]/[3,]/' proof >edited
refuses 1 "not a list of numbers" hemera verify-batch data edited

zeros=$(printf '0%.0s' {1..64})
printf 'key: %s\nbitmask: %s\nsiblings: 0\n' "$zeros" "$zeros" >absence
empty=$("$WEZK" hemera sparse sentinel 9 | sed -n 's/root sentinel: //p')
run 0 hemera sparse verify absence "$empty" --depth 9
prints "sparse verify (non-inclusion): OK"
run 1 hemera sparse verify absence "$empty"
run 1 hemera sparse verify absence "$empty" --depth 9 --value data
prints "sparse verify: FAILED"
refuses 1 "from 1 to 256, not 257" hemera sparse sentinel 257

# One of upstream's sparse proofs: the bytes 0 to 4 under the zero key, in a tree of depth 1.
printf '\0\1\2\3\4' >value
printf 'key: %s\nbitmask: 01%s\n  [0] %s\n' "$zeros" "${zeros:2}" "${zeros//0/f}" >presence
run 0 hemera --profile 32 sparse verify presence --value value --depth 1 \
    c6e8fa2f1849b6d597a4e7531f8508c84a56246dc1a672bc601e47a0d76dce11
prints "sparse verify (inclusion): OK"

run 0 bench hemera --log-n 13 --json
contains "$out" '"root_mb_per_s": '
