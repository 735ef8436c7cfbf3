# Quality control and reliability.
set.seed(1931)
x <- matrix(rnorm(100, mean = 50, sd = 0.4), ncol = 5)
x[16:20, ] <- x[16:20, ] + 0.6
xbar <- rowMeans(x); R <- apply(x, 1, function(r) diff(range(r)))
d2 <- integrate(function(z) 1 - pnorm(z)^5 - pnorm(-z)^5, -Inf, Inf)$value
sigma <- mean(R[1:15]) / d2
limits <- mean(xbar[1:15]) + c(LCL = -3, CL = 0, UCL = 3) * sigma / sqrt(5)
print(limits, digits = 5)
out <- which(xbar < limits["LCL"] | xbar > limits["UCL"])
if (length(out)) cat("Out of control:", paste(out, collapse = ", "), "\n") else cat("In control\n")
z <- (xbar - limits[["CL"]]) / (sigma / sqrt(5))
cusum <- Reduce(function(s, zi) max(0, s + zi - 0.5), z, 0, accumulate = TRUE)[-1]
match(TRUE, cusum > 4)
ewma <- filter(0.2 * z, 0.8, method = "recursive")
round(ewma[14:20], 2)
cat(sprintf("Cpk = %.2f, %s ppm\n", min(51.5 - mean(x), mean(x) - 48.5) / (3 * sigma),
            format(1e6 * pnorm(51.5, mean(x), sigma, lower.tail = FALSE), digits = 2)))
defective <- c(0.01, 0.02, 0.05, 0.1)
oc <- rbind(binomial = pbinom(2, 50, defective), poisson = ppois(2, 50 * defective), exact = phyper(2, 500 * defective, 500 * (1 - defective), 50))
colnames(oc) <- paste0(100 * defective, "%")
round(oc, 3)
causes <- sort(c(scratch = 41, dent = 12, colour = 27, other = 5), decreasing = TRUE)
rbind(causes, cumulative = round(100 * cumsum(causes) / sum(causes)))
life <- replicate(500, min(max(rweibull(2, 1.5, 1000)), rexp(1, 1 / 4000)))
summary(life)
1000 * gamma(1 + 1 / 1.5)
design <- sapply(1:3, function(j) rep(c(-1, 1), each = 2^(j - 1), length.out = 8)); colnames(design) <- LETTERS[1:3]
crossprod(design, c(60, 72, 54, 68, 52, 83, 45, 80))[, 1] / 4
#>    LCL     CL    UCL 
#> 49.356 50.016 50.677 
#> Out of control: 16, 17 
#> [1] 17
#> [1] 0.19 0.06 0.73 1.26 1.58 1.84 1.82
#> Cpk = 0.90, 3521 ppm
#>             1%    2%    5%   10%
#> binomial 0.986 0.922 0.541 0.112
#> poisson  0.986 0.920 0.544 0.125
#> exact    0.992 0.932 0.534 0.099
#>            scratch colour dent other
#> causes          41     27   12     5
#> cumulative      48     80   94   100
#>      Min.   1st Qu.    Median      Mean   3rd Qu.      Max. 
#>    0.8051  586.0114  946.0370 1000.5458 1336.7040 3120.1487 
#> [1] 902.7453
#>    A    B    C 
#> 23.0 -5.0  1.5 
