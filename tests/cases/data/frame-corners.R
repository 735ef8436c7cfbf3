#### Replacing no rows changes no type
d <- data.frame(n = 1:2, x = c(1.5, 2))
d[d$n > 5, "n"] <- "many"
d[0, ] <- list("a", "b")
str(d)
#> 'data.frame':	2 obs. of  2 variables:
#>  $ n: int  1 2
#>  $ x: num  1.5 2

#### There is no column zero to replace
d <- data.frame(n = 1:2)
inherits(try(d[, 0] <- 1, silent = TRUE), "try-error")
d[-c(0, 2)] <- 3
d
#> [1] TRUE
#>   n
#> 1 3
#> 2 3

#### A comparison with nothing is unknown
data.frame(a = 1:2) < integer(0)
#>       a
#> [1,] NA
#> [2,] NA

#### A missing name of an argument labels its column NA
do.call(cbind, setNames(list(1, 2), c("a", NA)))
#>      a NA
#> [1,] 1  2

#### A method of cbind gets a given deparse.level
cbind.tagged <- function(..., deparse.level = 7) deparse.level
x <- structure(1, class = "tagged")
c(cbind(x), cbind(x, deparse.level = 0))
#> [1] 7 0

#### as.data.frame names a column by its code
v <- c(p = 1, q = 2)
as.data.frame(v)
names(as.data.frame.default(v))
tryCatch(as.data.frame.numeric(v), warning = conditionMessage)
transform(matrix(1:4, 2), total = V1 + V2)
#>   v
#> p 1
#> q 2
#> [1] "x"
#> [1] "Direct call of 'as.data.frame.numeric()' is deprecated.  Use 'as.data.frame.vector()' or 'as.data.frame()' instead"
#>   V1 V2 total
#> 1  1  3     4
#> 2  2  4     6

#### reshape sorts the sets of a vector of varying columns
wide <- data.frame(id = 1:2, x1 = c(5, 6), x2 = c(7, 8), y1 = 1:2, y2 = 3:4)
long <- reshape(wide, direction = "long", varying = c("x1", "y1", "x2", "y2"), v.names = c("y", "x"))
long
attr(long, "reshapeLong")$varying
#>     id time y x
#> 1.1  1    1 1 5
#> 2.1  2    1 2 6
#> 1.2  1    2 3 7
#> 2.2  2    2 4 8
#> $x
#> [1] "y1" "y2"
#>
#> $y
#> [1] "x1" "x2"
#>
#> attr(,"v.names")
#> [1] "y" "x"
#> attr(,"times")
#> [1] 1 2

#### reshape splits names by a pattern
wide <- data.frame(id = 1:2, x_a = c(5, 6), x_b = c(7, 8))
reshape(wide, direction = "long", varying = 2:3, split = list(regexp = "[_]", include = FALSE))
reshape(wide, direction = "long", varying = 2:3, split = list(regexp = "_", include = TRUE))
#>     id time x
#> 1.a  1    a 5
#> 2.a  2    a 6
#> 1.b  1    b 7
#> 2.b  2    b 8
#>     id time x_
#> 1.a  1    a  5
#> 2.a  2    a  6
#> 1.b  1    b  7
#> 2.b  2    b  8

#### A transposed summary is aligned on the right
t(summary(c(1, 2, 10)))
#>        Min. 1st Qu. Median   Mean 3rd Qu.   Max.
#> [1,]  1.000   1.500  2.000  4.333   6.000 10.000

#### Flat tables as text
flat <- ftable(Titanic[1:2, , 2, ])
write.ftable(flat)
print(flat, method = "compact")
head(flat, 2)
tail(flat, 1)
#>                  "Survived" "No" "Yes"
#> "Class" "Sex"                         
#> "1st"   "Male"               118    57
#>         "Female"               4   140
#> "2nd"   "Male"               154    14
#>         "Female"              13    80
#> Class Sex | Survived  No Yes
#> 1st   Male           118  57
#>       Female           4 140
#> 2nd   Male           154  14
#>       Female          13  80
#>                                        
#>                   "Survived" "No" "Yes"
#>  "Class" "Sex"                         
#>  "1st"   "Male"               118    57
#>          "Female"               4   140
#>                                        
#>          "Female"              13    80

#### Flat tables of formulas
ftable(data = Titanic, Survived ~ Sex)
ftable(am ~ I(hp > 100) + vs, mtcars, subset = cyl < 8)
xtabs(data.frame(n = 1:3, g = c("a", "b", "a")))
#>        Survived   No  Yes
#> Sex                      
#> Male            1364  367
#> Female           126  344
#>                am 0 1
#> I(hp > 100) vs       
#> FALSE       0     0 1
#>             1     3 5
#> TRUE        0     0 3
#>             1     4 2
#> g
#> a b 
#> 4 2 

#### na.omit names the rows even if it drops none
as.matrix(na.omit(data.frame(a = 1:2)))
#>   a
#> 1 1
#> 2 2

#### stack names its rows after the elements
stack(list(a = c(x = 1, y = 2), b = c(z = 3)))
#>   values ind
#> x      1   a
#> y      2   a
#> z      3   b

#### subset warns of a condition written with one equals sign
tryCatch(subset(mtcars, cyl = 4), warning = function(w) "warned")
#> [1] "warned"

#### A summary of time differences counts the missing apart
gaps <- summary(as.difftime(c(1, 2.5, NA), units = "days"))
gaps
length(gaps)
format(gaps)[6:7]
summary(as.difftime(numeric(), units = "days"))
#> Time differences in days
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max.    NA's 
#>   1.000   1.375   1.750   1.750   2.125   2.500       1 
#> [1] 6
#>         Max.         NA's 
#> "2.500 days"          "1" 
#> Time differences in days
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>      NA      NA      NA     NaN      NA      NA 

#### Break points and bins
pretty(c(0, 10), eps.correct = 1)[1] < 0
.bincode(1:3, c(0, 2, 2, 4))
#> [1] TRUE
#> [1] 1 1 3
