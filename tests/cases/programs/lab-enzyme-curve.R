# A base R analysis in the style of a course lab: enzyme curve.
treated <- subset(Puromycin, state == "treated")
fit <- nls(rate ~ Vm * conc / (K + conc), data = treated, start = list(Vm = 200, K = 0.05))
round(summary(fit)$coefficients[, 1:3], 3)
round(predict(fit, list(conc = c(.1, .5))), 2)
sse <- function(p) sum((treated$rate - p[1] * treated$conc / (p[2] + treated$conc))^2)
o <- optim(c(200, .1), sse)
round(o$par, 2)
n <- nlm(sse, c(200, .1))
round(n$estimate, 2)
p2 <- lm(rate ~ poly(conc, 2), treated)
round(coef(p2), 2)
approx(treated$conc, treated$rate, xout = .3, ties = mean)$y
sp <- smooth.spline(cars$speed, cars$dist, df = 4)
round(predict(sp, c(10, 20))$y, 1)
pdf(NULL)
plot(rate ~ conc, Puromycin, pch = as.integer(state), log = "x")
lines(lowess(treated$conc, treated$rate))
legend("bottomright", levels(Puromycin$state), pch = 1:2, bty = "n")
invisible(dev.off())
#>    Estimate Std. Error t value
#> Vm  212.684      6.947  30.615
#> K     0.064      0.008   7.743
#> [1] 129.59 188.51
#> [1] 212.68   0.06
#> [1] 212.68   0.06
#>    (Intercept) poly(conc, 2)1 poly(conc, 2)2 
#>         141.58         145.99         -81.81 
#> [1] 165.0294
#> [1] 22.1 58.7

