# An agent-based epidemic whose agents are the rows of a data frame.
set.seed(19)
n <- 60
agents <- data.frame(id = 1:n, state = "S", x = runif(n), y = runif(n), days = 0L, stringsAsFactors = FALSE)
agents$state[1:2] <- "I"
out <- data.frame(matrix(0, 15, 3, dimnames = list(NULL, c("S", "I", "R"))))
snapshots <- vector("list", 15)
for (t in 1:15) {
  agents[, c("x", "y")] <- (agents[, c("x", "y")] + matrix(rnorm(2 * n, sd = .05), ncol = 2)) %% 1
  near <- as.matrix(dist(agents[c("x", "y")])) < .12
  for (i in which(agents$state == "I")) {
    agents$days[i] <- agents$days[i] + 1L
    hit <- near[i, ] & agents$state == "S" & runif(n) < .4
    agents[hit, c("state", "days")] <- list("I", 0L)
    if (agents[i, ]$days > 4) agents[i, ]$state <- "R"
  }
  out[t, ] <- table(factor(agents$state, names(out)))
  snapshots[[t]] <- data.frame(t, agents[c("id", "state")])
}
out[seq(1, 15, 3), ]
str(out)
hist <- do.call(rbind, snapshots)
hist <- hist[order(hist$id, hist$t), ]
hist$nxt <- ave(hist$state, hist$id, FUN = function(s) c(s[-1], NA))
prop.table(with(hist, table(state, nxt)), 1)
first <- aggregate(t ~ id, hist[hist$state == "I", ], min)
table(first$t)
out[which.max(out$I), ]
cbind(time = 1:15, out / n)[14:15, ]
rev(out)[15, ]; cummax(out)[15, ]; range(out); rowSums(out)[1:2]; mean(as.matrix(out))
saveRDS(agents, "agents.rds"); identical(readRDS("agents.rds"), agents)
#>     S  I  R
#> 1  58  2  0
#> 4  50 10  0
#> 7  37 18  5
#> 10 30 14 16
#> 13 24 13 23
#> 'data.frame':	15 obs. of  3 variables:
#>  $ S: num  58 55 55 50 44 41 37 37 36 30 ...
#>  $ I: num  2 5 5 10 14 17 18 18 14 14 ...
#>  $ R: num  0 0 0 0 2 2 5 5 10 16 ...
#>      nxt
#> state         I         R         S
#>     I 0.8224852 0.1775148 0.0000000
#>     R 0.0000000 1.0000000 0.0000000
#>     S 0.0701107 0.0000000 0.9298893
#>
#>  1  2  4  5  6  7  9 10 11 12 13 14 15 
#>  2  3  5  6  3  4  1  6  2  3  1  2  2 
#>    S  I R
#> 7 37 18 5
#>    time         S         I   R
#> 14   14 0.3666667 0.2333333 0.4
#> 15   15 0.3333333 0.1666667 0.5
#>     R  I  S
#> 15 30 10 20
#>     S  I  R
#> 15 58 18 30
#> [1]  0 58
#> [1] 60 60
#> [1] 20
#> [1] TRUE
