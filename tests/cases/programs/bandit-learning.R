# Bandits and value iteration.
set.seed(2020)
arms <- c(a = 0.2, b = 0.5, c = 0.65)
policies <- list(
  greedy = function(wins, n, t) if (runif(1) < 0.1) sample(length(n), 1) else which.max((wins + 1) / (n + 1)),
  ucb = function(wins, n, t) which.max(ifelse(n == 0, Inf, wins / n + sqrt(2 * log(t) / n))),
  thompson = function(wins, n, t) which.max(rbeta(length(n), 1 + wins, 1 + n - wins))
)
play <- function(policy, horizon = 300) {
  wins <- n <- 0 * arms
  for (t in seq(horizon)) {
    k <- policy(wins, n, t)
    n[k] <- n[k] + 1; wins[k] <- wins[k] + rbinom(1, 1, arms[k])
  }
  c(n, regret = horizon * max(arms) - sum(n * arms))
}
timing <- system.time(outcome <- t(sapply(policies, play)))
outcome
names(timing)[3]

reward <- matrix(-0.04, 3, 4); reward[1, 4] <- 1; reward[2, 4] <- -1
terminal <- abs(reward) == 1
shifted <- function(V) list("^" = V[c(1, 1, 2), ], v = V[c(2, 3, 3), ], "<" = V[, c(1, 1:3)], ">" = V[, c(2:4, 4)])
V <- reward; sweeps <- 0
repeat {
  nxt <- shifted(V); slip <- Reduce("+", nxt) / 4
  Q <- lapply(nxt, function(m) 0.8 * m + 0.2 * slip)
  updated <- ifelse(terminal, reward, reward + 0.95 * do.call(pmax, unname(Q)))
  sweeps <- sweeps + 1
  if (isTRUE(all.equal(V, updated, tolerance = 1e-6))) break
  V <- updated
}
cat("converged after", sweeps, "sweeps\n"); print(V, digits = 2)
best <- apply(simplify2array(Q), 1:2, function(q) names(Q)[which.max(q)])
best[terminal] <- "*"
noquote(best)
#>           a   b   c regret
#> greedy   11  16 273   7.35
#> ucb      16  51 233  14.85
#> thompson 17 107 176  23.70
#> [1] "elapsed"
#> converged after 23 sweeps
#>      [,1] [,2] [,3]  [,4]
#> [1,] 0.67 0.77 0.88  1.00
#> [2,] 0.59 0.67 0.68 -1.00
#> [3,] 0.51 0.58 0.59  0.43
#>      [,1] [,2] [,3] [,4]
#> [1,] >    >    >    *   
#> [2,] ^    ^    ^    *   
#> [3,] ^    ^    ^    <   
