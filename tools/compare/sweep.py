"""Time every builtin beside GNU R at lengths 1, 1e3 and 1e6, and list the slowest calls first.

    python3 tools/compare/sweep.py --vecr target/release/vecr [--only paste sort] [--source base/strings]

A function is given its required arguments, on each kind of input that GNU R takes without a warning, up to three kinds.
vecr runs on one thread. A call that takes GNU R over 2 ms at 1e3 is not tried at 1e6. `table.py` lists the functions
that are left out.
"""

import argparse
import math
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from running import answers
from table import Builtin, builtins

STOPWATCH = Path(__file__).with_name("stopwatch.R").read_text(encoding="utf-8")
PATIENCE = 8
# In the order of trial. stopwatch.R makes them.
KINDS = ("doubles", "strings", "frame", "integers", "square", "groups", "dates", "items", "logicals", "size")
# By a pattern for the parameter's name. Any other required parameter gets the kind under trial.
ARGUMENTS = {
    r"n|nn|length": "size",
    r"FUN|f|what": "identity",
    r"INDEX|INDICES|group|by": "groups",
    r"pattern|split|prefix|suffix|old": '"a"',
    r"replacement|new": '"b"',
    r"fmt": '"<%s>"',
    r"MARGIN|start|first|k": "1L",
    r"stop|width|times|breaks|size|df\d?|shape\d?|lambda|nrow|ncol": "5L",
    r"prob": "0.3",
}

Task = tuple[str, int]


def call(builtin: Builtin, kind: str) -> str:
    required = [name for at, (name, default) in enumerate(builtin.defaults.items()) if at == 0 or not default]
    given = [name for at, name in enumerate(required) if at == 0 or name != "..."]
    values = (next((v for key, v in ARGUMENTS.items() if re.fullmatch(key, name)), kind) for name in given)
    return f"`{builtin.name}`({', '.join(values)})"


def seconds(command: Sequence[str], tasks: Sequence[Task]) -> dict[Task, float]:
    """NaN for a call that signals, and infinity for one that crashes or outlasts the patience."""
    reports = answers(command, [f"at({text}, {length})" for text, length in tasks], PATIENCE, STOPWATCH)
    found = (re.search(r"^([\d.e+-]+|NA)\Z", report, re.MULTILINE) for report in reports)
    return {
        task: float(match[1].replace("NA", "nan")) if match else math.inf
        for task, match in zip(tasks, found, strict=True)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--vecr", type=Path, default=Path("target/release/vecr"))
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME")
    parser.add_argument("--source", nargs="+", default=[], metavar="PATH", help="files or folders in src/library")
    parser.add_argument("--longest", type=int, default=1_000_000, metavar="LENGTH")
    settings = parser.parse_args()
    sources = tuple(settings.source or ([] if settings.only else [""]))
    table = [
        builtin
        for builtin in builtins(settings.vecr)
        if not builtin.is_left_out() and (builtin.name in settings.only or builtin.source.startswith(sources))
    ]

    gnu_r, (short, middling, long) = ["Rscript", "--vanilla"], (1, 1000, settings.longest)
    theirs: dict[Task, float] = {}
    chosen: dict[str, list[str]] = {builtin.name: [] for builtin in table}
    for kind in KINDS:
        trials = {call(each, kind): each.name for each in table if len(chosen[each.name]) < 3}
        fresh = seconds(gnu_r, [(text, middling) for text in trials if (text, middling) not in theirs])
        for (text, _), took in fresh.items():
            chosen[trials[text]] += [text] * math.isfinite(took)
        theirs |= fresh
    calls = [text for texts in chosen.values() for text in texts]
    theirs |= seconds(gnu_r, [(text, short) for text in calls])
    theirs |= seconds(gnu_r, [(text, long) for text in calls if theirs[text, middling] < 2e-3])
    ours = seconds([str(settings.vecr.resolve())], [task for task, took in theirs.items() if 0 < took < math.inf])

    ratios = {task: theirs[task] / took for task, took in ours.items() if took > 0}
    print("speed-up\tlength\tvecr, us\tGNU R, us\tcall")
    for task in sorted(ratios, key=ratios.__getitem__):
        print(f"{ratios[task]:.2f}\t{task[1]}\t{ours[task] * 1e6:.4g}\t{theirs[task] * 1e6:.4g}\t{task[0]}")
    print(f"{sum(map(bool, chosen.values()))} of {len(table)} functions took one of the inputs")
    for length in (short, middling, long):
        here = [ratio for (_, own), ratio in ratios.items() if own == length]
        mean = geometric_mean(filter(None, here))
        print(f"length {length}: {len(here)} calls, geometric mean {mean:.1f}x, {sum(r < 1 for r in here)} slower")


if __name__ == "__main__":
    main()
