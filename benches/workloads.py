"""Reads the workloads in this folder and times them in an R implementation.

A line `#### name` starts a workload, which sets up its input and defines `work()`.
"""

import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parent
HARNESS = """
.result <- work()
.best <- Inf
for (.batch in 1:3) {
  .calls <- 0
  .start <- proc.time()[[3]]
  repeat {
    for (.call in 0:(.calls %/% 4)) { .result <- work(); .calls <- .calls + 1 }
    .elapsed <- proc.time()[[3]] - .start
    if (.elapsed >= BATCH_SECONDS) break
  }
  .best <- min(.best, .elapsed / .calls)
}
cat(sprintf("%.6g %.15g", .best, sum(abs(.result), na.rm = TRUE)))
"""


class Timing(NamedTuple):
    seconds: float
    """For one call: the best of three batches, after a warm-up call."""
    checksum: float


def read(file: str) -> dict[str, str]:
    """The code of each workload, by name."""
    _, *parts = re.split(r"^#### (.*)\n", (FOLDER / file).read_text(), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def measure(command: list[str], code: str, batch_seconds: float = 0.1) -> Timing:
    # Some workloads write files.
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "workload.R")
        script.write_text(f"set.seed(1)\n{code}\n{HARNESS.replace('BATCH_SECONDS', str(batch_seconds))}")
        return Timing(*map(float, subprocess.check_output([*command, script], cwd=scratch, text=True).split()))
