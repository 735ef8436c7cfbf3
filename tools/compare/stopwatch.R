# Times a call at several lengths, in the same way in GNU R and in vecr. sweep.py reads what it writes.

.makers <- list(
  size = function(n) n,
  doubles = function(n) runif(n),
  integers = function(n) sample.int(n %/% 10 + 5, n, TRUE),
  logicals = function(n) runif(n) < 0.5,
  strings = function(n) paste0(c("alpha ", "Beta-", "gamma_"), sample.int(n %/% 10 + 5, n, TRUE))[seq_len(n)],
  groups = function(n) factor(sample(letters, n, TRUE)),
  items = function(n) as.list(runif(n)),
  square = function(n) matrix(runif(round(sqrt(n))^2), round(sqrt(n))),
  frame = function(n) data.frame(g = sample(letters, n, TRUE), k = seq_len(n), x = runif(n)),
  dates = function(n) as.Date("2000-01-01") + sample.int(9000, n, TRUE)
)
.made <- new.env()

.inputs <- function(call, n) {
  inputs <- new.env()
  for (kind in intersect(all.names(call), names(.makers))) {
    key <- paste(kind, n)
    if (is.null(.made[[key]])) {
      set.seed(1)
      .made[[key]] <- .makers[[kind]](n)
    }
    inputs[[kind]] <- .made[[key]]
  }
  inputs
}

.seconds <- function(call, n) {
  run <- eval(bquote(function(.times) for (.time in seq_len(.times)) .kept <- .(call)), .inputs(call, n))
  once <- function(times) {
    start <- unclass(Sys.time())
    run(times)
    unclass(Sys.time()) - start
  }
  # The first call also compiles, which shows only in a short one.
  if ((took <- once(1)) > 0.05) return(took)
  times <- 1
  while ((took <- once(times)) < 0.002) times <- times * 4
  min(took, once(times)) / times
}

.probe <- function(task) {
  cat("\n\001begin\n")
  sink(nullfile())
  seconds <- tryCatch(.seconds(task[[2]], task[[3]]), condition = function(condition) NA)
  sink()
  cat(sprintf("%.4g", seconds), "\n\001end\n", sep = "")
}
