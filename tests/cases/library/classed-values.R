#### An array of one dimension stays one when sorted or differenced
totals <- tapply(c(3, 1, 2, 5), list(k = c("a", "b", "c", "a")), sum)
sort(totals)
diff(totals)
#> k
#> b c a 
#> 1 2 8 
#> k
#>  b  c 
#> -7  1 

#### A list sorts by the methods of its class
`[.card` <- function(x, i) structure(unclass(x)[i], class = "card")
`>.card` <- function(a, b) a[[1]]$rank > b[[1]]$rank
`==.card` <- function(a, b) a[[1]]$rank == b[[1]]$rank
hand <- structure(lapply(c(3, 1, 2, 1), function(rank) list(rank = rank)), class = "card")
order(hand)
rank(hand)
#> [1] 2 4 3 1
#> [1] 4.0 1.5 3.0 1.5

#### The simpler forms of rep use its methods
rep.int(as.Date("2024-03-01"), 2)
#> [1] "2024-03-01" "2024-03-01"

#### A broken-down time counts as its times, not its fields
days <- as.POSIXlt(c("2024-03-01", "2024-01-01"), tz = "UTC")
rank(days)
mapply(format, days)
format(union(days, days))
#> [1] 2 1
#> [1] "2024-03-01" "2024-01-01"
#> [1] "2024-03-01" "2024-01-01"

#### An empty subscript drops a class that has no method for it
attributes(structure(1, class = "k", unit = "m")[])
#> $unit
#> [1] "m"
#>

#### A library function takes attributes
labelled <- structure(sd, label = "spread")
attr(labelled, "label")
labelled(1:3)
attributes(sd)
#> [1] "spread"
#> [1] 1
#> NULL

#### Versions are vectors
v <- numeric_version(c("1.10", "1.2.3", "1.9"))
sort(v)
range(v)
v[[2, 3]]
v[, 1:2]
unique(c(v, "1.9"))
package_version(R.version) >= "4.0"
#> [1] ‘1.2.3’ ‘1.9’   ‘1.10’ 
#> [1] ‘1.2.3’ ‘1.10’ 
#> [1] 3
#> [1] ‘1.10’ ‘1.2’  ‘1.9’ 
#> [1] ‘1.10’  ‘1.2.3’ ‘1.9’  
#> [1] TRUE

#### all.equal gives its error, and compares factors by their labels
attributes(all.equal(1, 1.5, giveErr = TRUE))
all.equal(c(a = 1), structure(c(a = 1), unit = "m"))
all.equal(factor(c("a", "b")), ordered(c("a", "c")), check.attributes = FALSE)
#> $err
#> [1] 0.5
#>
#> $what
#> [1] "relative"
#>
#> [1] "Attributes: < names for current but not for target >"             
#> [2] "Attributes: < Length mismatch: comparison on first 0 components >"
#> [1] "1 string mismatch"

#### Sequences with complex ends or several steps
seq(1i, 3, length.out = 3)
seq(1, by = 1:2, length.out = 4)
#> [1] 0.0+1.0i 1.5+0.5i 3.0+0.0i
#> [1] 1 3 3 7

#### Sets of lists and of data frames
length(union(list(1, 2), 2L))
setdiff(data.frame(a = 1, b = 2), 1)
#> [1] 2
#> [[1]]
#> [1] 2
#>

#### A name that is NA reaches a function as text
names(do.call(list, setNames(list(1), NA)))
#> [1] "NA"

#### The logarithm of a negative number to a complex base
log(-2, 1 + 2i)
#> [1] 2.154428+0.9398571i

#### An empty subscript that starts a line of code is indented
deparse(quote(lm(formula = mpg ~ wt + hp + factor(cyl), data = mtcars[1:20, ])))
#> [1] "lm(formula = mpg ~ wt + hp + factor(cyl), data = mtcars[1:20, "
#> [2] "    ])"                                                        

#### a factor with NA among its levels can still be marked missing
f <- addNA(factor(c("a", NA, "b")))
is.na(f) <- 1
is.na(f)
table(f)
#> [1]  TRUE FALSE FALSE
#> f
#>    a    b <NA> 
#>    0    1    1 

#### a factor is logical by its labels
as.vector(factor(c("TRUE", "a", "F")), "logical")
#> [1]  TRUE    NA FALSE

#### broken-down times as a vector and as a matrix
times <- as.POSIXlt(c("2020-01-02", "2019-03-04"), tz = "UTC")
length(as.vector(times))
as.matrix(times)[, c("mday", "year")]
#> [1] 2
#>      mday year 
#> [1,] "2"  "120"
#> [2,] "4"  "119"

#### a simple list and unquoted text keep their class
structure(list(a = 1, b = "x", c = TRUE), class = "simple.list")[1:2]
as.matrix(noquote(c("a", "b")))
class(R.version)
#>   _
#> a 1
#> b x
#>      [,1]
#> [1,] a   
#> [2,] b   
#> [1] "simple.list"

#### warnings are unique by message and call
names(unique(structure(list(a = quote(f()), a = quote(f()), a = quote(g()), b = quote(f())), class = "warnings")))
#> [1] "a" "a" "b"

#### a raster is tested cell by cell
picture <- as.raster(matrix(c(0, NA, 1, 1), 2))
is.na(picture)
picture == "#000000"
#>       [,1]  [,2]
#> [1,] FALSE FALSE
#> [2,]  TRUE FALSE
#>      [,1]  [,2]
#> [1,] TRUE FALSE
#> [2,]   NA FALSE
