# Dealing and ranking poker hands.
ranks <- c(2:10, "J", "Q", "K", "A"); suits <- c("\u2660", "\u2665", "\u2666", "\u2663")
deck <- as.vector(outer(ranks, suits, paste0))
kinds <- c("high card", "pair", "two pair", "trips", "straight", "flush", "full house", "quads", "straight flush")
classify <- function(cards) {
  r <- sort((cards - 1) %% 13 + 2); s <- (cards - 1) %/% 13
  counts <- sort(as.vector(table(r)), decreasing = TRUE)
  flush <- length(unique(s)) == 1
  straight <- all(diff(r) == 1) || identical(r, c(2, 3, 4, 5, 14))
  if (straight && flush) "straight flush"
  else if (counts[1] == 4) "quads"
  else if (counts[1] == 3 && counts[2] == 2) "full house"
  else if (flush) "flush"
  else if (straight) "straight"
  else switch(paste(counts[1:2], collapse = ""), "31" = "trips", "22" = "two pair", "21" = "pair", "high card")
}
set.seed(52)
hands <- matrix(sample(52, 20), nrow = 4, dimnames = list(paste("Player", 1:4), NULL))
for (p in rownames(hands)) cat(p, ": ", paste(format(deck[hands[p, ]]), collapse = " "), " -> ", classify(hands[p, ]), "\n", sep = "")
result <- factor(apply(hands, 1, classify), levels = kinds, ordered = TRUE)
result
cat("Winner:", names(result)[result == max(result)], "\n")
n <- 400
seen <- table(factor(replicate(n, classify(sample.int(52, 5))), kinds))
exact <- c(1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40) / choose(52, 5)
print(cbind(seen, expected = round(n * exact, 1)))
print(format(1 / exact - 1, digits = 2, big.mark = ",", scientific = FALSE))
print(exact[9], digits = 3)

# dice, for comparison
two <- outer(1:6, 1:6, "+")
table(two) / 36
craps <- function() {
  roll <- function() sum(sample(1:6, 2, replace = TRUE))
  point <- roll()
  if (point %in% c(7, 11)) return(TRUE)
  if (point %in% c(2, 3, 12)) return(FALSE)
  repeat { r <- roll(); if (r == point) return(TRUE) else if (r == 7) return(FALSE) }
}
wins <- sum(replicate(500, craps()))
cat(sprintf("won %d of 500; 95%% interval %.3f to %.3f\n", wins, qbeta(.025, wins, 501 - wins), qbeta(.975, wins + 1, 500 - wins)))
#> Player 1: 6♥ 6♠ 5♥ 3♣ 9♣ -> pair
#> Player 2: K♣ 2♥ 5♦ 5♣ 5♠ -> trips
#> Player 3: 7♥ 3♦ A♣ 8♣ 9♦ -> high card
#> Player 4: Q♥ 4♠ 9♠ 4♦ J♥ -> pair
#>  Player 1  Player 2  Player 3  Player 4 
#>      pair     trips high card      pair 
#> 9 Levels: high card < pair < two pair < trips < straight < ... < straight flush
#> Winner: Player 2 
#>                seen expected
#> high card       217    200.5
#> pair            160    169.0
#> two pair         14     19.0
#> trips             8      8.5
#> straight          1      1.6
#> flush             0      0.8
#> full house        0      0.6
#> quads             0      0.1
#> straight flush    0      0.0
#> [1] "     1.0" "     1.4" "    20.0" "    46.3" "   253.8" "   507.8" "   693.2"
#> [8] " 4,164.0" "64,973.0"
#> [1] 1.54e-05
#> two
#>          2          3          4          5          6          7          8 
#> 0.02777778 0.05555556 0.08333333 0.11111111 0.13888889 0.16666667 0.13888889 
#>          9         10         11         12 
#> 0.11111111 0.08333333 0.05555556 0.02777778 
#> won 251 of 500; 95% interval 0.457 to 0.547
