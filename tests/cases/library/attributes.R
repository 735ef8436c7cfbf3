#### attributes are read by the start of their names
x <- structure(1:2, unit = "m", names = c("a", "b"))
attr(x, "un"); attr(x, "un", exact = TRUE); names(attributes(x))
attributes(x) <- list(dimnames = list("r", NULL), dim = 1:2); x
#> [1] "m"
#> NULL
#> [1] "unit"  "names"
#>   [,1] [,2]
#> r    1    2

#### dim takes the place of names
x <- c(a = 1, b = 2); dim(x) <- 1:2; x
colnames(x) <- c("p", "q"); rownames(x); rownames(x, do.NULL = FALSE); unname(x)
tryCatch({ y <- 1; rownames(y) <- "a" }, error = conditionMessage)
#>      [,1] [,2]
#> [1,]    1    2
#> NULL
#> [1] "row1"
#>      [,1] [,2]
#> [1,]    1    2
#> [1] "attempt to set 'rownames' on an object with no dimensions"

#### extents of vectors and matrices
c(NROW(1:3), NCOL(1:3), NCOL(NULL), nrow(matrix(0, 2, 5)), ncol(matrix(0, 2, 5))); nrow(1:3)
lengths(list(a = 1:3, b = NULL))
#> [1] 3 1 0 2 5
#> NULL
#> a b 
#> 3 0 

#### the name of a type converts
x <- c(a = "1.5"); class(x) <- "numeric"; x
storage.mode(x) <- "integer"; x; mode(x) <- "character"; x
inherits(matrix(1), c("numeric", "array"), which = TRUE)
#>   a 
#> 1.5 
#> a 
#> 1 
#>   a 
#> "1" 
#> [1] 0 2

#### conversions drop what the result cannot hold
as.vector(matrix(1:2)); as.vector(factor("a")); as.character(list(1, "a", 1:2)); as.list(quote(f(a = 1)))
as.complex("1+2i"); as.symbol("a b"); as.character(c(0.1 + 0.2, 1e15, 1e5, 123456.7))
#> [1] 1 2
#> [1] "a"
#> [1] "1"   "a"   "1:2"
#> [[1]]
#> f
#>
#> $a
#> [1] 1
#>
#> [1] 1+2i
#> `a b`
#> [1] "0.3"      "1e+15"    "1e+05"    "123456.7"

#### identical looks at everything
identical(structure(1, a = 1, b = 2), structure(1, b = 2, a = 1)); identical(0, -0, num.eq = FALSE)
identical(quote(f(a = 1)), quote(f(b = 1))); identical(1:3, c(1L, 2L, 3L)); identical(function(x) x, function(x) x)
#> [1] TRUE
#> [1] FALSE
#> [1] FALSE
#> [1] TRUE
#> [1] TRUE

#### all.equal on numbers
all.equal(1L, 1 + 1e-9); all.equal(0, 1e-3); all.equal(c(1, 2), c(1, 2.1), countEQ = TRUE)
all.equal(1, 1.1, tolerance = 0.2); all.equal(1:2, 1:3); all.equal(c(1, NA), c(1, 2)); all.equal(1i, 2i)
#> [1] TRUE
#> [1] "Mean absolute difference: 0.001"
#> [1] "Mean relative difference: 0.03333333"
#> [1] TRUE
#> [1] "Numeric: lengths (2, 3) differ"
#> [1] "'is.NA' value mismatch: 0 in current 1 in target"
#> [1] "Mean relative Mod difference: 1"

#### all.equal on other things
all.equal(1, "a"); all.equal(matrix(1:4, 2), matrix(1:4, 1)); all.equal(list(1, 2), list(1, 3, 4))
all.equal(c(TRUE, TRUE), c(FALSE, FALSE)); all.equal(NULL, 1); all.equal(factor("a"), factor("b"))
#> [1] "Modes: numeric, character"              
#> [2] "target is numeric, current is character"
#> [1] "Attributes: < Component “dim”: Mean relative difference: 0.75 >"
#> [1] "Length mismatch: comparison on first 2 components"
#> [2] "Component 2: Mean relative difference: 0.5"       
#> [1] "2 element mismatches"
#> [1] "target is NULL, current is numeric"
#> [1] "Attributes: < Component “levels”: 1 string mismatch >"
#> [2] "1 string mismatch"                                    
