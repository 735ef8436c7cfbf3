"""Generates whole expressions, and indexing and replacement forms."""

from collections.abc import Callable, Mapping
from random import Random

from values import AWKWARD, SUBJECTS, listed

ORDINARY = [value for values in SUBJECTS.values() for value in values]
NUMERIC = [value for name in ("count", "fraction", "doubles", "integers", "logicals") for value in SUBJECTS[name]]
GRIDS = [*SUBJECTS["square"], *SUBJECTS["array"], *SUBJECTS["frame"]]
SUBSCRIPTS = listed("""1; 2; 2L; 1:2; c(2, 1, 2); -1; -(1:2); 0; c(0, 1); 7; TRUE; c(TRUE, FALSE); "a"; "u";
    c("b", "a"); "z"; c(1, NA); cbind(1:2, 2:1); x > 2; is.na(x); length(x) + 1""")
OPERATORS = listed("+; -; *; /; ^; %%; %/%; <; <=; ==; !=; >; &; |; %in%")
OF_ONE = listed("""-; !; abs; sqrt; exp; log; floor; round; sign; cumsum; cummax; rev; sort; sum; prod; mean; max; min;
    range; any; all; which; length; is.na; as.integer; unique; diff; t""")
OF_TWO = listed("c; pmin; pmax; max; sum; cbind; rbind")
PROPERTIES = listed("names; dim; dimnames; levels; length; rownames; colnames; diag; is.na")


def value(random: Random, usual: list[str], awkward: float = 0.25) -> str:
    chosen = random.choice(AWKWARD if random.random() < awkward else usual)
    return f"({chosen})" if chosen.startswith(("-", "function")) or chosen[-1] != ")" or " + " in chosen else chosen


def expression(random: Random, depth: int = 3) -> str:
    def part() -> str:
        return expression(random, depth - 1) if depth > 1 and random.random() < 0.6 else value(random, NUMERIC, 0.15)

    match random.randrange(10):
        case 0 | 1 | 2:
            return f"({random.choice(OF_ONE)}({part()}))"
        case 3:
            return f"{random.choice(OF_TWO)}({part()}, {part()})"
        case 4:
            return f"ifelse({part()} > 1, {part()}, {part()})"
        case 5:
            return f"{part()}[{part()} > 1]"
        case _:
            return f"({part()} {random.choice(OPERATORS)} {part()})"


def selector(random: Random, rank: int) -> str:
    def subscript() -> str:
        return value(random, SUBSCRIPTS, 0.2)

    match random.randrange(10):
        case 0:
            return f"${random.choice('abz')}"
        case 1 | 2:
            return f"[[{', '.join(subscript() for _ in range(rank))}]]"
        case _:
            return f"[{', '.join('' if random.random() < 0.15 * rank else subscript() for _ in range(rank))}]"


def selection(random: Random) -> tuple[str, str]:
    """A value for `x`, and a part of `x`."""
    rank = random.choice([1, 1, 1, 1, 2, 2, 2, 3])
    source = value(random, [ORDINARY, GRIDS, ["array(1:12, c(2, 3, 2))"]][rank - 1])
    nested = selector(random, 1) if random.random() < 0.15 else ""
    return source, f"x{selector(random, rank)}{nested}"


def indexing(random: Random) -> str:
    source, part = selection(random)
    if part.endswith("]") and not part.endswith("]]") and random.random() < 0.2:
        part = f"{part[:-1]}, drop = {random.choice(['TRUE', 'FALSE'])}]"
    return f"{{ x <- {source}; {part} }}"


def replacement(random: Random) -> str:
    source, part = selection(random)
    if random.random() < 0.2:
        part = f"{random.choice(PROPERTIES)}(x){random.choice(['', selector(random, 1)])}"
    new = value(random, listed('0; 9L; NA; "z"; NULL; c(8, 9); c("p", "q"); list(7)'), 0.35)
    return f"{{ x <- {source}; {part} <- {new}; x }}"


FORMS: Mapping[str, Callable[[Random], str]] = {
    "expression": expression,
    "indexing": indexing,
    "replacement": replacement,
}
