"""Values of each class that has methods, as R source: first ordinary ones, then awkward ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from values import listed


@dataclass(frozen=True)
class Instances:
    ordinary: Sequence[str]
    awkward: Sequence[str]


def instances(ordinary: str, awkward: str = "") -> Instances:
    return Instances(listed(ordinary), listed(awkward or ordinary))


def each(pattern: str, *sources: Instances) -> Instances:
    """The sources, put where the pattern has `{}`."""
    return Instances(
        [pattern.format(value) for source in sources for value in source.ordinary],
        [pattern.format(value) for source in sources for value in source.awkward],
    )


_WHOLE = instances("c(1L, 9L, 40L, 255L); 12L", "integer(0); c(3L, NA); c(a = 1L, b = 20L); 0L; matrix(1:4, 2)")
_PLAIN = instances(
    'c(2.5, -1, 4, 0.25); c("pear", "fig", "pear"); 1:4', 'NA; character(0); c(a = "x", b = NA); matrix(1:4, 2)'
)
_TIMES = instances(
    """as.POSIXct("2024-03-15 13:45:10", tz = "UTC") + c(0, 3600); as.POSIXct("2023-12-31 23:59:59", tz = "UTC");
    as.POSIXct("2024-03-09 12:00", tz = "America/New_York") + c(0, 86400, 9e6, 60)""",
    """.POSIXct(numeric(0), "UTC"); .POSIXct(c(1e9, NA), "UTC"); .POSIXct(c(a = 0, b = 86400)); .POSIXct(-1.25, "UTC");
    .POSIXct(c(Inf, 5), "UTC"); .POSIXct(1:2, "Asia/Tokyo"); .POSIXct(NA_real_)""",
)
_BROKEN_DOWN = each("as.POSIXlt({})", _TIMES)
_TABLES = instances(
    'table(c("u", "v", "u", "w")); table(g = c(1, 1, 2, 2), h = c("u", "v", "u", "u"))',
    """table(NULL); table(c(1, NA), useNA = "ifany"); table(1); table(1:2, 1:2, c("u", "v"));
    as.table(matrix(c(0.5, NA, 2, 0), 2))""",
)
_FRAMES = instances(
    """data.frame(a = c(1, 2, 4, 3), b = c(2L, 7L, 1L, 1L));
    data.frame(a = c(2.5, NA, 1, 1), g = c("u", "v", "u", "w"), row.names = c("p", "q", "r", "s"));
    data.frame(g = factor(c("u", "v", "u", "u")), a = c(TRUE, NA, TRUE, FALSE), d = .Date(19000 + 0:3))""",
    """data.frame(); data.frame(a = numeric(0), b = character(0)); data.frame(row.names = 1:2); data.frame(a = NA);
    data.frame(a = 1, b = "x"); data.frame(a = c(1.5, NA)); data.frame(a = 1:2, a = 3:4, check.names = FALSE);
    `$<-`(data.frame(a = 1:2), m, matrix(c(1.5, 10, NA, 4), 2)); data.frame(a = 1:2, l = I(list(1, "x")));
    data.frame(a = 1:4, b = 4:1)[c(4, 2), ]""",
)
_SERIES = instances(
    "ts(c(3, 1, 4, 1, 5, 9), start = 2000); ts(1:8, start = c(2020, 2), frequency = 4)",
    "ts(1); ts(c(1, NA, 3), frequency = 12); ts(cbind(a = 1:3, b = c(2.5, 1, 0))); ts(1:4, 0.5, deltat = 2)",
)

VALUES: Mapping[str, Instances] = {
    "AsIs": each("I({})", _PLAIN, instances('list(1, "a", 1:3)', "list()")),
    "Date": instances(
        'as.Date("2024-03-15"); as.Date("2023-12-30") + c(0, 2, 40, 400)',
        """.Date(numeric(0)); as.Date(c("2024-02-29", NA)); .Date(c(a = 0, b = -1)); .Date(19000.5); .Date(c(Inf, 1));
        .Date(1:2); .Date(NA_real_)""",
    ),
    "POSIXct": _TIMES,
    "POSIXlt": _BROKEN_DOWN,
    "POSIXt": each("{}", _TIMES, _BROKEN_DOWN),
    "by": each("by(data.frame(a = 1:4), {}, nrow)", instances("c(1, 2, 1, 2)", "list(g = 1:4 > 2, h = 1:4 > 3)")),
    "character": instances('"2024-03-15"; c("2024/3/1", "2023/12/31")', 'character(0); c(a = "2024-01-02", NA); ""'),
    "condition": instances('simpleCondition("odd"); simpleWarning("late", quote(f(x)))', 'simpleMessage("")'),
    "data.frame": _FRAMES,
    "difftime": instances(
        'as.difftime(c(30, 90), units = "mins"); .difftime(c(1.5, 2, -7, 2), "days"); .difftime(3, "weeks")',
        """.difftime(numeric(0), "secs"); .difftime(c(a = 1, b = NA), "hours"); .difftime(1:2, "days");
        .difftime(matrix(1:4, 2), "secs")""",
    ),
    "dist": each("dist({})", instances("c(a = 1, b = 4, c = 9); matrix(c(1, 4, 2, 8, 5, 7), 3)", "1; c(1, NA)")),
    "eigen": instances("eigen(matrix(c(4, 1, 1, 3), 2))", "eigen(matrix(2))"),
    "environment": instances("list2env(list(a = 1))", "new.env(); list2env(list(.a = 1))"),
    "error": instances('simpleError("bad"); simpleError("bad", quote(f(x)))'),
    "factor": instances(
        'factor(c("u", "v", "u", "w")); factor(c(2, 1, 2, 2), 1:3); ordered(c("a", "c", "b", "a"))',
        'factor(NULL); factor(c("b", NA, "b")); factor(c(a = "u", b = "v")); addNA(factor(c(1, NA))); factor(NA)',
    ),
    "formula": instances(
        "a ~ b; a ~ .; c(1, 2, 4, 3, 9, 5) ~ gl(2, 3); ~ a + b", "~1; cbind(a, b) ~ g; log(a) ~ b * g"
    ),
    "ftable": each("ftable({})", _TABLES),
    "hexmode": each("as.hexmode({})", _WHOLE),
    "list": instances(
        'list(a = 1:2, b = c("x", "y")); list(1:2, 3:4)', "list(); list(a = NULL); list(a = list(b = 1))"
    ),
    "matrix": instances(
        'matrix(1:6, 2); matrix(c(1.5, NA, 3, 4), 2, dimnames = list(c("a", "b"), c("u", "v")))',
        'matrix(0, 0, 2); matrix(list(1, "a"), 1); matrix("a", 2, 1, dimnames = list(c("r", "r"), ""))',
    ),
    "noquote": each("noquote({})", _PLAIN),
    "numeric": instances("c(2.5, -1, 4, 0.25); 1:4; 19000", "numeric(0); c(a = 1, b = NA); Inf; matrix(1:4, 2)"),
    "object_size": each('structure({}, class = "object_size")', instances("56; 123456; 5e9", "0")),
    "octmode": each("as.octmode({})", _WHOLE),
    "proc_time": instances(
        'structure(c(user.self = 1.5, sys.self = 0, elapsed = 2, user.child = 0, sys.child = 1), class = "proc_time")'
    ),
    "qr": each(
        "qr({})", instances("matrix(c(4, 1, 1, 3), 2); matrix(c(1, 4, 2, 8, 5, 7, 1, 1), 4)", "matrix(1, 2, 2)")
    ),
    "rle": each("rle({})", instances('c(1, 1, 2.5); c("a", "b", "b")', "numeric(0); c(a = TRUE, b = NA)")),
    "roman": each("as.roman({})", _WHOLE),
    "summary.table": each("summary({})", _TABLES),
    "summaryDefault": each("summary({})", _PLAIN, _TIMES),
    "table": _TABLES,
    "ts": _SERIES,
    "warnings": each('structure({}, class = "warnings")', instances("list(late = quote(f(x)), odd = NULL)", "list()")),
    "xtabs": each("xtabs({}, mtcars)", instances("~ cyl + am; mpg ~ gear", "~ vs + am + gear")),
}

_CARS = instances(
    "mpg ~ wt; mpg ~ wt + factor(cyl)", "mpg ~ 1; mpg ~ wt + I(2 * wt); mpg ~ 0 + wt; replace(mpg, 2, NA) ~ wt"
)
_LM = each("lm({}, mtcars[1:12, ])", _CARS)
_GLM = each("glm({}, data = mtcars)", _CARS, instances("am ~ wt, binomial; carb ~ wt, poisson", "mpg ~ wt, Gamma"))
_AOV = each("aov({}, mtcars[1:12, ])", _CARS)
_AOVLIST = instances("aov(mpg ~ wt + Error(factor(cyl)), mtcars)")
_NLS = instances("nls(mpg ~ a + b / wt, mtcars, list(a = 1, b = 10))")
_PRCOMP = instances("prcomp(mtcars[c(1, 6)]); prcomp(mtcars[c(1, 6)], scale. = TRUE)", "prcomp(mtcars[6])")
_PRINCOMP = instances("princomp(mtcars[c(1, 6)]); princomp(mtcars[c(1, 6)], cor = TRUE)")

# Results of other builtins, which are compared where those are called.
FITS: Mapping[str, Instances] = {
    "Arima": instances("arima(mtcars$mpg, c(1, 0, 0)); arima(mtcars$mpg, c(0, 1, 1))"),
    "HoltWinters": instances("HoltWinters(ts(mtcars$mpg, frequency = 4), 0.5, 0.1, 0.2)"),
    "TukeyHSD": instances("TukeyHSD(aov(mpg ~ factor(cyl), mtcars))"),
    "acf": instances("acf(mtcars$mpg, plot = FALSE); pacf(mtcars$mpg, 3, plot = FALSE)"),
    "anova": each("anova({})", _LM),
    "aov": _AOV,
    "aovlist": _AOVLIST,
    "density": instances("density(mtcars$mpg, n = 8)"),
    "ecdf": each("ecdf({})", instances("c(1, 3, 3, 8); mtcars$wt", "1; c(1, NA, 2)")),
    "glm": _GLM,
    "hclust": instances("hclust(dist(c(1, 4, 9, 11)))"),
    "htest": instances("t.test(mtcars$mpg); cor.test(mtcars$mpg, mtcars$wt); chisq.test(c(10, 20)); binom.test(3, 9)"),
    "integrate": instances("integrate(function(v) v^2, 0, 1)"),
    "kmeans": instances("kmeans(c(1, 2, 8, 9, 10), c(1, 9))"),
    "lm": _LM,
    "loadings": each("loadings({})", _PRINCOMP),
    "loess": instances("loess(mpg ~ wt, mtcars)"),
    "logLik": each("logLik({})", _LM),
    "nls": _NLS,
    "pairwise.htest": instances("pairwise.t.test(mtcars$mpg, mtcars$cyl)"),
    "poly": instances("poly(c(1, 2, 4, 8), 2)"),
    "power.htest": instances("power.t.test(20, 1)"),
    "prcomp": _PRCOMP,
    "princomp": _PRINCOMP,
    "smooth.spline": instances("smooth.spline(mtcars$wt, mtcars$mpg, spar = 0.8)"),
    "stepfun": instances("stepfun(1:2, c(3, 1, 4))"),
    "summary.aov": each("summary({})", _AOV),
    "summary.aovlist": each("summary({})", _AOVLIST),
    "summary.glm": each("summary({})", _GLM),
    "summary.lm": each("summary({})", _LM),
    "summary.nls": each("summary({})", _NLS),
    "summary.prcomp": each("summary({})", _PRCOMP),
    "summary.princomp": each("summary({})", _PRINCOMP),
    "tables_aov": instances("model.tables(aov(mpg ~ factor(cyl), mtcars))"),
    "terms": each("terms({})", _CARS),
}
