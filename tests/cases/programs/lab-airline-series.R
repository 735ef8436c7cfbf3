# A base R analysis in the style of a course lab: airline series.
ap <- AirPassengers
frequency(ap); start(ap); end(ap)
window(ap, start = c(1959, 1))
aggregate(ap, FUN = mean)
dec <- decompose(ap, type = "multiplicative")
round(dec$figure, 3)
tapply(ap, cycle(ap), mean)
r <- diff(log(ap))
acf(r, lag.max = 6, plot = FALSE)
Box.test(r, lag = 12, type = "Ljung-Box")
ma <- stats::filter(ap, rep(1 / 12, 12), sides = 1)
round(tail(as.numeric(ma)), 1)
trend <- lm(log(ap) ~ time(ap))
coef(trend)
pdf(NULL)
plot(ap, ylab = "Passengers")
lines(ma, col = "red")
plot(dec)
invisible(dev.off())
#> [1] 12
#> [1] 1949    1
#> [1] 1960   12
#>      Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec
#> 1959 360 342 406 396 420 472 548 559 463 407 362 405
#> 1960 417 391 419 461 472 535 622 606 508 461 390 432
#> Time Series:
#> Start = 1949 
#> End = 1960 
#> Frequency = 1 
#>  [1] 126.6667 139.6667 170.1667 197.0000 225.0000 238.9167 284.0000 328.2500
#>  [9] 368.4167 381.0000 428.3333 476.1667
#>  [1] 0.910 0.884 1.007 0.976 0.981 1.113 1.227 1.220 1.060 0.922 0.801 0.899
#>        1        2        3        4        5        6        7        8 
#> 241.7500 235.0000 270.1667 267.0833 271.8333 311.6667 351.3333 351.0833 
#>        9       10       11       12 
#> 302.4167 266.5833 232.8333 261.8333 
#>
#> Autocorrelations of series ‘r’, by lag
#>
#> 0.0000 0.0833 0.1667 0.2500 0.3333 0.4167 0.5000 
#>  1.000  0.200 -0.120 -0.151 -0.322 -0.084  0.026 
#>
#> 	Box-Ljung test
#>
#> data:  r
#> X-squared = 169.89, df = 12, p-value < 2.2e-16
#>
#> [1] 459.4 463.3 467.1 471.6 473.9 476.2
#>  (Intercept)     time(ap) 
#> -230.1878355    0.1205806 

