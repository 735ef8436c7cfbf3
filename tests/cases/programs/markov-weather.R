# Chains, absorption and the Viterbi path.
states <- c("sun", "cloud", "rain")
P <- matrix(c(.7, .2, .1,
              .3, .4, .3,
              .2, .3, .5), 3, byrow = TRUE, dimnames = list(today = states, tomorrow = states))
"%^%" <- function(A, n) if (n == 1) A else if (n %% 2) A %*% (A %^% (n - 1)) else (A %*% A) %^% (n / 2)
P %^% 7
stationary <- qr.solve(rbind(t(P) - diag(3), 1), c(0, 0, 0, 1))
stationary
1 / stationary
set.seed(365)
days <- character(300); days[1] <- "sun"
for (d in 2:length(days)) days[d] <- sample(states, 1, prob = P[days[d - 1], ])
days <- factor(days, states)
counts <- table(head(days, -1), tail(days, -1), dnn = names(dimnames(P)))
print(prop.table(counts, margin = 1), digits = 2)
spells <- rle(as.character(days))
tapply(spells$lengths, spells$values, max)

Q <- matrix(0, 4, 4); Q[row(Q) == col(Q) - 1] <- 0.45; Q[row(Q) == col(Q) + 1] <- 0.55
N <- solve(diag(4) - Q)
cat("Expected length of the gambler's game:", format(rowSums(N), digits = 4), "\n")

emit <- rbind(sun = c(walk = .6, shop = .3, read = .1), cloud = c(.3, .4, .3), rain = c(.1, .3, .6))
viterbi <- function(obs) {
  score <- log(stationary) + log(emit[, obs[1]]); back <- list()
  for (o in obs[-1]) {
    cand <- score + log(P)
    back <- c(list(apply(cand, 2, which.max)), back)
    score <- apply(cand, 2, max) + log(emit[, o])
  }
  path <- Reduce(function(s, b) b[[s]], back, unname(which.max(score)), accumulate = TRUE)
  structure(states[rev(path)], names = obs, logp = max(score))
}
viterbi(c("walk", "walk", "shop", "read", "read"))
generator <- P - diag(3)
e <- eigen(generator)
round(Re(e$vectors %*% diag(exp(2 * e$values)) %*% solve(e$vectors)), 4)
determinant(P)$modulus[1]
#>        tomorrow
#> today         sun     cloud      rain
#>   sun   0.4591992 0.2818912 0.2589096
#>   cloud 0.4550088 0.2830144 0.2619768
#>   rain  0.4534752 0.2834248 0.2631000
#>       sun     cloud      rain 
#> 0.4565217 0.2826087 0.2608696 
#>      sun    cloud     rain 
#> 2.190476 3.538462 3.833333 
#>        tomorrow
#> today     sun cloud  rain
#>   sun   0.706 0.210 0.084
#>   cloud 0.318 0.432 0.250
#>   rain  0.206 0.294 0.500
#> cloud  rain   sun 
#>     4     7    17 
#> Expected length of the gambler's game: 3.568 5.706 6.098 4.354 
#>    walk    walk    shop    read    read 
#>   "sun"   "sun" "cloud"  "rain"  "rain" 
#> attr(,"logp")
#> [1] -7.606945
#>        [,1]   [,2]   [,3]
#> [1,] 0.6391 0.2098 0.1511
#> [2,] 0.3273 0.4210 0.2517
#> [3,] 0.2770 0.2601 0.4629
#> [1] -2.813411
