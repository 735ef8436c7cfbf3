# Builds a table of group means with intervals for a two-factor experiment.
summarySE <- function(data, measure, groups, level = 0.95) {
  parts <- split(data, data[groups], drop = TRUE)
  rows <- lapply(parts, function(p) {
    x <- p[[measure]]
    data.frame(p[1, groups, drop = FALSE], N = length(x), mean = mean(x), sd = sd(x))
  })
  out <- do.call(rbind, rows)
  out$se <- out$sd / sqrt(out$N)
  out$ci <- out$se * qt(level / 2 + .5, out$N - 1)
  names(out)[names(out) == "mean"] <- measure
  out
}
tg <- summarySE(ToothGrowth, "len", c("supp", "dose"))
tg
rownames(tg) <- NULL
is.num <- vapply(tg, is.numeric, logical(1))
tg[is.num] <- round(tg[is.num], 2)
print(tg, right = FALSE)
cat(paste("|", paste(names(tg), collapse = " | "), "|"), apply(tg, 1, function(r) paste("|", paste(r, collapse = " | "), "|")), sep = "\n")
with(ToothGrowth, table(supp, dose))
aggregate(len ~ ., ToothGrowth, quantile, probs = c(.25, .75))
unstack(PlantGrowth)[1:3, ]
with(chickwts, sort(tapply(weight, feed, median)))
levels(with(InsectSprays, reorder(spray, count, median)))
by(PlantGrowth$weight, PlantGrowth$group, summary)
w <- reshape(sleep, direction = "wide", idvar = "ID", timevar = "group")
transform(w, gain = extra.2 - extra.1)[1:3, ]
aggregate(breaks ~ wool * tension, warpbreaks, var)
tapply(warpbreaks$breaks, warpbreaks[, -1], sum)
do.call(cbind, tapply(chickwts$weight, chickwts$feed, summary))
all.equal(tg, tg[6:1, ][6:1, ], check.attributes = FALSE)
#>        supp dose  N   len       sd        se       ci
#> OJ.0.5   OJ  0.5 10 13.23 4.459709 1.4102837 3.190283
#> VC.0.5   VC  0.5 10  7.98 2.746634 0.8685620 1.964824
#> OJ.1     OJ  1.0 10 22.70 3.910953 1.2367520 2.797727
#> VC.1     VC  1.0 10 16.77 2.515309 0.7954104 1.799343
#> OJ.2     OJ  2.0 10 26.06 2.655058 0.8396031 1.899314
#> VC.2     VC  2.0 10 26.14 4.797731 1.5171757 3.432090
#>   supp dose N  len   sd   se   ci  
#> 1 OJ   0.5  10 13.23 4.46 1.41 3.19
#> 2 VC   0.5  10  7.98 2.75 0.87 1.96
#> 3 OJ   1.0  10 22.70 3.91 1.24 2.80
#> 4 VC   1.0  10 16.77 2.52 0.80 1.80
#> 5 OJ   2.0  10 26.06 2.66 0.84 1.90
#> 6 VC   2.0  10 26.14 4.80 1.52 3.43
#> | supp | dose | N | len | sd | se | ci |
#> | OJ | 0.5 | 10 | 13.23 | 4.46 | 1.41 | 3.19 |
#> | VC | 0.5 | 10 |  7.98 | 2.75 | 0.87 | 1.96 |
#> | OJ | 1.0 | 10 | 22.70 | 3.91 | 1.24 | 2.80 |
#> | VC | 1.0 | 10 | 16.77 | 2.52 | 0.80 | 1.80 |
#> | OJ | 2.0 | 10 | 26.06 | 2.66 | 0.84 | 1.90 |
#> | VC | 2.0 | 10 | 26.14 | 4.80 | 1.52 | 3.43 |
#>     dose
#> supp 0.5  1  2
#>   OJ  10 10 10
#>   VC  10 10 10
#>   supp dose len.25% len.75%
#> 1   OJ  0.5   9.700  16.175
#> 2   VC  0.5   5.950  10.900
#> 3   OJ  1.0  20.300  25.650
#> 4   VC  1.0  15.275  17.300
#> 5   OJ  2.0  24.575  27.075
#> 6   VC  2.0  23.375  28.800
#>   ctrl trt1 trt2
#> 1 4.17 4.81 6.31
#> 2 5.58 4.17 5.12
#> 3 5.18 4.41 5.54
#> horsebean   linseed   soybean  meatmeal sunflower    casein 
#>     151.5     221.0     248.0     263.0     328.0     342.0 
#> [1] "C" "E" "D" "A" "F" "B"
#> PlantGrowth$group: ctrl
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>   4.170   4.550   5.155   5.032   5.293   6.110 
#> ------------------------------------------------------------ 
#> PlantGrowth$group: trt1
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>   3.590   4.207   4.550   4.661   4.870   6.030 
#> ------------------------------------------------------------ 
#> PlantGrowth$group: trt2
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>   4.920   5.268   5.435   5.526   5.735   6.310 
#>   ID extra.1 extra.2 gain
#> 1  1     0.7     1.9  1.2
#> 2  2    -1.6     0.8  2.4
#> 3  3    -0.2     1.1  1.3
#>   wool tension    breaks
#> 1    A       L 327.52778
#> 2    B       L  97.19444
#> 3    A       M  75.00000
#> 4    B       M  88.94444
#> 5    A       H 105.52778
#> 6    B       H  23.94444
#>     tension
#> wool   L   M   H
#>    A 401 216 221
#>    B 254 259 169
#>           casein horsebean linseed meatmeal  soybean sunflower
#> Min.    216.0000    108.00  141.00 153.0000 158.0000  226.0000
#> 1st Qu. 277.2500    137.00  178.00 249.5000 206.7500  312.7500
#> Median  342.0000    151.50  221.00 263.0000 248.0000  328.0000
#> Mean    323.5833    160.20  218.75 276.9091 246.4286  328.9167
#> 3rd Qu. 370.7500    176.25  257.75 320.0000 270.0000  340.2500
#> Max.    404.0000    227.00  309.00 380.0000 329.0000  423.0000
#> [1] TRUE
