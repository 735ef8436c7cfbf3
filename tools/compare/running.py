"""Runs calls through an interpreter, in batches that survive a crash or a hang."""

import hashlib
import os
import resource
import select
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path

PROBE = Path(__file__).with_name("probe.R").read_text(encoding="utf-8")
MARK = "\n\x01"
BATCH = 2000
START = 120  # seconds, for a busy machine
MEMORY_BYTES = 2 << 30
OUTPUT_BYTES = 32 << 20
SETTINGS = {
    "LC_ALL": "C.UTF-8",
    "TZ": "UTC",
    "OPENBLAS_NUM_THREADS": "1",
    "VECR_THREADS": "1",
    "VECR_BACKEND": "cpu",
    "RUST_BACKTRACE": "0",
}


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def transcript(command: Sequence[str], calls: Sequence[str], patience: float, probe: str) -> tuple[str, str]:
    """All that one process wrote, and why it stopped if that was early."""
    with tempfile.TemporaryDirectory() as scratch:
        # The calls are apart from the script, so that one that reads the console cannot take those after it.
        Path(scratch, "calls.R").write_text("\n".join(calls), encoding="utf-8")
        # The probe notes every warning. This quiets vecr's remarks on spare arguments, which no script can see.
        script = probe + 'options(warn = -1)\ninvisible(lapply(parse("calls.R"), .probe))\n'
        Path(scratch, "probe.R").write_text(script, encoding="utf-8")
        with subprocess.Popen(
            [*command, "probe.R"],
            cwd=scratch,
            env={**os.environ, **SETTINGS, "HOME": scratch, "TMPDIR": scratch},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            preexec_fn=cap_memory,  # noqa: PLW1509 (this program has no threads)
        ) as process:
            assert process.stdout
            output, ending = bytearray(), "hang"
            while (
                len(output) < OUTPUT_BYTES and select.select([process.stdout], [], [], patience if output else START)[0]
            ):
                if not (chunk := os.read(process.stdout.fileno(), 1 << 16)):
                    ending = "crash"
                    break
                output += chunk
            process.kill()
    return output.decode(errors="replace"), ending


def answers(command: Sequence[str], calls: Sequence[str], patience: float, probe: str = PROBE) -> Iterator[str]:
    """What `.probe` wrote for each call. After a crash or a hang, a new process takes the next call."""
    done = 0
    while done < len(calls):
        output, ending = transcript(command, calls[done : done + BATCH], patience, probe)
        _, *reports = output.split(f"{MARK}begin\n")
        if not reports:
            raise RuntimeError(f"{command[0]} stopped before {calls[done]}:\n{output}")
        for report in reports:
            finished, end, _ = report.partition(f"{MARK}end\n")
            yield finished if end else f"{report[-500:]}{MARK}{ending}\t\n"
        done += len(reports)


def answers_of_gnu_r(calls: Sequence[str], cache: Path, patience: float) -> list[str]:
    """GNU R is asked each call once, until the probe changes."""
    cache.mkdir(parents=True, exist_ok=True)
    path = cache / f"{hashlib.sha256(PROBE.encode()).hexdigest()[:12]}.sqlite"
    with closing(sqlite3.connect(path, timeout=60)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS answers (call TEXT PRIMARY KEY, answer TEXT)")

        def stored(call: str) -> list[str]:
            return [answer for (answer,) in store.execute("SELECT answer FROM answers WHERE call = ?", [call])]

        new = [call for call in dict.fromkeys(calls) if not stored(call)]
        fresh = zip(new, answers(["Rscript", "--vanilla"], new, patience), strict=True)
        while rows := list(islice(fresh, BATCH)):
            with store:
                store.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?)", rows)
        return [stored(call)[0] for call in calls]
