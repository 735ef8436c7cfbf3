# Stochastic and deterministic SIR.
params <- list(beta = 0.4, gamma = 0.15, N = 500)
sir <- function(t, y, p) with(as.list(c(y, p)), {
  inf <- beta * S * I / N
  c(S = -inf, I = inf - gamma * I, R = gamma * I)
})
rk4 <- function(f, y, times, ...) {
  out <- matrix(NA_real_, length(times), length(y), dimnames = list(NULL, names(y)))
  out[1, ] <- y
  for (i in seq_along(times)[-1]) {
    h <- times[i] - times[i - 1]; t <- times[i - 1]
    k1 <- f(t, y, ...); k2 <- f(t + h / 2, y + h / 2 * k1, ...)
    k3 <- f(t + h / 2, y + h / 2 * k2, ...); k4 <- f(t + h, y + h * k3, ...)
    out[i, ] <- y <- y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
  }
  cbind(time = times, out)
}
sol <- rk4(sir, c(S = 495, I = 5, R = 0), 0:80, p = params)
tail(round(sol, 2), 3)
sol[which.max(sol[, "I"]), ]
R0 <- with(params, beta / gamma)
final <- uniroot(function(z) 1 - z - exp(-R0 * z), c(0.01, 1), tol = 1e-10)
cat("R0 =", R0, "final size =", final$root, fill = TRUE)
set.seed(99)
outbreak <- function(p, I = 2) {
  S <- p$N - I; days <- 0L
  repeat {
    new <- rbinom(1, S, 1 - exp(-p$beta * I / p$N))
    I <- I + new - rbinom(1, I, 1 - exp(-p$gamma)); S <- S - new; days <- days + 1L
    if (I == 0) break
  }
  c(size = p$N - S, days = days)
}
sims <- replicate(60, outbreak(params))
apply(sims, 1, quantile, probs = c(.1, .5, .9))
h <- hist(sims["size", ], breaks = 5, plot = FALSE)
print(setNames(h$counts, h$mids))
sapply(c(0.2, 0.3), function(b) rowMeans(replicate(10, outbreak(modifyList(params, list(beta = b))))))
offspring <- rnbinom(200, size = 0.5, mu = R0)
nll <- function(th) -sum(dnbinom(offspring, size = exp(th[1]), mu = exp(th[2]), log = TRUE))
fit <- optim(c(0, 0), nll, hessian = TRUE)
round(rbind(est = exp(fit$par), se = sqrt(diag(solve(fit$hessian)))), 3)
t(rmultinom(2, 100, sol[20, -1]))
#>       time     S    I      R
#> [79,]   78 43.46 0.39 456.15
#> [80,]   79 43.44 0.35 456.21
#> [81,]   80 43.43 0.31 456.26
#>     time        S        I        R 
#>  20.0000 194.8954 130.3368 174.7678 
#> R0 = 2.666667 final size = 0.9121816
#>      size days
#> 10% 390.1 56.8
#> 50% 465.5 78.5
#> 90% 476.1 93.6
#>  50 150 250 350 450 
#>   6   0   0   0  54 
#>       [,1]  [,2]
#> size 190.4 366.9
#> days  85.9  97.8
#>      [,1]  [,2]
#> est 0.423 2.790
#> se  0.139 0.117
#>       S  I  R
#> [1,] 45 26 29
#> [2,] 50 23 27
