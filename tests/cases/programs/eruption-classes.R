# Builds a grouped frequency table, as a first statistics course does.
duration <- faithful$eruptions
breaks <- seq(1.5, 5.5, by = 0.5)
duration.cut <- cut(duration, breaks, right = FALSE)
duration.freq <- table(duration.cut)
cbind(duration.freq)
old <- options(digits = 1); duration.freq / nrow(faithful); options(old)
tab <- transform(as.data.frame(duration.freq), mid = head(breaks, -1) + .25, cum = cumsum(Freq))
tab; with(tab, sum(mid * Freq) / sum(Freq))
head(cbind(duration, waiting = faithful$waiting))
head(faithful[faithful$eruptions > 5, ])
summary(faithful); cov(faithful); cor(faithful)[1, 2]
h <- hist(faithful$waiting, plot = FALSE)
data.frame(from = head(h$breaks, -1), h[c("counts", "density")])[1:3, ]
aggregate(waiting ~ eruptions > 3, faithful, mean)
sapply(faithful, fivenum); stack(lapply(faithful, sd))
rbind(head(pressure, 2), tail(pressure, 2))
pressure[seq(1, 19, 6), ]; format(pressure[c(1, 19), ], scientific = TRUE)
#>         duration.freq
#> [1.5,2)            51
#> [2,2.5)            41
#> [2.5,3)             5
#> [3,3.5)             7
#> [3.5,4)            30
#> [4,4.5)            73
#> [4.5,5)            61
#> [5,5.5)             4
#> duration.cut
#> [1.5,2) [2,2.5) [2.5,3) [3,3.5) [3.5,4) [4,4.5) [4.5,5) [5,5.5) 
#>    0.19    0.15    0.02    0.03    0.11    0.27    0.22    0.01 
#>   duration.cut Freq  mid cum
#> 1      [1.5,2)   51 1.75  51
#> 2      [2,2.5)   41 2.25  92
#> 3      [2.5,3)    5 2.75  97
#> 4      [3,3.5)    7 3.25 104
#> 5      [3.5,4)   30 3.75 134
#> 6      [4,4.5)   73 4.25 207
#> 7      [4.5,5)   61 4.75 268
#> 8      [5,5.5)    4 5.25 272
#> [1] 3.498162
#>      duration waiting
#> [1,]    3.600      79
#> [2,]    1.800      54
#> [3,]    3.333      74
#> [4,]    2.283      62
#> [5,]    4.533      85
#> [6,]    2.883      55
#>     eruptions waiting
#> 76      5.067      76
#> 149     5.100      96
#> 151     5.033      77
#>    eruptions        waiting    
#>  Min.   :1.600   Min.   :43.0  
#>  1st Qu.:2.163   1st Qu.:58.0  
#>  Median :4.000   Median :76.0  
#>  Mean   :3.488   Mean   :70.9  
#>  3rd Qu.:4.454   3rd Qu.:82.0  
#>  Max.   :5.100   Max.   :96.0  
#>           eruptions   waiting
#> eruptions  1.302728  13.97781
#> waiting   13.977808 184.82331
#> [1] 0.9008112
#>   from counts     density
#> 1   40      4 0.002941176
#> 2   45     22 0.016176471
#> 3   50     33 0.024264706
#>   eruptions > 3  waiting
#> 1         FALSE 54.49485
#> 2          TRUE 79.98857
#>      eruptions waiting
#> [1,]    1.6000      43
#> [2,]    2.1585      58
#> [3,]    4.0000      76
#> [4,]    4.4585      82
#> [5,]    5.1000      96
#>      values       ind
#> 1  1.141371 eruptions
#> 2 13.594974   waiting
#>    temperature pressure
#> 1            0   0.0002
#> 2           20   0.0012
#> 18         340 558.0000
#> 19         360 806.0000
#>    temperature pressure
#> 1            0   0.0002
#> 7          120   0.7500
#> 13         240  57.0000
#> 19         360 806.0000
#>    temperature pressure
#> 1      0.0e+00 2.00e-04
#> 19     3.6e+02 8.06e+02
