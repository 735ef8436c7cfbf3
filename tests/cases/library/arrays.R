#### apply folds lines as the functions do
m <- matrix(c(1, NA, 3, NaN, 0, -Inf, 7, 8, Inf, 0, 2, 1), 3, dimnames = list(c("a", "b", "c"), NULL))
for (f in list(sum, mean, max, min)) for (k in 1:2) { print(apply(m, k, f)); print(apply(m, k, f, na.rm = TRUE)) }
i <- matrix(c(.Machine$integer.max, 2L, 1L, NA), 2)
apply(i, 1, sum); typeof(apply(i, 2, max)); typeof(apply(i > 1, 2, sum)); typeof(apply(i > 1, 1, min))
suppressWarnings(apply(rbind(1:2, NA), 1, max, na.rm = TRUE))
#>   a   b   c 
#> NaN  NA NaN 
#>   a   b   c 
#>   8  10 NaN 
#> [1]  NA NaN Inf   3
#> [1]    4 -Inf  Inf    3
#>   a   b   c 
#> NaN  NA NaN 
#>        a        b        c 
#> 2.666667 3.333333      NaN 
#> [1]  NA NaN Inf   1
#> [1]    2 -Inf  Inf    1
#>   a   b   c 
#> NaN  NA Inf 
#>   a   b   c 
#>   7   8 Inf 
#> [1]  NA NaN Inf   2
#> [1]   3   0 Inf   2
#>    a    b    c 
#>  NaN   NA -Inf 
#>    a    b    c 
#>    0    0 -Inf 
#> [1]  NA NaN   7   0
#> [1]    1 -Inf    7    0
#> [1] 2147483648         NA
#> [1] "integer"
#> [1] "integer"
#> [1] "integer"
#> [1]    2 -Inf

#### apply respects a method for mean
mean.numeric <- function(x, ...) 42
apply(diag(2), 1, mean)
#> [1] 42 42

#### apply names its result
m <- matrix(1:6, 2, dimnames = list(r = c("a", "b"), c = c("x", "y", "z")))
apply(m, 1, identity); apply(m, "c", rev); apply(m, 1, range); apply(m, 1, function(v) c(lo = 1, hi = 2))
apply(m, 2, function(v) if (v[1] > 1) c(p = 1, q = 2) else c(s = 1, t = 2)); apply(m, 2:1, sqrt); apply(m, -1, sum)
apply(m, 1, names); apply(m, 1, function(v) c(k = 1)); apply(unname(m), 1, function(v) c(k = 1))
#>    r
#> c   a b
#>   x 1 2
#>   y 3 4
#>   z 5 6
#>    c
#> r   x y z
#>   b 2 4 6
#>   a 1 3 5
#>       r
#>        a b
#>   [1,] 1 2
#>   [2,] 5 6
#>     r
#>      a b
#>   lo 1 1
#>   hi 2 2
#>       c
#>        x y z
#>   [1,] 1 1 1
#>   [2,] 2 2 2
#>    r
#> c          a        b
#>   x 1.000000 1.414214
#>   y 1.732051 2.000000
#>   z 2.236068 2.449490
#>  x  y  z 
#>  3  7 11 
#>       r
#>        a   b  
#>   [1,] "x" "x"
#>   [2,] "y" "y"
#>   [3,] "z" "z"
#> a b 
#> 1 1 
#> [1] 1 1

#### apply gives lists
f <- apply(diag(2), 1, function(v) function() v); f[[1]](); f[[2]]()
m <- matrix(1:4, 2, dimnames = list(c("a", "b"), NULL))
apply(m, 1, sum, simplify = FALSE); apply(m, 2, function(v) list(v)); apply(m, 1, function(v) NULL)
apply(m, 1:2, seq_len); apply(m, 1, function(v) integer()); apply(m, 1, function(v) factor(v))
#> [1] 1 0
#> [1] 0 1
#> $a
#> [1] 4
#>
#> $b
#> [1] 6
#>
#> [[1]]
#> [[1]][[1]]
#> a b 
#> 1 2 
#>
#>
#> [[2]]
#> [[2]][[1]]
#> a b 
#> 3 4 
#>
#>
#> NULL
#>   [,1]      [,2]     
#> a 1         integer,3
#> b integer,2 integer,4
#> integer(0)
#>      a   b  
#> [1,] "1" "2"
#> [2,] "3" "4"

#### apply over slices of an array
a <- array(1:24, 2:4, list(i = c("a", "b"), j = NULL, k = LETTERS[1:4]))
apply(a, 2, function(s) { print(s); 0 }); apply(a, c(3, 1), range); apply(a, 3, t); apply(a, 1:2, sum); apply(a, 2:3, max)
#>    k
#> i   A B  C  D
#>   a 1 7 13 19
#>   b 2 8 14 20
#>    k
#> i   A  B  C  D
#>   a 3  9 15 21
#>   b 4 10 16 22
#>    k
#> i   A  B  C  D
#>   a 5 11 17 23
#>   b 6 12 18 24
#> [1] 0 0 0
#> , , i = a
#>
#>       k
#> j      A  B  C  D
#>   [1,] 1  7 13 19
#>   [2,] 5 11 17 23
#>
#> , , i = b
#>
#>       k
#> j      A  B  C  D
#>   [1,] 2  8 14 20
#>   [2,] 6 12 18 24
#>
#>       k
#>        A  B  C  D
#>   [1,] 1  7 13 19
#>   [2,] 3  9 15 21
#>   [3,] 5 11 17 23
#>   [4,] 2  8 14 20
#>   [5,] 4 10 16 22
#>   [6,] 6 12 18 24
#>    j
#> i   [,1] [,2] [,3]
#>   a   40   48   56
#>   b   44   52   60
#>       k
#> j      A  B  C  D
#>   [1,] 2  8 14 20
#>   [2,] 4 10 16 22
#>   [3,] 6 12 18 24

#### apply over nothing
E <- function(x) tryCatch(x, error = conditionMessage)
apply(matrix(0, 0, 3), 1, sum); apply(matrix(0, 0, 3), 2, sum); apply(matrix(0, 0, 3), 1, range); dim(apply(matrix(0, 0, 3), 1:2, sum))
E(apply(1:3, 1, sum)); E(apply(diag(2), 3, sum)); E(apply(diag(2), "a", sum))
E(apply(matrix(1, dimnames = list(a = "x", b = "y")), "c", sum))
#> numeric(0)
#> [1] 0 0 0
#> numeric(0)
#> [1] 0 3
#> [1] "dim(X) must have a positive length"
#> [1] "'MARGIN' does not match dim(X)"
#> [1] "'X' must have named dimnames"
#> [1] "not all elements of 'MARGIN' are names of dimensions"

#### outer types and names
E <- function(x) tryCatch(x, error = conditionMessage)
typeof(outer(1:2, 1:2)); typeof(outer(1:2, 1:2, `*`)); typeof(outer(1:2, 1:2, "+")); c(a = 1, b = 2) %o% 1:3
outer(c(x = "a", y = "b"), 1:2, paste, sep = "-"); outer(matrix(1:4, 2), c(p = 1, q = 2), ">"); outer(1:2, numeric())
outer(c("a", "b"), c("a", "c"), "=="); outer(1:2, c(1i, 2))
E(outer(1:2, 1:3, function(x, y) 1)); E(outer("a", 1)); E(outer(1, 1, "*", 2))
#> [1] "double"
#> [1] "integer"
#> [1] "integer"
#>   [,1] [,2] [,3]
#> a    1    2    3
#> b    2    4    6
#>   [,1]  [,2] 
#> x "a-1" "a-2"
#> y "b-1" "b-2"
#> , , p
#>
#>       [,1] [,2]
#> [1,] FALSE TRUE
#> [2,]  TRUE TRUE
#>
#> , , q
#>
#>       [,1] [,2]
#> [1,] FALSE TRUE
#> [2,] FALSE TRUE
#>
#>     
#> [1,]
#> [2,]
#>       [,1]  [,2]
#> [1,]  TRUE FALSE
#> [2,] FALSE FALSE
#>      [,1] [,2]
#> [1,] 0+1i 2+0i
#> [2,] 0+2i 4+0i
#> [1] "dims [product 6] do not match the length of object [1]"
#> [1] "requires numeric/complex matrix/vector arguments"
#> [1] "using ... with FUN = \"*\" is an error"

#### outer of long vectors
x <- (1:70) / 7; y <- 1:33
for (op in c("+", "-", "*", "/", "^", "%%", "<")) print(identical(c(outer(x, y, op)), get(op)(rep(x, 33), rep(y, each = 70))))
sum(abs(outer(x, y, "-"))); dim(outer(x, y, function(a, b) a + b) + 1); outer(y, y, pmin)[33, 7]; sum(outer(2, 1:300, "+"))
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] 29595
#> [1] 70 33
#> [1] 7
#> [1] 45750

#### kronecker
a <- matrix(1:4, 2, dimnames = list(c("a", "b"), NULL))
kronecker(a, c(x = 1, y = 2), "+"); kronecker(a, matrix(1:2, 1, dimnames = list("r", c("u", "v"))), make.dimnames = TRUE)
kronecker(1:2, 1:3); dim(array(1, 2:4) %x% diag(2)); typeof(a %x% a)
#>      [,1] [,2]
#> [1,]    2    4
#> [2,]    3    5
#> [3,]    3    5
#> [4,]    4    6
#>     :u :v :u :v
#> a:r  1  2  3  6
#> b:r  2  4  4  8
#> [1] 1 2 3 2 4 6
#> [1] 4 6 4
#> [1] "double"

#### sweep
W <- function(x) tryCatch(x, warning = conditionMessage)
a <- array(1:12, c(2, 3, 2), list(i = NULL, j = c("x", "y", "z"), k = NULL))
sweep(a, c(3, 1), matrix(1:4, 2), "*"); sweep(a, "j", 1:3, function(x, s, k) x + k * s, k = 100)[, , 1]
m <- matrix(1:6, 2)
W(sweep(m, 2, 1:2)); W(sweep(m, 2, 1:4)); W(sweep(m, 1:2, matrix(1:6, 3))); W(sweep(m, 1:2, 1:3)); sweep(m, 2, 1:2, check.margin = FALSE)
big <- matrix(1:600, 30); sum(sweep(big, 2, 1:20, "/")); sum(sweep(big, 1, 1:30)^2)
#> , , 1
#>
#>       j
#> i      x  y  z
#>   [1,] 1  3  5
#>   [2,] 6 12 18
#>
#> , , 2
#>
#>       j
#> i       x  y  z
#>   [1,] 14 18 22
#>   [2,] 32 40 48
#>
#>       j
#> i        x   y   z
#>   [1,] 101 203 305
#>   [2,] 102 204 306
#> [1] "STATS does not recycle exactly across MARGIN"
#> [1] "STATS is longer than the extent of 'dim(x)[MARGIN]'"
#> [1] "length(STATS) or dim(STATS) do not match dim(x)[MARGIN]"
#> [1] "STATS does not recycle exactly across MARGIN"
#>      [,1] [,2] [,3]
#> [1,]    0    1    4
#> [2,]    0    3    4
#> [1] 16434.98
#> [1] 66690000

#### scale
E <- function(x) tryCatch(x, error = conditionMessage)
m <- cbind(a = c(1, NA, 6, 2), b = c(2, 2, 2, 2))
scale(m); scale(m, FALSE); scale(m, 1:2, c(2, 4)); scale(c(x = 1, y = 3)); scale(m, FALSE, FALSE)
E(scale(m, 1)); E(scale(m, TRUE, 1:3))
#>               a   b
#> [1,] -0.7559289 NaN
#> [2,]         NA NaN
#> [3,]  1.1338934 NaN
#> [4,] -0.3779645 NaN
#> attr(,"scaled:center")
#> a b 
#> 3 2 
#> attr(,"scaled:scale")
#>        a        b 
#> 2.645751 0.000000 
#>              a         b
#> [1,] 0.2208631 0.8660254
#> [2,]        NA 0.8660254
#> [3,] 1.3251783 0.8660254
#> [4,] 0.4417261 0.8660254
#> attr(,"scaled:scale")
#>        a        b 
#> 4.527693 2.309401 
#>        a b
#> [1,] 0.0 0
#> [2,]  NA 0
#> [3,] 2.5 0
#> [4,] 0.5 0
#> attr(,"scaled:center")
#> [1] 1 2
#> attr(,"scaled:scale")
#> [1] 2 4
#>         [,1]
#> x -0.7071068
#> y  0.7071068
#> attr(,"scaled:center")
#> [1] 2
#> attr(,"scaled:scale")
#> [1] 1.414214
#>       a b
#> [1,]  1 2
#> [2,] NA 2
#> [3,]  6 2
#> [4,]  2 2
#> [1] "length of 'center' must equal the number of columns of 'x'"
#> [1] "length of 'scale' must equal the number of columns of 'x'"

#### row and column sums
E <- function(x) tryCatch(x, error = conditionMessage)
m <- matrix(c(1e308, 0.1, 1e308, 0.2, -1e308, 0.3), 2)
print(rowSums(m), digits = 17); colMeans(matrix(0, 0, 2)); rowSums(matrix(0, 2, 0)); rowMeans(matrix(c(NA, 1L), 2), na.rm = TRUE)
rowSums(matrix(c(1i, 2, NA, 4), 2), na.rm = TRUE); .colSums(1:6, 2, 3); .rowMeans(1:6, 2, 3)
a <- array(1:24, 2:4, list(i = c("a", "b"), j = NULL, k = LETTERS[1:4]))
colSums(a); colMeans(a, dims = 2); rowMeans(a)
E(rowSums(1:3)); E(colSums(matrix("a"))); E(rowSums(m, dims = 2)); E(.rowSums(1:3, 2, 2))
#> [1] 1.0000000000000000e+308  5.9999999999999998e-01
#> [1] NaN NaN
#> [1] 0 0
#> [1] NaN   1
#> [1] 0+1i 6+0i
#> [1]  3  7 11
#> [1] 3 4
#>       k
#> j       A  B  C  D
#>   [1,]  3 15 27 39
#>   [2,]  7 19 31 43
#>   [3,] 11 23 35 47
#>    A    B    C    D 
#>  3.5  9.5 15.5 21.5 
#>  a  b 
#> 12 13 
#> [1] "'x' must be an array of at least two dimensions"
#> [1] "'x' must be numeric or complex"
#> [1] "invalid 'dims'"
#> [1] "'x' is too short"

#### sums of large matrices
for (n in c(3, 37, 1100, 9000)) {
  m <- matrix(sin(seq_len(n * 11)), n); m[2, 5] <- NA
  cat(all.equal(rowSums(m, TRUE), apply(m, 1, function(v) sum(v, na.rm = TRUE))), all.equal(colMeans(m), apply(m, 2, function(v) mean(v))), sum(colSums(m > 0, TRUE)), "\n")
}
#> TRUE TRUE 16 
#> TRUE TRUE 203 
#> TRUE TRUE 6050 
#> TRUE TRUE 49501 

#### rowsum
W <- function(x) tryCatch(x, warning = conditionMessage)
E <- function(x) tryCatch(x, error = conditionMessage)
m <- cbind(u = c(1, NA, 3, 4), v = 1:4)
rowsum(m, c("z", "y", "z", "y"), reorder = FALSE, na.rm = TRUE); rowsum(c(.Machine$integer.max, 1L, 2L), factor(c("b", "b", "a"), c("b", "a")))
suppressWarnings(rowsum(1:3, c(2, NA, 2))); W(rowsum(1:2, c(1, NA))); E(rowsum(1:3, 1:2)); E(rowsum("a", 1))
#>   u v
#> z 4 4
#> y 4 6
#>   [,1]
#> b   NA
#> a    2
#>      [,1]
#> 2       4
#> <NA>    2
#> [1] "missing values for 'group'"
#> [1] "incorrect length for 'group'"
#> [1] "'x' must be numeric"

#### aperm asplit and slice.index
E <- function(x) tryCatch(x, error = conditionMessage)
a <- array(1:12, c(2, 3, 2), list(i = c("a", "b"), j = NULL, k = c("p", "q")))
aperm(a); aperm(a, c("k", "i", "j"))[, , 2]; aperm(a, c(2, 1, 3), resize = FALSE)[, , 1]; class(aperm(table(1:2, 1:2)))
E(aperm(1:2)); E(aperm(a, 1:2)); E(aperm(a, c(1, 1, 2))); E(aperm(a, c(1, 2, 4)))
asplit(a, 3); asplit(a[, , 1], 1); dim(asplit(a, 1)); dim(asplit(a[, , 1], 1)[[1]]); asplit(a[, , 1], 2, drop = TRUE)
c(slice.index(a, 2)); c(slice.index(a, c(3, 1)))
#> , , i = a
#>
#>    j
#> k   [,1] [,2] [,3]
#>   p    1    3    5
#>   q    7    9   11
#>
#> , , i = b
#>
#>    j
#> k   [,1] [,2] [,3]
#>   p    2    4    6
#>   q    8   10   12
#>
#>    i
#> k   a  b
#>   p 3  4
#>   q 9 10
#>      [,1] [,2] [,3]
#> [1,]    1    5    4
#> [2,]    3    2    6
#> [1] "table"
#> [1] "invalid first argument, must be an array"
#> [1] "'perm' is of wrong length 2 (!= 3)"
#> [1] "invalid 'perm' argument"
#> [1] "value out of range in 'perm'"
#> $p
#>    j
#> i   [,1] [,2] [,3]
#>   a    1    3    5
#>   b    2    4    6
#>
#> $q
#>    j
#> i   [,1] [,2] [,3]
#>   a    7    9   11
#>   b    8   10   12
#>
#> $a
#> [1] 1 3 5
#>
#> $b
#> [1] 2 4 6
#>
#> [1] 2
#> [1] 3
#> [[1]]
#> [1] 1 2
#>
#> [[2]]
#> [1] 3 4
#>
#> [[3]]
#> [1] 5 6
#>
#>  [1] 1 1 2 2 3 3 1 1 2 2 3 3
#>  [1] 1 3 1 3 1 3 2 4 2 4 2 4

#### diagonals
E <- function(x) tryCatch(x, error = conditionMessage)
diag(0); diag(2L); diag(c(TRUE, FALSE)); diag(1i, 2); diag(nrow = 2, ncol = 3); diag(1:2, 3); diag(2.7); typeof(diag(1:2))
d <- diag(c(a = 1, b = 2)); d; diag(d); diag(d, names = FALSE); diag(matrix(letters[1:6], 2))
m <- matrix(1:6, 2); diag(m) <- 0.5; m
E(diag(m) <- 1:3); E(diag(m, 2)); E(diag(-1)); E(diag(array(1, c(1, 1, 1)))); v <- 1:2; E(diag(v) <- 1); E(diag(numeric(), 2))
#> <0 x 0 matrix>
#>      [,1] [,2]
#> [1,]    1    0
#> [2,]    0    1
#>       [,1]  [,2]
#> [1,]  TRUE FALSE
#> [2,] FALSE FALSE
#>      [,1] [,2]
#> [1,] 0+1i 0+0i
#> [2,] 0+0i 0+1i
#>      [,1] [,2] [,3]
#> [1,]    1    0    0
#> [2,]    0    1    0
#>      [,1] [,2] [,3]
#> [1,]    1    0    0
#> [2,]    0    2    0
#> [3,]    0    0    1
#>      [,1] [,2]
#> [1,]    1    0
#> [2,]    0    1
#> [1] "integer"
#>      [,1] [,2]
#> [1,]    1    0
#> [2,]    0    2
#> [1] 1 2
#> [1] 1 2
#> [1] "a" "d"
#>      [,1] [,2] [,3]
#> [1,]  0.5  3.0    5
#> [2,]  2.0  0.5    6
#> [1] "replacement diagonal has wrong length"
#> [1] "'nrow' or 'ncol' cannot be specified when 'x' is a matrix"
#> [1] "invalid 'nrow' value (< 0)"
#> [1] "'x' is an array, but not one-dimensional."
#> [1] "only matrix diagonals can be replaced"
#> [1] "'x' must have positive length"

#### patterns of positions
E <- function(x) tryCatch(x, error = conditionMessage)
m <- matrix(0, 2, 3, dimnames = list(c("a", "b"), NULL))
upper.tri(m); lower.tri(m, TRUE); upper.tri(1:2); col(m); row(m, as.factor = TRUE); .row(2:3); E(row(1:2))
big <- matrix(0, 40, 30); sum(upper.tri(big)); sum(row(big) * col(big))
toeplitz(1:3); toeplitz(c(1, 2), c(1, 8, 9))
#>       [,1]  [,2] [,3]
#> [1,] FALSE  TRUE TRUE
#> [2,] FALSE FALSE TRUE
#>      [,1]  [,2]  [,3]
#> [1,] TRUE FALSE FALSE
#> [2,] TRUE  TRUE FALSE
#>       [,1]
#> [1,] FALSE
#> [2,] FALSE
#>      [,1] [,2] [,3]
#> [1,]    1    2    3
#> [2,]    1    2    3
#>      [,1] [,2] [,3]
#> [1,] a    a    a   
#> [2,] b    b    b   
#> Levels: a b
#>      [,1] [,2] [,3]
#> [1,]    1    1    1
#> [2,]    2    2    2
#> [1] "a matrix-like object is required as argument to 'row'"
#> [1] 435
#> [1] 381300
#>      [,1] [,2] [,3]
#> [1,]    1    2    3
#> [2,]    2    1    2
#> [3,]    3    2    1
#>      [,1] [,2] [,3]
#> [1,]    1    8    9
#> [2,]    2    1    8

#### max.col
m <- rbind(c(1, 3, 3), c(NA, 1, 2), c(5, 1, 5))
max.col(m, "first"); max.col(m, "last"); set.seed(1); max.col(matrix(1, 8, 3)); max.col(cbind(1:3, 2.5)); runif(1)
#> [1]  2 NA  1
#> [1]  3 NA  3
#> [1] 2 1 2 1 3 3 1 1
#> [1] 2 2 1
#> [1] 0.7176185

#### isSymmetric
E <- function(x) tryCatch(x, error = conditionMessage)
s <- matrix(c(1, 2, 2 + 1e-15, 1), 2)
isSymmetric(s); isSymmetric(s, tol = 0); isSymmetric(matrix(0, 2, 3)); isSymmetric(matrix(c(1, 1i, -1i, 1), 2)); isSymmetric(matrix("a"))
rownames(s) <- c("a", "b"); isSymmetric(s); isSymmetric(s, check.attributes = FALSE); E(isSymmetric(1))
#> [1] TRUE
#> [1] FALSE
#> [1] FALSE
#> [1] TRUE
#> [1] TRUE
#> [1] FALSE
#> [1] TRUE
#> [1] "no applicable method for 'isSymmetric' applied to an object of class \"c('double', 'numeric')\""

#### diagonals, slices and names of data frames and tables
d <- data.frame(a = 1:2, b = 3:4)
diag(d) <- 0; d; slice.index(d, 2); names(asplit(d, 1)); diag(2, names = FALSE)
class(aperm(table(1:2, 1:2))); class(aperm(table(1:2, 1:2), keep.class = FALSE))
provideDimnames(matrix(1:6, 3), base = list("r", letters), sep = "_"); colnames(diag(2), FALSE, c("x", "y"))
mat.or.vec(2, 1); dim(mat.or.vec(2, 3)); subset(cbind(u = 1:3, v = 4:6), c(TRUE, NA, TRUE), v)
#>   a b
#> 1 0 3
#> 2 2 0
#>      [,1] [,2]
#> [1,]    1    2
#> [2,]    1    2
#> NULL
#>      [,1]
#> [1,]    2
#> [1] "table"
#> [1] "matrix" "array" 
#>     a b
#> r   1 4
#> r_1 2 5
#> r_2 3 6
#> [1] "x1" "y2"
#> [1] 0 0
#> [1] 2 3
#>      v
#> [1,] 4
#> [2,] 6

#### scale centres complex columns
round(scale(cbind(c(1+2i, -0.5i, 3, NA), 1:4)), 6)
#>                     [,1]         [,2]
#> [1,] -0.436436+1.963961i -1.161895+0i
#> [2,] -1.745743-1.309307i -0.387298+0i
#> [3,]  2.182179-0.654654i  0.387298+0i
#> [4,]                  NA  1.161895+0i

#### margins that leave no dimension, or are not there
fails <- function(call) inherits(try(call, silent = TRUE), "try-error")
c(fails(asplit(diag(2), 1:2)), fails(apply(diag(2), -3, sum)), fails(colSums(array(1:12, c(2, 3, 2)), dims = 2.7)))
#> [1] TRUE TRUE TRUE

#### toeplitz compares its corners as values, and only if it needs both
toeplitz(1:2, matrix(0), symmetric = TRUE); tryCatch(toeplitz(0:1, c(FALSE, TRUE)), warning = function(w) "warned")
#>      [,1] [,2]
#> [1,]    1    2
#> [2,]    2    1
#>      [,1] [,2]
#> [1,]    0    1
#> [2,]    1    0
