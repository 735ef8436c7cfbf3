# Cellular automata.
shift <- function(m, dr, dc) m[(seq_len(nrow(m)) - dr - 1) %% nrow(m) + 1, (seq_len(ncol(m)) - dc - 1) %% ncol(m) + 1]
step <- function(m) {
  nb <- Reduce(`+`, Map(shift, list(m), rep(-1:1, 3), rep(-1:1, each = 3))) - m
  +(nb == 3 | (m & nb == 2))
}
show <- function(m) cat(apply(m, 1, function(r) chartr("01", ".#", paste(r, collapse = ""))), sep = "\n")
world <- matrix(0L, 6, 8)
world[rbind(c(1, 2), c(2, 3), c(3, 1), c(3, 2), c(3, 3))] <- 1L
frames <- simplify2array(Reduce(function(m, i) step(m), 1:8, world, accumulate = TRUE))
dim(frames)
show(frames[, , 9])
apply(frames, 3, sum)
rowSums(frames, dims = 2)
frames[1:2, 1:3, 1:2]
dim(aperm(frames, c(3, 1, 2)))
rule <- function(number) as.integer(intToBits(number))[1:8]
cells <- replace(integer(31), 16, 1L)
for (gen in 1:8) {
  cat(c(" ", "\u2588")[cells + 1], "\n", sep = "")
  cells <- rule(30)[4 * c(0, cells[-31]) + 2 * cells + c(cells[-1], 0) + 1]
}
seen <- new.env(hash = TRUE)
m <- world; gen <- 0
while (!exists(key <- paste(which(m == 1), collapse = ","), envir = seen, inherits = FALSE)) {
  assign(key, gen, envir = seen); m <- step(m); gen <- gen + 1
}
cat("period", gen - get(key, seen), "states", length(seen), "\n")
plane <- array(FALSE, c(21, 21)); pos <- 11 + 11i; dir <- 1i
for (i in 1:300) {
  at <- cbind(Re(pos), Im(pos))
  dir <- dir * if (plane[at]) 1i else -1i
  plane[at] <- xor(plane[at], TRUE)
  pos <- pos + dir
}
pos; sum(plane)
apply(which(plane, arr.ind = TRUE), 2, range)
table(unlist(apply(plane, 1, function(r) with(rle(r), lengths[values]))))
rotate <- function(m) t(m[nrow(m):1, ])
identical(rotate(rotate(rotate(rotate(world)))), world)
#> [1] 6 8 9
#> ........
#> ........
#> ...#....
#> ....#...
#> ..###...
#> ........
#> [1] 5 5 5 5 5 5 5 5 5
#>      [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8]
#> [1,]    0    1    0    0    0    0    0    0
#> [2,]    1    1    4    0    0    0    0    0
#> [3,]    2    3    5    5    0    0    0    0
#> [4,]    0    5    4    4    2    0    0    0
#> [5,]    0    0    4    3    1    0    0    0
#> [6,]    0    0    0    0    0    0    0    0
#> , , 1
#>
#>      [,1] [,2] [,3]
#> [1,]    0    1    0
#> [2,]    0    0    1
#>
#> , , 2
#>
#>      [,1] [,2] [,3]
#> [1,]    0    0    0
#> [2,]    1    0    1
#>
#> [1] 9 6 8
#>                █               
#>               ███              
#>              ██  █             
#>             ██ ████            
#>            ██  █   █           
#>           ██ ████ ███          
#>          ██  █    █  █         
#>         ██ ████  ██████        
#> period 96 states 96 
#> [1] 15+15i
#> [1] 48
#>      row col
#> [1,]   6   5
#> [2,]  17  15
#>
#>  1  2  3  5 
#> 20  7  3  1 
#> [1] TRUE
