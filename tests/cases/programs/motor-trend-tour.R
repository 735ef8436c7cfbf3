# A first look at the road tests in mtcars.
data("mtcars")
dim(mtcars); names(mtcars)
str(mtcars)
summary(mtcars[, 1:6])
cars2 <- within(mtcars, {
  vs <- factor(vs, labels = c("V", "S"))
  am <- factor(am, labels = c("automatic", "manual"))
  cyl <- ordered(cyl)
  kpl <- mpg * 0.425
  heavy <- wt > 3.5
})
summary(cars2[c("cyl", "vs", "am", "kpl", "heavy")])
head(cars2[order(-cars2$mpg), c(1, 2, 12, 13)], 4)
round(cor(mtcars)[1:4, 1:6], 2)
with(cars2, tapply(mpg, list(cyl, am), mean))
aggregate(cbind(mpg, hp) ~ cyl + am, data = cars2, FUN = function(x) round(mean(x), 1))
aggregate(mtcars[, c("mpg", "wt")], by = list(Gears = mtcars$gear), FUN = median)
prop.table(table(cars2$cyl, cars2$am), 2)
ftable(xtabs(~ cyl + vs + am, cars2))
rownames(mtcars)[which.max(mtcars$hp)]
mtcars[grep("^Merc", rownames(mtcars)), 1:4]
mtcars$brand <- sapply(strsplit(rownames(mtcars), " "), `[`, 1)
head(sort(table(mtcars$brand), decreasing = TRUE), 4)
by(mtcars[, c("mpg", "hp")], mtcars$cyl, colMeans)
t(sapply(mtcars[1:3], function(x) c(mean = mean(x), sd = sd(x), quantile(x))))
do.call(rbind, lapply(split(mtcars, mtcars$cyl), function(d) head(d[order(d$qsec), c("qsec", "hp")], 2)))
sapply(split(mtcars, mtcars$cyl), function(d) cor(d$mpg, d$wt))
colMeans(subset(mtcars, select = mpg:hp))
#> [1] 32 11
#>  [1] "mpg"  "cyl"  "disp" "hp"   "drat" "wt"   "qsec" "vs"   "am"   "gear"
#> [11] "carb"
#> 'data.frame':	32 obs. of  11 variables:
#>  $ mpg : num  21 21 22.8 21.4 18.7 18.1 14.3 24.4 22.8 19.2 ...
#>  $ cyl : num  6 6 4 6 8 6 8 4 4 6 ...
#>  $ disp: num  160 160 108 258 360 ...
#>  $ hp  : num  110 110 93 110 175 105 245 62 95 123 ...
#>  $ drat: num  3.9 3.9 3.85 3.08 3.15 2.76 3.21 3.69 3.92 3.92 ...
#>  $ wt  : num  2.62 2.88 2.32 3.21 3.44 ...
#>  $ qsec: num  16.5 17 18.6 19.4 17 ...
#>  $ vs  : num  0 0 1 1 0 1 0 1 1 1 ...
#>  $ am  : num  1 1 1 0 0 0 0 0 0 0 ...
#>  $ gear: num  4 4 4 3 3 3 3 4 4 4 ...
#>  $ carb: num  4 4 1 1 2 1 4 2 2 4 ...
#>       mpg             cyl             disp             hp       
#>  Min.   :10.40   Min.   :4.000   Min.   : 71.1   Min.   : 52.0  
#>  1st Qu.:15.43   1st Qu.:4.000   1st Qu.:120.8   1st Qu.: 96.5  
#>  Median :19.20   Median :6.000   Median :196.3   Median :123.0  
#>  Mean   :20.09   Mean   :6.188   Mean   :230.7   Mean   :146.7  
#>  3rd Qu.:22.80   3rd Qu.:8.000   3rd Qu.:326.0   3rd Qu.:180.0  
#>  Max.   :33.90   Max.   :8.000   Max.   :472.0   Max.   :335.0  
#>       drat             wt       
#>  Min.   :2.760   Min.   :1.513  
#>  1st Qu.:3.080   1st Qu.:2.581  
#>  Median :3.695   Median :3.325  
#>  Mean   :3.597   Mean   :3.217  
#>  3rd Qu.:3.920   3rd Qu.:3.610  
#>  Max.   :4.930   Max.   :5.424  
#>  cyl    vs             am          kpl           heavy        
#>  4:11   V:18   automatic:19   Min.   : 4.420   Mode :logical  
#>  6: 7   S:14   manual   :13   1st Qu.: 6.556   FALSE:21       
#>  8:14                         Median : 8.160   TRUE :11       
#>                               Mean   : 8.539                  
#>                               3rd Qu.: 9.690                  
#>                               Max.   :14.408                  
#>                 mpg cyl heavy     kpl
#> Toyota Corolla 33.9   4 FALSE 14.4075
#> Fiat 128       32.4   4 FALSE 13.7700
#> Honda Civic    30.4   4 FALSE 12.9200
#> Lotus Europa   30.4   4 FALSE 12.9200
#>        mpg   cyl  disp    hp  drat    wt
#> mpg   1.00 -0.85 -0.85 -0.78  0.68 -0.87
#> cyl  -0.85  1.00  0.90  0.83 -0.70  0.78
#> disp -0.85  0.90  1.00  0.79 -0.71  0.89
#> hp   -0.78  0.83  0.79  1.00 -0.45  0.66
#>   automatic   manual
#> 4    22.900 28.07500
#> 6    19.125 20.56667
#> 8    15.050 15.40000
#>   cyl        am  mpg    hp
#> 1   4 automatic 22.9  84.7
#> 2   6 automatic 19.1 115.2
#> 3   8 automatic 15.1 194.2
#> 4   4    manual 28.1  81.9
#> 5   6    manual 20.6 131.7
#> 6   8    manual 15.4 299.5
#>   Gears  mpg   wt
#> 1     3 15.5 3.73
#> 2     4 22.8 2.70
#> 3     5 19.7 2.77
#>    
#>     automatic    manual
#>   4 0.1578947 0.6153846
#>   6 0.2105263 0.2307692
#>   8 0.6315789 0.1538462
#>        am automatic manual
#> cyl vs                    
#> 4   V             0      1
#>     S             3      7
#> 6   V             0      3
#>     S             4      0
#> 8   V            12      2
#>     S             0      0
#> [1] "Maserati Bora"
#>              mpg cyl  disp  hp
#> Merc 240D   24.4   4 146.7  62
#> Merc 230    22.8   4 140.8  95
#> Merc 280    19.2   6 167.6 123
#> Merc 280C   17.8   6 167.6 123
#> Merc 450SE  16.4   8 275.8 180
#> Merc 450SL  17.3   8 275.8 180
#> Merc 450SLC 15.2   8 275.8 180
#>
#>   Merc   Fiat Hornet  Mazda 
#>      7      2      2      2 
#> mtcars$cyl: 4
#>      mpg       hp 
#> 26.66364 82.63636 
#> ------------------------------------------------------------ 
#> mtcars$cyl: 6
#>       mpg        hp 
#>  19.74286 122.28571 
#> ------------------------------------------------------------ 
#> mtcars$cyl: 8
#>      mpg       hp 
#>  15.1000 209.2143 
#>           mean         sd   0%     25%   50%   75%  100%
#> mpg   20.09062   6.026948 10.4  15.425  19.2  22.8  33.9
#> cyl    6.18750   1.785922  4.0   4.000   6.0   8.0   8.0
#> disp 230.72188 123.938694 71.1 120.825 196.3 326.0 472.0
#>                   qsec  hp
#> 4.Porsche 914-2  16.70  91
#> 4.Lotus Europa   16.90 113
#> 6.Ferrari Dino   15.50 175
#> 6.Mazda RX4      16.46 110
#> 8.Ford Pantera L 14.50 264
#> 8.Maserati Bora  14.60 335
#>          4          6          8 
#> -0.7131848 -0.6815498 -0.6503580 
#>       mpg       cyl      disp        hp 
#>  20.09062   6.18750 230.72188 146.68750 
