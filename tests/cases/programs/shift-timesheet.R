# Turns clock-in records into hours and pay by worker and week.
raw <- "worker,in,out,rate
Ada,2024-03-04 08:58,2024-03-04 17:05,21.5
Ben,2024-03-04 22:00,2024-03-05 06:30,24
Ada,2024-03-05 09:10,2024-03-05 16:40,21.5
Cy,2024-03-06 07:00,,19
Ben,2024-03-11 21:45,2024-03-12 06:00,24
Ada,2024-03-12 09:00,2024-03-12 19:30,22"
ts <- read.csv(text = raw, na.strings = "")
names(ts)
ts$start <- as.POSIXct(ts$in., tz = "UTC"); ts$end <- as.POSIXct(ts$out, tz = "UTC")
ts[c("in.", "out")] <- list(NULL)
ts$length <- difftime(ts$end, ts$start, units = "hours")
ts
str(ts)
ts[is.na(ts$end), "end"] <- ts[is.na(ts$end), "start"] + 8 * 3600
ts <- within(ts, { length <- end - start; hours <- as.numeric(length); pay <- rate * (hours + 0.5 * pmax(hours - 8, 0)) })
summary(ts[c("start", "length", "pay")])
ts$week <- cut(as.Date(ts$start), "week")
aggregate(cbind(hours, pay) ~ worker + week, ts, sum)
aggregate(length ~ worker, ts, mean)
aggregate(ts["start"], ts["worker"], max)
lapply(split(ts$start, ts$worker), range)
all_days <- expand.grid(day = unique(as.Date(ts$start))[1:3], worker = unique(ts$worker))
ts$day <- as.Date(ts$start)
sheet <- merge(all_days, ts[c("day", "worker", "hours")], all.x = TRUE)
sheet$hours[is.na(sheet$hours)] <- 0
xtabs(hours ~ worker + day, sheet)
report <- data.frame(Worker = names(p <- tapply(ts$pay, ts$worker, sum)), `Pay ($)` = formatC(p, format = "f", digits = 2, big.mark = ","), check.names = FALSE)
print(report, row.names = FALSE, right = FALSE)
as.matrix(ts[1:2, c("worker", "start", "length", "day")])
ts[nrow(ts) + 1, c("worker", "day")] <- list("Di", as.Date("2024-03-13")); tail(ts[c(1, 3, 9)], 2)
sapply(ts, function(x) class(x)[1])
#> [1] "worker" "in."    "out"    "rate"  
#>   worker rate               start                 end          length
#> 1    Ada 21.5 2024-03-04 08:58:00 2024-03-04 17:05:00  8.116667 hours
#> 2    Ben 24.0 2024-03-04 22:00:00 2024-03-05 06:30:00  8.500000 hours
#> 3    Ada 21.5 2024-03-05 09:10:00 2024-03-05 16:40:00  7.500000 hours
#> 4     Cy 19.0 2024-03-06 07:00:00                <NA>        NA hours
#> 5    Ben 24.0 2024-03-11 21:45:00 2024-03-12 06:00:00  8.250000 hours
#> 6    Ada 22.0 2024-03-12 09:00:00 2024-03-12 19:30:00 10.500000 hours
#> 'data.frame':	6 obs. of  5 variables:
#>  $ worker: chr  "Ada" "Ben" "Ada" "Cy" ...
#>  $ rate  : num  21.5 24 21.5 19 24 22
#>  $ start : POSIXct, format: "2024-03-04 08:58:00" "2024-03-04 22:00:00" ...
#>  $ end   : POSIXct, format: "2024-03-04 17:05:00" "2024-03-05 06:30:00" ...
#>  $ length: 'difftime' num  8.11666666666667 8.5 7.5 NA ...
#>   ..- attr(*, "units")= chr "hours"
#>      start                         length                  pay       
#>  Min.   :2024-03-04 08:58:00   Min.   : 7.500 hours   Min.   :152.0  
#>  1st Qu.:2024-03-05 00:47:30   1st Qu.: 8.029 hours   1st Qu.:164.9  
#>  Median :2024-03-05 20:05:00   Median : 8.183 hours   Median :188.4  
#>  Mean   :2024-03-07 12:58:50   Mean   : 8.478 hours   Mean   :193.1  
#>  3rd Qu.:2024-03-10 12:03:45   3rd Qu.: 8.438 hours   3rd Qu.:207.8  
#>  Max.   :2024-03-12 09:00:00   Max.   :10.500 hours   Max.   :258.5  
#>   worker       week    hours      pay
#> 1    Ada 2024-03-04 15.61667 337.0125
#> 2    Ben 2024-03-04  8.50000 210.0000
#> 3     Cy 2024-03-04  8.00000 152.0000
#> 4    Ada 2024-03-11 10.50000 258.5000
#> 5    Ben 2024-03-11  8.25000 201.0000
#>   worker         length
#> 1    Ada 8.705556 hours
#> 2    Ben 8.375000 hours
#> 3     Cy 8.000000 hours
#>   worker               start
#> 1    Ada 2024-03-12 09:00:00
#> 2    Ben 2024-03-11 21:45:00
#> 3     Cy 2024-03-06 07:00:00
#> $Ada
#> [1] "2024-03-04 08:58:00 UTC" "2024-03-12 09:00:00 UTC"
#>
#> $Ben
#> [1] "2024-03-04 22:00:00 UTC" "2024-03-11 21:45:00 UTC"
#>
#> $Cy
#> [1] "2024-03-06 07:00:00 UTC" "2024-03-06 07:00:00 UTC"
#>
#>       day
#> worker 2024-03-04 2024-03-05 2024-03-06
#>    Ada   8.116667   7.500000   0.000000
#>    Ben   8.500000   0.000000   0.000000
#>    Cy    0.000000   0.000000   8.000000
#>  Worker Pay ($)
#>  Ada    595.51 
#>  Ben    411.00 
#>  Cy     152.00 
#>   worker start                 length           day         
#> 1 "Ada"  "2024-03-04 08:58:00" "8.116667 hours" "2024-03-04"
#> 2 "Ben"  "2024-03-04 22:00:00" "8.500000 hours" "2024-03-04"
#>   worker               start        day
#> 6    Ada 2024-03-12 09:00:00 2024-03-12
#> 7     Di                <NA> 2024-03-13
#>      worker        rate       start         end      length         pay 
#> "character"   "numeric"   "POSIXct"   "POSIXct"  "difftime"   "numeric" 
#>       hours        week         day 
#>   "numeric"    "factor"      "Date" 
