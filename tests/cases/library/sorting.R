#### missing values keep their order at either end
x <- c(NaN, 2, NA, 1, -Inf)
sort(x); sort(x, na.last = TRUE); sort(x, decreasing = TRUE, na.last = FALSE); order(x, na.last = FALSE)
#> [1] -Inf    1    2
#> [1] -Inf    1    2  NaN   NA
#> [1]  NaN   NA    2    1 -Inf
#> [1] 1 3 5 4 2

#### ties keep their order in both directions
x <- c(a = 2, b = 1, c = 2, d = 1)
sort(x, decreasing = TRUE); order(x, decreasing = TRUE); 1 / sort(c(0, -0, -1, 0))
#> a c b d 
#> 2 2 1 1 
#> [1] 1 3 2 4
#> [1]   -1  Inf -Inf  Inf

#### numbers that differ only in their last bits
x <- c(1 + c(3, 1, 2) * 2^-52, -1e308, 1e308, NA, 1)
order(x); order(-x, seq_along(x)); order(c(.Machine$integer.max, NA, -.Machine$integer.max, 0L))
#> [1] 4 7 2 3 1 5 6
#> [1] 5 1 3 2 7 4 6
#> [1] 3 4 1 2

#### long vectors sort as short ones do
x <- (1:200000 * 7919) %% 10007 / 7 - 500
o <- order(x); s <- sort(x)
c(identical(x[o], s), is.unsorted(s)); head(o); sum(o * as.numeric(seq_along(o)) %% 1000)
k <- as.integer(x); identical(sort(k, decreasing = TRUE), k[order(-k)])
#> [1]  TRUE FALSE
#> [1] 10007 20014 30021 40028 50035 60042
#> [1] 9.990205e+12
#> [1] TRUE

#### strings, complex numbers and factors
order(c("b", NA, "a", "B", "a")); sort(c(2+1i, 2-1i, 1)); sort(factor(c("x", "y", "x"), c("y", "x")))
#> [1] 3 5 1 4 2
#> [1] 1+0i 2-1i 2+1i
#> [1] y x x
#> Levels: y x

#### every way to rank ties
x <- c(a = 2, b = NA, c = 2, d = 1)
for (method in c("average", "first", "last", "min", "max")) print(rank(x, ties.method = method))
rank(x, na.last = "keep"); rank(x, na.last = NA); rank(c("b", "a", "b"))
#>   a   b   c   d 
#> 2.5 4.0 2.5 1.0 
#> a b c d 
#> 2 4 3 1 
#> a b c d 
#> 3 4 2 1 
#> a b c d 
#> 2 4 2 1 
#> a b c d 
#> 3 4 3 1 
#>   a   b   c   d 
#> 2.5  NA 2.5 1.0 
#>   a   c   d 
#> 2.5 2.5 1.0 
#> [1] 2.5 1.0 2.5

#### matching tells NA from NaN and not 0 from -0
match(c(0, NaN, NA, 1, 2.5, 7), c(NA, NaN, -0, 2.5, 8, 2.5)); match(1:2, 1:2, nomatch = 0, incomparables = 1)
match(factor("b"), c("a", "b")); match(list(1, "a"), c("a", "1"))
#> [1]  3  2  1 NA  4 NA
#> [1] 0 2
#> [1] 2
#> [1] 2 1

#### close and far integers match alike
k <- c(1:30, NA, 30:1); match(c(k[29:33], 0L, 31L), k); unique(k)[29:31]
far <- k * 70000000L; match(far[29:35], far); sum(duplicated(far)); sum(duplicated(k + 0)); sum(duplicated(k / 3))
#> [1] 29 30 31 30 29 NA NA
#> [1] 29 30 NA
#> [1] 29 30 31 30 29 28 27
#> [1] 30
#> [1] 30
#> [1] 30

#### duplicates in lists and matrices
unique(list(1, 1L, 1, "a", list(1), list(1)))[-1]
m <- rbind(c(1, 2), c(3, 4), c(1, 2)); unique(m); duplicated(m, fromLast = TRUE); anyDuplicated(m)
#> [[1]]
#> [1] 1
#>
#> [[2]]
#> [1] "a"
#>
#> [[3]]
#> [[3]][[1]]
#> [1] 1
#>
#>
#>      [,1] [,2]
#> [1,]    1    2
#> [2,]    3    4
#> [1]  TRUE FALSE FALSE
#> [1] 3

#### sets
union(1:2, c(2.5, 1)); intersect(c(3, 1, 3), 1:3); setdiff(c(a = 1, b = 2, c = 1), 2); setequal(1:2, c(2, 1, 1))
intersect(factor(c("a", "b")), factor("b"))
#> [1] 1.0 2.0 2.5
#> [1] 3 1
#> [1] 1
#> [1] TRUE
#> [1] b
#> Levels: a b

#### differences of rows, and of long vectors
diff(matrix(c(1, 3, 6, 10, 20, 40), 3)); diff(c(TRUE, FALSE)); diff(1:3, lag = 3)
x <- (1:5000)^2; range(diff(x, lag = 2, differences = 2))
#>      [,1] [,2]
#> [1,]    2   10
#> [2,]    3   20
#> [1] -1
#> integer(0)
#> [1] 8 8

#### combinations
combn(c("a", "b", "c"), 2); combn(4, 3, sum); combn(3, 2, simplify = FALSE)[[3]]; dim(combn(20, 5))
#>      [,1] [,2] [,3]
#> [1,] "a"  "a"  "b" 
#> [2,] "b"  "c"  "c" 
#> [1] 6 7 8 9
#> [1] 2 3
#> [1]     5 15504

#### bits
bitwAnd(1:4, 6); bitwXor(c(5L, NA), 1L); bitwShiftL(1, c(30, 31, 32)); bitwShiftR(-1, 28)
packBits(intToBits(-7), "integer"); rawShift(as.raw(129), -1)
#> [1] 0 2 2 4
#> [1]  4 NA
#> [1] 1073741824         NA         NA
#> [1] 15
#> [1] -7
#> [1] 40

#### tables of many distinct keys grow
s <- paste0("a long key ", (1:30000 * 7919) %% 20011); u <- unique(s)
c(length(u), sum(match(s, rev(u)) %% 97), sum(duplicated((1:30000 %% 20011) / 3)))
#> [1]   20011 1439078    9989

#### random vectors are ordered by each key in turn
set.seed(2)
for (n in c(3, 40, 700)) {
  a <- sample(c(1:3, NA), n, TRUE); b <- sample(c(rnorm(5), 1 + 0:3 * 2^-52, Inf, NA), n, TRUE)
  print(c(sum(order(a, b) * 1:n), sum(order(b, a, decreasing = TRUE, na.last = FALSE) * 1:n)))
}
#> [1] 13 13
#> [1] 16481 15578
#> [1] 85553705 87891336

#### repeats among the slices of an array, and among its cells
m <- matrix(c(1, 1, 2, 1, 1, 2, 3, 3, 3), 3, dimnames = list(c("a", "b", "c"), NULL))
unique(m); unique(m, FALSE, 2); duplicated(m, fromLast = TRUE); anyDuplicated(m, MARGIN = 2)
duplicated(m, MARGIN = 0); unique.default(m); duplicated(matrix(0, 0, 2)); unique(table(c(1, 2), c(1, 1)))
unique(c(1, 1, 2, 2), incomparables = "1", nmax = 5)
#>   [,1] [,2] [,3]
#> a    1    1    3
#> c    2    2    3
#>   [,1] [,2]
#> a    1    3
#> b    1    3
#> c    2    3
#>     a     b     c 
#>  TRUE FALSE FALSE 
#> [1] 2
#>    [,1] [,2]  [,3]
#> a FALSE TRUE FALSE
#> b  TRUE TRUE  TRUE
#> c FALSE TRUE  TRUE
#> [1] 1 2 3
#> logical(0)
#> [1] 1
#> [1] 1 1 2

#### the first repeat, early, late and from the end
x <- c(seq_len(5000), 17L, 4000L)
c(anyDuplicated(x), anyDuplicated(x, fromLast = TRUE), anyDuplicated(c(2, 2, x)), anyDuplicated(x[1:5000] / 3))
c(anyDuplicated(x, incomparables = 17), anyDuplicated(NULL), anyDuplicated(paste(x)))
#> [1] 5001 4000    2    0
#> [1] 5002    0 5001

#### close integers are counted, in either direction and with NA at either end
k <- c(rep(c(3L, NA, -1L, 2L), 5), 0L)
order(k); order(k, decreasing = TRUE); order(k, na.last = FALSE); order(k, na.last = NA); sort(k, decreasing = TRUE)
order(rep(NA_integer_, 20)); sort(rep(c(.Machine$integer.max, .Machine$integer.max - 1L), 10))[c(1, 20)]
#>  [1]  3  7 11 15 19 21  4  8 12 16 20  1  5  9 13 17  2  6 10 14 18
#>  [1]  1  5  9 13 17  4  8 12 16 20 21  3  7 11 15 19  2  6 10 14 18
#>  [1]  2  6 10 14 18  3  7 11 15 19 21  4  8 12 16 20  1  5  9 13 17
#>  [1]  3  7 11 15 19 21  4  8 12 16 20  1  5  9 13 17
#>  [1]  3  3  3  3  3  2  2  2  2  2  0 -1 -1 -1 -1 -1
#>  [1]  1  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19 20
#> [1] 2147483646 2147483647

#### options of sort and findInterval
inherits(try(sort(2:1, 2), TRUE), "try-error"); inherits(try(sort(2:1, TRUE, partial = 1), TRUE), "try-error")
findInterval(0:2, 1, all.inside = TRUE); findInterval(1:3, c(1, 2), checkSorted = FALSE); xtfrm(c(a = "x"))
#> [1] TRUE
#> [1] TRUE
#> [1] 1 0 0
#> [1] 1 2 2
#> [1] 1
