# Mean-variance portfolios and risk.
set.seed(2024)
assets <- c("Bonds", "Equity", "Gold", "Property")
mu <- c(0.03, 0.08, 0.04, 0.06); vol <- c(0.05, 0.18, 0.15, 0.12)
rho <- diag(4)
rho[lower.tri(rho)] <- c(0.1, 0.2, 0.15, -0.1, 0.6, 0.05)
rho <- rho + t(rho) - diag(diag(rho))
Sigma <- diag(vol) %*% rho %*% diag(vol)
dimnames(Sigma) <- list(assets, assets)
n <- 750
R <- matrix(rnorm(n * 4), n) %*% chol(Sigma / 252) + rep(mu / 252, each = n)
print(round(cor(R), 2))
print(round(cov2cor(Sigma), 2))
print(summary(R))
ones <- rep(1, 4)
w_min <- solve(Sigma, ones); w_min <- w_min / sum(w_min)
w_tan <- drop(chol2inv(chol(Sigma)) %*% (mu - 0.02)); w_tan <- w_tan / sum(w_tan)
W <- rbind(minimum = w_min, tangency = w_tan, equal = 1 / 4)
print(W, digits = 3)
stats <- t(apply(W, 1, function(w) c(ret = sum(w * mu), sd = sqrt(c(t(w) %*% Sigma %*% w)))))
print(cbind(stats, sharpe = (stats[, "ret"] - 0.02) / stats[, "sd"]), digits = 4)
pnl <- as.vector(R %*% w_tan) * 1e6
VaR <- -quantile(pnl, c(0.05, 0.01))
print(format(round(VaR), big.mark = ","), quote = FALSE)
cat("ES 95%:", prettyNum(round(-mean(pnl[pnl <= -VaR[1]])), big.mark = ","), "\n")
wealth <- cumprod(1 + pnl / 1e6)
dd <- 1 - wealth / cummax(wealth)
cat(sprintf("Max drawdown %.2f%% on day %d\n", 100 * max(dd), which.max(dd)))
runs <- rle(dd > 0)
cat("Longest spell under water:", with(runs, max(lengths[values])), "\n")
roll <- apply(embed(pnl, 20), 1, sd)
print(fivenum(round(roll)))
ma <- stats::filter(wealth, rep(1 / 5, 5), sides = 1)
print(round(as.numeric(ma)[1:8], 4))
d2 <- mahalanobis(R, colMeans(R), cov(R))
cat("Outliers:", which(d2 > qchisq(0.995, df = 4)), "\n")
ev <- eigen(cor(R), symmetric = TRUE, only.values = TRUE)$values
print(round(cumsum(ev) / sum(ev), 3))
cat("Condition number:", format(kappa(Sigma, exact = TRUE), digits = 5), "\n")
print(noquote(sprintf("%5.1f%%", 100 * w_tan)))
#>          Bonds Equity  Gold Property
#> Bonds     1.00   0.11  0.19     0.09
#> Equity    0.11   1.00 -0.09     0.57
#> Gold      0.19  -0.09  1.00     0.03
#> Property  0.09   0.57  0.03     1.00
#>          Bonds Equity  Gold Property
#> Bonds     1.00    0.1  0.20     0.15
#> Equity    0.10    1.0 -0.10     0.60
#> Gold      0.20   -0.1  1.00     0.05
#> Property  0.15    0.6  0.05     1.00
#>      Bonds                Equity                Gold           
#>  Min.   :-0.0101940   Min.   :-0.0344061   Min.   :-0.0291828  
#>  1st Qu.:-0.0019136   1st Qu.:-0.0068210   1st Qu.:-0.0056551  
#>  Median : 0.0001080   Median :-0.0001726   Median : 0.0004084  
#>  Mean   : 0.0001589   Mean   : 0.0005601   Mean   : 0.0003733  
#>  3rd Qu.: 0.0023192   3rd Qu.: 0.0078752   3rd Qu.: 0.0066189  
#>  Max.   : 0.0093494   Max.   : 0.0352255   Max.   : 0.0273492  
#>     Property         
#>  Min.   :-0.0249867  
#>  1st Qu.:-0.0045521  
#>  Median : 0.0001448  
#>  Mean   : 0.0003467  
#>  3rd Qu.: 0.0050806  
#>  Max.   : 0.0243736  
#>          Bonds Equity   Gold Property
#> minimum  0.852 0.0146 0.0431   0.0899
#> tangency 0.419 0.2123 0.1350   0.2332
#> equal    0.250 0.2500 0.2500   0.2500
#>              ret      sd sharpe
#> minimum  0.03386 0.04785 0.2896
#> tangency 0.04896 0.06917 0.4187
#> equal    0.05250 0.07934 0.4096
#>    5%    1% 
#> 6,683 9,555 
#> ES 95%: 8,586 
#> Max drawdown 7.73% on day 277
#> Longest spell under water: 202 
#> [1] 2095 3536 4053 4628 6169
#> [1]     NA     NA     NA     NA 1.0156 1.0193 1.0224 1.0241
#> Outliers: 15 315 350 505 
#> [1] 0.402 0.697 0.897 1.000
#> Condition number: 16.939 
#> [1]  41.9%  21.2%  13.5%  23.3%
