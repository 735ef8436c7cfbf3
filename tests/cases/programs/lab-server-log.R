# A base R analysis in the style of a course lab: server log.
lines <- c("2022-11-05 08:15:02 GET /index 200 120ms", "2022-11-05 08:47:40 POST /login 302 340ms",
           "2022-11-05 09:01:13 GET /img/a.png 404 15ms", "2022-11-05 11:30:00 GET /index 200 98ms",
           "2022-11-06 00:05:59 GET /admin 500 1210ms")
log <- strcapture("^(\\S+ \\S+) (\\w+) (\\S+) (\\d+) (\\d+)ms$", lines,
                  data.frame(time = "", verb = "", path = "", status = 0L, ms = 0))
log$time <- as.POSIXct(log$time, tz = "UTC")
log$gap <- c(NA, round(difftime(log$time[-1], log$time[-nrow(log)], units = "mins"), 1))
log$hour <- as.POSIXlt(log$time)$hour
log
str(log)
table(as.Date(log$time), log$status >= 400, dnn = c("day", "error"))
format(log$time, "%d %b %I:%M %p", tz = "America/New_York")
aggregate(log["ms"], list(hour = format(trunc(log$time, "hours"))), mean)
summary(log$time)
rle(log$verb)
tools::file_ext(log$path)
sort(table(log$path), decreasing = TRUE)[1:2]
#>                  time verb       path status   ms   gap hour
#> 1 2022-11-05 08:15:02  GET     /index    200  120    NA    8
#> 2 2022-11-05 08:47:40 POST     /login    302  340  32.6    8
#> 3 2022-11-05 09:01:13  GET /img/a.png    404   15  13.6    9
#> 4 2022-11-05 11:30:00  GET     /index    200   98 148.8   11
#> 5 2022-11-06 00:05:59  GET     /admin    500 1210 756.0    0
#> 'data.frame':	5 obs. of  7 variables:
#>  $ time  : POSIXct, format: "2022-11-05 08:15:02" "2022-11-05 08:47:40" ...
#>  $ verb  : chr  "GET" "POST" "GET" "GET" ...
#>  $ path  : chr  "/index" "/login" "/img/a.png" "/index" ...
#>  $ status: int  200 302 404 200 500
#>  $ ms    : num  120 340 15 98 1210
#>  $ gap   : num  NA 32.6 13.6 148.8 756
#>  $ hour  : int  8 8 9 11 0
#>             error
#> day          FALSE TRUE
#>   2022-11-05     3    1
#>   2022-11-06     0    1
#> [1] "05 Nov 04:15 AM" "05 Nov 04:47 AM" "05 Nov 05:01 AM" "05 Nov 07:30 AM"
#> [5] "05 Nov 08:05 PM"
#>                  hour   ms
#> 1 2022-11-05 08:00:00  230
#> 2 2022-11-05 09:00:00   15
#> 3 2022-11-05 11:00:00   98
#> 4 2022-11-06 00:00:00 1210
#>                  Min.               1st Qu.                Median 
#> "2022-11-05 08:15:02" "2022-11-05 08:47:40" "2022-11-05 09:01:13" 
#>                  Mean               3rd Qu.                  Max. 
#> "2022-11-05 12:19:58" "2022-11-05 11:30:00" "2022-11-06 00:05:59" 
#> Run Length Encoding
#>   lengths: int [1:3] 1 1 3
#>   values : chr [1:3] "GET" "POST" "GET"
#> [1] ""    ""    "png" ""    ""   
#>
#> /index /admin 
#>      2      1 

