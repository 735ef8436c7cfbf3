# Kernel regression and a mixture by EM.
set.seed(7)
x <- sort(runif(15, 0, 6)); y <- sin(x) + rnorm(15, sd = 0.15)
kernel <- function(a, b, len) exp(-outer(a, b, "-")^2 / (2 * len^2))
evidence <- function(len, noise = 0.15) {
  U <- chol(kernel(x, x, len) + diag(noise^2, length(x)))
  z <- backsolve(U, y, transpose = TRUE)
  -sum(z^2) / 2 - sum(log(diag(U))) - length(x) / 2 * log(2 * pi)
}
best <- optimize(evidence, interval = c(0.1, 5), maximum = TRUE)
lapply(best, round, 3)
new <- c(1, 3, 5, 8)
K <- kernel(x, x, best$maximum) + 0.15^2 * diag(15); Ks <- kernel(new, x, best$maximum)
mu <- Ks %*% solve(K, y); sd <- sqrt(1 - rowSums(Ks * t(solve(K, t(Ks)))))
round(cbind(x = new, truth = sin(new), mean = mu[, 1], sd), 3)
nadaraya <- function(x0, h) weighted.mean(y, dnorm(x, x0, h))
round(sapply(new, nadaraya, h = bw.nrd0(x) / 2), 3)

obs <- c(rnorm(120, 0, 1), rnorm(80, 4, 0.7))
theta <- list(w = c(.5, .5), m = range(obs), s = rep(stats::sd(obs), 2)); previous <- -Inf
for (iteration in 1:200) {
  dens <- with(theta, mapply(function(w, m, s) w * dnorm(obs, m, s), w, m, s))
  loglik <- sum(log(rowSums(dens)))
  if (loglik - previous < 1e-6) break
  previous <- loglik
  r <- dens / rowSums(dens); n <- colSums(r)
  theta$w <- n / sum(n); theta$m <- colSums(r * obs) / n
  theta$s <- sqrt(colSums(r * outer(obs, theta$m, "-")^2) / n)
}
cat("EM stopped at iteration", iteration, "with log-likelihood", format(loglik, nsmall = 2), "\n")
print(do.call(cbind, theta), digits = 3)
table(truth = rep(1:2, c(120, 80)), fitted = apply(r, 1, which.max))
#> $maximum
#> [1] 1.565
#>
#> $objective
#> [1] -2.51
#>
#>      x  truth   mean    sd
#> [1,] 1  0.841  0.737 0.064
#> [2,] 3  0.141  0.124 0.114
#> [3,] 5 -0.959 -0.880 0.105
#> [4,] 8  0.989  0.240 0.853
#> [1]  0.689  0.469 -0.845 -0.401
#> EM stopped at iteration 13 with log-likelihood -362.8314 
#>          w     m     s
#> [1,] 0.601 0.106 0.851
#> [2,] 0.399 3.924 0.659
#>      fitted
#> truth   1   2
#>     1 120   0
#>     2   0  80
