# A base R analysis in the style of a course lab: orders merge.
customers <- read.table(header = TRUE, text = "
cid name city
1 Ana Lisbon
2 Ben 'New York'
3 Chen Taipei
4 Dee Lisbon")
orders <- data.frame(oid = 101:106, customer = c(1, 1, 2, 5, 3, 2), total = c(20, 35.5, 12, 99, 7.25, 60))
full <- merge(customers, orders, by.x = "cid", by.y = "customer", all = TRUE)
full
customers[!customers$cid %in% orders$customer, ]
orders$nth <- with(orders, ave(total, customer, FUN = seq_along))
wide <- reshape(orders[-1], idvar = "customer", timevar = "nth", direction = "wide")
wide
reshape(wide)
full[order(full$city, -full$total, na.last = NA), ]
rowsum(orders$total, orders$customer)
stack(list(a = 1:2, b = 3:5))
Reduce(function(x, y) merge(x, y, by = "cid"), list(customers, data.frame(cid = 1:3, a = 4:6), data.frame(cid = 2:4, a = 7:9)))
write.csv(full, row.names = FALSE, na = "")
#>   cid name     city oid total
#> 1   1  Ana   Lisbon 101 20.00
#> 2   1  Ana   Lisbon 102 35.50
#> 3   2  Ben New York 103 12.00
#> 4   2  Ben New York 106 60.00
#> 5   3 Chen   Taipei 105  7.25
#> 6   4  Dee   Lisbon  NA    NA
#> 7   5 <NA>     <NA> 104 99.00
#>   cid name   city
#> 4   4  Dee Lisbon
#>   customer total.1 total.2
#> 1        1   20.00    35.5
#> 3        2   12.00    60.0
#> 4        5   99.00      NA
#> 5        3    7.25      NA
#>     customer nth total.1
#> 1.1        1   1   20.00
#> 2.1        2   1   12.00
#> 5.1        5   1   99.00
#> 3.1        3   1    7.25
#> 1.2        1   2   35.50
#> 2.2        2   2   60.00
#> 5.2        5   2      NA
#> 3.2        3   2      NA
#>   cid name     city oid total
#> 2   1  Ana   Lisbon 102 35.50
#> 1   1  Ana   Lisbon 101 20.00
#> 4   2  Ben New York 106 60.00
#> 3   2  Ben New York 103 12.00
#> 5   3 Chen   Taipei 105  7.25
#>    [,1]
#> 1 55.50
#> 2 72.00
#> 3  7.25
#> 5 99.00
#>   values ind
#> 1      1   a
#> 2      2   a
#> 3      3   b
#> 4      4   b
#> 5      5   b
#>   cid name     city a.x a.y
#> 1   2  Ben New York   5   7
#> 2   3 Chen   Taipei   6   8
#> "cid","name","city","oid","total"
#> 1,"Ana","Lisbon",101,20
#> 1,"Ana","Lisbon",102,35.5
#> 2,"Ben","New York",103,12
#> 2,"Ben","New York",106,60
#> 3,"Chen","Taipei",105,7.25
#> 4,"Dee","Lisbon",,
#> 5,,,104,99

