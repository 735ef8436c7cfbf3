#### the empty symbol is a value
sapply(formals(function(a, b = 2) 1), deparse)
vapply(alist(a = , b = 1), function(x) identical(x, quote(expr = )), NA)
do.call("[", list(matrix(1:4, 2), quote(expr = ), 2))
label <- function(y) deparse(substitute(y))
label()
call <- quote(m[, 1])
call[[4]] <- call[[3]]
call
as.function(c(formals(function(a, b = 2) 1), quote(a + b)))(1)
#>   a   b 
#>  "" "2" 
#>     a     b 
#>  TRUE FALSE 
#> [1] 3 4
#> [1] ""
#> m[, ]
#> [1] 3

#### arguments draw random numbers in GNU R's order
set.seed(1)
round(rnorm(sd = runif(1), mean = runif(1), n = 2), 4)
round(tapply(runif(6), sample(2, 6, TRUE), sum), 4)
round(replace(numeric(4), sample(4, 2), runif(2)), 4)
setNames(sample(3), sample(letters, 3))
findInterval(runif(3), sort(runif(4)))
wrapper <- function(...) runif(...)
round(wrapper(max = 1 + runif(1), min = runif(1), n = 1), 4)
#> [1]  0.3338 -0.0454
#>      1      2 
#> 2.7807 1.2675 
#> [1] 0.3800 0.0000 0.7774 0.0000
#> u e i 
#> 1 2 3 
#> [1] 2 0 3
#> [1] 0.79

#### pretty on the edge between two steps, and its type
pretty(1:8)
pretty(c(2, 16))
c(typeof(pretty(c(20, 60))), typeof(pretty(c(0, 60))))
hist(c(2, 3, 9, 16), plot = FALSE)$counts
#> [1] 1 2 3 4 5 6 7 8
#> [1]  2  4  6  8 10 12 14 16
#> [1] "integer" "double" 
#> [1] 2 1 0 1

#### a sequence between integers
c(typeof(seq(1L, 9L, length.out = 5L)), typeof(seq(1L, 9L, length.out = 5)), typeof(seq(1L, 10L, length.out = 2)))
#> [1] "integer" "double"  "integer"

#### lists in comparison and coercion
list(1:2, "a") == "1:2"
suppressWarnings(list(1, "a") == 1)
as.numeric(list(1, numeric(0)))
as.expression(1:2)
#> [1]  TRUE FALSE
#> [1] TRUE   NA
#> [1]  1 NA
#> expression(1L, 2L)

#### a vector that becomes a list keeps only its names
x <- table(c(1, 1, 2))
suppressWarnings(x$a <- 1)
attributes(x)
#> $names
#> [1] "1" "2" "a"
#>

#### dimnames keep their own names
m <- diag(2)
colnames(m) <- sapply(c("a", "b"), toupper)
colnames(m)
names(colSums(m))
names(apply(m, 2, sum))
counts <- table(c(1, 1, 2))
names(counts) <- "one"
names(counts)
#>   a   b 
#> "A" "B" 
#> [1] "A" "B"
#> [1] "A" "B"
#> [1] "one" NA   

#### pmax and xor go by methods
pmax(ordered(c("a", "c", "b")), "b")
pmax(as.difftime(1, units = "hours"), as.difftime(90, units = "mins"))
pmin(as.Date(c("2020-01-01", NA)), "2021-01-01", na.rm = TRUE)
suppressWarnings(xor(factor(1), TRUE))
#> [1] b c b
#> Levels: a < b < c
#> Time difference of 1.5 hours
#> [1] "2020-01-01" "2021-01-01"
#> [1] NA

#### factors crossed and joined
factor(1:2):factor(c("a", "b"))
union(factor("a"), ordered("b"))
#> [1] 1:a 2:b
#> Levels: 1:a 1:b 2:a 2:b
#> [1] a b
#> Levels: a b

#### a branch of ifelse that is not needed may be absent
ifelse(c(TRUE, TRUE), 1)
tryCatch(ifelse(FALSE, 1), error = conditionMessage)
#> [1] 1 1
#> [1] "argument \"no\" is missing, with no default"

#### shapes of results
attributes(duplicated(matrix(c(1, 1, 2, 2), 2)))
dchisq(1, matrix(0, 0, 2))
xtfrm(c(a = 2, b = 1))
colnames(cbind(1:2 + 100000 + 200000, long_argument_name = 0, deparse.level = 2))
names(errorCondition("m", code = 1))
call("f", matrix(1:4, 2))
#> $dim
#> [1] 2
#>
#> numeric(0)
#> a b 
#> 2 1 
#> [1] "1:2 + 1e+0..."      "long_argument_name"
#> [1] "message" "call"    "code"   
#> f(1:4)

#### missing numbers
Im(acos(c(NA, 1i)))[1]
suppressWarnings(runif(2, numeric(0)))
#> [1] NA
#> [1] NA NA

#### as, for the basic classes
list(as(1.5, "integer"), as(1L, "numeric"), as(1:2, "matrix"))
tryCatch(as(1, "nothing"), error = function(e) "refused")
#> [[1]]
#> [1] 1
#>
#> [[2]]
#> [1] 1
#>
#> [[3]]
#>      [,1]
#> [1,]    1
#> [2,]    2
#>
#> [1] "refused"

#### noncentral draws, and the eigenvalues of a scaling
set.seed(1)
round(c(rf(2, 3, 4, ncp = 1), rbeta(2, 3, 4, ncp = 1)), 6)
fit <- cmdscale(dist(cbind(1:3, c(1, 5, 2))), 1, eig = TRUE)
names(fit)
round(fit$GOF, 6)
#> [1] 0.455347 0.918719 0.510274 0.515677
#> [1] "points" "eig"    "x"      "ac"     "GOF"   
#> [1] 0.82626 0.82626

#### appending to nothing keeps the class
append(c(), as.Date("2020-01-01"))
append(NULL, factor("a"))
c(factor("a"), NULL)
#> [1] "2020-01-01"
#> [1] a
#> Levels: a
#> [1] a
#> Levels: a

#### a sequence from an integer has the type of its length
c(typeof(seq(1L, length.out = 3)), typeof(seq(1L, length.out = 3L)), typeof(seq(to = 5L, along.with = 1:2)))
#> [1] "double"  "integer" "integer"
