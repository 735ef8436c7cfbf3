# A base R analysis in the style of a course lab: iris components.
X <- scale(iris[, -5])
pc <- prcomp(iris[, 1:4], scale. = TRUE)
summary(pc)
round(abs(pc$rotation), 3)
set.seed(20)
km <- kmeans(X, centers = 3, nstart = 10)
table(km$cluster, iris$Species)
round(km$centers, 2)
hc <- hclust(dist(X), method = "ward.D2")
hc
table(cutree(hc, k = 3))
by(iris[, 1:2], iris$Species, colMeans)
pdf(NULL)
pairs(iris[1:4], col = iris$Species, pch = 19)
plot(hc, labels = FALSE)
rect.hclust(hc, k = 3)
biplot(pc)
screeplot(pc, type = "lines")
invisible(dev.off())
#> Importance of components:
#>                           PC1    PC2     PC3     PC4
#> Standard deviation     1.7084 0.9560 0.38309 0.14393
#> Proportion of Variance 0.7296 0.2285 0.03669 0.00518
#> Cumulative Proportion  0.7296 0.9581 0.99482 1.00000
#>                PC1   PC2   PC3   PC4
#> Sepal.Length 0.521 0.377 0.720 0.261
#> Sepal.Width  0.269 0.923 0.244 0.124
#> Petal.Length 0.580 0.024 0.142 0.801
#> Petal.Width  0.565 0.067 0.634 0.524
#>    
#>     setosa versicolor virginica
#>   1     50          0         0
#>   2      0         39        14
#>   3      0         11        36
#>   Sepal.Length Sepal.Width Petal.Length Petal.Width
#> 1        -1.01        0.85        -1.30       -1.25
#> 2        -0.05       -0.88         0.35        0.28
#> 3         1.13        0.09         0.99        1.01
#>
#> Call:
#> hclust(d = dist(X), method = "ward.D2")
#>
#> Cluster method   : ward.D2 
#> Distance         : euclidean 
#> Number of objects: 150 
#>
#>
#>  1  2  3 
#> 49 30 71 
#> iris$Species: setosa
#> Sepal.Length  Sepal.Width 
#>        5.006        3.428 
#> ------------------------------------------------------------ 
#> iris$Species: versicolor
#> Sepal.Length  Sepal.Width 
#>        5.936        2.770 
#> ------------------------------------------------------------ 
#> iris$Species: virginica
#> Sepal.Length  Sepal.Width 
#>        6.588        2.974 

