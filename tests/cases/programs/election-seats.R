# Apportionment and ranked ballots.
votes <- c(Red = 340000, Blue = 280000, Green = 160000, Yellow = 60000, Purple = 15000)
highest_averages <- function(votes, seats, divisor = seq_len, threshold = 0) {
  eligible <- votes / sum(votes) >= threshold
  q <- outer(votes * eligible, divisor(seats), `/`)
  winners <- rownames(q)[row(q)[order(q, decreasing = TRUE)[1:seats]]]
  c(table(factor(winners, levels = names(votes))))
}
largest_remainder <- function(votes, seats) {
  quota <- votes / sum(votes) * seats
  extra <- rank(-(quota %% 1), ties.method = "first") <= seats - sum(trunc(quota))
  trunc(quota) + extra
}
seats <- rbind("D'Hondt" = highest_averages(votes, 21),
               "Sainte-Lagu\u00eb" = highest_averages(votes, 21, function(n) seq(1, by = 2, length.out = n)),
               Hare = largest_remainder(votes, 21))
addmargins(seats, 2)
gallagher <- function(s) sqrt(sum((100 * (s / sum(s) - votes / sum(votes)))^2) / 2)
round(apply(seats, 1, gallagher), 2)
format(votes, big.mark = ",")

coalitions <- unlist(lapply(1:3, function(k) combn(names(votes)[1:4], k, simplify = FALSE)), recursive = FALSE)
winning <- Filter(function(p) sum(seats[1, p]) > 10, coalitions)
sapply(winning, paste, collapse = "+")

set.seed(4)
ballots <- t(replicate(51, sample(names(votes)[1:4], prob = sqrt(votes[1:4]))))
standing <- unique(c(ballots))
repeat {
  first <- apply(ballots, 1, function(b) b[b %in% standing][1])
  tally <- sort(table(first))
  print(tally)
  if (max(tally) > nrow(ballots) / 2) break
  standing <- standing[standing != names(tally)[1]]
}
cat("Instant runoff elects", names(tail(tally, 1)), "\n")
position <- sapply(names(votes)[1:4], function(p) apply(ballots == p, 1, which))
colSums(4 - position)
sapply(colnames(position), function(b) colSums(position < position[, b]))
#>              Red Blue Green Yellow Purple Sum
#> D'Hondt        9    7     4      1      0  21
#> Sainte-Laguë   8    7     4      2      0  21
#> Hare           8    7     4      2      0  21
#>      D'Hondt Sainte-Laguë         Hare 
#>         3.01         2.51         2.51 
#>       Red      Blue     Green    Yellow    Purple 
#> "340,000" "280,000" "160,000" " 60,000" " 15,000" 
#> [1] "Red+Blue"          "Red+Green"         "Blue+Green"       
#> [4] "Red+Blue+Green"    "Red+Blue+Yellow"   "Red+Green+Yellow" 
#> [7] "Blue+Green+Yellow"
#> first
#> Yellow  Green   Blue    Red 
#>     11     12     13     15 
#> first
#> Green  Blue   Red 
#>    15    16    20 
#> first
#> Blue  Red 
#>   22   29 
#> Instant runoff elects Red 
#>    Red   Blue  Green Yellow 
#>     93     80     76     57 
#>        Red Blue Green Yellow
#> Red      0   29    30     34
#> Blue    22    0    27     31
#> Green   21   24     0     31
#> Yellow  17   20    20      0
