# Sampling distributions, intervals and tests by hand.
set.seed(2718)
populations <- list(
  uniform = function(n) runif(n),
  exponential = function(n) rexp(n, rate = 2),
  bernoulli = function(n) rbinom(n, 1, 0.1),
  weibull = function(n) rweibull(n, shape = 0.8)
)
skewness <- function(x) mean((x - mean(x))^3) / sd(x)^3
sizes <- c(2, 10, 50)
skew <- sapply(populations, function(draw) sapply(sizes, function(n) skewness(rowMeans(matrix(draw(300 * n), ncol = n)))))
dimnames(skew) <- list(n = sizes, population = names(populations))
print(round(skew, 2))

interval <- function(x, level = 0.95) mean(x) + c(-1, 1) * qt(1 - (1 - level) / 2, length(x) - 1) * sd(x) / sqrt(length(x))
covered <- replicate(300, { ci <- interval(rexp(10)); ci[1] <= 1 && 1 <= ci[2] })
cat("Coverage of the t interval: ", format(100 * mean(covered), digits = 3), "%\n", sep = "")

before <- c(72, 68, 75, 80, 66, 71, 77, 69, 74, 79)
after <- c(70, 69, 71, 74, 65, 66, 77, 62, 71, 70)
d <- before - after
t_stat <- mean(d) / (sd(d) / sqrt(length(d)))
result <- list(statistic = c(t = t_stat), df = length(d) - 1, p.value = 2 * pt(-abs(t_stat), length(d) - 1), conf.int = structure(interval(d), conf.level = 0.95))
result
nonzero <- d[d != 0]
V <- sum(rank(abs(nonzero))[nonzero > 0])
signs <- sapply(0:(2^9 - 1), function(i) bitwAnd(i, 2^(0:8)) > 0)
cat("V =", V, " exact p =", mean(colSums(signs * rank(abs(nonzero))) >= V), "\n")
cat("sign test p =", pbinom(sum(nonzero < 0), length(nonzero), 0.5), "\n")
mode_of <- function(x) { u <- unique(x); u[which.max(tabulate(match(x, u)))] }
c(mean = mean(d), trimmed = mean(d, trim = 0.1), median = median(d), mode = mode_of(d), mad = mad(d), cv = sd(d) / mean(d))
z <- (before - mean(before)) / sd(before)
max(abs(pnorm(sort(z)) - (1:10) / 10))
freq <- table(cut(before, seq(65, 80, 5), dig.lab = 2))
cbind(Freq = freq, Cumul = cumsum(freq), Relative = prop.table(freq))
crit <- outer(c(5, 10, 30, Inf), c(.9, .95, .99), function(df, p) qt(p, df))
dimnames(crit) <- list(df = c(5, 10, 30, Inf), p = c("90%", "95%", "99%"))
print(crit, digits = 4)
jack <- vapply(seq_along(d), function(i) var(d[-i]), numeric(1))
message("jackknife done")
sqrt(0.9 * sum((jack - mean(jack))^2))
#>     population
#> n    uniform exponential bernoulli weibull
#>   2    -0.09        1.41      1.96    2.17
#>   10    0.11        0.45      0.76    0.67
#>   50    0.12        0.13      0.49    0.21
#> Coverage of the t interval: 90%
#> $statistic
#>        t 
#> 3.552939 
#>
#> $df
#> [1] 9
#>
#> $p.value
#> [1] 0.006187332
#>
#> $conf.int
#> [1] 1.307879 5.892121
#> attr(,"conf.level")
#> [1] 0.95
#>
#> V = 43.5  exact p = 0.005859375 
#> sign test p = 0.01953125 
#>      mean   trimmed    median      mode       mad        cv 
#> 3.6000000 3.5000000 3.5000000 2.0000000 3.7065000 0.8900455 
#> [1] 0.1072456
#>         Freq Cumul Relative
#> (65,70]    3     3      0.3
#> (70,75]    4     7      0.4
#> (75,80]    3    10      0.3
#>      p
#> df      90%   95%   99%
#>   5   1.476 2.015 3.365
#>   10  1.372 1.812 2.764
#>   30  1.310 1.697 2.457
#>   Inf 1.282 1.645 2.326
#> [1] 3.808105
