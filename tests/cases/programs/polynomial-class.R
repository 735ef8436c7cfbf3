# Polynomials as an S3 class.
poly_new <- function(...) {
  co <- c(...)
  stopifnot(is.numeric(co), "need a coefficient" = length(co) > 0)
  while (length(co) > 1 && co[length(co)] == 0) co <- co[-length(co)]
  structure(list(coef = co), class = "polyn")
}
degree <- function(p) UseMethod("degree")
degree.polyn <- function(p) length(p$coef) - 1L
degree.default <- function(p) stop("not a polynomial: ", class(p)[1], call. = FALSE)
as.character.polyn <- function(x, ...) {
  k <- seq_along(x$coef) - 1
  terms <- paste0(signif(x$coef, 4), ifelse(k == 0, "", ifelse(k == 1, "x", paste0("x^", k))))
  gsub("+ -", "- ", paste(rev(terms[x$coef != 0]), collapse = " + "), fixed = TRUE)
}
print.polyn <- function(x, ...) { cat("<polyn>", as.character(x), "\n"); invisible(x) }
Ops.polyn <- function(e1, e2) {
  a <- if (inherits(e1, "polyn")) e1$coef else e1
  if (nargs() == 1) return(poly_new(get(.Generic)(a)))
  b <- if (inherits(e2, "polyn")) e2$coef else e2
  n <- max(length(a), length(b))
  pad <- function(v) c(v, numeric(n - length(v)))
  switch(.Generic,
    "+" = , "-" = poly_new(match.fun(.Generic)(pad(a), pad(b))),
    "*" = { m <- outer(a, b); poly_new(as.vector(tapply(m, row(m) + col(m), sum))) },
    "==" = isTRUE(all.equal(pad(a), pad(b))),
    stop(gettextf("%s is not defined for polynomials", sQuote(.Generic, FALSE))))
}
predict.polyn <- function(object, x, ...) Reduce(function(c, acc) acc * x + c, object$coef, 0, right = TRUE)
coef.polyn <- function(object, ...) setNames(object$coef, paste0("x", 0:degree(object)))
as.function.polyn <- function(x, ...) function(t) predict(x, t)
p <- poly_new(-6, 11, -6, 1); q <- poly_new(1, 1)
p; -q; p * q; 2 * q - 1
print(p + q == q + p)
print(coef(p * p))
predict(p, 0:4)
print(sort(round(Re(polyroot(p$coef)), 6)))
f <- as.function(p)
integrate(f, 1, 2)$value
list(first = p, second = q)
str(p)
print(tryCatch(p / q, error = conditionMessage))
print(tryCatch(degree("x"), error = conditionMessage))
print(convolve(p$coef, rev(q$coef), type = "open"))
D(quote(x^3 - 6 * x^2 + 11 * x - 6), "x")
exists("print.polyn"); is.null(getS3method("degree", "default"))
#> <polyn> 1x^3 - 6x^2 + 11x - 6 
#> <polyn> -1x - 1 
#> <polyn> 1x^4 - 5x^3 + 5x^2 + 5x - 6 
#> <polyn> 2x + 1 
#> [1] TRUE
#>   x0   x1   x2   x3   x4   x5   x6 
#>   36 -132  193 -144   58  -12    1 
#> [1] -6  0  0  0  6
#> [1] 1 2 3
#> [1] 0.25
#> $first
#> <polyn> 1x^3 - 6x^2 + 11x - 6 
#>
#> $second
#> <polyn> 1x + 1 
#>
#> List of 1
#>  $ coef: num [1:4] -6 11 -6 1
#>  - attr(*, "class")= chr "polyn"
#> [1] "'/' is not defined for polynomials"
#> [1] "not a polynomial: character"
#> [1] -6  5  5 -5  1
#> 3 * x^2 - 6 * (2 * x) + 11
#> [1] TRUE
#> [1] FALSE
