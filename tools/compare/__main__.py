"""Compare vecr with GNU R on generated calls.

    python3 tools/compare --vecr target/release/vecr --seed 7 --details differences.tsv
    python3 tools/compare --only seq rep indexing --source stats/distribution base/strings

Two outcomes agree if both are errors, or if they have the same value (to ten digits), type, attributes and printed
output, and both or neither warn. The texts of errors and warnings are not compared. A call that GNU R cannot finish
counts only if vecr crashes on it. `table.py` lists the functions that are left out, with the reasons.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import calls
from forms import FORMS
from running import answers, answers_of_gnu_r
from table import Builtin, builtins
from verdict import KINDS, Outcome, difference

Oracle = Callable[[Sequence[str]], list[Outcome]]

# A form stands for as many calls as this number of functions.
FORM_WEIGHT = 25


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--vecr", type=Path, default=Path("target/debug/vecr"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--calls", type=int, default=50, help="for each function, before repeats are dropped")
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME", help=f"functions, or {', '.join(FORMS)}")
    parser.add_argument("--source", nargs="+", default=[], metavar="PATH", help="files or folders in src/library")
    parser.add_argument("--details", type=Path, help="write every disagreement here: kind, function, call, difference")
    parser.add_argument("--patience", type=float, default=5, help="seconds of silence that count as a hang")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "vecr-compare"))
    return parser.parse_args()


def builtin_calls(table: Sequence[Builtin], oracle: Oracle, seed: int, count: int) -> Iterator[tuple[str, str]]:
    """Calls of the functions that GNU R has too, with ordinary arguments of the subjects that it takes for each."""
    existence = oracle([f'stopifnot(exists("{builtin.name}"))' for builtin in table])
    shared = [builtin for builtin, outcome in zip(table, existence, strict=True) if outcome.is_answer()]
    trials = [calls.trials(builtin) for builtin in shared]
    outcomes = iter(oracle([call for trial in trials for call in trial.values()]))
    for builtin, trial in zip(shared, trials, strict=True):
        subjects = [subject for subject in trial if not next(outcomes).signals] or list(trial)
        random = Random(f"{seed} {builtin.name}")
        yield from ((builtin.name, calls.call(random, builtin, subjects)) for _ in range(count))


def generated(settings: argparse.Namespace, oracle: Oracle) -> list[tuple[str, str]]:
    def is_wanted(name: str, source: str) -> bool:
        return name in settings.only or source.startswith(tuple(settings.source)) or not settings.only + settings.source

    table = [each for each in builtins(settings.vecr) if is_wanted(each.name, each.source) and not each.is_left_out()]
    cases = list(builtin_calls(table, oracle, settings.seed, settings.calls))
    for name, form in FORMS.items():
        if is_wanted(name, ""):
            random = Random(f"{settings.seed} {name}")
            cases += [(name, form(random)) for _ in range(settings.calls * FORM_WEIGHT)]
    return list(dict.fromkeys(cases))


def methods_among(names: set[str], oracle: Oracle) -> set[str]:
    outcomes = oracle([f'stopifnot(isS3method("{name}"))' for name in names])
    return {name for name, outcome in zip(names, outcomes, strict=True) if outcome.is_answer()}


def tally(kinds: Counter[str]) -> str:
    return ", ".join(f"{kind} {kinds[kind]}" for kind in KINDS if kinds[kind])


def share(agreements: Sequence[bool]) -> str:
    return f"{sum(agreements)} of {len(agreements)} ({sum(agreements) / max(len(agreements), 1):.2%})"


def main() -> None:
    settings = options()

    def oracle(sources: Sequence[str]) -> list[Outcome]:
        return [Outcome.read(answer) for answer in answers_of_gnu_r(sources, settings.cache, settings.patience)]

    cases = generated(settings, oracle)
    sources = [call for _, call in cases]
    expected = oracle(sources)
    actual = map(Outcome.read, answers([str(settings.vecr.resolve())], sources, settings.patience))

    methods = methods_among({name for name, _ in cases}, oracle)
    overall, answered, direct, details = [], [], [], []
    by_function: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (name, call), ours, theirs in zip(cases, actual, expected, strict=True):
        if not theirs.is_finished() and "crash" not in ours.signals:
            continue
        found = difference(ours, theirs)
        overall.append(not found)
        if theirs.is_answer():
            answered.append(not found)
        if name in methods:
            direct.append(not found)
        if found:
            kind, line = found
            by_function[name][kind] += 1
            details.append(f"{kind}\t{name}\t{call}\t{line}\n")
            if not ours.is_finished():
                print(f"{kind}: {call}  {line}")

    for name, kinds in sorted(by_function.items(), key=lambda entry: -entry[1].total()):
        print(f"{name:23} {tally(kinds)}")
    print(f"\n{len(cases)} calls of {len({name for name, _ in cases})} functions and forms, seed {settings.seed}")
    print(f"GNU R did not finish: {sum(not outcome.is_finished() for outcome in expected)}")
    print(f"Agreement: {share(overall)}")
    print(f"Where GNU R answers: {share(answered)}")
    print(f"In S3 methods, called by name on values of any class: {share(direct)}")
    print(f"Disagreements: {tally(sum(by_function.values(), Counter()))}")
    if settings.details:
        settings.details.write_text("".join(details), encoding="utf-8")


main()
