#!/usr/bin/env python3
"""Time vecr's OpenCL back end on resident vectors, beside CuPy and the GPU's copy bandwidth.

Needs a GPU with OpenCL and CuPy. Each row of vector.R that has 1e7 elements is scaled to --size. Its time is
the best of three batches of calls, after a warm-up call that builds the kernels and uploads the inputs.
"""

import argparse
import importlib
import math
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

import workloads

ROOT = workloads.FOLDER.parent
BATCH_SECONDS = 0.2

# CuPy is imported at run time, so that this file can be checked without it.
Array = Any


class Row(NamedTuple):
    """A workload as a CuPy user would write it."""

    bytes_per_element: int
    """The least that any implementation must read and write."""
    inputs: Callable[[], tuple[Array, ...]]
    work: Callable[..., Array]


def cupy_rows(cp: Any, size: int) -> dict[str, Row]:
    def uniform(low: float = 0, high: float = 1, count: int = size) -> Array:
        return cp.random.uniform(low, high, count)

    def one() -> tuple[Array]:
        return (uniform(),)

    def two() -> tuple[Array, Array]:
        return uniform(), uniform()

    def gappy() -> tuple[Array]:
        x = uniform()
        return (cp.where(x < 0.1, cp.nan, x),)

    def wide() -> tuple[Array]:
        return (uniform(-1000, 1000),)

    def integers(low: float, high: float) -> Callable[[], tuple[Array]]:
        return lambda: (uniform(low, high).astype(cp.int32),)

    def haversine(x: Array, y: Array) -> Array:
        a = cp.sin((x - 0.9) / 2) ** 2 + cp.cos(x) * math.cos(0.9) * cp.sin((y - 0.1) / 2) ** 2
        return 12742 * cp.arcsin(cp.sqrt(a))

    return {
        "sum": Row(8, one, cp.sum),
        "sum-na-rm": Row(8, gappy, cp.nansum),
        "max": Row(8, one, cp.max),
        "min-na-rm": Row(8, gappy, cp.nanmin),
        "sum-integer": Row(4, integers(0, 200), cp.sum),
        "modulo-double": Row(16, wide, lambda x: x % 7.5),
        "modulo-integer": Row(8, integers(-1e6, 1e6), lambda k: k % 7),
        "count-multiples": Row(4, integers(0, 1e6), lambda k: cp.count_nonzero((k % 3 == 0) | (k % 5 == 0))),
        "fractional-part": Row(16, wide, lambda x: x - cp.floor(x)),
        "axpy": Row(24, two, lambda x, y: 2.5 * x + y),
        "polynomial": Row(16, one, lambda x: ((0.25 * x + 0.75) * x - 1.5) * x - 2),
        "distance": Row(16, two, lambda x, y: cp.sqrt(cp.sum((x - y) ** 2))),
        "filtered-sum": Row(16, two, lambda x, y: cp.sum(x[y > 0.5])),
        "ifelse": Row(24, two, lambda x, y: cp.where(x > y, x - y, 0.5 * y)),
        "z-score": Row(24, one, lambda x: (x - x.mean()) / x.std(ddof=1)),
        "log-likelihood": Row(
            16, lambda: (uniform(-4, 4), cp.rint(uniform())), lambda x, y: cp.sum(y * x - cp.log(1 + cp.exp(x)))
        ),
        "haversine": Row(24, lambda: (uniform(-1.5, 1.5), uniform(-3, 3)), haversine),
        "power": Row(16, lambda: (uniform(0.5, 1.5),), lambda x: x**1.7),
        "complex": Row(16, lambda: (uniform(count=size // 2) + 1j * uniform(count=size // 2),), lambda z: z * z + z),
    }


def r_rows(size: int) -> dict[str, str]:
    rows = workloads.read("vector.R").items()
    return {name: code.replace("1e7", str(size)).replace("5e6", str(size // 2)) for name, code in rows}


def time_cupy(cp: Any, row: Row) -> tuple[float, float]:
    """Seconds per call, and the sum of the result's magnitudes."""
    inputs = row.inputs()
    checksum = float(cp.abs(row.work(*inputs)).sum())
    best = math.inf
    for _ in range(3):
        calls, start = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - start) < BATCH_SECONDS:
            row.work(*inputs)
            cp.cuda.runtime.deviceSynchronize()
            calls += 1
        best = min(best, elapsed / calls)
    del inputs
    cp.get_default_memory_pool().free_all_blocks()
    return best, checksum


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=float, default=1e8, help="elements per vector (default: 1e8)")
    parser.add_argument("--device", help="the OpenCL device, which should be the one CuPy uses")
    parser.add_argument("--vecr", help="the binary to time (default: build it with cargo)")
    options = parser.parse_args()
    size = int(options.size)

    try:
        cp = importlib.import_module("cupy")
    except ImportError as error:
        sys.exit(f"this benchmark needs CuPy: {error}")
    if not options.vecr:
        subprocess.check_call(["cargo", "build", "--release"], cwd=ROOT)
    command = [str(Path(options.vecr or ROOT / "target" / "release" / "vecr").resolve()), "--backend", "opencl"]
    command += ["--device", options.device] if options.device else []
    subprocess.check_call([command[0], "--devices"])

    copy_seconds, _ = time_cupy(cp, Row(16, lambda: (cp.ones(size),), cp.copy))
    bandwidth = 16 * size / copy_seconds
    print(f"copy bandwidth {bandwidth / 1e9:.0f} GB/s\n")

    shares, speedups, scripts = [], [], r_rows(size)
    for name, row in cupy_rows(cp, size).items():
        seconds, checksum = workloads.measure(command, scripts[name], BATCH_SECONDS)
        cupy_seconds, cupy_checksum = time_cupy(cp, row)
        # The two draw different random numbers, so their results agree only statistically.
        if not math.isclose(checksum, cupy_checksum, rel_tol=0.01):
            sys.exit(f"{name}: vecr gives {checksum}, CuPy {cupy_checksum}")
        shares.append(row.bytes_per_element * size / seconds / bandwidth)
        speedups.append(cupy_seconds / seconds)
        print(
            f"{name:16} {seconds * 1e3:8.3f} ms {shares[-1]:5.0%} of copy"
            f"   CuPy {cupy_seconds * 1e3:8.3f} ms {speedups[-1]:5.1f}x",
            flush=True,
        )
    print(f"\ngeometric means: {geometric_mean(shares):.0%} of copy bandwidth, {geometric_mean(speedups):.2f}x CuPy")
    return 0


if __name__ == "__main__":
    sys.exit(main())
