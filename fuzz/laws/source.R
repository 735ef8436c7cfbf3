# Text that parses is deparsed to text that parses to the same code.

# Code without what `deparse` may change, as GNU R's does: parentheses, `x$"a"` for `x$a`, `0+1i` for `1i`, and a call
# of `complex` for `1e999i`.
plain <- function(code) {
  if (!is.call(code) && !is.list(code)) return(code)
  if (identical(code, quote(complex(real = 0, imaginary = Inf)))) return(1e999i)
  parts <- as.list(code)
  operator <- if (is.call(code) && is.name(parts[[1]])) as.character(parts[[1]]) else ""
  if (operator == "(") return(plain(parts[[2]]))
  if (operator %in% c("$", "@") && is.name(parts[[3]])) parts[[3]] <- as.character(parts[[3]])
  for (at in seq_along(parts)) if (!is.name(parts[[at]])) parts[at] <- list(plain(parts[[at]]))
  is_imaginary <- operator == "+" && length(parts) == 3 && identical(parts[[2]], 0) && is.complex(parts[[3]])
  if (is_imaginary) parts[[3]] else if (is.call(code)) as.call(parts) else parts
}

statements <- unless_refused(parse(text = text))
# An operator that is called by name can have operands that no syntax can show, such as named or missing ones.
calls_by_name <- grepl("[`'\"][[:space:]]*[(#]", text)
for (code in as.list(statements)) {
  written <- deparse(code, backtick = TRUE, control = c("keepInteger", "keepNA", "digits17"))
  if (!calls_by_name) stopifnot(identical(plain(str2lang(paste(written, collapse = "\n"))), plain(code)))
}
!is.null(statements)
