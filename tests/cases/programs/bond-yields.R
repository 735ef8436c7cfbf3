# Yield curves, duration and an option tree.
maturity <- c(0.5, 1, 2, 3, 5, 7, 10, 20)
yield <- c(5.21, 4.98, 4.55, 4.34, 4.20, 4.22, 4.25, 4.52) / 100
nelson_siegel <- function(p, t) {
  x <- t / p[4]; slope <- -expm1(-x) / x
  p[1] + p[2] * slope + p[3] * (slope - exp(-x))
}
linear_part <- function(lambda) {
  X <- sapply(1:3, function(i) nelson_siegel(c(diag(3)[i, ], lambda), maturity))
  c(qr.solve(X, yield), lambda)
}
best <- optimise(function(l) sum((nelson_siegel(linear_part(l), maturity) - yield)^2), c(0.5, 10))
p <- linear_part(best$minimum)
names(p) <- c("level", "slope", "curve", "lambda"); print(p, digits = 3)
curve <- approxfun(maturity, yield, rule = 2)
curve(c(0.1, 4, 30))
round(spline(maturity, yield, n = 5)$y * 100, 3)
bond <- function(coupon, years, face = 100, freq = 2) {
  t <- seq(1 / freq, years, by = 1 / freq)
  list(t = t, cash = face * coupon / freq + face * (t == years))
}
price <- function(b, y) sum(b$cash / (1 + y / 2)^(2 * b$t))
book <- list("2y 3%" = bond(.03, 2), "10y 5%" = bond(.05, 10), "20y zero" = bond(0, 20))
risk <- t(vapply(book, function(b) {
  P <- price(b, curve(b$t))
  ytm <- uniroot(function(y) price(b, y) - P, lower = 0, upper = 0.2, tol = 1e-12)$root
  h <- 1e-4; up <- price(b, ytm + h); down <- price(b, ytm - h)
  c(P, 100 * ytm, (down - up) / (2 * h * P), (up + down - 2 * P) / (h^2 * P))
}, c(price = 0, ytm = 0, duration = 0, convexity = 0)))
print(format(round(risk, 2), nsmall = 2), quote = FALSE, right = TRUE)
flows <- c(-1000, 300, 420, 380, 150)
roots <- polyroot(flows)
cat("IRR:", sprintf("%.2f%%", 100 * (1 / Re(roots[abs(Im(roots)) < 1e-8 & Re(roots) > 0]) - 1)), "\n")
american_put <- function(S, K, r, sigma, T, n = 100) {
  u <- exp(sigma * sqrt(T / n)); q <- (exp(r * T / n) - 1 / u) / (u - 1 / u)
  v <- pmax(K - S * u^seq(-n, n, 2), 0)
  for (i in (n - 1):0) v <- pmax(exp(-r * T / n) * (q * v[-1] + (1 - q) * v[-length(v)]), K - S * u^seq(-i, i, 2))
  v
}
strikes <- c(90, 100, 110)
mapply(american_put, K = setNames(strikes, paste0("K=", strikes)), sigma = c(.25, .2, .22), MoreArgs = list(S = 100, r = .04, T = 1))
#>    level    slope    curve   lambda 
#>  0.04812  0.00772 -0.03203  2.46004 
#> [1] 0.0521 0.0427 0.0452
#> [1] 5.210 4.197 4.252 4.328 4.520
#>           price    ytm duration convexity
#> 2y 3%     97.05   4.56     1.91      4.64
#> 10y 5%   106.01   4.26     7.89     75.00
#> 20y zero  40.90   4.52    19.56    392.08
#> IRR: 10.39% 
#>      K=90     K=100     K=110 
#>  4.182576  6.395433 13.043441 
