# Computes returns, moving averages and drawdowns in a panel of share prices.
set.seed(11)
days <- seq(as.Date("2023-01-02"), by = "day", length.out = 90)
days <- days[!weekdays(days) %in% c("Saturday", "Sunday")]
panel <- do.call(rbind, lapply(c("AAA", "BBB", "CCC"), function(s)
  data.frame(symbol = s, date = days, close = round(100 * cumprod(1 + rnorm(length(days), 0.001, 0.02)), 2))))
panel$ret <- ave(panel$close, panel$symbol, FUN = function(p) c(NA, diff(log(p))))
panel$ma5 <- unlist(tapply(panel$close, panel$symbol, function(p) as.numeric(stats::filter(p, rep(1 / 5, 5), sides = 1))))
panel$drawdown <- unsplit(lapply(split(panel$close, panel$symbol), function(p) 1 - p / cummax(p)), panel$symbol)
head(panel, 6)
wide <- reshape(panel[, c("date", "symbol", "ret")], timevar = "symbol", idvar = "date", direction = "wide")
names(wide)[-1] <- sub("ret\\.", "", names(wide)[-1])
wide <- wide[-1, ]
print(cov(wide[, -1]) * 252, digits = 3)
wide$portfolio <- as.matrix(wide[2:4]) %*% c(.5, .3, .2)
tail(wide, 2)
stats <- data.frame(t(sapply(split(panel, panel$symbol), function(d) c(vol = sd(d$ret, TRUE) * sqrt(252), mdd = max(d$drawdown)))))
stats[order(stats$vol), , drop = FALSE]
ends <- aggregate(close ~ symbol + cut(date, "month"), panel, tail, 1)
names(ends)[2] <- "month"
xtabs(close ~ month + symbol, ends)
calendar <- merge(data.frame(date = seq(days[4], days[7], by = 1)), subset(panel, symbol == "AAA", c(date, close)), all.x = TRUE)
for (i in which(is.na(calendar$close))) calendar$close[i] <- calendar$close[i - 1]
calendar
signal <- with(subset(panel, symbol == "BBB"), rle(as.vector(na.omit(close > ma5))))
head(data.frame(unclass(signal)))
range(panel$date); panel[panel$date == max(panel$date), 1:3]
#>   symbol       date close          ret    ma5   drawdown
#> 1    AAA 2023-01-02 98.92           NA     NA 0.00000000
#> 2    AAA 2023-01-03 99.07  0.001515228     NA 0.00000000
#> 3    AAA 2023-01-04 96.16 -0.029813200     NA 0.02937317
#> 4    AAA 2023-01-05 93.64 -0.026555828     NA 0.05480973
#> 5    AAA 2023-01-06 95.94  0.024265353 96.746 0.03159382
#> 6    AAA 2023-01-09 94.24 -0.017878276 95.810 0.04875341
#>          AAA      BBB      CCC
#> AAA  0.08212 -0.01497  0.00826
#> BBB -0.01497  0.09741 -0.00205
#> CCC  0.00826 -0.00205  0.07988
#>          date         AAA         BBB         CCC    portfolio
#> 64 2023-03-30 -0.03876638  0.02624045 0.002488754 -0.011013302
#> 65 2023-03-31  0.01174088 -0.01661861 0.009230688  0.002730994
#>           vol        mdd
#> CCC 0.2826275 0.13995191
#> AAA 0.2865680 0.23760977
#> BBB 0.3120981 0.06862745
#>             symbol
#> month           AAA    BBB    CCC
#>   2023-01-01  87.37 100.32  89.47
#>   2023-02-01  77.74 100.28  93.06
#>   2023-03-01  83.96 121.14 105.57
#>         date close
#> 1 2023-01-05 93.64
#> 2 2023-01-06 95.94
#> 3 2023-01-07 95.94
#> 4 2023-01-08 95.94
#> 5 2023-01-09 94.24
#> 6 2023-01-10 96.83
#>   lengths values
#> 1       1  FALSE
#> 2       2   TRUE
#> 3       2  FALSE
#> 4       4   TRUE
#> 5       3  FALSE
#> 6       1   TRUE
#> [1] "2023-01-02" "2023-03-31"
#>     symbol       date  close
#> 65     AAA 2023-03-31  83.96
#> 130    BBB 2023-03-31 121.14
#> 195    CCC 2023-03-31 105.57
