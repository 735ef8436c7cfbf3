"""The arguments that calls are made from, as R source."""

from collections.abc import Mapping, Sequence


def listed(text: str) -> list[str]:
    """Expressions separated by semicolons."""
    return [part.strip() for part in text.split(";")]


# No string here is a path outside the scratch directory, or the name of one of GNU R's closures.
AWKWARD = listed("""
    NULL; logical(0); integer(0); numeric(0); character(0); list(); NA; NA_integer_; NA_real_; NA_character_;
    NA_complex_; NaN; Inf; -Inf; 0; 0L; -1; -2L; -2.5; 0.5; 2.7; 1e10; -1e10; 1e308; 1e-300; 2147483647L; TRUE; FALSE;
    ""; "a"; "2"; c("b", NA, "a"); "é"; 1+2i; c(1i, NA, -2); as.raw(c(1, 255)); c(TRUE, NA, FALSE); c(2L, NA, -1L);
    c(1.5, NA, NaN, Inf, -Inf); c(0, -0.5, 3); c(a = 1, b = 2); c(a = 2L); c(u = "x", v = "y"); c(a = TRUE, FALSE);
    matrix(1:6, 2); matrix(c(1.5, NA, 3, 4), 2, dimnames = list(c("a", "b"), c("u", "v"))); matrix(0, 0, 2);
    matrix(2); matrix(c("a", "b", "c", "d"), 2); array(1:8, c(2, 2, 2)); array(1:2, 2, list(c("a", "b")));
    factor(c("b", "a", NA, "b")); ordered(c("lo", "hi"), c("lo", "hi")); table(c(1, 1, 2)); list(1, "a");
    list(a = 1:2, b = list(c = NULL)); list(1, 2); data.frame(a = 1:2, b = c("x", "y")); data.frame(a = c(1.5, NA));
    as.Date(c("2024-02-29", NA)); structure(1:2, unit = "m"); quote(a); quote(a + 1); function(v) v; sum
""")

# Ordinary data. The data arguments of one call share a subject.
SUBJECTS: Mapping[str, Sequence[str]] = {
    "count": listed("1; 2; 3; 2L; 4L; 5"),
    "fraction": listed("0.25; 0.5; 0.9; c(0.1, 0.6, 0.3)"),
    "doubles": listed("c(2.5, -1, 4, 0.25); c(1, 3, 3, 8); c(a = 1.5, b = 2, c = 10, d = 7); c(3, NA, 1, 2)"),
    "integers": listed("1:4; c(3L, 1L, 2L, 3L); c(10L, NA, 7L, 7L); 6:1"),
    "logicals": listed("c(TRUE, FALSE, TRUE, TRUE); c(a = FALSE, b = TRUE, c = NA, d = TRUE); TRUE"),
    "string": listed('"a"; "banana split"; "12"; "Ab_c 1.5"'),
    "strings": listed('c("pear", "Apple", "fig", "pear"); c(a = "x y", b = "", c = NA, d = "10"); c("a", "b")'),
    "square": listed("""matrix(c(4, 1, 1, 3), 2); matrix(c(2, 1, 0, 1, 3, 1, 0, 1, 4), 3);
        matrix(c(1L, 2L, 3L, 5L), 2, dimnames = list(c("a", "b"), c("u", "v")))"""),
    "array": listed("""matrix(c(1, 4, 2, 8, 5, 7), 3); matrix(1:8, 4, dimnames = list(NULL, c("u", "v")));
        array(1:12, c(2, 3, 2)); table(g = c(1, 1, 2, 2), h = c("u", "v", "u", "u"))"""),
    "factor": listed('factor(c("u", "v", "u", "w")); factor(c(2, 1, 2, 2), 1:3); ordered(c("a", "c", "b", "a"))'),
    "list": listed('list(a = 1, b = 2:3); list(1:2, 3:4, 5:6); list(a = "x", b = list(c = 1, d = TRUE))'),
    "frame": listed("""data.frame(a = c(1, 2, 4, 3), b = c(2L, 7L, 1L, 1L));
        data.frame(a = c(2.5, NA, 1, 1), g = c("u", "v", "u", "w"), row.names = c("p", "q", "r", "s"))"""),
    "date": listed("""as.Date("2024-03-15"); as.Date("2023-12-30") + c(0, 2, 40, 400);
        as.POSIXct("2024-03-15 13:45:10", tz = "UTC") + c(0, 3600); as.difftime(c(30, 90), units = "mins")"""),
    "code": listed("quote(a + b * 2); quote(f(a, k = 1)); expression(a, 1 + 2); function(a, b = 2) a + b"),
    "environment": listed("list2env(list(a = 1, b = 2:3))"),
    "bytes": listed("as.raw(c(72, 105, 33, 10, 65, 66, 67, 68)); c(1+2i, -0.5i, 3, 2-1i)"),
}

COUNTS = listed("1; 2; 3; 2L; 4")
FLAGS = listed("TRUE; FALSE")

# Ordinary values of the parameters whose names say what they take.
_ROLES = {
    "FUN f fun fn what": 'sum; max; length; `+`; "c"; range; function(v, ...) v; function(v, ...) (v - 1)^2',
    "FUN.VALUE": 'numeric(1); numeric(2); integer(1); ""; NA; c(lo = 0, hi = 0)',
    "MARGIN margin perm": "1; 2; c(1, 2); c(2, 1)",
    "INDEX group by": 'c(1, 2, 1, 2); c("u", "v", "u", "u"); list(g = c(1, 1, 2, 2)); 2; 0.5',
    "n k size times each length length.out nrow ncol digits width lag nu nv after nbins": "0; 1; 2; 3; 2L; 5",
    "df df1 df2 shape shape1 shape2 lambda ncp mu m start stop first last nmeans": "1; 2; 3; 7",
    "p prob probs": "0.25; 0.5; 0.9; c(0.1, 0.2, 0.3, 0.4)",
    "dim .dim dims": "c(2, 2); c(1, 4); c(2, 1, 2); 1",
    "dimnames": 'list(c("a", "b"), c("u", "v")); list(NULL, k = c("u", "v"))',
    "breaks vec interval": "c(0, 2, 5, 10); c(-2, 3); 3",
    "pattern split": '"a"; "[aeiou]+"; "^(.)(.)"; " "; "p|1"',
    "sep collapse replacement prefix suffix": '""; ", "; "_"; "x"',
    "fmt format": '"%d"; "%5.2f"; "%s"; "%Y-%m-%d"; "%H:%M"; "g"',
    "tz": '"UTC"; "America/New_York"',
    "mode": '"numeric"; "list"; "character"; "integer"; "logical"; "any"',
    "which name": '"a"; "names"; "dim"; "unit"',
    "labels levels names nm row.names col.names dnn": 'c("u", "v"); c("a", "b", "c", "d"); c("u", "v", "w")',
    "w wt weights": "c(1, 2, 1, 0.5)",
    "envir env": "list2env(list(a = 1, b = 2:3))",
    "formula": "a ~ b; ~a; a ~ .",
    "data": "data.frame(a = c(1, 2, 4, 3), b = c(2L, 7L, 1L, 1L)); 1:4; 0",
}
ROLES = {name: listed(values) for names, values in _ROLES.items() for name in names.split()}
