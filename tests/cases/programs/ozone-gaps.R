# Studies and fills the missing values in the New York air quality readings.
aq <- airquality
colSums(is.na(aq))
round(100 * colMeans(is.na(aq)), 1)
sum(!complete.cases(aq))
head(aq[!complete.cases(aq), ])
summary(aq)
table(ozone = is.na(aq$Ozone), solar = is.na(aq$Solar.R))
aq$Month <- factor(aq$Month, labels = month.abb[5:9])
aggregate(Ozone ~ Month, aq, mean)
aggregate(aq[1:2], aq["Month"], mean, na.rm = TRUE)
filled <- aq
for (col in names(filled)) {
  if (is.numeric(filled[[col]]) && anyNA(filled[[col]])) {
    filled[is.na(filled[[col]]), col] <- ave(filled[[col]], filled$Month, FUN = function(x) median(x, na.rm = TRUE))[is.na(filled[[col]])]
  }
}
str(filled)
clean <- na.omit(aq)
nrow(clean); head(attr(clean, "na.action"))
round(cor(aq[1:4], use = "pairwise.complete.obs"), 3)
aq <- transform(aq, TempC = round((Temp - 32) * 5 / 9, 1), Hot = Temp > 85)
tail(aq, 3)
with(aq, table(cut(Temp, c(50, 70, 80, 100)), Month))
with(aq, table(Ozone > 80, Month, useNA = "ifany"))
outlier <- function(x) { q <- quantile(x, c(.25, .75), na.rm = TRUE); x < q[1] - 1.5 * diff(q) | x > q[2] + 1.5 * diff(q) }
aq[which(outlier(aq$Ozone) | outlier(aq$Wind)), ]
sapply(split(aq, aq$Month), function(x) colMeans(x[, c("Ozone", "Solar.R", "Wind")], na.rm = TRUE))
xtabs(cbind(Hot, Calm = Wind < 8) ~ Month, aq)
#>   Ozone Solar.R    Wind    Temp   Month     Day 
#>      37       7       0       0       0       0 
#>   Ozone Solar.R    Wind    Temp   Month     Day 
#>    24.2     4.6     0.0     0.0     0.0     0.0 
#> [1] 42
#>    Ozone Solar.R Wind Temp Month Day
#> 5     NA      NA 14.3   56     5   5
#> 6     28      NA 14.9   66     5   6
#> 10    NA     194  8.6   69     5  10
#> 11     7      NA  6.9   74     5  11
#> 25    NA      66 16.6   57     5  25
#> 26    NA     266 14.9   58     5  26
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
#>        solar
#> ozone   FALSE TRUE
#>   FALSE   111    5
#>   TRUE     35    2
#>   Month    Ozone
#> 1   May 23.61538
#> 2   Jun 29.44444
#> 3   Jul 59.11538
#> 4   Aug 59.96154
#> 5   Sep 31.44828
#>   Month    Ozone  Solar.R
#> 1   May 23.61538 181.2963
#> 2   Jun 29.44444 190.1667
#> 3   Jul 59.11538 216.4839
#> 4   Aug 59.96154 171.8571
#> 5   Sep 31.44828 167.4333
#> 'data.frame':	153 obs. of  6 variables:
#>  $ Ozone  : num  41 36 12 18 18 28 23 19 8 18 ...
#>  $ Solar.R: num  190 118 149 313 194 194 299 99 19 194 ...
#>  $ Wind   : num  7.4 8 12.6 11.5 14.3 14.9 8.6 13.8 20.1 8.6 ...
#>  $ Temp   : int  67 72 74 62 56 66 65 59 61 69 ...
#>  $ Month  : Factor w/ 5 levels "May","Jun","Jul",..: 1 1 1 1 1 1 1 1 1 1 ...
#>  $ Day    : int  1 2 3 4 5 6 7 8 9 10 ...
#> [1] 111
#>  5  6 10 11 25 26 
#>  5  6 10 11 25 26 
#>          Ozone Solar.R   Wind   Temp
#> Ozone    1.000   0.348 -0.602  0.698
#> Solar.R  0.348   1.000 -0.057  0.276
#> Wind    -0.602  -0.057  1.000 -0.458
#> Temp     0.698   0.276 -0.458  1.000
#>     Ozone Solar.R Wind Temp Month Day TempC   Hot
#> 151    14     191 14.3   75   Sep  28  23.9 FALSE
#> 152    18     131  8.0   76   Sep  29  24.4 FALSE
#> 153    20     223 11.5   68   Sep  30  20.0 FALSE
#>           Month
#>            May Jun Jul Aug Sep
#>   (50,70]   24   2   0   0   7
#>   (70,80]    6  18   3  11  14
#>   (80,100]   1  10  28  20   9
#>        Month
#>         May Jun Jul Aug Sep
#>   FALSE  25   9  20  19  27
#>   TRUE    1   0   6   7   2
#>   <NA>    5  21   5   5   1
#>     Ozone Solar.R Wind Temp Month Day TempC   Hot
#> 9       8      19 20.1   61   May   9  16.1 FALSE
#> 18      6      78 18.4   57   May  18  13.9 FALSE
#> 48     37     284 20.7   72   Jun  17  22.2 FALSE
#> 62    135     269  4.1   84   Jul   1  28.9 FALSE
#> 117   168     238  3.4   81   Aug  25  27.2 FALSE
#>               May       Jun        Jul        Aug       Sep
#> Ozone    23.61538  29.44444  59.115385  59.961538  31.44828
#> Solar.R 181.29630 190.16667 216.483871 171.857143 167.43333
#> Wind     11.62258  10.26667   8.941935   8.793548  10.18000
#>      
#> Month Hot Calm
#>   May   0    4
#>   Jun   5    5
#>   Jul  10   13
#>   Aug  14   13
#>   Sep   5    8
