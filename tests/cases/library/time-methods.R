#### sequences of times have the types of GNU R
d <- as.Date("2024-01-15"); t <- as.POSIXct("2024-03-09 12:00:05", tz = "UTC")
for (x in list(d, .Date(19000L), t)) {
  all <- list(seq(x, x + 14, by = 7), seq(x, x + 14, by = 1), seq(x, x + 14, by = "week"), seq(x, x + 14, length.out = 3),
    seq(x, by = 7, length.out = 2), seq(to = x, by = "week", length.out = 2), seq(x, by = "month", length.out = 2), seq(x, x, by = 2))
  cat(sapply(all, typeof), "\n")
}
seq(t, by = "hour", length.out = 2) + 2000000000
#> double integer double integer integer integer double double 
#> double integer double integer integer integer double integer 
#> double integer double integer integer integer double double 
#> [1] "2087-07-25 15:33:25 UTC" "2087-07-25 16:33:25 UTC"

#### cut counts days of 24 hours, or days of the calendar
t <- as.POSIXct("2024-03-09 12:00", tz = "America/New_York") + c(0, 3 * 86400)
levels(cut(t, "day")); levels(cut(t, "DSTday"))
#> [1] "2024-03-09"          "2024-03-10"          "2024-03-11 01:00:00"
#> [4] "2024-03-12 01:00:00"
#> [1] "2024-03-09" "2024-03-10" "2024-03-11" "2024-03-12"

#### a POSIXlt acts as a vector of times
x <- as.POSIXlt(.POSIXct(c(a = 0, b = 86400), "UTC"))
length(x) <- 3; names(x); is.na(x)
rev(x)[2]; x[1, "mday"]; rep(x[1], 2)
x$mday <- 40L; balancePOSIXlt(x)$mon; unCfillPOSIXlt(x)$mday
#> [1] "a" "b" "" 
#>     a     b       
#> FALSE FALSE  TRUE 
#>                b 
#> "1970-01-02 UTC" 
#> [1] 1
#>                a                a 
#> "1970-01-01 UTC" "1970-01-01 UTC" 
#> [1]  1  1 NA
#> [1] 40 40 40

#### round times and their labels
p <- pretty(as.Date(c("2023-11-05", "2024-02-01"))); p; attr(p, "labels")
attr(pretty(as.POSIXct("2024-03-09 12:00", tz = "UTC") + c(0, 4000)), "labels")
#> [1] "2023-11-01" "2023-11-15" "2023-12-01" "2023-12-15" "2024-01-01"
#> [6] "2024-01-15" "2024-02-01"
#> [1] "Nov 01" "Nov 15" "Dec 01" "Dec 15" "Jan 01" "Jan 15" "Feb 01"
#> [1] "12:00" "12:15" "12:30" "12:45" "13:00" "13:15"

#### summaries of times
summary(as.Date(c("2024-01-15", "2024-03-02", NA)))
summary(as.difftime(c(30, 90, NA), units = "mins"))
str(as.Date("2024-01-01") + 0:20)
str(list(d = as.Date("2024-01-30") + 0:4), vec.len = 1)
#>         Min.      1st Qu.       Median         Mean      3rd Qu.         Max. 
#> "2024-01-15" "2024-01-26" "2024-02-07" "2024-02-07" "2024-02-19" "2024-03-02" 
#>         NA's 
#>          "1" 
#> Time differences in mins
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max.    NA's 
#>      30      45      60      60      75      90       1 
#>  Date[1:21], format: "2024-01-01" "2024-01-02" "2024-01-03" "2024-01-04" "2024-01-05" ...
#> List of 1
#>  $ d: Date[1:5], format: "2024-01-30" ...

#### usetz may follow the format of a date
format(as.Date("2024-01-01"), "%F", TRUE)
pretty(as.Date("2023-12-30") + c(0, 400), 2)
#> [1] "2024-01-01 UTC"
#> [1] "2023-01-01" "2024-01-01" "2025-01-01" "2026-01-01"
