#### a fit stands for its formula and its data
d <- transform(mtcars, cyl = factor(cyl)); fit <- lm(mpg ~ cyl, d, weights = wt, subset = hp > 70)
summary(aov(fit)); round(TukeyHSD(aov(fit))$cyl, 4); coef(lm(fit, data = d[1:12, ])); dim(model.frame(fit, data = d[1:20, ]))
#>             Df Sum Sq Mean Sq F value  Pr(>F)    
#> cyl          2 1035.4   517.7   23.28 2.4e-06 ***
#> Residuals   24  533.7    22.2                    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>        diff      lwr     upr  p adj
#> 6-4 -3.9372  -7.5446 -0.3299 0.0306
#> 8-4 -8.7766 -11.9405 -5.6127 0.0000
#> 8-6 -4.8394  -7.8409 -1.8378 0.0014
#> (Intercept)        cyl6        cyl8 
#>   22.800000   -3.162100   -6.362545 
#> [1] 16  3

#### step keeps what it is asked to, and scopes
step(lm(mpg ~ wt + hp + drat + disp, mtcars), trace = 0, keep = function(m, aic) c(size = length(coef(m)), aic = aic))$keep
add.scope(y ~ a, y ~ a * b * c); drop.scope(y ~ a * b + c, y ~ c); is.empty.model(y ~ 0); DF2formula(iris[1:3])
#>          [,1]     [,2]     [,3]
#> size  5.00000  4.00000  3.00000
#> aic  65.77159 63.91902 63.84027
#> [1] "b" "c"
#> [1] "a:b"
#> [1] TRUE
#> Sepal.Length ~ Sepal.Width + Petal.Length

#### measures of influence use the parts that they are given
fit <- lm(Ozone ~ Wind, airquality[1:9, ], na.action = na.exclude); parts <- lm.influence(fit); parts$hat <- parts$hat / 2
rstandard(fit, parts); rstandard(fit, sd = 2); cooks.distance(fit, parts); dffits(fit, parts); dfbetas(fit, parts)[1:2, ]
simulate(fit, seed = 1)
#>           1           2           3           4           5           6 
#>  1.12438519  0.61089040 -1.28767005 -0.80603687          NA  1.34810741 
#>           7           8           9 
#> -0.93209999 -0.09528503  0.12827427 
#>          1          2          3          4          5          6          7 
#>  5.0466645  2.6959656 -5.4307529 -3.4005943         NA  5.7956734 -4.0581967 
#>          8          9 
#> -0.4044531  0.7103124 
#>            1            2            3            4            5            6 
#> 0.1118002940 0.0277227533 0.0561568372 0.0222054928           NA 0.0934113190 
#>            7            8            9 
#> 0.0543878989 0.0003614888 0.0037779744 
#>           1           2           3           4           5           6 
#>  0.50044217  0.22326194 -0.36472996 -0.20463708          NA  0.48480282 
#>           7           8           9 
#> -0.32958621 -0.02456570  0.07955323 
#>   (Intercept)       Wind
#> 1   0.7972895 -0.6571287
#> 2   0.3336978 -0.2665978
#>      sim_1
#> 1 27.45672
#> 2 32.85329
#> 3 15.34347
#> 4 37.34361
#> 5       NA
#> 6 10.86267
#> 7 34.12630
#> 8 25.76002
#> 9 11.82451

#### prediction intervals of a weighted fit
fit <- lm(mpg ~ wt, mtcars, weights = 1 / hp)
predict(fit, mtcars[1:2, ], interval = "prediction", weights = ~ 1 / hp)
tryCatch(predict(fit, mtcars[1:2, ], interval = "prediction"), warning = conditionMessage)
tryCatch(lm(mpg ~ wt, mtcars, family = binomial), warning = function(w) "disregarded")
#>                    fit      lwr      upr
#> Mazda RX4     24.13765 17.94291 30.33239
#> Mazda RX4 Wag 22.62403 16.43803 28.81003
#> [1] "Assuming constant prediction variance even though model fit is weighted\n"
#> [1] "disregarded"

#### helpers for model frames
frame <- model.frame(mpg ~ log(wt) + factor(am), mtcars[3:5, ], weights = hp)
model.extract(frame, weights); .getXlevels(terms(frame), frame); get_all_vars(mpg ~ log(wt), mtcars[1:2, ], w = hp)
dim(expand.model.frame(lm(Ozone ~ Wind, airquality), ~Solar.R, na.expand = TRUE))
centred <- function(x, at = mean(x)) structure(x - at, at = at, class = "centred")
makepredictcall.centred <- function(var, call) { call$at <- attr(var, "at"); call }
predict(lm(mpg ~ centred(wt), mtcars), data.frame(wt = 3)); predict(lm(mpg ~ stats::poly(wt, 2), mtcars), data.frame(wt = 3))
#>        Datsun 710    Hornet 4 Drive Hornet Sportabout 
#>                93               110               175 
#> $`factor(am)`
#> [1] "0" "1"
#>
#>               mpg    wt   w
#> Mazda RX4      21 2.620 110
#> Mazda RX4 Wag  21 2.875 110
#> [1] 116   3
#>        1 
#> 21.25171 
#>        1 
#> 20.32958 

#### projections, contrasts and bare fits
fit <- aov(yield ~ block + K, npk); head(proj(fit), 2); attr(proj(fit), "df"); se.contrast(fit, list(npk$K == 0, npk$K == 1))
.lm.fit(cbind(1, 2, 1:3), c(1, 3, 2))[c("coefficients", "pivot", "pivoted")]; alias(lm(mpg ~ wt, mtcars), partial = TRUE)
#>   (Intercept) block         K Residuals
#> 1      54.875 -0.85 -1.991667 -2.533333
#> 2      54.875 -0.85  1.991667  6.783333
#> (Intercept)       block           K   Residuals 
#>           1           5           1          17 
#> [1] 2.071914
#> $coefficients
#> [1] 1.0 0.5 0.0
#>
#> $pivot
#> [1] 1 3 2
#>
#> $pivoted
#> [1] TRUE
#>
#> Model :
#> mpg ~ wt
#>
#> Partial :
#>             (Intercept)         wt
#> (Intercept)           0 -0.9580005
#> wt                    0  0.0000000
#>

#### aliases are shown as fractions
alias(aov(yield ~ block + N * P * K, npk))
#> Model :
#> yield ~ block + N * P * K
#>
#> Complete :
#>          (Intercept) block2 block3 block4 block5 block6 N1   P1   K1   N1:P1
#> N1:P1:K1    0         1/4    1/4    1/4      0      0   -1/4 -1/4 -1/4  1/2 
#>          N1:K1 P1:K1
#> N1:P1:K1  1/2   1/2 
#>

#### repeated measures as several responses
set.seed(1); w <- matrix(rnorm(48), 12) + rep(1:4 / 3, each = 12); g <- gl(2, 6); fit <- lm(w ~ g)
anova(fit, X = ~1, test = "Spherical"); anova(fit, lm(w ~ 1), T = diff(diag(4)), test = "Wilks")
mauchly.test(fit); mauchly.test(SSD(fit), M = ~ a + b, X = ~1, idata = expand.grid(a = 1:2, b = 1:2))$p.value
#> Analysis of Variance Table
#>
#>
#> Contrasts orthogonal to
#> ~1
#>
#> Greenhouse-Geisser epsilon: 0.7683
#> Huynh-Feldt epsilon:        1.0116
#>
#>             Df      F num Df den Df  Pr(>F)  G-G Pr  H-F Pr
#> (Intercept)  1 2.2853      3     30 0.09900 0.11818 0.09900
#> g            1 0.2316      3     30 0.87363 0.82431 0.87363
#> Residuals   10                                             
#> Analysis of Variance Table
#>
#> Model 1: w ~ g
#> Model 2: w ~ 1
#>
#> Contrast matrix
#> -1  1  0  0
#>  0 -1  1  0
#>  0  0 -1  1
#>   Res.Df Df Gen.var.   Wilks approx F num Df den Df Pr(>F)
#> 1     10      1.1164                                      
#> 2     11  1   1.0659 0.86306  0.42311      3      8 0.7417
#>
#> 	Mauchly's test of sphericity
#>
#> data:  SSD matrix from lm(formula = w ~ g)
#> W = 0.30831, p-value = 0.3674
#>
#> [1] 0.4458254

#### profiles
traced <- profile(glm(am ~ wt, binomial, mtcars)); traced$wt; confint(traced)
traced <- profile(nls(mpg ~ a * exp(b * wt), mtcars, list(a = 40, b = -0.3))); round(traced$a$tau, 3); round(confint(traced), 3)
#>             z par.vals.(Intercept) par.vals.wt
#> 1  -2.8135129            30.606412   -9.943909
#> 2  -2.5505764            28.275513   -9.203917
#> 3  -2.2705237            25.947449   -8.463924
#> 4  -1.9705967            23.622109   -7.723932
#> 5  -1.6472830            21.299353   -6.983939
#> 6  -1.2959979            18.979142   -6.243947
#> 7  -0.9105949            16.661756   -5.503955
#> 8  -0.4825979            14.348137   -4.763962
#> 9   0.0000000            12.040370   -4.023970
#> 10  0.5545862             9.742210   -3.283978
#> 11  1.2067051             7.459086   -2.543985
#> 12  1.9943521             5.195500   -1.803993
#> 13  2.9762420             2.943087   -1.064000
#>                 2.5 %    97.5 %
#> (Intercept)  5.218050 23.630730
#> wt          -7.699319 -1.834914
#>  [1] -2.839 -2.267 -1.695 -1.124 -0.552  0.000  0.532  1.063  1.593  2.124
#> [11]  2.654  3.185
#>    2.5%  97.5%
#> a 42.33 58.080
#> b -0.35 -0.239

#### partly linear and self-starting curves
fit <- nls(mpg ~ cbind(1, exp(b * wt)), mtcars, list(b = -0.3), algorithm = "plinear")
signif(coef(summary(fit)), 4); round(predict(fit, list(wt = 3)), 3)
curve <- selfStart(~ a * x^b, function(mCall, data, LHS, ...) setNames(c(30, -1), mCall[c("a", "b")]), c("a", "b"))
fit <- nls(mpg ~ curve(wt, p, q), mtcars); signif(coef(fit), 5); signif(fit$m$Rmat(), 4); sortedXyData("cyl", "mpg", mtcars)
a <- 2; round(attr(numericDeriv(quote(a^(1:3)), "a"), "gradient"), 4)
#>       Estimate Std. Error t value  Pr(>|t|)
#> b      -0.4412     0.1572  -2.806 8.871e-03
#> .lin1   6.7800     4.8170   1.407 1.699e-01
#> .lin2  50.5600     6.6490   7.604 2.206e-08
#> [1] 20.237
#>        p        q 
#> 47.09400 -0.78622 
#>           a       b
#> [1,] -2.496 -112.30
#> [2,]  0.000  -39.16
#>   x        y
#> 1 4 26.66364
#> 2 6 19.74286
#> 3 8 15.10000
#>      [,1]
#> [1,]    1
#> [2,]    4
#> [3,]   12

#### a power link, and the legend of stars in other notations
fit <- glm(mpg ~ wt, quasi(power(1 / 3), "mu"), mtcars); fit$family; coef(fit)
options(OutDec = ",", useFancyQuotes = FALSE); anova(lm(mpg ~ wt, mtcars))
#>
#> Family: quasi 
#> Link function: mu^0.333 
#>
#> (Intercept)          wt 
#>   3.4920325  -0.2468043 
#> Analysis of Variance Table
#>
#> Response: mpg
#>           Df Sum Sq Mean Sq F value    Pr(>F)    
#> wt         1 847,73  847,73  91,375 1,294e-10 ***
#> Residuals 30 278,32    9,28                      
#> ---
#> Signif. codes:  0 '***' 0,001 '**' 0,01 '*' 0,05 '.' 0,1 ' ' 1

#### polynomials keep names, and print with their rounding residues
poly(c(a = 1, b = 2, c = 3), simple = TRUE)
dim(poly(table(c(1, 1, 2, 2), c(1, 2, 1, 1))))
#>               1
#> a -7.071068e-01
#> b -7.850462e-17
#> c  7.071068e-01
#> [1] 2 2

#### the environment of a formula is read only where it has none
attributes(formula("a ~ b", NULL))
formula(lm(mpg ~ wt, mtcars), env = 1)
inherits(try(reformulate("a", c("y", "z")), silent = TRUE), "try-error")
#> $class
#> [1] "formula"
#>
#> mpg ~ wt
#> [1] TRUE

#### a missing row of a model frame is named NA
row.names(model.frame(mpg ~ wt, data.frame(mpg = 1:2, wt = 3:4), subset = c(NA, 1), na.action = na.pass))
#> [1] "NA" "1" 

#### str cuts a long log-likelihood
str(structure(1:5 + 0.5, class = "logLik", df = 2), vec.len = 2)
#> Class 'logLik' : 1.5, 2.5, ... (df=2)

#### residuals and fitted values keep the attributes of the response
round(residuals(lm(scale(y) ~ x, list(x = 1:3, y = c(1, 4, 5)))), 3)
round(lm.fit(cbind(1, 1:3), ts(c(1, 4, 5), start = 2001))$fitted.values, 3)
units(residuals(lm(y ~ x, list(x = 1:3, y = as.difftime(c(1, 4, 5), units = "mins")))))
attributes(residuals(lm(y ~ x, list(x = 1:3, y = ts(c(1, 4, 5))))))
#>     1     2     3 
#> -0.16  0.32 -0.16 
#> attr(,"scaled:center")
#> [1] 3.333333
#> attr(,"scaled:scale")
#> [1] 2.081666
#> Time Series:
#> Start = 2001 
#> End = 2003 
#> Frequency = 1 
#> [1] 1.333 3.333 5.333
#> [1] "mins"
#> $names
#> [1] "1" "2" "3"
#>

#### the options of print reach the tables of an analysis of variance
print(model.tables(aov(yield ~ P * N, npk)), 2, quote = TRUE)
print(model.tables(aov(mpg ~ factor(cyl), mtcars)), 2, print.gap = 4)
#> Tables of effects
#>
#>  P 
#> P
#>       0       1 
#> " 0.59" "-0.59" 
#>
#>  N 
#> N
#>       0       1 
#> "-2.81" " 2.81" 
#>
#>  P:N 
#>    N
#> P   0       1      
#>   0 "-0.94" " 0.94"
#>   1 " 0.94" "-0.94"
#> Tables of effects
#>
#>  factor(cyl) 
#>           4        6     8
#>         6.6    -0.35    -5
#> rep    11.0     7.00    14

#### polynomials in the columns of a matrix have no row names, and take no further variable
m <- matrix(c(1, 2, 3, 5), 2, dimnames = list(c("a", "b"), NULL))
rownames(poly(m, raw = TRUE))
inherits(try(poly(m, c(1, 2)), silent = TRUE), "try-error")
#> NULL
#> [1] TRUE

#### a number of contrasts, even NULL, makes C store a matrix
attr(C(gl(3, 1), how.many = NULL), "contrasts")
#>   2 3
#> 1 0 0
#> 2 1 0
#> 3 0 1

#### a dot that an update leaves in a formula is an error
tryCatch(update(y ~ ., ~ . + b), error = conditionMessage)
#> [1] "'.' in formula and no 'data' argument"

#### get_all_vars recycles further variables and spreads data frames
get_all_vars(a ~ b, data.frame(a = 1:4, b = 4:1), z = 1:2, data.frame(p = 5:8, q = "u"))
#>   a b z p q
#> 1 1 4 1 5 u
#> 2 2 3 2 6 u
#> 3 3 2 1 7 u
#> 4 4 1 2 8 u

#### leverages stay exact far from the origin
sprintf("%.13f", hat(1.7e9 + c(0, 3600)))
#> [1] "1.0000000000000" "1.0000000000000"

#### lm.fit takes an offset for each response
round(lm.fit(cbind(1, 1:3), cbind(c(1, 3, 2), c(2, 2, 7)), offset = cbind(1:3, c(0, 1, 0)))$coefficients, 6)
#>    [,1]      [,2]
#> x1  1.0 -1.666667
#> x2 -0.5  2.500000

#### the interval of an aliased coefficient alone is a logical NA
typeof(suppressMessages(confint(glm(mpg ~ wt + I(2 * wt), data = mtcars), 3)))
#> [1] "logical"

#### distances with infinite coordinates
points <- rbind(c(0, 1, Inf), c(1, 2, 1))
c(dist(points, "canberra"), suppressWarnings(dist(points, "binary")))
#> [1] 2.333333 0.500000

#### a confounded term has no table of means
names(model.tables(aov(yield ~ block + N * P * K, npk))$tables)
#> [1] "block" "N"     "P"     "K"     "N:P"   "N:K"   "P:K"  

#### several responses keep the titles of their axes
y <- matrix(c(1, 2, 4, 3, 5, 9), 3, dimnames = list(subject = 1:3, test = 1:2))
names(dimnames(resid(lm(y ~ 1))))
SSD(lm(y ~ 1))$SSD
#> [1] "subject" "test"   
#>     test
#> test        1         2
#>    1 4.666667  9.333333
#>    2 9.333333 18.666667

#### data sets that go with others
coef(lm(stack.loss ~ stack.x))
c(cor(BJsales, BJsales.lead), euro[["DEM"]])
#>       (Intercept)   stack.xAir.Flow stack.xWater.Temp stack.xAcid.Conc. 
#>       -39.9196744         0.7156402         1.2952861        -0.1521225 
#> [1] 0.9513028 1.9558300

#### a family that says nothing of its dispersion gets no test
fit <- glm(carb ~ wt, poisson, mtcars)
fit$family$dispersion <- NULL
names(anova(fit))
#> [1] "Df"         "Deviance"   "Resid. Df"  "Resid. Dev"

#### nls takes residuals against zero
round(coef(nls(0 ~ mpg - a - b / wt, mtcars, list(a = 1, b = 1))), 4)
#>       a       b 
#>  4.3863 45.8295 

#### a fit's call has the arguments that dots stood for
(function(...) loess(mpg ~ wt, mtcars, ...))(span = 0.9)$call
(function(...) attr(dist(1:3, ...), "call"))()
#> loess(formula = mpg ~ wt, data = mtcars, span = 0.9)
#> dist(x = 1:3)

#### a kernel smooths complex numbers
round(kernapply(c(1 + 2i, 3, 5i, 2, 1 - 1i), kernel("daniell", 1), circular = TRUE), 6)
#> [1] 1.666667+0.333333i 1.333333+2.333333i 1.666667+1.666667i 1.000000+1.333333i
#> [5] 1.333333+0.333333i

#### a split applies in the stratum that has its term
summary(aov(yield ~ block + N + Error(P), npk), split = list(block = list(first = 1, rest = 2:5)))[[2]]
#>                Df Sum Sq Mean Sq F value  Pr(>F)   
#> block           5  343.3   68.66   3.275 0.03166 * 
#>   block: first  1   31.8   31.83   1.518 0.23567   
#>   block: rest   4  311.5   77.87   3.715 0.02534 * 
#> N               1  189.3  189.28   9.030 0.00839 **
#> Residuals      16  335.4   20.96                   
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1

#### an analysis of deviance takes its dispersion from summary
summary.known <- function(object, ...) summary.glm(object, dispersion = 4)
fit <- glm(mpg ~ wt, data = mtcars)
class(fit) <- c("known", class(fit))
signif(log(anova(fit, test = "Chisq")[2, "Pr(>Chi)"]), 6)
#> [1] -108.874
