"""Time cuFFT, through CuPy, on the batches that `wezk bench fft` times on the device.

usage: python3 cufft.py LENGTH...
"""

import json
import statistics
import sys
import time

import cupy  # type: ignore[import-not-found]
from cupy.cuda import cufft  # type: ignore[import-not-found]

SAMPLES = 1 << 25
RUNS = 9


def median_ms(length: int, count: int) -> float:
    """Out of place, with the plan made beforehand and untimed inverses before each run."""
    parts = cupy.random.default_rng(length).random((count, 2 * length), cupy.float32)
    rows = (2 * parts - 1).view(cupy.complex64)
    out = cupy.empty_like(rows)
    plan = cufft.Plan1d(length, cufft.CUFFT_C2C, count)
    start, end = cupy.cuda.Event(), cupy.cuda.Event()
    times: list[float] = []
    for run in range(1 + RUNS):
        awake = time.monotonic() + (0.02 if run else 0.4)
        while time.monotonic() < awake:
            plan.fft(rows, out, cufft.CUFFT_INVERSE)
            cupy.cuda.Device().synchronize()
        plan.fft(rows, out, cufft.CUFFT_INVERSE)
        start.record()
        plan.fft(rows, out, cufft.CUFFT_FORWARD)
        end.record()
        end.synchronize()
        times.append(cupy.cuda.get_elapsed_time(start, end))
    if abs(out[-1, 0].get() - rows[-1].get().sum()) > 1e-4 * length**0.5:
        sys.exit(f"wrong result for length {length}")
    return statistics.median(times[1:])


def main() -> None:
    for length in map(int, sys.argv[1:]):
        count = max(SAMPLES // length, 1)
        ms = round(median_ms(length, count), 4)
        print(json.dumps({"length": length, "count": count, "on_device_ms": ms}))


if __name__ == "__main__":
    main()
