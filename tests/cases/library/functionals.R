#### a function sees its element as X[[i]]
sapply(1:2, function(x) deparse(substitute(x)))
lapply(1, function(x, k) sys.call(), k = 2)[[1]]
Reduce(function(a, b) sys.call(), 1:2, right = TRUE)
#> [1] "X[[i]]" "X[[i]]"
#> FUN(X[[i]], ...)
#> f(x[[i]], init)

#### closures made in a loop keep their own element
adders <- lapply(1:3, function(k) function(x) x + k)
sapply(adders, function(f) f(10))
pairs <- Map(function(a, b) function() c(a, b), 1:2, 3:4)
pairs[[1]]()
#> [1] 11 12 13
#> [1] 1 3

#### extra arguments are evaluated once, and only if used
count <- 0
sapply(1:3, function(x, k) x * k, k = count <- count + 1); count
sapply(1:2, function(x, unused) x, stop("never"))
#> [1] 1 2 3
#> [1] 1
#> [1] 1 2

#### a generic dispatches on each element
describe <- function(x) UseMethod("describe")
describe.default <- function(x) "plain"
describe.special <- function(x) "special"
sapply(list(1, structure(1, class = "special"), 2), describe)
#> [1] "plain"   "special" "plain"  

#### what simplifies and what does not
dput(sapply(1:2, function(i) list(i))); dput(sapply(1:2, function(i) list(i, "a")))
dput(sapply(1:2, seq_len)); dput(sapply(1:2, function(i) NULL)); dput(sapply(character(), nchar))
dput(sapply(c(a = 1), function(i) c(b = i))); dput(sapply(1:2, function(i) factor(c("u", "v"))))
dput(simplify2array(list(1, 2), except = NULL))
dput(sapply(c(p = 1, q = 2), function(i) matrix(i, 1, 2, dimnames = list("r", NULL)), simplify = "array"))
#> list(1L, 2L)
#> structure(list(1L, "a", 2L, "a"), dim = c(2L, 2L))
#> list(1L, 1:2)
#> list(NULL, NULL)
#> structure(list(), names = character(0))
#> c(a.b = 1)
#> structure(c("u", "v", "u", "v"), dim = c(2L, 2L))
#> structure(c(1, 2), dim = 1:2)
#> structure(c(1, 1, 2, 2), dim = c(1L, 2L, 2L), dimnames = list(
#>     "r", NULL, c("p", "q")))

#### elements of factors, calls and environments
sapply(factor(c("u", "v")), as.character); sapply(quote(f(x, 1)), class)
e <- new.env(); e$a <- 1:3; e$.b <- 1
eapply(e, sum); sapply(e, sum); length(eapply(e, sum, all.names = TRUE))
#> [1] "u" "v"
#> [1] "name"    "name"    "numeric"
#> $a
#> [1] 6
#>
#> a 
#> 6 
#> [1] 2

#### vapply checks each result
fault <- function(x) cat(tryCatch(x, error = conditionMessage), "\n")
fault(vapply(1:2, seq_len, 1L)); fault(vapply(1:2, function(i) i / 2, 1L)); fault(vapply(1, identity, ""))
dput(vapply(1:2, function(i) i > 1, 0)); dput(vapply(1:2, function(i) matrix(i, 1, 2), matrix(0, 1, 2)))
dput(vapply(c("a", "b"), function(s) c(n = 1, m = 2), numeric(2))); dput(vapply(NULL, identity, numeric(2)))
#> values must be length 1,
#>  but FUN(X[[2]]) result is length 2 
#> values must be type 'integer',
#>  but FUN(X[[1]]) result is type 'double' 
#> values must be type 'character',
#>  but FUN(X[[1]]) result is type 'double' 
#> c(0, 1)
#> structure(c(1, 1, 2, 2), dim = c(1L, 2L, 2L))
#> structure(c(1, 2, 1, 2), dim = c(2L, 2L), dimnames = list(c("n", 
#> "m"), c("a", "b")))
#> structure(numeric(0), dim = c(2L, 0L))

#### mapply recycles, warns and names
dput(mapply(function(a, b) a + b, c(p = 1, q = 2), 1:4)); dput(mapply(c, 1:3, list()))
tryCatch(mapply(c, 1:2, 1:3), warning = conditionMessage)
dput(Map(function(x, y, k) k * (x - y), y = 1:2, x = 5, MoreArgs = list(k = 2)))
#> structure(c(2, 4, 4, 6), names = c("p", "q", NA, NA))
#> list()
#> [1] "longer argument not a multiple of length of shorter"
#> list(8, 6)

#### Reduce at its edges
dput(Reduce(`+`, list(), accumulate = TRUE)); dput(Reduce(c, 1:2, NULL, accumulate = TRUE))
dput(Reduce(`+`, 1:2, accumulate = TRUE, simplify = FALSE)); Reduce(`-`, 1:3, 10, right = TRUE, accumulate = TRUE)
#> NULL
#> list(NULL, 1L, 1:2)
#> list(1L, 3L)
#> [1] -8  9 -7 10

#### searching and filtering
Position(is.na, c(NA, 1, NA), right = TRUE); Find(is.character, list(1, 2), nomatch = "none")
Filter(function(level) level != "u", factor(c("u", "v"))); Filter(is.null, NULL)
#> [1] 3
#> [1] "none"
#> [1] v
#> Levels: u v
#> NULL

#### replicate gives each evaluation its own variables
n <- 0
replicate(2, n <- n + 1); replicate(2, n <<- n + 1); dim(replicate(3, matrix(0, 2, 2))); replicate(0, 1)
#> [1] 1 1
#> [1] 1 2
#> [1] 2 2 3
#> list()

#### rapply keeps or drops the other items
x <- list(a = 1L, b = list(c = "s", d = 2.5))
dput(rapply(x, function(v, k) v * k, c("integer", "numeric"), k = 2))
dput(rapply(x, toupper, "character", deflt = NA, how = "list")); dput(rapply(x, nchar, "character", how = "replace"))
#> c(a = 2, b.d = 5)
#> list(a = NA, b = list(c = "S", d = NA))
#> list(a = 1L, b = list(c = 1L, d = 2.5))

#### Vectorize passes on defaults and fixed arguments
f <- function(x, k = 2, weights = 1) sum(x^k * weights)
Vectorize(f)(1:3); Vectorize(f, c("x", "k"))(2, 1:2, weights = 1:3); names(formals(Vectorize(f)))
Vectorize(function(s, n) strrep(s, n))(c("a", "b"), 2)
#> [1] 1 4 9
#> [1] 12 24
#> [1] "x"       "k"       "weights"
#>    a    b 
#> "aa" "bb" 

#### match.fun looks past other variables
use <- function(f) match.fun(f)(1:3)
sum <- 5
c <- 2
sapply(list(1:2), sum); lapply(1, c)[[1]]; use(sum); use("sum"); use(max); tryCatch(use("absent"), error = conditionMessage)
#> [1] 3
#> [1] 1
#> [1] 6
#> [1] 6
#> [1] 3
#> [1] "object 'absent' of mode 'function' was not found"
