# Simulates a league from its fixtures, keeping the table and Elo ratings in data frames.
set.seed(66)
teams <- data.frame(name = c("Ajax", "Benfica", "Celtic", "Dynamo", "Everton"), attack = c(1.8, 1.5, 1.2, 1.1, 0.9), elo = 1500, row.names = "name")
fixtures <- subset(expand.grid(home = rownames(teams), away = rownames(teams), stringsAsFactors = FALSE), home != away)
fixtures <- fixtures[sample(nrow(fixtures)), ]
fixtures[, c("hg", "ag")] <- NA
history <- teams[0, "elo", drop = FALSE]
for (i in seq(nrow(fixtures))) {
  m <- fixtures[i, ]
  goals <- rpois(2, teams[c(m$home, m$away), "attack"] * c(1.2, 1))
  fixtures[i, 3:4] <- goals
  delta <- 20 * ((sign(diff(-goals)) + 1) / 2 - 1 / (1 + 10^((teams[m$away, "elo"] - teams[m$home, ]$elo) / 400)))
  teams[m$home, "elo"] <- teams[m$home, "elo"] + delta
  teams[m$away, ]$elo <- teams[m$away, ]$elo - delta
  if (i %% 10 == 0) history <- rbind(history, teams["elo"])
}
head(fixtures, 4); history
long <- rbind(setNames(fixtures, c("team", "opp", "gf", "ga")), setNames(fixtures[c(2, 1, 4, 3)], c("team", "opp", "gf", "ga")))
long$result <- factor(sign(long$gf - long$ga), 1:-1, c("W", "D", "L"))
tab <- cbind(as.data.frame.matrix(table(long$team, long$result)), rowsum(long[3:4], long$team))
tab$pts <- as.matrix(tab[1:3]) %*% c(3, 1, 0) |> drop()
tab <- merge(tab, round(teams["elo"]), by = 0)
tab[order(-tab$pts, tab$ga - tab$gf), ]
with(fixtures, tapply(paste(hg, ag, sep = "-"), list(home, away), identity)) |> print(quote = FALSE, na.print = "")
sapply(split(as.character(long$result), long$team), paste, collapse = "")
sort_by(tab, list(tab$elo), decreasing = TRUE)[1:2, c(1, 8)]
colMeans(fixtures[, 3:4]); table(total = rowSums(fixtures[3:4]))
#>       home    away hg ag
#> 16    Ajax  Dynamo  4  0
#> 9   Dynamo Benfica  0  2
#> 5  Everton    Ajax  0  1
#> 18  Celtic  Dynamo  0  1
#>               elo
#> Ajax     1528.867
#> Benfica  1497.741
#> Celtic   1491.725
#> Dynamo   1500.814
#> Everton  1480.854
#> Ajax1    1496.058
#> Benfica1 1498.315
#> Celtic1  1503.171
#> Dynamo1  1491.513
#> Everton1 1510.943
#>   Row.names W D L gf ga pts  elo
#> 5   Everton 3 3 2 11  6  12 1511
#> 3    Celtic 4 0 4 14 13  12 1503
#> 1      Ajax 3 2 3 12 10  11 1496
#> 2   Benfica 3 2 3 13 16  11 1498
#> 4    Dynamo 2 3 3 10 15   9 1492
#>         Ajax Benfica Celtic Dynamo Everton
#> Ajax         1-2     1-2    4-0    1-1    
#> Benfica 1-2          2-1    1-1    1-1    
#> Celtic  2-0  6-4            0-1    1-0    
#> Dynamo  2-2  0-2     4-2           1-3    
#> Everton 0-1  4-0     1-0    1-1           
#>       Ajax    Benfica     Celtic     Dynamo    Everton 
#> "WDLLWWLD" "WLDDWLLW" "LWWWLLLW" "LWDLLWDD" "LWWDDLDW" 
#>   Row.names  elo
#> 5   Everton 1511
#> 3    Celtic 1503
#>  hg  ag 
#> 1.7 1.3 
#> total
#>  1  2  3  4  6 10 
#>  4  6  4  4  1  1 
