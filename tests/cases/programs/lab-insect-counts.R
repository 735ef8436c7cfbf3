# A base R analysis in the style of a course lab: insect counts.
str(InsectSprays)
with(InsectSprays, rbind(mean = tapply(count, spray, mean), var = tapply(count, spray, var)))
InsectSprays$spray <- relevel(InsectSprays$spray, ref = "C")
pois <- glm(count ~ spray, poisson, InsectSprays)
pois
sum(residuals(pois, "pearson")^2) / df.residual(pois)
quasi <- update(pois, family = quasipoisson)
printCoefmat(coef(summary(quasi)), digits = 3)
pr <- predict(pois, data.frame(spray = c("A", "C")), se.fit = TRUE)
exp(pr$fit + outer(pr$se.fit, c(lo = -1.96, hi = 1.96)))
contrasts(InsectSprays$spray)
levels(reorder(InsectSprays$spray, InsectSprays$count, median))
poisson.test(c(174, 25), c(12, 12))
fligner.test(count ~ spray, InsectSprays)
pdf(NULL)
stripchart(count ~ spray, InsectSprays, vertical = TRUE, method = "jitter")
invisible(dev.off())
#> 'data.frame':	72 obs. of  2 variables:
#>  $ count: num  10 7 20 14 14 12 10 23 17 20 ...
#>  $ spray: Factor w/ 6 levels "A","B","C","D",..: 1 1 1 1 1 1 1 1 1 1 ...
#>             A        B        C        D   E        F
#> mean 14.50000 15.33333 2.083333 4.916667 3.5 16.66667
#> var  22.27273 18.24242 3.901515 6.265152 3.0 38.60606
#>
#> Call:  glm(formula = count ~ spray, family = poisson, data = InsectSprays)
#>
#> Coefficients:
#> (Intercept)       sprayA       sprayB       sprayD       sprayE       sprayF  
#>      0.7340       1.9402       1.9961       0.8587       0.5188       2.0794  
#>
#> Degrees of Freedom: 71 Total (i.e. Null);  66 Residual
#> Null Deviance:	    409 
#> Residual Deviance: 98.33 	AIC: 376.6
#> [1] 1.507713
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)    0.734      0.246    2.99   0.0039 ** 
#> sprayA         1.940      0.263    7.39  3.3e-10 ***
#> sprayB         1.996      0.262    7.63  1.2e-10 ***
#> sprayD         0.859      0.293    2.93   0.0046 ** 
#> sprayE         0.519      0.310    1.67   0.0991 .  
#> sprayF         2.079      0.260    7.98  2.8e-11 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>          lo        hi
#> 1 12.497910 16.822813
#> 2  1.407717  3.083203
#>   A B D E F
#> C 0 0 0 0 0
#> A 1 0 0 0 0
#> B 0 1 0 0 0
#> D 0 0 1 0 0
#> E 0 0 0 1 0
#> F 0 0 0 0 1
#> [1] "C" "E" "D" "A" "F" "B"
#>
#> 	Comparison of Poisson rates
#>
#> data:  c(174, 25) time base: c(12, 12)
#> count1 = 174, expected count1 = 99.5, p-value < 2.2e-16
#> alternative hypothesis: true rate ratio is not equal to 1
#> 95 percent confidence interval:
#>   4.560351 11.051681
#> sample estimates:
#> rate ratio 
#>       6.96 
#>
#>
#> 	Fligner-Killeen test of homogeneity of variances
#>
#> data:  count by spray
#> Fligner-Killeen:med chi-squared = 14.483, df = 5, p-value = 0.01282
#>

