#!/usr/bin/env bash
# Other people's files: each folder of third-party/ has a `cmd` that must pass, and each of the
# folder that WEZK_CASES names has one whose outcome is checked here.
# shellcheck source=tests/support/support.sh
. support/support.sh
full=$PWD/data/groth16/poly-bn254/circuit.r1cs
mkdir "$work/bin"
# shellcheck disable=SC2016
printf '#!/usr/bin/env bash\n[[ $1 != verify ]] || exec "$WEZK" "$@" ${ALLOW:-}\nexec "$WEZK" "$@"\n' >"$work/bin/wezk"
chmod +x "$work/bin/wezk"
export PATH=$work/bin:$PATH T=$work

for folder in "$WEZK_FIXTURES"/third-party/*/; do
    cd "$folder"
    if bash cmd >"$out" 2>"$err"; then continue; fi
    contains "$err" "anyone can forge proofs"
    echo "$folder needs --insecure"
    ALLOW=--insecure bash cmd >"$out" 2>"$err" || fail "$folder"
done
refuses 1 "only public beacons" export vkey "$WEZK_FIXTURES/third-party/darkforest-whitelist/whitelist.zkey" "$work/vkey"

[ -n "${WEZK_CASES:-}" ] || exit 0

# says CASE STATUS TEXT...: its last command has that status, and lines say these texts, in order.
says() {
    cp -r "$WEZK_CASES/$1" "$work/$1"
    chmod -R u+w "$work/$1"
    cd "$work/$1"
    local status=0 pattern
    bash cmd >"$out" 2>&1 || status=$?
    [ "$status" = "$2" ] || fail "$1 exited with $status"
    pattern=$(printf '%s.*' "${@:3}")
    [[ $(cat "$out") =~ $pattern ]] || fail "$1 did not say $pattern"
}

says chunked-zkey 1 "one section of a chunked key; the whole .zkey is needed"
says custom-gates 1 "constraints: " "custom gates: used" "it uses custom gates"
says foreign-json 1 "gnark.proof.json: pi_a is missing" "zokrates.proof.json: pi_a is missing" \
    'wrapped.proof.json: .* under "proof"' "gnark.vk.json: vk_alpha_1 is missing" \
    "zokrates.vk.json: vk_alpha_1 is missing" "this is a verifying key"
says headerless-witness 1 "bare witness values" "without the .wtns header"
says key-read-as-text 1 "utf8.zkey: it is damaged, perhaps by being handled as text" \
    "crlf.zkey: it is damaged, perhaps by being handled as text"
says proof-protocol-groth 0 OK
says vkey-snarkjs-0.1 1 "a Groth16 key in the layout of snarkjs 0.1"
says ptau-2020-layout 0 "until it has a contribution"
snarkjs groth16 setup circuit.r1cs old.ptau theirs.zkey >/dev/null
cmp out.zkey theirs.zkey

# A circuit of the old file's own power needs the points that converting it adds, once or twice.
refuses 1 "layout of 2020" setup "$full" old.ptau ours.zkey
snarkjs powersoftau convert old.ptau once.ptau >/dev/null
snarkjs powersoftau convert once.ptau twice.ptau >/dev/null
snarkjs groth16 setup "$full" once.ptau theirs.zkey >/dev/null
for powers in once twice; do
    run 0 setup "$full" $powers.ptau ours.zkey
    cmp ours.zkey theirs.zkey
done
