# Kaplan-Meier, the log-rank test and a Weibull likelihood.
time <- c(6, 6, 6, 7, 10, 13, 16, 22, 23, 6, 9, 10, 11, 17, 19, 20, 25, 32, 32, 34, 35,
          1, 1, 2, 2, 3, 4, 4, 5, 5, 8, 8, 8, 8, 11, 11, 12, 12, 15, 17, 22, 23)
event <- rep(c(TRUE, FALSE, TRUE), c(9, 12, 21))
arm <- rep(c("drug", "placebo"), each = 21)
cat(strwrap(paste0(time, ifelse(event, "", "+"), collapse = " "), 60), sep = "\n")

km <- function(time, event) {
  t <- sort(unique(time[event]))
  n <- colSums(outer(time, t, ">=")); d <- as.vector(table(time[event]))
  surv <- cumprod(1 - d / n)
  cbind(time = t, n.risk = n, n.event = d, surv, std.err = surv * sqrt(cumsum(d / (n * (n - d)))))
}
fits <- Map(km, split(time, arm), split(event, arm))
lapply(fits, function(f) round(tail(f, 3), 3))
sapply(fits, function(f) f[f[, "surv"] <= 0.5, "time"][1])
S <- stepfun(fits$drug[, "time"], c(1, fits$drug[, "surv"]))
S(c(0, 10, 30))
knots(S)

terms <- sapply(sort(unique(time[event])), function(t) {
  risk <- time >= t; dead <- time == t & event
  n <- sum(risk); d <- sum(dead); share <- mean(arm[risk] == "drug")
  c(O = sum(dead & arm == "drug"), E = d * share, V = d * share * (1 - share) * (n - d) / max(n - 1, 1))
})
total <- as.list(rowSums(terms))
chisq <- with(total, (O - E)^2 / V)
cat(sprintf("Chisq = %.1f on 1 degree of freedom, p = %.2e\n", chisq, 1 - pchisq(chisq, 1)))

negloglik <- function(par, x) {
  shape <- exp(par["logshape"]); scale <- exp(par["b0"] + par["b1"] * x)
  -sum(ifelse(event, dweibull(time, shape, scale, log = TRUE), pweibull(time, shape, scale, lower.tail = FALSE, log.p = TRUE)))
}
mle <- optim(c(logshape = 0, b0 = 2, b1 = 0), negloglik, x = arm == "drug", method = "BFGS", hessian = TRUE)
se <- sqrt(diag(solve(mle$hessian)))
round(cbind(estimate = mle$par, se, z = mle$par / se), 2)
cat("AIC:", round(2 * mle$value + 2 * length(mle$par), 1), "\n")
#> 6 6 6 7 10 13 16 22 23 6+ 9+ 10+ 11+ 17+ 19+ 20+ 25+ 32+
#> 32+ 34+ 35+ 1 1 2 2 3 4 4 5 5 8 8 8 8 11 11 12 12 15 17 22
#> 23
#> $drug
#>      time n.risk n.event  surv std.err
#> [5,]   16     11       1 0.627   0.114
#> [6,]   22      7       1 0.538   0.128
#> [7,]   23      6       1 0.448   0.135
#>
#> $placebo
#>       time n.risk n.event  surv std.err
#> [10,]   17      3       1 0.095   0.064
#> [11,]   22      2       1 0.048   0.046
#> [12,]   23      1       1 0.000     NaN
#>
#> drug.time   placebo 
#>        23         8 
#> [1] 1.0000000 0.7529412 0.4481793
#> [1]  6  7 10 13 16 22 23
#> Chisq = 16.8 on 1 degree of freedom, p = 4.17e-05
#>          estimate   se     z
#> logshape     0.31 0.15  2.12
#> b0           2.25 0.17 13.55
#> b1           1.27 0.31  4.08
#> AIC: 219.2 
