#### a series or a formula gives both coordinates
lowess(Nile)$x[1:2]; approx(Nile, xout = 1900.5)$y; lowess(cars$dist ~ cars$speed)$y[1]
coef(line(c(1, NA, 3, Inf, 5, 7))); approx(c(1, 1, 2), 1:3, 1, ties = list("ordered", max))$y
#> [1] 1871 1872
#> [1] 857
#> [1] 4.965459
#> [1] -0.1428571  1.1428571
#> [1] 2

#### the parts of a smoothing spline
fit <- smooth.spline(c(3, 1, 2, 2, 5, 7, 6), c(1, 3, 2, 5, 4, 8, 8), w = c(1, 2, 1, 3, 1, 1, 2), spar = 0.5)
names(fit); round(hatvalues(fit), 4); round(residuals(fit, "pearson"), 4); round(predict(fit, c(a = 4))$y, 4)
round(smooth.spline(1:9, sin(1:9), spar = 0.5, penalty = 1.4, df.offset = 1)$cv.crit, 4)
#>  [1] "x"          "y"          "w"          "yin"        "tol"       
#>  [6] "data"       "no.weights" "n"          "lev"        "cv"        
#> [11] "cv.crit"    "pen.crit"   "crit"       "df"         "spar"      
#> [16] "ratio"      "lambda"     "iparms"     "auxM"       "fit"       
#> [21] "call"      
#> [1] 0.1955 0.5683 0.5643 0.5643 0.2386 0.4927 0.4885
#> [1] -2.3435 -0.1551 -1.2137  2.0429 -1.3292 -0.1572  1.2194
#>      a 
#> 4.6429 
#> [1] 1.1307

#### cubics with given slopes, and B-splines on given knots
f <- splinefunH(1:3, c(1, 4, 9), c(2, 5, 6)); f(c(0, 1.5, 4)); f(c(0, 4), extrapol = "cubic")
library(splines)
splineDesign(c(0, 0, 0, 1, 2, 2, 2), c(0, 0.5, 2), ord = 3); splineDesign(1:6, c(0, 1.5, 5.5), derivs = 1, outer.ok = TRUE)
#> [1] -1.000  2.125 15.000
#> [1] -2 18
#>      [,1]  [,2]  [,3] [,4]
#> [1,] 1.00 0.000 0.000    0
#> [2,] 0.25 0.625 0.125    0
#> [3,] 0.00 0.000 0.000    1
#>       [,1]   [,2]
#> [1,] 0.000  0.000
#> [2,] 0.125  0.000
#> [3,] 0.000 -0.125

#### step functions and the ends of running medians
summary(stepfun(1:3, c(1, 2, 4, 3))); as.stepfun(isoreg(c(1, 3, 2, 4)))
smoothEnds(c(1, 2, 1, 0)); smoothEnds(c(2, NA, 1, 0, 7))
#> Step function with continuity 'f'= 0 ,  3 knots at
#> [1] 1 2 3
#>   and	4 plateau levels (y) at
#> [1] 1 2 4 3
#> Step function
#> Call: isoreg(x = c(1, 3, 2, 4))
#>  x[1:3] =      1,      3,      4
#> 4 plateau levels =      1,      1,    2.5,      4
#> [1] 2 2 1 0
#> [1]  2 NA  1  0  0

#### A smoothing spline on under four knots needs its lambda
for (knots in 2:3) {
  print(round(smooth.spline(1:10, sin(1:10), nknots = knots, lambda = 0.5)$df, 5))
  print(inherits(try(smooth.spline(1:10, sin(1:10), nknots = knots, spar = 0.5), silent = TRUE), "try-error"))
  print(inherits(try(smooth.spline(1:10, sin(1:10), nknots = knots), silent = TRUE), "try-error"))
}
#> [1] 2.04256
#> [1] TRUE
#> [1] TRUE
#> [1] 2.05502
#> [1] TRUE
#> [1] TRUE
