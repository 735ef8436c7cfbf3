# The values in this directory's files. To write those again, run `Rscript values.R write` here with GNU R.
values <- list(
  atoms = list(NULL, NA, c(1L, NA), c(-0.5, NA, NaN, Inf), 1 - 2i, c("a", NA, "数", ""), as.raw(0:255), integer()),
  ranges = list(1:1000, 10:-10, as.numeric(1:100), 3e9:(3e9 + 20)),
  wrapped = list(sort(c(3, 1, 2)), sort(c(b = 2L, a = 1L)), sort(c("b", "a"))),
  deferred = list(as.character(1:3), as.character(c(1.5, NA))),
  factor = ordered(c("low", NA, "high"), c("low", "high")),
  array = array(1:8, c(2, 2, 2), list(a = c("x", "y"), b = NULL, c = c("u", "v"))),
  frame = data.frame(n = 1:3, day = as.Date("2024-02-28") + 0:2, kind = factor(c("a", "b", "a"))),
  named_rows = data.frame(x = c(0.5, 2), row.names = c("p", "q")),
  code = list(quote(f(a = 1, , b)), y ~ x + z, expression(a, 1), quote(function(x, n = 2) x^n), sum, `if`)
)

if (identical(commandArgs(TRUE), "write")) {
  # Compiled, with source references, and enclosing a promise, dots and an environment that changes.
  code <- "total <- 0; (function(step, ...) function(by = step) { total <<- total + by + sum(...) })(1 + 1, 10, 20)"
  counter <- compiler::cmpfun(eval(parse(text = code, keep.source = TRUE, srcfile = srcfile("text")), new.env()))
  saveRDS(values, "values.rds")
  saveRDS(list(counter = counter, latin1 = iconv("é", "UTF-8", "latin1")), "closure.rds")
  save(values, file = "version-2.RData", version = 2)
}
