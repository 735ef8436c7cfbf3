"""Write the constants, polynomials and tables of the elementary functions.

    pip install mpmath
    python tools/coefficients.py > crates/kernel/src/math/coefficients.rs

All arithmetic is mpmath's, so the output is the same on every machine.
"""

import struct
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import mpmath as mp  # type: ignore[import-untyped]

Real: TypeAlias = Any  # an mpmath number; mpmath ships no types

mp.mp.prec = 300

EXP_ROWS = 256
LOG_ROWS = 256
LOG_ROW_OF_ONE = 150  # puts the mantissa in about [1/sqrt(2), sqrt(2))
SINE_ROWS = 256
ATAN_ROWS = 32
FIT_NODES = 64


def to_bits(value: float) -> int:
    return int.from_bytes(struct.pack("<d", value), "little")


def from_bits(bits: int) -> float:
    return float(struct.unpack("<d", bits.to_bytes(8, "little"))[0])


def to_grid(value: Real, places: int) -> float:
    """The nearest multiple of 2^-places."""
    return float(mp.ldexp(mp.nint(mp.ldexp(value, places)), -places))


def split(value: Real, places: int | None = None) -> list[float]:
    """A head, of 53 bits or on a coarser grid, and what it leaves."""
    head = float(value) if places is None else to_grid(value, places)
    return [head, float(value - head)]


def constant(name: str, doc: str, values: Sequence[float]) -> str:
    head = f"/// {doc}\npub const {name}: [f64; {len(values)}] = ["
    if len(values) <= 3:
        return f"{head}{', '.join(map(repr, values))}];\n"
    return head + "\n" + "".join(f"    {value!r},\n" for value in values) + "];\n"


def table(name: str, doc: str, rows: Sequence[list[float]]) -> str:
    width = len(rows[0])
    per_line = 4 // width
    lines = (" ".join(f"{row!r}," for row in rows[at : at + per_line]) for at in range(0, len(rows), per_line))
    body = "".join(f"    {line}\n" for line in lines)
    return f"/// {doc}\npub static {name}: [[f64; {width}]; {len(rows)}] = [\n{body}];\n"


def polynomial(
    name: str,
    doc: str,
    terms: int,
    interval: tuple[Real, Real],
    exact: Callable[[Real], Real],
    weight: Callable[[Real], Real],
) -> str:
    """Fit `exact`, where `weight` turns the fit's error into the final result's relative error.

    Least squares at Chebyshev nodes comes within a bit or so of the minimax fit. Coefficients are rounded from the
    lowest up, and the rest refitted each time, so that they absorb the rounding.
    """
    low, high = map(mp.mpf, interval)
    nodes = [low + (high - low) * (1 + mp.cospi((i + 0.5) / FIT_NODES)) / 2 for i in range(FIT_NODES)]
    residuals = [weight(x) * exact(x) for x in nodes]
    coefficients = []
    for degree in range(terms):
        basis = mp.matrix([[weight(x) * x**power for power in range(degree, terms)] for x in nodes])
        coefficients.append(float(mp.lu_solve(basis.T * basis, basis.T * mp.matrix(residuals))[0]))
        residuals = [left - coefficients[-1] * basis[i, 0] for i, left in enumerate(residuals)]
    error = float(mp.log(max(map(abs, residuals)), 2))
    return constant(name, f"{doc}, good to 2^{error:.1f} of the result.", coefficients)


def exponential() -> Iterator[str]:
    step = mp.ln2 / EXP_ROWS
    yield constant(
        "EXP_STEP", f"ln(2) / {EXP_ROWS}. The head times a whole number below 2^19 is exact.", split(step, 42)
    )
    yield polynomial(
        "EXP_SERIES", "(e^r - 1 - r) / r^2", 4, (-step / 2, step / 2), lambda r: (mp.expm1(r) - r) / r**2, lambda r: r
    )
    rows = []
    for j in range(EXP_ROWS):
        power = mp.exp(j * step)
        head = float(power)
        rows.append([from_bits(to_bits(head) - j * 2**52 // EXP_ROWS), float(power / head - 1)])
    yield table(
        "EXP_TABLE", f"Row j: 2^(j / {EXP_ROWS}) with j << 44 taken from its bits, and its relative error.", rows
    )


def logarithm() -> Iterator[str]:
    width = 2**52 // LOG_ROWS
    start = to_bits(1.0) - LOG_ROW_OF_ONE * width - width // 2
    rows = []
    reach = mp.mpf(0)
    for j in range(LOG_ROWS):
        ends = [mp.mpf(from_bits(start + edge * width)) for edge in (j, j + 1)]
        # So few bits that m * inverse - 1, which is below 2^-8, is a double.
        inverse = to_grid(2 / sum(ends), 8 if j < LOG_ROW_OF_ONE else 9)
        reach = max(reach, *(abs(m * inverse - 1) for m in ends))
        head, tail = split(-mp.log(inverse), 42)
        passenger = (to_bits(inverse) - to_bits(1.0)) % 2**64 >> 43
        rows.append([head, from_bits((to_bits(tail) - passenger + 2**20) // 2**21 * 2**21 + passenger)])
    assert reach < 2**-8

    def series(r: Real) -> Real:
        return (mp.log1p(r) - r + r**2 / 2) / r**3

    yield constant(
        "LN_2", "ln(2). The head times any exponent, plus a head of `LOG_TABLE`, is exact.", split(mp.ln2, 42)
    )
    yield constant("LOG2_E", "1 / ln(2).", split(1 / mp.ln2))
    yield constant("LOG10_E", "1 / ln(10).", split(1 / mp.ln10))
    for name, terms in ("LOG_SERIES", 5), ("LOG_SERIES_LONG", 6):
        yield polynomial(name, "(ln(1 + r) - r + r^2 / 2) / r^3", terms, (-reach, reach), series, lambda r: r**2)
    yield f"/// The bits of the least mantissa that `LOG_TABLE` covers.\npub const LOG_START: u64 = {start:#x};\n"
    yield table(
        "LOG_TABLE", "Head and tail of ln(c). The tail's low 21 bits are the top of bits(1 / c) - bits(1).", rows
    )


def turns_per_unit(exponent: int) -> list[float]:
    """The fraction of 2^exponent / 2pi, in four pieces of 53 binary places."""
    with mp.workprec(1400):
        digits = int(mp.ldexp(1 / (2 * mp.pi), exponent + 4 * 53))
    return [float(mp.ldexp((digits >> 53 * (3 - i)) % 2**53, -53 * (i + 1))) for i in range(4)]


def trigonometric() -> Iterator[str]:
    step = 2 * mp.pi / SINE_ROWS
    head, rest = float(step), step - float(step)
    middle = to_grid(rest, 86)
    squares = (0, (step / 2) ** 2)
    yield constant("PI", "Pi.", split(mp.pi))
    yield constant(
        "SINE_STEP",
        f"2pi / {SINE_ROWS}. The middle times a whole number below 2^26 is exact.",
        [head, middle, float(rest - middle)],
    )
    yield polynomial(
        "SIN_SERIES",
        "(sin(r) / r - 1) / z at z = r^2",
        3,
        squares,
        lambda z: (mp.sinc(mp.sqrt(z)) - 1) / z,
        lambda z: z,
    )
    yield polynomial(
        "COS_SERIES", "(cos(r) - 1) / z at z = r^2", 3, squares, lambda z: (mp.cos(mp.sqrt(z)) - 1) / z, lambda z: z
    )
    rows = [split(mp.sinpi(2 * j / SINE_ROWS)) + split(mp.cospi(2 * j / SINE_ROWS)) for j in range(SINE_ROWS)]
    rows[0][0] = -0.0  # adding it keeps the sign of a zero angle
    yield table("SINE_TABLE", f"Row j: head and tail of the sine, then of the cosine, of j / {SINE_ROWS} turns.", rows)
    yield table(
        "TURNS_TABLE",
        "Row j: the fraction of 2^(16 j - 51) / 2pi, in four pieces of 53 binary places.",
        [turns_per_unit(16 * j - 51) for j in range(64)],
    )


def inverse_trigonometric() -> Iterator[str]:
    def odd_series(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
        return lambda z: (function(mp.sqrt(z)) / mp.sqrt(z) - 1) / z

    yield polynomial("ASIN_SERIES", "(asin(r) / r - 1) / z at z = r^2", 13, (0, 0.25), odd_series(mp.asin), lambda z: z)
    squares = (0, (0.51 / ATAN_ROWS) ** 2)
    yield polynomial("ATAN_SERIES", "(atan(r) / r - 1) / z at z = r^2", 4, squares, odd_series(mp.atan), lambda z: z)
    rows = [split(mp.atan(j / ATAN_ROWS)) for j in range(ATAN_ROWS)]
    yield table("ATAN_TABLE", f"Row j: head and tail of atan(j / {ATAN_ROWS}).", rows)


def normal_tail() -> Iterator[str]:
    """A rational fit, by least squares reweighted with the last denominator. It is exactly 1/2 at zero."""
    degree = 10
    # Nodes that are Chebyshev's in x / (x + 4), over 0 < x < 40, follow the function's curvature.
    nodes = [4 / (2.2 / (1 + mp.cospi((i + 0.5) / FIT_NODES)) - 1) for i in range(FIT_NODES)]
    exact = [mp.ncdf(-x) * mp.exp(x * x / 2) for x in nodes]
    above, below = [0.5], [1.0]

    def at(coefficients: Sequence[Real], x: Real) -> Real:
        return sum(coefficient * x**power for power, coefficient in enumerate(coefficients))

    for _ in range(8):
        weights = [1 / (y * at(below, x)) for x, y in zip(nodes, exact)]
        rows = [
            [w * x**power for power in range(1, degree)] + [-w * y * x**power for power in range(1, degree + 1)]
            for x, y, w in zip(nodes, exact, weights)
        ]
        basis, targets = mp.matrix(rows), mp.matrix([w * (y - 0.5) for y, w in zip(exact, weights)])
        fitted = [float(value) for value in mp.lu_solve(basis.T * basis, basis.T * targets)]
        above, below = [0.5, *fitted[: degree - 1]], [1.0, *fitted[degree - 1 :]]
    error = float(mp.log(max(abs(at(above, x) / at(below, x) / y - 1) for x, y in zip(nodes, exact)), 2))
    doc = f"Over `NORMAL_TAIL_BELOW`, the normal tail beyond x times e^(x^2 / 2), good to 2^{error:.1f} of the result."
    yield constant("NORMAL_TAIL_ABOVE", doc, above)
    yield constant("NORMAL_TAIL_BELOW", "The denominator of `NORMAL_TAIL_ABOVE`.", below)


HEADER = """\
//! Constants, polynomials (lowest degree first) and tables. Written by `tools/coefficients.py`: do not edit.

#![expect(clippy::approx_constant, reason = "the heads of longer constants")]
"""

if __name__ == "__main__":
    parts = exponential(), logarithm(), trigonometric(), inverse_trigonometric(), normal_tail()
    print(HEADER, *(text for part in parts for text in part), sep="\n", end="")
