# Lays out a randomised block trial and analyses its yields.
set.seed(1926)
design <- expand.grid(variety = paste0("V", 1:4), block = factor(1:3))
design <- design[order(design$block, runif(nrow(design))), ]
design$plot <- with(design, ave(as.integer(block), block, FUN = seq_along))
with(design, matrix(variety, 3, byrow = TRUE))
design$yield <- round(30 + 2 * as.numeric(design$variety) + c(-1, 0, 2)[design$block] + rnorm(12), 1)
m <- with(design, tapply(yield, list(block, variety), mean))
addmargins(m, FUN = mean, quiet = TRUE)
fit <- aov(yield ~ block + variety, design)
summary(fit)
tk <- as.data.frame(TukeyHSD(fit, "variety")$variety)
round(tk[tk$`p adj` < .05, ], 4)
design <- within(design, { fitted <- ave(yield, block) + ave(yield, variety) - mean(yield); res <- yield - fitted })
all.equal(design$res, unname(resid(fit)))
means <- aggregate(yield ~ variety, design, function(y) c(mean = mean(y), se = sd(y) / sqrt(length(y))))
means$yield[, "mean"]; means[order(-means$yield[, 1]), ]; dim(means); names(means)
unstack(design, yield ~ variety)
#>      [,1] [,2] [,3] [,4]
#> [1,] "V2" "V3" "V4" "V1"
#> [2,] "V4" "V1" "V2" "V3"
#> [3,] "V2" "V1" "V4" "V3"
#>            V1   V2   V3       V4   mean
#> 1    30.50000 31.1 33.7 38.30000 33.400
#> 2    31.80000 33.9 34.8 37.40000 34.475
#> 3    34.50000 36.7 38.0 39.60000 37.200
#> mean 32.26667 33.9 35.5 38.43333 35.025
#>             Df Sum Sq Mean Sq F value  Pr(>F)   
#> block        2  30.69  15.347   16.05 0.00391 **
#> variety      3  62.15  20.716   21.66 0.00128 **
#> Residuals    6   5.74   0.956                   
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>         diff    lwr    upr  p adj
#> V3-V1 3.2333 0.4692 5.9975 0.0259
#> V4-V1 6.1667 3.4025 8.9308 0.0010
#> V4-V2 4.5333 1.7692 7.2975 0.0052
#> V4-V3 2.9333 0.1692 5.6975 0.0393
#> [1] TRUE
#> [1] 32.26667 33.90000 35.50000 38.43333
#>   variety yield.mean   yield.se
#> 4      V4 38.4333333  0.6385748
#> 3      V3 35.5000000  1.2897028
#> 2      V2 33.9000000  1.6165808
#> 1      V1 32.2666667  1.1780398
#> [1] 4 2
#> [1] "variety" "yield"  
#>     V1   V2   V3   V4
#> 1 30.5 31.1 33.7 38.3
#> 2 31.8 33.9 34.8 37.4
#> 3 34.5 36.7 38.0 39.6
