# Lists the names that GNU R attaches, so that vecr can tell one that it lacks from a misspelling.
# Use: Rscript tools/gnu-r-names.R > src/library/gnu-r-names.txt
for (package in c("base", "stats", "utils", "graphics", "grDevices", "datasets", "methods")) {
  names <- ls(paste0("package:", package))
  writeLines(paste(c(package, names[!grepl(" ", names)]), collapse = " "))
}
