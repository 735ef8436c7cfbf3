# Tidies a spreadsheet-like budget with years in columns and prints growth rates.
wide <- read.csv(text = 'Department,Line item,2019,2020,2021
Parks,Staff,"1,200","1,250","1,400"
Parks,Supplies,300,-,350
Roads,Staff,"2,000","2,100","2,050"
Roads,Asphalt,"5,500","7,250","100,000"', check.names = FALSE)
years <- grep("^[0-9]+$", names(wide))
wide[years] <- sapply(wide[years], function(x) suppressWarnings(as.numeric(gsub(",", "", x))))
wide
wide$`Line item`; wide[, "2020"]; wide$Dep
growth <- wide[, years[-1]] / wide[, years[-length(years)]] - 1
cbind(wide[1:2], round(100 * growth, 1))
long <- reshape(wide, direction = "long", varying = list(names(wide)[years]), v.names = "amount", idvar = c("Department", "Line item"), timevar = "year", times = 2019:2021)
rownames(long) <- NULL
head(long, 5)
aggregate(amount ~ `Line item`, long, sum)
addmargins(xtabs(amount ~ Department + year, long, na.action = na.omit))
sub <- aggregate(. ~ Department, wide[-2], sum, na.rm = TRUE, na.action = NULL)
sub
out <- merge(wide, cbind(sub, `Line item` = "~total"), all = TRUE)
out
flipped <- setNames(data.frame(t(wide[, -(1:2)])), paste(wide[[1]], wide[[2]]))
flipped
t(apply(wide[years], 1, cumsum))
data.frame(diff(as.matrix(flipped)))
Reduce(`+`, list(wide[years], wide[years])) / 2
wide[do.call(order, c(wide[c("Line item", "2021")], decreasing = TRUE)), 1:2]
names(data.frame(wide)); colnames(wide)[years] <- paste0("y", 2019:2021); subset(wide, y2021 > 1500, y2019:y2021)
#>   Department Line item 2019 2020   2021
#> 1      Parks     Staff 1200 1250   1400
#> 2      Parks  Supplies  300   NA    350
#> 3      Roads     Staff 2000 2100   2050
#> 4      Roads   Asphalt 5500 7250 100000
#> [1] "Staff"    "Supplies" "Staff"    "Asphalt" 
#> [1] 1250   NA 2100 7250
#> [1] "Parks" "Parks" "Roads" "Roads"
#>   Department Line item 2020   2021
#> 1      Parks     Staff  4.2   12.0
#> 2      Parks  Supplies   NA     NA
#> 3      Roads     Staff  5.0   -2.4
#> 4      Roads   Asphalt 31.8 1279.3
#>   Department Line item year amount
#> 1      Parks     Staff 2019   1200
#> 2      Parks  Supplies 2019    300
#> 3      Roads     Staff 2019   2000
#> 4      Roads   Asphalt 2019   5500
#> 5      Parks     Staff 2020   1250
#>   Line item amount
#> 1   Asphalt 112750
#> 2     Staff  10000
#> 3  Supplies    650
#>           year
#> Department   2019   2020   2021    Sum
#>      Parks   1500   1250   1750   4500
#>      Roads   7500   9350 102050 118900
#>      Sum     9000  10600 103800 123400
#>   Department 2019 2020   2021
#> 1      Parks 1500 1250   1750
#> 2      Roads 7500 9350 102050
#>   Department Line item 2019 2020   2021
#> 1      Parks    ~total 1500 1250   1750
#> 2      Parks     Staff 1200 1250   1400
#> 3      Parks  Supplies  300   NA    350
#> 4      Roads    ~total 7500 9350 102050
#> 5      Roads   Asphalt 5500 7250 100000
#> 6      Roads     Staff 2000 2100   2050
#>      Parks Staff Parks Supplies Roads Staff Roads Asphalt
#> 2019        1200            300        2000          5500
#> 2020        1250             NA        2100          7250
#> 2021        1400            350        2050        100000
#>      2019  2020   2021
#> [1,] 1200  2450   3850
#> [2,]  300    NA     NA
#> [3,] 2000  4100   6150
#> [4,] 5500 12750 112750
#>      Parks.Staff Parks.Supplies Roads.Staff Roads.Asphalt
#> 2020          50             NA         100          1750
#> 2021         150             NA         -50         92750
#>   2019 2020   2021
#> 1 1200 1250   1400
#> 2  300   NA    350
#> 3 2000 2100   2050
#> 4 5500 7250 100000
#>   Department Line item
#> 2      Parks  Supplies
#> 3      Roads     Staff
#> 1      Parks     Staff
#> 4      Roads   Asphalt
#> [1] "Department" "Line.item"  "X2019"      "X2020"      "X2021"     
#>   y2019 y2020  y2021
#> 3  2000  2100   2050
#> 4  5500  7250 100000
