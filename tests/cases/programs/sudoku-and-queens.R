# Backtracking puzzles.
puzzle <- "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
grid <- matrix(as.integer(strsplit(puzzle, NULL)[[1]]), 9, byrow = TRUE)
box <- function(i) (i - 1) %/% 3 * 3 + 1:3
options_at <- function(g, i, j) setdiff(1:9, c(g[i, ], g[, j], g[box(i), box(j)]))
calls <- 0
solve_grid <- function(g) {
  calls <<- calls + 1
  empty <- which(g == 0, arr.ind = TRUE)
  if (!nrow(empty)) return(g)
  opts <- mapply(options_at, empty[, "row"], empty[, "col"], MoreArgs = list(g = g), SIMPLIFY = FALSE)
  k <- which.min(lengths(opts))
  for (v in opts[[k]]) {
    g[empty[k, , drop = FALSE]] <- v
    if (!is.null(res <- Recall(g))) return(res)
  }
  NULL
}
done <- solve_grid(grid)
write.table(done, row.names = FALSE, col.names = FALSE)
cat("calls:", calls, "\n")
stopifnot(all(rowSums(done) == 45), !anyDuplicated(done), apply(done, 2, setequal, 1:9))
shown <- ifelse(grid == 0, ".", grid)
dimnames(shown) <- list(rep("", 9), rep("", 9))
print(shown, quote = FALSE)
queens <- function(n, placed = integer()) {
  if (length(placed) == n) return(list(placed))
  r <- length(placed) + 1
  safe <- Filter(function(c) all(c != placed & abs(c - placed) != r - seq_along(placed)), seq_len(n))
  do.call(c, lapply(safe, function(c) queens(n, c(placed, c))))
}
sols <- queens(6)
print(do.call(rbind, sols))
board <- matrix("-", 6, 6, dimnames = list(6:1, letters[1:6]))
board[cbind(1:6, sols[[1]])] <- "Q"
noquote(board)
print(vapply(1:6, function(n) length(queens(n)), integer(1)))
print(as.roman(c(4, 1990, 2024)))
cat(rev(as.integer(intToBits(calls))[1:8]), "\n", sep = "")
write(t(done[1:2, ]), "", ncolumns = 9)
#> 5 3 4 6 7 8 9 1 2
#> 6 7 2 1 9 5 3 4 8
#> 1 9 8 3 4 2 5 6 7
#> 8 5 9 7 6 1 4 2 3
#> 4 2 6 8 5 3 7 9 1
#> 7 1 3 9 2 4 8 5 6
#> 9 6 1 5 3 7 2 8 4
#> 2 8 7 4 1 9 6 3 5
#> 3 4 5 2 8 6 1 7 9
#> calls: 52 
#>                   
#>  5 3 . . 7 . . . .
#>  6 . . 1 9 5 . . .
#>  . 9 8 . . . . 6 .
#>  8 . . . 6 . . . 3
#>  4 . . 8 . 3 . . 1
#>  7 . . . 2 . . . 6
#>  . 6 . . . . 2 8 .
#>  . . . 4 1 9 . . 5
#>  . . . . 8 . . 7 9
#>      [,1] [,2] [,3] [,4] [,5] [,6]
#> [1,]    2    4    6    1    3    5
#> [2,]    3    6    2    5    1    4
#> [3,]    4    1    5    2    6    3
#> [4,]    5    3    1    6    4    2
#>   a b c d e f
#> 6 - Q - - - -
#> 5 - - - Q - -
#> 4 - - - - - Q
#> 3 Q - - - - -
#> 2 - - Q - - -
#> 1 - - - - Q -
#> [1]  1  0  0  2 10  4
#> [1] IV     MCMXC  MMXXIV
#> 00110100
#> 5 3 4 6 7 8 9 1 2
#> 6 7 2 1 9 5 3 4 8
