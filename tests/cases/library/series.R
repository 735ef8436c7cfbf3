#### series print by their frequency
ts(c(1.5, 2:14), start = c(2020, 11), frequency = 12); q <- ts(1:6, start = c(2020, 2), frequency = 4); q; print(q, calendar = FALSE)
ts(c(a = 1, b = 2), start = 2000); ts(1:9, frequency = 7, start = c(1, 3)); ts(1:3, start = c(2020, 2), frequency = 12); ts(c(NA, 1), frequency = 4)
ts(1:3, start = 0.5); ts(1:3, start = 2000.1, frequency = 12); ts(1:2, deltat = 2); ts(c("a", "b")); ts(1:2, 1, 5); ts(1:3, end = 2024); print(q / 7, digits = 2)
ts(cbind(x = 1:3, y = c(2.5, 3, 4)), start = c(2020, 12), frequency = 12); ts(matrix(1:4, 2)); ts(matrix(1:4, 2), frequency = 4); ts(matrix(1:4, 2), frequency = 7)
str(q); str(ts(cbind(x = 1:3, y = 2.5))); summary(q)
#>       Jan  Feb  Mar  Apr  May  Jun  Jul  Aug  Sep  Oct  Nov  Dec
#> 2020                                                    1.5  2.0
#> 2021  3.0  4.0  5.0  6.0  7.0  8.0  9.0 10.0 11.0 12.0 13.0 14.0
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020         1    2    3
#> 2021    4    5    6     
#> Time Series:
#> Start = c(2020, 2) 
#> End = c(2021, 3) 
#> Frequency = 4 
#> [1] 1 2 3 4 5 6
#> Time Series:
#> Start = 2000 
#> End = 2001 
#> Frequency = 1 
#> a b 
#> 1 2 
#> Time Series:
#> Start = c(1, 3) 
#> End = c(2, 4) 
#> Frequency = 7 
#> [1] 1 2 3 4 5 6 7 8 9
#>      Feb Mar Apr
#> 2020   1   2   3
#>   Qtr1 Qtr2
#> 1   NA    1
#> Time Series:
#> Start = 0.5 
#> End = 2.5 
#> Frequency = 1 
#> [1] 1 2 3
#> Time Series:
#> Start = 2000.1 
#> End = 2000.26666666667 
#> Frequency = 12 
#> [1] 1 2 3
#> Time Series:
#> Start = 1 
#> End = 3 
#> Frequency = 0.5 
#> [1] 1 2
#> Time Series:
#> Start = 1 
#> End = 2 
#> Frequency = 1 
#> [1] a b
#> Time Series:
#> Start = 1 
#> End = 5 
#> Frequency = 1 
#> [1] 1 2 1 2 1
#> Time Series:
#> Start = 2022 
#> End = 2024 
#> Frequency = 1 
#> [1] 1 2 3
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020      0.14 0.29 0.43
#> 2021 0.57 0.71 0.86     
#>          x   y
#> Dec 2020 1 2.5
#> Jan 2021 2 3.0
#> Feb 2021 3 4.0
#> Time Series:
#> Start = 1 
#> End = 2 
#> Frequency = 1 
#>   Series 1 Series 2
#> 1        1        3
#> 2        2        4
#>      Series 1 Series 2
#> 1 Q1        1        3
#> 1 Q2        2        4
#> Time Series:
#> Start = c(1, 1) 
#> End = c(1, 2) 
#> Frequency = 7 
#>          Series 1 Series 2
#> 1.000000        1        3
#> 1.142857        2        4
#>  Time-Series [1:6] from 2020 to 2022: 1 2 3 4 5 6
#>  Time-Series [1:3, 1:2] from 1 to 3: 1 2 3 2.5 2.5 2.5
#>  - attr(*, "dimnames")=List of 2
#>   ..$ : NULL
#>   ..$ : chr [1:2] "x" "y"
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>    1.00    2.25    3.50    3.50    4.75    6.00 

#### the times of a series
q <- ts(1:6, start = c(2020, 2), frequency = 4)
time(q); cycle(q); start(q); end(q); frequency(q); deltat(q); tsp(q); start(ts(1:3, start = 0.5)); start(1:3); is.ts(q); is.ts(1); as.ts(3:4); lag(1:2)
tapply(q, cycle(q), mean); as.numeric(floor(time(ts(1:30, start = c(1949, 8), frequency = 12)))); tsp(q) <- NULL; q
#>         Qtr1    Qtr2    Qtr3    Qtr4
#> 2020         2020.25 2020.50 2020.75
#> 2021 2021.00 2021.25 2021.50        
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020         2    3    4
#> 2021    1    2    3     
#> [1] 2020    2
#> [1] 2021    3
#> [1] 4
#> [1] 0.25
#> [1] 2020.25 2021.50    4.00
#> [1] 0.5
#> [1] 1 1
#> [1] TRUE
#> [1] FALSE
#> Time Series:
#> Start = 1 
#> End = 2 
#> Frequency = 1 
#> [1] 3 4
#> [1] 1 2
#> attr(,"tsp")
#> [1] 0 1 1
#> 1 2 3 4 
#> 4 3 4 3 
#>  [1] 1949 1949 1949 1949 1949 1950 1950 1950 1950 1950 1950 1950 1950 1950 1950
#> [16] 1950 1950 1951 1951 1951 1951 1951 1951 1951 1951 1951 1951 1951 1951 1952
#> [1] 1 2 3 4 5 6

#### parts of a series
q <- ts(1:6, start = c(2020, 2), frequency = 4); M <- cbind(a = q, b = q^2)
q[2:3]; M[, "b"]; M[1:2, ]; head(q, 2); tail(M, 2); window(q, end = c(2020, 3)); window(q, 2020, 2022, extend = TRUE); window(M, 2021); window(q, frequency = 2)
tryCatch(window(q, 2019), warning = conditionMessage); tryCatch(q[8] <- 1, error = conditionMessage)
window(q, 2021, c(2021, 2)) <- 0L; q[1] <- NA; q; na.omit(q)[1:5]; rev(q); t(q); cumsum(M[, 1])
#> [1] 2 3
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020         1    4    9
#> 2021   16   25   36     
#>      a b
#> [1,] 1 1
#> [2,] 2 4
#>      Qtr2 Qtr3
#> 2020    1    2
#>         a  b
#> 2021 Q2 5 25
#> 2021 Q3 6 36
#>      Qtr2 Qtr3
#> 2020    1    2
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020   NA    1    2    3
#> 2021    4    5    6   NA
#> 2022   NA               
#>         a  b
#> 2021 Q1 4 16
#> 2021 Q2 5 25
#> 2021 Q3 6 36
#> Time Series:
#> Start = 2020.25 
#> End = 2021.25 
#> Frequency = 2 
#> [1] 1 3 5
#> [1] "'start' value not changed"
#> [1] "only replacement of elements is allowed"
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020        NA    2    3
#> 2021    0    0    6     
#> [1] 2 3 0 0 6
#> [1]  6  0  0  3  2 NA
#>      [,1] [,2] [,3] [,4] [,5] [,6]
#> [1,]   NA    2    3    0    0    6
#> [1]  1  3  6 10 15 21

#### arithmetic keeps the times
q <- ts(c(1, 4, 9, 16, 25, 36), start = c(2020, 2), frequency = 4)
log(q); -q; 2 * q + 1:6; q > 5; q / lag(q, -1); diff(q); diff(q, 4); diff(q, differences = 2); cbind(q, back = lag(q, -1)); ts.intersect(q, lag(q, 2)); mean(q)
M <- cbind(a = q, b = 1); M + M; M * q[1]; diff(M); filter(q, rep(1 / 3, 3)); tryCatch(q + ts(1:2), error = conditionMessage)
#>          Qtr1     Qtr2     Qtr3     Qtr4
#> 2020          0.000000 1.386294 2.197225
#> 2021 2.772589 3.218876 3.583519         
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020        -1   -4   -9
#> 2021  -16  -25  -36     
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020         3   10   21
#> 2021   36   55   78     
#>       Qtr1  Qtr2  Qtr3  Qtr4
#> 2020       FALSE FALSE  TRUE
#> 2021  TRUE  TRUE  TRUE      
#>          Qtr1     Qtr2     Qtr3     Qtr4
#> 2020                   4.000000 2.250000
#> 2021 1.777778 1.562500 1.440000         
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020              3    5
#> 2021    7    9   11     
#>      Qtr2 Qtr3
#> 2021   24   32
#>      Qtr1 Qtr2 Qtr3 Qtr4
#> 2020                   2
#> 2021    2    2    2     
#>          q back
#> 2020 Q2  1   NA
#> 2020 Q3  4    1
#> 2020 Q4  9    4
#> 2021 Q1 16    9
#> 2021 Q2 25   16
#> 2021 Q3 36   25
#> 2021 Q4 NA   36
#>          q lag(q, 2)
#> 2020 Q2  1         9
#> 2020 Q3  4        16
#> 2020 Q4  9        25
#> 2021 Q1 16        36
#> [1] 15.16667
#>         M.a M.b
#> 2020 Q2   2   2
#> 2020 Q3   8   2
#> 2020 Q4  18   2
#> 2021 Q1  32   2
#> 2021 Q2  50   2
#> 2021 Q3  72   2
#>          a b
#> 2020 Q2  1 1
#> 2020 Q3  4 1
#> 2020 Q4  9 1
#> 2021 Q1 16 1
#> 2021 Q2 25 1
#> 2021 Q3 36 1
#>          a b
#> 2020 Q3  3 0
#> 2020 Q4  5 0
#> 2021 Q1  7 0
#> 2021 Q2  9 0
#> 2021 Q3 11 0
#>           Qtr1      Qtr2      Qtr3      Qtr4
#> 2020                  NA  4.666667  9.666667
#> 2021 16.666667 25.666667        NA          
#> [1] "not all series have the same frequency"

#### seasons
set.seed(1); m <- ts(round(100 + 1:36 + 10 * sin(1:36 * pi / 6) + rnorm(36)), start = 2020, frequency = 12)
aggregate(m); aggregate(m, 4, mean); aggregate(cbind(a = m, b = 1), FUN = max); d <- decompose(m); d$trend; round(d$figure, 4); round(d$random, 2)
decompose(ts(m[1:9], frequency = 3), "mult")
#> Time Series:
#> Start = 2020 
#> End = 2022 
#> Frequency = 1 
#> [1] 1280 1422 1565
#>          Qtr1     Qtr2     Qtr3     Qtr4
#> 2020 109.3333 109.6667 100.6667 107.0000
#> 2021 121.0000 122.0000 113.0000 118.0000
#> 2022 134.3333 133.0000 124.3333 130.0000
#> Time Series:
#> Start = 2020 
#> End = 2022 
#> Frequency = 1 
#>        a b
#> 2020 114 1
#> 2021 126 1
#> 2022 137 1
#>           Jan      Feb      Mar      Apr      May      Jun      Jul      Aug
#> 2020       NA       NA       NA       NA       NA       NA 107.1667 108.0417
#> 2021 113.2083 114.2500 115.2500 116.2917 117.2500 118.0833 119.0833 120.2917
#> 2022 125.0833 126.0417 126.9583 127.8750 128.7917 129.8333       NA       NA
#>           Sep      Oct      Nov      Dec
#> 2020 109.0000 110.0417 111.0000 112.0833
#> 2021 121.3750 122.2500 123.1667 124.1250
#> 2022       NA       NA       NA       NA
#>  [1]  4.8351  7.3351 10.3767  7.8976  4.9601  0.5226 -4.6441 -8.1858 -9.2066
#> [10] -8.6649 -4.1024 -1.1233
#>        Jan   Feb   Mar   Apr   May   Jun   Jul   Aug   Sep   Oct   Nov   Dec
#> 2020    NA    NA    NA    NA    NA    NA -0.52  0.14  0.21 -0.38  1.10  1.04
#> 2021 -1.04 -1.59  0.37  0.81 -0.21  0.39  0.56 -0.11 -0.17  0.41 -1.06 -1.00
#> 2022  1.08  1.62 -0.34 -0.77  0.25 -0.36    NA    NA    NA    NA    NA    NA
#> $x
#> Time Series:
#> Start = c(1, 1) 
#> End = c(3, 3) 
#> Frequency = 3 
#> [1] 105 111 112 114 110 105 102 100 100
#>
#> $seasonal
#> Time Series:
#> Start = c(1, 1) 
#> End = c(3, 3) 
#> Frequency = 3 
#> [1] 1.0051059 1.0017004 0.9931937 1.0051059 1.0017004 0.9931937 1.0051059
#> [8] 1.0017004 0.9931937
#>
#> $trend
#> Time Series:
#> Start = c(1, 1) 
#> End = c(3, 3) 
#> Frequency = 3 
#> [1]       NA 109.3333 112.3333 112.0000 109.6667 105.6667 102.3333 100.6667
#> [9]       NA
#>
#> $random
#> Time Series:
#> Start = c(1, 1) 
#> End = c(3, 3) 
#> Frequency = 3 
#> [1]        NA 1.0135205 1.0038652 1.0126865 1.0013369 1.0005005 0.9916793
#> [8] 0.9916912        NA
#>
#> $figure
#> [1] 1.0051059 1.0017004 0.9931937
#>
#> $type
#> [1] "multiplicative"
#>
#> attr(,"class")
#> [1] "decomposed.ts"

#### autocorrelations
set.seed(1); z <- ts(cumsum(rnorm(30)), frequency = 4); y <- rnorm(30)
acf(z, plot = FALSE); pacf(z, 5, plot = FALSE); acf(y, 3, "cov", plot = FALSE); ccf(c(z), y, 3, plot = FALSE); Box.test(z, 3); Box.test(y, 5, "Ljung", 1)
y[4] <- NA; acf(y, 3, plot = FALSE, na.action = identity)
#>
#> Autocorrelations of series ‘z’, by lag
#>
#>   0.00   0.25   0.50   0.75   1.00   1.25   1.50   1.75   2.00   2.25   2.50 
#>  1.000  0.833  0.676  0.531  0.422  0.263  0.133  0.080  0.019 -0.017 -0.005 
#>   2.75   3.00   3.25   3.50 
#>  0.016 -0.007 -0.028 -0.081 
#>
#> Partial autocorrelations of series ‘z’, by lag
#>
#>   0.25   0.50   0.75   1.00   1.25 
#>  0.833 -0.056 -0.057  0.027 -0.235 
#>
#> Autocovariances of series ‘y’, by lag
#>
#>       0       1       2       3 
#>  0.6115  0.0269 -0.2020 -0.0381 
#>
#> Autocorrelations of series ‘X’, by lag
#>
#>    -3    -2    -1     0     1     2     3 
#> 0.152 0.159 0.116 0.078 0.143 0.128 0.030 
#>
#> 	Box-Pierce test
#>
#> data:  z
#> X-squared = 42.98, df = 3, p-value = 2.485e-09
#>
#>
#> 	Box-Ljung test
#>
#> data:  y
#> X-squared = 5.072, df = 4, p-value = 0.28
#>
#>
#> Autocorrelations of series ‘y’, by lag
#>
#>      0      1      2      3 
#>  1.000  0.032 -0.351 -0.057 

#### A forecast or a padding too long for memory is an error
fails <- function(code) inherits(try(code, silent = TRUE), "try-error")
fails(predict(arima(lh, c(0, 1, 1)), 1e14))
fails(predict(ar(cbind(a = mtcars$mpg, b = mtcars$wt)), n.ahead = 1e14, se.fit = FALSE))
fails(spec.pgram(lh, pad = 1e12, plot = FALSE))
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
