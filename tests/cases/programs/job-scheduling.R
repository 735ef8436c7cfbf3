# Critical paths and a machine schedule.
tasks <- list(design = list(days = 5, after = NULL), order = list(days = 3, after = "design"),
              dig = list(days = 4, after = "design"), build = list(days = 10, after = c("order", "dig")),
              wire = list(days = 3, after = "build"), paint = list(days = 2, after = "build"),
              inspect = list(days = 1, after = c("wire", "paint")))
toposort <- function(deps) {
  done <- character(0)
  while (length(deps)) {
    ready <- names(deps)[!vapply(deps, function(d) length(setdiff(d, done)), 0L)]
    if (!length(ready)) stop("cycle among ", paste(shQuote(names(deps)), collapse = " and "), call. = FALSE)
    done <- c(done, ready); deps[ready] <- NULL
  }
  done
}
deps <- lapply(tasks, "[[", "after"); days <- sapply(tasks, "[[", "days")
ordering <- toposort(deps)
finish_times <- function(days) {
  finish <- c()
  for (t in ordering) finish[t] <- max(0, finish[deps[[t]]]) + days[t]
  finish
}
finish <- finish_times(days)
slack <- sapply(ordering, function(t) 100 - (max(finish_times(replace(days, t, days[t] + 100))) - max(finish)))
cbind(start = finish - days, finish, slack)
for (t in ordering) cat(formatC(t, width = 8, flag = "-"), strrep(" ", finish[t] - days[t]), strrep(if (slack[t]) "-" else "=", days[t]), "\n", sep = "")
result <- tryCatch(toposort(list(a = "b", b = "a")), error = identity)
print(result)
set.seed(3)
totals <- replicate(200, max(finish_times(days * (0.7 + rbeta(length(days), 2, 4)))))
round(quantile(totals, seq(0.1, 0.9, 0.2)), 1)
ecdf(totals)(25)
machines <- numeric(3); owner <- integer(0)
for (t in names(sort(-days))) { owner[t] <- m <- which.min(machines); machines[m] <- machines[m] + days[[t]] }
split(names(owner), owner)
#>         start finish slack
#> design      0      5     0
#> order       5      8     1
#> dig         5      9     0
#> build       9     19     0
#> wire       19     22     0
#> paint      19     21     1
#> inspect    22     23     0
#> design  =====
#> order        ---
#> dig          ====
#> build            ==========
#> wire                       ===
#> paint                      --
#> inspect                       =
#> <simpleError: cycle among 'a' and 'b'>
#>  10%  30%  50%  70%  90% 
#> 21.1 22.4 23.6 24.7 26.9 
#> [1] 0.735
#> $`1`
#> [1] "build"
#>
#> $`2`
#> [1] "design"  "wire"    "inspect"
#>
#> $`3`
#> [1] "dig"   "order" "paint"
#>
