#### A function under lapply evaluates its argument where it was written
again <- function(x, ...) eval(substitute(x), parent.frame())
unlist(lapply(c(4, 5), again))
sapply(c(4, 5), again, 1)
vapply(c(4, 5), again, 0)
mapply(again, c(4, 5), 1)
unlist(Map(again, c(4, 5)))
#> [1] 4 5
#> [1] 4 5
#> [1] 4 5
#> [1] 4 5
#> [1] 4 5

#### It can hand its own call on
total <- function(x, ...) {
  call <- match.call()
  call[[1]] <- quote(sum)
  eval(call, parent.frame())
}
sapply(list(c(1, NA), 2:3), total, na.rm = TRUE)
#> [1] 1 5

#### The frames of the apply family count
seek <- function() {
  mark <- "here"
  c(lapply(1, function(i) parent.frame(2)$mark), sapply(1, function(i) parent.frame(3)$mark))
}
unlist(seek())
sapply(1, function(i) deparse(sys.call(-1)))
#> [1] "here" "here"
#> [1] "lapply(X = X, FUN = FUN, ...)"

#### Assigning to the caller of a function under sapply leaves the script's variables alone
kept <- "old"
invisible(sapply(1, function(i) assign("kept", "new", envir = parent.frame())))
kept
#> [1] "old"

#### A library function matches a call
match.call(sapply, quote(sapply(1:3, f, 2)))
environmentName(environment(lapply))
#> sapply(X = 1:3, FUN = f, 2)
#> [1] "base"

#### Global handlers last, and the latest is tried first
globalCallingHandlers(message = function(m) { cat("outer\n"); invokeRestart("muffleMessage") })
globalCallingHandlers(message = function(m) cat("inner\n"))
message("a")
names(globalCallingHandlers())
tryCatch(globalCallingHandlers(error = identity), error = conditionMessage)
globalCallingHandlers(NULL)
globalCallingHandlers()
#> inner
#> outer
#> [1] "message" "message"
#> [1] "should not be called with handlers on the stack"
#> list()

#### What scripts ask about their surroundings
names(Sys.info())
is.integer(Sys.getpid())
getOption("verbose")
getExportedValue("stats", "sd")(1:3)
#> [1] "sysname"        "release"        "version"        "nodename"      
#> [5] "machine"        "login"          "user"           "effective_user"
#> [1] TRUE
#> [1] FALSE
#> [1] 1

#### A function that is called from under lapply finds its frame too
grandparent <- function() parent.frame(2)
own <- function() {
  here <- environment()
  c(lapply(1, function(i) identical(grandparent(), here))[[1]], mapply(function(i) identical(grandparent(), here), 1))
}
own()
depth <- function() sys.nframe()
c(lapply(1, function(i) depth())[[1]], sapply(1, function(i) depth()), Map(function(i) depth(), 1)[[1]]) - depth()
#> [1] FALSE FALSE
#> [1] 2 3 3
