# A lesson on roots, quadrature and rounding.
options(digits = 10)
newton <- function(expr, x0, tol = sqrt(.Machine$double.eps), maxit = 50L, trace = FALSE) {
  expr <- substitute(expr)
  fn <- deriv(expr, "x", function.arg = TRUE)
  for (it in seq_len(maxit)) {
    v <- fn(x0); step <- c(v) / attr(v, "gradient")[1, "x"]
    x0 <- x0 - unname(step)
    if (trace) cat(format(it, width = 2), format(x0, nsmall = 8), format(abs(step), digits = 2, scientific = TRUE), "\n")
    if (abs(step) < tol) return(invisible(list(root = x0, iter = it, f = expr)))
  }
  warning("no convergence for ", deparse(expr), " after ", maxit, " iterations")
  NULL
}
r <- newton(x^3 - 2 * x - 5, 3, trace = TRUE)
r
tryCatch(newton(x^2 + 1, 0.5, maxit = 10), warning = function(w) print(w))
bisect <- function(f, lo, hi, n = 40) {
  if (missing(hi)) stop("'hi' is needed")
  name <- deparse(substitute(f)); f <- match.fun(f)
  for (i in 1:n) { mid <- mean(c(lo, hi)); if (f(lo) * f(mid) <= 0) hi <- mid else lo <- mid }
  cat("root of", name, "is", mid, "\n")
}
bisect(cos, 0, 2)
bisect(function(x) exp(-x) - x, 0, 1)
formals(bisect)$n; names(formals(newton))
gauss_legendre <- function(n) {
  k <- 1:(n - 1); J <- diag(0, n)
  J[cbind(k, k + 1)] <- J[cbind(k + 1, k)] <- k / sqrt(4 * k^2 - 1)
  e <- eigen(J, symmetric = TRUE)
  list(x = e$values, w = 2 * e$vectors[1, ]^2)
}
with(gauss_legendre(6), sum(w * exp(x))) - 2 * sinh(1) < 1e-10
R <- matrix(NA, 4, 4)
for (i in 1:4) {
  x <- seq(0, pi, length = 2^i + 1); R[i, 1] <- sum(diff(x) * (sin(x[-1]) + sin(x[-length(x)])) / 2)
  for (j in seq_len(i)[-1]) R[i, j] <- R[i, j - 1] + (R[i, j - 1] - R[i - 1, j - 1]) / (4^(j - 1) - 1)
}
R
integrate(dnorm, -1.96, 1.96)
0.1 + 0.2 == 0.3; print(0.1 + 0.2, digits = 17); all.equal(1, 1.001)
c(1e-300 * 1e-300, 1 / 0, sqrt(2)^2 - 2)
besselJ(2.404825557695773, 0) < 1e-12
bquote(f(x) == .(round(r$root, 3)))
#>  1 2.36000000 6.4e-01 
#>  2 2.12719678 2.3e-01 
#>  3 2.095136037 3.2e-02 
#>  4 2.094551674 5.8e-04 
#>  5 2.094551482 1.9e-07 
#>  6 2.094551482 2.1e-14 
#> $root
#> [1] 2.094551482
#>
#> $iter
#> [1] 6
#>
#> $f
#> x^3 - 2 * x - 5
#>
#> <simpleWarning in newton(x^2 + 1, 0.5, maxit = 10): no convergence for x^2 + 1 after 10 iterations>
#> root of cos is 1.570796327 
#> root of function(x) exp(-x) - x is 0.5671432904 
#> [1] 40
#> [1] "expr"  "x0"    "tol"   "maxit" "trace"
#> [1] TRUE
#>             [,1]        [,2]        [,3]        [,4]
#> [1,] 1.570796327          NA          NA          NA
#> [2,] 1.896118898 2.004559755          NA          NA
#> [3,] 1.974231602 2.000269170 1.999983131          NA
#> [4,] 1.993570344 2.000016591 1.999999752 2.000000016
#> 0.9500042097 with absolute error < 1e-11
#> [1] FALSE
#> [1] 0.30000000000000004
#> [1] "Mean relative difference: 0.001"
#> [1] 0.000000000e+00             Inf 4.440892099e-16
#> [1] TRUE
#> f(x) == 2.095
