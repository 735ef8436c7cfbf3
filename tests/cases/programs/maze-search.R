# Digging a maze and walking it breadth first.
set.seed(12)
rows <- 9; cols <- 21
maze <- matrix("#", rows, cols)
moves <- list(N = c(-1, 0), S = c(1, 0), W = c(0, -1), E = c(0, 1))
within_walls <- function(p) all(p > 1, p < dim(maze))
dig <- function(p) {
  maze[p[1], p[2]] <<- " "
  for (m in sample(moves)) {
    q <- p + 2 * m
    if (within_walls(q) && maze[t(q)] == "#") { maze[t(p + m)] <<- " "; dig(q) }
  }
}
dig(c(2, 2))
start <- c(2, 2); goal <- c(rows, cols) - 1
steps <- array(NA_integer_, dim(maze)); steps[t(start)] <- 0L
came <- array(NA_character_, dim(maze))
queue <- list(start)
while (length(queue) > 0) {
  p <- queue[[1]]; queue[[1]] <- NULL
  for (d in names(moves)) {
    q <- rbind(p + moves[[d]])
    if (maze[q] == "#" || !is.na(steps[q])) next
    steps[q] <- steps[t(p)] + 1L; came[q] <- d
    queue <- append(queue, list(drop(q)))
  }
}
route <- character(); p <- goal
while (!identical(p, start)) { maze[t(p)] <- "."; route <- c(came[t(p)], route); p <- p - moves[[route[1]]] }
cat(paste(apply(maze, 1, paste, collapse = ""), collapse = "\n"), "\n")
with(rle(route), cat(paste0(lengths, values), fill = 40))
table(route)
arrayInd(which.max(steps), dim(steps))
steps[2:4, 2:9]
#> #####################
#> # #      .....#     #
#> #.# #####.###.##### #
#> #.#   # #.#  .....# #
#> #.### # #.#######.# #
#> #...#   #.....# #.# #
#> ###.#########.# #.# #
#> #  ...........#  ...#
#> ##################### 
#> 4S 2E 2S 10E 2N 4W 4N 4E 2S 4E 4S 2E
#> route
#>  E  N  S  W 
#> 22  6 12  4 
#>      [,1] [,2]
#> [1,]    2   16
#>      [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8]
#> [1,]    0   NA   34   33   32   31   30   29
#> [2,]    1   NA   35   NA   NA   NA   NA   NA
#> [3,]    2   NA   36   37   38   NA   44   NA
