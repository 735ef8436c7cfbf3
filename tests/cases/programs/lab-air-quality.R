# A base R analysis in the style of a course lab: air quality.
aq <- airquality
summary(aq)
sapply(aq, function(x) mean(is.na(x)))
aq$Month <- factor(aq$Month, labels = month.abb[5:9])
aggregate(. ~ Month, aq[1:5], median)
cor(aq[1:4], use = "pairwise.complete.obs", method = "spearman")
cor.test(~ Ozone + Temp, data = aq)
boxplot.stats(aq$Ozone)$out
stem(aq$Wind)
pdf(NULL)
h <- hist(aq$Ozone, breaks = "FD", freq = FALSE, col = rgb(0, 0, 1, .3))
lines(density(aq$Ozone, na.rm = TRUE), lwd = 2)
rug(jitter(na.omit(aq$Ozone)))
qqnorm(aq$Wind); qqline(aq$Wind)
invisible(dev.off())
h$counts
lo <- loess(Ozone ~ Temp, aq)
round(predict(lo, data.frame(Temp = c(60, 75, 90))), 2)
wilcox.test(Ozone ~ Month, aq, subset = Month %in% c("May", "Aug"), exact = FALSE)
#>      Ozone           Solar.R           Wind             Temp      
#>  Min.   :  1.00   Min.   :  7.0   Min.   : 1.700   Min.   :56.00  
#>  1st Qu.: 18.00   1st Qu.:115.8   1st Qu.: 7.400   1st Qu.:72.00  
#>  Median : 31.50   Median :205.0   Median : 9.700   Median :79.00  
#>  Mean   : 42.13   Mean   :185.9   Mean   : 9.958   Mean   :77.88  
#>  3rd Qu.: 63.25   3rd Qu.:258.8   3rd Qu.:11.500   3rd Qu.:85.00  
#>  Max.   :168.00   Max.   :334.0   Max.   :20.700   Max.   :97.00  
#>  NA's   :37       NA's   :7                                       
#>      Month            Day      
#>  Min.   :5.000   Min.   : 1.0  
#>  1st Qu.:6.000   1st Qu.: 8.0  
#>  Median :7.000   Median :16.0  
#>  Mean   :6.993   Mean   :15.8  
#>  3rd Qu.:8.000   3rd Qu.:23.0  
#>  Max.   :9.000   Max.   :31.0  
#>                                
#>      Ozone    Solar.R       Wind       Temp      Month        Day 
#> 0.24183007 0.04575163 0.00000000 0.00000000 0.00000000 0.00000000 
#>   Month Ozone Solar.R Wind Temp
#> 1   May    18   206.5 11.5   66
#> 2   Jun    23   148.0 11.5   77
#> 3   Jul    60   250.5  7.7   84
#> 4   Aug    45   203.0  9.7   81
#> 5   Sep    23   193.0 10.3   76
#>              Ozone       Solar.R          Wind       Temp
#> Ozone    1.0000000  0.3481864700 -0.5901551241  0.7740430
#> Solar.R  0.3481865  1.0000000000 -0.0009773325  0.2074275
#> Wind    -0.5901551 -0.0009773325  1.0000000000 -0.4465408
#> Temp     0.7740430  0.2074275160 -0.4465407773  1.0000000
#>
#> 	Pearson's product-moment correlation
#>
#> data:  Ozone and Temp
#> t = 10.418, df = 114, p-value < 2.2e-16
#> alternative hypothesis: true correlation is not equal to 0
#> 95 percent confidence interval:
#>  0.5913340 0.7812111
#> sample estimates:
#>       cor 
#> 0.6983603 
#>
#> [1] 135 168
#>
#>   The decimal point is at the |
#>
#>    1 | 7
#>    2 | 38
#>    3 | 4
#>    4 | 016666
#>    5 | 111777
#>    6 | 33333333999999999
#>    7 | 4444444444
#>    8 | 0000000000066666666
#>    9 | 2222222277777777777
#>   10 | 3333333333399999999
#>   11 | 555555555555555
#>   12 | 0000666
#>   13 | 2288888
#>   14 | 33333399999999
#>   15 | 555
#>   16 | 1666
#>   17 | 
#>   18 | 4
#>   19 | 
#>   20 | 17
#>
#> [1] 37 34 14 15  9  4  2  0  1
#>     1     2     3 
#> 14.26 22.78 80.80 
#>
#> 	Wilcoxon rank sum test with continuity correction
#>
#> data:  Ozone by Month
#> W = 127.5, p-value = 0.0001208
#> alternative hypothesis: true location shift is not equal to 0
#>

