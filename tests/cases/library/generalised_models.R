#### logistic regression
set.seed(1); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$k <- rpois(n, exp(0.3 + 0.2 * d$x)); d$b <- rbinom(n, 1, plogis(d$x / 2 - 2.5))
fit <- glm(b ~ x + s, family = binomial, data = d); fit; summary(fit); anova(fit, test = "Chisq"); exp(confint(fit)); confint.default(fit); logLik(fit); BIC(fit); names(fit)
#>
#> Call:  glm(formula = b ~ x + s, family = binomial, data = d)
#>
#> Coefficients:
#> (Intercept)            x           sm  
#>     -3.1512       0.6354       0.5335  
#>
#> Degrees of Freedom: 35 Total (i.e. Null);  33 Residual
#> Null Deviance:	    48.11 
#> Residual Deviance: 34.91 	AIC: 40.91
#>
#> Call:
#> glm(formula = b ~ x + s, family = binomial, data = d)
#>
#> Coefficients:
#>             Estimate Std. Error z value Pr(>|z|)   
#> (Intercept)  -3.1512     1.3436  -2.345  0.01901 * 
#> x             0.6354     0.2188   2.904  0.00368 **
#> sm            0.5335     0.8687   0.614  0.53910   
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> (Dispersion parameter for binomial family taken to be 1)
#>
#>     Null deviance: 48.114  on 35  degrees of freedom
#> Residual deviance: 34.910  on 33  degrees of freedom
#> AIC: 40.91
#>
#> Number of Fisher Scoring iterations: 5
#>
#> Analysis of Deviance Table
#>
#> Model: binomial, link: logit
#>
#> Response: b
#>
#> Terms added sequentially (first to last)
#>
#>
#>      Df Deviance Resid. Df Resid. Dev  Pr(>Chi)    
#> NULL                    35     48.114              
#> x     1  12.8168        34     35.297 0.0003435 ***
#> s     1   0.3873        33     34.910 0.5337237    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>                  2.5 %     97.5 %
#> (Intercept) 0.00196456  0.4453898
#> x           1.29947931  3.1352834
#> sm          0.32396593 10.6568223
#>                  2.5 %     97.5 %
#> (Intercept) -5.7845594 -0.5178872
#> x            0.2065634  1.0642798
#> sm          -1.1690443  2.2360686
#> 'log Lik.' -17.45491 (df=3)
#> [1] 45.66039
#>  [1] "coefficients"      "residuals"         "fitted.values"    
#>  [4] "effects"           "R"                 "rank"             
#>  [7] "qr"                "family"            "linear.predictors"
#> [10] "deviance"          "aic"               "null.deviance"    
#> [13] "iter"              "weights"           "prior.weights"    
#> [16] "df.residual"       "df.null"           "y"                
#> [19] "converged"         "boundary"          "model"            
#> [22] "call"              "formula"           "terms"            
#> [25] "data"              "offset"            "control"          
#> [28] "method"            "contrasts"         "xlevels"          

#### predictions and residuals
set.seed(2); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$k <- rpois(n, exp(0.3 + 0.2 * d$x)); d$b <- rbinom(n, 1, plogis(d$x / 2 - 2.5))
fit <- glm(b ~ x, binomial("probit"), d); new <- data.frame(x = c(2, 8)); predict(fit, new); predict(fit, new, type = "response", se.fit = TRUE)
for (type in c("deviance", "pearson", "working", "response")) print(head(residuals(fit, type), 3))
for (f in list(rstandard, rstudent, hatvalues, cooks.distance, fitted, predict)) print(head(f(fit), 3))
#>          1          2 
#> -0.8453265  0.6323402 
#> $fit
#>         1         2 
#> 0.1989643 0.7364177 
#>
#> $se.fit
#>         1         2 
#> 0.1051015 0.1064431 
#>
#> $residual.scale
#> [1] 1
#>
#>          1          2          3 
#> -0.7544425  0.8797433  1.0584821 
#>          1          2          3 
#> -0.5737763  0.6873997  0.8666077 
#>          1          2          3 
#> -0.7832917  0.8962776  1.0924908 
#>          1          2          3 
#> -0.2476787  0.3208913  0.4289007 
#>          1          2          3 
#> -0.7776243  0.9015502  1.0775402 
#>          1          2          3 
#> -0.7679363  0.8931203  1.0712944 
#>          1          2          3 
#> 0.05873339 0.04779147 0.03506047 
#>          1          2          3 
#> 0.01091227 0.01245303 0.01413945 
#>         1         2         3 
#> 0.2476787 0.6791087 0.5710993 
#>          1          2          3 
#> -0.6818127  0.4652078  0.1791736 

#### counts with an offset
set.seed(3); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$k <- rpois(n, exp(0.3 + 0.2 * d$x)); d$b <- rbinom(n, 1, plogis(d$x / 2 - 2.5))
fit <- glm(k ~ x + g + offset(log(z)), poisson(), d); summary(fit); drop1(fit, test = "LRT"); anova(update(fit, . ~ . - g), fit); confint(fit, "x"); predict(fit, d[1:2, ], type = "response")
#>
#> Call:
#> glm(formula = k ~ x + g + offset(log(z)), family = poisson(), 
#>     data = d)
#>
#> Coefficients:
#>             Estimate Std. Error z value Pr(>|z|)    
#> (Intercept) -3.67043    0.26653 -13.771  < 2e-16 ***
#> x            0.18294    0.03735   4.898 9.66e-07 ***
#> glow         0.10476    0.21088   0.497    0.619    
#> ghigh        0.27521    0.20960   1.313    0.189    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> (Dispersion parameter for poisson family taken to be 1)
#>
#>     Null deviance: 68.218  on 35  degrees of freedom
#> Residual deviance: 40.782  on 32  degrees of freedom
#> AIC: 158.86
#>
#> Number of Fisher Scoring iterations: 5
#>
#> Single term deletions
#>
#> Model:
#> k ~ x + g + offset(log(z))
#>        Df Deviance    AIC     LRT  Pr(>Chi)    
#> <none>      40.782 158.86                      
#> x       1   66.211 182.29 25.4293 4.589e-07 ***
#> g       2   42.588 156.67  1.8059    0.4054    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#> Analysis of Deviance Table
#>
#> Model 1: k ~ x + offset(log(z))
#> Model 2: k ~ x + g + offset(log(z))
#>   Resid. Df Resid. Dev Df Deviance Pr(>Chi)
#> 1        34     42.588                     
#> 2        32     40.782  2   1.8059   0.4054
#>     2.5 %    97.5 % 
#> 0.1107581 0.2574028 
#>        1        2 
#> 2.509862 6.008951 

#### overdispersion
set.seed(4); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$k <- rpois(n, exp(0.3 + 0.2 * d$x)); d$b <- rbinom(n, 1, plogis(d$x / 2 - 2.5))
fit <- glm(k ~ x + g, quasipoisson, d); fit; summary(fit); anova(fit, test = "F"); drop1(fit, test = "F"); confint(fit); coef(glm(k ~ x, quasi(link = "log", variance = "mu"), d))
#>
#> Call:  glm(formula = k ~ x + g, family = quasipoisson, data = d)
#>
#> Coefficients:
#> (Intercept)            x         glow        ghigh  
#>     0.57992      0.16585      0.01275     -0.06671  
#>
#> Degrees of Freedom: 35 Total (i.e. Null);  32 Residual
#> Null Deviance:	    69.17 
#> Residual Deviance: 39.04 	AIC: NA
#>
#> Call:
#> glm(formula = k ~ x + g, family = quasipoisson, data = d)
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)  0.57992    0.27348   2.121   0.0418 *  
#> x            0.16585    0.03486   4.758 4.01e-05 ***
#> glow         0.01275    0.19245   0.066   0.9476    
#> ghigh       -0.06671    0.19592  -0.341   0.7357    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> (Dispersion parameter for quasipoisson family taken to be 1.167714)
#>
#>     Null deviance: 69.166  on 35  degrees of freedom
#> Residual deviance: 39.045  on 32  degrees of freedom
#> AIC: NA
#>
#> Number of Fisher Scoring iterations: 5
#>
#> Analysis of Deviance Table
#>
#> Model: quasipoisson, link: log
#>
#> Response: k
#>
#> Terms added sequentially (first to last)
#>
#>
#>      Df Deviance Resid. Df Resid. Dev       F    Pr(>F)    
#> NULL                    35     69.166                      
#> x     1  29.8791        34     39.287 25.5877 1.677e-05 ***
#> g     2   0.2421        32     39.045  0.1037    0.9018    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#> Single term deletions
#>
#> Model:
#> k ~ x + g
#>        Df Deviance F value    Pr(>F)    
#> <none>      39.045                      
#> x       1   67.407 23.2449 3.338e-05 ***
#> g       2   39.287  0.0992    0.9058    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>                   2.5 %    97.5 %
#> (Intercept)  0.02228407 1.0953187
#> x            0.09861820 0.2354542
#> glow        -0.36281926 0.3935632
#> ghigh       -0.45081544 0.3195063
#> (Intercept)           x 
#>   0.5573315   0.1665422 

#### successes and failures
set.seed(5); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$k <- rpois(n, exp(0.3 + 0.2 * d$x)); d$b <- rbinom(n, 1, plogis(d$x / 2 - 2.5))
dose <- 1:6; dead <- c(1, 4, 9, 13, 18, 20); fit <- glm(cbind(dead, 20 - dead) ~ dose, family = "binomial"); summary(fit); residuals(fit); anova(fit)
AIC(glm(dead / 20 ~ dose, binomial(link = cloglog), weights = rep(20, 6))); coef(glm(cbind(dead, 20 - dead) ~ dose, binomial("cauchit")))
#>
#> Call:
#> glm(formula = cbind(dead, 20 - dead) ~ dose, family = "binomial")
#>
#> Coefficients:
#>             Estimate Std. Error z value Pr(>|z|)    
#> (Intercept)  -4.0775     0.7420  -5.495 3.91e-08 ***
#> dose          1.2589     0.2121   5.937 2.91e-09 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> (Dispersion parameter for binomial family taken to be 1)
#>
#>     Null deviance: 71.138  on 5  degrees of freedom
#> Residual deviance:  1.881  on 4  degrees of freedom
#> AIC: 20.228
#>
#> Number of Fisher Scoring iterations: 4
#>
#>          1          2          3          4          5          6 
#> -0.1250495  0.3046310  0.2220379 -0.7101114 -0.0267856  1.1037464 
#> Analysis of Deviance Table
#>
#> Model: binomial, link: logit
#>
#> Response: cbind(dead, 20 - dead)
#>
#> Terms added sequentially (first to last)
#>
#>
#>      Df Deviance Resid. Df Resid. Dev  Pr(>Chi)    
#> NULL                     5     71.138              
#> dose  1   69.257         4      1.881 < 2.2e-16 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#> [1] 19.41054
#> (Intercept)        dose 
#>   -4.573371    1.417243 

#### continuous families
set.seed(6); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$k <- rpois(n, exp(0.3 + 0.2 * d$x)); d$b <- rbinom(n, 1, plogis(d$x / 2 - 2.5))
summary(glm(y ~ x, Gamma(link = "log"), d)); glm(y ~ x, Gamma, d); glm(y ~ x, inverse.gaussian("log"), d); fit <- glm(y ~ x + g, data = d); summary(fit); logLik(fit); drop1(fit)
#>
#> Call:
#> glm(formula = y ~ x, family = Gamma(link = "log"), data = d)
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)  1.86155    0.09449  19.702  < 2e-16 ***
#> x            0.12099    0.01439   8.409 8.08e-10 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> (Dispersion parameter for Gamma family taken to be 0.05527234)
#>
#>     Null deviance: 5.3769  on 35  degrees of freedom
#> Residual deviance: 1.6903  on 34  degrees of freedom
#> AIC: 182.74
#>
#> Number of Fisher Scoring iterations: 4
#>
#>
#> Call:  glm(formula = y ~ x, family = Gamma, data = d)
#>
#> Coefficients:
#> (Intercept)            x  
#>    0.130731    -0.008674  
#>
#> Degrees of Freedom: 35 Total (i.e. Null);  34 Residual
#> Null Deviance:	    5.377 
#> Residual Deviance: 1.855 	AIC: 186.1
#>
#> Call:  glm(formula = y ~ x, family = inverse.gaussian("log"), data = d)
#>
#> Coefficients:
#> (Intercept)            x  
#>      1.8240       0.1279  
#>
#> Degrees of Freedom: 35 Total (i.e. Null);  34 Residual
#> Null Deviance:	    0.4574 
#> Residual Deviance: 0.1627 	AIC: 190.4
#>
#> Call:
#> glm(formula = y ~ x + g, data = d)
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)   3.1193     1.0619   2.938 0.006088 ** 
#> x             1.5992     0.1287  12.424 8.74e-14 ***
#> glow          0.2808     0.8583   0.327 0.745696    
#> ghigh         3.5544     0.8413   4.225 0.000185 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> (Dispersion parameter for gaussian family taken to be 4.143483)
#>
#>     Null deviance: 883.93  on 35  degrees of freedom
#> Residual deviance: 132.59  on 32  degrees of freedom
#> AIC: 159.1
#>
#> Number of Fisher Scoring iterations: 2
#>
#> 'log Lik.' -74.54935 (df=5)
#> Single term deletions
#>
#> Model:
#> y ~ x + g
#>        Df Deviance    AIC
#> <none>      132.59 159.10
#> x       1   772.12 220.53
#> g       2   226.08 174.31

#### a factor response, missing rows and selection
set.seed(7); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$k <- rpois(n, exp(0.3 + 0.2 * d$x)); d$b <- rbinom(n, 1, plogis(d$x / 2 - 2.5))
d$x[4] <- NA; summary(glm(factor(b, labels = c("no", "yes")) ~ x, binomial, d)); step(glm(k ~ x + z + s, poisson, d[-4, ]))
#>
#> Call:
#> glm(formula = factor(b, labels = c("no", "yes")) ~ x, family = binomial, 
#>     data = d)
#>
#> Coefficients:
#>             Estimate Std. Error z value Pr(>|z|)   
#> (Intercept)  -2.1173     0.8989  -2.356  0.01849 * 
#> x             0.4812     0.1754   2.743  0.00608 **
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> (Dispersion parameter for binomial family taken to be 1)
#>
#>     Null deviance: 47.804  on 34  degrees of freedom
#> Residual deviance: 36.733  on 33  degrees of freedom
#>   (1 observation deleted due to missingness)
#> AIC: 40.733
#>
#> Number of Fisher Scoring iterations: 4
#>
#> Start:  AIC=147.44
#> k ~ x + z + s
#>
#>        Df Deviance    AIC
#> - z     1   31.197 145.63
#> - s     1   32.158 146.59
#> <none>      31.010 147.44
#> - x     1   76.516 190.94
#>
#> Step:  AIC=145.63
#> k ~ x + s
#>
#>        Df Deviance    AIC
#> - s     1   32.239 144.67
#> <none>      31.197 145.63
#> - x     1   76.536 188.96
#>
#> Step:  AIC=144.67
#> k ~ x
#>
#>        Df Deviance    AIC
#> <none>      32.239 144.67
#> - x     1   85.015 195.44
#>
#> Call:  glm(formula = k ~ x, family = poisson, data = d[-4, ])
#>
#> Coefficients:
#> (Intercept)            x  
#>      0.2727       0.1992  
#>
#> Degrees of Freedom: 34 Total (i.e. Null);  33 Residual
#> Null Deviance:	    85.01 
#> Residual Deviance: 32.24 	AIC: 144.7

#### separation warns
x <- 1:8; y <- as.numeric(x > 4); fit <- withCallingHandlers(glm(y ~ x, binomial), warning = function(w) { cat(conditionMessage(w), "\n"); invokeRestart("muffleWarning") })
round(fitted(fit)); cat(tryCatch(glm(x ~ y, binomial), error = conditionMessage), "\n")
#> glm.fit: fitted probabilities numerically 0 or 1 occurred 
#> 1 2 3 4 5 6 7 8 
#> 0 0 0 0 1 1 1 1 
#> y values must be 0 <= y <= 1 

#### family objects
set.seed(9); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$k <- rpois(n, exp(0.3 + 0.2 * d$x)); d$b <- rbinom(n, 1, plogis(d$x / 2 - 2.5))
f <- binomial(); f; f$linkinv(c(a = 0, b = 1)); f$variance(0.2); poisson()$dev.resids(c(0, 3), 2, 1); make.link("sqrt")$mu.eta(2)
own <- structure(list(linkfun = log2, linkinv = function(e) 2^e, mu.eta = function(e) log(2) * 2^e, valideta = function(e) TRUE, name = "log2"), class = "link-glm")
coef(glm(k ~ x, poisson(own), d))
#>
#> Family: binomial 
#> Link function: logit 
#>
#>         a         b 
#> 0.5000000 0.7310586 
#> [1] 0.16
#> [1] 4.0000000 0.4327906
#> [1] 4
#> (Intercept)           x 
#>    0.246463    0.319367 

#### an F test at a given dispersion keeps the degrees of freedom of the family
fit <- glm(mpg ~ qsec, data = mtcars)
round(anova(fit, dispersion = 100, test = "F")[2, "Pr(>F)"], 6)
round(vcov(fit, dispersion = c(1, 2)), 4)
#> [1] 0.170303
#>             (Intercept)    qsec
#> (Intercept)      3.2496 -0.1803
#> qsec            -0.3606  0.0202

#### digits are rounded to as they are given
fit <- glm(am ~ wt, binomial, mtcars)
print(fit, digits = 2:3)
print(summary(lm(mpg ~ wt, mtcars[1:12, ])), digits = 2.7)
#>
#> Call:  glm(formula = am ~ wt, family = binomial, data = mtcars)
#>
#> Coefficients:
#> (Intercept)           wt  
#>          12           -4  
#>
#> Degrees of Freedom: 31 Total (i.e. Null);  30 Residual
#> Null Deviance:	    43.0 43.2 
#> Residual Deviance: 19.0 19.2 	AIC: 23.0 23.2
#>
#> Call:
#> lm(formula = mpg ~ wt, data = mtcars[1:12, ])
#>
#> Residuals:
#>    Min     1Q Median     3Q    Max 
#>  -4.05  -1.04  -0.30   0.59   4.39 
#>
#> Coefficients:
#>             Estimate Std. Error t value Pr(>|t|)    
#> (Intercept)     34.0        4.8     7.1    3e-05 ***
#> wt              -4.4        1.5    -3.0     0.01 *  
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 2.24 on 10 degrees of freedom
#> Multiple R-squared:  0.47,	Adjusted R-squared:  0.42 
#> F-statistic: 8.9 on 1 and 10 DF,  p-value: 0.014
#>

#### each element of which picks one coefficient of a profile
fit <- glm(am ~ wt, binomial, mtcars)
round(profile(fit, -1, maxsteps = 2.5)$wt$z, 3)
for (e in expression(profile(fit, 0), profile(fit, TRUE), suppressMessages(confint(fit, c(FALSE, TRUE)))))
  print(inherits(try(eval(e), silent = TRUE), "try-error"))
#> [1] -0.911 -0.483  0.000  0.555  1.207
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE

#### profiles by the score test, and their trace
fit <- glm(mpg ~ wt, Gamma, mtcars)
round(profile(fit, "wt", test = "Rao")$wt$tau, 5)
round(suppressMessages(confint(glm(am ~ wt, binomial, mtcars), test = "Rao")), 5)
capture.output(shown <- confint(fit, 2, trace = TRUE), type = "message")
#>  [1] -3.29670 -2.74823 -2.19916 -1.64967 -1.09991 -0.54999  0.00000  0.54999
#>  [9]  1.09994  1.64983  2.19967  2.74947  3.29929
#>                2.5 %   97.5 %
#> (Intercept)  3.95749 20.61291
#> wt          -6.75321 -1.41266
#> [1] "Waiting for profiling to be done..." ""                                   
#> [3] "Parameter: wt down"                  ""                                   
#> [5] "Parameter: wt up"                   

#### a profile's reach counts aliased coefficients and rows without weight
round(profile(glm(mpg ~ wt + I(2 * wt), data = mtcars), 2)$wt$tau[1:3], 5)
round(suppressWarnings(profile(glm(mpg ~ wt, Gamma, mtcars, weights = rep(0:1, 16)), 2))$wt$tau[1:3], 5)
#> [1] -2.75639 -2.20511 -1.65383
#> [1] -3.29970 -2.74976 -2.19984

#### a dispersion that gives no table of coefficients is an error
fit <- glm(mpg ~ 1, data = mtcars)
for (dispersion in list(numeric(0), c(1, 2, 3), factor(1)))
  print(inherits(try(suppressWarnings(summary(fit, dispersion)), silent = TRUE), "try-error"))
inherits(try(glm.fit("2", 4), silent = TRUE), "try-error")
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
