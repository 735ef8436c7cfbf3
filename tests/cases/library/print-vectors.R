#### many digits show the binary value
print(0.1, digits = 17); print(0.1, digits = 22); print(1e5 + 0.1, digits = 22)
print(1 / 3, digits = 16); print(2, digits = 20); print(1e23, digits = 16)
#> [1] 0.10000000000000001
#> [1] 0.1000000000000000055511
#> [1] 100000.1000000000058208
#> [1] 0.3333333333333333
#> [1] 2
#> [1] 9.999999999999999e+22

#### halves round by their binary value
print(c(0.15), digits = 1); print(0.25, digits = 1); print(0.35, digits = 1); print(2.5, digits = 1)
#> [1] 0.1
#> [1] 0.2
#> [1] 0.3
#> [1] 2

#### a digit gained by rounding does not count in fixed notation
print(9997, digits = 3); print(99997, digits = 3); print(99999.7, digits = 3); print(c(99999.5, 9999.7), digits = 3)
#> [1] 9997
#> [1] 99997
#> [1] 1e+05
#> [1] 1e+05 1e+04

#### a negative scipen reaches zero but not integers
options(scipen = -5)
0; 1L; c(10.5, NA)
#> [1] 0e+00
#> [1] 1
#> [1] 1.05e+01       NA

#### another decimal mark
options(OutDec = ",")
c(1.5, 1e-10); cat(2.25, "\n"); paste(1.5); format(1234.5, big.mark = ".")
#> [1] 1,5e+00 1,0e-10
#> 2,25 
#> [1] "1,5"
#> [1] "1.234,5"

#### complex parts are formatted apart
1e-20 + 1i; 1000 + pi * 1i; c(1e10 + 1i, 1); c(1 + 1i, NA, 100 - 12.5i)
c(complex(real = NaN, imaginary = 1), complex(real = Inf, imaginary = -Inf), 10.5 + 2.25i)
#> [1] 1e-20+1i
#> [1] 1000+3.141593i
#> [1] 1e+10+1i 1e+00+0i
#> [1]   1+ 1.0i        NA 100-12.5i
#> [1]  NaN+1.00i  Inf- Infi 10.5+2.25i

#### named complex numbers
c(a = 1i, long_name = 2, missing = NA)
#>         a long_name   missing 
#> 0+1i 2+0i        NA

#### raw vectors
as.raw(c(1, 255)); c(first = as.raw(16)); raw(0)
#> [1] 01 ff
#> first 
#>    10 
#> raw(0)

#### max cuts a vector short, unless by one entry
print(1:20, max = 5); print(1:6, max = 5); print(c(a = 1, b = 2, c = 3, d = 4.5), max = 2)
print(list(1, 2, 3, 4), max = 2)
#> [1] 1 2 3 4 5
#>  [ reached 'max' / getOption("max.print") -- omitted 15 entries ]
#> [1] 1 2 3 4 5 6
#> a b 
#> 1 2 
#>  [ reached 'max' / getOption("max.print") -- omitted 2 entries ]
#> [[1]]
#> [1] 1
#>
#> [[2]]
#> [1] 2
#>
#>  [ reached 'max' / getOption("max.print") -- omitted 2 entries ]

#### a long range is not expanded to be printed
options(max.print = 4)
1:1e9
#> [1] 1 2 3 4
#>  [ reached 'max' / getOption("max.print") -- omitted 999999996 entries ]

#### stand-ins for NA
print(c(1, NA, NaN), na.print = "missing"); print(c(a = TRUE, b = NA), na.print = "?"); print(c("a", NA), na.print = "")
#> [1]       1 missing     NaN
#>    a    b 
#> TRUE    ? 
#> [1] "a"    

#### gaps, widths and alignment
print(1:3, print.gap = 3); print(c(a = 1, b = 2), print.gap = 3); print(1:12, width = 20)
print(c("a", "bbb"), right = TRUE); print(c(a = 1, b = 2, c = 3, d = 4, e = 5, f = 6), width = 10)
#> [1]   1   2   3
#> a   b   
#> 1   2   
#>  [1]  1  2  3  4  5
#>  [6]  6  7  8  9 10
#> [11] 11 12
#> [1]   "a" "bbb"
#> a b c d e 
#> 1 2 3 4 5 
#> f 
#> 6 

#### wide and invisible characters
c("数学", "é", "abc"); c("数" = 1, a = 2); c("\177", "\u0085\u2028"); c("a\nb" = 1)
#> [1] "数学" "é"    "abc" 
#> 数  a 
#>  1  2 
#> [1] "\177"         "\u0085\u2028"
#> a\nb 
#>    1 

#### invalid arguments
tryCatch(print(1, digits = 23), error = conditionMessage)
tryCatch(print(1, quote = NA), error = conditionMessage)
tryCatch(print(1, max = -1), error = conditionMessage)
#> [1] "invalid printing digits 23"
#> [1] "invalid 'quote' argument"
#> [1] "invalid 'max' argument"

#### paths into nested lists
list(a = 1, list(b = 2, `c d` = list()), `if` = NULL)
x <- list(1, 2); names(x) <- c(NA, ""); x
#> $a
#> [1] 1
#>
#> [[2]]
#> [[2]]$b
#> [1] 2
#>
#> [[2]]$`c d`
#> list()
#>
#>
#> $`if`
#> NULL
#>
#> $<NA>
#> [1] 1
#>
#> [[2]]
#> [1] 2
#>

#### attributes of items and of attributes
list(a = structure(1, k = list(z = 2)))
structure(1, a = structure(2, b = 3)); structure(list(), k = 2); structure(1, comment = "hidden")
#> $a
#> [1] 1
#> attr(,"k")
#> attr(,"k")$z
#> [1] 2
#>
#>
#> [1] 1
#> attr(,"a")
#> [1] 2
#> attr(,"a")attr(,"b")
#> [1] 3
#> list()
#> attr(,"k")
#> [1] 2
#> [1] 1

#### classed items are printed by their methods, with the arguments given
print.money <- function(x, digits = 7, ...) cat("$", format(unclass(x), digits = digits), "\n")
print(list(price = structure(pi, class = "money"), rate = pi), digits = 3)
structure(1, cost = structure(2.5, class = "money"))
#> $price
#> $ 3.14 
#>
#> $rate
#> [1] 3.14
#>
#> [1] 1
#> attr(,"cost")
#> $ 2.5 

#### a class without a method shows as an attribute
structure(list(a = 1), class = "plain")
#> $a
#> [1] 1
#>
#> attr(,"class")
#> [1] "plain"

#### functions, code and environments
function(x, y = 2) x + y
list(quote(a), quote(f(x)), globalenv(), emptyenv(), expression(a = 1, b))
quote(`a b`); structure(function(x) { x }, unit = "m"); sum
#> function (x, y = 2) 
#> x + y
#> [[1]]
#> a
#>
#> [[2]]
#> f(x)
#>
#> [[3]]
#> <environment: R_GlobalEnv>
#>
#> [[4]]
#> <environment: R_EmptyEnv>
#>
#> [[5]]
#> expression(a = 1, b)
#>
#> `a b`
#> function (x) 
#> {
#>     x
#> }
#> attr(,"unit")
#> [1] "m"
#> function (..., na.rm = FALSE)  .Primitive("sum")

#### factors
f <- function(codes, levels, class = "factor") structure(codes, levels = levels, class = class)
f(c(1L, NA, 2L), c("a", "bb")); f(integer(), "a"); f(c(x = 1L), "a"); f(1:3, c("l", "m", "h"), c("ordered", "factor"))
print(f(1:2, c("a", "b")), quote = TRUE); print(f(1:2, c("a", "b")), max.levels = 0)
#> [1] a    <NA> bb  
#> Levels: a bb
#> factor()
#> Levels: a
#> x 
#> a 
#> Levels: a
#> [1] l m h
#> Levels: l < m < h
#> [1] "a" "b"
#> Levels: "a" "b"
#> [1] a b

#### many levels are abridged
f <- function(n, class = "factor") structure(1L, levels = as.character(1:n), class = class)
f(24); f(25); f(30, c("ordered", "factor")); print(f(5), max.levels = 3); print(f(2), width = 10)
#> [1] 1
#> Levels: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
#> [1] 1
#> 25 Levels: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 ... 25
#> [1] 1
#> 30 Levels: 1 < 2 < 3 < 4 < 5 < 6 < 7 < 8 < 9 < 10 < 11 < 12 < 13 < ... < 30
#> [1] 1
#> 5 Levels: 1 2 ... 5
#> [1] 1
#> 2 Levels: 1 ...

#### noquote
x <- noquote(c(a = "x", b = "yy")); x; x[2]; noquote(c("a", "bbb"), right = TRUE); noquote(list("a"))
#>  a  b 
#>  x yy 
#>  b 
#> yy 
#> [1]   a bbb
#> [[1]]
#> [1] a
#>

#### conditions
simpleError("no data"); simpleCondition("odd", quote(f(1)))
tryCatch(sqrt("a"), error = print)
#> <simpleError: no data>
#> <simpleCondition in f(1): odd>
#> <simpleError in sqrt("a"): non-numeric argument to mathematical function>

#### output can be captured
capture.output(1, invisible(2), cat("a\nb"), print("x")); capture.output(cat(""))
capture.output(message("note"), type = "message")
tryCatch(capture.output(print(1), stop("midway")), error = conditionMessage)
#> [1] "[1] 1"      "a"          "b[1] \"x\""
#> character(0)
#> [1] "note"
#> [1] "midway"

#### show prints, and gives nothing
is.null(show(factor(c("a", "b"))))
show(quote(a + 1))
#> [1] a b
#> Levels: a b
#> [1] TRUE
#> a + 1
