# Each reader gives columns of one length.
readers <- list(
  function(input) read.csv(input),
  function(input) read.csv2(input, strip.white = TRUE, allowEscapes = TRUE, comment.char = "#", skipNul = TRUE),
  function(input) read.table(input, fill = TRUE, blank.lines.skip = FALSE),
  function(input) read.delim(input, colClasses = c("numeric", "factor"), row.names = NULL, nrows = 3),
  function(input) read.fwf(input, c(2, -1, 3)),
  function(input) data.frame(scan(input, list("", 0), sep = ",", quiet = TRUE))
)
is_accepted <- FALSE
for (read in readers) {
  table <- unless_refused(read(rawConnection(bytes)))
  if (is.null(table)) next
  stopifnot(is.data.frame(table), lengths(table) == nrow(table))
  is_accepted <- TRUE
}
is_accepted
