#!/usr/bin/env bash
# wezk-server proves from inputs, outlives its prover and stops cleanly. `make check-server` has more.
# shellcheck source=tests/cli/common.sh
. cli/common.sh
mkdir circuits
cp "$key" circuits/factors.zkey
cp "$data/../../../examples/factors/circuit.wasm" circuits/factors.wasm

coproc server { exec "$WEZK-server" circuits --listen 127.0.0.1:0 2>&1; }
pid=$!
trap 'kill "$pid" 2>/dev/null || true; rm -rf "$work"' EXIT
exec {log}<&"${server[0]}"

# awaits PATTERN: the next line of the log that matches, in BASH_REMATCH.
awaits() {
    local line=
    until [[ $line =~ $1 ]]; do read -r -t 60 -u "$log" line || fail "no '$1' after '$line'"; done
}

# posts PATH BODY STATUS TEXT: the answer has that status and that text.
posts() {
    exec {socket}<>"/dev/tcp/127.0.0.1/$port"
    printf '%s\r\n' "POST $1 HTTP/1.1" "Host: localhost" "Content-Type: application/json" \
        "Content-Length: $((${#2} + 2))" "Connection: close" "" "$2" >&"$socket"
    cat <&"$socket" >"$out"
    contains "$out" "HTTP/1.1 $3"
    contains "$out" "$4"
}

touch "$out" "$err"
awaits 'prover ([0-9]+) is ready' && prover=${BASH_REMATCH[1]}
awaits 'listening on http://127.0.0.1:([0-9]+)' && port=${BASH_REMATCH[1]}
posts /circuits/factors/prove '{"a": 3, "b": 11}' 200 '"publicSignals":["33"]'
claim=$(tail -n 1 "$out")
posts /circuits/factors/verify "$claim" 200 '{"valid":true}'
posts /circuits/factors/verify "${claim/\"33\"/\"34\"}" 422 invalid_proof
posts /circuits/factors/prove '{"a": 3}' 400 malformed

kill -KILL "$prover"
posts /circuits/factors/prove '{"a": 5, "b": 7}' 200 '"publicSignals":["35"]'
kill -TERM "$pid"
wait "$pid" || fail "it exited with $?"
