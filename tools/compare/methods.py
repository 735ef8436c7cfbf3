"""Generates calls that reach an S3 method as scripts do: through its generic, on a value of its class."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import calls
from classes import FITS, VALUES
from table import Builtin
from values import ROLES, SUBJECTS, listed

CLASSES = {**VALUES, **FITS}
GROUPS = {
    "Ops": listed("+; -; *; /; ^; %%; %/%; ==; !=; <; >=; &; |"),
    "Math": listed("abs; sign; sqrt; floor; ceiling; round; signif; exp; log; cos; cumsum; cummax"),
    "Summary": listed("max; min; range; sum; prod; any; all"),
}
SUBSCRIPTS = listed("""; 1; 2; -1; 2:1; c(1, 1); 5; c(TRUE, FALSE); "a"; "u"; c("g", "a"); "q" """)
METHOD_ROLES = {
    **ROLES,
    "data": listed(
        'data.frame(a = c(1, 2, 4, 3, 9, 5), b = c(2L, 7L, 2L, 7L, 2L, 7L), g = rep(c("u", "v"), each = 3))'
    ),
    "newdata": listed("mtcars[c(1, 3, 5), ]; data.frame(mpg = 20, wt = c(2.5, NA), cyl = 4)"),
    "by": [*ROLES["by"], *listed('"a"; "day"; "2 months"')],
    "breaks": listed('2; "week"; "month"; "2 days"'),
    "units": listed('"secs"; "mins"; "hours"; "days"'),
}


@dataclass(frozen=True)
class Method:
    builtin: Builtin
    generic: str
    class_name: str

    @classmethod
    def of(cls, builtin: Builtin) -> "Method | None":
        """None for a default method, or if there are no values of the class."""
        name = builtin.name
        splits = ((name[: dot.start()], name[dot.end() :]) for dot in re.finditer(r"\.", name))
        return next((cls(builtin, generic, rest) for generic, rest in splits if rest in CLASSES), None)

    def arguments(self, random: Random, subject: str, optional: int) -> calls.Arguments:
        """Ordinary arguments after the one that is dispatched on."""
        stock = SUBJECTS.get(subject) or VALUES[subject].ordinary
        if not self.generic.startswith("["):
            return calls.arguments(random, self.builtin, stock, optional, METHOD_ROLES)[1:]
        made = [("", random.choice(SUBSCRIPTS)) for _ in range(random.choice([1, 1, 2]))]
        if self.generic.endswith("<-"):
            return [*made, ("value = ", random.choice(stock))]
        return made + [("drop = ", random.choice(["TRUE", "FALSE"]))] * (self.generic == "[" and optional > 1)

    def spelled(self, random: Random, dispatched: str, others: calls.Arguments) -> str:
        made = [("", dispatched), *others]
        if self.generic == "Ops" and len(made) == 2 and random.random() < 0.3:
            made = [("", others[0][1]), made[0]]
        text = calls.spelled(random.choice(GROUPS.get(self.generic, [self.generic])), made)
        # `print` hands back the fit, which is not its work.
        return f"class({text})" if self.generic == "print" and self.class_name in FITS else text

    def trials(self) -> dict[str, str]:
        """A plain call with each subject, or the class itself, as the other data."""
        made = {}
        # A fit is never other data, which a message might deparse, with GNU R's code in its family.
        for subject in [self.class_name] * (self.class_name in VALUES) + list(SUBJECTS):
            random = Random(f"{self.builtin.name} {subject}")
            made[subject] = self.spelled(
                random, CLASSES[self.class_name].ordinary[0], self.arguments(random, subject, 0)
            )
        return made

    def call(self, random: Random, subjects: Sequence[str]) -> str:
        instances = CLASSES[self.class_name]
        subject = subjects[0] if random.random() < 0.4 else random.choice(subjects)
        others = calls.roughened(random, self.arguments(random, subject, random.choice(calls.OPTIONAL_COUNTS)))
        return self.spelled(random, random.choice(random.choice([instances.ordinary, instances.awkward])), others)


def is_default_on_plain_value(name: str, call: str) -> bool:
    """Whether a call by name is one that dispatch could have made."""
    classed = r"(k0 = )?(factor|ordered|table|data\.frame|as\.Date|as\.POSIXct|as\.difftime)\("
    return name.endswith(".default") and not re.match(classed, call.partition("(")[2])
