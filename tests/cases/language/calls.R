#### partial and exact names compete
f <- function(value, val2, verbose = FALSE) c(value, val2, verbose)
f(val2 = 1, val = 2)
tryCatch(f(1, 2, 3, 4, z = 5), error = conditionMessage)
tryCatch(f(1, 2, colour = a + b), error = conditionMessage)
#> [1] 2 1 0
#> [1] "unused arguments (4, z = 5)"
#> [1] "unused argument (colour = a + b)"

#### one call site meets different functions
fs <- list(function(a, b) a - b, function(b, a) a - b, function(...) sum(...), `-`, max)
for (f in fs) cat(f(a = 5, 2), "")
cat("\n")
#> 3 3 7 3 5 

#### dots keep their names and laziness through two levels
inner <- function(first, ..., last = "none") c(first, ...length(), last)
outer <- function(...) inner(...)
outer(1, stop("never"), last = "given")
g <- function(...) c(..2, ...elt(1), ...names())
g(a = "x", "y")
#> [1] "1"     "1"     "given"
#> [1] "y" "x" "a" "" 

#### dots may be empty, and may be used by a nested function
f <- function(...) function(x) c(x, ...)
f()(1)
f(2, k = 3)(1)
tryCatch((function() list(...))(), error = conditionMessage)
#> [1] 1
#>     k 
#> 1 2 3 
#> [1] "'...' used in an incorrect context"

#### a default is evaluated once, in the frame
n <- 0
f <- function(x = { n <<- n + 1; environment() }) { x; identical(x, environment()) }
c(f(), f(), n)
#> [1] 1 1 2

#### missing sees through defaults and dots
a <- function(x = 1) b(x)
b <- function(y) missing(y)
c(a(), a(2))
d <- function(...) missing(...)
c(d(), d(1))
#> [1] FALSE FALSE
#> [1]  TRUE FALSE

#### a wrapper passes on an argument that it lacks
f <- function(x, digits) round(x, digits)
f(2.567, 1)
g <- function(x, i) x[i]
g(1:3)
h <- function(m, i) { m[i, 1] <- 0; m }
h(matrix(1:4, 2))
#> [1] 2.6
#> [1] 1 2 3
#>      [,1] [,2]
#> [1,]    0    3
#> [2,]    0    4

#### a promise that failed can be forced again
k <- 0
f <- function(x) { try(x, silent = TRUE); suppressWarnings(x) }
f({ k <- k + 1; if (k < 2) stop("first") else k })
#> [1] 2

#### a variable does not hide a function
c <- 5; sum <- 2; t <- 1
f <- function(max, length) c(max(max, sum), length(length), c)
f(9, 1:4)
#> [1] 9 4 5

#### a function argument hides a builtin
f <- function(length) length(1:3)
c(f(sum), f(7), f(function(x) -1))
#> [1]  6  3 -1

#### control flow can be redefined
`if` <- function(a, b, c) "mine"
if (TRUE) 1 else 2
rm(`if`)
`(` <- function(x) x + 1
2 * (3)
rm(`(`)
f <- function() { `{` <- function(...) 42; { 1; 2 } }
f()
local({ `[` <- function(x, i) "index"; (1:3)[2] })
#> [1] "mine"
#> [1] 8
#> [1] 42
#> [1] "index"

#### syntax as ordinary functions
sapply(list(1:3, 4:6), `[`, 2)
sapply(list(list(a = 1), list(a = 2)), "[[", "a")
do.call(`if`, list(FALSE, "a", "b"))
Reduce(`&&`, list(TRUE, NA, FALSE))
`<-`(z, 3); `for`(i, 1:2, z <- z + i); z
`[<-`(1:3, 2, 9L)
do.call(switch, list("b", a = 1, b = 2))
#> [1] 2 5
#> [1] 1 2
#> [1] "b"
#> [1] FALSE
#> [1] 6
#> [1] 1 9 3
#> [1] 2

#### frames and callers
f <- function() g()
g <- function() list(sys.nframe(), sys.call(-1), sys.parent(), length(sys.calls()), identical(parent.frame(2), globalenv()))
str <- f()
str
#> [[1]]
#> [1] 2
#>
#> [[2]]
#> f()
#>
#> [[3]]
#> [1] 1
#>
#> [[4]]
#> [1] 2
#>
#> [[5]]
#> [1] TRUE
#>

#### parent.frame in a default and in a promise
who <- function(env = parent.frame()) env
f <- function() { here <- environment(); c(identical(who(), here), identical(identity(who()), here)) }
f()
g <- function(x) x
h <- function() g(sys.call())
h()
#> [1] TRUE TRUE
#> h()

#### match.call with dots from the caller
f <- function(x, ...) match.call()
g <- function(...) f(...)
g(1, b = a + 1, "k")
h <- function(x, ...) match.call(expand.dots = FALSE)$...
length(h(1, 2, 3))
#> f(x = 1, b = ..2, "k")
#> [1] 2

#### Recall and sys.function
(function(n) if (n <= 1) 1 else n * Recall(n - 1))(5)
(function(n) if (n == 0) "done" else sys.function()(n - 1))(3)
#> [1] 120
#> [1] "done"

#### on.exit sees the frame and survives nested calls
f <- function() { old <- options(digits = 3); on.exit(options(old)); print(pi); invisible(1) }
f(); pi
g <- function() { on.exit(cat("a\n")); on.exit(stop("in exit"), add = TRUE); on.exit(cat("c\n"), add = TRUE); 1 }
tryCatch(g(), error = conditionMessage)
#> [1] 3.14
#> [1] 3.141593
#> a
#> c
#> [1] "in exit"

#### return from a loop, a switch and an eval
f <- function() { for (i in 1:5) while (TRUE) if (i == 2) return(i) else break; 0 }
g <- function(k) { switch(k, a = return("early")); "late" }
h <- function() { eval(quote(return(1))); 2 }
l <- function() { local(return(1)); 2 }
list(f(), g("a"), g("b"), h(), l())
#> [[1]]
#> [1] 2
#>
#> [[2]]
#> [1] "early"
#>
#> [[3]]
#> [1] "late"
#>
#> [[4]]
#> [1] 2
#>
#> [[5]]
#> [1] 2
#>

#### visibility passes through functions
f <- function() invisible(1)
g <- function() f()
h <- function() { f(); }
k <- function() x <- 2
g(); h(); k(); (k())
if (TRUE) f()
tryCatch(f())
suppressWarnings(f())
c(f())
f() + 1
withVisible(k())$visible
do.call(f, list())
switch("a", a = f())
for (i in 1) i
NULL -> n
#> [1] 2
#> [1] 1
#> [1] 2
#> [1] FALSE

#### closures made in a loop share the loop's frame
fs <- list(); for (i in 1:3) fs[[i]] <- function() i
gs <- lapply(1:3, function(i) function() i)
c(fs[[1]](), gs[[1]](), gs[[3]]())
#> [1] 3 1 3

#### a frame that gains and loses names at run time
f <- function(k) { assign(k, 1); x <- 2; rm(x); eval(quote(y <- 3)); sort(ls()) }
f("a"); f("b"); f("a")
x <- "global"
g <- function(local) { if (local) x <- "local"; x }
c(g(TRUE), g(FALSE), g(TRUE))
#> [1] "a" "k" "y"
#> [1] "b" "k" "y"
#> [1] "a" "k" "y"
#> [1] "local"  "global" "local" 

#### a name defined later comes first
outer <- function() { inner <- function() v; a <- inner(); assign("v", "near"); c(a, inner()) }
v <- "far"
outer()
#> [1] "far"  "near"

#### locked bindings and environments
e <- new.env(); e$a <- 1:2; lockBinding("a", e)
tryCatch(e$a[1] <- 5L, error = conditionMessage)
tryCatch(local(a <- 2, e), error = conditionMessage)
unlockBinding("a", e); e$a[1] <- 7L; e$a
lockEnvironment(e); e$a <- 0
tryCatch(e$b <- 1, error = function(e) "locked")
x <- 0
for (i in 1:3) { r <- tryCatch({ x <- i; "set" }, error = conditionMessage); lockBinding("x", globalenv()); print(r) }
#> [1] "cannot change value of locked binding for 'a'"
#> [1] "cannot change value of locked binding for 'a'"
#> [1] 7 2
#> [1] "locked"
#> [1] "set"
#> [1] "cannot change value of locked binding for 'x'"
#> [1] "cannot change value of locked binding for 'x'"

#### environments as objects
Account <- function(balance) { self <- environment(); class(self) <- "Account"; deposit <- function(x) { self$balance <- self$balance + x; invisible(self) }; self }
print.Account <- function(x, ...) cat("balance", x$balance, "\n")
a <- Account(10); b <- a
a$deposit(5)$deposit(1)
b
environmentName(parent.env(a))
sort(names(a))
#> balance 16 
#> [1] "R_GlobalEnv"
#> [1] "balance" "deposit" "self"   

#### a function's environment can be changed
f <- function() k
environment(f) <- list2env(list(k = "moved"))
f()
e <- new.env(parent = emptyenv())
c(exists("sum", e), exists("sum"), is.null(get0("nothing")))
mget(c("a", "b"), list2env(list(a = 1)), ifnotfound = list(NA))
#> [1] "moved"
#> [1] FALSE  TRUE  TRUE
#> $a
#> [1] 1
#>
#> $b
#> [1] NA
#>

#### delayed assignment
delayedAssign("lazy", { cat("now\n"); 5 })
cat("before\n"); lazy + lazy
#> before
#> now
#> [1] 10

#### substitute after assignment and in nested calls
f <- function(x) { a <- substitute(x); x <- 5; list(a, substitute(x)) }
f(p + q)
g <- function(y) f(y)[[1]]
g(1 + 2)
h <- function(...) substitute(c(..., z))
h(a, k = b)
#> [[1]]
#> p + q
#>
#> [[2]]
#> [1] 5
#>
#> y
#> c(a, k = b, z)

#### do.call with names, strings and code
do.call("paste", list("a", "b", sep = "-"))
x <- 3
do.call(c, list(quote(x), 1))
do.call(class, list(quote(x)), quote = TRUE)
f <- function(...) sys.call()
do.call("f", list(1, k = "z"))
#> [1] "a-b"
#> [1] 3 1
#> [1] "name"
#> f(1, k = "z")

#### a loop variable may be changed, and its sequence may be anything
for (x in c(a = 1.5, b = 2)) print(x)
for (x in expression(a, 1)) print(x)
for (x in factor(c("u", "v"))) print(x)
for (x in matrix(1:2)) print(x)
tryCatch(for (x in sum) 1, error = conditionMessage)
#> [1] 1.5
#> [1] 2
#> a
#> [1] 1
#> [1] "u"
#> [1] "v"
#> [1] 1
#> [1] 2
#> [1] "invalid for() loop sequence"

#### short circuits
c(NA && FALSE, NA || TRUE, NA && TRUE, FALSE && stop("never"), 2 && 0.1, logical() && TRUE)
tryCatch(c(TRUE, TRUE) && TRUE, error = conditionMessage)
tryCatch(FALSE || "a", error = conditionMessage)
tryCatch(while (NULL) 1, error = conditionMessage)
if ("true") "string" else "no"
#> [1] FALSE  TRUE    NA FALSE  TRUE    NA
#> [1] "'length = 2' in coercion to 'logical(1)'"
#> [1] "invalid 'y' type in 'x || y'"
#> [1] "argument is of length zero"
#> [1] "string"

#### infinite recursion can be caught again and again
f <- function(n) f(n + 1)
for (i in 1:2) print(tryCatch(f(1), error = function(e) inherits(e, "stackOverflowError")))
withCallingHandlers(tryCatch(f(1), error = function(e) "caught"), error = function(e) cat("never\n"))
#> [1] TRUE
#> [1] TRUE
#> [1] "caught"

#### code outside the reach of the base environment
tryCatch(eval(quote(1 + 1), emptyenv()), error = conditionMessage)
eval(quote(a + 1), list2env(list(a = 1, `+` = `-`), parent = emptyenv()))
c(1 + 1, environmentName(.GlobalEnv))
#> [1] "could not find function \"+\""
#> [1] 0
#> [1] "2"           "R_GlobalEnv"

#### sum rounds between its arguments, but not within one
c(sum(0.1, 0.2, 0.3) == 0.6, sum(c(0.1, 0.2, 0.3)) == 0.6)
#> [1] FALSE  TRUE

#### laziness shows wherever a variable can change before it is read
late <- function(a, change) { change(); a }
early <- function(a, change) { a; change(); a }
capture <- function(a) function() a
relay <- function(a) capture(a)
sum_of <- function(a, b) a + b
branch <- function(a, go) { if (go) a; n <<- 100; a }
for (round in 1:3) {
  bump <- function() n <<- n + 1
  n <- 1; r <- late(n + 0, bump)
  n <- 1; r <- c(r, early(n + 0, bump))
  n <- 1; held <- relay(n); n <- 7; r <- c(r, held())
  n <- 1; r <- c(r, sum_of(n <- 5, n))
  n <- 1; r <- c(r, branch(n, FALSE))
  print(r)
}
#> [1]   2   1   7  10 100
#> [1]   2   1   7  10 100
#> [1]   2   1   7  10 100

#### an argument that was read keeps its expression
own <- function(a) { a + 1; deparse(substitute(a)) }
label <- function() deparse(substitute(a, parent.frame()))
asks <- function(a) { a + 1; label() }
passes <- function(a) missing(a)
for (n in 1:3) print(c(own(n * 2), asks(n - 1), passes(n)))
#> [1] "n * 2" "n - 1" "FALSE"
#> [1] "n * 2" "n - 1" "FALSE"
#> [1] "n * 2" "n - 1" "FALSE"

#### a default or a function with a builtin's name can change an unread argument
log <- function(text) n <<- n + 1
logs <- function(a) { log("x"); a }
defaults <- function(a, b = (n <<- n + 10)) b + a
own <- function(a = a) a
for (round in 1:3) { n <- 1; r <- logs(n); n <- 1; print(c(r, defaults(n), own(n))) }
#> [1]  2 22 11
#> [1]  2 22 11
#> [1]  2 22 11

#### a group method can change an unread argument
Ops.counted <- function(e1, e2) { n <<- n + 1; 0 }
f <- function(a, b) (a + 1) + b
k <- structure(1, class = "counted")
for (round in 1:3) { n <- 1; print(f(k, n)) }
#> [1] 2
#> [1] 2
#> [1] 2

#### an indexing method can change an unread argument
"[.counted" <- function(x, i) { n <<- n + 1; 0 }
f <- function(a, b) a[1] + b
k <- structure(1, class = "counted")
for (round in 1:3) { n <- 1; print(f(k, n)) }
#> [1] 2
#> [1] 2
#> [1] 2

#### a calling handler can change an unread argument
f <- function(a, b) c(sqrt(a), b)
count <- function(w) { n <<- n + 1; invokeRestart("muffleWarning") }
for (round in 1:3) { n <- 1; print(withCallingHandlers(f(-1, n), warning = count)) }
#> [1] NaN   2
#> [1] NaN   2
#> [1] NaN   2

#### a delayed assignment can change an unread argument
f <- function(a) late + a
for (round in 1:3) { n <- 1; delayedAssign("late", n <- n + 1); print(f(n)) }
#> [1] 4
#> [1] 4
#> [1] 4

#### the first place of a call keeps its name
written <- function(...) as.list(match.call()[-1])
names(written(a = 1, b = 2))
shown <- function(...) sapply(substitute(list(...))[-1], deparse)
shown(a = x, b = y + 1)
x <- quote(f(a = 1, b = 2))[-1]
c(x$a, unserialize(serialize(x, NULL))[["a"]], identical(x, quote(f(z = 1, b = 2))[-1]))
x$a <- 3
names(do.call(substitute, list(x, list())))
#> [1] "a" "b"
#>       a       b 
#>     "x" "y + 1" 
#> [1] 1 1 0
#> [1] "a" "b"

#### an argument that was not given is the empty symbol in a list
types <- function(items) sapply(items, typeof)
types((function(...) match.call(expand.dots = FALSE)$...)(1, , ))
types((function(...) substitute(...()))(1, ))
types((function(a, b) as.list(environment()))(1))
types((function(a, b) mget(c("a", "b")))(1))
typeof((function(a) environment())()$a)
identical(bquote(), quote(expr = ))
#> [1] "double" "symbol" "symbol"
#> [1] "double" "symbol"
#>        a        b 
#> "double" "symbol" 
#>        a        b 
#> "double" "symbol" 
#> [1] "symbol"
#> [1] TRUE

#### an empty one of the dots stays missing
(function(...) matrix(1:4, 2)[..1, ..2])(, 1)
(function(...) (function(a) missing(a))(..1))(, 1)
#> [1] 1 2
#> [1] TRUE

#### a missing argument stays missing through dispatch
(function(fit, newdata) predict(fit, newdata)[[1]])(lm(mpg ~ 1, mtcars))
(function(x, origin) as.Date(x, origin = origin))(1)
(function(x, tz) format(x, tz = tz))(as.POSIXct("2020-01-01", "UTC"))
#> [1] 20.09062
#> [1] "1970-01-02"
#> [1] "2020-01-01"

#### an operand that was not given is no reason for a prefix operator
inherits(try((function(y) sapply(1:2, "-", y))(), silent = TRUE), "try-error")
identical(quote(f(a = 1))[1:2], quote(f(a = 1)))
#> [1] TRUE
#> [1] TRUE
