#### dates are read by standard and given formats
as.Date(c(a = "2024-02-29", b = NA, c = "", d = "2024-3-5 junk", e = "2023-02-29"))
as.Date(c("05/03/24", "31/12/69", "1/1/68"), "%d/%m/%y"); as.Date("20240305", "%Y%m%d")
as.Date(c("March 5, 2024", "mar 15, 2024", "Sept 5, 2024"), format = "%B %d, %Y")
as.Date(factor(c("2024-01-02", "2024-01-01"))); as.Date("5.3.2024", tryFormats = c("%Y-%m-%d", "%d.%m.%Y"))
as.Date("soon", optional = TRUE); as.Date("2024-03", "%Y-%m"); as.Date("2024 60", "%Y %j"); as.Date("2024 10 3", "%Y %U %u")
as.Date(c("2024-01-02", "03/04/2024"), c("%F", "%d/%m/%Y")); as.Date(NA); as.Date(character()); as.Date(NULL)
tryCatch(as.Date("2024-02-30"), error = conditionMessage); tryCatch(as.Date(TRUE), error = conditionMessage)
#>            a            b            c            d            e 
#> "2024-02-29"           NA           NA "2024-03-05"           NA 
#> [1] "2024-03-05" "1969-12-31" "2068-01-01"
#> [1] "2024-03-05"
#> [1] "2024-03-05" "2024-03-15" NA          
#> [1] "2024-01-02" "2024-01-01"
#> [1] "2024-03-05"
#> [1] NA
#> [1] NA
#> [1] "2024-02-29"
#> [1] "2024-03-13"
#> [1] "2024-01-02" "2024-04-03"
#> [1] NA
#> Date of length 0
#> Date of length 0
#> [1] "character string is not in a standard unambiguous format"
#> [1] "do not know how to convert 'TRUE' to class “Date”"

#### dates from numbers and date-times
as.Date(19787); as.Date(45000, origin = "1899-12-30"); as.Date(1:2, "2024-01-01"); as.Date(as.Date("2024-01-01"), format = "%d")
t <- as.POSIXct("2024-03-05 23:07:09", tz = "America/New_York")
as.Date(t); as.Date(t, tz = "America/New_York"); as.Date(as.POSIXlt(t))
#> [1] "2024-03-05"
#> [1] "2023-03-15"
#> [1] "2024-01-02" "2024-01-03"
#> [1] "2024-01-01"
#> [1] "2024-03-06"
#> [1] "2024-03-05"
#> [1] "2024-03-05"

#### far and infinite dates
format(.Date(c(NA, Inf, -Inf, 0.5, -0.5, -7e5, 3e6, 1e9, 1e15)))
as.Date("9999-12-31") + 0:1; weekdays(as.Date("9999-12-31")); as.POSIXct("9999-12-31 23:59:59", tz = "Europe/London")
as.Date("1582-10-10")
#> [1] NA              "Inf"           "-Inf"          "1970-01-01"   
#> [5] "1969-12-31"    "53-06-19"      "10183-09-21"   "2739877-01-03"
#> [9] NA             
#> [1] "9999-12-31"  "10000-01-01"
#> [1] "Friday"
#> [1] "9999-12-31 23:59:59 GMT"
#> [1] "1582-10-10"

#### every conversion of strftime
t <- as.POSIXct("2021-01-03 00:07:09.25", tz = "America/St_Johns")
format(t, "%c|%x|%X|%C|%D|%g|%G|%V|%U|%W|%h|%k|%l|%I|%P|%r|%R|%s|%T|%Z|%z|%%|%-d|%_m|%^b|%Q|%10B|é%")
format(t, c("%OS", "%OS1", "%OS3")); format(t, digits = 3); format(t, tz = "Asia/Kolkata", usetz = TRUE)
old <- options(digits.secs = 3); t; options(old); as.character(t + c(0, 0.75, -429.25))
strftime("2024-03-05 10:00:00", "%H h"); strftime(as.Date("2024-03-05"), "%j")
#> [1] "Sun Jan  3 00:07:09 2021|01/03/21|00:07:09|20|01/03/21|20|2020|53|01|00|Jan| 0|12|12|am|12:07:09 AM|00:07|1609645029|00:07:09|NST|-0330|%|3| 1|JAN|%Q|   January|é%"
#> [1] "09"     "09.2"   "09.250"
#> [1] "2021-01-03 00:07:09.25"
#> [1] "2021-01-03 09:07:09 IST"
#> [1] "2021-01-03 00:07:09.25 NST"
#> [1] "2021-01-03 00:07:09.25" "2021-01-03 00:07:10"    "2021-01-03"            
#> [1] "10 h"
#> [1] "065"

#### a long vector of dates formats as short ones do
d <- as.Date("1960-01-01") + (1:3000 * 7919) %% 40000
s <- format(d, "%d %b %Y"); s[c(1, 1500, 3000)]
identical(as.Date(s, "%d %b %Y"), d); identical(s[1:200], vapply(d[1:200], format, "", "%d %b %Y"))
#> [1] "06 Sep 1981" "29 May 2065" "20 Apr 2061"
#> [1] TRUE
#> [1] TRUE

#### strptime reads clocks and offsets
f <- function(x, format) format(strptime(x, format, "UTC"), "%F %H:%M:%OS2")
f("2024-03-05 24:00:00", "%F %T"); f("2024-03-05 12:30 am", "%F %I:%M %p"); f("1700000000", "%s")
f("2024-03-05T10:00:01.35Z", "%FT%H:%M:%OSZ"); f("2024-03-05 10:00 -0530", "%F %R %z"); f("2024-03-05 25:00", "%F %R")
f("05/Mar/2024:14:07:09 +0200", "%d/%b/%Y:%H:%M:%S %z"); f("Tue Mar  5 14:07:09 2024", "%c"); f(20240305, "%Y%m%d")
as.POSIXct(c("2024-01-01 10:00", NA, "2024-01-02 11:30")); as.POSIXct("2024/01/01 10:00:05", "UTC")
#> [1] "2024-03-06 00:00:00.00"
#> [1] "2024-03-05 00:30:00.00"
#> [1] "2023-11-14 22:13:20.00"
#> [1] "2024-03-05 10:00:01.35"
#> [1] "2024-03-05 15:30:00.00"
#> [1] NA
#> [1] "2024-03-05 12:07:09.00"
#> [1] "2024-03-05 14:07:09.00"
#> [1] "2024-03-05 00:00:00.00"
#> [1] "2024-01-01 10:00:00 UTC" NA                       
#> [3] "2024-01-02 11:30:00 UTC"
#> [1] "2024-01-01 10:00:05 UTC"

#### clocks change
ny <- "America/New_York"
as.POSIXct("2024-03-10 01:30:00", tz = ny) + 3600 * 0:1; as.POSIXct("2024-11-03 00:30:00", tz = ny) + 3600 * 1:2
t <- as.POSIXct("2024-03-09 12:00", tz = ny)
seq(t, by = "day", length.out = 3); seq(t, by = "DSTday", length.out = 3); difftime("2024-03-11", "2024-03-10", tz = ny)
twice <- as.POSIXct("2024-11-03 00:30:00", tz = ny) + 3600 * 1:2; as.POSIXct(as.POSIXlt(twice)) == twice
attr(t, "tzone") <- "Asia/Tokyo"; t; as.POSIXct(t, tz = "UTC"); as.POSIXct(0, tz = "Etc/GMT+5"); as.POSIXct(0, tz = "EST5EDT")
#> [1] "2024-03-10 01:30:00 EST" "2024-03-10 03:30:00 EDT"
#> [1] "2024-11-03 01:30:00 EDT" "2024-11-03 01:30:00 EST"
#> [1] "2024-03-09 12:00:00 EST" "2024-03-10 13:00:00 EDT"
#> [3] "2024-03-11 13:00:00 EDT"
#> [1] "2024-03-09 12:00:00 EST" "2024-03-10 12:00:00 EDT"
#> [3] "2024-03-11 12:00:00 EDT"
#> Time difference of 23 hours
#> [1] TRUE TRUE
#> [1] "2024-03-10 02:00:00 JST"
#> [1] "2024-03-09 17:00:00 UTC"
#> [1] "1969-12-31 19:00:00 -05"
#> [1] "1969-12-31 19:00:00 EST"

#### the TZ variable sets the current zone
Sys.setenv(TZ = "Australia/Sydney"); Sys.timezone(); t <- as.POSIXct("2024-01-15 09:00"); t; as.numeric(t)
Sys.setenv(TZ = "UTC"); t; "Europe/Paris" %in% OlsonNames()
#> [1] "Australia/Sydney"
#> [1] "2024-01-15 09:00:00 AEDT"
#> [1] 1705269600
#> [1] "2024-01-14 22:00:00 UTC"
#> [1] TRUE

#### the present
class(Sys.time()); class(Sys.Date()); nchar(date()); start <- Sys.time(); units(Sys.time() - start); Sys.Date() > "2024-01-01"
#> [1] "POSIXct" "POSIXt" 
#> [1] "Date"
#> [1] 24
#> [1] "secs"
#> [1] TRUE

#### POSIXlt acts as a vector of times
l <- as.POSIXlt(c("2024-03-05 14:07:09", NA, "2023-07-01 00:00:00"), tz = "Europe/Paris")
length(l); l[3:1]; l[[1]]; is.na(l); l$isdst; l$zone; names(unclass(l)); as.numeric(l); rev(l)
sort(l); order(l); range(l, na.rm = TRUE); mean(l, na.rm = TRUE); l[1] - l[3]; l > "2024-01-01"; rep(l[1], 2); c(l[1], l[3])
l[2] <- l[1]; l; sapply(l, class)[, 1]; factor(l); unique(l[c(1, 1)]); paste(l); str(l)
m <- as.POSIXlt(as.Date("2024-01-31")); m$mon <- m$mon + 0:2; as.Date(m); m$mday <- 0; as.Date(m)
#> [1] 3
#> [1] "2023-07-01 00:00:00 CEST" NA                        
#> [3] "2024-03-05 14:07:09 CET" 
#> [1] "2024-03-05 14:07:09 CET"
#> [1] FALSE  TRUE FALSE
#> [1]  0 -1  1
#> [1] "CET"  ""     "CEST"
#>  [1] "sec"    "min"    "hour"   "mday"   "mon"    "year"   "wday"   "yday"  
#>  [9] "isdst"  "zone"   "gmtoff"
#> [1] 1709644029         NA 1688162400
#> [1] "2023-07-01 00:00:00 CEST" NA                        
#> [3] "2024-03-05 14:07:09 CET" 
#> [1] "2023-07-01 00:00:00 CEST" "2024-03-05 14:07:09 CET" 
#> [1] 3 1 2
#> [1] "2023-07-01 00:00:00 CEST" "2024-03-05 14:07:09 CET" 
#> [1] "2023-11-02 06:33:34 CET"
#> Time difference of 248.63 days
#> [1]  TRUE    NA FALSE
#> [1] "2024-03-05 14:07:09 CET" "2024-03-05 14:07:09 CET"
#> [1] "2024-03-05 14:07:09 CET"  "2023-07-01 00:00:00 CEST"
#> [1] "2024-03-05 14:07:09 CET"  "2024-03-05 14:07:09 CET" 
#> [3] "2023-07-01 00:00:00 CEST"
#> [1] "POSIXlt" "POSIXt" 
#> [1] 2024-03-05 14:07:09 2024-03-05 14:07:09 2023-07-01         
#> Levels: 2023-07-01 2024-03-05 14:07:09
#> [1] "2024-03-05 14:07:09 CET"
#> [1] "2024-03-05 14:07:09" "2024-03-05 14:07:09" "2023-07-01"         
#>  POSIXlt[1:3], format: "2024-03-05 14:07:09" "2024-03-05 14:07:09" "2023-07-01 00:00:00"
#> [1] "2024-01-31" "2024-03-02" "2024-03-31"
#> [1] "2023-12-31" "2024-01-31" "2024-02-29"

#### dates as vectors
d <- as.Date("2024-03-05") + c(3, 0, NA, 3)
unique(d); duplicated(d); rep(d[1], 2); head(d, 2); tail(d, 1); sort(d, decreasing = TRUE); which.max(d); is.numeric(d)
table(d); factor(d); split(1:4, d); split(d, c(1, 1, 2, 2)); lapply(d[1:2], class); sapply(d[1:2], format); unlist(list(d[1]))
match("2024-03-05", d); d %in% as.Date("2024-03-08"); d %in% "2024-03-05"; setdiff(d, d[1]); union(d[1], d[2]); append(d[1], d[2])
pmax(d, as.Date("2024-03-06")); median(d, na.rm = TRUE); max(d, as.Date("2020-01-01"), na.rm = TRUE); do.call(c, list(d[1], d[2]))
d[is.na(d)] <- as.Date("2000-01-01"); d[6] <- NA; d; names(d) <- letters[1:6]; d[1:2]; d[["b"]]; d[0]; toString(d[1:2]); sprintf("%s", d[1])
list(when = d[[1]]); nchar(format(d[[1]])); Reduce(`+`, 1:2, d[[1]], accumulate = TRUE); tapply(1:4, d[1:4], sum); rank(d[1:3]); na.omit(unname(d))[1:2]
#> [1] "2024-03-08" "2024-03-05" NA          
#> [1] FALSE FALSE FALSE  TRUE
#> [1] "2024-03-08" "2024-03-08"
#> [1] "2024-03-08" "2024-03-05"
#> [1] "2024-03-08"
#> [1] "2024-03-08" "2024-03-08" "2024-03-05"
#> [1] 1
#> [1] FALSE
#> d
#> 2024-03-05 2024-03-08 
#>          1          2 
#> [1] 2024-03-08 2024-03-05 <NA>       2024-03-08
#> Levels: 2024-03-05 2024-03-08
#> $`2024-03-05`
#> [1] 2
#>
#> $`2024-03-08`
#> [1] 1 4
#>
#> $`1`
#> [1] "2024-03-08" "2024-03-05"
#>
#> $`2`
#> [1] NA           "2024-03-08"
#>
#> [[1]]
#> [1] "Date"
#>
#> [[2]]
#> [1] "Date"
#>
#> [1] "2024-03-08" "2024-03-05"
#> [1] 19790
#> [1] 2
#> [1]  TRUE FALSE FALSE  TRUE
#> [1] FALSE  TRUE FALSE FALSE
#> [1] "2024-03-05" NA          
#> [1] "2024-03-08" "2024-03-05"
#> [1] "2024-03-08" "2024-03-05"
#> [1] "2024-03-08" "2024-03-06" NA           "2024-03-08"
#> [1] "2024-03-08"
#> [1] "2024-03-08"
#> [1] "2024-03-08" "2024-03-05"
#> [1] "2024-03-08" "2024-03-05" "2000-01-01" "2024-03-08" NA          
#> [6] NA          
#>            a            b 
#> "2024-03-08" "2024-03-05" 
#> [1] "2024-03-05"
#> Date of length 0
#> [1] "2024-03-08, 2024-03-05"
#> [1] "2024-03-08"
#> $when
#> [1] "2024-03-08"
#>
#> [1] 10
#> [1] 19790 19791 19793
#> 2000-01-01 2024-03-05 2024-03-08 
#>          3          2          5 
#> a b c 
#> 3 2 1 
#> [1] "2024-03-08" "2024-03-05"

#### operations that make no sense are errors
d <- as.Date("2024-03-05"); t <- as.POSIXct(d); x <- d - d
for (e in expression(d * 2, 1 - d, sqrt(d), sum(d), t + t, t / 2, abs(t), x * x, 2 / x, x^2, prod(x), as.difftime(1), seq(d, d - 5, "day"), seq(d, d - 50, "month"), seq(d, by = "foo", length.out = 2), weekdays("2024-01-01")))
  cat(tryCatch(eval(e), error = conditionMessage), "\n")
#> * not defined for "Date" objects 
#> can only subtract from "Date" objects 
#> sqrt not defined for "Date" objects 
#> sum not defined for "Date" objects 
#> binary '+' is not defined for "POSIXt" objects 
#> '/' not defined for "POSIXt" objects 
#> 'abs' not defined for "POSIXt" objects 
#> both arguments of * cannot be "difftime" objects 
#> second argument of / cannot be a "difftime" object 
#> '^' not defined for "difftime" objects 
#> 'prod' not defined for "difftime" objects 
#> need explicit units for numeric conversion 
#> wrong sign in 'by' argument 
#> wrong sign in 'by' argument 
#> invalid string for 'by' 
#> no applicable method for 'weekdays' applied to an object of class "character" 

#### time differences
x <- as.difftime(c(a = 30, b = 90), units = "mins"); h <- as.difftime(1, units = "hours")
x; 2 * x; x / 4; -x; x + h; x > h; x > 45; sum(x); range(x, h); mean(x); c(x, h); format(x); paste(x); diff(x); abs(-h); round(x / 7, 1)
units(x) <- "hours"; x; x[2] <- as.difftime(15, units = "mins"); x; as.numeric(x, units = "secs"); as.integer(h); median(x); quantile(x)
as.difftime(c("01:30:00", "00:00:20")); as.difftime("2:15", "%H:%M", "mins"); summary(x); str(h); print(h / 3, digits = 3); format(h / 3, nsmall = 2)
d <- as.Date("2024-03-05"); d + as.difftime(2, units = "weeks"); h + as.POSIXct(d); as.POSIXct(d) - h; diff(d); julian(d); difftime(d, "2024-01-01", units = "d")
#> Time differences in mins
#>  a  b 
#> 30 90 
#> Time differences in mins
#>   a   b 
#>  60 180 
#> Time differences in mins
#>    a    b 
#>  7.5 22.5 
#> Time differences in mins
#>   a   b 
#> -30 -90 
#> Time differences in secs
#>    a    b 
#> 5400 9000 
#>     a     b 
#> FALSE  TRUE 
#>     a     b 
#> FALSE  TRUE 
#> Time difference of 120 mins
#> Time differences in secs
#> [1] 1800 5400
#> Time difference of 60 mins
#> Time differences in secs
#>    a    b      
#> 1800 5400 3600 
#>         a         b 
#> "30 mins" "90 mins" 
#> [1] "30" "90"
#> Time difference of 60 mins
#> Time difference of 1 hours
#> Time differences in mins
#>    a    b 
#>  4.3 12.9 
#> Time differences in hours
#>   a   b 
#> 0.5 1.5 
#> Time differences in hours
#>    a    b 
#> 0.50 0.25 
#> [1] 1800  900
#> [1] 1
#> Time difference of 0.375 hours
#> Time differences in hours
#>     0%    25%    50%    75%   100% 
#> 0.2500 0.3125 0.3750 0.4375 0.5000 
#> Time differences in secs
#> [1] 5400   20
#> Time difference of 135 mins
#> Time differences in hours
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>  0.2500  0.3125  0.3750  0.3750  0.4375  0.5000 
#>  'difftime' num 1
#>  - attr(*, "units")= chr "hours"
#> Time difference of 0.333 hours
#> [1] "0.3333333 hours"
#> [1] "2024-03-19"
#> [1] "2024-03-05 01:00:00 UTC"
#> [1] "2024-03-04 23:00:00 UTC"
#> difftime of length 0
#> [1] 19787
#> attr(,"origin")
#> [1] "1970-01-01"
#> Time difference of 64 days

#### sequences of times
d <- as.Date("2024-01-31")
seq(d, by = "month", length.out = 3); seq(d, d + 400, by = "quarter"); seq(d, by = "-1 year", length.out = 2); seq(to = d, by = "week", length.out = 2)
seq(d, d + 2); seq(d, d + 4, 2); seq.Date(from = d, to = d, by = "month"); seq(d, along.with = 1:2, by = as.difftime(1, units = "weeks")); seq(d, d - 70, by = "-1 month")
t <- as.POSIXct("2024-03-05 23:00", tz = "UTC"); seq(t, t + 3600, by = "30 min"); seq(t, t + 60, length.out = 3); seq(t, by = "month", length.out = 2)
#> [1] "2024-01-31" "2024-03-02" "2024-03-31"
#> [1] "2024-01-31" "2024-05-01" "2024-07-31" "2024-10-31" "2025-01-31"
#> [1] "2024-01-31" "2023-01-31"
#> [1] "2024-01-24" "2024-01-31"
#> [1] "2024-01-31" "2024-02-01" "2024-02-02"
#> [1] "2024-01-31" "2024-02-02" "2024-02-04"
#> [1] "2024-01-31"
#> [1] "2024-01-31" "2024-02-07"
#> [1] "2024-01-31" "2023-12-31" "2023-12-01"
#> [1] "2024-03-05 23:00:00 UTC" "2024-03-05 23:30:00 UTC"
#> [3] "2024-03-06 00:00:00 UTC"
#> [1] "2024-03-05 23:00:00 UTC" "2024-03-05 23:00:30 UTC"
#> [3] "2024-03-05 23:01:00 UTC"
#> [1] "2024-03-05 23:00:00 UTC" "2024-04-05 23:00:00 UTC"

#### rounding and cutting times
t <- as.POSIXct("2024-03-15 14:37:39.6", tz = "Asia/Kolkata")
for (unit in c("secs", "mins", "hours", "days", "months", "years")) cat(format(trunc(t, unit)), "|", format(round(t, unit)), "\n")
d <- as.Date("2024-03-05") + c(0, 10, NA, 100); trunc(d, "year"); round(d + 0.6); quarters(d[-3]); months(d, TRUE)
cut(d, "quarter"); cut(d, "2 months"); cut(d[1:2], "week", start.on.monday = FALSE); cut(d[-3], 2); cut(d, d[1] + c(0, 5, 200)); cut(d, "year", labels = FALSE)
cut(t + c(0, 4000), "hour"); cut(t + c(0, 2000), "15 min"); table(cut(t + c(0, 1, 2e5), "day")); as.Date(cut(d[1], "month"))
#> 2024-03-15 14:37:39 | 2024-03-15 14:37:40 
#> 2024-03-15 14:37:00 | 2024-03-15 14:38:00 
#> 2024-03-15 14:00:00 | 2024-03-15 15:00:00 
#> 2024-03-15 | 2024-03-16 
#> 2024-03-01 | 2024-03-01 
#> 2024-01-01 | 2024-01-01 
#> [1] "2024-01-01" "2024-01-01" NA           "2024-01-01"
#> [1] "2024-03-06" "2024-03-16" NA           "2024-06-14"
#> [1] "Q1" "Q1" "Q2"
#> [1] "Mar" "Mar" NA    "Jun"
#> [1] 2024-01-01 2024-01-01 <NA>       2024-04-01
#> Levels: 2024-01-01 2024-04-01
#> [1] 2024-03-01 2024-03-01 <NA>       2024-05-01
#> Levels: 2024-03-01 2024-05-01
#> [1] 2024-03-03 2024-03-10
#> Levels: 2024-03-03 2024-03-10
#> [1] 2024-03-05 2024-03-05 2024-06-13
#> Levels: 2024-03-05 2024-06-13
#> [1] 2024-03-05 2024-03-10 <NA>       2024-03-10
#> Levels: 2024-03-05 2024-03-10
#> [1]  1  1 NA  1
#> [1] 2024-03-15 14:00:00 2024-03-15 15:00:00
#> Levels: 2024-03-15 14:00:00 2024-03-15 15:00:00
#> [1] 2024-03-15 14:37:00 2024-03-15 15:07:00
#> Levels: 2024-03-15 14:37:00 2024-03-15 14:52:00 2024-03-15 15:07:00
#>
#> 2024-03-15 2024-03-16 2024-03-17 
#>          2          0          1 
#> [1] "2024-03-01"

#### describing times
d <- as.Date("2024-03-05") + 0:9; t <- as.POSIXct("2024-03-05 14:07:09", tz = "UTC") + 0:5 * 1000
summary(d); summary(c(d, NA)); summary(t); str(d); str(t); str(list(d = d, t = t[1:2])); quantile(t, 0.3); quantile(d, 0.3, type = 1)
ISOdate(2024, 1:2, 30); ISOdatetime(2024, 3, 5, 1, 2, 3.5, "Europe/Paris"); c(t[1], d[1]); c(d[1], t[1]); diff(t, 2); weighted.mean(d[1:2], c(1, 3))
print(d, max = 2)
#>         Min.      1st Qu.       Median         Mean      3rd Qu.         Max. 
#> "2024-03-05" "2024-03-07" "2024-03-09" "2024-03-09" "2024-03-11" "2024-03-14" 
#>         Min.      1st Qu.       Median         Mean      3rd Qu.         Max. 
#> "2024-03-05" "2024-03-07" "2024-03-09" "2024-03-09" "2024-03-11" "2024-03-14" 
#>         NA's 
#>          "1" 
#>                  Min.               1st Qu.                Median 
#> "2024-03-05 14:07:09" "2024-03-05 14:27:59" "2024-03-05 14:48:49" 
#>                  Mean               3rd Qu.                  Max. 
#> "2024-03-05 14:48:49" "2024-03-05 15:09:39" "2024-03-05 15:30:29" 
#>  Date[1:10], format: "2024-03-05" "2024-03-06" "2024-03-07" "2024-03-08" "2024-03-09" ...
#>  POSIXct[1:6], format: "2024-03-05 14:07:09" "2024-03-05 14:23:49" "2024-03-05 14:40:29" ...
#> List of 2
#>  $ d: Date[1:10], format: "2024-03-05" "2024-03-06" ...
#>  $ t: POSIXct[1:2], format: "2024-03-05 14:07:09" "2024-03-05 14:23:49"
#>                       30% 
#> "2024-03-05 14:32:09 UTC" 
#>          30% 
#> "2024-03-07" 
#> [1] "2024-01-30 12:00:00 GMT" NA                       
#> [1] "2024-03-05 01:02:03 CET"
#> [1] "2024-03-05 14:07:09 UTC" "2024-03-05 00:00:00 UTC"
#> [1] "2024-03-05" "2024-03-05"
#> Time differences in mins
#> [1] 33.33333 33.33333 33.33333 33.33333
#> [1] "2024-03-05"
#> [1] "2024-03-05" "2024-03-06"
#>  [ reached 'max' / getOption("max.print") -- omitted 8 entries ]

#### times in data frames
x <- data.frame(d = as.Date("2024-03-05") + c(2, 0, NA), t = as.POSIXct("2024-03-05 14:07:09", tz = "UTC") + 0:2)
x$gap <- x$d - x$d[2]; x$l <- strptime("2024-01-01", "%F"); x; x[2, "d"] <- as.Date("2020-01-01"); x[order(x$d), 1:2]
#>            d                   t     gap          l
#> 1 2024-03-07 2024-03-05 14:07:09  2 days 2024-01-01
#> 2 2024-03-05 2024-03-05 14:07:10  0 days 2024-01-01
#> 3       <NA> 2024-03-05 14:07:11 NA days 2024-01-01
#>            d                   t
#> 2 2020-01-01 2024-03-05 14:07:10
#> 1 2024-03-07 2024-03-05 14:07:09
#> 3       <NA> 2024-03-05 14:07:11

#### round dates for an axis
d <- as.Date("2024-03-05"); for (span in c(5, 40, 150, 2000)) cat(format(pretty(d + c(0, span))), "\n")
cat(format(pretty(as.POSIXct("2024-03-05 14:07", tz = "UTC") + c(0, 18000)), "%R"), "\n")
#> 2024-03-05 2024-03-06 2024-03-07 2024-03-08 2024-03-09 2024-03-10 
#> 2024-03-04 2024-03-11 2024-03-18 2024-03-25 2024-04-01 2024-04-08 2024-04-15 
#> 2024-03-01 2024-04-01 2024-05-01 2024-06-01 2024-07-01 2024-08-01 2024-09-01 
#> 2024-01-01 2025-01-01 2026-01-01 2027-01-01 2028-01-01 2029-01-01 2030-01-01 
#> 14:00 15:00 16:00 17:00 18:00 19:00 20:00 

#### a summary of times with an operator among its arguments
day <- as.Date("2024-03-15"); wait <- as.difftime(c(30, 90), units = "mins")
max(day, day + 1); range(day, day - 3, NA, finite = TRUE); round(wait / 7, as.numeric(wait[1] / 30))
noon <- as.POSIXct("2024-03-15 12:00", tz = "Asia/Tokyo")
max(noon, .POSIXct(0))
#> [1] "2024-03-16"
#> [1] "2024-03-12" "2024-03-15"
#> Time differences in mins
#> [1]  4.3 12.9
#> [1] "2024-03-15 12:00:00 JST"

#### fields as a column
d <- data.frame(k = c(1, 1)); d$at <- strptime(c("2024-01-02 10:00", "2024-01-01 09:30"), "%F %R", tz = "UTC")
d$at$hour; d[order(d$at), ]; class(rbind(d, d)$at); as.matrix(d); nrow(unique(d)); is.na(d)
d$at$year <- 100L; write.csv(d)
#> [1] 10  9
#>   k                  at
#> 2 1 2024-01-01 09:30:00
#> 1 1 2024-01-02 10:00:00
#> [1] "POSIXlt" "POSIXt" 
#>      k   at                   
#> [1,] "1" "2024-01-02 10:00:00"
#> [2,] "1" "2024-01-01 09:30:00"
#> [1] 2
#>          k    at
#> [1,] FALSE FALSE
#> [2,] FALSE FALSE
#> "","k","at"
#> "1",1,2000-01-02 10:00:00
#> "2",1,2000-01-01 09:30:00

#### subscripts of fields
x <- as.POSIXlt(c(a = "2024-01-02 10:00", b = "2024-05-01 09:30"), tz = "UTC")
x["b"]; x[["a"]]; x[, "mon"]; x[3]; inherits(try(x[[3]], silent = TRUE), "try-error")
x[2, "hour"] <- 5L; x
x$mday <- 40:41; attr(x, "balanced"); balancePOSIXlt(x)$mon
unlist(unclass(as.POSIXlt(.POSIXct(NA_real_, "UTC")))[c("zone", "gmtoff")]); attr(as.POSIXlt(.POSIXct(0, "Asia/Tokyo")), "tzone")
#>                         b 
#> "2024-05-01 09:30:00 UTC" 
#> [1] "2024-01-02 10:00:00 UTC"
#> [1] 0 4
#> <NA> 
#>   NA 
#> [1] TRUE
#>                         a                         b 
#> "2024-01-02 10:00:00 UTC" "2024-05-01 05:30:00 UTC" 
#> [1] NA
#> [1] 1 5
#>   zone gmtoff 
#>  "UTC"    "0" 
#> [1] "Asia/Tokyo" "JST"        "JDT"       

#### arguments that depend on what is converted
as.POSIXct(60, "UTC", "2000-01-01"); as.POSIXct("02/01/2024", "UTC", "%d/%m/%Y"); typeof(as.POSIXct(1L))
format(.POSIXct(0, "UTC"), tz = NULL); as.character(.POSIXct(0.25, "UTC"), OutDec = ",")
tryCatch(as.character(as.Date("2024-03-15"), format = "%d"), warning = function(w) "warns")
tryCatch(julian(1), error = function(e) "no method"); tryCatch(strptime("1", 1), error = conditionMessage)
structure(as.Date("2024-03-15") + 0:3, dim = c(2, 2)); format(.difftime(numeric(0), "secs"))
#> [1] "2000-01-01 00:01:00 UTC"
#> [1] "2024-01-02 UTC"
#> [1] "integer"
#> [1] "1970-01-01"
#> [1] "1970-01-01 00:00:00,25"
#> [1] "warns"
#> [1] "no method"
#> [1] "invalid 'format' argument"
#> [1] "2024-03-15" "2024-03-16" "2024-03-17" "2024-03-18"
#> character(0)

#### histograms of dates
days <- as.Date("2024-01-31") + 0:100
hist(days, "months", plot = FALSE)[c("breaks", "counts", "xname")]
hist(days, "months", right = FALSE, plot = FALSE)$counts; hist(days[1:10], "weeks", plot = FALSE)$counts
#> $breaks
#> [1] 19722 19753 19782 19813 19843 19874
#>
#> $counts
#> [1]  1 29 31 30 10
#>
#> $xname
#> [1] "days"
#>
#> [1]  1 29 31 30 10
#> [1] 6 4
