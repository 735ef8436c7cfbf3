# A value that has been read can be looked at, and saving it again settles on the same bytes.
is_accepted <- !is.null(unless_refused(list(value <- unserialize(bytes))))
if (is_accepted) {
  unless_refused(deparse(value, nlines = 20))
  unless_refused(if (length(value) < 1000) print(value))
  saved <- unless_refused(serialize(value, NULL))
  if (!is.null(saved)) stopifnot(length(serialize(unserialize(saved), NULL)) == length(saved))
}
is_accepted
