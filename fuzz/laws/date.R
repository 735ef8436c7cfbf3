# The first line is a format, and the rest is a time. A time that has been read names an instant that can be written.
unless_refused(format(.POSIXct(c(0.5, -1e11, 1e15, NA), "Europe/Paris"), first_line))
unless_refused(as.Date(rest))
time <- unless_refused(as.POSIXct(strptime(rest, first_line, tz = "Europe/Paris")))
is_accepted <- length(time) == 1 && !is.na(time)
if (is_accepted) stopifnot(as.numeric(as.POSIXct(as.POSIXlt(time, "UTC"))) == time, !is.na(format(time)))
is_accepted
