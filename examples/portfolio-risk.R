# Prices an option and measures a portfolio's risk by simulation. It is plain R: Rscript runs it too,
# and prints the same numbers. Only the times on standard error differ.
set.seed(2027)
paths <- 2e6
u <- runif(paths)
v <- runif(paths)
started <- proc.time()[["elapsed"]]

# Two independent normal shocks for each path, by the Box-Muller transform.
market <- sqrt(-2 * log(u)) * cos(2 * pi * v)
own <- sqrt(-2 * log(u)) * sin(2 * pi * v)

rate <- 0.03
cat("volatility  call price  chance of losing 10%  worst outcome\n")
for (volatility in seq(0.05, 0.6, by = 0.05)) {
  stock <- 100 * exp(rate - volatility^2 / 2 + volatility * (0.8 * market + 0.6 * own))
  price <- exp(-rate) * mean(pmax(stock - 105, 0))
  # Half the money is in bonds, and a put insures the stock below 70.
  wealth <- 0.5 * ifelse(stock < 70, 70, stock) + 50 * (1 + rate - 0.02 * market)
  cat(sprintf("%9.0f%% %11.4f %20.2f%% %14.2f\n", 100 * volatility, price, 100 * mean(wealth < 90), min(wealth)))
}
message(sprintf("computed in %.2f s", proc.time()[["elapsed"]] - started))
