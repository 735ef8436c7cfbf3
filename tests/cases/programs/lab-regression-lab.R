# A base R analysis in the style of a course lab: regression lab.
data(mtcars)
fit <- lm(mpg ~ wt + hp + factor(cyl), data = mtcars)
summary(fit)
confint(fit)
small <- update(fit, . ~ . - factor(cyl))
anova(small, fit)
AIC(small, fit)
new <- data.frame(wt = c(2.5, 3.5), hp = c(100, 180), cyl = c(4, 8))
predict(fit, new, interval = "prediction")
head(sort(cooks.distance(fit), decreasing = TRUE), 3)
which(hatvalues(fit) > 2 * mean(hatvalues(fit)))
shapiro.test(residuals(fit))
drop1(fit, test = "F")
best <- step(lm(mpg ~ wt + qsec + hp + drat, mtcars), trace = 0)
formula(best)
pdf(NULL)
par(mfrow = c(2, 2))
plot(fit)
invisible(dev.off())
round(cor(mtcars[, c("mpg", "wt", "hp")]), 2)
#>
#> Call:
#> lm(formula = mpg ~ wt + hp + factor(cyl), data = mtcars)
#>
#> Residuals:
#>     Min      1Q  Median      3Q     Max 
#> -4.2612 -1.0320 -0.3210  0.9281  5.3947 
#>
#> Coefficients:
#>              Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)  35.84600    2.04102  17.563 2.67e-16 ***
#> wt           -3.18140    0.71960  -4.421 0.000144 ***
#> hp           -0.02312    0.01195  -1.934 0.063613 .  
#> factor(cyl)6 -3.35902    1.40167  -2.396 0.023747 *  
#> factor(cyl)8 -3.18588    2.17048  -1.468 0.153705    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 2.44 on 27 degrees of freedom
#> Multiple R-squared:  0.8572,	Adjusted R-squared:  0.8361 
#> F-statistic: 40.53 on 4 and 27 DF,  p-value: 4.869e-11
#>
#>                    2.5 %       97.5 %
#> (Intercept)  31.65817010 40.033820531
#> wt           -4.65790334 -1.704904751
#> hp           -0.04764369  0.001404071
#> factor(cyl)6 -6.23501360 -0.483036192
#> factor(cyl)8 -7.63933188  1.267562990
#> Analysis of Variance Table
#>
#> Model 1: mpg ~ wt + hp
#> Model 2: mpg ~ wt + hp + factor(cyl)
#>   Res.Df    RSS Df Sum of Sq      F  Pr(>F)  
#> 1     29 195.05                              
#> 2     27 160.78  2     34.27 2.8776 0.07364 .
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>       df      AIC
#> small  4 156.6523
#> fit    6 154.4692
#>        fit      lwr      upr
#> 1 25.58050 20.32453 30.83647
#> 2 17.36363 12.08174 22.64552
#> Chrysler Imperial    Toyota Corolla     Maserati Bora 
#>         0.2617440         0.1445235         0.1167750 
#> Maserati Bora 
#>            31 
#>
#> 	Shapiro-Wilk normality test
#>
#> data:  residuals(fit)
#> W = 0.95228, p-value = 0.1673
#>
#> Single term deletions
#>
#> Model:
#> mpg ~ wt + hp + factor(cyl)
#>             Df Sum of Sq    RSS    AIC F value    Pr(>F)    
#> <none>                   160.78 61.657                      
#> wt           1   116.390 277.17 77.084 19.5458 0.0001442 ***
#> hp           1    22.281 183.06 63.810  3.7417 0.0636127 .  
#> factor(cyl)  2    34.270 195.05 63.840  2.8776 0.0736450 .  
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#> mpg ~ wt + qsec + drat
#>       mpg    wt    hp
#> mpg  1.00 -0.87 -0.78
#> wt  -0.87  1.00  0.66
#> hp  -0.78  0.66  1.00

