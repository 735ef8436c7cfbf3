# A Metropolis simulation of a magnet.
set.seed(1925)
L <- 8
up <- c(L, 1:(L - 1)); down <- c(2:L, 1)
energy <- function(s) -sum(s * (s[down, ] + s[, down])) / length(s)
black <- (row(diag(L)) + col(diag(L))) %% 2 == 0

sweep_once <- function(s, beta) {
  for (colour in list(black, !black)) {
    dE <- 2 * s * (s[up, ] + s[down, ] + s[, up] + s[, down])
    flip <- colour & runif(L^2) < exp(-beta * dE)
    s[flip] <- -s[flip]
  }
  s
}

simulate_at <- function(temp, sweeps = 200, burn = sweeps %/% 4) {
  s <- matrix(sample(c(-1L, 1L), L * L, TRUE), L)
  E <- M <- double(sweeps)
  for (i in 1:sweeps) {
    s <- sweep_once(s, 1 / temp)
    E[i] <- energy(s); M[i] <- abs(mean(s))
  }
  keep <- -(1:burn)
  list(T = temp, E = mean(E[keep]), M = mean(M[keep]), C = L^2 * var(E[keep]) / temp^2, state = s)
}

temps <- c(1.5, 2, 2 / asinh(1), 3, 4)
pb <- txtProgressBar(min = 0, max = length(temps), style = 3, width = 10)
runs <- lapply(seq_along(temps), function(i) { setTxtProgressBar(pb, i); simulate_at(temps[i]) })
close(pb)
results <- do.call(rbind, lapply(runs, function(r) unlist(r[1:4])))
print(results, digits = 3)
onsager <- function(temp) ifelse(temp < 2.269, (1 - sinh(2 / temp)^-4)^(1 / 8), 0)
print(round(onsager(temps), 3))
cat("Heat capacity peaks at T =", results[which.max(results[, "C"]), "T"], "\n")
last <- runs[[length(runs)]]$state
prmatrix(ifelse(last > 0, "+", "-"), quote = FALSE, rowlab = rep("", L), collab = rep("", L))
print(table(spin = last))
#>   |                  |          |   0%  |                  |==        |  20%  |                  |====      |  40%  |                  |======    |  60%  |                  |========  |  80%  |                  |==========| 100%
#>         T      E     M     C
#> [1,] 1.50 -1.945 0.985 0.202
#> [2,] 2.00 -1.740 0.920 0.579
#> [3,] 2.27 -1.501 0.787 0.935
#> [4,] 3.00 -0.848 0.348 0.488
#> [5,] 4.00 -0.552 0.204 0.175
#> [1] 0.986 0.911 0.000 0.000 0.000
#> Heat capacity peaks at T = 2.269185 
#>                 
#>  + + + + + - - +
#>  - + + + - + - -
#>  - + + - - - - -
#>  + - + - - - - +
#>  + + + - + + + -
#>  - - - - + - + -
#>  - - - - + + + -
#>  - - + + - + + -
#> spin
#> -1  1 
#> 34 30 
