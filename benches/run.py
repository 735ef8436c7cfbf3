#!/usr/bin/env python3
"""Time every workload beside GNU R and five array libraries, and write docs/performance.md and its chart.

Needs Rscript on the path, and a Python with numpy, numexpr, polars, jax and numba.
"""

import json
import math
import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import workloads

ROOT = workloads.FOLDER.parent
RELEASE = ROOT / "target" / "release"
PAGE, CHART = ROOT / "docs" / "performance.md", ROOT / "docs" / "performance.svg"
MARKER = "<!-- benches/run.py writes the rest of this page. -->\n"
SECTIONS = {
    "vector.R": "Vector code",
    "vector-more.R": "Vector code that was not tuned for",
    "lengths.R": "By length",
    "scalar.R": "Scalar code",
    "scalar-more.R": "More scalar code",
    "scalar-untuned.R": "Scalar code that was not tuned for",
    "library.R": "Library functions",
    "library-untuned.R": "Library functions that were not tuned for",
    "data.R": "Data frames and files",
    "models.R": "Models",
    "times-and-tests.R": "Dates, tests and clustering",
}


class Row(NamedTuple):
    name: str
    code: str
    ours: float
    gnu_r: float
    peers: dict[str, float]

    @property
    def best_peer(self) -> tuple[str, float]:
        return min(self.peers.items(), key=lambda peer: peer[1])


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def measure(name: str, code: str, with_peers: bool) -> Row:
    ours = workloads.measure([str(RELEASE / "vecr"), "--backend", "cpu"], code)
    gnu_r = workloads.measure(["Rscript", "--vanilla"], code)
    if not math.isclose(ours.checksum, gnu_r.checksum, rel_tol=1e-10):
        sys.exit(f"{name}: vecr gives {ours.checksum}, GNU R {gnu_r.checksum}")
    print(f"{name}: {gnu_r.seconds / ours.seconds:.1f}x", file=sys.stderr)
    peers = json.loads(output(sys.executable, workloads.FOLDER / "peers.py", name)) if with_peers else {}
    return Row(name, code, ours.seconds, gnu_r.seconds, peers)


def bandwidth() -> tuple[float, float]:
    """Bytes a second on all cores: reading alone, and reading and writing."""
    report = output(RELEASE / "examples" / "throughput", "bandwidth")
    read, copy = re.findall(r"read ([\d.]+) GB/s, read and write ([\d.]+) GB/s", report)[-1]
    return float(read) * 1e9, float(copy) * 1e9


def share_of_bandwidth(row: Row, rates: tuple[float, float]) -> str:
    moved = re.search(r"# megabytes: (\d+) read, (\d+) written", row.code)
    if not moved:
        return ""
    read, written = (int(megabytes) * 1e6 for megabytes in moved.groups())
    return f"{(read + written) / row.ours / rates[written > 0]:.0%}"


def table(rows: list[Row], rates: tuple[float, float]) -> list[str]:
    def milliseconds(seconds: float) -> str:
        return f"{float(f'{seconds * 1e3:.3g}'):g}"

    def cells(row: Row) -> list[str]:
        common = [row.name, milliseconds(row.ours), milliseconds(row.gnu_r), f"{row.gnu_r / row.ours:.1f}x"]
        if not row.peers:
            return common
        peer, seconds = row.best_peer
        return [
            *common,
            f"{peer} {milliseconds(seconds)}",
            f"{seconds / row.ours:.1f}x",
            share_of_bandwidth(row, rates),
        ]

    head = ["Workload", "vecr, ms", "GNU R, ms", "Speed-up"]
    mean = ["**Geometric mean**", "", "", f"**{geometric_mean(row.gnu_r / row.ours for row in rows):.1f}x**"]
    if rows[0].peers:
        head += ["Fastest library, ms", "Speed-up", "Share of bandwidth"]
        mean += ["", f"**{geometric_mean(row.best_peer[1] / row.ours for row in rows):.1f}x**", ""]
    rule = ["---"] + ["--:"] * (len(head) - 1)
    return [f"| {' | '.join(line)} |" for line in [head, rule, *map(cells, rows), mean]]


def chart(rows: list[Row]) -> str:
    """A pair of bars for each row: vecr's speed-up over GNU R, and the fastest library's."""
    left, top, pitch, span = 130, 44, 26, 520
    scale = span / max(row.gnu_r / min(row.ours, row.best_peer[1]) for row in rows)
    ours, theirs = "#1f6feb", "#a8b1bb"

    def text(x: float, y: float, label: str, anchor: str = "start") -> str:
        return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{label}</text>'

    def bar(x: float, y: float, width: float, colour: str, label: str) -> str:
        shape = f'<rect x="{x}" y="{y}" width="{width:.1f}" height="10" fill="{colour}"/>'
        return shape + text(x + width + 4, y + 9, label)

    parts = [text(left, 14, "Times as fast as GNU R")]
    parts += [bar(left, 22, 10, ours, "vecr"), bar(left + 60, 22, 10, theirs, "the fastest array library")]
    for index, row in enumerate(sorted(rows, key=lambda row: row.ours / row.gnu_r)):
        y, (peer, seconds) = top + index * pitch, row.best_peer
        parts.append(text(left - 6, y + 14, row.name, "end"))
        parts.append(bar(left, y, scale * row.gnu_r / row.ours, ours, f"{row.gnu_r / row.ours:.0f}"))
        parts.append(bar(left, y + 11, scale * row.gnu_r / seconds, theirs, f"{row.gnu_r / seconds:.0f} {peer}"))
    size = f'width="{left + span + 70}" height="{top + len(rows) * pitch}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11">'
    return "\n".join([opening, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])


def machine(rates: tuple[float, float]) -> str:
    described = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", described.read_text() if described.exists() else "")
    plan = subprocess.run([RELEASE / "vecr", "--explain", "-e", "sum(1:1e4 / 2)"], capture_output=True, check=True)
    simd = re.findall(r"cpu \((\w+)", plan.stderr.decode())[0]
    gnu_r = output("Rscript", "-e", "cat(format(getRversion()))")
    return (
        f"{model.group(1) if model else platform.machine()}, {os.cpu_count()} cores, {simd}, {platform.system()}; "
        f"GNU R {gnu_r}. Plain loops on all cores read {rates[0] / 1e9:.1f} GB/s, and copy at {rates[1] / 1e9:.1f} GB/s."
    )


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--bins", "--example", "throughput"], cwd=ROOT, check=True)
    rates = bandwidth()
    page = [PAGE.read_text().partition(MARKER)[0] + MARKER, "## Hardware", "", machine(rates)]
    for file, title in SECTIONS.items():
        rows = [measure(name, code, file == "vector.R") for name, code in workloads.read(file).items()]
        page += ["", f"## {title}", "", f"The workloads are in `benches/{file}`.", ""]
        if rows[0].peers:
            CHART.write_text(chart(rows))
            page += [f"![Speed-up over GNU R on each workload]({CHART.name})", ""]
        page += table(rows, rates)
    PAGE.write_text("\n".join(page) + "\n")


if __name__ == "__main__":
    main()
