#### c promotes to the highest type
typeof(c(TRUE, 1L)); c(1.5, "a", NA, TRUE); c(1L, 2i); c(as.raw(1), 2); c(NULL, NULL); c(1, list("a"), sum)[1:2]
#> [1] "integer"
#> [1] "1.5"  "a"    NA     "TRUE"
#> [1] 1+0i 0+2i
#> [1] 1 2
#> NULL
#> [[1]]
#> [1] 1
#>
#> [[2]]
#> [1] "a"
#>

#### names are made from tags, own names and numbers
c(a = c(b = 1, 2), c = 3:4, d = NULL, 5); c(a = 1, use.names = FALSE)
c(a = list(b = list(1, 2), 3, c = 4:5), recursive = TRUE)
unlist(list(a = list(b = list(1), list(c = 2, 3), 4)))
#> a.b  a2  c1  c2     
#>   1   2   3   4   5 
#> [1] 1
#> a.b1 a.b2    a a.c1 a.c2 
#>    1    2    3    4    5 
#> a.b a.c  a3  a4 
#>   1   2   3   4 

#### factors are joined by their labels
unlist(list(factor("b"), factor(c("a", "b")))); c(factor("a"), 5); append(factor("x"), factor("y"), 0)
#> [1] b a b
#> Levels: b a
#> [1] 1 5
#> [1] y x
#> Levels: y x

#### a list nested deeply is flattened and compared
x <- list(1); for (i in 1:3000) x <- list(x)
unlist(x); identical(x, list(x[[1]]))
#> [1] 1
#> [1] TRUE

#### rep by count, by element and to a length
rep(c(a = 1, b = 2), 2); rep(1:2, each = 2, times = 1:4); rep(1:3, each = 2, length.out = 7)
rep(integer(), length.out = 2); rep_len(1:3, 7); rep(list(1), 2); sum(rep(1:3, length.out = 10001))
#> a b a b 
#> 1 2 1 2 
#>  [1] 1 1 1 2 2 2 2 2 2 2
#> [1] 1 1 2 2 3 3 1
#> [1] NA NA
#> [1] 1 2 3 1 2 3 1
#> [[1]]
#> [1] 1
#>
#> [[2]]
#> [1] 1
#>
#> [1] 20001

#### seq by step
seq(2, 11, by = 3); seq(1, -1, by = -0.5); seq(5, 5, by = 0); seq(0, 0.3, 0.1)[4] == 0.3
for (by in c(0, -1, 1e-12)) cat(tryCatch(seq(1, 2, by), error = conditionMessage), "\n")
#> [1]  2  5  8 11
#> [1]  1.0  0.5  0.0 -0.5 -1.0
#> [1] 5
#> [1] TRUE
#> invalid '(to - from)/by' 
#> wrong sign in 'by' argument 
#> 'by' argument is much too small 

#### seq by length
seq(0, 1, length.out = 4); seq(to = 10, by = 2, length.out = 3); seq(2L, by = 3L, length.out = 3)
seq(1, 2, length.out = 1); seq(1, 2, length.out = 0); seq(3, 9, along.with = 1:3)
c(typeof(seq(1, 10, length.out = 4)), typeof(seq.int(1, 10, length.out = 4)), typeof(seq(length.out = 2)))
#> [1] 0.0000000 0.3333333 0.6666667 1.0000000
#> [1]  6  8 10
#> [1] 2 5 8
#> [1] 1
#> integer(0)
#> [1] 3 6 9
#> [1] "double"  "integer" "integer"

#### sizes that make no sense
for (n in list(-1, NA_real_, Inf, 1:2)) cat(tryCatch(numeric(n), error = conditionMessage), "\n")
tryCatch(seq_len(-1), error = conditionMessage); tryCatch(rep(1:2, times = -1), error = conditionMessage)
#> invalid 'length' argument 
#> vector size cannot be NA/NaN 
#> vector size cannot be infinite 
#> invalid 'length' argument 
#> [1] "argument must be coercible to non-negative integer"
#> [1] "invalid 'times' argument"

#### cbind and rbind name their lines
a <- 1:2; m <- matrix(5:8, 2, dimnames = list(c("r", "s"), NULL))
cbind(a, b = 0, m); rbind(a, m, NULL, 9); cbind(a, a + 1, deparse.level = 2); rbind(c(x = 1, y = 2), 3:4)
#>   a b    
#> r 1 0 5 7
#> s 2 0 6 8
#>   [,1] [,2]
#> a    1    2
#> r    5    7
#> s    6    8
#>      9    9
#>      a a + 1
#> [1,] 1     2
#> [2,] 2     3
#>      x y
#> [1,] 1 2
#> [2,] 3 4

#### binding what does not fit
tryCatch(cbind(1:2, 1:3), warning = conditionMessage)
tryCatch(rbind(matrix(1:2), matrix(1:4, 2)), error = conditionMessage)
cbind(NULL); dim(rbind(matrix(0, 0, 2), 1:2)); do.call(rbind, list(p = 1:2, q = 3:4))
#> [1] "number of rows of result is not a multiple of vector length (arg 1)"
#> [1] "number of columns of matrices must match (see arg 2)"
#> NULL
#> [1] 1 2
#>   [,1] [,2]
#> p    1    2
#> q    3    4

#### matrices are filled by column or row
matrix(1:6, ncol = 2, byrow = TRUE); matrix(1:2, 2, 3, byrow = TRUE); matrix(integer(), 1, 2)
tryCatch(matrix(1:6, 4), warning = conditionMessage); tryCatch(matrix(1:6, 2, 2), warning = conditionMessage)
#>      [,1] [,2]
#> [1,]    1    2
#> [2,]    3    4
#> [3,]    5    6
#>      [,1] [,2] [,3]
#> [1,]    1    2    1
#> [2,]    2    1    2
#>      [,1] [,2]
#> [1,]   NA   NA
#> [1] "data length [6] is not a sub-multiple or multiple of the number of rows [4]"
#> [1] "data length differs from size of matrix: [6 != 2 x 2]"

#### transposing and dropping
t(matrix(1:4, 2, dimnames = list(p = c("a", "b"), q = NULL))); t(c(a = 1, b = 2))
m <- matrix(1:1850, 37); t(m)[50, 33:37]; drop(array(1:2, c(1, 2, 1), list("a", c("x", "y"), NULL)))
#>       p
#> q      a b
#>   [1,] 1 2
#>   [2,] 3 4
#>      a b
#> [1,] 1 2
#> [1] 1846 1847 1848 1849 1850
#> x y 
#> 1 2 

#### heads and tails of a matrix
m <- matrix(1:24, 12)
head(m, 2); tail(m, 4); tail(m, c(1, 1)); head(m, c(-10, 1))
#>      [,1] [,2]
#> [1,]    1   13
#> [2,]    2   14
#>       [,1] [,2]
#>  [9,]    9   21
#> [10,]   10   22
#> [11,]   11   23
#> [12,]   12   24
#>       [,2]
#> [12,]   24
#>      [,1]
#> [1,]    1
#> [2,]    2

#### which gives rows and columns
m <- matrix(c(TRUE, FALSE, NA, TRUE), 2, dimnames = list(c("a", "b"), NULL))
which(m); which(m, arr.ind = TRUE); arrayInd(c(1, 12), c(2, 3, 2))
#> [1] 1 4
#>   row col
#> a   1   1
#> b   2   2
#>      [,1] [,2] [,3]
#> [1,]    1    1    1
#> [2,]    2    3    2

#### subset treats NA as false
subset(c(a = 1, b = 2), c(NA, TRUE))
subset(matrix(1:6, 3, dimnames = list(NULL, c("a", "b"))), c(TRUE, NA, TRUE), select = -a)
#> b 
#> 2 
#>      b
#> [1,] 4
#> [2,] 6

#### short forms of c and %in%
c(1L, 2.5, c(TRUE, NA), 1:2); c(1L, NA, factor("a")); c(integer(), 1L)
c(2 %in% 1:3, 2.5 %in% 1:3, -2147483648 %in% c(1L, NA), 1 %in% factor(c("a", "b")), "a" %in% c("b", "a"), NA %in% c(1, NA))
#> [1] 1.0 2.5 1.0  NA 1.0 2.0
#> [1]  1 NA  1
#> [1] 1
#> [1]  TRUE FALSE FALSE FALSE  TRUE  TRUE

#### seq spans more than the largest double
seq(-1e308, 1e308, length.out = 3)
#> [1] -1e+308   0e+00  1e+308

#### factors joined with NULL and with lists
c(factor("a"), NULL, list(factor("b"))); append(1:2, 9L, Inf); cbind(1:2, 2L, deparse.level = 2)
#> [1] a b
#> Levels: a b
#> [1] 1 2 9
#>      1:2 2
#> [1,]   1 2
#> [2,]   2 2

#### sequences of given lengths, and extra arguments
sequence(2, 1:2); sequence(c(1, 0), by = NA); typeof(seq(2L, along.with = 1:2))
tryCatch(seq(1, 3, step = 2), warning = function(w) "warns")
#> [1] 1 2
#> [1] 1
#> [1] "integer"
#> [1] "warns"
