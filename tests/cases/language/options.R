#### spare arguments do not stop a script
as.numeric("2", na.rm = TRUE); as.matrix(1:2, ncol = 2); tryCatch(mean(1:4, digits = 1), warning = function(w) "warned")
#> [1] 2
#>      [,1]
#> [1,]    1
#> [2,]    2
#> [1] 2.5

#### an option's first element counts where GNU R says so
pnorm(1, lower.tail = c(FALSE, TRUE)); dnorm(1, log = NA); matrix(1:4, 2, byrow = c(TRUE, FALSE))[2]
c(list(1), recursive = NA); diag(2)[1, , drop = "no"]; tryCatch(lengths(1, NA), error = function(e) "refused")
#> [1] 0.1586553
#> [1] -1.418939
#> [1] 3
#> [[1]]
#> [1] 1
#>
#> [1] 1 0
#> [1] "refused"

#### an option that does not matter is not looked at
try(1, silent = NA); unname(c(a = 1), force = NULL); 1 %||% stop("never")
#> [1] 1
#> [1] 1
#> [1] 1

#### later arguments that GNU R evaluates first
set.seed(1); approx(1:3 + runif(3), runif(3), n = 2)$y; ave(runif(2), round(runif(2)))
#> [1] 0.2655087 0.5728534
#> [1] 0.3454502 0.3454502

#### an array's subscripts are integers
m <- diag(2); tryCatch(m[Inf, ], warning = conditionMessage); suppressWarnings(m[-1e10, ])
suppressWarnings(m[1e10, 1] <- 5); m
#> [1] "NAs introduced by coercion to integer range"
#> [1] NA NA
#>      [,1] [,2]
#> [1,]    1    0
#> [2,]    0    1

#### a replacement stores a complex NA whole
z <- c(1i, 2); z[1] <- NA; Im(z)
#> [1] NA  0

#### a conversion's warning blames the function in progress
f <- function(x) as.integer(x); tryCatch(f("a"), warning = print)
#> <simpleWarning in f("a"): NAs introduced by coercion>

#### all.equal of times, formulas, environments and items with methods
at <- function(s, zone = "UTC") .POSIXct(1e9 + s, zone)
all.equal(at(0), at(1e-4)); all.equal(at(0), at(5, "GMT")); all.equal(y ~ x, y ~ z); all.equal(y ~ x, ~x)
adder <- function(k) function(x) x + k; all.equal(adder(1), adder(2))
a <- new.env(); a$self <- a; b <- new.env(); b$self <- b; all.equal(a, b)
all.equal(1:3, c(1, 3, 5), scale = c(1, 2, 4)); tryCatch(all.equal(1, 2, FALSE), error = conditionMessage)
all.equal.money <- function(target, current, ...) "mine"; all.equal(list(structure(1, class = "money")), list(1))
#> [1] TRUE
#> [1] "'tzone' attributes are inconsistent ('UTC' and 'GMT')"
#> [2] "Mean absolute difference: 5"                          
#> [1] "formulas differ in contents"
#> [1] "target, current differ in having response: TRUE, FALSE"
#> [1] "Component “k”: Mean relative difference: 1"
#> [1] TRUE
#> [1] "Mean scaled difference: 0.5"
#> [1] "'tolerance' should be numeric"
#> [1] "Component 1: mine"

#### the letters NA are no number, and the library's functions are closures in messages
tryCatch(as.numeric("NA"), warning = conditionMessage); as.numeric(c("", NA))
tryCatch(mean[1], error = conditionMessage); tryCatch(sum$a, error = conditionMessage)
#> [1] "NAs introduced by coercion"
#> [1] NA NA
#> [1] "object of type 'closure' is not subsettable"
#> [1] "object of type 'builtin' is not subsettable"
