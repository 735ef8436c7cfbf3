# Closures, memoisation and a tiny test runner.
compose <- function(...) {
  fs <- lapply(list(...), match.fun)
  function(x) Reduce(function(v, f) f(v), fs, x)
}
partial <- function(f, ...) { fixed <- list(...); function(...) do.call(f, c(fixed, list(...))) }
memoise <- function(f) {
  cache <- new.env(parent = emptyenv())
  function(...) {
    key <- paste(..., sep = "|")
    if (is.null(cache[[key]])) cache[[key]] <- f(...)
    cache[[key]]
  }
}
`%>%` <- function(lhs, rhs) {
  call <- substitute(rhs)
  eval(as.call(append(as.list(call), list(lhs), after = 1)), parent.frame())
}
paths <- memoise(function(r, c) if (r == 0 || c == 0) 1 else paths(r - 1, c) + paths(r, c - 1))
paths(12, 12)
length(ls(environment(paths)$cache))
1:10 %>% rev() %>% head(3) %>% sum()
compose(abs, "sqrt", partial(round, digits = 2))(-10)
adders <- lapply(1:3, function(i) { force(i); function(x) x + i })
sapply(adders, do.call, list(10))
square <- function(x) NULL
body(square) <- quote({ y <- x^2; y + offset })
formals(square)$offset <- 1
square
square(3)

results <- c(pass = 0, fail = 0)
expect <- function(expr) {
  label <- deparse1(substitute(expr))
  ok <- tryCatch(isTRUE(expr), condition = function(c) structure(FALSE, why = class(c)[2]))
  results[2 - ok] <<- results[2 - ok] + 1
  cat(if (ok) "ok  " else "FAIL", label, attr(ok, "why"), "\n")
}
expect(Negate(is.null)(1))
expect(as.integer("x") > 0)
expect(log(-1:1)[["a"]] == 1)
expect(identical(nchar(c(one = "a")), c(one = 1L)))
results
delayedAssign("lazy", { cat("computing\n"); 7 })
lazy + lazy
environmentName(environment(expect)); class(body(expect)); is.primitive(c)
#> [1] 2704156
#> [1] 168
#> [1] 27
#> [1] 3.16
#> [1] 11 12 13
#> function (x, offset = 1) 
#> {
#>     y <- x^2
#>     y + offset
#> }
#> [1] 10
#> ok   Negate(is.null)(1) 
#> FAIL as.integer("x") > 0 warning 
#> FAIL log(-1:1)[["a"]] == 1 warning 
#> ok   identical(nchar(c(one = "a")), c(one = 1L)) 
#> pass fail 
#>    2    2 
#> computing
#> [1] 14
#> [1] "R_GlobalEnv"
#> [1] "{"
#> [1] TRUE
