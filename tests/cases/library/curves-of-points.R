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

#### loess has GNU R's degrees of freedom to many digits
for (degree in 1:2) for (formula in c(mpg ~ wt, mpg ~ wt + hp, mpg ~ wt + hp + qsec)) {
  print(unlist(loess(formula, mtcars, degree = degree, span = 0.9)[c("s", "one.delta", "two.delta")]), digits = 10)
}
#>            s    one.delta    two.delta 
#>  2.707557676 27.981490504 27.760048738 
#>            s    one.delta    two.delta 
#>  2.236625624 25.506630404 24.645230653 
#>            s    one.delta    two.delta 
#>  2.387344837 22.507968870 20.680022122 
#>            s    one.delta    two.delta 
#>  2.749952286 27.012593527 26.725896805 
#>            s    one.delta    two.delta 
#>  2.138959589 20.999915670 19.960623425 
#>            s    one.delta    two.delta 
#>  3.304417662 14.099416410 11.788956824 

#### loess records its cells
loess(mpg ~ wt + hp, mtcars, span = 1, cell = 0.4, family = "symmetric")$kd
direct <- loess(mpg ~ wt, mtcars, surface = "direct")
names(direct); names(direct$pars); direct$kd
#> $parameter
#>    d    n   vc   nc   nv  liv   lv 
#>    2   32    4    7   10 1449 1249 
#>
#> $a
#> [1] 1 2 2 0 0 0 0
#>
#> $xi
#> [1] 6.127871 2.106525 3.880442 0.000000 0.000000 0.000000 0.000000
#>
#> $vert
#> [1]  2.846544  1.121669 10.375553  7.459650
#>
#> $vval
#>  [1] 32.8956801 -4.8512050 -2.5951480 -3.0415189 -8.8368756  2.9297568
#>  [7] 36.6897055 -8.4754882  3.1440953 16.8764349  0.1126148  2.5668017
#> [13] 24.7758635 -0.8141112 -4.3349254 15.6864995 -1.5788792  0.2718535
#> [19] 30.9304536 -5.4560014 -1.4471270 21.0453173 -1.0290100 -3.2140789
#> [25] 17.0448600 -1.5608354 -1.4491704  9.4553184 -2.8264988  1.7785525
#>
#>  [1] "n"         "fitted"    "residuals" "enp"       "s"         "one.delta"
#>  [7] "two.delta" "trace.hat" "divisor"   "robust"    "pars"      "kd"       
#> [13] "call"      "terms"     "xnames"    "x"         "y"         "weights"  
#>  [1] "span"        "degree"      "normalize"   "parametric"  "drop.square"
#>  [6] "surface"     "cell"        "family"      "trace.hat"   "iterations" 
#> NULL

#### loess prints to any digits, and predicts without missing rows
fit <- loess(mpg ~ wt, mtcars)
print(fit, c(2, 5))
predict(fit, data.frame(wt = c(2, NA, 3)), na.action = na.omit)
str(loess.control(statistics = "exact", iterTrace = TRUE))
#> Call:
#> loess(formula = mpg ~ wt, data = mtcars)
#>
#> Number of Observations: 32 
#> Equivalent Number of Parameters: 5 
#> Residual Standard Error: 2.7000 2.7114 
#>        1        3 
#> 27.91206 20.48786 
#> List of 6
#>  $ surface   : chr "interpolate"
#>  $ statistics: chr "exact"
#>  $ trace.hat : chr "exact"
#>  $ cell      : num 0.2
#>  $ iterations: int 4
#>  $ iterTrace : logi TRUE

#### a stiff smoothing spline follows the same search
fit <- smooth.spline(c(17, 21, 1, 25))
print(c(fit$spar, fit$df, fit$y), digits = 11); fit$iparms
print(smooth.spline(cars$speed, cars$dist, w = rep(1:2, 25), df = 5)$lev, digits = 11)
#> [1]  1.3948003179  2.0000001247 15.4000007885 15.7999996800 16.1999992159
#> [6] 16.6000002867
#>  icrit  ispar   iter        errorI 
#>      1      0     29      0     NA 
#>  [1] 0.796553740030 0.321007044072 0.090494629227 0.151108560982 0.247411214652
#>  [6] 0.153343874024 0.260281945363 0.238757966434 0.240549623969 0.213700549957
#> [11] 0.134841548806 0.177714690582 0.258503351969 0.225395906727 0.369296902849
#> [16] 0.142048536750 0.073939152401 0.558597110503 0.345969414049

#### a smoothing spline takes the places of its knots
smooth.spline(cars$speed, cars$dist, all.knots = c(0, 0.2, 0.5, 0.7, 1), spar = 0.5)$fit$coef
inherits(try(smooth.spline(1:5, penalty = 0), silent = TRUE), "try-error")
#> [1] -0.2299377  4.8828988 17.6524273 36.0216559 58.1591966 73.1754347 82.1799139
#> [1] TRUE

#### ksmooth picks y by the order of x, and keeps the names of its places
ksmooth(c(3, 1, 2), 1:5, x.points = c(b = 2, a = 1))
ksmooth(c(1, NA, 3, 4), 1:2, bandwidth = 2, n.points = 1.5, range.x = c(1, 4))
#> $x
#> a b 
#> 1 2 
#>
#> $y
#> [1] 2 3
#>
#> $x
#> [1] 1 4
#>
#> $y
#> [1]  1 NA
#>

#### lowess lets missing responses spread
lowess(c(10, NA, 7, 7, 3, 4, 5, 6, 7, 8, 9, 1), f = 0.3, iter = 0)$y
lowess(c(10, NA, 7, 7))$y
inherits(try(lowess(1:4, delta = -1), silent = TRUE), "try-error")
#>  [1] NA NA NA  7  3  4  5  6  7  8  9  1
#> [1] 10 NA  7  7
#> [1] TRUE

#### a median polish stays whole while its medians do
typeof(medpolish(matrix(1:9, 3))$residuals); typeof(medpolish(matrix(1:6, 3))$residuals)
medpolish(matrix(c(1, 5, 2, 8, 3, 3, 9, 1, 2), 3), maxiter = 0)$overall
medpolish(numeric(0))$overall
#> Final: 0
#> [1] "integer"
#> Final: 0
#> [1] "double"
#> 1: 13
#> Final: 13
#> [1] 3
#> Final: 0
#> [1] NA

#### interpolation reads frames as data.matrix does, and places as seq.int gives them
str(approx(data.frame(a = c(1, 5), b = c("x", "y")), n = 2.5))
spline(1:3, xmin = c(1, 2), n = 3)$x
inherits(try(approx(1:3, method = "constant", f = 2), silent = TRUE), "try-error")
coef(line(c(1, 3, 2, 7), iter = NA))
#> List of 2
#>  $ x: int [1:3] 1 3 5
#>  $ y: num [1:3] 1 1.5 2
#> [1] 1 2 3
#> [1] TRUE
#> [1] 2.5 0.0

#### a density on a fine grid
fine <- density(faithful$eruptions, bw = 1, n = 5000)
fine$y[c(1, 900, 2500, 4000)]
min(density(c(0, 100), bw = 3, n = 4096)$y) >= 0
#> [1] 0.0005109789 0.0342895578 0.2222113762 0.0499627749
#> [1] TRUE

#### the hull of many points, and of points in a line
set.seed(3)
chull(rnorm(2000), rnorm(2000))
sort(chull(c(0, 4, 1, 2, 1.5), c(0, 4, 3, 2.5, 2)))
sort(chull(rep(1, 4), c(2, 1, 4, 3)))
#>  [1] 1270 1469  998 1079  739  932  195 1996  306   58
#> [1] 1 2 3
#> [1] 2 3

#### smoothers evaluate y before x
first <- function(smoother) {
  seen <- NULL
  smoother({ seen <- c(seen, "x"); c(1, 4, 2, 8, 5, 7) }, { seen <- c(seen, "y"); c(3, 1, 9, 4, 6, 2) })
  seen[1]
}
sapply(list(chull, isoreg, line, smooth.spline, ksmooth), first)
#> [1] "y" "y" "y" "y" "y"
