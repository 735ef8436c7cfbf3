#### only c keeps the order of ordered factors
sizes <- ordered(c("lo", "hi"), c("lo", "hi"))
cat(is.ordered(c(sizes, sizes)), is.ordered(unlist(list(sizes, sizes))), is.ordered(sapply(sizes, identity)), "\n")
#> TRUE FALSE FALSE 

#### an expression vector stays one under $ unless it grows
x <- expression(a = 1, b = k)
x$a <- 2
x
x$b <- NULL
x
x$z <- 3
class(x)
#> expression(a = 2, b = k)
#> expression(a = 2)
#> [1] "list"

#### ifelse of one test can choose a function or a name
ifelse(TRUE, sqrt, exp)(4)
ifelse(FALSE, 1, quote(a))
str(ifelse(c(TRUE, NA, FALSE), 1L, list("z")))
#> [1] 2
#> a
#> List of 3
#>  $ : int 1
#>  $ : int NA
#>  $ : chr "z"

#### pmax and range convert all their arguments first
pmax(10, 9, "1")
range(as.raw(1), 2)
#> [1] "9"
#> [1] 1 2

#### Reduce of nothing gives init
Reduce(c, list(), 1:2, accumulate = TRUE)
#> [1] 1 2

#### flags that are joined to another condition
fails <- function(code) inherits(try(code, silent = TRUE), "try-error")
fails(sapply(1, identity, USE.NAMES = NA))
fails(sapply("a", identity, USE.NAMES = NA))
fails(sapply(1, identity, USE.NAMES = "TRUE"))
fails(factor("a") && TRUE)
#> [1] FALSE
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE

#### a lone number for seq is not alone beside a spare argument
suppressWarnings(seq(3, spare = 1))
#> [1] 3 2 1

#### seq.int has the methods of seq
seq.int(as.Date("2024-01-01"), as.Date("2024-01-05"), length.out = 3)
#> [1] "2024-01-01" "2024-01-03" "2024-01-05"

#### the matrix methods of duplicated take a data frame
d <- data.frame(a = c(1, 1, 2), b = 2)
unique.matrix(d)
anyDuplicated.matrix(d)
#>   a b
#> 1 1 2
#> 3 2 2
#> [1] 2

#### integers that are in order already
sort(matrix(1:4, 2))
sort(c(a = 1L, b = 1L, c = 5L))
order(c(2L, 2L, 7L))
order(c(NA, 2L, 7L))
#> [1] 1 2 3 4
#> a b c 
#> 1 1 5 
#> [1] 1 2 3
#> [1] 2 3 1

#### cut without an interval
cut(1:2, c(1, NA))
#> [1] <NA> <NA>
#> Levels: (,]

#### a comparison keeps the times of a series
x <- structure(1:3, tsp = c(1, 3, 1))
attributes(x > 1)
try(x + 1:6, silent = TRUE) |> inherits("try-error")
#> $tsp
#> [1] 1 3 1
#>
#> [1] TRUE

#### all.equal of factors tells of the lengths of their levels
all.equal(factor(c("a", "b", "c")), factor(c("a", "b")))
#> [1] "Lengths: 3, 2"                                                                        
#> [2] "Attributes: < Component “levels”: Lengths (3, 2) differ (string compare on first 2) >"
#> [3] "Lengths (3, 2) differ (string compare on first 2)"                                    

#### a raw byte can stand for an integer option
strtoi("10", as.raw(2))
#> [1] 2

#### The options of all.equal for numbers do not reach the attributes
all.equal(matrix(1:4, 2), matrix(1:6, 2), formatFUN = function(err, what) "far")
all.equal(TRUE, globalenv())
tryCatch(all.equal(1, 1, check.class = "a"), error = function(e) "refused")
#> [1] "Attributes: < Component “dim”: Mean relative difference: 0.5 >"
#> [2] "Numeric: lengths (4, 6) differ"                                
#> [1] "'target' is not an environment"
#> [1] "refused"

#### nmax is not read where no table is made
unique(integer(0), nmax = 0)
duplicated(factor(c(1, 1)), nmax = 0)
#> integer(0)
#> [1] FALSE  TRUE

#### arrayInd with extents that no array has
arrayInd(1:3, -2)
tryCatch(arrayInd(0, 1e10), warning = conditionMessage)
#>      [,1]
#> [1,]    1
#> [2,]    0
#> [3,]    1
#> [1] "NAs introduced by coercion to integer range"

#### gettext with a domain has no names
gettext(k = "a")
gettext(k = "a", domain = "x")
#>   k 
#> "a" 
#> [1] "a"

#### A list is no path into a list
tryCatch(list(1, list(3, 4))[[list(2, 1)]], error = conditionMessage)
#> [1] "invalid subscript type 'list'"

#### cut takes its labels by their method
levels(cut(1:2, 2, labels = as.Date(c("2024-02-29", "2024-03-01"))))
#> [1] "2024-02-29" "2024-03-01"

#### Row names keep their attributes and are never a factor
d <- data.frame(a = 1:2)
attr(d, "row.names") <- c(u = "x", v = "y")
attr(d, "row.names")
d
tryCatch(attr(d, "row.names") <- factor(1:2), error = function(e) "refused")
#>   u   v 
#> "x" "y" 
#>   a
#> x 1
#> y 2
#> [1] "refused"

#### is.unsorted compares the neighbours in a classed list by its methods
is.unsorted(numeric_version(c("1.2", "1.10", "1.10")))
is.unsorted(numeric_version(c("1.2", "1.10", "1.10")), strictly = TRUE)
is.unsorted(data.frame(a = 1:2, b = 2:1))
#> [1] FALSE
#> [1] TRUE
#> [1] TRUE

#### A log-likelihood goes into a data frame as its number
l <- logLik(lm(c(1, 3, 2) ~ 1))
str(data.frame(a = 1:2, l = logLik(l)))
#> 'data.frame':	2 obs. of  2 variables:
#>  $ a: int  1 2
#>  $ l: num  -3.65 -3.65

#### pretty over a range whose span overflows
pretty(c(-1e308, 1e308))
#> [1] -1e+308 -5e+307   0e+00  5e+307  1e+308

#### rapply goes by class, so an integer or a matrix is not numeric
rapply(list(1L, 2.5, matrix(2.5)), function(x) 1, "numeric", deflt = 0)
#> [1] 0 1 0

#### a single number as the test of ifelse can choose a function
ifelse(2, sum, prod)(2, 3)
ifelse(0L, 1, "no")
ifelse(NaN, 1, 2)
#> [1] 5
#> [1] "no"
#> [1] NA

#### seq.int by one is a range
sapply(list(seq.int(1, 3, 1), seq.int(3, 1, -1), seq.int(to = 3, by = 1), seq.int(1, 3, 2), seq.int(1, 1, 1)), class)
#> [1] "integer" "integer" "integer" "numeric" "numeric"

#### mostattributes drops dimnames that do not fit
x <- 1:6
mostattributes(x) <- list(dim = 3:2, dimnames = list(1:3, 1:5))
x
#>      [,1] [,2]
#> [1,]    1    4
#> [2,]    2    5
#> [3,]    3    6

#### stopifnot shows three reasons of any all.equal method
cat(tryCatch(stopifnot(all.equal.default(list(1, 2, 3, 4), list(2, 3, 4, 5))), error = conditionMessage), "\n")
#> list(1, 2, 3, 4) and list(2, 3, 4, 5) are not equal:
#>   Component 1: Mean relative difference: 1
#>   Component 2: Mean relative difference: 0.5
#>   Component 3: Mean relative difference: 0.3333333
#>   .... 

#### sort.list takes the quick method
sort.list(c(2, 1, 3), method = "quick", na.last = NA)
#> [1] 2 1 3

#### NULL repeats any number of times
rep(NULL, 1 / 0)
#> NULL

#### what scripts ask before they use a feature
capabilities(c("png", "unheard of"))
"stats" %in% loadedNamespaces()
isOpen(textConnection("a"), "rt")
parse(text = "1", srcfile = NULL)
substr(tryCatch(parse(text = "1 1", srcfile = "mine"), error = conditionMessage), 1, 8)
#>  png 
#> TRUE 
#> [1] TRUE
#> [1] TRUE
#> expression(1)
#> [1] "mine:1:3"
