# A base R analysis in the style of a course lab: admissions logit.
set.seed(2024)
n <- 300
adm <- data.frame(gre = round(rnorm(n, 580, 110)), gpa = round(runif(n, 2.3, 4), 2),
                  rank = factor(sample(1:4, n, TRUE, c(.15, .35, .3, .2))))
adm$admit <- rbinom(n, 1, plogis(-4 + .002 * adm$gre + .9 * adm$gpa - .5 * as.integer(adm$rank)))
xtabs(~admit + rank, data = adm)
train <- sample(nrow(adm), 0.7 * nrow(adm))
m <- glm(admit ~ ., data = adm, subset = train, family = "binomial")
summary(m)
round(exp(cbind(OR = coef(m), confint.default(m))), 3)
anova(m, test = "Chisq")
p <- predict(m, adm[-train, ], type = "response")
cm <- table(Predicted = ifelse(p > .3, "yes", "no"), Actual = adm$admit[-train])
cm
cat("Accuracy:", round(sum(diag(cm)) / sum(cm), 3), "\n")
with(m, pchisq(null.deviance - deviance, df.null - df.residual, lower.tail = FALSE))
logLik(m)
round(suppressMessages(confint(m)), 2)
#>      rank
#> admit  1  2  3  4
#>     0 26 75 80 58
#>     1 12 23 13 13
#>
#> Call:
#> glm(formula = admit ~ ., family = "binomial", data = adm, subset = train)
#>
#> Coefficients:
#>               Estimate Std. Error z value Pr(>|z|)  
#> (Intercept) -2.6293142  1.5998768  -1.643   0.1003  
#> gre         -0.0006492  0.0016221  -0.400   0.6890  
#> gpa          0.7329347  0.3806113   1.926   0.0541 .
#> rank2       -0.4862296  0.4979401  -0.976   0.3288  
#> rank3       -1.1822314  0.5654726  -2.091   0.0366 *
#> rank4       -0.6650853  0.5423825  -1.226   0.2201  
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> (Dispersion parameter for binomial family taken to be 1)
#>
#>     Null deviance: 220.79  on 209  degrees of freedom
#> Residual deviance: 211.57  on 204  degrees of freedom
#> AIC: 223.57
#>
#> Number of Fisher Scoring iterations: 4
#>
#>                OR 2.5 % 97.5 %
#> (Intercept) 0.072 0.003  1.659
#> gre         0.999 0.996  1.003
#> gpa         2.081 0.987  4.388
#> rank2       0.615 0.232  1.632
#> rank3       0.307 0.101  0.929
#> rank4       0.514 0.178  1.489
#> Analysis of Deviance Table
#>
#> Model: binomial, link: logit
#>
#> Response: admit
#>
#> Terms added sequentially (first to last)
#>
#>
#>      Df Deviance Resid. Df Resid. Dev Pr(>Chi)  
#> NULL                   209     220.79           
#> gre   1   0.1219       208     220.67  0.72700  
#> gpa   1   4.3402       207     216.33  0.03722 *
#> rank  3   4.7661       204     211.57  0.18975  
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>          Actual
#> Predicted  0  1
#>       no  66 11
#>       yes  9  4
#> Accuracy: 0.778 
#> [1] 0.1003029
#> 'log Lik.' -105.7829 (df=6)
#>             2.5 % 97.5 %
#> (Intercept) -5.84   0.46
#> gre          0.00   0.00
#> gpa          0.00   1.50
#> rank2       -1.45   0.52
#> rank3       -2.32  -0.07
#> rank4       -1.74   0.41

