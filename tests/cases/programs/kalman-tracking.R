# A Kalman filter and a particle filter follow a moving target.
set.seed(314)
dt <- 0.5; steps <- 40
F <- matrix(c(1, 0, dt, 1), 2); H <- matrix(c(1, 0), nrow = 1)
Q <- 0.05 * matrix(c(dt^3 / 3, dt^2 / 2, dt^2 / 2, dt), 2); R <- 4
truth <- matrix(0, 2, steps, dimnames = list(c("pos", "vel"), NULL))
truth[, 1] <- c(0, 1.5)
for (k in 2:steps) truth[, k] <- F %*% truth[, k - 1] + t(chol(Q)) %*% rnorm(2)
z <- truth["pos", ] + rnorm(steps, 0, sqrt(R))
z[c(12:14, 30)] <- NA

kalman <- function(z, x = c(0, 0), P = diag(100, 2)) {
  est <- array(NA, c(2, length(z))); covs <- vector("list", length(z)); ll <- 0
  for (k in seq_along(z)) {
    x <- F %*% x; P <- F %*% P %*% t(F) + Q
    if (!is.na(z[k])) {
      S <- as.numeric(H %*% P %*% t(H)) + R
      K <- P %*% t(H) / S
      innov <- z[k] - drop(H %*% x)
      x <- x + K * innov; P <- (diag(2) - K %*% H) %*% P
      ll <- ll + dnorm(innov, sd = sqrt(S), log = TRUE)
    }
    est[, k] <- x; covs[[k]] <- P
  }
  list(est = est, covs = covs, loglik = ll)
}
kf <- kalman(z)
rmse <- function(a, b) sqrt(mean((a - b)^2, na.rm = TRUE))
cat("raw RMSE:     ", round(rmse(z, truth[1, ]), 3), "\n")
cat("filtered RMSE:", round(rmse(kf$est[1, ], truth[1, ]), 3), "\n")
print(kf$loglik)
print(round(kf$covs[[steps]], 4))
print(round(sapply(kf$covs[10:16], function(P) sqrt(P[1, 1])), 2))

N <- 300
particles <- rbind(rnorm(N, 0, 3), rnorm(N, 1, 1)); ess <- numeric(0)
for (k in seq_len(steps)) {
  particles <- F %*% particles + crossprod(chol(Q), matrix(rnorm(2 * N), 2))
  if (is.na(z[k])) next
  w <- prop.table(dnorm(z[k], particles[1, ], 2))
  ess <- c(ess, 1 / sum(w^2))
  particles <- particles[, sample(N, replace = TRUE, prob = w)]
}
print(summary(ess))
print(cov.wt(t(particles))$center)
#> raw RMSE:      1.797 
#> filtered RMSE: 1.618 
#> [1] -81.54046
#>        [,1]   [,2]
#> [1,] 0.9812 0.2741
#> [2,] 0.2741 0.1671
#> [1] 1.19 1.15 1.34 1.55 1.77 1.42 1.25
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>   136.9   216.0   257.6   245.5   281.5   295.4 
#> [1] 8.1503987 0.1864618
