# A tokenizer, a shunting yard and a stack.
Stack <- function() {
  items <- list()
  self <- environment()
  push <- function(x) { items[[length(items) + 1]] <<- x; invisible(self) }
  pop <- function() {
    if (!length(items)) stop(structure(class = c("underflow", "error", "condition"), list(message = "stack is empty", call = sys.call(-1))))
    on.exit(items[[length(items)]] <<- NULL)
    items[[length(items)]]
  }
  peek <- function() if (length(items)) items[[length(items)]]
  class(self) <- "Stack"
  self
}
length.Stack <- function(x) length(x$items)
format.Stack <- function(x, ...) sprintf("<Stack of %d: %s>", length(x), toString(unlist(x$items)))
print.Stack <- function(x, ...) cat(format(x), sep = "\n")
tokenize <- function(s) regmatches(s, gregexpr("\\d+\\.?\\d*|[-+*/^()]", s, perl = TRUE))[[1]]
prec <- c("+" = 1, "-" = 1, "*" = 2, "/" = 2, "^" = 3)
to_rpn <- function(tokens) {
  out <- character(0); ops <- Stack()
  for (t in tokens) {
    if (!is.na(suppressWarnings(as.numeric(t)))) out <- append(out, t)
    else if (t == "(") ops$push(t)
    else if (t == ")") { while ((top <- ops$pop()) != "(") out <- c(out, top) }
    else {
      while (isTRUE(prec[ops$peek() %||% ""] >= prec[t] + (t == "^"))) out <- c(out, ops$pop())
      ops$push(t)
    }
  }
  c(out, rev(unlist(ops$items)))
}
to_call <- function(rpn) {
  s <- Stack()
  for (t in rpn) s$push(if (t %in% names(prec)) { b <- s$pop(); call(t, s$pop(), b) } else type.convert(t, as.is = TRUE))
  s$pop()
}
for (src in c("3 + 4 * 2 / (1 - 5) ^ 2", "2 ^ 3 ^ 2", "(1.5 + 2) * 4", "1 + 2)", "4 *")) {
  tryCatch({
    rpn <- to_rpn(tokenize(src)); e <- to_call(rpn)
    cat(formatC(src, width = -26), paste(rpn, collapse = " "), "=>", deparse(e), "=", eval(e), "\n")
    stopifnot(identical(as.numeric(eval(e)), eval(str2lang(src))))
  }, underflow = function(e) cat(dQuote(src, FALSE), "is malformed:", conditionMessage(e), "\n"),
  finally = flush.console())
}
s <- Stack(); s$push(1)$push("a"); s
sort(ls(s))
all.names(quote(sin(x) + y^2)); all.vars(y ~ a + log(b))
print(rapply(list(1, "a", list(2.5)), function(v) v * 2, "numeric", how = "unlist"))
#> 3 + 4 * 2 / (1 - 5) ^ 2    3 4 2 * 1 5 - 2 ^ / + => 3L + 4L * 2L/(1L - 5L)^2L = 3.5 
#> 2 ^ 3 ^ 2                  2 3 2 ^ ^ => 2L^3L^2L = 512 
#> (1.5 + 2) * 4              1.5 2 + 4 * => (1.5 + 2L) * 4L = 14 
#> "1 + 2)" is malformed: stack is empty 
#> "4 *" is malformed: stack is empty 
#> <Stack of 2: 1, a>
#> [1] "items" "peek"  "pop"   "push"  "self" 
#> [1] "+"   "sin" "x"   "^"   "y"  
#> [1] "y" "a" "b"
#> [1] 2 5
