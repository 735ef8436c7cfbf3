# Shortest paths, spanning trees and tours.
set.seed(5)
towns <- c("Ash", "Birch", "Cedar", "Elm", "Fir", "Oak")
xy <- matrix(round(runif(12, 0, 100)), ncol = 2, dimnames = list(town = towns, axis = c("x", "y")))
xy
d <- dist(xy)
print(round(d, 1))
D <- as.matrix(d)
roads <- replace(D, D > 55, Inf)
floyd <- function(W) {
  for (k in seq_len(nrow(W))) W <- pmin(W, outer(W[, k], W[k, ], `+`))
  W
}
round(floyd(roads))
round(as.dist(floyd(roads)) - d, 1)
prim <- function(W) {
  inside <- 1; edges <- NULL
  while (length(inside) < nrow(W)) {
    sub <- W[inside, -inside, drop = FALSE]
    ij <- arrayInd(which.min(sub), dim(sub))
    edges <- rbind(edges, c(from = rownames(sub)[ij[1]], to = colnames(sub)[ij[2]], km = round(min(sub))))
    inside <- c(inside, match(colnames(sub)[ij[2]], towns))
  }
  edges
}
print(prim(D), quote = FALSE, right = TRUE)
perms <- function(v) if (length(v) <= 1) matrix(v, 1) else do.call(rbind, lapply(seq_along(v), function(i) cbind(v[i], perms(v[-i]))))
tours <- cbind(1, perms(2:6), 1)
len <- apply(tours, 1, function(t) sum(D[cbind(t[-7], t[-1])]))
cat(sprintf("best of %d tours: %.1f km\n", nrow(tours), min(len)))
A <- (roads < Inf & roads > 0) * 1
adj <- apply(A == 1, 1, function(r) names(which(r)), simplify = FALSE)
str(adj)
P <- 0.85 * sweep(A, 1, pmax(rowSums(A), 1), "/") + 0.15 / 6
v <- Re(eigen(t(P))$vectors[, 1])
print(round(setNames(v / sum(v), towns), 3))
cat("triangles:", sum(diag(A %*% A %*% A)) / 6, "\n")
isSymmetric(unname(A)); rank(-rowSums(A), ties.method = "min")
towns[max.col(-(D + diag(Inf, 6)), ties.method = "first")]
sort(towns[chull(xy)])
#>        axis
#> town     x  y
#>   Ash   20 53
#>   Birch 69 81
#>   Cedar 92 96
#>   Elm   28 11
#>   Fir   10 27
#>   Oak   70 49
#>         Ash Birch Cedar   Elm   Fir
#> Birch  56.4                        
#> Cedar  83.9  27.5                  
#> Elm    42.8  81.1 106.4            
#> Fir    27.9  80.0 107.2  24.1      
#> Oak    50.2  32.0  51.9  56.6  63.9
#>       Ash Birch Cedar Elm Fir Oak
#> Ash     0    82   102  43  28  50
#> Birch  82     0    27 125 110  32
#> Cedar 102    27     0 145 130  52
#> Elm    43   125   145   0  24  93
#> Fir    28   110   130  24   0  78
#> Oak    50    32    52  93  78   0
#>        Ash Birch Cedar  Elm  Fir
#> Birch 25.7                      
#> Cedar 18.2   0.0                
#> Elm    0.0  43.8  38.4          
#> Fir    0.0  30.1  22.7  0.0     
#> Oak    0.0   0.0   0.0 36.3 14.1
#>       from    to km
#> [1,]   Ash   Fir 28
#> [2,]   Fir   Elm 24
#> [3,]   Ash   Oak 50
#> [4,]   Oak Birch 32
#> [5,] Birch Cedar 27
#> best of 120 tours: 244.4 km
#> List of 6
#>  $ Ash  : chr [1:3] "Elm" "Fir" "Oak"
#>  $ Birch: chr [1:2] "Cedar" "Oak"
#>  $ Cedar: chr [1:2] "Birch" "Oak"
#>  $ Elm  : chr [1:2] "Ash" "Fir"
#>  $ Fir  : chr [1:2] "Ash" "Elm"
#>  $ Oak  : chr [1:3] "Ash" "Birch" "Cedar"
#>   Ash Birch Cedar   Elm   Fir   Oak 
#> 0.208 0.146 0.146 0.146 0.146 0.208 
#> triangles: 2 
#> [1] TRUE
#>   Ash Birch Cedar   Elm   Fir   Oak 
#>     1     3     3     3     3     1 
#> [1] "Fir"   "Cedar" "Birch" "Fir"   "Elm"   "Birch"
#> [1] "Ash"   "Cedar" "Elm"   "Fir"   "Oak"  
