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
