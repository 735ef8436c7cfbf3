#### custom conditions choose their handler by class
cond <- function(class, msg) structure(class = c(class, "condition"), list(message = msg, call = NULL))
r <- function(c) tryCatch(stop(c), http = function(e) "http", error = function(e) "error", condition = function(e) "other")
c(r(cond(c("http", "error"), "m")), r(cond("error", "m")), r(cond("odd", "m")))
signalCondition(cond("odd", "m"))
withCallingHandlers(message(cond("note", "text")), note = function(n) { cat(conditionMessage(n), "\n"); invokeRestart("muffleMessage") })
#> [1] "http"  "error" "other"
#> NULL
#> text 

#### calling handlers run innermost first, and all of them
withCallingHandlers(
  withCallingHandlers({ message("m"); "end" }, message = function(m) cat("inner 1\n"), condition = function(m) cat("inner 2\n")),
  message = function(m) { cat("outer\n"); invokeRestart("muffleMessage") })
#> inner 1
#> inner 2
#> outer
#> [1] "end"

#### a handler does not see its own signals
r <- tryCatch(withCallingHandlers(warning("one"), warning = function(w) warning("two")), warning = conditionMessage)
r
#> [1] "two"

#### the calls that conditions blame
f <- function(x) stop("bad")
g <- function() warning("odd", call. = FALSE)
call_of <- function(e) print(conditionCall(tryCatch(e, condition = identity)))
call_of(f(1 + 2)); call_of(g()); call_of(log(-1)); call_of(1 + "a"); call_of((function() zz)()); call_of(list(1)[[3]])
call_of(if (NA) 1); call_of(f(1, 2)); call_of(nothing(1)); call_of(message("a"))
#> f(1 + 2)
#> NULL
#> log(-1)
#> 1 + "a"
#> (function() zz)()
#> list(1)[[3]]
#> if (NA) 1
#> f(1, 2)
#> nothing(1)
#> message("a")

#### conditions print and convert
e <- simpleError("boom"); e
w <- simpleWarning("hm", quote(f(x))); w
tryCatch(stop("top"), error = function(e) print(e))
as.character(e); as.character(w)
tryCatch(warning(w), warning = function(x) identical(x, w))
tryCatch(stop(w), warning = function(x) "a warning", error = function(x) "an error")
#> <simpleError: boom>
#> <simpleWarning in f(x): hm>
#> <simpleError in doTryCatch(return(expr), name, parentenv, handler): top>
#> [1] "Error: boom\n"
#> [1] "simpleWarning in f(x): hm\n"
#> [1] TRUE
#> [1] "a warning"

#### rethrowing and wrapping
f <- function() tryCatch(stop("inner"), error = function(e) stop("outer: ", conditionMessage(e), call. = FALSE))
tryCatch(f(), error = conditionMessage)
tryCatch(tryCatch(stop("a"), error = function(e) stop(e), finally = cat("cleanup\n")), error = conditionMessage)
tryCatch(tryCatch(stop("a"), finally = stop("b")), error = conditionMessage)
#> [1] "outer: inner"
#> cleanup
#> [1] "a"
#> [1] "b"

#### restarts by object, and after they are gone
r <- withRestarts({ x <- computeRestarts()[[1]]; invokeRestart(x, 1, 2) }, add = function(a, b) a + b)
r
tryCatch(invokeRestart("absent"), error = conditionMessage)
is.null(findRestart("absent"))
withRestarts(withRestarts(invokeRestart("b"), a = function() "a"), b = function() "b")
#> [1] 3
#> [1] "no 'restart' 'absent' found"
#> [1] TRUE
#> [1] "b"

#### collecting warnings while keeping the value
collect <- function(expr) {
  seen <- character()
  value <- withCallingHandlers(expr, warning = function(w) { seen <<- c(seen, conditionMessage(w)); invokeRestart("muffleWarning") })
  list(value, seen)
}
collect(as.integer(c("1", "x")) + 1:3)
#> [[1]]
#> [1]  2 NA  4
#>
#> [[2]]
#> [1] "NAs introduced by coercion"                                     
#> [2] "longer object length is not a multiple of shorter object length"
#>

#### suppression by class
w <- function() warning(warningCondition("w", class = "mine"))
tryCatch({ suppressWarnings(w(), classes = "mine"); "quiet" }, warning = function(w) "leaked")
tryCatch({ suppressWarnings(w(), classes = "other"); "quiet" }, warning = function(w) "leaked")
#> [1] "quiet"
#> [1] "leaked"

#### stopifnot with names, NA and calls
f <- function(x) stopifnot("x must be positive" = x > 0, is.numeric(x))
tryCatch(f(-1), error = function(e) print(e))
tryCatch(stopifnot(NA), error = conditionMessage)
tryCatch(stopifnot(1), error = conditionMessage)
tryCatch(stopifnot(all.equal(1, 1.1)), error = conditionMessage)
tryCatch(stopifnot(exprs = { 1 == 1; 2 == 3 }), error = conditionMessage)
#> <simpleError in f(-1): x must be positive>
#> [1] "NA is not TRUE"
#> [1] "1 is not TRUE"
#> [1] "1 and 1.1 are not equal:\n  Mean relative difference: 0.1"
#> [1] "2 == 3 is not TRUE"

#### the text of try
cat(try(stop("short"), silent = TRUE))
a_function_with_a_long_name <- function(argument) stop("a message that is long enough to be put on its own line")
cat(try(a_function_with_a_long_name(1), silent = TRUE))
cat(try(stop("none", call. = FALSE), silent = TRUE))
cat(geterrmessage())
#> Error in try(stop("short"), silent = TRUE) : short
#> Error in a_function_with_a_long_name(1) : 
#>   a message that is long enough to be put on its own line
#> Error : none
#> Error : none

#### classes of the interpreter's own errors
classes <- function(e) class(tryCatch(e, error = identity))
classes(list()[[1]]); classes(absent); classes((function(x) x)()); classes(library(noSuchPackage))
#> [1] "subscriptOutOfBoundsError" "error"                    
#> [3] "condition"                
#> [1] "simpleError" "error"       "condition"  
#> [1] "evalError"       "missingArgError" "error"           "condition"      
#> [1] "packageNotFoundError" "error"                "condition"           

#### an error in the middle of a loop and a sapply
out <- sapply(list(1, "a", 4), function(v) tryCatch(sqrt(v), error = function(e) NA))
out
for (i in 1:3) { r <- try(if (i == 2) stop("skip") else i, silent = TRUE); if (inherits(r, "try-error")) next; print(r) }
#> [1]  1 NA  2
#> [1] 1
#> [1] 3

#### options are checked and restored
tryCatch(options(digits = 30), error = conditionMessage)
old <- options(digits = 4, mine = "x"); old; getOption("mine"); options(old)
c(getOption("digits"), is.null(getOption("mine")), getOption("absent", 5))
#> [1] "invalid 'digits' parameter, allowed 1...22"
#> $digits
#> [1] 7
#>
#> $mine
#> NULL
#>
#> [1] "x"
#> [1] 7 1 5

#### a warning from a long vector is given before a later error
x <- c(-1, 1:4999)
seen <- function(e) tryCatch(e, warning = conditionMessage, error = conditionMessage)
seen(sqrt(x) + absent); seen(sqrt(x) + "a"); seen(sum(sqrt(x), log("a"))); seen(sqrt(x) + as.integer(x * 1e10)[1:10])
f <- function() sqrt(x) + return("left early")
seen(f())
y <- 0; seen(sqrt(x) + (y <- 1)); y
#> [1] "NaNs produced"
#> [1] "NaNs produced"
#> [1] "NaNs produced"
#> [1] "NaNs produced"
#> [1] "NaNs produced"
#> [1] "NaNs produced"
#> [1] 0

#### a handler that changes a later operand
x <- c(-1, 1:4999); k <- 1
r <- withCallingHandlers(sqrt(x) + k, warning = function(w) { k <<- 100; invokeRestart("muffleWarning") })
r[2]
#> [1] 101
