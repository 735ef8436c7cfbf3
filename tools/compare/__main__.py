"""Compare vecr with GNU R on generated calls.

    python3 tools/compare --vecr target/release/vecr --seed 7 --details differences.tsv
    python3 tools/compare --only seq rep indexing --source stats/distribution base/strings

Two outcomes agree if both are errors, or if they have the same value (to ten digits), type, attributes and printed
output, and both or neither warn. The texts of errors and warnings are not compared. A call that GNU R cannot finish
counts only if vecr crashes on it. `table.py` lists the functions that are left out, with the reasons.

An S3 method is reached through its generic, on a value of its class. It also gets some stray calls: by name, on values
of any class. Those are marked "(stray)", and are counted both apart and with the rest.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import calls
from forms import FORMS
from methods import Method, is_default_on_plain_value
from running import answers, answers_of_gnu_r
from table import Builtin, builtins
from verdict import KINDS, Outcome, difference

Oracle = Callable[[Sequence[str]], list[Outcome]]

# A form stands for as many calls as this number of functions.
FORM_WEIGHT = 25
# A method gets one stray call for this many through its generic.
STRAY_ODDS = 5


class Case(NamedTuple):
    function: str
    call: str
    is_stray: bool = False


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


def holding(test: str, table: Sequence[Builtin], oracle: Oracle) -> set[str]:
    """The names for which GNU R's function `test` is true."""
    outcomes = oracle([f'stopifnot({test}("{builtin.name}"))' for builtin in table])
    return {builtin.name for builtin, outcome in zip(table, outcomes, strict=True) if outcome.is_answer()}


def accepted(trials: Sequence[Mapping[str, str]], oracle: Oracle) -> list[list[str]]:
    """For each function, the subjects of the trials that GNU R takes without a signal, or failing that all."""
    outcomes = iter(oracle([call for trial in trials for call in trial.values()]))
    return [[subject for subject in trial if not next(outcomes).signals] or list(trial) for trial in trials]


def builtin_calls(table: Sequence[Builtin], oracle: Oracle, seed: int, count: int) -> Iterator[Case]:
    """Calls of the functions and methods that GNU R has too."""
    visible, method_names = holding("exists", table, oracle), holding("isS3method", table, oracle)

    named = [builtin for builtin in table if builtin.name in visible]
    for builtin, subjects in zip(named, accepted([calls.trials(each) for each in named], oracle), strict=True):
        name, random = builtin.name, Random(f"{seed} {builtin.name}")
        is_method = name in method_names
        for _ in range(count // STRAY_ODDS if is_method and not name.endswith(".default") else count):
            call = calls.call(random, builtin, subjects)
            yield Case(name, call, is_method and not is_default_on_plain_value(name, call))

    methods = [method for builtin in table if builtin.name in method_names and (method := Method.of(builtin))]
    for method, subjects in zip(methods, accepted([each.trials() for each in methods], oracle), strict=True):
        random = Random(f"{seed} {method.generic} {method.class_name}")
        yield from (Case(method.builtin.name, method.call(random, subjects)) for _ in range(count))


def generated(settings: argparse.Namespace, oracle: Oracle) -> list[Case]:
    def is_wanted(name: str, source: str) -> bool:
        return name in settings.only or source.startswith(tuple(settings.source)) or not settings.only + settings.source

    table = [each for each in builtins(settings.vecr) if is_wanted(each.name, each.source) and not each.is_left_out()]
    cases = list(builtin_calls(table, oracle, settings.seed, settings.calls))
    for name, form in FORMS.items():
        if is_wanted(name, ""):
            random = Random(f"{settings.seed} {name}")
            cases += [Case(name, form(random)) for _ in range(settings.calls * FORM_WEIGHT)]
    return list(dict.fromkeys(cases))


def tally(kinds: Counter[str]) -> str:
    return ", ".join(f"{kind} {kinds[kind]}" for kind in KINDS if kinds[kind])


def share(agreements: Sequence[bool]) -> str:
    return f"{sum(agreements)} of {len(agreements)} ({sum(agreements) / max(len(agreements), 1):.2%})"


def main() -> None:
    settings = options()

    def oracle(sources: Sequence[str]) -> list[Outcome]:
        return [Outcome.read(answer) for answer in answers_of_gnu_r(sources, settings.cache, settings.patience)]

    cases = generated(settings, oracle)
    sources = [case.call for case in cases]
    expected = oracle(sources)
    actual = map(Outcome.read, answers([str(settings.vecr.resolve())], sources, settings.patience))

    proper: list[bool] = []
    stray: list[bool] = []
    answered, details = [], []
    by_function: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (function, call, is_stray), ours, theirs in zip(cases, actual, expected, strict=True):
        if not theirs.is_finished() and "crash" not in ours.signals:
            continue
        found = difference(ours, theirs)
        (stray if is_stray else proper).append(not found)
        if theirs.is_answer() and not is_stray:
            answered.append(not found)
        if found:
            name, (kind, line) = function + " (stray)" * is_stray, found
            by_function[name][kind] += 1
            details.append(f"{kind}\t{name}\t{call}\t{line}\n")
            if not ours.is_finished():
                print(f"{kind}: {call}  {line}")

    for name, kinds in sorted(by_function.items(), key=lambda entry: -entry[1].total()):
        print(f"{name:23} {tally(kinds)}")
    print(f"\n{len(cases)} calls of {len({case.function for case in cases})} functions and forms, seed {settings.seed}")
    print(f"GNU R did not finish: {sum(not outcome.is_finished() for outcome in expected)}")
    print(f"Agreement in all calls: {share(proper + stray)}")
    print(f"In stray calls of S3 methods, by name on values of any class: {share(stray)}")
    print(f"In the others: {share(proper)}; where GNU R answers those: {share(answered)}")
    print(f"Disagreements: {tally(sum(by_function.values(), Counter()))}")
    if settings.details:
        settings.details.write_text("".join(details), encoding="utf-8")


main()
