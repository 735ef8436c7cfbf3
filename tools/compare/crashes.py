"""List the generated calls on which vecr crashes or hangs.

    python3 tools/compare/crashes.py --vecr target/debug/vecr --seed 7 [--source graphics]

It needs no GNU R, so it takes in the charts too, each on top of an open plot. A debug build also stops at an overflow.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import calls
from running import answers
from table import Builtin, builtins
from values import SUBJECTS
from verdict import Outcome

ON_A_PLOT = "{{ graphics.off(); pdf('chart.pdf'); plot(1:4); {}; graphics.off() }}"


def calls_of(builtin: Builtin, seed: int, count: int) -> Iterator[str]:
    random = Random(f"{seed} {builtin.name}")
    # Most functions want numbers, and refuse the rest before they can go wrong.
    subjects = [*SUBJECTS, *["count", "doubles", "integers", "square"] * 4]
    for _ in range(count):
        call = calls.call(random, builtin, subjects)
        yield ON_A_PLOT.format(call) if builtin.draws() else call


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--vecr", type=Path, default=Path("target/debug/vecr"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--calls", type=int, default=100, help="for each function, before repeats are dropped")
    parser.add_argument("--source", nargs="+", default=[""], metavar="PATH", help="files or folders in src/library")
    parser.add_argument("--patience", type=float, default=5, help="seconds of silence that count as a hang")
    settings = parser.parse_args()

    table = [each for each in builtins(settings.vecr) if each.source.startswith(tuple(settings.source))]
    wanted = (each for each in table if each.draws() or not each.is_left_out())
    sources = list(dict.fromkeys(call for each in wanted for call in calls_of(each, settings.seed, settings.calls)))
    faults = 0
    for call, answer in zip(sources, answers([str(settings.vecr.resolve())], sources, settings.patience), strict=True):
        if not (outcome := Outcome.read(answer)).is_finished():
            faults += 1
            cause = re.search(r"panicked at .*\n.*|memory allocation .*", answer)
            print("crash" if "crash" in outcome.signals else "hang", call, *(cause[0].split() if cause else []))
    print(f"{faults} of {len(sources)} calls crashed or hung, seed {settings.seed}")


main()
