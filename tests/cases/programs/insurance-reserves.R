# Chain ladder and aggregate losses.
paid <- rbind(c(1001, 1855, 2423, 2988, 3335), c(1113, 2103, 2774, 3422, NA), c(1265, 2433, 3233, NA, NA),
              c(1490, 2873, NA, NA, NA), c(1725, NA, NA, NA, NA))
dimnames(paid) <- list(origin = 2019:2023, dev = 1:5)
print(paid, na.print = "")
factors <- sapply(1:4, function(j) { ok <- !is.na(paid[, j + 1]); sum(paid[ok, j + 1]) / sum(paid[ok, j]) })
round(rev(cumprod(rev(factors))), 3)
full <- paid
for (j in 2:5) full[, j] <- ifelse(is.na(full[, j]), full[, j - 1] * factors[j - 1], full[, j])
latest <- apply(paid, 1, function(r) tail(na.omit(r), 1))
reserve <- full[, 5] - latest
print(format(round(c(reserve, Total = sum(reserve))), big.mark = ","), quote = FALSE)
incremental <- cbind(full[, 1], t(diff(t(full))))
future <- is.na(paid)
round(tapply(incremental[future], (row(paid) + col(paid))[future] + 2017, sum))

severity <- diff(pgamma(c(0, seq(0.5, 63.5)), shape = 2, scale = 2))
lambda <- 3
g <- exp(-lambda * (1 - severity[1]))
for (s in 1:63) g[s + 1] <- lambda / s * sum((1:s) * severity[2:(s + 1)] * g[s:1])
by_fft <- Re(fft(exp(lambda * (fft(c(severity, numeric(192))) - 1)), inverse = TRUE)) / 256
all.equal(g, by_fft[1:64], tolerance = 1e-6)
findInterval(c(0.5, 0.95, 0.995), cumsum(g))
set.seed(8)
counts <- rpois(2000, lambda)
losses <- vapply(counts, function(n) sum(rgamma(n, 2, scale = 2)), 0)
quantile(losses, c(0.5, 0.95, 0.995), names = FALSE)
layer <- function(x, attach, limit) pmin(pmax(x - attach, 0), limit)
sapply(c(10, 20, 30), function(a) mean(layer(losses, a, 10)))
table(pmin(counts, 6))
#>       dev
#> origin    1    2    3    4    5
#>   2019 1001 1855 2423 2988 3335
#>   2020 1113 2103 2774 3422     
#>   2021 1265 2433 3233          
#>   2022 1490 2873               
#>   2023 1725                    
#> [1] 3.455 1.816 1.377 1.116
#>  2019  2020  2021  2022  2023 Total 
#>     0   397 1,218 2,344 4,235 8,194 
#> 2024 2025 2026 2027 
#> 3626 2395 1553  620 
#> [1] TRUE
#> [1] 11 28 41
#> [1] 10.37335 27.72968 39.04755
#> [1] 3.2716985 0.8688290 0.1433996
#>
#>   0   1   2   3   4   5   6 
#> 105 301 457 431 334 198 174 
