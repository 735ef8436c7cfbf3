#### a regression and its summary
set.seed(1); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
fit <- lm(y ~ x + z, data = d); fit; summary(fit); anova(fit); confint(fit); vcov(fit); names(fit)
#>
#> Call:
#> lm(formula = y ~ x + z, data = d)
#>
#> Coefficients:
#> (Intercept)            x            z  
#>     3.78920      1.40795      0.04436  
#>
#>
#> Call:
#> lm(formula = y ~ x + z, data = d)
#>
#> Residuals:
#>     Min      1Q  Median      3Q     Max 
#> -4.3792 -1.4490 -0.1737  1.7372  4.2057 
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)  3.78920    2.50091   1.515    0.139    
#> x            1.40795    0.14589   9.651 3.92e-11 ***
#> z            0.04436    0.04803   0.924    0.362    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 2.172 on 33 degrees of freedom
#> Multiple R-squared:  0.7461,	Adjusted R-squared:  0.7307 
#> F-statistic: 48.49 on 2 and 33 DF,  p-value: 1.5e-10
#>
#> Analysis of Variance Table
#>
#> Response: y
#>           Df Sum Sq Mean Sq F value    Pr(>F)    
#> x          1 453.45  453.45 96.1356 2.646e-11 ***
#> z          1   4.02    4.02  0.8529    0.3624    
#> Residuals 33 155.66    4.72                      
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>                   2.5 %    97.5 %
#> (Intercept) -1.29894281 8.8773480
#> x            1.11112505 1.7047666
#> z           -0.05336175 0.1420815
#>             (Intercept)             x             z
#> (Intercept)  6.25456498 -0.0822726159 -0.1121844379
#> x           -0.08227262  0.0212846601 -0.0007469918
#> z           -0.11218444 -0.0007469918  0.0023070627
#>  [1] "coefficients"  "residuals"     "effects"       "rank"         
#>  [5] "fitted.values" "assign"        "qr"            "df.residual"  
#>  [9] "xlevels"       "call"          "terms"         "model"        

#### factors and interactions
set.seed(2); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
fit <- lm(y ~ x * g + s, d); summary(fit); anova(fit); confint(fit, c("x", "sm"), level = 0.9); fit$xlevels; fit$assign
#>
#> Call:
#> lm(formula = y ~ x * g + s, data = d)
#>
#> Residuals:
#>     Min      1Q  Median      3Q     Max 
#> -4.8769 -1.0596 -0.0432  0.9927  3.6909 
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)   1.1047     1.5017   0.736   0.4678    
#> x             2.1159     0.2383   8.878 9.14e-10 ***
#> glow          3.8351     2.1160   1.812   0.0803 .  
#> ghigh         4.5920     1.9696   2.331   0.0269 *  
#> sm            0.0472     0.7527   0.063   0.9504    
#> x:glow       -0.8164     0.3461  -2.359   0.0253 *  
#> x:ghigh      -0.5716     0.3270  -1.748   0.0910 .  
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 2.096 on 29 degrees of freedom
#> Multiple R-squared:  0.8497,	Adjusted R-squared:  0.8186 
#> F-statistic: 27.32 on 6 and 29 DF,  p-value: 1.102e-10
#>
#> Analysis of Variance Table
#>
#> Response: y
#>           Df Sum Sq Mean Sq  F value    Pr(>F)    
#> x          1 663.26  663.26 150.9592 5.096e-13 ***
#> g          2  27.93   13.97   3.1788   0.05646 .  
#> s          1   2.98    2.98   0.6777   0.41708    
#> x:g        2  26.00   13.00   2.9585   0.06772 .  
#> Residuals 29 127.42    4.39                       
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>          5 %     95 %
#> x   1.710939 2.520881
#> sm -1.231671 1.326073
#> $g
#> [1] "ctl"  "low"  "high"
#>
#> $s
#> [1] "f" "m"
#>
#> [1] 0 1 2 2 3 4 4

#### weights, some of them zero
set.seed(3); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
fit <- lm(y ~ x, d, weights = c(0, 1 / x[-1])); summary(fit); anova(fit); logLik(fit); nobs(fit); head(resid(fit)); head(hatvalues(fit))
#>
#> Call:
#> lm(formula = y ~ x, data = d, weights = c(0, 1/x[-1]))
#>
#> Weighted Residuals:
#>      Min       1Q   Median       3Q      Max 
#> -1.67898 -0.59900  0.02729  0.50726  1.80337 
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)   5.9262     0.5849   10.13 1.16e-11 ***
#> x             1.4465     0.1278   11.32 6.64e-13 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 0.8354 on 33 degrees of freedom
#> Multiple R-squared:  0.7952,	Adjusted R-squared:  0.789 
#> F-statistic: 128.2 on 1 and 33 DF,  p-value: 6.637e-13
#>
#> Analysis of Variance Table
#>
#> Response: y
#>           Df Sum Sq Mean Sq F value    Pr(>F)    
#> x          1 89.435  89.435  128.16 6.637e-13 ***
#> Residuals 33 23.030   0.698                      
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#> 'log Lik.' -69.24953 (df=3)
#> [1] 35
#>          1          2          3          4          5          6 
#> -3.5024714 -1.7910955 -3.5475741  1.0382425  0.6502519 -3.4852151 
#>          2          3          4          5          6          7 
#> 0.06521460 0.02674057 0.02900680 0.03903726 0.03927540 0.09315718 

#### aliased terms
set.seed(4); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$x2 <- 2 * d$x; fit <- lm(y ~ x + x2 + z, d); fit; summary(fit, correlation = TRUE); anova(fit); confint(fit); vcov(fit)
#>
#> Call:
#> lm(formula = y ~ x + x2 + z, data = d)
#>
#> Coefficients:
#> (Intercept)            x           x2            z  
#>     3.82441      1.42959           NA      0.03283  
#>
#>
#> Call:
#> lm(formula = y ~ x + x2 + z, data = d)
#>
#> Residuals:
#>     Min      1Q  Median      3Q     Max 
#> -2.7037 -1.5536 -0.0103  1.1057  3.8430 
#>
#> Coefficients: (1 not defined because of singularities)
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)  3.82441    1.86143   2.055   0.0479 *  
#> x            1.42959    0.11861  12.053 1.24e-13 ***
#> x2                NA         NA      NA       NA    
#> z            0.03283    0.03242   1.013   0.3186    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 1.772 on 33 degrees of freedom
#> Multiple R-squared:  0.8152,	Adjusted R-squared:  0.804 
#> F-statistic: 72.79 on 2 and 33 DF,  p-value: 7.948e-13
#>
#> Correlation of Coefficients:
#>   (Intercept) x    
#> x -0.44            
#> z -0.90        0.04
#>
#> Analysis of Variance Table
#>
#> Response: y
#>           Df Sum Sq Mean Sq  F value    Pr(>F)    
#> x          1 453.95  453.95 144.5547 1.327e-13 ***
#> z          1   3.22    3.22   1.0252    0.3186    
#> Residuals 33 103.63    3.14                       
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>                   2.5 %     97.5 %
#> (Intercept)  0.03729922 7.61151684
#> x            1.18827343 1.67090920
#> x2                   NA         NA
#> z           -0.03313251 0.09878631
#>             (Intercept)             x x2             z
#> (Intercept)  3.46492348 -0.0969808146 NA -0.0543217509
#> x           -0.09698081  0.0140688013 NA  0.0001446735
#> x2                   NA            NA NA            NA
#> z           -0.05432175  0.0001446735 NA  0.0010510698

#### missing rows
set.seed(5); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$y[c(2, 5)] <- NA; d$x[7] <- NA; fit <- lm(y ~ x, d); summary(fit); head(fitted(fit))
fit <- update(fit, na.action = na.exclude); head(resid(fit)); head(predict(fit, interval = "confidence")); head(rstandard(fit))
#>
#> Call:
#> lm(formula = y ~ x, data = d)
#>
#> Residuals:
#>     Min      1Q  Median      3Q     Max 
#> -5.0031 -1.0631 -0.2455  1.1459  6.4918 
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)   6.0310     0.7432   8.115 3.64e-09 ***
#> x             1.3514     0.1275  10.602 7.79e-12 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 1.994 on 31 degrees of freedom
#>   (3 observations deleted due to missingness)
#> Multiple R-squared:  0.7838,	Adjusted R-squared:  0.7769 
#> F-statistic: 112.4 on 1 and 31 DF,  p-value: 7.788e-12
#>
#>         1         3         4         6         8         9 
#>  9.817442 18.533616 10.841316 15.908792 17.208660 19.015535 
#>          1          2          3          4          5          6 
#> -1.2185392         NA  1.8010723 -0.7562069         NA  0.3754150 
#>         fit       lwr      upr
#> 1  9.817442  8.881675 10.75321
#> 2        NA        NA       NA
#> 3 18.533616 17.254743 19.81249
#> 4 10.841316 10.020666 11.66197
#> 5        NA        NA       NA
#> 6 15.908792 15.006007 16.81158
#>          1          2          3          4          5          6 
#> -0.6278021         NA  0.9512781 -0.3871150         NA  0.1930439 

#### no intercept, and only an intercept
set.seed(6); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
summary(lm(y ~ 0 + x, d)); summary(lm(y ~ 1, d)); lm(y ~ 0, d); summary(lm(y ~ g - 1, d))$r.squared; anova(lm(y ~ 1, d))
#>
#> Call:
#> lm(formula = y ~ 0 + x, data = d)
#>
#> Residuals:
#>     Min      1Q  Median      3Q     Max 
#> -3.6170 -1.4944  0.0252  2.5681  8.8802 
#>
#> Coefficients:
#>   Estimate Std. Error t value Pr(>|t|)    
#> x   2.2035     0.0809   27.24   <2e-16 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 3.188 on 35 degrees of freedom
#> Multiple R-squared:  0.955,	Adjusted R-squared:  0.9537 
#> F-statistic: 741.9 on 1 and 35 DF,  p-value: < 2.2e-16
#>
#>
#> Call:
#> lm(formula = y ~ 1, data = d)
#>
#> Residuals:
#>     Min      1Q  Median      3Q     Max 
#> -9.1270 -4.2066  0.7399  4.2103  9.8863 
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)  13.9544     0.8376   16.66   <2e-16 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 5.025 on 35 degrees of freedom
#>
#>
#> Call:
#> lm(formula = y ~ 0, data = d)
#>
#> No coefficients
#>
#> [1] 0.9021899
#> Analysis of Variance Table
#>
#> Response: y
#>           Df Sum Sq Mean Sq F value Pr(>F)
#> Residuals 35 883.93  25.255               

#### few rows
set.seed(7); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
summary(lm(y ~ x, d[1:5, ])); summary(lm(y ~ x, d, subset = 1:2))
#>
#> Call:
#> lm(formula = y ~ x, data = d[1:5, ])
#>
#> Residuals:
#>       1       2       3       4       5 
#> -0.3626  0.9482 -2.6037  1.2024  0.8156 
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)   
#> (Intercept)   3.8891     1.4154   2.748  0.07087 . 
#> x             1.7443     0.2714   6.428  0.00763 **
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 1.818 on 3 degrees of freedom
#> Multiple R-squared:  0.9323,	Adjusted R-squared:  0.9097 
#> F-statistic: 41.31 on 1 and 3 DF,  p-value: 0.007634
#>
#>
#> Call:
#> lm(formula = y ~ x, data = d, subset = 1:2)
#>
#> Residuals:
#> ALL 2 residuals are 0: no residual degrees of freedom!
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)
#> (Intercept)    5.966        NaN     NaN      NaN
#> x              1.498        NaN     NaN      NaN
#>
#> Residual standard error: NaN on 0 degrees of freedom
#> Multiple R-squared:      1,	Adjusted R-squared:    NaN 
#> F-statistic:   NaN on 1 and 0 DF,  p-value: NA
#>

#### very large and very small estimates
set.seed(8); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
summary(lm(I(y * 1e6) ~ I(x / 1000) + I(z * 1e7), d)); summary(lm(I(y / 1e5) ~ x + I(z^2), d)); anova(lm(I(y * 1e4) ~ x + g, d)); lm(I(y / 1e5) ~ x + I(z^2), d)
#>
#> Call:
#> lm(formula = I(y * 1e+06) ~ I(x/1000) + I(z * 1e+07), data = d)
#>
#> Residuals:
#>      Min       1Q   Median       3Q      Max 
#> -6217691 -1558575   225594  1268817  6336800 
#>
#> Coefficients:
#>               Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)  1.351e+05  2.670e+06   0.051   0.9600    
#> I(x/1000)    1.583e+09  1.920e+08   8.245  1.6e-09 ***
#> I(z * 1e+07) 8.256e-03  4.716e-03   1.751   0.0893 .  
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 2770000 on 33 degrees of freedom
#> Multiple R-squared:  0.6813,	Adjusted R-squared:  0.662 
#> F-statistic: 35.28 on 2 and 33 DF,  p-value: 6.381e-09
#>
#>
#> Call:
#> lm(formula = I(y/1e+05) ~ x + I(z^2), data = d)
#>
#> Residuals:
#>        Min         1Q     Median         3Q        Max 
#> -6.140e-05 -1.679e-05  2.690e-06  1.293e-05  6.411e-05 
#>
#> Coefficients:
#>              Estimate Std. Error t value Pr(>|t|)    
#> (Intercept) 2.282e-05  1.719e-05   1.328    0.193    
#> x           1.585e-05  1.932e-06   8.205 1.79e-09 ***
#> I(z^2)      7.603e-09  4.706e-09   1.616    0.116    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 2.787e-05 on 33 degrees of freedom
#> Multiple R-squared:  0.6773,	Adjusted R-squared:  0.6577 
#> F-statistic: 34.63 on 2 and 33 DF,  p-value: 7.866e-09
#>
#> Analysis of Variance Table
#>
#> Response: I(y * 10000)
#>           Df     Sum Sq    Mean Sq F value    Pr(>F)    
#> x          1 5.1772e+10 5.1772e+10 68.3106 1.925e-09 ***
#> g          2 3.4111e+09 1.7055e+09  2.2504    0.1218    
#> Residuals 32 2.4253e+10 7.5790e+08                      
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Call:
#> lm(formula = I(y/1e+05) ~ x + I(z^2), data = d)
#>
#> Coefficients:
#> (Intercept)            x       I(z^2)  
#>   2.282e-05    1.585e-05    7.603e-09  
#>

#### predictions
set.seed(9); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
fit <- lm(y ~ poly(x, 2) + g + scale(z), d); new <- data.frame(x = c(2, 20), g = c("low", "ctl"), z = c(40, NA))
predict(fit, new); new$z <- 45; predict(fit, new, interval = "prediction", level = 0.99); predict(fit, new, se.fit = TRUE)
predict(fit, new[1, ], se.fit = TRUE, interval = "conf"); predict(fit, new[1, ], se.fit = TRUE); predict(fit, new, type = "terms")
#>       1       2 
#> 6.54713      NA 
#>         fit        lwr      upr
#> 1  6.689547   1.035251 12.34384
#> 2 16.304259 -11.301319 43.90984
#> $fit
#>         1         2 
#>  6.689547 16.304259 
#>
#> $se.fit
#>        1        2 
#> 0.748323 9.854036 
#>
#> $df
#> [1] 30
#>
#> $residual.scale
#> [1] 1.915099
#>
#> $fit
#>        fit      lwr      upr
#> 1 6.689547 5.161267 8.217826
#>
#> $se.fit
#> [1] 0.748323
#>
#> $df
#> [1] 30
#>
#> $residual.scale
#> [1] 1.915099
#>
#> $fit
#>        1 
#> 6.689547 
#>
#> $se.fit
#> [1] 0.748323
#>
#> $df
#> [1] 30
#>
#> $residual.scale
#> [1] 1.915099
#>
#>   poly(x, 2)          g   scale(z)
#> 1  -5.770942 -0.5384390 -0.1342633
#> 2   3.523757 -0.2184251 -0.1342633
#> attr(,"constant")
#> [1] 13.13319

#### nested models
set.seed(10); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
a <- lm(y ~ x, d); b <- update(a, . ~ . + g); c <- update(b, . ~ . + x:g + s); b$call; anova(a, b, c); anova(c, a); anova(a, b, test = "Chisq")
AIC(a, b, c); BIC(a); extractAIC(b); sigma(b); deviance(b); df.residual(b); formula(c); anova(a, b)$"Pr(>F)"[2]
#> lm(formula = y ~ x + g, data = d)
#> Analysis of Variance Table
#>
#> Model 1: y ~ x
#> Model 2: y ~ x + g
#> Model 3: y ~ x + g + s + x:g
#>   Res.Df     RSS Df Sum of Sq       F    Pr(>F)    
#> 1     34 201.458                                   
#> 2     32 107.290  2    94.167 16.3962 1.723e-05 ***
#> 3     29  83.277  3    24.014  2.7875   0.05833 .  
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#> Analysis of Variance Table
#>
#> Model 1: y ~ x + g + s + x:g
#> Model 2: y ~ x
#>   Res.Df     RSS Df Sum of Sq     F    Pr(>F)    
#> 1     29  83.277                                 
#> 2     34 201.458 -5   -118.18 8.231 6.178e-05 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#> Analysis of Variance Table
#>
#> Model 1: y ~ x
#> Model 2: y ~ x + g
#>   Res.Df    RSS Df Sum of Sq  Pr(>Chi)    
#> 1     34 201.46                           
#> 2     32 107.29  2    94.167 7.966e-07 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>   df      AIC
#> a  3 170.1577
#> b  5 151.4763
#> c  8 148.3549
#> [1] 174.9083
#> [1]  4.00000 47.31276
#> [1] 1.831073
#> [1] 107.2905
#> [1] 32
#> y ~ x + g + s + x:g
#> [1] 4.188352e-05

#### diagnostics
set.seed(11); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
fit <- lm(y ~ x + g, d); for (f in list(rstandard, rstudent, hatvalues, cooks.distance, dffits, covratio, dfbeta, dfbetas)) print(head(f(fit), 3))
head(lm.influence(fit)$sigma, 3); head(model.matrix(fit), 2); head(model.frame(fit), 2)
#>           1           2           3 
#> -0.27795843 -0.02437367 -0.52584834 
#>           1           2           3 
#> -0.27391173 -0.02399003 -0.51981753 
#>          1          2          3 
#> 0.08402687 0.12509996 0.09865853 
#>            1            2            3 
#> 1.771884e-03 2.123638e-05 7.566696e-03 
#>            1            2            3 
#> -0.082961835 -0.009071521 -0.171978264 
#>        1        2        3 
#> 1.227640 1.297665 1.216711 
#>    (Intercept)             x       glow       ghigh
#> 1 -0.053349138  0.0011084165 0.04715784 0.048595345
#> 2 -0.007384241  0.0007717672 0.00307337 0.004074275
#> 3 -0.055183123 -0.0099368520 0.11068754 0.097800442
#>    (Intercept)            x        glow       ghigh
#> 1 -0.064907875  0.007537091 0.053757081 0.057699538
#> 2 -0.008973358  0.005241628 0.003499257 0.004831779
#> 3 -0.067349736 -0.067781198 0.126572724 0.116487178
#>        1        2        3 
#> 2.057301 2.059770 2.050871 
#>   (Intercept)        x glow ghigh
#> 1           1 3.495248    0     0
#> 2           1 1.004665    0     0
#>          y        x   g
#> 1 9.765179 3.495248 ctl
#> 2 6.764391 1.004665 ctl

#### offsets and other contrasts
set.seed(12); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
summary(lm(y ~ x + offset(z / 20), d)); coef(lm(y ~ g, d, contrasts = list(g = contr.sum)))
options(contrasts = c("contr.helmert", "contr.poly")); coef(lm(y ~ g + ordered(cut(x, 3)), d))
#>
#> Call:
#> lm(formula = y ~ x + offset(z/20), data = d)
#>
#> Residuals:
#>    Min     1Q Median     3Q    Max 
#> -4.952 -1.038  0.110  1.286  3.264 
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)   1.6996     0.6947   2.446   0.0198 *  
#> x             1.7155     0.1226  13.994 1.14e-15 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 1.925 on 34 degrees of freedom
#> Multiple R-squared:  0.8521,	Adjusted R-squared:  0.8477 
#> F-statistic: 195.8 on 1 and 34 DF,  p-value: 1.141e-15
#>
#> (Intercept)          g1          g2 
#>   12.850372   -1.330814   -1.442730 
#>          (Intercept)                   g1                   g2 
#>           13.1208589           -0.4616881            0.8825128 
#> ordered(cut(x, 3)).L ordered(cut(x, 3)).Q 
#>            6.4700912           -0.1199095 

#### several responses and matrix predictors
set.seed(13); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
fit <- lm(cbind(y, z) ~ x, d); fit; head(resid(fit), 2); X <- cbind(d$x, d$z); coef(lm(d$y ~ X)); lm.fit(cbind(1, X), d$y)$coefficients
#>
#> Call:
#> lm(formula = cbind(y, z) ~ x, data = d)
#>
#> Coefficients:
#>              y        z      
#> (Intercept)   5.6202  47.6633
#> x             1.4038   0.2091
#>
#>              y          z
#> 1  0.002673708 -0.3534767
#> 2 -1.055353299  8.6866695
#> (Intercept)          X1          X2 
#>   0.2099685   1.3800456   0.1135090 
#>        x1        x2        x3 
#> 0.2099685 1.3800456 0.1135090 

#### fits inside functions
set.seed(14); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
sapply(split(d, d$g), function(part) coef(lm(y ~ x, part))); with(d, coef(lm(y ~ x)))
quantile(replicate(20, coef(lm(y ~ x, d[sample(n, replace = TRUE), ]))[2])); f <- y ~ .; lm(f, data = d)
#>                  ctl      low     high
#> (Intercept) 2.796787 5.683521 6.046404
#> x           1.677629 1.429405 1.482532
#> (Intercept)           x 
#>    4.852872    1.527929 
#>       0%      25%      50%      75%     100% 
#> 1.222213 1.436836 1.583635 1.676690 1.758803 
#>
#> Call:
#> lm(formula = f, data = d)
#>
#> Coefficients:
#> (Intercept)            x            z         glow        ghigh           sm  
#>     0.68589      1.53041      0.06371      1.24639      2.32187     -0.27167  
#>

#### tables of coefficients
set.seed(15); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
s <- summary(lm(y ~ x + z, d)); coef(s); printCoefmat(coef(s)); printCoefmat(coef(s), digits = 3, signif.stars = FALSE); s$fstatistic; print(s, digits = 3)
#>              Estimate Std. Error   t value     Pr(>|t|)
#> (Intercept) 3.8908491 2.59365337 1.5001423 1.430852e-01
#> x           1.3081129 0.15654235 8.3562879 1.184184e-09
#> z           0.0427355 0.04320792 0.9890664 3.298277e-01
#>             Estimate Std. Error t value  Pr(>|t|)    
#> (Intercept) 3.890849   2.593653  1.5001    0.1431    
#> x           1.308113   0.156542  8.3563 1.184e-09 ***
#> z           0.042736   0.043208  0.9891    0.3298    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>             Estimate Std. Error t value Pr(>|t|)
#> (Intercept)   3.8908     2.5937    1.50     0.14
#> x             1.3081     0.1565    8.36  1.2e-09
#> z             0.0427     0.0432    0.99     0.33
#>    value    numdf    dendf 
#> 34.99857  2.00000 33.00000 
#>
#> Call:
#> lm(formula = y ~ x + z, data = d)
#>
#> Residuals:
#>    Min     1Q Median     3Q    Max 
#> -4.107 -1.235  0.151  0.941  5.811 
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)   3.8908     2.5937    1.50     0.14    
#> x             1.3081     0.1565    8.36  1.2e-09 ***
#> z             0.0427     0.0432    0.99     0.33    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 2.36 on 33 degrees of freedom
#> Multiple R-squared:  0.68,	Adjusted R-squared:  0.66 
#> F-statistic:   35 on 2 and 33 DF,  p-value: 6.98e-09
#>

#### dropping and adding terms
set.seed(16); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
fit <- lm(y ~ x + z + g * s, d); drop1(fit, test = "F"); drop1(fit, ~ ., test = "Chisq"); add1(fit, ~ . + x:g + I(x^2), test = "F")
#> Single term deletions
#>
#> Model:
#> y ~ x + z + g * s
#>        Df Sum of Sq    RSS     AIC  F value    Pr(>F)    
#> <none>              133.44  63.165                       
#> x       1    711.23 844.67 127.595 149.2371 9.763e-13 ***
#> z       1      2.05 135.49  61.713   0.4292    0.5177    
#> g:s     2     10.01 143.45  61.769   1.0501    0.3633    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#> Single term deletions
#>
#> Model:
#> y ~ x + z + g * s
#>        Df Sum of Sq    RSS     AIC  Pr(>Chi)    
#> <none>              133.44  63.165              
#> x       1    711.23 844.67 127.595 3.625e-16 ***
#> z       1      2.05 135.49  61.713  0.459306    
#> g       2     60.42 193.86  72.610  0.001203 ** 
#> s       1      0.59 134.03  61.323  0.691070    
#> g:s     2     10.01 143.45  61.769  0.272013    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#> Single term additions
#>
#> Model:
#> y ~ x + z + g * s
#>        Df Sum of Sq    RSS    AIC F value Pr(>F)
#> <none>              133.44 63.165               
#> I(x^2)  1    3.2488 130.19 64.278  0.6738 0.4189
#> x:g     2    5.4736 127.97 65.657  0.5561 0.5801

#### stepwise selection
set.seed(17); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
best <- step(lm(y ~ ., d)); best; best$anova; formula(step(lm(y ~ 1, d), scope = list(lower = ~ 1, upper = ~ x * g + z + s), k = log(n)))
step(lm(y ~ 1, d), ~ x + z + g, direction = "forward", trace = 0)
#> Start:  AIC=64.36
#> y ~ x + z + g + s
#>
#>        Df Sum of Sq    RSS     AIC
#> - z     1      4.58 158.73  63.413
#> <none>              154.15  64.359
#> - s     1      9.06 163.21  64.415
#> - g     2     65.81 219.96  73.157
#> - x     1    573.49 727.64 118.226
#>
#> Step:  AIC=63.41
#> y ~ x + g + s
#>
#>        Df Sum of Sq    RSS     AIC
#> - s     1      8.00 166.73  63.184
#> <none>              158.73  63.413
#> - g     2    121.36 280.09  79.857
#> - x     1    576.10 734.83 116.581
#>
#> Step:  AIC=63.18
#> y ~ x + g
#>
#>        Df Sum of Sq    RSS     AIC
#> <none>              166.73  63.184
#> - g     2    115.56 282.30  78.140
#> - x     1    600.61 767.35 116.139
#>
#> Call:
#> lm(formula = y ~ x + g, data = d)
#>
#> Coefficients:
#> (Intercept)            x         glow        ghigh  
#>       3.546        1.754       -2.636        2.043  
#>
#>   Step Df Deviance Resid. Df Resid. Dev      AIC
#> 1      NA       NA        30   154.1504 64.35874
#> 2  - z  1 4.581645        31   158.7320 63.41314
#> 3  - s  1 8.002584        32   166.7346 63.18384
#> Start:  AIC=116.18
#> y ~ 1
#>
#>        Df Sum of Sq    RSS     AIC
#> + x     1    539.33 282.30  81.307
#> <none>              821.62 116.183
#> + s     1     32.51 789.11 118.313
#> + z     1      8.09 813.54 119.410
#> + g     2     54.28 767.35 120.890
#>
#> Step:  AIC=81.31
#> y ~ x
#>
#>        Df Sum of Sq    RSS     AIC
#> + g     2    115.56 166.73  69.518
#> + z     1     55.29 227.01  77.043
#> <none>              282.30  81.307
#> + s     1      2.21 280.09  84.608
#> - x     1    539.33 821.62 116.183
#>
#> Step:  AIC=69.52
#> y ~ x + g
#>
#>        Df Sum of Sq    RSS     AIC
#> <none>              166.73  69.518
#> + s     1      8.00 158.73  71.331
#> + z     1      3.52 163.21  72.332
#> + x:g   2     18.34 148.39  72.490
#> - g     2    115.56 282.30  81.307
#> - x     1    600.61 767.35 120.890
#> y ~ x + g
#>
#> Call:
#> lm(formula = y ~ x + g, data = d)
#>
#> Coefficients:
#> (Intercept)            x         glow        ghigh  
#>       3.546        1.754       -2.636        2.043  
#>

#### analysis of variance
set.seed(18); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
fit <- aov(y ~ g * s, data = d); fit; summary(fit); TukeyHSD(fit); summary(fit)[[1]][["Pr(>F)"]]; coef(fit)
#> Call:
#>    aov(formula = y ~ g * s, data = d)
#>
#> Terms:
#>                        g        s      g:s Residuals
#> Sum of Squares   31.7451   1.5008  37.1196  679.3478
#> Deg. of Freedom        2        1        2        30
#>
#> Residual standard error: 4.758669
#> Estimated effects may be unbalanced
#>             Df Sum Sq Mean Sq F value Pr(>F)
#> g            2   31.7  15.873   0.701  0.504
#> s            1    1.5   1.501   0.066  0.799
#> g:s          2   37.1  18.560   0.820  0.450
#> Residuals   30  679.3  22.645               
#>   Tukey multiple comparisons of means
#>     95% family-wise confidence level
#>
#> Fit: aov(formula = y ~ g * s, data = d)
#>
#> $g
#>                diff       lwr      upr     p adj
#> low-ctl  -0.9576328 -5.746961 3.831695 0.8752044
#> high-ctl  1.3323546 -3.456973 6.121682 0.7734944
#> high-low  2.2899874 -2.499340 7.079315 0.4747348
#>
#> $s
#>          diff       lwr      upr     p adj
#> m-f -0.408353 -3.647852 2.831146 0.7985988
#>
#> $`g:s`
#>                      diff        lwr       upr     p adj
#> low:f-ctl:f    0.84810077  -7.508432  9.204634 0.9995839
#> high:f-ctl:f   0.75385693  -7.602676  9.110390 0.9997661
#> ctl:m-ctl:f    0.40980421  -7.946729  8.766337 0.9999885
#> low:m-ctl:f   -2.35356217 -10.710095  6.002971 0.9538083
#> high:m-ctl:f   2.32065652  -6.035876 10.677189 0.9564240
#> high:f-low:f  -0.09424384  -8.450777  8.262289 1.0000000
#> ctl:m-low:f   -0.43829656  -8.794829  7.918236 0.9999840
#> low:m-low:f   -3.20166293 -11.558196  5.154870 0.8494444
#> high:m-low:f   1.47255575  -6.883977  9.829089 0.9941858
#> ctl:m-high:f  -0.34405272  -8.700586  8.012480 0.9999952
#> low:m-high:f  -3.10741909 -11.463952  5.249114 0.8645496
#> high:m-high:f  1.56679959  -6.789733  9.923332 0.9922571
#> low:m-ctl:m   -2.76336637 -11.119899  5.593166 0.9123617
#> high:m-ctl:m   1.91085231  -6.445681 10.267385 0.9810552
#> high:m-low:m   4.67421868  -3.682314 13.030752 0.5415289
#>
#> [1] 0.5040662 0.7985988 0.4502320        NA
#> (Intercept)        glow       ghigh          sm     glow:sm    ghigh:sm 
#>  11.8587995   0.8481008   0.7538569   0.4098042  -3.6114671   1.1569954 

#### an unbalanced analysis of variance
set.seed(1); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$y[3] <- NA; fit <- aov(y ~ s + g, d[-c(1, 20, 22), ]); fit; summary(fit); TukeyHSD(fit, "g", conf.level = 0.9, ordered = TRUE); summary.lm(fit)$sigma
#> Call:
#>    aov(formula = y ~ s + g, data = d[-c(1, 20, 22), ])
#>
#> Terms:
#>                        s        g Residuals
#> Sum of Squares   18.8795   2.9305  571.5494
#> Deg. of Freedom        1        2        28
#>
#> Residual standard error: 4.518017
#> Estimated effects may be unbalanced
#> 1 observation deleted due to missingness
#>             Df Sum Sq Mean Sq F value Pr(>F)
#> s            1   18.9  18.880   0.925  0.344
#> g            2    2.9   1.465   0.072  0.931
#> Residuals   28  571.5  20.412               
#> 1 observation deleted due to missingness
#>   Tukey multiple comparisons of means
#>     90% family-wise confidence level
#>     factor levels have been ordered
#>
#> Fit: aov(formula = y ~ s + g, data = d[-c(1, 20, 22), ])
#>
#> $g
#>                diff       lwr      upr     p adj
#> low-ctl  0.59335040 -3.729567 4.916268 0.9536529
#> high-ctl 0.68398671 -3.454892 4.822865 0.9335737
#> high-low 0.09063631 -4.048242 4.229515 0.9987905
#>
#> [1] 4.518017

#### repeated measures
set.seed(20); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$id <- factor(rep(1:12, 3)); fit <- aov(y ~ g * s + Error(id / g), d); summary(fit); aov(y ~ g + Error(id), d)
#>
#> Error: id
#>           Df Sum Sq Mean Sq F value Pr(>F)
#> s          1   3.43   3.427   0.262   0.62
#> Residuals 10 130.91  13.091               
#>
#> Error: id:g
#>           Df Sum Sq Mean Sq F value Pr(>F)
#> g          2  123.9   61.94   2.245  0.132
#> g:s        2    8.8    4.41   0.160  0.853
#> Residuals 20  551.9   27.59               
#>
#> Call:
#> aov(formula = y ~ g + Error(id), data = d)
#>
#> Grand Mean: 12.9951
#>
#> Stratum 1: id
#>
#> Terms:
#>                 Residuals
#> Sum of Squares    134.342
#> Deg. of Freedom        11
#>
#> Residual standard error: 3.494697
#>
#> Stratum 2: Within
#>
#> Terms:
#>                        g Residuals
#> Sum of Squares  123.8856  560.7084
#> Deg. of Freedom        2        22
#>
#> Residual standard error: 5.04844
#> Estimated effects may be unbalanced

#### many rows give the decomposition that few would
set.seed(21); n <- 9001; x <- runif(n); z <- rnorm(n, 1e4); g <- gl(3, 1, n); y <- 1 + x + z / 2 + (g == 2) + rnorm(n)
fit <- lm(y ~ x + I(2 * x) + z + g + I(x^2) + I(0 * x)); coef(summary(fit)); anova(fit); tail(resid(fit), 3); tail(fit$effects, 3)
fit$qr$qr[c(1, 2, n), 1:6]; all.equal(qr.resid(fit$qr, y), resid(fit), check.attributes = FALSE)
coef(lm(y ~ x + z + g * I(x^2), weights = rep(0:2, each = 2, length.out = n))); drop1(lm(y ~ x + z + g * I(x^2)))
fit <- glm(y > 5002 ~ x * g + z, binomial); coef(summary(fit)); AIC(fit)
y[n] <- Inf; tryCatch(lm(y ~ x * g + z), error = conditionMessage)
#>                 Estimate   Std. Error    t value      Pr(>|t|)
#> (Intercept) -27.67230900 105.53669671 -0.2622056  7.931690e-01
#> x             0.82016412   0.14522599  5.6475023  1.677457e-08
#> z             0.50287033   0.01055373 47.6485689  0.000000e+00
#> g2            1.00169720   0.02565653 39.0425836 3.751457e-308
#> g3            0.03058366   0.02565956  1.1919011  2.333315e-01
#> I(x^2)        0.17248569   0.13993452  1.2326172  2.177508e-01
#> Analysis of Variance Table
#>
#> Response: y
#>             Df Sum Sq Mean Sq   F value Pr(>F)    
#> x            1  817.7  817.71  828.2097 <2e-16 ***
#> z            1 2285.7 2285.68 2315.0298 <2e-16 ***
#> g            2 1946.4  973.22  985.7170 <2e-16 ***
#> I(x^2)       1    1.5    1.50    1.5193 0.2178    
#> Residuals 8995 8881.0    0.99                     
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>       8999       9000       9001 
#> 0.04161802 1.07350397 0.52794350 
#>                                  
#> 0.03853044 1.04327578 0.52350646 
#>       (Intercept)            x             z            g2           g3
#> 1    -94.87360012 -47.87830316 -9.487383e+05 -31.621019927 -31.62101993
#> 2      0.01054034  27.40376182  1.945457e+00   0.416762336  -0.82477050
#> 9001   0.01054034  -0.01630754 -1.595956e-03   0.007279274  -0.01237969
#>            I(x^2)
#> 1    -32.07739637
#> 2     27.53549563
#> 9001   0.01720697
#> [1] TRUE
#>   (Intercept)             x             z            g2            g3 
#>  1.149567e+02  6.120499e-01  4.886136e-01  9.627716e-01 -9.821268e-03 
#>        I(x^2)     g2:I(x^2)     g3:I(x^2) 
#>  2.939900e-01  4.684282e-04  9.148476e-02 
#> Single term deletions
#>
#> Model:
#> y ~ x + z + g * I(x^2)
#>          Df Sum of Sq     RSS     AIC
#> <none>                 8880.7 -105.15
#> x         1     31.42  8912.1  -75.37
#> z         1   2241.27 11121.9 1918.46
#> g:I(x^2)  2      0.30  8881.0 -108.85
#>                  Estimate   Std. Error    z value      Pr(>|z|)
#> (Intercept) -8518.4133699 279.38404071 -30.489978 3.538507e-204
#> x               1.7187357   0.15092105  11.388310  4.781743e-30
#> g2              1.5690281   0.12492462  12.559799  3.512244e-36
#> g3              0.1398570   0.12796186   1.092958  2.744121e-01
#> z               0.8516719   0.02793718  30.485247 4.088271e-204
#> x:g2            0.2935754   0.21550684   1.362256  1.731172e-01
#> x:g3           -0.2252955   0.21011080  -1.072270  2.835988e-01
#> [1] 9926.45
#> [1] "NA/NaN/Inf in 'y'"
