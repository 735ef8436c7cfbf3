#### print methods pass their digits on
print(integrate(function(v) v^2, 0, 1), NULL)
print(t.test(c(1, 2, 4, 8)), digits = 4)
print(summary(princomp(mtcars[c(1, 6)]), loadings = TRUE, cutoff = 0), digits = 2)
print(dist(c(a = 1, bb = 30, c = 2)), right = FALSE); labels(dist(c(a = 1, b = 2)))
#> 0.3333333 with absolute error < 3.7e-15
#>
#> 	One Sample t-test
#>
#> data:  c(1, 2, 4, 8)
#> t = 2.4, df = 3, p-value = 0.09
#> alternative hypothesis: true mean is not equal to 0
#> 95 percent confidence interval:
#>  -1.176  8.676
#> sample estimates:
#> mean of x 
#>      3.75 
#>
#> Importance of components:
#>                           Comp.1      Comp.2
#> Standard deviation     5.9909670 0.474077781
#> Proportion of Variance 0.9937771 0.006222921
#> Cumulative Proportion  0.9937771 1.000000000
#>
#> Loadings:
#>     Comp.1 Comp.2
#> mpg  0.99   0.14 
#> wt  -0.14   0.99 
#>    a  bb
#> bb 29   
#> c   1 28
#> [1] "a" "b"

#### the names of counts reach the exact tests' results
binom.test(c(a = 2), 9)$p.value
unlist(poisson.test(c(a = 10, b = 3), c(u = 2, v = 3))[c("statistic", "parameter", "estimate")])
#>         a 
#> 0.1796875 
#>          statistic.count1.a parameter.expected count1.u 
#>                        10.0                         5.2 
#>       estimate.rate ratio.a 
#>                         5.0 

#### rank tests of scale, with ties and intervals
mood.test(mpg ~ am, mtcars)$p.value
set.seed(1)
for (n in c(12, 60)) print(unlist(ansari.test(rnorm(n), rnorm(n, 0, 2), conf.int = TRUE)[c("conf.int", "estimate")]))
kruskal.test(c("a", "b", "d", "c"), c(1, 1, 2, 2))$p.value
#> [1] 0.3827196
#>                conf.int1                conf.int2 estimate.ratio of scales 
#>                0.2062150                0.8679652                0.3393848 
#>                conf.int1                conf.int2 estimate.ratio of scales 
#>                0.3311313                0.6740083                0.4834758 
#> [1] 0.1213353

#### a power calculation looks beyond its first range
power.t.test(power = 0.9, delta = 20)$n
power.prop.test(n = 30, p2 = 0.1, power = 0.8)$p1
#> [1] 1.539519
#> [1] 0.4089249

#### degenerate laws and fractional counts
qnorm(c(0, 0.5, 1), 2, 0); qbinom(c(0, 0.5, 1), 5, 1); pchisq(0, 0)
qbinom(0.99, 10.5, 0.5); phyper(1, 4.5, 4, 3)
dwilcox(c(-1, 0.5), 1e4, 1e4); psignrank(c(-1, 1e9), 2000)
#> [1] -Inf    2  Inf
#> [1] 0 5 5
#> [1] 0
#> [1] 9
#> [1] 0.5
#> [1] 0 0
#> [1] 0 1

#### derivatives of digamma
psigamma(2, 0:4); psigamma(c(-1.3, 0.5, 500), 3); psigamma(2, 100)
#> [1]  0.4227843  0.6449341 -0.4041138  0.4939394 -0.8862661
#> [1] 7.687207e+02 9.740909e+01 1.604806e-08
#> [1] -3.68107e+127

#### L'Ecuyer's generator and its streams
RNGkind("L'Ecuyer-CMRG"); set.seed(5); RNGkind()
parallel::nextRNGStream(.Random.seed); parallel::nextRNGSubStream(.Random.seed)
runif(2); sum(runif(100)); rnorm(2); sum(rnorm(100)); sum(sample(1e5, 100, TRUE))
RNGkind("default"); runif(1)
#> [1] "L'Ecuyer-CMRG" "Inversion"     "Rejection"    
#> [1]       10407 -1828978842   -44835162  -788600610   520285260   327419947
#> [7]  2055199760
#> [1]       10407   719264311  1281578744   374088066  -841101837 -1769509884
#> [7] -1483597018
#> [1] 0.3500239 0.1508155
#> [1] 52.49269
#> [1] -0.4249741 -0.8151937
#> [1] -0.1502217
#> [1] 4719676
#> [1] 0.08708795

#### components from a formula, a subset or a list of moments
dim(prcomp(~ ., airquality[1:4], na.action = na.exclude)$x)
princomp(~ ., airquality[1:4], na.action = na.exclude)$scores[4:5, 1]
princomp(USArrests, subset = 1:20)$sdev; princomp(covmat = cov.wt(USArrests))$n.obs
colnames(summary(prcomp(iris[1:4], rank. = 2))$importance)
set.seed(1); round(factanal(mtcars[1:6], 2, control = list(nstart = 3))$uniquenesses, 3)
#> [1] 153   4
#>        4        5 
#> 122.8111       NA 
#>    Comp.1    Comp.2    Comp.3    Comp.4 
#> 86.518178 12.107290  6.830523  3.044147 
#> [1] 50
#> [1] "PC1" "PC2" ""    ""   
#>   mpg   cyl  disp    hp  drat    wt 
#> 0.162 0.036 0.090 0.272 0.446 0.005 

#### merged dendrograms
tree <- function(...) as.dendrogram(hclust(dist(c(...))))
both <- merge(tree(a = 1, b = 3, c = 7), tree(u = 1, v = 2))
both; order.dendrogram(both); attr(both, "midpoint")
#> 'dendrogram' with 2 branches and 5 members total, at height 6.6 
#> [1] 3 1 2 4 5
#> [1] 2.125

#### traces of the minimisers
bowl <- function(x) sum((x - 1)^2)
found <- optim(c(-1.2, 1), bowl, control = list(trace = 1, reltol = 0.1))
set.seed(1); found <- optim(c(-1.2, 1), bowl, method = "SANN", control = list(trace = 1, maxit = 50, REPORT = 2))
found <- nlm(function(x) -x, 1, print.level = 1)
#>   Nelder-Mead direct search function minimizer
#> function value for initial parameters = 4.840000
#>   Scaled convergence tolerance is 0.494
#> Stepsize computed as 0.120000
#> BUILD              3 4.854400 4.326400
#> LO-REDUCTION       5 4.840000 4.326400
#> EXTENSION          7 4.340800 3.418000
#> EXTENSION          9 4.326400 2.959300
#> EXTENSION         11 3.418000 1.491625
#> EXTENSION         13 2.959300 0.473706
#> REFLECTION        15 1.491625 0.212706
#> Exiting from Nelder Mead minimizer
#>     17 function evaluations used
#> sann objective function values
#> initial       value 4.840000
#> iter       20 value 1.385542
#> iter       40 value 1.385542
#> final         value 1.385542
#> sann stopped after 49 iterations
#> iteration = 0
#> Step:
#> [1] 0
#> Parameter:
#> [1] 1
#> Function Value
#> [1] -1
#> Gradient:
#> [1] -1
#>
#> iteration = 8
#> Parameter:
#> [1] 5004
#> Function Value
#> [1] -5004
#> Gradient:
#> [1] -1
#>
#> Maximum step size exceeded 5 consecutive times.
#> Either the function is unbounded below,
#> becomes asymptotic to a finite value
#> from above in some direction,
#> or stepmx is too small.
#>

#### convolution keeps names, and of matrices is in two dimensions
convolve(c(a = 1, b = 2, c = 3), c(1, 1), type = "open")
convolve(matrix(1:4, 2), matrix(c(1, 0, 2, 1), 2))
#>   a b c 
#> 1 3 5 3 
#>      [,1] [,2]
#> [1,]   11    7
#> [2,]   13    9

#### second derivatives of what is linear, and the old grid of a density
deriv3(~ a * b, c("a", "b"))
density(1:4, old.coords = TRUE, n = 4)$y
#> expression({
#>     .value <- a * b
#>     .grad <- array(0, c(length(.value), 2L), list(NULL, c("a", 
#>         "b")))
#>     .hessian <- array(0, c(length(.value), 2L, 2L), list(NULL, 
#>         c("a", "b"), c("a", "b")))
#>     .grad[, "a"] <- b
#>     .hessian[, "a", "b"] <- .hessian[, "b", "a"] <- 1
#>     .grad[, "b"] <- a
#>     attr(.value, "gradient") <- .grad
#>     attr(.value, "hessian") <- .hessian
#>     .value
#> })
#> [1] 0.001478136 0.213110065 0.213110065 0.001478136

#### a test's method may have several paragraphs, and a margin unnamed dimensions
structure(list(method = c("First", "Second"), data.name = "x", p.value = 0.5), class = "htest")
unlist(loglin(table(c(1, 2, 1, 2), c(1, 1, 2, 2)), list(1, 2), print = FALSE)$margin)
inherits(try(Box.test(1:9, fitdf = "a"), silent = TRUE), "try-error")
#>
#> 	First
#> 	Second
#>
#> data:  x
#> p-value = 0.5
#>
#> [1] 1 2
#> [1] TRUE
