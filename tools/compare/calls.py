"""Generates calls of one builtin."""

import re
from collections.abc import Mapping, Sequence
from random import Random

from table import FILE_PARAMETERS, Builtin
from values import AWKWARD, COUNTS, FLAGS, ROLES, SUBJECTS

# Each with its `name = `, if it needs one.
Arguments = list[tuple[str, str]]
Roles = Mapping[str, Sequence[str]]

OPTIONAL_COUNTS = [0, 0, 1, 1, 2, 3]


def ordinary(random: Random, parameter: str, default: str, stock: Sequence[str], roles: Roles) -> str:
    """A value that a script might pass, going by the parameter's default and name."""
    if default in FLAGS:
        return random.choice(FLAGS)
    if default.startswith('c("'):
        return str(random.choice(re.findall(r'"[^"]*"', default)))
    if parameter in roles and random.random() < 0.85:
        return random.choice(roles[parameter])
    if re.fullmatch(r"-?[\d.e-]+L?", default):
        return random.choice([default, *COUNTS])
    if default.startswith('"'):
        return default
    return random.choice(stock if random.random() < 0.8 else COUNTS)


def arguments(random: Random, builtin: Builtin, stock: Sequence[str], optional: int, roles: Roles = ROLES) -> Arguments:
    """Ordinary arguments: those required, and some optional ones."""
    defaults = {name: default for name, default in builtin.defaults.items() if name not in FILE_PARAMETERS}
    others = [name for name, default in defaults.items() if default]
    chosen = [*list(defaults)[:1], *random.sample(others, min(optional, len(others)))]
    made: Arguments = []
    in_order = True
    for place, (name, default) in enumerate(builtin.defaults.items()):
        if name == "...":
            count = random.choice([1, 1, 2, 2, 3] if place == 0 else [0] * 9 + [1])
            labels = [f"k{index} = " if random.random() < 0.2 else "" for index in range(count)]
            made += [(label, ordinary(random, name, "", stock, roles)) for label in labels]
            in_order = False
        # A later parameter without a default is often optional all the same.
        elif name in chosen or (name in defaults and not default and random.random() < (0.95 if place < 3 else 0.5)):
            made.append(("" if in_order else f"{name} = ", ordinary(random, name, default, stock, roles)))
        else:
            in_order = False
    return made


def spelled(function: str, made: Arguments) -> str:
    name = function if re.fullmatch(r"(?!if$|for$)[A-Za-z][\w.]*", function) else f"`{function}`"
    return f"{name}({', '.join(label + value for label, value in made)})"


def trials(builtin: Builtin) -> dict[str, str]:
    """A plain call on each subject, by which GNU R shows what the function is for."""
    return {
        subject: spelled(builtin.name, arguments(Random(f"{builtin.name} {subject}"), builtin, stock, 0))
        for subject, stock in SUBJECTS.items()
    }


def varied(random: Random, value: str) -> str:
    """Often fresh numbers in place of a stock vector: some faults show only where rounding is close."""
    if value in SUBJECTS["integers"] and random.random() < 0.5:
        return f"c({', '.join(f'{random.randint(0, 30)}L' for _ in range(4))})"
    if value in SUBJECTS["doubles"] and random.random() < 0.5:
        scale, digits = 10.0 ** random.randint(-3, 5), random.randint(1, 8)
        return f"c({', '.join(f'{random.gauss(scale, scale):.{digits}g}' for _ in range(4))})"
    return value


def roughened(random: Random, made: Arguments) -> Arguments:
    """The arguments, with up to two made awkward."""
    made = [(label, varied(random, value)) for label, value in made]
    for place in random.sample(range(len(made)), min(len(made), random.choice([0, 1, 1, 1, 2]))):
        made[place] = made[place][0], random.choice(AWKWARD)
    return made


def call(random: Random, builtin: Builtin, subjects: Sequence[str]) -> str:
    made = arguments(random, builtin, SUBJECTS[random.choice(subjects)], random.choice(OPTIONAL_COUNTS))
    return spelled(builtin.name, roughened(random, made))
