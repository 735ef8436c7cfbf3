# Finite differences and convergence.
nx <- 21; x <- seq(0, 1, length.out = nx); dx <- diff(x)[1]
exact <- function(x, t) exp(-pi^2 * t) * sin(pi * x)
thomas <- function(a, b, c, d) {
  n <- length(d)
  for (i in 2:n) { w <- a[i] / b[i - 1]; b[i] <- b[i] - w * c[i - 1]; d[i] <- d[i] - w * d[i - 1] }
  d[n] <- d[n] / b[n]
  for (i in (n - 1):1) d[i] <- (d[i] - c[i] * d[i + 1]) / b[i]
  d
}
march <- function(dt, method = c("explicit", "implicit", "crank"), t_end = 0.1) {
  method <- match.arg(method)
  theta <- c(explicit = 0, implicit = 1, crank = 0.5)[[method]]
  r <- dt / dx^2
  if (theta == 0 && r > 0.5) warning(sprintf("unstable: r = %g", r))
  u <- exact(x, 0); m <- nx - 2
  for (step in seq_len(round(t_end / dt))) {
    rhs <- u[-c(1, nx)] + (1 - theta) * r * diff(u, differences = 2)
    u[2:(nx - 1)] <- thomas(rep(-theta * r, m), rep(1 + 2 * theta * r, m), rep(-theta * r, m), rhs)
  }
  u
}
dts <- c(0.01, 0.005, 0.001)
err <- sapply(c("implicit", "crank"), function(m) sapply(dts, function(dt) max(abs(march(dt, m) - exact(x, 0.1)))))
rownames(err) <- paste0("dt=", dts)
print(signif(err, 3))
print(format(err, scientific = TRUE, digits = 2), quote = FALSE)
u <- withCallingHandlers(march(0.002, "exp"), warning = function(w) {
  cat("caught:", conditionMessage(w), "\n"); invokeRestart("muffleWarning")
})
A <- toeplitz(c(2, -1, rep(0, 4)))
print(zapsmall(solve(A) * 7))
print(all.equal(eigen(A)$values, rev(2 - 2 * cos(1:6 * pi / 7))))
cat("det", det(A), "norms", norm(A, "1"), norm(A, "F"), round(norm(A, "2"), 5), "\n")
L <- kronecker(diag(3), A[1:3, 1:3]) + A[1:3, 1:3] %x% diag(3)
print(matrix(round(solve(L, rep(1, 9)), 4), 3))
s <- splinefun(x, march(0.001, "crank"), method = "natural")
cat("flux at wall:", round(s(0, deriv = 1), 4), "\n")
print(approx(x, exact(x, 0.1), xout = c(0.12, 0.48)))
str(optimize(s, c(0, 0.8), maximum = TRUE), digits.d = 3)
cat("rcond:", signif(rcond(A), 4), "\n")
#>          implicit    crank
#> dt=0.01   0.01820 0.000459
#> dt=0.005  0.00963 0.000682
#> dt=0.001  0.00256 0.000754
#>          implicit crank  
#> dt=0.01  1.8e-02  4.6e-04
#> dt=0.005 9.6e-03  6.8e-04
#> dt=0.001 2.6e-03  7.5e-04
#> caught: unstable: r = 0.8 
#>      [,1] [,2] [,3] [,4] [,5] [,6]
#> [1,]    6    5    4    3    2    1
#> [2,]    5   10    8    6    4    2
#> [3,]    4    8   12    9    6    3
#> [4,]    3    6    9   12    8    4
#> [5,]    2    4    6    8   10    5
#> [6,]    1    2    3    4    5    6
#> [1] TRUE
#> det 7 norms 4 5.830952 3.80194 
#>        [,1]  [,2]   [,3]
#> [1,] 0.6875 0.875 0.6875
#> [2,] 0.8750 1.125 0.8750
#> [3,] 0.6875 0.875 0.6875
#> flux at wall: 1.1733 
#> $x
#> [1] 0.12 0.48
#>
#> $y
#> [1] 0.1367862 0.3708724
#>
#> List of 2
#>  $ maximum  : num 0.5
#>  $ objective: num 0.373
#> rcond: 0.04167 
