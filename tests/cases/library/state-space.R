#### an ARIMA fit holds its state-space model
fit <- arima(lh, c(1, 1, 1))
lapply(fit$model[c("Z", "a", "T", "V")], round, 3)
round(KalmanForecast(2, fit$model)$pred, 3)
arima(lh, c(1, 0, 0), n.cond = 3, method = "CSS")
#> $Z
#> [1] 1 0 1
#>
#> $a
#> [1] -0.100 -0.128  3.000
#>
#> $T
#>       [,1] [,2] [,3]
#> [1,] 0.606    1    0
#> [2,] 0.000    0    0
#> [3,] 1.000    0    1
#>
#> $V
#>        [,1]   [,2] [,3]
#> [1,]  1.000 -0.992    0
#> [2,] -0.992  0.984    0
#> [3,]  0.000  0.000    0
#>
#> [1] 2.711 2.597
#>
#> Call:
#> arima(x = lh, order = c(1, 0, 0), method = "CSS", n.cond = 3)
#>
#> Coefficients:
#>          ar1  intercept
#>       0.5860     2.4157
#> s.e.  0.1186     0.1602
#>
#> sigma^2 estimated as 0.2106:  part log likelihood = -30.72

#### the Kalman filter and smoother pass over a missing value
model <- makeARIMA(0.5, 0.3, numeric()); model$h <- 0.2; y <- c(1, NA, 2, 0.5, -1)
unlist(KalmanLike(y, model)); KalmanRun(y, model)$resid; KalmanSmooth(y, model)$smooth
#>       Lik        s2 
#> 0.1539199 0.8477954 
#> [1]  0.6978632         NA  1.2440696 -0.5938690 -1.0018877
#>            [,1]       [,2]
#> [1,]  0.9594002  0.1749992
#> [2,]  1.4153632  0.2281992
#> [3,]  1.7713958  0.2506545
#> [4,]  0.4893300 -0.1941067
#> [5,] -0.8249069 -0.2626396

#### structural models
fit <- StructTS(log10(UKgas)); fit
round(head(tsSmooth(fit), 3), 3); round(predict(fit, 2)$pred, 3)
#>
#> Call:
#> StructTS(x = log10(UKgas))
#>
#> Variances:
#>     level      slope       seas    epsilon  
#> 0.000e+00  1.733e-05  7.137e-04  3.678e-04  
#>         level  slope    sea
#> 1960 Q1 2.141 -0.026  0.089
#> 1960 Q2 2.115 -0.020  0.017
#> 1960 Q3 2.095 -0.012 -0.133
#>       Qtr1  Qtr2
#> 1987 3.130 2.831

#### autoregressions of several series
both <- cbind(mdeaths, fdeaths)
ar(both, order.max = 2); pacf(both, 2, plot = FALSE)
fit <- ar.ols(both, order.max = 3); fit$aic; fit$asy.se.coef$x.mean
predict(fit, n.ahead = 2, se.fit = FALSE)
#>
#> Call:
#> ar(x = both, order.max = 2)
#>
#> $ar
#> , , 1
#>
#>         mdeaths fdeaths
#> mdeaths  1.0154  0.1017
#> fdeaths  0.3695  0.1370
#>
#> , , 2
#>
#>          mdeaths fdeaths
#> mdeaths  0.12011 -1.2794
#> fdeaths -0.04983 -0.2569
#>
#>
#> $var.pred
#>         mdeaths fdeaths
#> mdeaths   69685   28737
#> fdeaths   28737   13334
#>
#>
#> Partial autocorrelations of series ‘both’, by lag
#>
#> , , mdeaths
#>
#>  mdeaths          fdeaths         
#>   0.828 ( 0.0833)  0.284 (-0.0833)
#>   0.120 ( 0.1667) -0.050 (-0.1667)
#>
#> , , fdeaths
#>
#>  mdeaths          fdeaths         
#>  -0.175 ( 0.0833)  0.062 ( 0.0833)
#>  -1.279 ( 0.1667) -0.257 ( 0.1667)
#>
#>        0        1        2        3 
#> 88.88964 24.99043 10.62804  0.00000 
#>  mdeaths  fdeaths 
#> 27.86602 11.46441 
#>           mdeaths  fdeaths
#> Jan 1980 1485.758 575.4467
#> Feb 1980 1444.602 558.1847

#### series are aligned, cut and filtered by their times
x <- ts(c(3, 1, 4, 1, 5, 9), start = c(2020, 2), frequency = 4)
x - lag(x, -1); window(x, end = c(2021, 4), extend = TRUE); na.contiguous(filter(x, rep(1 / 3, 3)))
spec.pgram(cbind(mdeaths, fdeaths), 3, plot = FALSE)$coh[1:2]
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020             -2    3
#> 2021   -3    4    4     
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020         3    1    4
#> 2021    1    5    9   NA
#>          Qtr1     Qtr2     Qtr3     Qtr4
#> 2020                   2.666667 2.000000
#> 2021 3.333333 5.000000                  
#> [1] 0.9773601 0.9846210
