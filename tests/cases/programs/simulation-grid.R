# Runs a small simulation study over a grid of settings and tabulates bias and coverage.
set.seed(2023)
grid <- expand.grid(n = c(10, 50), dist = c("normal", "exp"), trim = c(0, 0.2), stringsAsFactors = FALSE)
one <- function(n, dist, trim) {
  x <- switch(dist, normal = rnorm(n, 1), exp = rexp(n))
  est <- mean(x, trim = trim); se <- sd(x) / sqrt(n)
  data.frame(est, se, covered = abs(est - 1) < 1.96 * se)
}
runs <- lapply(seq_len(nrow(grid)), function(i) {
  reps <- do.call(rbind, replicate(20, do.call(one, grid[i, ]), simplify = FALSE))
  cbind(grid[i, ], rep = seq_len(nrow(reps)), reps, row.names = NULL)
})
res <- do.call("rbind", runs)
str(res)
out <- aggregate(cbind(bias = est - 1, covered) ~ n + dist + trim, data = res, mean)
format(out, digits = 2)
round(ftable(xtabs(covered ~ dist + trim + n, out)), 2)
grid$mse <- mapply(function(n, d, t) mean((res$est[res$n == n & res$dist == d & res$trim == t] - 1)^2), grid$n, grid$dist, grid$trim)
grid[which.min(grid$mse), ]
results <- data.frame(matrix(NA, nrow = 3, ncol = 3))
colnames(results) <- c("size", "mean", "label")
for (i in 1:3) { results[i, 1] <- 10^i; results[i, "mean"] <- mean(rnorm(10^i)); results$label[i] <- LETTERS[i] }
results
log <- NULL
for (s in 1:3) log <- rbind(log, data.frame(s = s, t(quantile(runif(20), c(.1, .9)))))
log
with(res, by(est, list(dist = dist, n = n), function(e) round(sd(e), 3)))
summary(as.data.frame(t(replicate(30, range(rnorm(5))))))
#> 'data.frame':	160 obs. of  7 variables:
#>  $ n      : num  10 10 10 10 10 10 10 10 10 10 ...
#>  $ dist   : chr  "normal" "normal" "normal" "normal" ...
#>  $ trim   : num  0 0 0 0 0 0 0 0 0 0 ...
#>  $ rep    : int  1 2 3 4 5 6 7 8 9 10 ...
#>  $ est    : num  0.655 1.375 1.122 1.156 1.661 ...
#>  $ se     : num  0.282 0.155 0.424 0.241 0.218 ...
#>  $ covered: logi  TRUE FALSE TRUE TRUE FALSE TRUE ...
#>    n   dist trim    bias covered
#> 1 10    exp  0.0  0.0366    0.95
#> 2 50    exp  0.0  0.0075    0.90
#> 3 10 normal  0.0  0.1379    0.85
#> 4 50 normal  0.0 -0.0613    0.95
#> 5 10    exp  0.2 -0.1174    0.80
#> 6 50    exp  0.2 -0.2909    0.45
#> 7 10 normal  0.2 -0.0364    1.00
#> 8 50 normal  0.2 -0.0243    0.95
#>             n   10   50
#> dist   trim            
#> exp    0      0.95 0.90
#>        0.2    0.80 0.45
#> normal 0      0.85 0.95
#>        0.2    1.00 0.95
#>    n   dist trim        mse
#> 2 50 normal    0 0.01653072
#>   size        mean label
#> 1   10  0.04553443     A
#> 2  100 -0.11775777     B
#> 3 1000 -0.03752301     C
#>   s      X10.      X90.
#> 1 1 0.1603005 0.8945567
#> 2 2 0.4080648 0.8394293
#> 3 3 0.2372340 0.8444319
#> dist: exp
#> n: 10
#> [1] 0.348
#> ------------------------------------------------------------ 
#> dist: normal
#> n: 10
#> [1] 0.344
#> ------------------------------------------------------------ 
#> dist: exp
#> n: 50
#> [1] 0.201
#> ------------------------------------------------------------ 
#> dist: normal
#> n: 50
#> [1] 0.143
#>        V1                V2            
#>  Min.   :-2.4386   Min.   :-2.900e-07  
#>  1st Qu.:-1.4410   1st Qu.: 5.756e-01  
#>  Median :-1.1822   Median : 1.088e+00  
#>  Mean   :-1.1809   Mean   : 1.070e+00  
#>  3rd Qu.:-0.8015   3rd Qu.: 1.460e+00  
#>  Max.   : 0.5500   Max.   : 2.540e+00  
