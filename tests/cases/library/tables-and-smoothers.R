#### histograms
set.seed(1); x <- rnorm(50)
str(unclass(hist(x, plot = FALSE)))
hist(x, "FD", plot = FALSE)$counts; hist(x, "scott", plot = FALSE)$breaks
hist(1:10, c(1, 5, 10), right = FALSE, plot = FALSE)$density
hist(seq(0, 1, 0.1), seq(0, 1, 0.1), plot = FALSE)$counts
hist(rep(2, 3), plot = FALSE)$breaks
tryCatch(hist(1:10, c(2, 5), plot = FALSE), error = conditionMessage)
boxplot.stats(c(x, 9, NA)); boxplot.stats(1:5, coef = 0, do.conf = FALSE)$stats
#> List of 6
#>  $ breaks  : num [1:10] -2.5 -2 -1.5 -1 -0.5 0 0.5 1 1.5 2
#>  $ counts  : int [1:9] 1 1 2 6 14 8 13 3 2
#>  $ density : num [1:9] 0.04 0.04 0.08 0.24 0.56 0.32 0.52 0.12 0.08
#>  $ mids    : num [1:9] -2.25 -1.75 -1.25 -0.75 -0.25 0.25 0.75 1.25 1.75
#>  $ xname   : chr "x"
#>  $ equidist: logi TRUE
#> [1]  1  1  2  6 14  8 13  3  2
#> [1] -3 -2 -1  0  1  2
#> [1] 0.10 0.12
#>  [1] 2 1 1 1 1 1 1 1 1 1
#> [1] 0 2
#> [1] "some 'x' not counted; maybe 'breaks' do not span range of 'x'"
#> $stats
#> [1] -1.9893517 -0.3498392  0.1836433  0.7507502  1.5952808
#>
#> $n
#> [1] 51
#>
#> $conf
#> [1] -0.05985576  0.42714240
#>
#> $out
#> [1] -2.2147  9.0000
#>
#> [1] 1 2 3 4 5

#### contingency tables
u <- c(1, 1, 2, 2, 2); v <- c("a", "b", "b", "a", "b"); w <- c("xx", "y", "y", "y", "y")
summary(table(u, v)); summary(table(u)); summary(as.table(matrix(c(900, 30, 41, 700), 2)))
xtabs(~ u + v); xtabs(n ~ k, list(n = c(5, 6, 7), k = c("p", "q", "p"))); summary(xtabs(~ u + w))
ftable(u, v, w); ftable(table(u, v, w), row.vars = 1); ftable(table(u, v, w), col.vars = c("u", "v"))
ftable(table(c(1, 2), c(10, 200))); ftable(u); ftable(table(u, v, w), row.vars = 3, col.vars = 1)
#> Number of cases in table: 5 
#> Number of factors: 2 
#> Test for independence of all factors:
#> 	Chisq = 0.13889, df = 1, p-value = 0.7094
#> 	Chi-squared approximation may be incorrect
#> Number of cases in table: 5 
#> Number of factors: 1 
#> Number of cases in table: 1671 
#> Number of factors: 2 
#> Test for independence of all factors:
#> 	Chisq = 1395.6, df = 1, p-value = 1.944e-305
#>    v
#> u   a b
#>   1 1 1
#>   2 1 2
#> k
#>  p  q 
#> 12  6 
#> Call: xtabs(formula = ~u + w)
#> Number of cases in table: 5 
#> Number of factors: 2 
#> Test for independence of all factors:
#> 	Chisq = 1.875, df = 1, p-value = 0.1709
#> 	Chi-squared approximation may be incorrect
#>     w xx y
#> u v       
#> 1 a    1 0
#>   b    0 1
#> 2 a    0 1
#>   b    0 2
#>   v  a    b  
#>   w xx y xx y
#> u            
#> 1    1 0  0 1
#> 2    0 1  0 2
#>    u 1   2  
#>    v a b a b
#> w           
#> xx   1 0 0 0
#> y    0 1 1 2
#>    10 200
#>          
#> 1   1   0
#> 2   0   1
#> u 1 2
#>      
#>   2 3
#>    u 1 2
#> w       
#> xx   1 0
#> y    1 3

#### p-values
format.pval(c(0.1, 0.00012, 1e-27, NA, 1e-8)); format.pval(c(0.1, 0.0001, 1e-27), eps = 1e-3)
format.pval(1e-20); format.pval(1e-20, digits = 2); format.pval(c(0.5, 1e-20), digits = 3)
format.pval(c(0.123456789, 0.00012345, 0), digits = 7); format.pval(c(0.02, 0.0002), digits = 1)
#> [1] "0.10000" "0.00012" "< 2e-16" "NA"      "1e-08"  
#> [1] "0.1"    "<0.001" "<0.001"
#> [1] "< 2.22e-16"
#> [1] "<2e-16"
#> [1] "0.5"    "<2e-16"
#> [1] "0.12345679" "0.00012345" "< 2.22e-16"
#> [1] "0.02"  "2e-04"

#### lowess
set.seed(4); x <- round(runif(60, 0, 10), 1); y <- sin(x) + rt(60, 2) / 4
lowess(x, y)$y[c(1, 9, 30, 60)]; lowess(x, y, f = 0.1, iter = 0)$y[1:8]
lowess(cbind(x, y), f = 0.3, delta = 1)$y[c(2, 17, 44)]; lowess(c(2, 4, 6, 8))$y
#> [1]  0.9090951  0.1940522 -0.2296073  0.0529143
#> [1] 0.3796315 0.3796315 0.6682114 0.7171050 0.8648046 1.2403882 2.0256292
#> [8] 2.0256292
#> [1]  0.8535977 -0.7323169  0.7966067
#> [1] 2 4 6 8

#### hulls and distances
set.seed(2); m <- matrix(runif(40), 20)
chull(m); chull(c(0, 1, 2, 2, 0), c(0, 0, 0, 2, 2))
mahalanobis(m[1:3, ], colMeans(m), cov(m)); mahalanobis(c(1, 2), FALSE, diag(2), inverted = TRUE)
as.dist(matrix(1:9, 3, dimnames = list(NULL, letters[1:3])))
#> [1]  5 11 20 14  9 17
#> [1] 3 1 5 4
#> [1] 2.1002581 0.6217744 1.5268457
#> [1] 5
#>   a b
#> b 2  
#> c 3 6

#### noncentral distributions
pt(c(-2, 0, 1, 5), 7, ncp = 1.5); pt(2, 30, -1, lower.tail = FALSE); dt(c(-1, 0, 2), 5, 1); qt(c(0.01, 0.9), 10, 2)
pchisq(c(1, 10), 3, 4); dchisq(2, 3, 4); qchisq(0.95, 2, ncp = 150)
pf(3, 2, 20, 5); df(1.5, 4, 9, 2); qf(0.3, 3, 12, 6); pbeta(0.4, 2, 3, 5); dbeta(0.4, 2, 3, 5); qbeta(0.5, 2, 3, 1)
suppressWarnings(pchisq(1, 2, -1))
#> [1] 0.001038961 0.066807201 0.302205856 0.982382264
#> [1] 0.001914402
#> [1] 0.05306012 0.23024310 0.21140643
#> [1] -0.3412733  3.7466336
#> [1] 0.03853592 0.77592200
#> [1] 0.08371766
#> [1] 194.0614
#> [1] 0.4841317
#> [1] 0.3095176
#> [1] 1.840396
#> [1] 0.1835022
#> [1] 1.172772
#> [1] 0.4416064
#> [1] NaN

#### the studentized range and birthdays
signif(ptukey(c(0, 1, 3.5), 4, 12), 6); signif(ptukey(4, 10, Inf, lower.tail = FALSE), 6); round(qtukey(0.95, 3, 20), 4)
pbirthday(23); pbirthday(100, coincident = 3); pbirthday(400); qbirthday(); qbirthday(0.9, 1000, 4)
#> [1] 0.000000 0.107644 0.884907
#> [1] 0.126852
#> [1] 3.5779
#> [1] 0.5072972
#> [1] 0.6398217
#> [1] 1
#> [1] 23
#> [1] 540

#### Bessel functions
x <- c(0, 0.01, 1, 12.5, 300)
for (nu in c(0, 1, 2.5, 20)) cat(signif(c(besselJ(x, nu), besselI(x, nu, TRUE), besselK(x, nu)), 7), "\n")
besselJ(2, -3); besselI(2, -0.5); besselK(800, 1, expon.scaled = TRUE)
#> 1 0.999975 0.7651977 0.1468841 -0.03329855 1 0.9900746 0.4657596 0.1140219 0.02304256 Inf 4.721245 0.4210244 1.308404e-06 3.723695e-132 
#> 0 0.004999938 0.4400506 -0.1654838 -0.03188743 0 0.004950311 0.2079104 0.1093614 0.02300412 Inf 99.97389 0.6019072 1.359768e-06 3.729896e-132 
#> 0 5.319192e-07 0.04949681 -0.03936307 0.04606328 0 5.266341e-07 0.02100551 0.0879233 0.02280338 Inf 375988 3.22748 1.663484e-06 3.762621e-132 
#> 0 3.9199e-65 3.873503e-25 0.0004843378 -0.006481152 0 3.880905e-65 1.459317e-25 7.580586e-08 0.0118202 Inf 6.377698e+62 6.294369e+22 1.04203 7.242973e-132 
#> [1] -0.1289432
#> [1] 2.122592
#> [1] 0.04433211

#### counts with parameters that repeat and change
set.seed(6)
rpois(12, c(3, 3, 0.5, 40, 9.9, 9.9)); rbinom(12, c(10, 10, 500, 500), c(0.3, 0.3, 0.3, 0.8, 0, 1))
sum(rpois(5000, 7.5)); sum(rbinom(5000, 200, 0.4)); sum(rbinom(5000, 20, 0.9))
#>  [1]  3  6  0 38 17 16  4  3  0 42  6  8
#>  [1]   4   2 154 407   0  10 171 149   4   9   0 500
#> [1] 37810
#> [1] 400810
#> [1] 90019

#### weighted and lagged covariances
m <- cbind(a = c(1, 4, 2, 8), b = c(3, 1, 5, 9))
cov.wt(m, 1:4, cor = TRUE); cov.wt(m, center = FALSE, method = "ML")
acf(sin(1:30), plot = FALSE); acf(m[, 1], type = "cov", plot = FALSE)
#> $cov
#>          a        b
#> a 11.44286  9.40000
#> b  9.40000 13.77143
#>
#> $center
#>   a   b 
#> 4.7 5.6 
#>
#> $n.obs
#> [1] 4
#>
#> $wt
#> [1] 0.1 0.2 0.3 0.4
#>
#> $cor
#>           a         b
#> a 1.0000000 0.7488091
#> b 0.7488091 1.0000000
#>
#> $cov
#>       a     b
#> a 21.25 22.25
#> b 22.25 29.00
#>
#> $center
#> [1] 0
#>
#> $n.obs
#> [1] 4
#>
#>
#> Autocorrelations of series ‘sin(1:30)’, by lag
#>
#>      0      1      2      3      4      5      6      7      8      9     10 
#>  1.000  0.527 -0.385 -0.894 -0.573  0.233  0.773  0.587 -0.103 -0.645 -0.572 
#>     11     12     13     14 
#> -0.002  0.515  0.530  0.080 
#>
#> Autocovariances of series ‘m[, 1]’, by lag
#>
#>     0     1     2     3 
#>  7.19 -2.14  1.47 -2.92 

#### the ends of a flat table count its rows and columns after the headings
flat <- ftable(Titanic, row.vars = 1:2)
dim(head(flat, c(2, 2)))
tail(flat, 1, keepnums = TRUE)
format(ftable(table(g = 1:2, h = 1:2)), method = "compact")[1, 1]
inherits(try(ftable(Sex ~ Class:Age, Titanic), silent = TRUE), "try-error")
#> [1] 5 5
#>       [,1]    [,2]     [,3]       [,4]    [,5]  [,6]    [,7] 
#> [11,]         "Female"                  0     0       3    20
#> [1] "g | h"
#> [1] TRUE

#### loglin starts from the total of the table
invisible(loglin(matrix(c(4, 1, 1, 3), 2), list(1), start = 1:4 * 10, eps = 100))
inherits(try(loglin(matrix(1:4, 2), list(-1)), silent = TRUE), "try-error")
#> 1 iterations: deviation 1.4 
#> [1] TRUE

#### a single round of loglin does not warn
loglin(HairEyeColor, list(1:2, 3), iter = 1)$lrt
#> 1 iterations: deviation 82 
#> [1] 19.85656
