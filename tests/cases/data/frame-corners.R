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

#### Given row names are taken as they are
rownames(as.data.frame(1:2, c("u", "u")))
inherits(try(as.data.frame(data.frame(), "u"), silent = TRUE), "try-error")
dim(as.data.frame.vector(matrix(1:4, 2)))
#> [1] "u" "u"
#> [1] TRUE
#> [1] 4 1

#### A matrix kept whole keeps its own row names
m <- matrix(1:4, 2, dimnames = list(c("a", "a"), NULL))
rownames(as.data.frame(I(m)))
names(as.data.frame.model.matrix(m))
#> [1] "a"   "a.1"
#> [1] "m"

#### Only plain vectors, factors and dates are recycled
data.frame(n = 1:2, day = as.Date("2024-02-29"), note = I("x"))
inherits(try(data.frame(n = 1:4, items = I(list(1, 2))), silent = TRUE), "try-error")
#>   n        day note
#> 1 1 2024-02-29    x
#> 2 2 2024-02-29    x
#> [1] TRUE

#### Cells of an array become rows or columns
cells <- array(list(1:2, 3:4), 2)
array2DF(cells)
array2DF(cells, allowLong = FALSE)
array2DF(array(list(1, NULL), 2))
array2DF(array(list(as.Date("2024-01-01"), as.Date("2024-01-02")), 2))
#>     Var1 Value
#> 1      A     1
#> 1.1    A     2
#> 2      B     3
#> 2.1    B     4
#>   Var1 Value1 Value2
#> 1    A      1      2
#> 2    B      3      4
#>   Var1 Value
#> 1    A     1
#> 2    B  NULL
#>   Var1      Value
#> 1    A 2024-01-01
#> 2    B 2024-01-02

#### A data frame is a table of its cells
as.data.frame.table(data.frame(a = c(1.5, 2)))
as.matrix.data.frame(table(1:2, 1:2))
#>   Var1 Var2   a
#> 1    1    a 1.5
#> 2    2    a 2.0
#>      [,1] [,2]
#> [1,]    1    0
#> [2,]    0    1

#### The columns spared by droplevels are a subscript
d <- data.frame(a = factor(1, 1:2), b = factor(1, 1:2))
sapply(droplevels(d, c(2, NA)), nlevels)
sapply(droplevels(d, "z"), nlevels)
#> a b 
#> 1 2 
#> a b 
#> 1 1 

#### A key must be one column
d <- data.frame(a = 1:2, a = 3:4, check.names = FALSE)
inherits(try(merge(d, data.frame(a = 1)), silent = TRUE), "try-error")
names(merge(data.frame(a = 1, b = 2), data.frame(c = numeric(0))))
#> [1] TRUE
#> [1] "a"          "b"          "y[FALSE, ]"

#### NULL is no column of a grid
names(expand.grid(a = 1, b = NULL))
#> [1] "a"

#### A value kept as it is shows each element as toString does
format(I(c(pi, 1)), digits = 3)
format(I(matrix(c(1.5, 3), 1)))
format(I(list(list(1, TRUE), 1:20)))
format(I(as.Date(c("2024-02-29", NA))))
#> [1] "3.141592...." "           1"
#>      [,1]  [,2] 
#> [1,] "1.5" "3.0"
#> [1] "     1, TRUE" "1, 2, 3,...."
#> [1] "2024-02-29" "        NA"

#### An array among the columns is shown as a matrix
d <- data.frame(n = 1:2)
d$m <- array(1:8, c(2, 2, 2), list(NULL, c("u", "v"), c("x", "y")))
d
#>   n m.u.x m.v.x m.u.y m.v.y
#> 1 1     1     3     5     7
#> 2 2     2     4     6     8

#### Printing a data frame: logical row names, and fewer cells than columns
print(data.frame(a = 1:2), row.names = c(TRUE, FALSE))
print(data.frame(a = 1:2, b = 1:2, c = 1:2), max = 2)
#>       a
#> TRUE  1
#> FALSE 2
#>      a b
#>  [ reached 'max' / getOption("max.print") -- omitted 1 column ]
#>  [ reached 'max' / getOption("max.print") -- omitted 2 rows ]

#### by takes a list as columns, and a matrix of indices as a vector
c(by(list(a = 1:2, b = 3:4), 1:2, sum))
c(by(1:4, matrix(c(1, 1, 2, 2), 2), sum))
by(data.frame(a = 1:2), 1:2, function(rows) rows)
#> 1 2 
#> 4 6 
#> 1 2 
#> 3 7 
#> [1] 1
#> ------------------------------------------------------------ 
#> [1] 2

#### ave with more groups than elements
suppressWarnings(ave(5, c(2, 1), FUN = sum))
#> [1] 5

#### New columns come in any order, and new rows need no column
d <- data.frame(a = 1:2)
d[3:2] <- list(8, 9)
d["z", FALSE] <- 0
d
#>    a V2 V3
#> 1  1  9  8
#> 2  2  9  8
#> z NA NA NA

#### A matrix subscript of [[ counts cells
data.frame(a = 1:2, b = 3:4)[[matrix(3)]]
#> [1] 3

#### An empty operand leaves no rows
dim(data.frame(a = 1:2) + NULL)
#> [1] 0 1

#### Levels and exclusions are matched by value
factor(0:2, c(TRUE, FALSE))
factor(c(TRUE, FALSE), exclude = 1)
days <- as.Date("2024-01-01") + 0:1
factor(days, exclude = days[1])
table(days, exclude = days[1])
#> [1] FALSE TRUE  <NA> 
#> Levels: TRUE FALSE
#> [1] <NA>  FALSE
#> Levels: FALSE
#> [1] <NA>       2024-01-02
#> Levels: 2024-01-02
#> days
#> 2024-01-02 
#>          1 

#### An old level that is also a new name stays
f <- factor(c("a", "b", "c"))
levels(f) <- list(b = "a")
f
#> [1] b    b    <NA>
#> Levels: b

#### NaN is missing beside a factor
factor(1:2) == NaN
#> [1] NA NA

#### gl counts its length before it truncates
gl(2.7, 2)
#> [1] 1 1 2 2 1
#> Levels: 1 2

#### The titles of a table
g <- 1:2
table(g, dnn = NULL)
names(dimnames(table(list(1, 2), dnn = "k")))
names(dimnames(table(k = 1, deparse.level = 9)))
#> 1 2 
#> 1 1 
#> [1] "k.1" "k.2"
#> [1] "k"

#### A call and an environment in cbind
cbind(quote(f(a, k = 1)))
dim(cbind(1, list2env(list(a = 1, b = 2))))
#>   [,1]
#>   ?   
#>   ?   
#> k 1   
#> [1] 2 2

#### A margin of several values warns
tryCatch(addmargins(matrix(1:4, 2), 1, range), warning = function(w) "warned")
#> [1] "warned"

#### A larger step of pretty is tried only after the one before
pretty(c(30, 90), u5.bias = 1000)
typeof(pretty(c(0.5, 9.5), eps.correct = 1))
#> [1] 30 40 50 60 70 80 90
#> [1] "integer"

#### jitter takes a factor for each element
set.seed(1)
jitter(1:2, 1:2)
#> [1] 0.9062035 1.8976991

#### The matrix methods of head and tail leave a vector whole
head.matrix(1:4, 2)
tail.matrix(1:4, 2)
#> [1] 1 2 3 4
#> [1] 1 2 3 4

#### Options of table files count by their first element
write.table(1:2, sep = c(";", ","))
write.table(data.frame(row.names = 1:2))
scan(text = "1 2", n = c(1, 2), quiet = TRUE)
typeof(type.convert(NA, as.is = TRUE, tryLogical = FALSE))
#> "x"
#> "1";1
#> "2";2
#> ""
#> "1" 
#> "2" 
#> [1] 1
#> [1] "integer"

#### A formula of groups may hold a list, and its left side plays no part
d <- data.frame(a = c(3, 1, 2, 1), g = c("u", "v", "u", "w"))
rownames(sort_by(d, ~ list(g, a)))
names(dimnames(tapply(d, ~ list(x = g, a), nrow)))
names(split(d, ~ g + I(1:2), drop = TRUE))
names(suppressWarnings(split(d, a ~ g)))
#> [1] "3" "1" "2" "4"
#> [1] "x" "" 
#> [1] "u.1" "v.2" "w.2"
#> [1] "u" "v" "w"

#### Combinations that do not occur cost nothing when they are dropped
a <- c(1:2000, NA)
f <- interaction(a, rev(a), a %% 1999, drop = TRUE)
nlevels(f)
head(levels(f), 3)
as.integer(f)[c(1:3, 1999:2001)]
levels(interaction(c("b", "a", "b"), c("c", "d", "d"), c(2, 1, 1), drop = TRUE, lex.order = TRUE))
levels(interaction(c("a.b", "a", "x"), c("c", "b.c", "c"), drop = TRUE))
#> [1] 1999
#> [1] "1999.3.0" "2000.2.1" "2.2000.2"
#> [1] NA  3  4  1  2 NA
#> [1] "a.d.1" "b.c.2" "b.d.1"
#> [1] "a.b.c" "x.c"  

#### split warns of an extra argument without a name
tryCatch(split(1:2, 1:2, FALSE, ".", FALSE, 3), warning = conditionMessage)
#> [1] "argument '3' is not used (yet)"

#### Rows are found by whole names and by starts at once
data.frame(n = 1:3, row.names = c("ab", "abc", "xy"))[c("x", "ab", "a", NA, "abc", "x"), "n"]
#> [1]  3  1 NA NA  2  3

#### within fits its columns as replacement does
within(data.frame(a = 1:2), z <- integer(0))
suppressWarnings(within(data.frame(a = 1:2), z <- 4:6))
#>   a  z
#> 1 1 NA
#> 2 2 NA
#>   a z
#> 1 1 4
#> 2 2 5

#### unstack takes whatever can be a formula
unstack(data.frame(a = 1:4, b = c("u", "u", "v", "v")), "a ~ b")
#>   u v
#> 1 1 3
#> 2 2 4

#### Groups of levels may be lists
f <- factor(c("a", "c", "b"))
levels(f) <- list(a = "z", b = list(NULL))
f
inherits(try(levels(f) <- list("a"), silent = TRUE), "try-error")
#> [1] a    <NA> b   
#> Levels: a b
#> [1] TRUE

#### Counts without a name, and an expression as a side of a grid
names(as.data.frame(table(1:2), responseName = ""))
dim(expand.grid(k = expression(a, 1 + 2)))
#> [1] "Var1" "c.x."
#> [1] 2 1

#### Without columns, the first row is the one that stays
duplicated(data.frame(row.names = 1:2), fromLast = TRUE)
#> [1] FALSE  TRUE

#### Names for dimensions may come from a factor
provideDimnames(matrix(1:2, 1), base = factor(c("b", "a")), unique = FALSE)
#>   a a
#> b 1 2

#### transform replaces its columns in one step
transform(data.frame(a = 1:2, b = 3:4, c = 5:6), a = NULL, c = a + b)
inherits(try(transform(data.frame(a = 1), a = 2, a = 3), silent = TRUE), "try-error")
#>   b c
#> 1 3 4
#> 2 4 6
#> [1] TRUE

#### A matrix among the columns has no rows past its last
d <- data.frame(a = 1:2)
d$m <- diag(2)
inherits(try(d[3, ], silent = TRUE), "try-error")
d[3, "a"]
d[c(2, NA), ]
#> [1] TRUE
#> [1] NA
#>     a m.1 m.2
#> 2   2   0   1
#> NA NA  NA  NA

#### Raw values are not bound to others
inherits(try(rbind(data.frame(a = 1), as.raw(1)), silent = TRUE), "try-error")
rbind(data.frame(a = as.raw(2)), as.raw(1))
#> [1] TRUE
#>    a
#> 1 02
#> 2 01

#### Replacing groups takes the options of split
x <- 1:4
split(x, list(c(1, 1, 2, 2), 1:2), lex.order = TRUE) <- list(10, 20, 30, 40)
x
inherits(try(split(x, 1:2, order = TRUE) <- list(1), silent = TRUE), "try-error")
#> [1] 10 20 30 40
#> [1] TRUE

#### by takes a vector as a column, which has no names
by(c(a = 1, b = 2), c("u", "u"), identity)[[1]]
#> [1] 1 2

#### One column or cell needs all its subscripts
d <- data.frame(a = 1)
inherits(try(d[[, "a"]], silent = TRUE), "try-error")
inherits(try(d[[NA_character_]] <- 2, silent = TRUE), "try-error")
#> [1] TRUE
#> [1] TRUE

#### Infinite and missing numbers have no bearing on round breaks
pretty(c(Inf, 7, NA, -Inf, 3, NaN, 5))
zapsmall(c(0.1, 0.6), NaN)
#> [1] 3 4 5 6 7
#> [1] NaN NaN
