# Bins a loan book, computes weights of evidence and prints an amortisation table.
set.seed(2008)
n <- 5000
loans <- data.frame(income = round(rlnorm(n, 10.6, .5), -2), amount = sample(seq(1000, 250000, 500), n, TRUE),
                    purpose = sample(c("car", "home", "study", "other"), n, TRUE, c(.3, .4, .1, .2)), rate = runif(n, .02, .12))
loans$bad <- rbinom(n, 1, plogis(-3 + loans$amount / loans$income / 3))
summary(loans)
woe <- function(df, var, bins = 4) {
  x <- df[, var]
  g <- if (is.numeric(x)) cut(x, unique(quantile(x, seq(0, 1, length.out = bins + 1))), include.lowest = TRUE, dig.lab = 6) else factor(x)
  t <- as.data.frame(unclass(table(g, df$bad)))
  colnames(t) <- c("good", "bad")
  t <- data.frame(variable = var, bin = rownames(t), t, row.names = NULL)
  within(t, { woe <- log((good / sum(good)) / (bad / sum(bad))); iv <- woe * (good / sum(good) - bad / sum(bad)) })
}
all <- do.call(rbind, sapply(c("income", "purpose"), woe, df = loans, simplify = FALSE))
print(all, digits = 3)
totals <- aggregate(amount ~ purpose, loans, sum)
totals <- rbind(totals, c("all", sum(totals$amount)))
totals; sapply(totals, mode)
totals$amount <- as.numeric(totals$amount)
format(totals, big.mark = ",", scientific = FALSE)
by(loans, loans["purpose"], function(d) with(d, weighted.mean(rate, amount)))
schedule <- data.frame(month = 0:12, balance = 1e4, interest = 0, principal = 0)
pmt <- 1e4 * .005 / (1 - 1.005^-12)
for (m in 2:13) {
  schedule$interest[m] <- schedule$balance[m - 1] * .005
  schedule[m, c("principal", "balance")] <- c(pmt - schedule$interest[m], schedule$balance[m - 1] - pmt + schedule$interest[m])
}
tail(round(schedule, 2), 3); tail(schedule, 2)[, 1:3][1, ]
colSums(schedule[-(1:2)])
options(digits = 3); head(loans, 3); options(width = 40); head(mtcars, 2)
#>      income           amount         purpose               rate        
#>  Min.   :  6100   Min.   :  1000   Length:5000        Min.   :0.02005  
#>  1st Qu.: 28500   1st Qu.: 63500   Class :character   1st Qu.:0.04494  
#>  Median : 40000   Median :125500   Mode  :character   Median :0.07080  
#>  Mean   : 45453   Mean   :125814                      Mean   :0.07009  
#>  3rd Qu.: 56125   3rd Qu.:187500                      3rd Qu.:0.09519  
#>  Max.   :235500   Max.   :250000                      Max.   :0.12000  
#>       bad        
#>  Min.   :0.0000  
#>  1st Qu.:0.0000  
#>  Median :0.0000  
#>  Mean   :0.1718  
#>  3rd Qu.:0.0000  
#>  Max.   :1.0000  
#>           variable            bin good bad       iv     woe
#> income.1    income   [6100,28500]  856 405 2.18e-01 -0.8245
#> income.2    income  (28500,40000] 1046 196 2.48e-03  0.1017
#> income.3    income  (40000,56125] 1090 157 2.93e-02  0.3648
#> income.4    income (56125,235500] 1149 101 1.37e-01  0.8586
#> purpose.1  purpose            car 1232 251 9.57e-05  0.0180
#> purpose.2  purpose           home 1666 373 2.44e-03 -0.0763
#> purpose.3  purpose          other  827 144 5.62e-03  0.1751
#> purpose.4  purpose          study  416  91 2.91e-04 -0.0531
#>   purpose    amount
#> 1     car 187563500
#> 2    home 256176500
#> 3   other 120570500
#> 4   study  64762000
#> 5     all 629072500
#>     purpose      amount 
#> "character" "character" 
#>   purpose      amount
#> 1     car 187,563,500
#> 2    home 256,176,500
#> 3   other 120,570,500
#> 4   study  64,762,000
#> 5     all 629,072,500
#> purpose: car
#> [1] 0.07096617
#> ------------------------------------------------------------ 
#> purpose: home
#> [1] 0.07008735
#> ------------------------------------------------------------ 
#> purpose: other
#> [1] 0.06939939
#> ------------------------------------------------------------ 
#> purpose: study
#> [1] 0.06903044
#>    month balance interest principal
#> 11    10 1708.50    12.78    847.88
#> 12    11  856.38     8.54    852.12
#> 13    12    0.00     4.28    856.38
#>    month  balance interest
#> 12    11 856.3824 8.542521
#>   interest  principal 
#>   327.9716 10000.0000 
#>   income amount purpose   rate bad
#> 1  43900 157500     car 0.0783   1
#> 2  38400  83000    home 0.0317   0
#> 3  47600 215000    home 0.1031   0
#>               mpg cyl disp  hp drat
#> Mazda RX4      21   6  160 110  3.9
#> Mazda RX4 Wag  21   6  160 110  3.9
#>                 wt qsec vs am gear carb
#> Mazda RX4     2.62 16.5  0  1    4    4
#> Mazda RX4 Wag 2.88 17.0  0  1    4    4
