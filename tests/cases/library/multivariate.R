#### k-means from random starts
set.seed(1); x <- matrix(rnorm(120), 40, dimnames = list(NULL, c("a", "b", "c"))) + rep(0:1, 20) * 2
k <- kmeans(x, 3); k; head(fitted(k), 2); k$iter
for (n in c(1, 2, 5, 8)) { k <- kmeans(x, n, nstart = 3); cat(k$size, k$tot.withinss, k$iter, "\n") }
for (a in c("Lloyd", "MacQueen")) { k <- kmeans(x, 4, 30, algorithm = a); cat(k$size, k$tot.withinss, k$iter, "\n") }
for (i in 1:10) { k <- kmeans(matrix(runif(300), ncol = 2), 6); cat(k$size, k$iter, "\n") }
kmeans(c(a = 1, b = 2, c = 10, d = 11), c(0, 12))$cluster; kmeans(data.frame(u = c(1, 1, 1, 5, 6), v = 2), 2)$centers
tryCatch(kmeans(x, 8, iter.max = 1), warning = conditionMessage); tryCatch(kmeans(c(1, 1, 2, 2), 3), error = conditionMessage)
#> K-means clustering with 3 clusters of sizes 7, 19, 14
#>
#> Cluster means:
#>           a          b         c
#> 1 1.1909553 2.79815793 2.8633522
#> 2 0.1937188 0.06303548 0.0227127
#> 3 2.2616931 1.71613528 1.7284700
#>
#> Clustering vector:
#>  [1] 2 3 2 3 2 3 2 3 2 1 2 3 2 1 3 1 2 3 2 3 2 3 2 1 2 1 2 1 2 1 2 3 2 3 2 3 2 3
#> [39] 2 3
#>
#> Within cluster sum of squares by cluster:
#> [1] 17.59800 38.62951 14.93009
#>  (between_SS / total_SS =  64.6 %)
#>
#> Available components:
#>
#> [1] "cluster"      "centers"      "totss"        "withinss"     "tot.withinss"
#> [6] "betweenss"    "size"         "iter"         "ifault"      
#>           a          b         c
#> 2 0.1937188 0.06303548 0.0227127
#> 3 2.2616931 1.71613528 1.7284700
#> [1] 3
#> 40 200.9616 1 
#> 21 19 87.98192 1 
#> 9 12 5 8 6 42.97768 3 
#> 5 2 5 8 6 5 4 5 30.15939 2 
#> 6 8 16 10 60.89805 3 
#> 4 11 19 6 60.89481 4 
#> 27 31 18 30 20 24 4 
#> 23 23 21 26 26 31 2 
#> 13 23 24 30 32 28 3 
#> 27 29 16 25 27 26 3 
#> 20 43 19 28 23 17 3 
#> 22 24 36 24 19 25 2 
#> 25 29 26 20 29 21 4 
#> 39 15 35 16 17 28 4 
#> 21 28 20 24 29 28 3 
#> 28 23 28 21 23 27 3 
#> a b c d 
#> 1 1 2 2 
#>     u v
#> 1 1.0 2
#> 2 5.5 2
#> [1] "did not converge in 1 iteration"
#> [1] "more cluster centers than distinct data points."

#### hierarchical clustering
set.seed(2); x <- matrix(sample(0:4, 24, TRUE), 12, dimnames = list(letters[1:12], NULL)); d <- dist(x, "manhattan")
for (m in c("complete", "single", "average", "ward.D", "ward.D2", "mcquitty", "median", "centroid")) { h <- hclust(d, m); cat(h$merge, "|", h$order, "|", h$height, "\n") }
h <- hclust(dist(x), method = "average"); h; cutree(h, 3); cutree(h, h = 2); head(cutree(h, 2:3)); cor(cophenetic(h), dist(x))
tryCatch(cutree(h, 13), error = conditionMessage)
#> -3 -7 -1 -4 -8 -2 1 5 -11 7 9 -6 -10 -5 2 -12 -9 3 6 4 8 10 | 11 4 7 10 3 6 1 5 8 12 2 9 | 0 0 1 1 1 2 3 3 3 6 8 
#> -3 -7 -1 -4 -8 1 5 -2 4 -9 -11 -6 -10 -5 2 -12 3 6 7 8 9 10 | 11 9 4 7 10 2 8 12 3 6 1 5 | 0 0 1 1 1 2 2 2 2 2 2 
#> -3 -7 -1 -4 -8 -2 -11 1 5 8 7 -6 -10 -5 2 -12 -9 4 3 6 9 10 | 11 4 7 10 3 6 1 5 8 12 2 9 | 0 0 1 1 1 2 2.333333 2.5 2.5 3.75 5 
#> -3 -7 -1 -8 -4 -2 -11 4 1 8 7 -6 -10 -5 -12 2 -9 5 6 3 9 10 | 11 4 7 10 8 12 2 9 3 6 1 5 | 0 0 1 1 1.333333 2 3.166667 3.5 4.5 9 16.66667 
#> -3 -7 -1 -8 -4 -2 -11 4 1 8 7 -6 -10 -5 -12 2 -9 5 6 3 9 10 | 11 4 7 10 8 12 2 9 3 6 1 5 | 0 0 1 1 1.154701 2 2.857738 3.24037 3.535534 6.855655 10.81665 
#> -3 -7 -1 -4 -8 -2 1 5 -11 7 9 -6 -10 -5 2 -12 -9 3 6 4 8 10 | 11 4 7 10 3 6 1 5 8 12 2 9 | 0 0 1 1 1 2 2.5 2.5 2.5 3.75 4.75 
#> -3 -7 -1 -4 -8 -2 5 1 7 -11 9 -6 -10 -5 2 -12 -9 6 3 8 4 10 | 8 12 2 9 3 6 1 5 11 4 7 10 | 0 0 1 1 1 2 1.75 2.25 2.25 2.25 2.75 
#> -3 -7 -1 -4 -8 -2 5 -11 1 7 8 -6 -10 -5 2 -12 -9 6 4 3 9 10 | 11 4 7 10 8 12 2 9 3 6 1 5 | 0 0 1 1 1 2 1.75 2.111111 2.25 2.25 3.125 
#>
#> Call:
#> hclust(d = dist(x), method = "average")
#>
#> Cluster method   : average 
#> Distance         : euclidean 
#> Number of objects: 12 
#>
#> a b c d e f g h i j k l 
#> 1 2 1 3 1 1 3 2 2 3 3 2 
#> a b c d e f g h i j k l 
#> 1 2 3 4 1 3 4 2 2 4 5 2 
#>   2 3
#> a 1 1
#> b 1 2
#> c 1 1
#> d 2 3
#> e 1 1
#> f 1 1
#> [1] 0.75235
#> [1] "elements of 'k' must be between 1 and 12"

#### principal components
set.seed(3); x <- matrix(rnorm(60), 20, dimnames = list(NULL, c("a", "b", "c"))) %*% matrix(c(2, 1, 0, 0, 1, 1, 1, 0, 3), 3, dimnames = list(NULL, c("a", "b", "c")))
p <- prcomp(x, scale. = TRUE); summary(p); p$center; p$scale; abs(p$rotation); summary(prcomp(x, rank. = 2)); prcomp(x, center = FALSE, tol = 0.5)$sdev
all.equal(predict(p, as.data.frame(x)[3:1]), p$x); names(p); p$rotation <- abs(p$rotation); p
#> Importance of components:
#>                           PC1    PC2     PC3
#> Standard deviation     1.3950 0.8912 0.50963
#> Proportion of Variance 0.6487 0.2647 0.08657
#> Cumulative Proportion  0.6487 0.9134 1.00000
#>          a          b          c 
#> -0.2808612 -0.1405540 -0.7494112 
#>        a        b        c 
#> 1.683227 1.422195 3.383299 
#>         PC1       PC2        PC3
#> a 0.4231753 0.9055284 0.03067647
#> b 0.6439787 0.2767852 0.71321905
#> c 0.6373493 0.3215717 0.70026962
#> Importance of first k=2 (out of 3) components:
#>                           PC1    PC2
#> Standard deviation     3.6031 1.5854
#> Proportion of Variance 0.7963 0.1542
#> Cumulative Proportion  0.7963 0.9505
#> [1] 3.6940690 1.5904819 0.9065485
#> [1] TRUE
#> [1] "sdev"     "rotation" "center"   "scale"    "x"       
#> Standard deviations (1, .., p=3):
#> [1] 1.3950025 0.8912036 0.5096313
#>
#> Rotation (n x k) = (3 x 3):
#>         PC1       PC2        PC3
#> a 0.4231753 0.9055284 0.03067647
#> b 0.6439787 0.2767852 0.71321905
#> c 0.6373493 0.3215717 0.70026962

#### princomp names its scale by the covariances, and prints its call plainly
princomp(covmat = matrix(c(2, 1, 1, 3), 2, dimnames = list(NULL, c("u", "v"))))$scale
princomp(cbind(1:4, c(2L, 1L, 4L, 3L)))
#> u v 
#> 1 1 
#> Call:
#> princomp(x = cbind(1:4, c(2, 1, 4, 3)))
#>
#> Standard deviations:
#>    Comp.1    Comp.2 
#> 1.4142136 0.7071068 
#>
#>  2  variables and  4 observations.

#### prcomp must keep a component, and one factor needs no rotation
inherits(try(prcomp(mtcars[1:2], tol = 2), silent = TRUE), "try-error")
varimax(data.frame(a = 1:2))
#> [1] TRUE
#>   a
#> 1 1
#> 2 2

#### a share of the variance on a tie rounds to even
print(loadings(princomp(mtcars[c(1, 6)])), 0)
#>
#> Loadings:
#>     Comp.1 Comp.2
#> mpg 1      0     
#> wt  0      1     
#>
#>                Comp.1 Comp.2
#> SS loadings         1      1
#> Proportion Var      0      0
#> Cumulative Var      0      1

#### centres are recycled or checked, and spare arguments warned of
cancor(cbind(1:4, c(2, 1, 5, 3)), c(1, 3, 2, 7), 1)$xcenter
mahalanobis(c(1, 2), c(FALSE, TRUE), diag(2))
tryCatch(kmeans(c(2, 3), c(1, 2, 4), algorithm = "Lloyd"), error = conditionMessage)
tryCatch(princomp(mtcars[c(1, 6)], scale = TRUE), warning = function(w) "warns")
varimax(matrix(0, 0, 2))$rotmat
#> [1] 1 1
#> [1] 2
#> [1] "more cluster centers than data points"
#> [1] "warns"
#>      [,1] [,2]
#> [1,]    1    0
#> [2,]    0    1
