# Exact arithmetic with fractions.
gcd <- function(a, b) { while (any(nz <- b != 0)) { r <- a[nz] %% b[nz]; a[nz] <- b[nz]; b[nz] <- r }; abs(a) }
frac <- function(n, d = 1) {
  if (any(d == 0)) stop("zero denominator")
  len <- max(length(n), length(d)); n <- rep(n, length.out = len); d <- rep(d, length.out = len)
  g <- gcd(n, d) * sign(d)
  structure(list(n = n / g, d = d / g), class = "frac")
}
as.frac <- function(x) if (inherits(x, "frac")) x else frac(x)
"+.frac" <- function(a, b) { a <- as.frac(a); b <- as.frac(b); frac(a$n * b$d + b$n * a$d, a$d * b$d) }
"*.frac" <- function(a, b) { a <- as.frac(a); b <- as.frac(b); frac(a$n * b$n, a$d * b$d) }
"-.frac" <- function(a, b) if (missing(b)) frac(-a$n, a$d) else a + b * -1
"[.frac" <- function(x, i) frac(x$n[i], x$d[i])
length.frac <- function(x) length(x$n)
as.double.frac <- function(x, ...) x$n / x$d
xtfrm.frac <- function(x) as.numeric(x)
format.frac <- function(x, ...) ifelse(x$d == 1, x$n, paste0(x$n, "/", x$d))
print.frac <- function(x, ...) print(format(x), quote = FALSE)
x <- frac(c(3, -2, 10, 1), c(4, 6, 5, -8))
x; -x; x * x - 1
as.numeric(x)
x[order(x)]
rev(x)
Reduce(`+`, lapply(1:10, frac, n = 1))
bernoulli <- function(n) {
  a <- list()
  for (m in 0:n) {
    a[[m + 1]] <- frac(1, m + 1)
    for (j in rev(seq_len(m))) a[[j]] <- (a[[j]] - a[[j + 1]]) * j
  }
  a[[1]]
}
sapply(seq(2, 12, 2), function(n) format(bernoulli(n)))
hilbert <- 1 / (outer(1:4, 1:4, "+") - 1)
round(solve(hilbert))
1 / det(hilbert)
inherits(try(frac(1, 0), silent = TRUE), "try-error")
geterrmessage()
#> [1] 3/4  -1/3 2    -1/8
#> [1] -3/4 1/3  -2   1/8 
#> [1] -7/16  -8/9   3      -63/64
#> [1]  0.7500000 -0.3333333  2.0000000 -0.1250000
#> [1] -1/3 -1/8 3/4  2   
#> [1] -1/8 2    -1/3 3/4 
#> [1] 7381/2520
#> [1] "1/6"       "-1/30"     "1/42"      "-1/30"     "5/66"      "-691/2730"
#>      [,1]  [,2]  [,3]  [,4]
#> [1,]   16  -120   240  -140
#> [2,] -120  1200 -2700  1680
#> [3,]  240 -2700  6480 -4200
#> [4,] -140  1680 -4200  2800
#> [1] 6048000
#> [1] TRUE
#> [1] "Error in frac(1, 0) : zero denominator\n"
