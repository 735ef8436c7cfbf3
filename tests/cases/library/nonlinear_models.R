#### saturation
conc <- c(0.02, 0.06, 0.11, 0.22, 0.56, 1.1); rate <- c(61, 102, 131, 155, 196, 204)
fit <- nls(rate ~ Vm * conc / (K + conc), start = list(Vm = 200, K = 0.05)); signif(coef(fit), 7); signif(coef(summary(fit)), 4); signif(confint(fit), 5)
predict(fit, list(conc = 2)); round(resid(fit), 3); AIC(fit); sigma(fit); fit$convInfo$finIter
#>           Vm            K 
#> 213.06680000   0.06473645 
#>     Estimate Std. Error t value  Pr(>|t|)
#> Vm 213.10000   7.129000  29.890 7.464e-06
#> K    0.06474   0.008539   7.581 1.623e-03
#>          2.5%      97.5%
#> Vm 193.590000 234.560000
#> K    0.043352   0.094109
#> [1] 206.3864
#> [1] 10.711 -0.488 -3.130 -9.625  5.012  2.776
#> attr(,"label")
#> [1] "Residuals"
#> [1] 45.41051
#> [1] 7.909017
#> [1] 6

#### printing and comparing
set.seed(2); n <- 36
d <- data.frame(x = runif(n, 1, 10), z = rnorm(n, 50, 10), g = gl(3, 12, labels = c("ctl", "low", "high")), s = rep(c("f", "m"), 18))
d$y <- 2 + 1.5 * d$x + 0.05 * d$z + 2 * (d$g == "high") + rnorm(n, sd = 2)
d$v <- 3 * exp(d$x / 4) + d$y / 4; fit <- nls(v ~ a * exp(b * x), d, start = c(a = 1, b = 0.3))
# The tolerance reached carries the rounding errors of a numerical gradient.
writeLines(grep("tolerance", capture.output(fit, summary(fit)), value = TRUE, invert = TRUE))
anova(fit, nls(v ~ a * exp(b * x) + c, d, start = c(a = 1, b = 0.3, c = 0))); signif(coef(nls(v ~ p[1] * x^p[2], d, list(p = c(1, 1)), weights = 1 / x)), 5)
#> Nonlinear regression model
#>   model: v ~ a * exp(b * x)
#>    data: d
#>      a      b 
#> 4.3574 0.2256 
#>  residual sum-of-squares: 11.72
#>
#> Number of iterations to convergence: 5 
#>
#> Formula: v ~ a * exp(b * x)
#>
#> Parameters:
#>   Estimate Std. Error t value Pr(>|t|)    
#> a 4.357366   0.089780   48.53   <2e-16 ***
#> b 0.225631   0.002487   90.72   <2e-16 ***
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 0.5871 on 34 degrees of freedom
#>
#> Number of iterations to convergence: 5 
#>
#> Analysis of Variance Table
#>
#> Model 1: v ~ a * exp(b * x)
#> Model 2: v ~ a * exp(b * x) + c
#>   Res.Df Res.Sum Sq Df   Sum Sq F value Pr(>F)
#> 1     34     11.719                           
#> 2     33     11.682  1 0.037591  0.1062 0.7466
#>     p1     p2 
#> 2.3283 1.1839 

#### failures
x <- 1:5; y <- c(2, 4, 5, 9, 10)
for (e in expression(nls(y ~ a * b * x, start = c(a = 1, b = 1)), nls(y ~ a * x^b, start = c(a = 1, b = 3), control = list(maxiter = 1)), nls(y ~ log(a) * x, start = c(a = 0))))
  cat(tryCatch(eval(e), error = conditionMessage), "\n")
#> singular gradient matrix at initial parameter estimates 
#> number of iterations exceeded maximum of 1 
#> Missing value or an infinity produced when evaluating the model 

#### profiles leave out parameters that the model lacks
fit <- nls(mpg ~ a + b / wt, mtcars, list(a = 1, b = 10))
names(profile(fit, c("b", "c")))
length(profile(fit, 3, delta.t = "unread"))
steps <- profile(fit, 1, delta.t = 2)$a
print(attributes(steps)[c("row.names", "parameters")], digits = 5)
nrow(profile(fit, 1, delta.t = 50)$a)
for (e in expression(profile(fit, 1, maxpts = 3), profile(fit, TRUE), profile(fit, 1.5)))
  print(inherits(try(eval(e), silent = TRUE), "try-error"))
#> [1] "b"
#> [1] 0
#> $row.names
#> [1] "1" "2" "3" "4" "5"
#>
#> $parameters
#> $parameters$par
#> [1] 1
#>
#> $parameters$std.err
#>      a 
#> 1.5364 
#>
#>
#> [1] 1
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE

#### the functions of a model move it
fit <- nls(mpg ~ a + b / wt, mtcars, list(a = 1, b = 10))
names(fit$m)
fit$m$setPars(c(4, 40))
coef(fit)
round(c(deviance(fit), fit$m$incr(), fit$m$conv()), 4)
fit$m$trace()
invisible(fit$m$setVarying("b"))
fit$m$getPars()
#>  [1] "resid"      "fitted"     "formula"    "deviance"   "lhs"       
#>  [6] "gradient"   "conv"       "incr"       "setVarying" "setPars"   
#> [11] "getPars"    "getAllPars" "getEnv"     "trace"      "Rmat"      
#> [16] "predict"   
#> [1] FALSE
#>  a  b 
#>  4 40 
#> [1] 427.1910   0.3863   5.8295   0.9222
#> 427.1910    (9.22e-01): par = (4 40)
#>  b 
#> 40 

#### the gradient of a curve is labelled by the names of each call
top <- 2; half <- 3; z <- 1i
SSmicmen(1:2, top, half)
SSmicmen(z, half, top)
SSmicmen(1:2, top, 3)
#> [1] 0.5 0.8
#> attr(,"gradient")
#>       top   half
#> [1,] 0.25 -0.125
#> [2,] 0.40 -0.160
#> [1] 0.6+1.2i
#> attr(,"gradient")
#>          half         top
#> [1,] 0.2+0.4i -0.48-0.36i
#> [1] 0.5 0.8
