# A base R analysis in the style of a course lab: geyser description.
e <- faithful$eruptions
breaks <- seq(1.5, 5.5, by = .5)
f <- table(cut(e, breaks, right = FALSE))
cbind(freq = f, rel = round(f / sum(f), 2), cum = cumsum(f))
describe <- function(x, ...) {
  z <- (x - mean(x)) / sd(x)
  structure(list(mean = mean(x), trimmed = mean(x, trim = .1), mad = mad(x), skew = mean(z^3)), class = "description")
}
print.description <- function(x, ...) print(unlist(unclass(x)), digits = 3)
lapply(faithful, describe)
nclass.Sturges(e)
d <- density(e, bw = "SJ")
round(d$bw, 3)
round(d$x[which(diff(sign(diff(d$y))) == -2) + 1], 2)
set.seed(3)
folds <- sample(rep(1:5, length.out = nrow(faithful)))
sapply(1:3, function(k) mean(sapply(1:5, function(i) {
  m <- lm(waiting ~ poly(eruptions, k), faithful[folds != i, ])
  mean((faithful$waiting[folds == i] - predict(m, faithful[folds == i, ]))^2)
})))
pdf(NULL)
layout(matrix(1:2, 1))
plot(d); polygon(d, col = "grey")
pie(f)
invisible(dev.off())
#>         freq  rel cum
#> [1.5,2)   51 0.19  51
#> [2,2.5)   41 0.15  92
#> [2.5,3)    5 0.02  97
#> [3,3.5)    7 0.03 104
#> [3.5,4)   30 0.11 134
#> [4,4.5)   73 0.27 207
#> [4.5,5)   61 0.22 268
#> [5,5.5)    4 0.01 272
#> $eruptions
#>    mean trimmed     mad    skew 
#>   3.488   3.530   0.951  -0.414 
#>
#> $waiting
#>    mean trimmed     mad    skew 
#>  70.897  71.495  11.861  -0.414 
#>
#> [1] 10
#> [1] 0.14
#> [1] 1.89 4.46
#> [1] 35.64355 34.30326 33.47543
