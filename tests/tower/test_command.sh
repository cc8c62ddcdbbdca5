#!/usr/bin/env bash
# wezk tower and wezk bench tower.
# shellcheck source=tests/support/support.sh
. support/support.sh

# prints VALUE ARGUMENTS...
prints() {
    local expected=$1
    shift
    run 0 tower "$@"
    [ "$(cat "$out")" = "$expected" ] || fail "tower $* did not print $expected"
}

for engine in "${engines[@]}"; do
    read -ra options <<<"$engine"
    prints 0x0a mul 0x14 0x15 --bits 8 "${options[@]}"
    prints 0x5c --basis binius --bits=8 "${options[@]}" mul 20 21
done
prints 0x71c77d0ef869195a559721102420d016 \
    mul 0xf31223322755a4797859382795323434 0XD3473493847943875934759322048438
prints 0xfffffffffffffffffffffffffffffffe add 340282366920938463463374607431768211455 1
prints 0x1 mul 1 0x0001 --bits 1
prints 0x0013 add 017 2 --bits 16
prints 0x1f square 0x15 --bits 8
prints 0x1f frobenius 0x15 --bits 8
prints 0x18 frobenius 0x15 1031 --bits 8
prints 0x8b inv 0x15 --bits 8
prints 0x8b pow 0x15 254 --bits 8
prints 0x1 pow 0 0 --bits 2
prints 0x1418 convert 0x100 --bits 16
prints 0x0100 convert 0x1418 --bits 16 --basis binius
prints 0x00000004000000030000000200000041 eval 'F2_128(f2_8_mul(16u, 16u), 2u, 3u, 4u)' --basis binius

refuses 1 "zero has no inverse" tower inv 0
prints 0x00000001000000010000000100000001 eval 'vec4(f2_8_mul(2u, 3u))'
refuses 1 "expression, line 1, column 1: " tower eval nope
refuses 2 "does not fit in 8 bits" tower add 1 256 --bits 8
refuses 2 "does not fit in 128 bits" tower square 340282366920938463463374607431768211456
for number in ff 0x "" 1.5; do refuses 2 "is not a number" tower square "$number"; done
refuses 2 "--bits takes" tower square 1 --bits 12
refuses 2 "--basis takes kuro or binius" tower square 1 --basis kuro-shader
refuses 2 "tower has no 'divide'" tower divide 1 2
refuses 2 "too few arguments" tower mul 1
refuses 2 "unexpected argument" tower inv 1 2

for device in cpu gpu; do
    run 0 bench tower --device $device --bits 4 --log-n 6 --json
    contains "$out" '"mul_billion_per_s"'
    contains "$out" '"inner_product_gb_per_s"'
done
