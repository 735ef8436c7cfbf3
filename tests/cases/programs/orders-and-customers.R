# Joins orders to customers and products, and pivots the revenue.
set.seed(5)
customers <- data.frame(id = 101:112, city = sample(c("Oslo", "Lima", "Pune"), 12, TRUE), vip = runif(12) < 0.3)
products <- data.frame(sku = paste0("P", 1:5), price = c(9.99, 24.5, 3.25, 149, 60), kind = factor(c("toy", "book", "toy", "tool", "tool")))
orders <- data.frame(order = 1:60, customer = sample(c(101:110, 999), 60, TRUE), sku = sample(products$sku, 60, TRUE), qty = rpois(60, 2) + 1L,
                     day = as.Date("2024-01-01") + sample(0:89, 60, TRUE))
full <- merge(merge(orders, customers, by.x = "customer", by.y = "id", all.x = TRUE), products)
full$revenue <- with(full, qty * price)
head(full, 8)
cat("Orphans:", sum(is.na(full$city)), "\n")
customers[!customers$id %in% orders$customer, ]
pivot <- with(full, tapply(revenue, list(city, kind), sum))
pivot[is.na(pivot)] <- 0
cbind(pivot, Total = rowSums(pivot))
monthly <- aggregate(list(revenue = full$revenue), list(month = format(full$day, "%Y-%m"), kind = full$kind), sum)
reshape(monthly, idvar = "month", timevar = "kind", direction = "wide")
rfm <- Reduce(function(a, b) merge(a, b, by = "customer"), list(
  setNames(aggregate(day ~ customer, full, max), c("customer", "last")),
  setNames(aggregate(order ~ customer, full, length), c("customer", "n")),
  aggregate(revenue ~ customer, full, sum)))
rfm$recency <- as.Date("2024-04-01") - rfm$last
rfm <- rfm[order(rfm$revenue, decreasing = TRUE), ]
rfm$share <- cumsum(rfm$revenue) / sum(rfm$revenue)
print(rfm, digits = 3, row.names = FALSE)
first <- full[order(full$day), ]
first[!duplicated(first$city), c("city", "day", "order")]
unique(full[c("city", "vip")])
as.data.frame(table(kind = full$kind, vip = full$vip), stringsAsFactors = FALSE)
#>   sku customer order qty        day city   vip price kind revenue
#> 1  P1      101     8   2 2024-01-01 Lima FALSE  9.99  toy   19.98
#> 2  P1      106     1   3 2024-02-14 Oslo FALSE  9.99  toy   29.97
#> 3  P1      104    22   4 2024-01-31 Pune  TRUE  9.99  toy   39.96
#> 4  P1      108    11   2 2024-02-03 Oslo FALSE  9.99  toy   19.98
#> 5  P1      104    51   2 2024-02-21 Pune  TRUE  9.99  toy   19.98
#> 6  P1      109    57   3 2024-01-27 Lima FALSE  9.99  toy   29.97
#> 7  P1      108    21   5 2024-02-12 Oslo FALSE  9.99  toy   49.95
#> 8  P1      103     7   1 2024-03-22 Oslo  TRUE  9.99  toy    9.99
#> Orphans: 8 
#>     id city  vip
#> 11 111 Pune TRUE
#> 12 112 Pune TRUE
#>       book tool    toy   Total
#> Lima  73.5  569  72.70  715.20
#> Oslo   0.0 2212 201.37 2413.37
#> Pune 318.5 2746 108.69 3173.19
#>     month revenue.book revenue.tool revenue.toy
#> 1 2024-01        318.5          478      190.90
#> 2 2024-02        147.0         3230      158.88
#> 3 2024-03         49.0         3104       62.95
#>  customer       last n revenue recency share
#>       106 2024-03-18 7    1629 14 days 0.211
#>       999 2024-03-23 8    1437  9 days 0.396
#>       110 2024-03-19 7     889 13 days 0.511
#>       102 2024-03-14 5     842 18 days 0.620
#>       105 2024-02-24 3     732 37 days 0.715
#>       104 2024-03-26 8     710  6 days 0.806
#>       107 2024-02-18 1     420 43 days 0.861
#>       101 2024-03-01 5     399 31 days 0.912
#>       109 2024-03-25 5     316  7 days 0.953
#>       103 2024-03-28 5     198  4 days 0.979
#>       108 2024-02-12 6     166 49 days 1.000
#>    city        day order
#> 1  Lima 2024-01-01     8
#> 49 Pune 2024-01-01    17
#> 25 Oslo 2024-01-04    48
#> 15 <NA> 2024-01-05    29
#>    city   vip
#> 1  Lima FALSE
#> 2  Oslo FALSE
#> 3  Pune  TRUE
#> 8  Oslo  TRUE
#> 10 <NA>    NA
#> 12 Pune FALSE
#>   kind   vip Freq
#> 1 book FALSE    5
#> 2 tool FALSE   17
#> 3  toy FALSE   17
#> 4 book  TRUE    1
#> 5 tool  TRUE    5
#> 6  toy  TRUE    7
