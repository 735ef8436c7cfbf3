# A base R analysis in the style of a course lab: stock returns.
prices <- EuStockMarkets
ret <- diff(log(prices))
round(colMeans(ret) * 260, 4)
round(cov(ret) * 260, 4)
dax <- as.numeric(prices[, "DAX"])
min(dax / cummax(dax) - 1)
apply(ret, 2, quantile, probs = c(.01, .05))
vol <- apply(embed(ret[, "DAX"], 20), 1, sd)
fivenum(vol)
w <- solve(cov(ret), rep(1, 4))
round(w / sum(w), 3)
ar1 <- arima(lh, order = c(1, 0, 0))
ar1
round(predict(ar1, n.ahead = 3)$pred, 2)
pdf(NULL)
plot(prices)
ts.plot(prices, col = 1:4)
pacf(lh)
invisible(dev.off())
#>    DAX    SMI    CAC   FTSE 
#> 0.1695 0.2127 0.1136 0.1123 
#>         DAX    SMI    CAC   FTSE
#> DAX  0.0276 0.0174 0.0217 0.0136
#> SMI  0.0174 0.0222 0.0163 0.0112
#> CAC  0.0217 0.0163 0.0316 0.0148
#> FTSE 0.0136 0.0112 0.0148 0.0165
#> [1] -0.2262226
#>            DAX         SMI         CAC        FTSE
#> 1% -0.02775251 -0.02554689 -0.02811375 -0.02060655
#> 5% -0.01577884 -0.01398171 -0.01733557 -0.01256236
#> [1] 0.002914404 0.006897185 0.008484434 0.010781189 0.025928822
#>    DAX    SMI    CAC   FTSE 
#>  0.012  0.333 -0.039  0.694 
#>
#> Call:
#> arima(x = lh, order = c(1, 0, 0))
#>
#> Coefficients:
#>          ar1  intercept
#>       0.5739     2.4133
#> s.e.  0.1161     0.1466
#>
#> sigma^2 estimated as 0.1975:  log likelihood = -29.38,  aic = 64.76
#> Time Series:
#> Start = 49 
#> End = 51 
#> Frequency = 1 
#> [1] 2.69 2.57 2.51

