# shellcheck shell=bash
# Put the test card in place of the machine's GPUs. Its kernels are kept short, since it is slow to
# compile them, and `auto` tries it however small the job.
export VK_DRIVER_FILES=$WEZK_TOOLS/cards.driver.json RUST_BACKTRACE=0
# shellcheck disable=SC2034
eager=(--tune "eager=1,tier=2,unroll=1,workgroup-size=64" --verbose)
