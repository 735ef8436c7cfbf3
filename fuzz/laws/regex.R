# The first line is a pattern, and the rest is text. All the ways of searching it find the same first match.
is_accepted <- FALSE
for (perl in c(FALSE, TRUE)) {
  found <- unless_refused(list(
    any = grepl(first_line, rest, perl = perl),
    first = regexpr(first_line, rest, perl = perl)[[1]],
    groups = regexec(first_line, rest, perl = perl)[[1]],
    all = gregexpr(first_line, rest, perl = perl)[[1]],
    replaced = gsub(first_line, "", rest, perl = perl),
    pieces = strsplit(rest, first_line, perl = perl),
    folded = grepl(first_line, rest, perl = perl, ignore.case = TRUE)
  ))
  if (is.null(found)) next
  stopifnot(
    found$any == (found$first > 0),
    found$groups[1] == found$first,
    found$all[1] == found$first || rest == "", # As in GNU R, `gregexpr` finds nothing in nothing.
    found$any || found$replaced == rest
  )
  is_accepted <- TRUE
}
is_accepted
