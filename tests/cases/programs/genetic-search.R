# A genetic algorithm and annealing on a knapsack.
set.seed(42)
n_items <- 18
weight <- sample(5:40, n_items, replace = TRUE)
value <- round(weight * runif(n_items, 0.6, 1.8))
capacity <- floor(sum(weight) * 0.4)
fitness <- function(pop) as.vector(pop %*% value * (pop %*% weight <= capacity))

evolve <- function(size = 30, generations = 40, mutation = 1 / n_items, report = 10) {
  pop <- matrix(runif(size * n_items) < 0.3, nrow = size)
  history <- NULL
  for (g in seq_len(generations)) {
    f <- fitness(pop)
    pick <- function() { pair <- sample(size, 2); pop[pair[which.max(f[pair])], ] }
    children <- t(replicate(size - 1, ifelse(seq_len(n_items) <= sample(n_items, 1), pick(), pick())))
    pop <- rbind(pop[which.max(f), ], xor(children, rbinom(length(children), 1, mutation)))
    if (g %% report == 0) history <- rbind(history, c(gen = g, best = max(f), mean = mean(f), distinct = nrow(unique(pop))))
  }
  list(best = which(pop[1, ]), history = history)
}
ga <- evolve()
print(ga)

anneal <- function(steps = 1500) {
  x <- best <- rep(FALSE, n_items)
  for (temp in exp(seq(log(30), log(0.5), length.out = steps))) {
    y <- x; i <- sample.int(n_items, 1); y[i] <- !y[i]
    if (sum(weight[y]) <= capacity && log(runif(1)) < (sum(value[y]) - sum(value[x])) / temp) x <- y
    if (sum(value[x]) > sum(value[best])) best <- x
  }
  which(best)
}
greedy <- local({ o <- order(value / weight, decreasing = TRUE); sort(o[cumsum(weight[o]) <= capacity]) })
exact <- numeric(capacity + 1)
for (i in seq_len(n_items)) exact <- pmax(exact, c(rep(-Inf, weight[i]), head(exact, -weight[i]) + value[i]))
solutions <- list(genetic = ga$best, annealing = anneal(), greedy = greedy)
for (name in names(solutions)) {
  s <- solutions[[name]]
  cat(sprintf("%-10s %4g (%5.1f%% of best) items %s\n", name, sum(value[s]), 100 * sum(value[s]) / max(exact), toString(s, width = 24)))
}
Reduce(intersect, solutions)
#> $best
#> [1]  1  3  8 13 15 16 17
#>
#> $history
#>      gen best     mean distinct
#> [1,]  10  273 111.4667       27
#> [2,]  20  283 134.8000       28
#> [3,]  30  284 137.5667       30
#> [4,]  40  287 113.6667       27
#>
#> genetic     287 ( 95.3% of best) items 1, 3, 8, 13, 15, 16, 17
#> annealing   278 ( 92.4% of best) items 1, 2, 3, 8, 13, 16, 18
#> greedy      297 ( 98.7% of best) items 1, 8, 13, 15, 16, 18
#> [1]  1  8 13 16
