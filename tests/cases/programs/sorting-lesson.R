# Sorting algorithms, a heap and a search tree.
counter <- function() { n <- 0; list(tick = function() n <<- n + 1, value = function() n) }
insertion <- function(x, less) {
  for (i in seq_along(x)[-1]) {
    j <- i
    while (j > 1 && less(x[j], x[j - 1])) { x[c(j - 1, j)] <- x[c(j, j - 1)]; j <- j - 1 }
  }
  x
}
merge_sort <- function(x, less) {
  if (length(x) < 2) return(x)
  halves <- lapply(split(x, seq_along(x) > length(x) / 2), merge_sort, less)
  a <- halves[["FALSE"]]; b <- halves[["TRUE"]]; out <- vector(mode(x), 0)
  while (length(a) && length(b)) if (less(b[1], a[1])) { out <- c(out, b[1]); b <- b[-1] } else { out <- c(out, a[1]); a <- a[-1] }
  c(out, a, b)
}
quick <- function(x, less) {
  if (length(x) <= 1) return(x)
  small <- vapply(x[-1], less, logical(1), x[1])
  c(quick(x[-1][small], less), x[1], quick(x[-1][!small], less))
}
set.seed(10)
inputs <- list(random = sample(40), sorted = 1:40, reversed = 40:1)
algorithms <- mget(c("insertion", "merge_sort", "quick"))
cost <- sapply(inputs, function(x) sapply(algorithms, function(f) {
  k <- counter()
  stopifnot(!is.unsorted(f(x, function(a, b) { k$tick(); a < b })))
  k$value()
}))
cost
merge_sort(c("pear", "fig", "banana", "kiwi"), function(a, b) nchar(a) < nchar(b))
insert <- function(tree, key) {
  if (is.null(tree)) return(list(key = key))
  side <- if (key < tree$key) "left" else "right"
  tree[[side]] <- insert(tree[[side]], key)
  tree
}
tree <- Reduce(insert, c(50, 30, 70, 20, 40, 80), NULL)
draw <- function(t, depth = 0) if (!is.null(t)) { draw(t$right, depth + 1); cat(strrep("    ", depth), t$key, "\n"); draw(t$left, depth + 1) }
draw(tree)
unlist(tree)
str(tree$left)
tree[[c("left", "right", "key")]]
#>            random sorted reversed
#> insertion     381     39      780
#> merge_sort    165    100      116
#> quick         230    780      780
#> [1] "fig"    "pear"   "kiwi"   "banana"
#>          80 
#>      70 
#>  50 
#>          40 
#>      30 
#>          20 
#>             key        left.key   left.left.key  left.right.key       right.key 
#>              50              30              20              40              70 
#> right.right.key 
#>              80 
#> List of 3
#>  $ key  : num 30
#>  $ left :List of 1
#>   ..$ key: num 20
#>  $ right:List of 1
#>   ..$ key: num 40
#> [1] 40
