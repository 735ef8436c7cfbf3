# Goes from a ledger to a trial balance and quarterly statements.
ledger <- data.frame(date = as.Date(c("2023-01-15", "2023-02-01", "2023-04-03", "2023-04-30", "2023-08-12", "2023-11-01")),
                     debit = c("cash", "rent", "cash", "wages", "cash", "rent"), credit = c("capital", "cash", "sales", "cash", "sales", "cash"),
                     amount = c(1e5, 1200.5, 45000, 18000.25, 1e6, 1200.5))
ledger
posts <- rbind(cbind(setNames(ledger[-3], c("date", "account", "amount")), side = "Dr"),
               cbind(setNames(ledger[-2], c("date", "account", "amount")), side = "Cr"))
posts$signed <- posts$amount * c(Dr = 1, Cr = -1)[posts$side]
trial <- as.data.frame.matrix(xtabs(amount ~ account + side, posts))
trial <- rbind(trial, Total = colSums(trial)); trial
format(trial, big.mark = ",", nsmall = 2)
data.frame(lapply(trial, function(x) ifelse(x == 0, "-", formatC(x, format = "f", digits = 0, big.mark = ","))), row.names = rownames(trial))
q <- with(posts, tapply(signed, list(account, quarters(date)), sum, default = 0)); q
as.data.frame(t(apply(q, 1, cumsum)))["cash", ]
cash <- posts[posts$account == "cash", ]; cash <- cash[order(cash$date), c("date", "signed")]
cash$balance <- cumsum(cash$signed); cash$days <- c(as.numeric(diff(cash$date)), NA); cash
stopifnot(isTRUE(all.equal(sum(posts$signed), 0)))
summary(ledger$amount); summary(ledger["amount"]); ledger[which.min(abs(ledger$date - as.Date("2023-08-01"))), ]
ts(unlist(as.data.frame(q)["cash", ]), start = 2023, frequency = 4)
#>         date debit  credit     amount
#> 1 2023-01-15  cash capital  100000.00
#> 2 2023-02-01  rent    cash    1200.50
#> 3 2023-04-03  cash   sales   45000.00
#> 4 2023-04-30 wages    cash   18000.25
#> 5 2023-08-12  cash   sales 1000000.00
#> 6 2023-11-01  rent    cash    1200.50
#>                 Cr         Dr
#> capital  100000.00       0.00
#> cash      20401.25 1145000.00
#> rent          0.00    2401.00
#> sales   1045000.00       0.00
#> wages         0.00   18000.25
#> Total   1165401.25 1165401.25
#>                   Cr           Dr
#> capital   100,000.00         0.00
#> cash       20,401.25 1,145,000.00
#> rent            0.00     2,401.00
#> sales   1,045,000.00         0.00
#> wages           0.00    18,000.25
#> Total   1,165,401.25 1,165,401.25
#>                Cr        Dr
#> capital   100,000         -
#> cash       20,401 1,145,000
#> rent            -     2,401
#> sales   1,045,000         -
#> wages           -    18,000
#> Total   1,165,401 1,165,401
#>                Q1        Q2     Q3      Q4
#> capital -100000.0      0.00  0e+00     0.0
#> cash      98799.5  26999.75  1e+06 -1200.5
#> rent       1200.5      0.00  0e+00  1200.5
#> sales         0.0 -45000.00 -1e+06     0.0
#> wages         0.0  18000.25  0e+00     0.0
#>           Q1       Q2      Q3      Q4
#> cash 98799.5 125799.2 1125799 1124599
#>          date     signed   balance days
#> 1  2023-01-15  100000.00  100000.0   17
#> 8  2023-02-01   -1200.50   98799.5   61
#> 3  2023-04-03   45000.00  143799.5   27
#> 10 2023-04-30  -18000.25  125799.2  104
#> 5  2023-08-12 1000000.00 1125799.2   81
#> 12 2023-11-01   -1200.50 1124598.8   NA
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>    1200    5400   31500  194234   86250 1000000 
#>      amount       
#>  Min.   :   1200  
#>  1st Qu.:   5400  
#>  Median :  31500  
#>  Mean   : 194234  
#>  3rd Qu.:  86250  
#>  Max.   :1000000  
#>         date debit credit amount
#> 5 2023-08-12  cash  sales  1e+06
#>            Qtr1       Qtr2       Qtr3       Qtr4
#> 2023   98799.50   26999.75 1000000.00   -1200.50
