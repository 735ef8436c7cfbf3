#### an alias is never changed through a nested path
a <- list(p = list(v = c(1, 2, 3)), q = 1:2); b <- a; v <- a$p$v
for (i in 1:2) a$p$v[i] <- 0
c(a$p$v, b$p$v, v)
#> [1] 0 0 3 1 2 3 1 2 3

#### a value assigned into itself
l <- list(1); l[[2]] <- l; l[[2]][[1]] <- l[[1]] + 1; length(l); l[[2]]
x <- 1:3; x[2] <- x[{ x[1] <- 10L; 1 }]; x
#> [1] 2
#> [[1]]
#> [1] 2
#>
#> [1] 10  1  3

#### an index that changes the indexed variable
s <- c(5, 6, 7)
pop <- function() { s <<- s[-1]; 1 }
s[pop()]
s
#> [1] 5
#> [1] 6 7

#### a failed replacement leaves the variable whole
x <- list(a = 1:3, b = "k")
tryCatch(x$a[[5]][[2]][[1]] <- stop("no"), error = conditionMessage)
tryCatch(x$a[c(-1, 1)] <- 0L, error = function(e) "error")
tryCatch(x$a[1:2] <- 1:3, warning = function(w) "warning")
x
#> [1] "no"
#> [1] "error"
#> [1] "warning"
#> $a
#> [1] 1 2 3
#>
#> $b
#> [1] "k"
#>

#### a handler sees the variable during a replacement
x <- 1:4
withCallingHandlers(x[1:3] <- 8:9, warning = function(w) { print(x); invokeRestart("muffleWarning") })
x
#> [1] 1 2 3 4
#> [1] 8 9 8 4

#### the value of a replacement is the right side
x <- numeric(2); y <- x[2] <- 7L; y
z <- (names(x) <- c("a", "b")); z
#> [1] 7
#> [1] "a" "b"

#### an element changes the vector's type
x <- 1:3; x[2] <- 2.5; x
x[[1]] <- "a"; x
l <- c(TRUE, NA); l[2] <- 3L; l
d <- c(1.5, 2); d[1] <- NA; d[2] <- NA_integer_; d
m <- matrix(0L, 2, 2); m[2, 2] <- 0.5; m[[1, 2]] <- TRUE; m
#> [1] 1.0 2.5 3.0
#> [1] "a"   "2.5" "3"  
#> [1] 1 3
#> [1] NA NA
#>      [,1] [,2]
#> [1,]    0  1.0
#> [2,]    0  0.5

#### a cell outside a matrix
m <- matrix(1:4, 2)
tryCatch(m[3, 1], error = conditionMessage)
tryCatch(m[1, 3] <- 0L, error = conditionMessage)
tryCatch((1:4)[1, 1], error = conditionMessage)
m[0, 1]
#> [1] "subscript out of bounds"
#> [1] "subscript out of bounds"
#> [1] "incorrect number of dimensions"
#> integer(0)

#### getters and setters nest
x <- list(m = matrix(1:4, 2))
dimnames(x$m) <- list(c("a", "b"), NULL)
dimnames(x$m)[[2]] <- c("u", "v")
rownames(x$m)[2] <- "z"
attr(x$m, "notes")$by[2] <- "me"
x$m
tryCatch(levels(x$f)[1] <- "k", error = conditionMessage)
#>   u v
#> a 1 3
#> z 2 4
#> attr(,"notes")
#> attr(,"notes")$by
#> [1] NA   "me"
#>
#> [1] "attempt to set an attribute on NULL"

#### user setters get their arguments in order
`at<-` <- function(x, i, value) { cat("set", i, "\n"); x[[i]] <- value; x }
at <- function(x, i) { cat("get", i, "\n"); x[[i]] }
l <- list(list(1, 2), 3)
at(at(l, 1), 2) <- 9
unlist(l)
base::names(l) <- c("a", "b"); names(l)
#> get 1 
#> set 2 
#> set 1 
#> [1] 1 9 3
#> [1] "a" "b"

#### superassignment through a path
state <- list(count = 0, log = character())
f <- function(m) { state$count <<- state$count + 1; state$log[state$count] <<- m; names(state)[2] <<- "log" }
f("a"); f("b"); state
tryCatch((function() nowhere[1] <<- 1)(), error = conditionMessage)
tryCatch(nowhere$a <- 1, error = conditionMessage)
#> $count
#> [1] 2
#>
#> $log
#> [1] "a" "b"
#>
#> [1] "object 'nowhere' not found"
#> [1] "object 'nowhere' not found"

#### environments inside lists are shared
e <- new.env(); e$v <- 1:3; l <- list(e = e); k <- l
l$e$v[2] <- 0L; l[["e"]][["w"]]$z <- "new"
k$e$v; e$w
tryCatch(e[[1]], error = conditionMessage)
tryCatch(e[1], error = conditionMessage)
#> [1] 1 0 3
#> $z
#> [1] "new"
#>
#> [1] "wrong arguments for subsetting an environment"
#> [1] "object of type 'environment' is not subsettable"

#### replacement methods are honoured inside a path
`$<-.strict` <- function(x, name, value) { if (!name %in% names(x)) stop("no field ", name); NextMethod() }
`[<-.audit` <- function(x, i, value) { cat("audit", i, "\n"); y <- unclass(x); y[i] <- value; structure(y, class = "audit") }
o <- list(s = structure(list(a = structure(1:3, class = "audit")), class = "strict"))
o$s$a[2] <- 0L
unclass(o$s$a)
tryCatch(o$s$b <- 1, error = conditionMessage)
#> audit 2 
#> [1] 1 0 3
#> [1] "no field b"

#### a classed list without methods is updated in place
p <- structure(list(xs = numeric(3)), class = "plain")
for (i in 1:3) p$xs[i] <- i
p$xs; class(p)
#> [1] 1 2 3
#> [1] "plain"

#### a range is not changed through its copy
r <- 1:5; s <- r; s[2] <- 0L; r; s
for (i in r) r[i] <- 0L
r
#> [1] 1 2 3 4 5
#> [1] 1 0 3 4 5
#> [1] 0 0 0 0 0

#### invalid targets
f <- function(code) tryCatch(eval(parse(text = code)), error = conditionMessage)
f("1 <- 2"); f("f() <- 1"); f("c(1)[1] <- 2"); f("x <- 1; sqrt(x) <- 2")
#> [1] "invalid (do_set) left-hand side to assignment"
#> [1] "invalid (NULL) left side of assignment"
#> [1] "target of assignment expands to non-language object"
#> [1] "could not find function \"sqrt<-\""

#### raw vectors
r <- as.raw(c(1, 171, 255)); r
r[5] <- as.raw(16); r
c(r[1] | r[5], r[2] & r[3], !r[3], xor(r[1], r[3]))
r == 171
tryCatch(r + 1, error = conditionMessage)
tryCatch(r[1] <- 1, error = conditionMessage)
#> [1] 01 ab ff
#> [1] 01 ab ff 00 10
#> [1] 11 ab 00 fe
#> [1] FALSE  TRUE FALSE FALSE FALSE
#> [1] "non-numeric argument to binary operator"
#> [1] "incompatible types (from raw to double) in subassignment type fix"

#### long masks and runs
x <- as.numeric(1:5000); y <- x
x[x %% 2 == 0] <- NA; x[x > 4990] <- -1
c(sum(x, na.rm = TRUE), sum(is.na(x)), sum(y))
i <- 1:5000; i[i > 500] <- 0.5; typeof(i)
c(sum(y[-1] - y[-5000]), sum(y[2:5000] * y[1:4999]), length(y[y < 0] + 1), mean(y[y > 500]), length(y[2:5001] + 1))
m <- matrix(y, 10); m[m > 5] <- 0; dim(m); sum(m[m > 0])
#> [1]  6225020     2500 12502500
#> [1] "double"
#> [1] 4.999000e+03 4.166666e+10 0.000000e+00 2.750500e+03 5.000000e+03
#> [1]  10 500
#> [1] 15

#### neighbours of a position, at and past the ends
x <- c(10, 20, 30); m <- matrix(1:4, 2)
for (i in list(2L, 2, 1L, 3, 0, 0.5, NA, -1, 1:2)) print(x[i - 1])
for (i in c(1, 1, 2)) print(tryCatch(m[i + 1, i], error = conditionMessage))
for (i in 1:4) x[i + 1] <- i
x
for (round in 1:3) { if (round == 3) `+` <- function(a, b) 1; print(x[round + 1]) }
rm(`+`)
f <- function(a) 2 * (a); f(1); `(` <- function(e) 50; f(1)
#> [1] 10
#> [1] 10
#> numeric(0)
#> [1] 20
#> [1] 20 30
#> numeric(0)
#> [1] NA
#> [1] 10 30
#> [1] 10
#> [1] 2
#> [1] 2
#> [1] "subscript out of bounds"
#> [1] 10  1  2  3  4
#> [1] 1
#> [1] 2
#> [1] 10
#> [1] 2
#> [1] 100
