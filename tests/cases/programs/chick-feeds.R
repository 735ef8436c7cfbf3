# Describes chick weights by feed with the apply family, and prints a report.
head(chickwts); levels(chickwts$feed)
groups <- with(chickwts, split(weight, feed))
str(groups)
out <- data.frame(n = lengths(groups), t(vapply(groups, function(x) c(mean = mean(x), cv = sd(x) / mean(x)), c(0, 0))))
out[order(out$mean), ]
rapply(chickwts, mean, "numeric"); mapply(function(x, n) paste(n, class(x)), chickwts, names(chickwts))
b <- boxplot(weight ~ feed, chickwts, plot = FALSE); setNames(as.data.frame(b$stats), b$names)
two <- droplevels(subset(chickwts, feed %in% c("soybean", "casein")))
table(two$feed); t.test(weight ~ feed, two)$estimate
chickwts$z <- unsplit(lapply(groups, function(x) as.vector(scale(x))), chickwts$feed)
chickwts[abs(chickwts$z) > 1.9, ]
split(chickwts, chickwts$feed) <- lapply(split(chickwts, chickwts$feed), transform, z = rank(weight))
tail(chickwts, 3)
for (f in names(out)) cat(formatC(f, width = 6), format(range(out[f]), digits = 3), "\n")
capture.output(print(out[1:2, ], digits = 2))
message(paste(capture.output(out), collapse = "\n"))
toString(out[1, ]); as.numeric(out["casein", ]); unlist(out[1, 2:3]); is.data.frame(out[, 1]); nrow(out[out$n > 99, ])
#>   weight      feed
#> 1    179 horsebean
#> 2    160 horsebean
#> 3    136 horsebean
#> 4    227 horsebean
#> 5    217 horsebean
#> 6    168 horsebean
#> [1] "casein"    "horsebean" "linseed"   "meatmeal"  "soybean"   "sunflower"
#> List of 6
#>  $ casein   : num [1:12] 368 390 379 260 404 318 352 359 216 222 ...
#>  $ horsebean: num [1:10] 179 160 136 227 217 168 108 124 143 140
#>  $ linseed  : num [1:12] 309 229 181 141 260 203 148 169 213 257 ...
#>  $ meatmeal : num [1:11] 325 257 303 315 380 153 263 242 206 344 ...
#>  $ soybean  : num [1:14] 243 230 248 327 329 250 193 271 316 267 ...
#>  $ sunflower: num [1:12] 423 340 392 339 341 226 320 295 334 322 ...
#>            n     mean        cv
#> horsebean 10 160.2000 0.2411101
#> linseed   12 218.7500 0.2387918
#> soybean   14 246.4286 0.2196542
#> meatmeal  11 276.9091 0.2343752
#> casein    12 323.5833 0.1991260
#> sunflower 12 328.9167 0.1484765
#>   weight 
#> 261.3099 
#>           weight             feed 
#> "weight numeric"    "feed factor" 
#>   casein horsebean linseed meatmeal soybean sunflower
#> 1  216.0     108.0   141.0    153.0     158     295.0
#> 2  271.5     136.0   175.0    249.5     199     307.5
#> 3  342.0     151.5   221.0    263.0     248     328.0
#> 4  373.5     179.0   258.5    320.0     271     340.5
#> 5  404.0     227.0   309.0    380.0     329     341.0
#>
#>  casein soybean 
#>      12      14 
#>  mean in group casein mean in group soybean 
#>              323.5833              246.4286 
#>    weight      feed         z
#> 37    423 sunflower  1.926501
#> 42    226 sunflower -2.107377
#> 54    153  meatmeal -1.909213
#>    weight   feed z
#> 69    222 casein 2
#> 70    283 casein 4
#> 71    332 casein 6
#>      n 10 14 
#>   mean 160 329 
#>     cv 0.148 0.241 
#> [1] "           n mean   cv" "casein    12  324 0.20" "horsebean 10  160 0.24"
#> [1] "12, 323.583333333333, 0.199125953195691"
#> [1]  12.000000 323.583333   0.199126
#>       mean         cv 
#> 323.583333   0.199126 
#> [1] FALSE
#> [1] 0
