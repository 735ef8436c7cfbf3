# Community ecology from a count matrix.
set.seed(17)
sites <- paste0("site", 1:5); species <- paste0("sp", formatC(1:8, width = 2, flag = "0"))
counts <- matrix(rnbinom(40, mu = rep(20 / 1:8, each = 5), size = 1.2), 5, dimnames = list(sites, species))
counts
p <- counts / rowSums(counts)
diversity <- cbind(richness = rowSums(counts > 0),
                   shannon = -rowSums(p * log(p), na.rm = TRUE),
                   simpson = 1 - rowSums(p^2))
round(diversity, 3)
rarefy <- function(x, n) sum(1 - exp(lchoose(sum(x) - x, n) - lchoose(sum(x), n)))
apply(counts, MARGIN = 1, FUN = rarefy, n = min(rowSums(counts)))
bray <- as.matrix(dist(counts, "manhattan")) / outer(rowSums(counts), rowSums(counts), "+")
round(bray, 2)
which(bray == min(bray[upper.tri(bray)]) & upper.tri(bray), arr.ind = TRUE)
centre <- diag(5) - 1 / 5
axes <- eigen(-0.5 * centre %*% bray^2 %*% centre, symmetric = TRUE)
round(axes$values[1:2] / sum(abs(axes$values)), 3)
round(abs(cmdscale(as.dist(bray), k = 2)), 2)
sapply(1:5, function(k) sum(colSums(counts[1:k, , drop = FALSE]) > 0))
colnames(counts)[apply(counts > 0, 2, all)]

leslie <- rbind(c(0, 1.2, 2.4, 0.8), cbind(diag(c(0.5, 0.7, 0.4)), 0))
e <- eigen(leslie)
lambda <- Re(e$values[which.max(Mod(e$values))])
cat("growth rate", round(lambda, 4), "doubling time", round(log(2) / log(lambda), 1), "\n")
print(e$values, digits = 3)
stable <- Re(e$vectors[, 1]); round(stable / sum(stable), 3)
herd <- c(calf = 20, young = 10, adult = 10, old = 5)
for (year in 1:10) herd[] <- leslie %*% herd
floor(herd)
logistic_map <- function(r, x = 0.2) {
  for (i in 1:500) x <- c(r * x[1] * (1 - x[1]), x)
  length(unique(round(x[1:64], 4)))
}
sapply(c(stable = 2.8, two = 3.2, four = 3.5, chaos = 3.9), logistic_map)
drift <- replicate(50, { f <- 0.3; while (f > 0 & f < 1) f <- rbinom(1, 20, f) / 20; f })
table(fixed = drift == 1)
#>       sp01 sp02 sp03 sp04 sp05 sp06 sp07 sp08
#> site1    3   19    6    5    2    3    0    3
#> site2    6   19    3    3    6    1    1    1
#> site3   24   21   13    4    8    1    3    0
#> site4   38   13   27   15    8    1    4    5
#> site5   16   13    4    2    1    2    9    0
#>       richness shannon simpson
#> site1        7   1.616   0.731
#> site2        8   1.588   0.716
#> site3        7   1.614   0.767
#> site4        8   1.724   0.783
#> site5        7   1.599   0.760
#>    site1    site2    site3    site4    site5 
#> 7.000000 8.000000 6.406710 7.069832 6.812015 
#>       site1 site2 site3 site4 site5
#> site1  0.00  0.21  0.39  0.57  0.43
#> site2  0.21  0.00  0.32  0.55  0.38
#> site3  0.39  0.32  0.00  0.29  0.34
#> site4  0.57  0.55  0.29  0.00  0.48
#> site5  0.43  0.38  0.34  0.48  0.00
#>       row col
#> site1   1   2
#> [1] 0.634 0.260
#>       [,1] [,2]
#> site1 0.23 0.10
#> site2 0.20 0.04
#> site3 0.10 0.03
#> site4 0.33 0.08
#> site5 0.01 0.26
#> [1] 7 8 8 8 8
#> [1] "sp01" "sp02" "sp03" "sp04" "sp05" "sp06"
#> growth rate 1.18 doubling time 4.2 
#> [1]  1.180+0.000i -0.516+0.611i -0.516-0.611i -0.149+0.000i
#> [1] 0.568 0.241 0.143 0.048
#>  calf young adult   old 
#>   138    59    34    11 
#> stable    two   four  chaos 
#>      1      2      4     64 
#> fixed
#> FALSE  TRUE 
#>    31    19 
