#### each kind of spline
x <- c(1, 2, 4, 5.5, 8, 9); y <- c(1, 3, 3.1, 7, 20, 21); at <- c(0, 1.5, 4.4, 8.5, 11)
for (method in c("fmm", "natural", "periodic", "monoH.FC", "hyman")) {
  f <- suppressWarnings(splinefun(x, y, method = method))
  cat(f(at), f(at, deriv = 1), "\n")
}
approxfun(x, y, rule = 2:1)(at); approx(c(3, 1, 1, 2), 1:4, n = 4, ties = max)$y
#> -4.87209 2.36913 3.610967 21.10333 2.970136 8.420834 1.923413 1.733268 1.0925 -17.91155 
#> -1.454343 2.170379 3.568189 20.79129 21.44644 2.454343 2.113586 1.658927 0.8058046 0.2232183 
#> 20 0.009852589 2.78381 9.814406 4.835903 -15.72416 4.139408 0.03063047 -22.00911 -0.979984 
#> -1 2.238527 3.504544 20.7625 23 2 2.477055 1.820068 0.475 1 
#> -3.818783 2.434962 3.464543 20.875 29 5.787567 2.055076 1.633434 0.75 12 
#> [1]  1.00  2.00  4.14 20.50    NA
#> [1] 3.000000 3.666667 3.000000 1.000000

#### step functions print their jumps
ecdf(1:20 / 3); quantile(ecdf(c(1, 2, 2, 5)))
steps <- stepfun(1:3, c(1, 2, 4, 3), right = TRUE); steps; steps(c(0, 1, 1.5, 3, 4)); knots(steps)
#> Empirical CDF 
#> Call: ecdf(1:20/3)
#>  x[1:20] = 0.33333, 0.66667,      1,  ..., 6.3333, 6.6667
#>   0%  25%  50%  75% 100% 
#> 1.00 1.75 2.00 2.75 5.00 
#> Step function
#> Call: stepfun(1:3, c(1, 2, 4, 3), right = TRUE)
#>  x[1:3] =      1,      2,      3
#> 4 plateau levels =      1,      1,      2,      4
#> [1] 1 1 2 4 3
#> [1] 1 2 3

#### density with each kernel
set.seed(1); x <- rgamma(50, 3, 2)
for (kernel in c("gaussian", "epanechnikov", "rectangular", "triangular", "biweight", "cosine", "optcosine"))
  cat(density(x, kernel = kernel, n = 6)$y[2:5], "\n")
#> 0.1844993 0.5205349 0.2718215 0.02677443 
#> 0.1866694 0.5314349 0.2868775 0.02342288 
#> 0.1806688 0.4982566 0.2630427 0.02179466 
#> 0.1895866 0.5273289 0.2815468 0.02312514 
#> 0.1861745 0.5281569 0.2810451 0.02405219 
#> 0.1859572 0.5274811 0.2793312 0.02445549 
#> 0.1868492 0.5301519 0.2853453 0.02357836 

#### filters and running medians
filter(1:5, c(0.5, 0.5)); c(filter(1:3, 0.5, "recursive", init = 2)); c(filter(1:6, 1:3, circular = TRUE))
x <- c(8, 25, 30, 16, 34, 19, 17, 10, 7, 8, 10, 12, 6, 20, 18)
for (rule in c("median", "keep", "constant")) cat(runmed(x, 7, rule), "\n")
#> Time Series:
#> Start = 1 
#> End = 5 
#> Frequency = 1 
#> [1] 1.5 2.5 3.5 4.5  NA
#> [1] 2.0 3.0 4.5
#> [1] 22 10 16 22 28 28
#> 25 25 19 19 19 17 16 10 10 10 10 10 10 18 18 
#> 8 25 30 19 19 17 16 10 10 10 10 10 6 20 18 
#> 19 19 19 19 19 17 16 10 10 10 10 10 10 10 10 

#### distances
dist(cbind(c(a = 1, b = 2.5, c = 40), 1))
m <- matrix(c(1, 0, NA, 2, 0, 3, 0, 5, 1), 3)
sapply(c("euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"), function(method) c(dist(m, method, p = 3)))
#>      a    b
#> b  1.5     
#> c 39.0 37.5
#>      euclidean maximum manhattan canberra binary minkowski
#> [1,]  5.477226       5       8.0      3.0    1.0  5.117230
#> [2,]  1.732051       1       3.0      1.8    0.5  1.442250
#> [3,]  6.123724       4      10.5      2.5    0.5  5.148858

#### adjusted p-values by each method
sapply(p.adjust.methods, function(method) p.adjust(c(0.01, 0.04, NA, 0.03, 0.2, 0.011), method, n = 9))
#>      holm hochberg hommel bonferroni     BH        BY    fdr  none
#> [1,] 0.09    0.088  0.080      0.090 0.0495 0.1400339 0.0495 0.010
#> [2,] 0.24    0.240  0.240      0.360 0.0900 0.2546071 0.0900 0.040
#> [3,]   NA       NA     NA         NA     NA        NA     NA    NA
#> [4,] 0.21    0.210  0.180      0.270 0.0900 0.2546071 0.0900 0.030
#> [5,] 1.00    1.000  1.000      1.000 0.3600 1.0000000 0.3600 0.200
#> [6,] 0.09    0.088  0.088      0.099 0.0495 0.1400339 0.0495 0.011

#### round break points
pretty(c(-3.2, 1234), 10); pretty(5); pretty(0); pretty(1234); pretty(c(1e-9, 3e-7), 2)
set.seed(1); jitter(c(1, 2, 2, 5))
#>  [1] -100    0  100  200  300  400  500  600  700  800  900 1000 1100 1200 1300
#> [1] 0 5
#> [1] -1  0
#> [1] 1200 1300
#> [1] 0e+00 2e-07 4e-07
#> [1] 0.9062035 1.9488496 2.0291413 5.1632831
