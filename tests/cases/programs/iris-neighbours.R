# Classifies irises by their nearest neighbours and reports the confusion matrix.
set.seed(42)
normalize <- function(x) (x - min(x)) / (max(x) - min(x))
iris_n <- as.data.frame(lapply(iris[, 1:4], normalize))
summary(iris_n)
idx <- sample(seq_len(nrow(iris)), size = 0.7 * nrow(iris))
train <- iris_n[idx, ]; test <- iris_n[-idx, ]
knn <- function(train, test, cl, k) {
  out <- character(nrow(test))
  for (i in 1:nrow(test)) {
    d <- sqrt(rowSums(sweep(train, 2, as.numeric(test[i, ]))^2))
    votes <- table(cl[order(d)[1:k]])
    out[i] <- names(votes)[which.max(votes)]
  }
  factor(out, levels = levels(cl))
}
results <- data.frame(k = integer(), accuracy = numeric())
for (k in c(1, 5, 15)) {
  pred <- knn(train, test, iris$Species[idx], k)
  results[nrow(results) + 1, ] <- c(k, mean(pred == iris$Species[-idx]))
}
results
cm <- table(Predicted = pred, Actual = iris$Species[-idx])
cm
data.frame(precision = diag(cm) / rowSums(cm), recall = diag(cm) / colSums(cm))
aggregate(. ~ Species, iris, mean)
centres <- t(sapply(split(iris[-5], iris$Species), colMeans))
dist(centres)
head(cbind(scale(iris[1:2]), iris["Species"]), 3)
iris[duplicated(iris), ]
long <- stack(iris[1:4])
tapply(long$values, long$ind, IQR)
lapply(iris[4:5], summary)
#>   Sepal.Length     Sepal.Width      Petal.Length     Petal.Width     
#>  Min.   :0.0000   Min.   :0.0000   Min.   :0.0000   Min.   :0.00000  
#>  1st Qu.:0.2222   1st Qu.:0.3333   1st Qu.:0.1017   1st Qu.:0.08333  
#>  Median :0.4167   Median :0.4167   Median :0.5678   Median :0.50000  
#>  Mean   :0.4287   Mean   :0.4406   Mean   :0.4675   Mean   :0.45806  
#>  3rd Qu.:0.5833   3rd Qu.:0.5417   3rd Qu.:0.6949   3rd Qu.:0.70833  
#>  Max.   :1.0000   Max.   :1.0000   Max.   :1.0000   Max.   :1.00000  
#>    k  accuracy
#> 1  1 0.9777778
#> 2  5 0.9777778
#> 3 15 0.9555556
#>             Actual
#> Predicted    setosa versicolor virginica
#>   setosa         12          0         0
#>   versicolor      0         14         1
#>   virginica       0          1        17
#>            precision    recall
#> setosa     1.0000000 1.0000000
#> versicolor 0.9333333 0.9333333
#> virginica  0.9444444 0.9444444
#>      Species Sepal.Length Sepal.Width Petal.Length Petal.Width
#> 1     setosa        5.006       3.428        1.462       0.246
#> 2 versicolor        5.936       2.770        4.260       1.326
#> 3  virginica        6.588       2.974        5.552       2.026
#>              setosa versicolor
#> versicolor 3.208281           
#> virginica  4.754507   1.620489
#>   Sepal.Length Sepal.Width Species
#> 1   -0.8976739   1.0156020  setosa
#> 2   -1.1392005  -0.1315388  setosa
#> 3   -1.3807271   0.3273175  setosa
#>     Sepal.Length Sepal.Width Petal.Length Petal.Width   Species
#> 143          5.8         2.7          5.1         1.9 virginica
#> Sepal.Length  Sepal.Width Petal.Length  Petal.Width 
#>          1.3          0.5          3.5          1.5 
#> $Petal.Width
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>   0.100   0.300   1.300   1.199   1.800   2.500 
#>
#> $Species
#>     setosa versicolor  virginica 
#>         50         50         50 
#>
