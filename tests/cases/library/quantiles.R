#### quantiles of complex numbers and of text
quantile(c(1 + 2i, 3, 2i))
quantile(c("b", "a", "c"), type = 1)
#>     0%    25%    50%    75%   100% 
#> 0.0+2i 0.5+2i 1.0+2i 2.0+1i 3.0+0i
#>   0%  25%  50%  75% 100% 
#>  "a"  "a"  "b"  "c"  "c" 

#### the names of quantiles lose no whole digit
quantile(1:3, c(0.123, 0.001234, 0.75), digits = 1)
inherits(try(quantile(1:3, digits = 0), silent = TRUE), "try-error")
inherits(try(IQR(1:4, type = 2.5), silent = TRUE), "try-error")
#>      12%     0.1%      75% 
#> 1.246000 1.002468 2.500000 
#> [1] TRUE
#> [1] TRUE

#### fivenum adds neighbours in the type of its data
fivenum(1e308)
fivenum(array(1:2, 2, list(c("a", "b"))))
#> [1] Inf Inf Inf Inf Inf
#>   a   a   a   b   b 
#> 1.0 1.0 1.5 2.0 2.0 

#### density passes over a width that is no number, and spaces its places as seq.int does
density(1:3, width = NA)$bw
str(density(1:3, from = 0, to = 4, n = 5)$x)
inherits(try(density(c(TRUE, FALSE)), silent = TRUE), "try-error")
#> [1] 0.5391548
#>  int [1:5] 0 1 2 3 4
#> [1] TRUE

#### bandwidths from few bins, and between limits in either order
bw.SJ(1:6, 3)
bw.SJ(precip, lower = 8, upper = 1)
#> [1] 1.323612
#> [1] 4.064278

#### mad checks its sides, and needs them only between two distances
mad(1:3, low = NA)
inherits(try(mad(1:3, low = "a"), silent = TRUE), "try-error")
#> [1] 1.4826
#> [1] TRUE

#### weighted means follow the arithmetic of their data
weighted.mean(1:2, c(1i, 1))
weighted.mean(c(1i, NA, 3), c(1, 2, 3), na.rm = TRUE)
suppressWarnings(weighted.mean(factor(1:2), 1:2))
#> [1] 1.5-0.5i
#> [1] 2.25+0.25i
#> [1] NA

#### numbers as text make a distribution and a bandwidth
knots(ecdf(c("2", "3", "3")))
bw.nrd0(c("1", "5"))
#> [1] 2 3
#> [1] 1.169396

#### an infinite number leaves no rule of thumb
bw.nrd(c(1, 2, 4, 7, Inf))
inherits(try(bw.nrd0(c(1, 2, 4, 7, Inf)), silent = TRUE), "try-error")
#> [1] NaN
#> [1] TRUE
