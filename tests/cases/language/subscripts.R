#### ranges as subscripts run up, down and past the end
x <- c(a = 1, b = 2, c = 3, d = 4)
x[2:3]; x[4:2]; x[3:6]; x[seq(1L, 7L, by = 3L)]; x[0:2]; x[-(2:3)]
#> b c 
#> 2 3 
#> d c b 
#> 4 3 2 
#>    c    d <NA> <NA> 
#>    3    4   NA   NA 
#>    a    d <NA> 
#>    1    4   NA 
#> a b 
#> 1 2 
#> a d 
#> 1 4 

#### part of a huge range takes no memory
x <- 1:2e9
x[c(1, 2e9, 3e9)]; x[1999999998:2e9]; length(x)
#> [1]          1 2000000000         NA
#> [1] 1999999998 1999999999 2000000000
#> [1] 2000000000

#### masks are recycled, and may be too long or have NA
x <- 1:5
x[c(TRUE, FALSE)]; x[c(NA, TRUE)]; x[rep(TRUE, 7)]; x[logical(0)]; x[NA]
y <- 1:200; sum(y[y %% 7 == 0]); y[y > 126 & y < 131]
#> [1] 1 3 5
#> [1] NA  2 NA  4 NA
#> [1]  1  2  3  4  5 NA NA
#> integer(0)
#> [1] NA NA NA NA NA
#> [1] 2842
#> [1] 127 128 129 130

#### many names are looked up at once
x <- setNames(1:26, letters); names(x)[26] <- "a"
x[c(rev(letters), "", NA)][c(1:2, 26:28)]
x[c(letters, "z", "new")] <- 0L
length(x); tail(x, 4)
#> <NA>    y    a <NA> <NA> 
#>   NA   25    1   NA   NA 
#> [1] 28
#>   y   a   z new 
#>   0  26   0   0 

#### one cell keeps a name only if there is no doubt
matrix(1:4, 2, dimnames = list(c("a", "b"), NULL))[2, 1]
matrix(1:4, 2, dimnames = list(c("a", "b"), c("x", "y")))[2, 1]
#> b 
#> 2 
#> [1] 2

#### an array drops its dimensions of extent one
a <- array(1:12, c(2, 3, 2), list(p = c("a", "b"), q = NULL, r = c("u", "v")))
a[1, , ]; a[, 3:2, "v"]; a[2, 2, ]; dim(a[1, 1, 1, drop = FALSE]); a[, c(1, NA), 1]
#>       r
#> q      u  v
#>   [1,] 1  7
#>   [2,] 3  9
#>   [3,] 5 11
#>    q
#> p   [,1] [,2]
#>   a   11    9
#>   b   12   10
#>  u  v 
#>  4 10 
#> [1] 1 1 1
#>    q
#> p   [,1] [,2]
#>   a    1   NA
#>   b    2   NA

#### an array of one dimension stays one
a <- array(1:3, 3, list(k = c("a", "b", "c")))
a[2:3]; a[2]; dim(a[2, drop = FALSE]); a["d"] <- 4L; a
#> k
#> b c 
#> 2 3 
#> b 
#> 2 
#> [1] 1
#> a b c d 
#> 1 2 3 4 

#### rows of a matrix name cells, by number or by name
m <- matrix(1:4, 2, dimnames = list(c("a", "b"), c("x", "y")))
m[cbind(c(2, 0, NA), c(2, 1, 1))]; m[cbind(c("b", NA), "x")]
m[cbind("a", "y")] <- 0L; m
tryCatch(m[cbind(-1, 1)], error = conditionMessage); tryCatch(m[cbind("c", "x")], error = conditionMessage)
#> [1]  4 NA
#> [1]  2 NA
#>   x y
#> a 1 0
#> b 2 4
#> [1] "negative values are not allowed in a matrix subscript"
#> [1] "subscript out of bounds"

#### bad subscripts of a matrix
m <- matrix(1:4, 2)
for (e in list(quote(m[3, 1]), quote(m[c(TRUE, TRUE, TRUE), ]), quote(m["a", ]), quote(m[1, 1, 1]), quote(m[[1:2, 1]]),
               quote(m[, 1] <- 1:3), quote(m[[3, 1]] <- 0), quote(m[c(1, NA), 1] <- 1:2)))
  cat(tryCatch(eval(e), error = conditionMessage), "\n")
#> subscript out of bounds 
#> (subscript) logical subscript too long 
#> no 'dimnames' attribute for array 
#> incorrect number of dimensions 
#> attempt to select more than one element in get1index 
#> number of items to replace is not a multiple of replacement length 
#> [[ ]] subscript out of bounds 
#> NAs are not allowed in subscripted assignments 

#### a block is filled by a recycled value
m <- matrix(0, 3, 4)
m[-2, 2:4] <- 1:3; m[2, 4:1] <- c(7, 8); m[c(TRUE, FALSE, TRUE), 1] <- -1; m
#>      [,1] [,2] [,3] [,4]
#> [1,]   -1    1    3    2
#> [2,]    8    7    8    7
#> [3,]   -1    2    1    3

#### a replacement that fails changes nothing
x <- c(a = 1L, b = 2L)
try(x[c(5, NA)] <- c("p", "q"), silent = TRUE)
tryCatch(x[1:3] <- c(0.5, 1.5), warning = function(w) NULL)
try(x[1e15] <- "p", silent = TRUE)
x
#> NULL
#> a b 
#> 1 2 

#### deleting from a list
l <- list(a = 1, b = 2, c = 3, d = 4)
l[c(4, 2, 2)] <- NULL; names(l)
l[5] <- NULL; length(l)
l[] <- NULL; l
#> [1] "a" "c"
#> [1] 4
#> named list()

#### NULL grows into a vector or a list
x <- NULL; x[3] <- 1; x
x <- NULL; x[["a"]] <- 1:2; x
x <- NULL; x$a <- NULL; x
#> [1] NA NA  1
#> $a
#> [1] 1 2
#>
#> NULL

#### calls are indexed as lists
e <- quote(f(a, b = 2))
e[[1]]; e$b; e[-2]
e$c <- quote(g(1)); e[[c(4, 2)]] <- 5; e[[2]] <- NULL; e
#> f
#> [1] 2
#> f(b = 2)
#> f(b = 2, c = g(5))

#### a path that leads nowhere
l <- list(a = list(b = 1))
l[[c("a", "z")]]
tryCatch(l[[c("z", "b")]], error = conditionMessage); tryCatch(l[[c(1, 1, 1, 1)]], error = conditionMessage)
#> NULL
#> [1] "no such index at level 1\n"
#> [1] "recursive indexing failed at level 3\n"

#### a range selects and replaces what the same numbers written out do
set.seed(3); agree <- TRUE
for (trial in 1:150) {
  m <- matrix(sample(20), 4); ends <- sample(5, 2, replace = TRUE); i <- sample(4, 1)
  run <- ends[1]:ends[2]; listed <- run + 0; v <- c(m)
  a <- b <- m; a[i, run] <- -run; b[i, listed] <- -run
  p <- q <- v; p[run] <- 0L; q[listed] <- 0L
  agree <- agree && identical(list(m[i, run], v[run], a, p), list(m[i, listed], v[listed], b, q))
}
agree
#> [1] TRUE

#### empty operands and empty replacements
none <- c(a = 1)[0]; none * 1:4; 1:4 * none; attributes(structure(numeric(0), unit = "m") + 1)
x <- integer(0); x[1] <- list(); x; as.Date(character(0)) + 1; as.difftime(numeric(0), units = "mins") * 2
m <- diag(2); tryCatch(m[NA, 0] <- 1:2, error = conditionMessage)
#> named numeric(0)
#> numeric(0)
#> NULL
#> integer(0)
#> Date of length 0
#> difftime of length 0
#> [1] "NAs are not allowed in subscripted assignments"
