# Starts each target's corpus from the recorded cases. Run it in the repository's root: vecr fuzz/seed.R

inputs <- list()
keep <- function(target, input) inputs[[target]] <<- c(inputs[[target]], list(input))

# The calls whose strings seed a target, and the order in which its law wants them.
readers <- list(
  sprintf = list(c("sprintf", "gettextf"), function(strings) strings[1]),
  regex = list(c("grepl", "gregexpr", "regexpr", "regexec", "gsub", "sub"), identity),
  date = list(c("strptime", "as.Date", "as.POSIXct"), rev),
  table = list(c("read.csv", "read.table", "scan", "writeLines"), identity)
)

strings_in <- function(code) if (is.call(code)) unlist(lapply(as.list(code), strings_in)) else if (is.character(code)) code

visit <- function(code) {
  if (!is.call(code)) return()
  strings <- strings_in(code)
  for (target in names(readers)) {
    is_reader <- is.name(code[[1]]) && as.character(code[[1]]) %in% readers[[target]][[1]]
    if (is_reader && length(strings) > 0) keep(target, charToRaw(paste(readers[[target]][[2]](strings), collapse = "\n")))
  }
  lapply(as.list(code), visit)
}

for (path in Sys.glob(c("tests/cases/core/*.R", "tests/cases/data/*.R", "tests/cases/l*/*.R"))) {
  lines <- readLines(path)
  for (case in split(lines, cumsum(startsWith(lines, "#### ")))) {
    case <- paste(case[!startsWith(case, "#")], collapse = "\n")
    keep("source", charToRaw(case))
    lapply(tryCatch(suppressWarnings(parse(text = case)), error = function(e) NULL), visit)
  }
}
for (path in Sys.glob("tests/files/saved/*.rds")) keep("rds", readBin(gzfile(path, "rb"), "raw", 1e6))
for (value in readRDS("tests/files/saved/values.rds")) keep("rds", serialize(value, NULL))

for (target in names(inputs)) {
  corpus <- file.path("fuzz", "corpus", target)
  dir.create(corpus, showWarnings = FALSE, recursive = TRUE)
  for (at in seq_along(inputs[[target]])) writeBin(inputs[[target]][[at]], file.path(corpus, at))
}
