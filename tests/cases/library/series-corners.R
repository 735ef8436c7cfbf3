#### likelihoods agree to the digits that a search magnifies
print(vcov(arima(mtcars$mpg, c(0, 1, 1))), digits = 10)
print(StructTS(c(3, NA, 1, 2, 7, 4), "level")[c("coef", "loglik")], digits = 5)
#>               ma1
#> ma1 0.03085655143
#> $coef
#>   level epsilon 
#> 0.13429 5.13861 
#>
#> $loglik
#> [1] -18.489
#>

#### the filter of an ARIMA fit takes up its covariances again after a gap
y <- replace(c(lh), c(20, 21, 40), NA)
fit <- arima(y, c(2, 0, 0), fixed = c(0.5, -0.2, 2.4), transform.pars = FALSE)
round(c(fit$loglik, residuals(fit)[19:24]), 8)
#> [1] -28.2048270  -0.0400000          NA          NA  -0.5513105   0.5392791
#> [7]   0.3300000

#### arima passes scales on to its search, and reads options only where they matter
round(coef(arima(lh, c(1, 0, 0), optim.control = list(parscale = c(0.1, 2), ndeps = c(1e-4, 1e-4)))), 7)
str(arima(lh, c(1, 1, 0), n.cond = c(1, 4), method = "CSS")$n.cond)
str(arima(lh, fixed = c(a = 2), kappa = 1:2)[c("mask", "code")])
inherits(try(arima(lh > 2), silent = TRUE), "try-error")
#>       ar1 intercept 
#> 0.5746631 2.4133040 
#>  num 5
#> List of 2
#>  $ mask: Named logi FALSE
#>   ..- attr(*, "names")= chr "a"
#>  $ code: num 0
#> [1] TRUE

#### makeARIMA keeps its arguments as they were given
makeARIMA(c(a = 0.5, b = 0.1), NULL, c(u = 1L, v = 2L), c(5, 6))[c("phi", "theta", "Z", "T", "Pn")]
makeARIMA(NA_real_, numeric(), 1)$T
#> $phi
#>   a   b 
#> 0.5 0.1 
#>
#> $theta
#> [1] 0
#>
#> $Z
#>     u v 
#> 1 0 1 2 
#>
#> $T
#>      [,1] [,2] [,3] [,4]
#> [1,]  0.5    1    0    0
#> [2,]  0.1    0    0    0
#> [3,]  1.0    0    1    2
#> [4,]  0.0    0    1    0
#>
#> $Pn
#>            [,1]       [,2] [,3] [,4]
#> [1,] 1.46103896 0.08116883    0    0
#> [2,] 0.08116883 0.01461039    0    0
#> [3,] 0.00000000 0.00000000    5    0
#> [4,] 0.00000000 0.00000000    0    6
#>
#>      [,1] [,2]
#> [1,]   NA    0
#> [2,]    1    1

#### ar.mle searches from white noise
print(ar.mle(lh)[c("ar", "var.pred", "x.mean")], digits = 9)
str(ar.mle(lh, FALSE, 1.7)[1:4])
ar.mle(lh, order.max = 0)$var.pred
#> $ar
#> [1]  0.6448017084 -0.0633826478 -0.2197975590
#>
#> $var.pred
#> [1] 0.178660309
#>
#> $x.mean
#> [1] 2.39310679
#>
#> List of 4
#>  $ order   : num 2
#>  $ ar      : Named num [1:2] 0.696 -0.213
#>   ..- attr(*, "names")= chr [1:2] "ar1" "ar2"
#>  $ var.pred: num 0.188
#>  $ x.mean  : Named num 2.4
#>   ..- attr(*, "names")= chr "intercept"
#> [1] 0.2979167

#### Burg's method has a second variance, and takes a plain matrix for one series
x <- c(1, 4, 2, 8, 3, 3, 9, 5)
ar.burg(x, FALSE, 2, var.method = 2)[c("var.pred", "aic", "method")]
ar.burg(matrix(x, 4), FALSE, 2, demean = FALSE)[c("ar", "asy.var.coef")]
#> $var.pred
#> [1] 5.476438
#>
#> $aic
#>        0        1        2 
#> 0.000000 1.615293 2.054236 
#>
#> $method
#> [1] "Burg2"
#>
#> $ar
#> [1] 0.3332076 0.5089573
#>
#> $asy.var.coef
#>            [,1]       [,2]
#> [1,] 0.19764617 0.04604006
#> [2,] 0.04604006 0.19764617
#>

#### autocorrelations of very short series, and at odd limits
c(acf(cbind(1, 2), 1, plot = FALSE)$acf)
c(acf(c(1, 4, 2, 7), c(5, 2), plot = FALSE)$lag)
c(acf(c(2, NA, -1), 1, plot = FALSE, na.action = na.pass)$acf)
print(acf(1:4, plot = FALSE), 2, max = 2)
ARMAacf(ma = c(0.25, 0.1), lag.max = 1)
#> [1] 1 0 0 1
#> [1] 0 1 2
#> [1]  1 NA
#>
#> Autocorrelations of series ‘1:4’, by lag
#>
#>    0    1 
#> 1.00 0.25 
#>  [ reached 'max' / getOption("max.print") -- omitted 2 entries ]
#>          0          1       <NA> 
#> 1.00000000 0.25641026 0.09324009 

#### a complex series has a periodogram
spec.pgram(c(1 + 2i, -0.5i, 3, 2 - 1i), plot = FALSE)$spec
spec.taper(c(2i, 1, 1, 4), 0.25)
#> [1] 1.488571 3.851429
#> [1] 0+1i 1+0i 1+0i 2+0i

#### times, tolerances and parts of series
c(time(1:4, c(0.5, 0.25)))
c(time(ts(1:4, frequency = 4), ts.eps = 0.3))
levels(ts(factor(c("a", "b")), 1, 3))
tsp(na.contiguous(c(1, NA, 2, 3), doTsp = TRUE))
colnames(ts.union(x = ts(1:3), d = data.frame(a = 1:3, b = 2:4)))
round(c(predict(HoltWinters(co2, 0.5, 0.01, 0.5), 2, TRUE, c(0.5, 0.9))), 4)
#> [1] 1.50 2.25 3.50 4.25
#> [1] 1.0 1.0 1.5 2.0
#> [1] "a" "b"
#> [1] 3 4 1
#> [1] "x"   "d.a" "d.b"
#> [1] 365.1011 365.9676 365.3086 366.5346 364.8935 365.4005

#### filters that are empty, named or longer than the series
c(filter(1:3, NULL))
round(convolve(1:4, c(a = 1, b = 2), type = "open"))
smoothEnds(c(2.5, -1, 4, 0.25), 5)
smoothEnds(c(1L, NA, 2L, 9L, 3L, 7L), 5)
attr(runmed(numeric(), 5), "k")
#> [1] 0 0 0
#>  a  b          
#>  2  5  8 11  4 
#> [1] 2.50 2.50 0.25 0.25
#> [1] 1.0 1.5 2.0 9.0 7.0 7.0
#> [1] 5

#### polyroot rounds as the published program does
polyroot(c(0.1, 0.6, 0.3))
polyroot(NA)
#> [1] -0.1835034-4.102816e-22i -1.8164966+4.102816e-22i
#> complex(0)

#### optimisers read a function only when they call it, and never by its name
round(optim(c(1, 2), function(p) sum((p - 3)^2), gr = 1)$par, 2)
inherits(try(optimize("sin", c(1, 2)), silent = TRUE), "try-error")
optim(1:2, function(p) sum(p^2), lower = 1, upper = numeric(), method = "L-BFGS-B")$par
nlm(function(v) v, 0.25, ndigit = 2)$minimum < 0
nlm(function(v) (v - 1)^2, 0.25, stepmax = 0, fscale = 0)$code
#> [1] 3 3
#> [1] TRUE
#> [1] 1 1
#> [1] TRUE
#> [1] 1

#### uniroot shows how it extends its interval
for (trace in 1:2) for (how in c("yes", "upX")) {
  uniroot(function(v) v - 3.05, c(-2, 3), extendInt = how, trace = trace)
}
#> search in [-2,3] ... extended to [-2.06, 3.09] in 2 steps
#> search in [-2,3] ... extended to [-2, 3.09] in 2 steps
#> search in [-2,3]
#>  .. modified lower,upper: (          -2.02,           3.03)
#>  .. modified lower,upper: (          -2.06,           3.09)
#> search in [-2,3]
#>  .. modified upper: 3.03
#>  .. modified upper: 3.09

#### D uses the first name, and deriv makes a function only for a flag
suppressWarnings(D(quote(a^2), c("a", "b")))
class(deriv(quote(a^2), "a", 1))
#> 2 * a
#> [1] "expression"

#### the first state of an autoregression that grows without bound keeps its digits
print(makeARIMA(c(4, 1, 1, 3), c(2, 1, 0, 1, 3, 1, 0, 1, 4), NULL)$Pn[1:2, 1:2], digits = 12)
signif(makeARIMA(1e5, 0.9, NULL)$Pn[1], 6)
#>                [,1]          [,2]
#> [1,] -5302.11956522 9129.40217391
#> [2,]  9129.40217391 6495.57608696
#> [1] -1.80002e-05

#### ARMAacf does not compute with the codes of a factor, or with dates
suppressWarnings(ARMAacf(factor(c("b", "a", "b"))))
inherits(try(ARMAacf(as.Date("1970-01-01") + 0:1), silent = TRUE), "try-error")
#>  0  1  2  3 
#>  1 NA NA NA 
#> [1] TRUE

#### a transform of three whole numbers has no noise
fft(matrix(c(1, 4, 2, 8, 5, 7), 3))
fft(matrix(1:6, 2), inverse = TRUE)
#>       [,1]          [,2]
#> [1,] 27+0i -13+0.000000i
#> [2,]  0+0i  -4-3.464102i
#> [3,]  0+0i  -4+3.464102i
#>       [,1]         [,2]         [,3]
#> [1,] 21+0i -6-3.464102i -6+3.464102i
#> [2,] -3+0i  0+0.000000i  0+0.000000i

#### the times of a series must fit its length
inherits(try(`tsp<-`(2.7, c(0.1, 0.6, 0.3)), silent = TRUE), "try-error")
inherits(try(lag(1:3, 1e308), silent = TRUE), "try-error")
dim(cbind(ts(1:2), ts(2:3), deparse.level = TRUE))
typeof(ar.yw(c(2L, -1L, 0L, 3L), demean = FALSE)$resid)
#> [1] TRUE
#> [1] TRUE
#> [1] 2 2
#> [1] "integer"

#### a Kalman filter that has settled takes up its covariances again after a gap
y <- replace(sin(1:200), c(150, 151, 190), NA)
model <- makeARIMA(0.5, 0.3, numeric())
round(KalmanRun(y, model)$resid[c(148:154, 200)], 10)
round(with(KalmanSmooth(y, model), c(smooth[150, ], var[150, , ])), 10)
#> [1] -0.6254502 -0.6178469         NA         NA  0.8210023  0.1531261 -0.5092857
#> [8] -0.2262630
#> [1] -0.44426817  0.06852307  0.90643275  0.27192982  0.27192982  0.08157895

#### running medians keep ties in narrow and wide windows
x <- round(5 * sin((1:300)^2))
for (k in c(3, 15, 17, 101)) print(sum(runmed(x, k) * seq_along(x)))
nextn(c(7, 8, 9, 7, -3, 0, 11, NA, 12))
#> [1] -8708
#> [1] -8649
#> [1] -8788
#> [1] -15566
#> [1]  8  8  9  8  1  1 12 NA 12

#### the shocks of an ARIMA model are named as its moving average is
makeARIMA(0.5, c(a = 0.3), 1)$V
#>          a  
#>   1.0 0.30 0
#> a 0.3 0.09 0
#>   0.0 0.00 0

#### only vectors and matrices are bound to a series
for (part in list(quote(a + 1), quote(a), array(1:8, c(2, 2, 2)))) {
  print(inherits(try(cbind(ts(1:2), part), silent = TRUE), "try-error"))
}
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE

#### arima does not count an observation whose regressor is missing
fit <- arima(lh, c(1, 0, 0), xreg = cbind(t = replace(1:48, c(5, 20), NA)))
fit$nobs
round(c(fit$loglik, sqrt(diag(fit$var.coef))), 3)
#> [1] 46
#>                 ar1 intercept         t 
#>   -28.241     0.123     0.254     0.009 

#### a circular convolution has the attributes of a product
convolve(c(a = 1, b = 2), matrix(1:2))
#>      [,1]
#> [1,]    5
#> [2,]    4

#### The ends of running medians are smoothed with missing values back in place
runmed(c(1, NA, 3, 4, 5, 7, 8, 2, 3, 4), 5)
smoothEnds(c(NA, 87, 82, 75, 63, 50, 50, 50, 50, 43), 7)
#>  [1] 1.0 2.5 4.0 5.0 5.0 5.0 5.0 4.0 4.0 4.0
#> attr(,"k")
#> [1] 5
#>  [1] 94.0 84.5 75.0 75.0 63.0 50.0 50.0 50.0 50.0 50.0

#### polyroot with coefficients of very different sizes
signif(Mod(polyroot(c(1e-170, 1, 1e170))), 6)
#> [1] 1e-170 1e-170
