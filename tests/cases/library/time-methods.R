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

#### default conversions take neither numbers nor, mostly, text
fails <- function(x) inherits(try(x, silent = TRUE), "try-error")
c(fails(as.Date.default(1)), fails(as.Date.default("2024-01-01")), fails(as.POSIXct.default(1)), fails(as.POSIXlt.default(1)))
as.POSIXct.default("2024-01-01", "UTC")
is.na(as.POSIXlt(list(1, 2), optional = TRUE))
#> [1] TRUE TRUE TRUE TRUE
#> [1] "2024-01-01 UTC"
#> [1] TRUE TRUE

#### text with nothing to read needs no zone
x <- as.POSIXlt(NA_character_, "America/New_York"); attr(x, "tzone"); x$gmtoff
attr(as.POSIXlt(NULL, "America/New_York"), "tzone")
as.Date("", tryFormats = 1)
attr(as.POSIXlt(factor("2024-01-01"), "UTC"), "balanced")
#> [1] "America/New_York"
#> [1] 0
#> [1] "America/New_York"
#> [1] NA
#> [1] NA

#### impossible seconds count as zero
ISOdate(2000, 1, 1, sec = c(NA, 70, 5))
strptime(c("2000-01-01 10:10:70", "2000-01-01 10:10:"), "%F %H:%M:%OS", "UTC")$sec
#> [1] "2000-01-01 12:00:00 GMT" "2000-01-01 12:00:00 GMT"
#> [3] "2000-01-01 12:00:05 GMT"
#> [1] 0 0

#### str of times takes the options of str
d <- as.Date("2023-12-30") + 0:7
str(d, indent.str = "  "); str(d, 1, 1); str(d, vec.len = 0)
str(list(list(list(list(d)))))
str(as.POSIXlt(.POSIXct(numeric(0), "UTC")), give.attr = FALSE)
#>  Date[1:8], format: "2023-12-30" "2023-12-31" "2024-01-01" "2024-01-02" "2024-01-03" ...
#>  Date[1:8], format: "2023-12-30" ...
#>  Date[1:8], format:  ...
#> List of 1
#>  $ :List of 1
#>   ..$ :List of 1
#>   .. ..$ :List of 1
#>   .. .. ..$ : Date[1:8], format: "2023-12-30" ...
#>  list()

#### sequences of dates without a step are of whole days, in either direction
seq(as.Date("2024-03-03"), as.Date("2024-03-01"))
unclass(seq(.Date(1.5), .Date(5), length.out = 3))
unclass(seq(.Date(1:2), by = 2, length.out = 2))
typeof(seq(.Date(1L), .Date(9L), by = "week"))
fails <- function(x) inherits(try(x, silent = TRUE), "try-error")
c(fails(seq(.Date(1), by = NA_real_, length.out = 2)), fails(seq(.Date(1), by = TRUE, length.out = 2)), fails(seq(.POSIXct(1), 5, 2)))
#> [1] "2024-03-03" "2024-03-02" "2024-03-01"
#> [1] 1 3 5
#> [1] 1 3
#> [1] "integer"
#> [1] TRUE TRUE TRUE

#### as.character rounds the seconds
x <- .POSIXct(c(58.75, 1.256, 14), "UTC")
as.character(x, 0); as.character(x, -1); as.character(x, 1:2)
#> [1] "1970-01-01 00:00:59" "1970-01-01 00:00:01" "1970-01-01 00:00:14"
#> [1] "1970-01-01 00:00:60" "1970-01-01 00:00:00" "1970-01-01 00:00:10"
#> [1] "1970-01-01 00:00:58.8"  "1970-01-01 00:00:01.26" "1970-01-01 00:00:14"   

#### digits of formatted times
x <- .POSIXct(1.256, "UTC")
format(x, digits = numeric(0)); format(x, "%H", digits = NA)
tryCatch(format(x, digits = 1e10), warning = function(w) "warns")
tryCatch(format(x, "%H", digits = 1:2), error = function(e) "fails")
format(.Date(c(a = 0, b = 1)), c("%d", "%m", "%Y", "%y"))
#> [1] "1970-01-01 00:00:01.256"
#> [1] "00"
#> [1] "warns"
#> [1] "fails"
#>      a      b      a      b 
#>   "01"   "01" "1970"   "70" 

#### extremes of times take other numbers as they are
max(.Date(0), TRUE); min(.POSIXct(5, "UTC"), c(a = 2))
max(.difftime(c(3, NA), "days"), na.rm = list(TRUE))
names(c(.Date(1), k = NULL))
#> [1] "1970-01-02"
#> [1] "1970-01-01 00:00:02 UTC"
#> Time difference of 3 days
#> NULL

#### a POSIXlt as a whole
x <- as.POSIXlt(.POSIXct(1:2, "UTC"))
x[1, "absent"]
y <- x; y[] <- .POSIXct(5, "UTC"); y
x$extra <- 1:3; length(x)
#> NULL
#> [1] "1970-01-01 00:00:05 UTC"
#> [1] 3

#### another class can borrow a method of dates
`[.stamp` <- `[.Date`
class(structure(1:3, class = "stamp")[2])
inherits(try(rep.Date(factor("a"), 2), silent = TRUE), "try-error")
#> [1] "stamp"
#> [1] TRUE

#### an interval of cut needs a time to be named after
inherits(try(cut(.Date(c(1, 9)), 3), silent = TRUE), "try-error")
cut(.Date(c(1, 9)), 3, labels = FALSE)
#> [1] TRUE
#> [1] 1 3

#### round times far apart, and their separator
attr(pretty(as.Date(c("1986-11-08", "2234-04-05")), 1), "labels")
pretty(as.Date("2023-12-30") + c(0, 400), 3, min.n = -1)
attr(pretty(.POSIXct(c(0, 9e4), "UTC"), sep = "_"), "format")
#> [1] "1900" "2400"
#> [1] "2023-01-01" "2024-01-01" "2025-01-01" "2026-01-01"
#> [1] "%b %d_%H:%M"

#### the limits of a histogram
fails <- function(x) inherits(try(x, silent = TRUE), "try-error")
hist(1:2, c(u = 0, v = 1, w = 3), plot = FALSE)$mids
hist(1:4, function(v) v, plot = FALSE)$breaks
tryCatch(hist(3, 1e7, plot = FALSE), warning = function(w) "warns")
c(fails(hist(1:4, c(0, NA, 5), plot = FALSE)), fails(hist(1:3, freq = TRUE, probability = TRUE, plot = FALSE)))
fails(hist(.Date(1:4), .Date(c(1, 2, 4)), include.lowest = FALSE, plot = FALSE))
#>   v   w 
#> 0.5 2.0 
#> [1] 1 2 3 4
#> [1] "warns"
#> [1] TRUE TRUE
#> [1] TRUE

#### box plot figures of awkward samples
boxplot.stats(c(a = 1L, b = 50L), 0)$out
boxplot.stats(character(0))$n
suppressWarnings(boxplot.stats(Inf))$out
class(boxplot.stats(as.difftime(1:5, units = "days"))$stats)
#> numeric(0)
#> [1] 0
#> [1] Inf
#> [1] "difftime"

#### an unknown zone keeps the time of UTC, with no warning for a handler
shown <- function(zone) tryCatch(format(.POSIXct(1e9, zone), usetz = TRUE), warning = function(w) "warned")
for (zone in c("Mars/Olympus", "europe/paris", "utc", "a", NA, "/etc/hosts")) print(shown(zone))
x <- strptime("2024-01-01", "%F", "PST"); attr(x, "tzone"); x$gmtoff
as.Date(as.POSIXct("2024-03-09 23:00", "America/New_York"), "%Y-%m-%d")
#> [1] "2001-09-09 01:46:40 Mars"
#> [1] "2001-09-09 01:46:40 europe"
#> [1] "2001-09-09 01:46:40 utc"
#> [1] "2001-09-09 01:46:40"
#> [1] "2001-09-09 01:46:40"
#> [1] "2001-09-09 01:46:40"
#> [1] "PST" "PST" ""   
#> [1] NA
#> [1] "2024-03-10"

#### zones by other names and by rules
attr(as.POSIXlt(.POSIXct(0, "Etc/UTC")), "tzone")
format(.POSIXct(c(1704067200, 1719792000), "AAA3BBB"), usetz = TRUE)
inherits(try(format(.POSIXct(0, c("UTC", "GMT"))), silent = TRUE), "try-error")
#> [1] "Etc/UTC" "UTC"     "UTC"    
#> [1] "2023-12-31 21:00:00 AAA" "2024-06-30 22:00:00 BBB"
#> [1] TRUE

#### a time put into a POSIXlt keeps its clock
x <- as.POSIXlt(.POSIXct(0:2, "America/New_York"))
x[1] <- .POSIXct(5, "Asia/Tokyo"); x[[2]] <- as.Date("2024-03-15")
x; x$gmtoff
#> [1] "1970-01-01 09:00:05 JST" "2024-03-15 00:00:00 UTC"
#> [3] "1969-12-31 19:00:02 EST"
#> [1]  32400      0 -18000

#### max and min of times take other arguments as they are
d <- as.Date("2024-03-15")
unclass(max(d, "2025-01-01")); min(d, as.difftime(1, units = "days")); range(d, "2025-01-01")
#> [1] "2025-01-01"
#> [1] "1970-01-02"
#> [1] "2024-03-15" "2025-01-01"

#### a missing count of intervals, and a missing decimal mark
inherits(try(cut(as.Date("2024-03-15") + 0:3, NA_integer_), silent = TRUE), "try-error")
inherits(try(as.character(.POSIXct(1.5, "UTC"), OutDec = NA_character_), silent = TRUE), "try-error")
tryCatch(as.character(.POSIXct(1.5, "UTC"), OutDec = ""), warning = conditionMessage)
#> [1] TRUE
#> [1] TRUE
#> [1] "'OutDec' must be a string of one character"

#### trunc and round clear the clock and leave the other fields
ny <- "America/New_York"
x <- trunc(as.POSIXct("2024-03-10 12:30", ny), "days"); x; as.POSIXct(x)
round(as.POSIXct(c("2024-11-03 11:45", "2024-11-03 12:00"), ny), "days")
trunc(strptime("2024-11-03 11:45", "%F %R", ny), "hours")$gmtoff
round(.POSIXct(c(0.5, 1.49, -0.5), "UTC"))$sec
#> [1] "2024-03-10 EDT"
#> [1] "2024-03-10 EST"
#> [1] "2024-11-03 EST" "2024-11-04 EST"
#> [1] NA
#> [1] 1 1 0

#### one field of some times, when that field is short
x <- as.POSIXlt(.POSIXct(3600 * 1:3, "UTC")); x$min <- 7L
x[c(3, 1, 4), "min"]; x[-1, "hour"]
#> [1]  7  7 NA
#> [1] 2 3

#### a replacement method called by name refuses times of another class
inherits(try(`[<-.POSIXct`(as.Date("2024-03-15"), 1, value = 2), silent = TRUE), "try-error")
#> [1] TRUE

#### A day's start reads back as itself when the clocks change on that day
start <- trunc(as.POSIXct("2024-03-31 12:40", tz = "Europe/Paris"), "days")
grepl("+0200", format(start, "%z"), fixed = TRUE)
format(as.POSIXct(start), "%F %T%z")
#> [1] FALSE
#> [1] "2024-03-31 00:00:00+0100"
