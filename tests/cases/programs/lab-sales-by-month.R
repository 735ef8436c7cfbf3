# A base R analysis in the style of a course lab: sales by month.
set.seed(7)
days <- seq(as.Date("2023-01-01"), as.Date("2023-06-30"), by = "day")
sales <- data.frame(date = sample(days, 200, replace = TRUE),
                    region = sample(c("North", "South", "West"), 200, TRUE),
                    units = rpois(200, 12), price = sample(c(9.99, 24.5, 120), 200, TRUE))
sales <- within(sales, {
  revenue <- units * price
  month <- factor(months(date), levels = month.name[1:6])
  weekend <- weekdays(date) %in% c("Saturday", "Sunday")
})
monthly <- aggregate(cbind(units, revenue) ~ month, sales, sum)
monthly$growth <- c(NA, sprintf("%+.1f%%", 100 * diff(monthly$revenue) / head(monthly$revenue, -1)))
monthly$revenue <- paste0("$", format(round(monthly$revenue), big.mark = ","))
print(monthly, row.names = FALSE)
addmargins(xtabs(units ~ region + quarters(date), sales))
head(table(cut(sales$date, "week")))
aggregate(revenue ~ region + weekend, sales, function(x) c(mean = mean(x), sd = sd(x)))
do.call(rbind, lapply(split(sales, sales$region), function(d) d[which.max(d$revenue), 1:4]))
range(sales$date)
diff(range(sales$date))
#>     month units revenue growth
#>   January   405 $28,016   <NA>
#>  February   415 $18,833 -32.8%
#>     March   378 $16,943 -10.0%
#>     April   355 $23,657 +39.6%
#>       May   409 $17,157 -27.5%
#>      June   460 $19,694 +14.8%
#>        quarters(date)
#> region    Q1   Q2  Sum
#>   North  333  443  776
#>   South  446  450  896
#>   West   419  331  750
#>   Sum   1198 1224 2422
#>
#> 2022-12-26 2023-01-02 2023-01-09 2023-01-16 2023-01-23 2023-01-30 
#>          1          8          7         11          5          9 
#>   region weekend revenue.mean revenue.sd
#> 1  North   FALSE     500.9535   568.0764
#> 2  South   FALSE     713.0886   710.1930
#> 3   West   FALSE     640.4226   649.8687
#> 4  North    TRUE     656.7577   683.0276
#> 5  South    TRUE     734.9693   649.0893
#> 6   West    TRUE     505.3813   515.8760
#>             date region units price
#> North 2023-06-22  North    18   120
#> South 2023-03-13  South    19   120
#> West  2023-01-09   West    19   120
#> [1] "2023-01-01" "2023-06-30"
#> Time difference of 180 days

