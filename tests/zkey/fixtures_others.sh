#!/usr/bin/env bash
# Other people's ceremonies: their contributions hold, and their keys still prove after one of ours.
# shellcheck source=tests/support/support.sh
. support/support.sh
cd "$work"

for key in "$WEZK_FIXTURES"/{semaphore20-bn254,rapidsnark-testdata,third-party/*}/*.zkey; do
    run 0 zkey contribute "$key" next.zkey --force --device cpu
    run 0 prove next.zkey "${key%/*}/witness.wtns" --device cpu
done
