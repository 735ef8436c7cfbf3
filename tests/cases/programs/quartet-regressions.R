# Fits the same regression to many groups and gathers the results in data frames.
sapply(anscombe, function(x) c(mean = mean(x), var = var(x)))
long <- reshape(anscombe, varying = names(anscombe), direction = "long", sep = "", timevar = "set")
head(long, 3)
fits <- lapply(split(long, long$set), lm, formula = y ~ x)
t(sapply(fits, coef))
tidy <- function(fit) { s <- as.data.frame(coef(summary(fit))); cbind(term = rownames(s), s) }
do.call(rbind, lapply(fits[1:2], tidy))
by(long, long$set, function(d) cor(d$x, d$y))
long$resid <- unsplit(lapply(fits, resid), long$set)
aggregate(abs(resid) ~ set, long, max)
trees2 <- transform(trees, logV = log(Volume), Tall = Height > 76)
fit <- lm(logV ~ log(Girth) + Tall, trees2)
new <- with(trees2, expand.grid(Girth = range(Girth), Tall = unique(Tall)))
cbind(new, exp(predict(fit, new, interval = "confidence")))
head(data.frame(trees, fitted = fitted(fit), hat = hatvalues(fit)), 3)
a <- anova(fit)
a[["Pr(>F)"]]; a[1, ]; as.data.frame(a)
head(model.frame(fit), 2)
subsets <- unlist(lapply(1:2, function(k) combn(names(swiss)[2:4], k, paste, collapse = " + ")))
scores <- data.frame(model = subsets, aic = sapply(subsets, function(s) AIC(lm(paste("Fertility ~", s), swiss))))
print(scores[order(scores$aic), ], row.names = FALSE)
set.seed(1)
quantile(replicate(50, coef(lm(dist ~ speed, cars[sample(50, replace = TRUE), ]))[2]), c(.05, .95))
women$bmi <- with(women, 703 * weight / height^2); summary(women$bmi)
#>      x1 x2 x3 x4       y1       y2      y3       y4
#> mean  9  9  9  9 7.500909 7.500909 7.50000 7.500909
#> var  11 11 11 11 4.127269 4.127629 4.12262 4.123249
#>     set  x    y id
#> 1.1   1 10 8.04  1
#> 2.1   1  8 6.95  2
#> 3.1   1 13 7.58  3
#>   (Intercept)         x
#> 1    3.000091 0.5000909
#> 2    3.000909 0.5000000
#> 3    3.002455 0.4997273
#> 4    3.001727 0.4999091
#>                      term  Estimate Std. Error  t value    Pr(>|t|)
#> 1.(Intercept) (Intercept) 3.0000909  1.1247468 2.667348 0.025734051
#> 1.x                     x 0.5000909  0.1179055 4.241455 0.002169629
#> 2.(Intercept) (Intercept) 3.0009091  1.1253024 2.666758 0.025758941
#> 2.x                     x 0.5000000  0.1179637 4.238590 0.002178816
#> long$set: 1
#> [1] 0.8164205
#> ------------------------------------------------------------ 
#> long$set: 2
#> [1] 0.8162365
#> ------------------------------------------------------------ 
#> long$set: 3
#> [1] 0.8162867
#> ------------------------------------------------------------ 
#> long$set: 4
#> [1] 0.8165214
#>   set abs(resid)
#> 1   1   1.921273
#> 2   2   1.900909
#> 3   3   3.241091
#> 4   4   1.839000
#>   Girth  Tall      fit       lwr      upr
#> 1   8.3 FALSE 10.02383  9.334341 10.76425
#> 2  20.6 FALSE 62.30914 55.921711 69.42616
#> 3   8.3  TRUE 11.85556 10.664077 13.18016
#> 4  20.6  TRUE 73.69536 68.390993 79.41114
#>   Girth Height Volume   fitted       hat
#> 1   8.3     70   10.3 2.304965 0.1511069
#> 2   8.6     65   10.3 2.376333 0.1328153
#> 3   8.8     63   10.2 2.422541 0.1220986
#> [1] 2.163961e-23 1.228808e-04           NA
#> Analysis of Variance Table
#>
#> Response: logV
#>            Df Sum Sq Mean Sq F value    Pr(>F)    
#> log(Girth)  1 7.9254  7.9254  989.44 < 2.2e-16 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>            Df    Sum Sq     Mean Sq   F value       Pr(>F)
#> log(Girth)  1 7.9254458 7.925445816 989.43579 2.163961e-23
#> Tall        1 0.1589619 0.158961866  19.84526 1.228808e-04
#> Residuals  28 0.2242818 0.008010066        NA           NA
#>       logV log(Girth)  Tall
#> 1 2.332144   2.116256 FALSE
#> 2 2.332144   2.151762 FALSE
#>                      model      aic
#>    Examination + Education 344.6292
#>                  Education 348.4223
#>    Agriculture + Education 349.6913
#>                Examination 350.3525
#>  Agriculture + Examination 351.0906
#>                Agriculture 369.4675
#>       5%      95% 
#> 3.062743 4.548570 
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>   22.09   22.22   22.46   22.72   23.14   24.03 
