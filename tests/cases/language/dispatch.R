#### NextMethod walks the classes and adds arguments
f <- function(x, ...) UseMethod("f")
f.a <- function(x, ...) c("a", NextMethod(extra = "from a"))
f.b <- function(x, extra = "none", ...) c("b", extra, NextMethod())
f.default <- function(x, extra, ...) c("default", extra)
f(structure(1, class = c("z", "a", "y", "b")))
f.c <- function(x) NextMethod("f", extra = "named")
f.c(structure(1, class = "c"))
#> [1] "a"       "b"       "from a"  "default" "from a" 
#> [1] "default" "named"  

#### UseMethod on a named, a default and an explicit object
f <- function(x = 1L, y) UseMethod("f")
f.integer <- function(x, y) "integer"; f.character <- function(x, y) "character"
tryCatch(f(), error = conditionMessage)
c(f(y = 1L, x = "a"), f(y = "a", 2L))
g <- function(x, y) UseMethod("f", y)
g(1L, "a")
#> [1] "no applicable method for 'f' applied to an object of class \"NULL\""
#> [1] "character" "integer"  
#> [1] "character"

#### a method's frame, call and caller
f <- function(x, k) UseMethod("f")
f.default <- function(x, k) list(substitute(x), missing(k), .Generic, identical(parent.frame(), globalenv()), nargs())
f(1 + 2)
#> [[1]]
#> 1 + 2
#>
#> [[2]]
#> [1] TRUE
#>
#> [[3]]
#> [1] "f"
#>
#> [[4]]
#> [1] TRUE
#>
#> [[5]]
#> [1] 1
#>

#### local and registered methods
f <- function(x) UseMethod("f")
g <- function() { f.k <- function(x) "local"; f(structure(1, class = "k")) }
g()
.S3method("f", "k", function(x) "registered")
f(structure(1, class = "k"))
#> [1] "local"
#> [1] "registered"

#### subsetting methods that defer to the default
`[.tagged` <- function(x, ...) structure(NextMethod(), class = "tagged", tag = attr(x, "tag"))
`[[.tagged` <- function(x, i) paste("item", NextMethod())
`$.tagged` <- function(x, name) paste("field", name)
x <- structure(c(5, 6, 7), class = "tagged", tag = "t")
attributes(x[-1]); x[[2]]; x$anything
m <- structure(matrix(1:4, 2), class = "tagged")
unclass(m[, 2]); dim(m[1, , drop = FALSE])
#> $class
#> [1] "tagged"
#>
#> $tag
#> [1] "t"
#>
#> [1] "item 6"
#> [1] "field anything"
#> [1] 3 4
#> [1] 1 2

#### the Ops group with NextMethod
Ops.unit <- function(e1, e2) {
  r <- NextMethod(.Generic)
  if (.Generic %in% c("+", "-", "*", "/")) r else as.vector(unclass(r))
}
u <- structure(c(1, 2), class = "unit")
class(u + u); class(2 * u); u > 1; unclass(-u); !u
#> [1] "unit"
#> [1] "unit"
#> [1] FALSE  TRUE
#> [1] -1 -2
#> [1] FALSE FALSE

#### conflicting operator methods
`+.a` <- function(e1, e2) "a"; `+.b` <- function(e1, e2) "b"
a <- structure(1, class = "a"); b <- structure(2, class = "b")
tryCatch(a + b, warning = conditionMessage)
unclass(suppressWarnings(a + b))
`==.a` <- function(e1, e2) "specific"; Ops.a <- function(e1, e2) "group"
c(a == 1, a < 1, Reduce(`*`, list(a, 2)))
#> [1] "Incompatible methods (\"+.a\", \"+.b\") for \"+\""
#> [1] 3
#> [1] "specific" "group"    "group"   

#### Math and Summary methods that defer
Math.money <- function(x, ...) structure(NextMethod(), class = "money")
Summary.money <- function(..., na.rm = FALSE) structure(NextMethod(), class = "money")
print.money <- function(x, ...) cat("$", format(unclass(x), nsmall = 2), "\n")
m <- structure(c(1.234, NA, -5.678), class = "money")
round(m, 2); abs(m); max(m, na.rm = TRUE); range(m, na.rm = TRUE); cumsum(m)
#> $  1.23    NA -5.68 
#> $ 1.234    NA 5.678 
#> $ 1.234 
#> $ -5.678  1.234 
#> $ 1.234    NA    NA 

#### builtins dispatch on implicit classes where R's are functions
mean.character <- function(x, ...) "no mean"
rev.numeric <- function(x) "reversed"
length.numeric <- function(x) 99
c(mean("a"), mean(1:3), rev(1), length(1))
toString.default <- function(x, ...) "default"
toString(1:3)
#> [1] "no mean"  "2"        "reversed" "1"       
#> [1] "default"

#### common generics
x <- structure(list(v = c(3, 1, 2)), class = "bag")
length.bag <- function(x) length(x$v); names.bag <- function(x) "hidden"; dim.bag <- function(x) c(1L, 3L)
as.double.bag <- function(x, ...) x$v; sort.bag <- function(x, decreasing = FALSE, ...) sort(x$v, decreasing)
c.bag <- function(...) "joined"; rep.bag <- function(x, ...) "repeated"; unique.bag <- function(x, ...) "unique"
mean.bag <- function(x, ...) mean(x$v); is.na.bag <- function(x) "never"; summary.bag <- function(object, ...) "summary"
list(length(x), names(x), nrow(x), as.numeric(x), sort(x), c(x, 1), rep(x, 2), unique(x), mean(x), is.na(x), summary(x))
#> [[1]]
#> [1] 3
#>
#> [[2]]
#> [1] "hidden"
#>
#> [[3]]
#> [1] 1
#>
#> [[4]]
#> [1] 3 1 2
#>
#> [[5]]
#> [1] 1 2 3
#>
#> [[6]]
#> [1] "joined"
#>
#> [[7]]
#> [1] "repeated"
#>
#> [[8]]
#> [1] "unique"
#>
#> [[9]]
#> [1] 2
#>
#> [[10]]
#> [1] "never"
#>
#> [[11]]
#> [1] "summary"
#>

#### print and format methods work together
format.pt <- function(x, ...) sprintf("(%g, %g)", x$x, x$y)
print.pt <- function(x, ...) { cat("<pt ", format(x), ">\n", sep = ""); invisible(x) }
toString.pt <- function(x, ...) format(x)
p <- structure(list(x = 1, y = 2.5), class = "pt")
p; print(p); list(a = p, b = list(p)); toString(p); structure(1, at = p)
print.loud <- function(x, ...) { cat("LOUD\n"); NextMethod() }
structure(1:2, class = "loud")
#> <pt (1, 2.5)>
#> <pt (1, 2.5)>
#> $a
#> <pt (1, 2.5)>
#>
#> $b
#> $b[[1]]
#> <pt (1, 2.5)>
#>
#>
#> [1] "(1, 2.5)"
#> [1] 1
#> attr(,"at")
#> <pt (1, 2.5)>
#> LOUD
#> [1] 1 2
#> attr(,"class")
#> [1] "loud"

#### an object without a print method
structure(list(a = 1), class = "bare")
structure(1:2, class = c("u", "v"))
unclass(structure(1:2, class = "u") * 2L)
#> $a
#> [1] 1
#>
#> attr(,"class")
#> [1] "bare"
#> [1] 1 2
#> attr(,"class")
#> [1] "u" "v"
#> [1] 2 4

#### a method gets its other arguments unevaluated
mean.lazy <- function(x, by, ...) deparse(substitute(by))
mean(structure(1, class = "lazy"), by = no_such + name)
`[.lazy` <- function(x, i, j) c(missing(i), nargs())
structure(1, class = "lazy")[, 2]
#> [1] "no_such + name"
#> [1] 1 3

#### functions and calls can have classes
f <- structure(function(x) x + 1, class = "step", label = "inc")
print.step <- function(x, ...) cat("step", attr(x, "label"), "\n")
f; f(1)
model <- y ~ x + z
class(model); length(model); model
#> step inc 
#> [1] 2
#> [1] "formula"
#> [1] 3
#> y ~ x + z

#### .Method says which operands have the method
Ops.side <- function(e1, e2) .Method
s <- structure(1, class = "side")
s + 1; 1 < s; s * s; -s
#> [1] "Ops.side" ""        
#> [1] ""         "Ops.side"
#> [1] "Ops.side" "Ops.side"
#> [1] "Ops.side"

#### chooseOpsMethod settles a conflict between methods
`+.metre` <- function(e1, e2) "metre"
Ops.foot <- function(e1, e2) .Method
chooseOpsMethod.foot <- function(x, y, mx, my, cl, reverse) {
  cat(class(x), deparse(cl), reverse, identical(mx, Ops.foot), "\n")
  TRUE
}
a <- structure(1, class = "metre")
b <- structure(1, class = "foot")
a + b
b + a
#> foot a + b TRUE TRUE 
#> [1] ""         "Ops.foot"
#> foot b + a FALSE TRUE 
#> [1] "Ops.foot" ""        

#### NextMethod passes over a generic that is no name
g <- function(x, ...) UseMethod("g")
g.a <- function(x, ...) NextMethod(x, k = 2)
g.default <- function(x, ...) names(list(...))
g(structure(1, class = "a"))
#> [1] "k"

#### str asks for the names of a list by its method
names.labelled <- function(x) c("A", "B")
str(structure(list(1, 2), class = "labelled"))
#> List of 2
#>  $ A: num 1
#>  $ B: num 2
#>  - attr(*, "class")= chr "labelled"

#### nlevels and anyNA go through methods
levels.graded <- function(x) c("low", "high")
is.na.graded <- function(x) unclass(x) < 0
x <- structure(c(1, -1), class = "graded")
c(nlevels(x), anyNA(x))
#> [1] 2 1
