# A round robin with ratings.
teams <- c("Rovers", "United", "Athletic", "Wanderers", "City")
set.seed(77)
strength <- setNames(rgamma(5, shape = 8, rate = 5), teams)
fixtures <- t(combn(teams, 2)); fixtures <- rbind(fixtures, fixtures[, 2:1])
goals <- matrix(rpois(length(fixtures), strength[fixtures]), ncol = 2)
lines <- sprintf("%s %d-%d %s", fixtures[, 1], goals[, 1], goals[, 2], fixtures[, 2])
head(lines, 4)
parsed <- regmatches(lines, regexec("^(\\w+) (\\d+)-(\\d+) (\\w+)$", lines))
tab <- matrix(0L, 5, 6, dimnames = list(teams, c("W", "D", "L", "GF", "GA", "Pts")))
elo <- rep(1500, 5); names(elo) <- teams
for (m in parsed) {
  side <- m[c(2, 5)]; g <- as.integer(m[3:4])
  outcome <- switch(as.character(sign(diff(g))), "-1" = c("W", "L"), "0" = c("D", "D"), "1" = c("L", "W"))
  tab[cbind(side, outcome)] <- tab[cbind(side, outcome)] + 1L
  tab[side, c("GF", "GA")] <- tab[side, c("GF", "GA")] + cbind(g, rev(g))
  expected <- 1 / (1 + 10^(diff(elo[side]) / 400))
  elo[side] <- elo[side] + c(1, -1) * 24 * (c(W = 1, D = .5, L = 0)[outcome[1]] - expected)
}
tab[, "Pts"] <- tab[, c("W", "D")] %*% c(3, 1)
tab <- tab[order(-tab[, "Pts"], tab[, "GA"] - tab[, "GF"], rownames(tab)), ]
tab
cat(strrep("=", 30), "\n")
cat(sprintf("%2d. %-*s %+3d %s\n", seq_len(5), max(nchar(teams)), rownames(tab), tab[, "GF"] - tab[, "GA"], format(tab[, "Pts"])), sep = "")
sort(round(elo), decreasing = TRUE)
cor(elo[rownames(tab)], tab[, "Pts"], method = "kendall")
grid <- matrix("", 5, 5, dimnames = list(home = substr(teams, 1, 3), away = substr(teams, 1, 3)))
grid[matrix(match(fixtures, teams), ncol = 2)] <- paste(goals[, 1], goals[, 2], sep = ":")
print(as.table(grid))
score <- outer(dpois(0:8, strength[1]), dpois(0:8, strength[2]))
round(c(home = sum(score[lower.tri(score)]), draw = sum(diag(score)), away = sum(score[upper.tri(score)])), 3)
rev(table(rowSums(goals)))
cumsum(table(goals))
which(tab == max(tab), arr.ind = TRUE)
mapply(function(team, pts) paste(team, "has", pts), rownames(tab)[1:2], tab[1:2, "Pts"])
unsplit(lapply(split(goals[, 1], fixtures[, 1]), cumsum), fixtures[, 1])
pbirthday(22)
print(quantile(goals, 0:4 / 4, type = 1))
#> [1] "Rovers 0-4 United"    "Rovers 0-0 Athletic"  "Rovers 1-5 Wanderers"
#> [4] "Rovers 1-2 City"     
#>           W D L GF GA Pts
#> Wanderers 4 3 1 18 12  15
#> City      4 1 3 18 16  13
#> United    3 3 2 19 14  12
#> Rovers    2 3 3 11 17   9
#> Athletic  0 4 4  4 11   4
#> ============================== 
#>  1. Wanderers  +6 15
#>  2. City       +2 13
#>  3. United     +5 12
#>  4. Rovers     -6  9
#>  5. Athletic   -7  4
#> Wanderers      City    United    Rovers  Athletic 
#>      1533      1510      1506      1494      1457 
#> [1] 1
#>      away
#> home  Rov Uni Ath Wan Cit
#>   Rov     0:4 0:0 1:5 1:2
#>   Uni 2:3     3:1 3:3 5:3
#>   Ath 1:1 1:1     0:0 0:2
#>   Wan 1:3 1:1 1:0     3:1
#>   Cit 2:2 2:0 3:1 3:4    
#>  home  draw  away 
#> 0.165 0.175 0.659 
#>
#> 8 7 6 5 4 3 2 1 0 
#> 1 1 2 1 6 1 5 1 2 
#>  0  1  2  3  4  5 
#>  8 21 27 36 38 40 
#>        row col
#> United   3   4
#>          Wanderers               City 
#> "Wanderers has 15"      "City has 13" 
#>  [1]  0  0  1  2  3  6 11  0  0  3 13  1  4  2  2  5  4  6  7 10
#> [1] 0.4756953
#>   0%  25%  50%  75% 100% 
#>    0    1    1    3    5 
