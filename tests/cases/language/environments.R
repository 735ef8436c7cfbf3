#### variables are listed in GNU R's order
e <- new.env(); for (word in c("the", "quick", "brown", "fox", "é")) e[[word]] <- nchar(word); unlist(as.list(e))
for (i in 1:60) assign(paste0("k", i), i, e); head(names(e), 12)
names(list2env(list(a = 1, b = 2, c = 3))); names(new.env(hash = FALSE))
f <- function(a, b) { z <- 1; y <- 2; names(as.list(environment())) }; f(1, 2)
names(within(list(a = 1), { b <- 2; d <- 3 }))
#> brown   fox     é quick   the 
#>     5     3     1     5     3 
#>  [1] "k40" "k41" "k42" "k43" "k44" "k45" "k46" "k47" "k48" "k49" "k1"  "k2" 
#> [1] "c" "b" "a"
#> character(0)
#> [1] "y" "z" "a" "b"
#> [1] "a" "d" "b"

#### an active binding calls its function to be read and written
e <- new.env(); makeActiveBinding("r", function(v) if (missing(v)) 42 else cat("set", v, "\n"), e)
e$r; e$r <- 1; e[["r"]] <- 2; assign("r", 3, e); local(for (i in 1:2) r <- i, e); local(r[2] <- 5, e)
bindingIsActive("r", e); lockBinding("r", e); tryCatch(e$r <- 2, error = conditionMessage)
n <- 0; makeActiveBinding("ticket", function() n <<- n + 1, environment()); c(ticket + 0, ticket)
#> [1] 42
#> set 1 
#> set 2 
#> set 3 
#> set 1 
#> set 2 
#> set 42 5 
#> [1] TRUE
#> [1] "cannot change value of locked binding for 'r'"
#> [1] 1 2

#### positions on the search path, and frames by number
identical(as.environment(1), globalenv()); "package:stats" %in% search(); environmentName(1)
f <- function() { v <- 3; g() }; g <- function() c(dynGet("v"), get("v", envir = sys.nframe() - 1)); f()
tryCatch(eval(1, enclos = 2), error = function(e) "refused")
#> [1] TRUE
#> [1] TRUE
#> [1] ""
#> [1] 3 3
#> [1] "refused"

#### tail calls do not deepen the stack
even <- function(n) if (n == 0) TRUE else Tailcall(odd, n - 1)
odd <- function(n) if (n == 0) FALSE else Tailcall(even, n - 1)
even(20001)
f <- function(x) Tailcall(sapply, x, function(n) Tailcall(even, n)); f(1:2)
#> [1] FALSE
#> [1] FALSE  TRUE

#### early exits, and what a function is about to return
callCC(function(k) { k(1); 2 })
f <- function(...) { on.exit(print(returnValue("none"))); if (hasArg(fail)) stop("no") else 7 }
f(); r <- try(f(fail = 1), silent = TRUE)
#> [1] 1
#> [1] 7
#> [1] 7
#> [1] "none"

#### versions compare number by number
getRversion() >= "3.6.0"; numeric_version(c("1.10", "1.2-3")) > "1.9"; packageVersion("stats")$major
R.version$major; numeric_version("2.0") == "2"
#> [1] TRUE
#> [1]  TRUE FALSE
#> [1] 4
#> [1] "4"
#> [1] TRUE

#### scripts that ask for speed
library(compiler); invisible(enableJIT(0)); cmpfun(function(x) x + 1)(1)
unlist(parallel::mclapply(1:3, function(i) i^2, mc.cores = 2))
#> [1] 2
#> [1] 1 4 9
