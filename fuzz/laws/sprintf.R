# A format gives a string for each element, and the same one as for that element alone.
arguments <- list(c(-12L, NA), c(1e-300, pi * 1e20), c(NaN, -Inf), c("naïve", NA), c(TRUE, FALSE))
is_accepted <- FALSE
for (x in arguments) {
  all <- unless_refused(sprintf(text, x, 7L, x))
  if (is.null(all)) next
  stopifnot(is.character(all), length(all) == 2, all[2] == sprintf(text, x[2], 7L, x[2]))
  is_accepted <- TRUE
}
is_accepted
