# Nested lists and a formatted report.
stock <- list(
  bolts = list(qty = 1200L, price = 0.08, tags = c("metal", "small")),
  hinges = list(qty = 85L, price = 2.45, tags = "metal"),
  planks = list(qty = 40L, price = 12.9, tags = c("wood", "bulky")),
  glue = list(qty = 0L, price = 5.25, tags = character(0))
)
value <- vapply(stock, function(s) s$qty * s$price, FUN.VALUE = numeric(1))
value
header <- sprintf("%-8s %6s %8s %10s", "Item", "Qty", "Price", "Value")
writeLines(c(header, gsub(".", "-", header)))
for (name in names(stock)) with(stock[[name]],
  cat(format(name, width = 8), format(qty, width = 6, big.mark = ","), format(price, nsmall = 2, width = 8),
      formatC(qty * price, format = "f", digits = 2, width = 10), "\n"))
cat(format("TOTAL", width = 24, justify = "right"), format(sum(value), nsmall = 2, width = 10), "\n")
names(Filter(function(s) "metal" %in% s$tags, stock))
tags <- lapply(stock, getElement, "tags")
split(rep(names(tags), lengths(tags)), unlist(tags, use.names = FALSE))
stock$glue$qty <- stock$glue$qty + 24L
stock[["screws"]] <- within(stock$bolts, { price <- price * 1.5; rm(tags) })
stock$planks <- NULL
str(stock, max.level = 1)
unlist(stock$bolts)
sapply(stock[1:2], identity)
t(sapply(stock, function(s) unlist(s[c("qty", "price")])))
eoq <- function(demand, order_cost = 30, holding = 0.2, ...) {
  extra <- list(...)
  if (length(extra)) cat("ignored:", sQuote(names(extra)), "of", ...length(), "\n")
  ceiling(sqrt(2 * demand * order_cost / holding))
}
do.call("eoq", list(demand = 5000, colour = "red"))
outer(c(low = 1000, high = 9000), c(cheap = 10, dear = 50), eoq)
share <- cumsum(sort(value, TRUE)) / sum(value)
split(names(share), cut(share, c(0, .7, .95, 1), LETTERS[1:3]))
sku <- sprintf("%s-%03d", toupper(substring(names(stock), 1, 3)), seq_along(stock)); sku
trimws(format(c(0.256, 1.5, 12) * 100, nsmall = 1)); make.names(c("unit price", "2nd"))
is.element("glue", names(stock)); hasName(stock, "planks"); nchar(names(stock))
for (i in seq(10, 1, by = -4)) cat(i, if (i > 2) "> " else "\n")
format(1536000, big.mark = " "); format(TRUE, width = 6); format(c(a = 1.5, b = NA)); format(list(1, "a", 1:3))
summary(stock)
#>  bolts hinges planks   glue 
#>  96.00 208.25 516.00   0.00 
#> Item        Qty    Price      Value
#> -----------------------------------
#> bolts      1,200     0.08      96.00 
#> hinges       85     2.45     208.25 
#> planks       40    12.90     516.00 
#> glue          0     5.25       0.00 
#>                    TOTAL     820.25 
#> [1] "bolts"  "hinges"
#> $bulky
#> [1] "planks"
#>
#> $metal
#> [1] "bolts"  "hinges"
#>
#> $small
#> [1] "bolts"
#>
#> $wood
#> [1] "planks"
#>
#> List of 4
#>  $ bolts :List of 3
#>  $ hinges:List of 3
#>  $ glue  :List of 3
#>  $ screws:List of 2
#>     qty   price   tags1   tags2 
#>  "1200"  "0.08" "metal" "small" 
#>       bolts       hinges 
#> qty   1200        85     
#> price 0.08        2.45   
#> tags  character,2 "metal"
#>         qty price
#> bolts  1200  0.08
#> hinges   85  2.45
#> glue     24  5.25
#> screws 1200  0.12
#> ignored: ‘colour’ of 1 
#> [1] 1225
#>      cheap dear
#> low    317  708
#> high   949 2122
#> $A
#> [1] "planks"
#>
#> $B
#> [1] "hinges"
#>
#> $C
#> [1] "bolts" "glue" 
#>
#> [1] "BOL-001" "HIN-002" "GLU-003" "SCR-004"
#> [1] "25.6"   "150.0"  "1200.0"
#> [1] "unit.price" "X2nd"      
#> [1] TRUE
#> [1] FALSE
#> [1] 5 6 4 6
#> 10 > 6 > 2 
#> [1] "1 536 000"
#> [1] "  TRUE"
#>     a     b 
#> "1.5" " NA" 
#> [1] "1"       "a"       "1, 2, 3"
#>        Length Class  Mode
#> bolts  3      -none- list
#> hinges 3      -none- list
#> glue   3      -none- list
#> screws 2      -none- list
