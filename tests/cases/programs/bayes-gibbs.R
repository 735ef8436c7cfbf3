# A hierarchical model by Gibbs sampling.
y <- c(A = 28, B = 8, C = -3, D = 7, E = -1, F = 1, G = 18, H = 12)
sigma <- c(15, 10, 16, 11, 9, 11, 10, 18)
J <- length(y)
gibbs <- function(iterations, seed) {
  set.seed(seed)
  mu <- rnorm(1, mean(y), sd(y)); tau <- runif(1, 0, sd(y))
  draws <- matrix(NA, iterations, J + 2, dimnames = list(NULL, c(paste0("theta[", 1:J, "]"), "mu", "tau")))
  for (t in 1:iterations) {
    V <- 1 / (1 / tau^2 + 1 / sigma^2)
    theta <- rnorm(J, V * (mu / tau^2 + y / sigma^2), sqrt(V))
    mu <- rnorm(1, mean(theta), tau / sqrt(J))
    tau <- sqrt(sum((theta - mu)^2) / rchisq(1, J - 1))
    draws[t, ] <- c(theta, mu, tau)
  }
  draws[-seq_len(iterations / 2), ]
}
chains <- sapply(1:3, gibbs, iterations = 400, simplify = "array")
dim(chains)
rhat <- apply(chains, 2, function(x) {
  n <- nrow(x); W <- mean(apply(x, 2, var)); B <- n * var(colMeans(x))
  sqrt(((n - 1) / n * W + B / n) / W)
})
post <- apply(chains, 2, c)
out <- cbind(mean = colMeans(post), sd = apply(post, 2, sd), t(apply(post, 2, quantile, c(.025, .5, .975))), Rhat = rhat)
print(round(out, 1))
cat("P(A is best) =", mean(max.col(post[, 1:J]) == 1), "\n")
hdi <- function(x, mass = 0.9) {
  x <- sort(x); k <- ceiling(mass * length(x))
  i <- which.min(diff(x, lag = k))
  c(lower = x[i], upper = x[i + k])
}
hdi(post[, "tau"])
d <- density(post[, "mu"])
cat("mode of mu:", round(d$x[which.max(d$y)], 1), "bandwidth:", signif(d$bw, 3), "\n")
rho <- acf(chains[, "tau", 1], lag.max = 5, plot = FALSE)$acf
round(drop(rho), 2)

grid <- seq(0, 1, by = 0.01)
posterior <- dbinom(6, 9, grid) * dbeta(grid, 2, 2)
posterior <- posterior / sum(posterior)
grid[c(which.max(posterior), min(which(cumsum(posterior) >= 0.5)))]
exp(lchoose(9, 6) + lbeta(8, 5) - lbeta(2, 2)) / dbinom(6, 9, 0.5)
#> [1] 200  10   3
#>          mean  sd  2.5% 50% 97.5% Rhat
#> theta[1] 10.2 7.3  -1.9 8.5  28.4  1.0
#> theta[2]  7.4 6.1  -4.9 7.3  20.1  1.0
#> theta[3]  6.1 7.5 -11.2 7.1  21.1  1.0
#> theta[4]  7.3 6.0  -5.3 7.3  19.6  1.0
#> theta[5]  5.1 5.9  -8.2 6.4  15.7  1.0
#> theta[6]  5.7 5.8  -7.9 6.8  16.9  1.0
#> theta[7] 10.0 6.5  -0.6 8.4  24.8  1.0
#> theta[8]  7.6 7.2  -6.6 7.3  22.3  1.0
#> mu        7.4 4.6  -2.4 7.3  15.9  1.0
#> tau       5.6 5.0   0.0 4.7  17.8  1.1
#> P(A is best) = 0.23 
#>       lower       upper 
#>  0.02479841 12.28405807 
#> mode of mu: 7.3 bandwidth: 0.917 
#> [1] 1.00 0.81 0.75 0.67 0.50 0.45
#> [1] 0.64 0.62
#> [1] 0.7757576
