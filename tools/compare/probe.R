# Runs in both interpreters: `.probe(call)` evaluates one call and describes what came of it.
library(tools)
.probe <- local({
  mark <- function(...) cat("\n\001", paste(..., sep = "\t"), "\n", sep = "")
  longest <- 200L
  printable <- TRUE

  elements <- function(x) switch(typeof(x),
    double = sprintf("%.17g", x),
    complex = sprintf("%.17g", c(Re(x), Im(x))),
    character = encodeString(x, quote = '"'),
    as.character(x))

  # One line for each vector within `x`: where it is, its type, its length and its first elements.
  describe <- function(x, path) {
    # A function is never shown: it could be one of GNU R's own.
    if (is.function(x) || is.environment(x)) {
      printable <<- FALSE
      return(mark("node", path, if (is.function(x)) "function" else "environment", 1L))
    }
    # Beside its functions, a model's family holds GNU R's code as an expression.
    if (inherits(x, "family") && is.list(x)) {
      printable <<- FALSE
      x <- unclass(x)[c("family", "link")]
    }
    extras <- attributes(x)
    if (is.language(x) && !is.expression(x)) {
      mark("node", path, typeof(x), 1L, paste(deparse(x), collapse = " "))
    } else {
      x <- unclass(x)
      if (length(x) > longest) printable <<- FALSE
      shown <- seq_len(min(length(x), longest))
      if (is.atomic(x)) {
        mark("node", path, typeof(x), length(x), paste(elements(c(x[shown])), collapse = "\t"))
      } else {
        mark("node", path, typeof(x), length(x))
        for (i in shown) describe(x[[i]], paste0(path, "/", i))
      }
    }
    for (name in names(extras)) describe(extras[[name]], paste0(path, "@", name))
  }

  function(call) {
    mark("begin")
    flush.console()
    rm(list = ls(globalenv()), envir = globalenv())
    set.seed(1)
    printable <<- TRUE
    note <- function(kind, condition) mark(kind, encodeString(conditionMessage(condition)[1L]))
    tryCatch(
      {
        result <- withCallingHandlers(withVisible(eval(call, new.env(parent = globalenv()))),
          warning = function(w) { note("warning", w); tryInvokeRestart("muffleWarning") },
          message = function(m) { note("message", m); tryInvokeRestart("muffleMessage") })
        describe(result$value, "value")
        # A value with a class that does not fit it may be unprintable, which is no fault of the call.
        if (result$visible && printable) tryCatch(suppressWarnings(print(result$value)), error = function(e) NULL)
      },
      error = function(e) note("error", e))
    mark("end")
  }
})
