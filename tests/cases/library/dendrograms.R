#### a dendrogram from hclust, shown and taken apart
tree <- hclust(dist(c(a = 1, b = 2.5, c = 10, d = 12, e = 30)), "average")
d <- as.dendrogram(tree)
d
d[[1]]
str(d)
str(as.dendrogram(tree, hang = 0.1), max.level = 1)
attributes(d[[2]])
c(nobs(d), is.leaf(d), is.leaf(d[[1]]))
labels(d)
order.dendrogram(rev(d))
attr(rev(d), "midpoint")
labels(reorder(d, 5:1, agglo.FUN = mean))
as.hclust(rev(d))[1:4]
c(cophenetic(d))
#> 'dendrogram' with 2 branches and 5 members total, at height 23.625 
#> 'dendrogram' leaf 'e', at height 0 
#> --[dendrogram w/ 2 branches and 5 members at h = 23.6]
#>   |--leaf "e" 
#>   `--[dendrogram w/ 2 branches and 4 members at h = 9.25]
#>      |--[dendrogram w/ 2 branches and 2 members at h = 1.5]
#>      |  |--leaf "a" 
#>      |  `--leaf "b" 
#>      `--[dendrogram w/ 2 branches and 2 members at h = 2]
#>         |--leaf "c" 
#>         `--leaf "d" 
#> --[dendrogram w/ 2 branches and 5 members at h = 23.6]
#>   |--leaf "e" (h= 21.3  )
#>   `--[dendrogram w/ 2 branches and 4 members at h = 9.25] ..
#> $members
#> [1] 4
#>
#> $midpoint
#> [1] 1.5
#>
#> $height
#> [1] 9.25
#>
#> $class
#> [1] "dendrogram"
#>
#> [1] 5 0 1
#> [1] "e" "a" "b" "c" "d"
#> [1] 4 3 2 1 5
#> [1] 2.75
#> [1] "e" "d" "c" "b" "a"
#> $merge
#>      [,1] [,2]
#> [1,]   -2   -1
#> [2,]   -4   -3
#> [3,]    2    1
#> [4,]    3   -5
#>
#> $height
#> [1]  1.500  2.000  9.250 23.625
#>
#> $order
#> [1] 4 3 2 1 5
#>
#> $labels
#> [1] "a" "b" "c" "d" "e"
#>
#>  [1] 23.625 23.625 23.625 23.625  1.500  9.250  9.250  9.250  9.250  2.000

#### cutting a dendrogram, and changing its nodes
d <- as.dendrogram(hclust(dist(USArrests[1:8, ]), "average"))
parts <- cut(d, h = 60)
str(parts$upper)
lapply(parts$lower, labels)
short <- dendrapply(d, function(node, n) {
  if (is.leaf(node)) attr(node, "label") <- substr(attr(node, "label"), 1, n)
  node
}, n = 3)
labels(short)
#> --[dendrogram w/ 2 branches and 3 members at h = 136]
#>   |--leaf "Branch 1" ( x.member = 1 )
#>   `--[dendrogram w/ 2 branches and 2 members at h = 69.7]
#>      |--leaf "Branch 2" (h= 36.7 midpoint = 0.5, x.member = 2 )
#>      `--leaf "Branch 3" (h= 53 midpoint = 1.62, x.member = 5 )
#> [[1]]
#> [1] "Connecticut"
#>
#> [[2]]
#> [1] "Arkansas" "Colorado"
#>
#> [[3]]
#> [1] "Arizona"    "California" "Alaska"     "Alabama"    "Delaware"  
#>
#> [1] "Con" "Ark" "Col" "Ari" "Cal" "Ala" "Ala" "Del"

#### plots of dendrograms
pdf(NULL)
d <- as.dendrogram(hclust(dist(USArrests[1:8, ])))
plot(d, nodePar = list(pch = c(NA, 19), lab.cex = 0.7), edgePar = list(col = 2:3))
par("usr")
plot(d, horiz = TRUE, center = TRUE, type = "triangle", edge.root = TRUE)
par("usr")
m <- as.matrix(mtcars[1:6, 1:4])
heatmap(m, Rowv = 6:1)[1:2]
heatmap(m, Rowv = as.dendrogram(hclust(dist(m))), Colv = NA)[1:2]
heatmap(cor(m), symm = TRUE)[1:2]
#> [1]   0.180000   8.820000  -7.406381 192.565907
#> [1] 204.60128  -7.86928  -0.36000   9.36000
#> $rowInd
#> [1] 5 6 4 3 2 1
#>
#> $colInd
#> [1] 2 1 4 3
#>
#> $rowInd
#> [1] 5 4 6 3 1 2
#>
#> $colInd
#> [1] 1 2 3 4
#>
#> $rowInd
#> [1] 1 4 2 3
#>
#> $colInd
#> [1] 1 4 2 3
#>

#### k-means takes the same steps on large clusters
for (seed in 1:3) {
  set.seed(seed)
  x <- round(matrix(rnorm(1600), ncol = 2) * 10^seed)
  fit <- kmeans(x, 2 + seed, iter.max = 30, nstart = 2)
  cat(sum(fit$cluster * seq_along(fit$cluster)), fit$iter, fit$tot.withinss, "\n")
}
#> 634708 4 75887.65 
#> 791250 4 5589408 
#> 1021982 3 466838935 
