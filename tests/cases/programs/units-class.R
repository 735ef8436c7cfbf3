# Quantities with units, as an S3 vector.
quantity <- function(x, unit) structure(x, unit = unit, class = "quantity")
unit <- function(x) attr(x, "unit", exact = TRUE)
to_metres <- c(mm = 1e-3, m = 1, km = 1e3, ft = 0.3048, mile = 1609.344)
convert <- function(x, to) {
  if (!to %in% names(to_metres)) stop("unknown unit ", sQuote(to), "; try ", paste(names(to_metres), collapse = ", "))
  quantity(c(unclass(x)) * to_metres[[unit(x)]] / to_metres[[to]], to)
}
format.quantity <- function(x, ...) paste(format(as.vector(x), ...), unit(x))
print.quantity <- function(x, ...) print(noquote(setNames(format(x, ...), names(x))))
"[.quantity" <- function(x, i) quantity(NextMethod(), unit(x))
"[<-.quantity" <- function(x, i, value) { value <- unclass(convert(value, unit(x))); NextMethod() }
c.quantity <- function(...) {
  parts <- list(...); u <- unit(parts[[1]])
  quantity(unlist(lapply(parts, function(p) unclass(convert(p, u)))), u)
}
Ops.quantity <- function(e1, e2) {
  if (inherits(e1, "quantity") && inherits(e2, "quantity")) e2 <- convert(e2, unit(e1))
  NextMethod(.Generic)
}
Math.quantity <- function(x, ...) {
  if (!.Generic %in% c("abs", "round", "cumsum", "signif")) warning(.Generic, "() drops the unit")
  quantity(get(.Generic)(as.vector(x), ...), unit(x))
}
Summary.quantity <- function(..., na.rm = FALSE) { x <- c(...); quantity(do.call(.Generic, list(as.vector(x), na.rm = na.rm)), unit(x)) }
mean.quantity <- function(x, ...) quantity(mean(as.numeric(x), ...), unit(x))
legs <- quantity(c(swim = 1.5, bike = 40, run = 10), "km")
legs
round(convert(legs, "mile"), 2)
legs + quantity(500, "m")
legs > quantity(5, "mile")
sum(legs); range(legs); mean(legs)
legs[2] <- quantity(25, "mile")
print(legs, digits = 3)
sort(legs); rev(legs)[1]
cumsum(legs)
c(quantity(1, "m"), quantity(c(3, 6), "ft"))
head(legs, 2)
tryCatch(log(legs), warning = function(w) conditionMessage(w))
tryCatch(convert(legs, "furlong"), error = function(e) print(conditionCall(e)))
attributes(legs)
is.numeric(legs); seq_along(legs); unname(which.max(legs))
#>    swim    bike     run 
#>  1.5 km 40.0 km 10.0 km 
#> [1]  0.93 mile 24.85 mile  6.21 mile
#>    swim    bike     run 
#>  2.0 km 40.5 km 10.5 km 
#>  swim  bike   run 
#> FALSE  TRUE  TRUE 
#> [1] 51.5 km
#> [1]  1.5 km 40.0 km
#> [1] 17.16667 km
#>    swim    bike     run 
#>  1.5 km 40.2 km 10.0 km 
#>       swim        run       bike 
#>  1.5000 km 10.0000 km 40.2336 km 
#>   run 
#> 10 km 
#> [1]  1.5000 km 41.7336 km 51.7336 km
#> [1] 1.0000 m 0.9144 m 1.8288 m
#>       swim       bike 
#>  1.5000 km 40.2336 km 
#> [1] "log() drops the unit"
#> convert(legs, "furlong")
#> $names
#> [1] "swim" "bike" "run" 
#>
#> $unit
#> [1] "km"
#>
#> $class
#> [1] "quantity"
#>
#> [1] TRUE
#> [1] 1 2 3
#> [1] 2
