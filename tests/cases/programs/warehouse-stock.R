# Replays stock movements against an inventory, first in and first out.
stock <- data.frame(item = c("bolt", "nut", "washer"), qty = c(100L, 250L, 0L), cost = c(0.12, 0.05, 0.01))
rownames(stock) <- stock$item
moves <- read.table(header = TRUE, stringsAsFactors = TRUE, text = "
  day item   change
  1   bolt   -30
  1   nut    -260
  2   washer 500
  3   screw  80
  3   bolt   -20")
for (k in 1:nrow(moves)) {
  it <- as.character(moves$item[k])
  if (!it %in% stock$item) stock[it, ] <- list(it, 0L, NA)
  if (stock[it, "qty"] + moves[k, "change"] < 0) { moves[k, "note"] <- "refused"; next }
  stock[it, "qty"] <- stock[it, "qty"] + moves[k, "change"]
}
stock; moves
stock[is.na(stock$cost), ]$cost <- 0.2
stock$value <- stock$qty * stock$cost
stock["Total", c("qty", "value")] <- colSums(stock[, c("qty", "value")])
print(stock[-1], na.print = "")
lots <- data.frame(qty = c(10, 20, 15), price = c(1, 1.5, 2))
need <- 34; cost <- 0
while (need > 0 && nrow(lots) > 0) {
  take <- min(need, lots$qty[1]); cost <- cost + take * lots$price[1]; need <- need - take
  lots$qty[1] <- lots$qty[1] - take
  if (lots[1, 1] == 0) lots <- lots[-1, ]
}
cost; lots
insertRow <- function(df, row, r) { df[seq(r + 1, nrow(df) + 1), ] <- df[seq(r, nrow(df)), ]; df[r, ] <- row; df }
insertRow(moves[1:3, c(1, 3)], c(0, 999), 2)
old <- stock[1:3, ]; new <- old; new$qty[2] <- 1L
which(old != new, arr.ind = TRUE); all.equal(old, new); identical(old, stock[1:3, ])
moves[, 2:3][moves$day == 3, 2] <- 0; moves[4:5, ]
unlist(lapply(moves, class)); nrow(moves[moves$note %in% "refused", ])
#>          item qty cost
#> bolt     bolt  50 0.12
#> nut       nut 250 0.05
#> washer washer 500 0.01
#> screw   screw  80   NA
#>   day   item change    note
#> 1   1   bolt    -30    <NA>
#> 2   1    nut   -260 refused
#> 3   2 washer    500    <NA>
#> 4   3  screw     80    <NA>
#> 5   3   bolt    -20    <NA>
#>        qty cost value
#> bolt    50 0.12   6.0
#> nut    250 0.05  12.5
#> washer 500 0.01   5.0
#> screw   80 0.20  16.0
#> Total  880   NA  39.5
#> [1] 48
#>   qty price
#> 3  11     2
#>   day change
#> 1   1    -30
#> 2   0    999
#> 3   1   -260
#> 4   2    500
#>     row col
#> nut   2   2
#> [1] "Component “qty”: Mean relative difference: 0.996"
#> [1] TRUE
#>   day  item change note
#> 4   3 screw      0 <NA>
#> 5   3  bolt      0 <NA>
#>         day        item      change        note 
#>   "integer"    "factor"   "numeric" "character" 
#> [1] 1
