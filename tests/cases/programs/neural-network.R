# A two-layer network by gradient descent.
set.seed(123)
n <- 100
X <- cbind(x1 = runif(n, -1, 1), x2 = runif(n, -1, 1))
y <- as.integer(rowSums(X^2) < 0.55)
train <- sort(sample.int(n, size = floor(0.8 * n)))
init <- function(sizes) Map(function(i, o) list(W = matrix(rnorm(i * o, sd = sqrt(2 / i)), i, o), b = numeric(o)), head(sizes, -1), sizes[-1])
forward <- function(net, X) {
  H <- tanh(sweep(X %*% net[[1]]$W, 2, net[[1]]$b, "+"))
  list(H = H, p = plogis(drop(H %*% net[[2]]$W) + net[[2]]$b))
}
loss <- function(p, y, eps = .Machine$double.eps) -mean(y * log(p + eps) + (1 - y) * log1p(-p + eps))
gradient <- function(net, X, y) {
  f <- forward(net, X); d2 <- (f$p - y) / NROW(X)
  d1 <- tcrossprod(d2, net[[2]]$W) * (1 - f$H^2)
  list(list(W = unname(crossprod(X, d1)), b = colSums(d1)), list(W = crossprod(f$H, d2), b = sum(d2)))
}
net <- init(c(2, 5, 1))
str(net)
theta <- unlist(net)
names(theta)[c(1, 11, 21)]
objective <- function(th) loss(forward(relist(th, net), X)$p, y)
numeric_grad <- sapply(seq_along(theta), function(i) {
  h <- 1e-5 * (seq_along(theta) == i); (objective(theta + h) - objective(theta - h)) / 2e-5
})
cat("gradient check:", max(abs(numeric_grad - unlist(gradient(net, X, y)))) < 1e-7, "\n")
started <- proc.time()
for (epoch in 1:400) {
  g <- gradient(net, X[train, ], y[train])
  for (l in 1:2) for (nm in c("W", "b")) net[[l]][[nm]] <- net[[l]][[nm]] - 0.8 * g[[l]][[nm]]
  if (epoch %% 100 == 0) cat(sprintf("epoch %4d  loss %.4f\n", epoch, loss(forward(net, X[train, ])$p, y[train])))
}
stopifnot((proc.time() - started)[["elapsed"]] >= 0)
p <- forward(net, X[-train, ])$p
cm <- table(Predicted = ifelse(p > 0.5, "in", "out"), Actual = factor(y[-train], 1:0, c("in", "out")))
print(cm)
cat("accuracy:", sum(diag(cm)) / sum(cm), "\n")
pos <- y[-train] == 1
cat("AUC:", (sum(rank(p)[pos]) - sum(pos) * (sum(pos) + 1) / 2) / (sum(pos) * sum(!pos)), "\n")
folds <- split(sample(12), gl(3, 1, 12, labels = paste0("fold", 1:3)))
folds
object.size(numeric(1000))
#> List of 2
#>  $ :List of 2
#>   ..$ W: num [1:2, 1:5] -0.372 0.977 -0.375 1.053 -1.049 ...
#>   ..$ b: num [1:5] 0 0 0 0 0
#>  $ :List of 2
#>   ..$ W: num [1:5, 1] -0.306 0.3269 0.2334 -0.1362 0.0413
#>   ..$ b: num 0
#> [1] "W1" "b1" "b" 
#> gradient check: TRUE 
#> epoch  100  loss 0.4863
#> epoch  200  loss 0.3082
#> epoch  300  loss 0.2156
#> epoch  400  loss 0.1693
#>          Actual
#> Predicted in out
#>       in   9   1
#>       out  0  10
#> accuracy: 0.95 
#> AUC: 1 
#> $fold1
#> [1]  6  1  4 10
#>
#> $fold2
#> [1]  7  5 11  3
#>
#> $fold3
#> [1]  9  8 12  2
#>
#> 8048 bytes
