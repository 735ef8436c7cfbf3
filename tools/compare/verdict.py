"""Reads what the probe wrote, and says how two outcomes differ."""

import math
import re
from dataclasses import dataclass, field

from running import MARK

TOLERANCE = 1e-10
# Beside a vector's largest element, anything this small is rounding noise.
NOISE = 1e-14

# The worst first.
KINDS = ["crash", "hang", "value", "type", "attributes", "printed", "refuses", "accepts", "warning"]


@dataclass
class Outcome:
    nodes: dict[str, list[str]] = field(default_factory=dict)  # by path: type, length, elements
    signals: dict[str, str] = field(default_factory=dict)  # the first error, warning, message, crash and hang
    printed: str = ""

    @classmethod
    def read(cls, answer: str) -> "Outcome":
        answer = re.sub(r"<environment: 0x[0-9a-f]+>", "<environment: ADDRESS>", answer)
        outcome = cls(printed=re.sub(rf"{MARK}.*\n", "", answer))
        for kind, rest in re.findall(rf"{MARK}(\w+)\t(.*)\n", answer):
            if kind == "node":
                path, *node = rest.split("\t")
                outcome.nodes[path] = node
            else:
                outcome.signals.setdefault(kind, rest)
        if "panicked at" in answer:
            outcome.signals["crash"] = ""
        return outcome

    def is_finished(self) -> bool:
        return not self.signals.keys() & {"crash", "hang"}

    def is_answer(self) -> bool:
        return self.is_finished() and "error" not in self.signals


def same_numbers(ours: list[str], theirs: list[str]) -> bool:
    scale = max((abs(float(text)) for text in theirs if text[-1:].isdigit()), default=0.0)
    return all(
        a == b or ("NA" not in (a, b) and math.isclose(float(a), float(b), rel_tol=TOLERANCE, abs_tol=NOISE * scale))
        for a, b in zip(ours, theirs, strict=True)
    )


def node_difference(ours: list[str], theirs: list[str]) -> str | None:
    if ours == theirs:
        return None
    if ours[:1] != theirs[:1]:
        return "type"
    is_numeric = ours[0] in ("double", "complex") and ours[1] == theirs[1] and len(ours) == len(theirs)
    return None if is_numeric and same_numbers(ours[2:], theirs[2:]) else "value"


def difference(ours: Outcome, theirs: Outcome) -> tuple[str, str] | None:
    """The kind of the worst difference, and a line about it."""
    if not ours.is_finished():
        return "crash" if "crash" in ours.signals else "hang", " ".join(ours.printed.split())
    if ours.is_answer() != theirs.is_answer():
        return ("accepts", theirs.signals["error"]) if ours.is_answer() else ("refuses", ours.signals["error"])
    if not ours.is_answer():
        return None

    def contrast(mine: object, other: object) -> str:
        return f"vecr {str(mine)[:150]} | R {str(other)[:150]}"

    for path in {**theirs.nodes, **ours.nodes}:
        mine, other = ours.nodes.get(path, []), theirs.nodes.get(path, [])
        if kind := node_difference(mine, other):
            return "attributes" if "@" in path else kind, f"{path}: {contrast(' '.join(mine), ' '.join(other))}"
    if ours.printed != theirs.printed:
        return "printed", contrast(repr(ours.printed), repr(theirs.printed))
    if ours.signals.keys() != theirs.signals.keys():
        return "warning", contrast(list(ours.signals.values()), list(theirs.signals.values()))
    return None
