#### levels are sorted values, written as text
factor(c(10, 2, NaN, NA, 2)); factor(c(a = TRUE, b = FALSE)); factor(c(1, NA), exclude = NULL)
factor(c(0.3, 0.1 + 0.2)); factor(1:3, labels = "L"); factor(1:3, labels = c("x", "y", "x"))
#> [1] 10   2    NaN  <NA> 2   
#> Levels: 2 10 NaN
#>     a     b 
#>  TRUE FALSE 
#> Levels: FALSE TRUE
#> [1] 1    <NA>
#> Levels: 1 <NA>
#> [1] 0.3 0.3
#> Levels: 0.3
#> [1] L1 L2 L3
#> Levels: L1 L2 L3
#> [1] x y x
#> Levels: x y

#### levels are merged by name
f <- factor(1:4); levels(f) <- list(low = 1:2, high = 3); f
addNA(f); relevel(f, "high"); nlevels(droplevels(f[1]))
#> [1] low  low  high <NA>
#> Levels: low high
#> [1] low  low  high <NA>
#> Levels: low high <NA>
#> [1] low  low  high <NA>
#> Levels: high low
#> [1] 1

#### factors compare by label and ordered ones by level
f <- factor(c("b", "a")); f == c("b", "b"); f != rev(f)
tryCatch(f + 1, warning = conditionMessage); tryCatch(sum(f), error = conditionMessage)
o <- ordered(c("b", "a"), c("b", "a")); o < "a"; range(o)
#> [1]  TRUE FALSE
#> [1] TRUE TRUE
#> [1] "‘+’ not meaningful for factors"
#> [1] "‘sum’ not meaningful for factors"
#> [1]  TRUE FALSE
#> [1] b a
#> Levels: b < a

#### tables count missing values on request
x <- c(1, NA, 1, 2)
table(x, useNA = "ifany"); table(x, exclude = 1); table(1, useNA = "always"); table(factor("a", c("a", "b")))
#> x
#>    1    2 <NA> 
#>    2    1    1 
#> x
#>    2 <NA> 
#>    1    1 
#>
#>    1 <NA> 
#>    1    0 
#>
#> a b 
#> 1 0 

#### margins and proportions
t <- table(g = c("a", "a", "b", "b", "b"), h = c(1, 2, 1, 1, 2))
proportions(t); proportions(t, 1); marginSums(t, "h"); addmargins(t, 1); t[, 2:1]; rev(table(c(1, 2, 2)))
#>    h
#> g     1   2
#>   a 0.2 0.2
#>   b 0.4 0.2
#>    h
#> g           1         2
#>   a 0.5000000 0.5000000
#>   b 0.6666667 0.3333333
#> h
#> 1 2 
#> 3 2 
#>      h
#> g     1 2
#>   a   1 1
#>   b   2 1
#>   Sum 3 2
#>    h
#> g   2 1
#>   a 1 1
#>   b 1 2
#>
#> 2 1 
#> 2 1 

#### groups
x <- c(5, 1, 4, 2); g <- c("p", "q", "p", "q")
split(x, list(g, x > 1), drop = TRUE); unsplit(split(x, g), g); ave(x, g, FUN = cumsum)
tapply(x, factor(g, c("q", "r", "p")), max)
#> $q.FALSE
#> [1] 1
#>
#> $p.TRUE
#> [1] 5 4
#>
#> $q.TRUE
#> [1] 2
#>
#> [1] 5 1 4 2
#> [1] 5 1 9 3
#>  q  r  p 
#>  2 NA  5 

#### intervals
cut(1:3, 1:3, include.lowest = TRUE, right = FALSE); cut(c(1, 1), 2); cut(1, c(-Inf, 1, 1.0001, Inf))
findInterval(c(0, 10, 20), c(0, 10, 20), left.open = TRUE, rightmost.closed = TRUE)
#> [1] [1,2) [2,3] [2,3]
#> Levels: [1,2) [2,3]
#> [1] (0.999,1] (0.999,1]
#> Levels: (0.999,1] (1,1.001]
#> [1] (-Inf,1]
#> Levels: (-Inf,1] (1,1.0001] (1.0001, Inf]
#> [1] 1 1 2

#### an integer belongs to the level of an equal double
factor(c(100000L, 2L), levels = c(1e5, 2)); tabulate(factor("a", c("a", "b"))); class(addmargins(table(1:2, 1:2)))
#> [1] 1e+05 2    
#> Levels: 1e+05 2
#> [1] 1
#> [1] "table"  "matrix" "array" 

#### levels of a wider type
factor(c(TRUE, NA, FALSE), 1); factor(c(TRUE, FALSE), 0:1); factor(c(1, 0), c(TRUE, FALSE)); factor(list(1, "a"), c("1", "a"))
#> [1] 1    <NA> <NA>
#> Levels: 1
#> [1] 1 0
#> Levels: 0 1
#> [1] <NA> <NA>
#> Levels: TRUE FALSE
#> [1] 1 a
#> Levels: 1 a

#### equal labels
f <- addNA(factor(c("u", NA, "v")))
f == "u"; f != c("u", "u", NA); f == rev(f); factor(1:2) == factor(1:2, 2:1)
tryCatch(factor(1:2) == factor(2:3), error = conditionMessage)
droplevels(factor(c("a", "b")), exclude = "a")
#> [1]  TRUE FALSE FALSE
#> [1] FALSE  TRUE    NA
#> [1] FALSE  TRUE FALSE
#> [1] TRUE TRUE
#> [1] "level sets of factors are different"
#> [1] <NA> b   
#> Levels: b

#### names for tables
provideDimnames(matrix(1:6, 2), base = list("a", c("x", "y")), sep = "_")
as.data.frame(structure(1:2, dim = 2, class = "table"), base = list(c("p", "q")))
margin.table(1:2, 1); names(dimnames(table(1:2, 1:2, dnn = "a"))); tryCatch(as.table("a"), error = conditionMessage)
#>     x y x_1
#> a   1 3   5
#> a_1 2 4   6
#>   Var1 Freq
#> 1    p    1
#> 2    q    2
#> [1] 1 2
#> [1] "a" NA 
#> [1] "cannot coerce to a table"

#### droplevels passes over a name that no column has
levels(droplevels(data.frame(a = factor(1:2)[1]), except = "b")$a)
#> [1] "1"
