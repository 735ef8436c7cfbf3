# Least squares and variance tables from first principles.
yield <- c(20.1, 21.5, 19.8, 22.0, 24.3, 25.1, 23.8, 26.0, 18.2, 17.9, 19.5, 18.8)
fert <- gl(3, 4, labels = c("control", "nitrogen", "potash"))
rain <- c(31, 35, 30, 38, 33, 36, 31, 40, 32, 30, 37, 34)
means <- tapply(yield, fert, mean); means
ss <- c(Between = sum(table(fert) * (means - mean(yield))^2), Within = sum((yield - means[fert])^2))
df <- c(nlevels(fert) - 1, length(yield) - nlevels(fert))
Fval <- (ss / df)[[1]] / (ss / df)[[2]]
tbl <- cbind(Df = df, `Sum Sq` = ss, `Mean Sq` = ss / df, F = c(Fval, NA), p = c(pf(Fval, df[1], df[2], lower.tail = FALSE), NA))
print(tbl, digits = 4, na.print = "")
hsd <- qtukey(0.95, 3, df[2]) * sqrt(tbl[2, 3] / 4)
cat("Tukey HSD:", round(hsd, 2), "\n")
abs(outer(means, means, "-")) > hsd
X <- cbind(Intercept = 1, sapply(levels(fert)[-1], `==`, fert), rain = rain - mean(rain))
decomposition <- qr(X)
beta <- qr.coef(decomposition, yield)
e <- qr.resid(decomposition, yield)
s2 <- sum(e^2) / (nrow(X) - decomposition$rank)
se <- sqrt(diag(s2 * solve(crossprod(X))))
coefs <- cbind(Estimate = beta, "Std. Error" = se, "t value" = beta / se, "Pr(>|t|)" = 2 * pt(-abs(beta / se), 8))
signif(coefs, 4)
ci <- beta + se %o% qt(c(lower = .025, upper = .975), 8)
round(ci, 2)
h <- rowSums(qr.Q(decomposition)^2)
round(e^2 * h / (4 * s2 * (1 - h)^2), 3)
cat("R-squared:", format(1 - var(e) / var(yield), digits = 4), "\n")
round(cor(sort(e), qnorm(ppoints(length(e)))), 4)
stars <- cut(coefs[, 4], c(0, .001, .01, .05, 1), c("***", "**", "*", ""))
paste(rownames(coefs), stars)
set.seed(1)
perm <- replicate(200, { g <- sample(fert); diff(range(tapply(yield, g, mean))) })
mean(perm >= diff(range(means)))
power <- function(n, d) pt(qt(.975, 2 * n - 2), 2 * n - 2, ncp = d * sqrt(n / 2), lower.tail = FALSE)
round(power(c(10, 20, 40), 0.8), 3)
round(svd(scale(X[, -1]))$d, 3)
by_group <- do.call(rbind, tapply(yield, fert, range)); colnames(by_group) <- c("min", "max")
by_group
summary(yield, digits = 3)
#>  control nitrogen   potash 
#>    20.85    24.80    18.60 
#>         Df Sum Sq Mean Sq     F         p
#> Between  2  78.81 39.4033 46.12 1.863e-05
#> Within   9   7.69  0.8544                
#> Tukey HSD: 1.82 
#>          control nitrogen potash
#> control    FALSE     TRUE   TRUE
#> nitrogen    TRUE    FALSE   TRUE
#> potash      TRUE     TRUE  FALSE
#>           Estimate Std. Error t value  Pr(>|t|)
#> Intercept  20.9600    0.06701  312.70 1.224e-17
#> nitrogen    3.5640    0.09633   36.99 3.128e-10
#> potash     -2.1860    0.09454  -23.12 1.301e-08
#> rain        0.2576    0.01253   20.56 3.279e-08
#>           lower upper
#> Intercept 20.80 21.11
#> nitrogen   3.34  3.79
#> potash    -2.40 -1.97
#> rain       0.23  0.29
#>  [1] 0.099 0.492 0.268 0.002 0.002 0.012 0.014 0.181 0.041 0.209 0.058 0.000
#> R-squared: 0.9983 
#> [1] 0.9555
#> [1] "Intercept ***" "nitrogen ***"  "potash ***"    "rain ***"     
#> [1] 0
#> [1] 0.395 0.693 0.942
#> [1] 4.225 3.124 2.322
#>           min  max
#> control  19.8 22.0
#> nitrogen 23.8 26.0
#> potash   17.9 19.5
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>    17.9    19.3    20.8    21.4    23.9    26.0 
