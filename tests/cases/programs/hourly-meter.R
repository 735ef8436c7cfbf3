# Rolls hourly meter readings up to days and tariffs.
set.seed(24)
time <- seq(as.POSIXct("2024-01-29", tz = "UTC"), by = "hour", length.out = 24 * 7)
meter <- data.frame(time, kwh = round(0.4 + 0.3 * sin((1:168 - 12) / 24 * 2 * pi) + rexp(168, 8), 2))
meter <- meter[-c(30:33, 100), ]
meter$gap <- c(NA, diff(as.numeric(meter$time)) / 3600)
subset(meter, gap > 1)
lt <- as.POSIXlt(meter$time)
meter <- cbind(meter, hour = lt$hour, day = as.Date(meter$time), weekend = lt$wday %in% c(0, 6))
tariff <- data.frame(from = c(0, 7, 17, 21), price = c(.1, .2, .35, .2), band = c("night", "day", "peak", "day"))
meter <- data.frame(meter, tariff[findInterval(meter$hour, tariff$from), -1])
head(meter, 3)
aggregate(kwh * price ~ day, meter, sum)
aggregate(meter["kwh"], list(half = cut(meter$time, "12 hours")), sum)[1:3, ]
round(with(meter, tapply(kwh, list(band, weekend), mean)), 2)
do.call(rbind, by(meter, meter$day, function(d) d[which.max(d$kwh), c("time", "kwh")], simplify = FALSE))[1:2, ]
full <- merge(data.frame(time), meter[1:2], all.x = TRUE)
full$kwh <- approx(seq_along(time), full$kwh, seq_along(time))$y; full[29:31, ]
table(months(meter$day)); summary(meter[c("time", "weekend")])
#>                    time  kwh gap
#> 34  2024-01-30 09:00:00 0.38   5
#> 101 2024-02-02 04:00:00 0.20   2
#>                  time  kwh gap hour        day weekend price  band
#> 1 2024-01-29 00:00:00 0.43  NA    0 2024-01-29   FALSE   0.1 night
#> 2 2024-01-29 01:00:00 0.47   1    1 2024-01-29   FALSE   0.1 night
#> 3 2024-01-29 02:00:00 0.23   1    2 2024-01-29   FALSE   0.1 night
#>          day kwh * price
#> 1 2024-01-29      2.7330
#> 2 2024-01-30      2.5100
#> 3 2024-01-31      2.9245
#> 4 2024-02-01      2.8980
#> 5 2024-02-02      2.6850
#> 6 2024-02-03      2.9225
#> 7 2024-02-04      2.5390
#>                  half  kwh
#> 1          2024-01-29 3.46
#> 2 2024-01-29 12:00:00 8.80
#> 3          2024-01-30 2.47
#>       FALSE TRUE
#> day    0.58 0.56
#> night  0.29 0.28
#> peak   0.79 0.77
#>                           time  kwh
#> 2024-01-29 2024-01-29 21:00:00 0.96
#> 2024-01-30 2024-01-30 20:00:00 0.97
#>                   time   kwh
#> 29 2024-01-30 04:00:00 0.290
#> 30 2024-01-30 05:00:00 0.308
#> 31 2024-01-30 06:00:00 0.326
#>
#> February  January 
#>       95       68 
#>       time                      weekend       
#>  Min.   :2024-01-29 00:00:00   Mode :logical  
#>  1st Qu.:2024-01-30 20:30:00   FALSE:115      
#>  Median :2024-02-01 13:00:00   TRUE :48       
#>  Mean   :2024-02-01 12:42:19                  
#>  3rd Qu.:2024-02-03 06:30:00                  
#>  Max.   :2024-02-04 23:00:00                  
