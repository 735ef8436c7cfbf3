#### each column has its own format
matrix(c(1, 2.5, 1e10, NA, 1e-5, 100), 2); matrix(c(1 + 1i, 10.5 - 2i, NA, 3i), 2); matrix(as.raw(1:4), 2)
#>      [,1]  [,2]  [,3]
#> [1,]  1.0 1e+10 1e-05
#> [2,]  2.5    NA 1e+02
#>         [,1] [,2]
#> [1,]  1.0+1i   NA
#> [2,] 10.5-2i 0+3i
#>      [,1] [,2]
#> [1,]   01   03
#> [2,]   02   04

#### titles of dimensions
matrix(1:4, 2, dimnames = list(rowtitle = NULL, col = NULL))
matrix(1:4, 2, dimnames = list(r = c("aaa", "b"), c("x", "y")))
matrix(1:4, 2, dimnames = list(c(NA, "数"), c("x", NA)))
#>         col
#> rowtitle [,1] [,2]
#>     [1,]    1    3
#>     [2,]    2    4
#>      
#> r     x y
#>   aaa 1 3
#>   b   2 4
#>      x <NA>
#> <NA> 1    3
#> 数   2    4

#### strings on the right
print(matrix(c("a", "bbbbbbb", NA, "c"), 2), right = TRUE)
print(matrix(c("a", "bbbbbbb", NA, "c"), 2, dimnames = list(NULL, c("x", "y"))), right = TRUE, quote = FALSE)
#>      [,1]      [,2]
#> [1,]       "a"   NA
#> [2,] "bbbbbbb"  "c"
#>            x    y
#> [1,]       a <NA>
#> [2,] bbbbbbb    c

#### blocks of columns at the edge of the width
for (width in 18:20) print(matrix(1:4 * 1000, 1), width = width)
for (width in 18:20) print(matrix(c("a", "b", "c", "d"), 1), width = width)
#>      [,1] [,2]
#> [1,] 1000 2000
#>      [,3] [,4]
#> [1,] 3000 4000
#>      [,1] [,2]
#> [1,] 1000 2000
#>      [,3] [,4]
#> [1,] 3000 4000
#>      [,1] [,2] [,3]
#> [1,] 1000 2000 3000
#>      [,4]
#> [1,] 4000
#>      [,1] [,2]
#> [1,] "a"  "b" 
#>      [,3] [,4]
#> [1,] "c"  "d" 
#>      [,1] [,2]
#> [1,] "a"  "b" 
#>      [,3] [,4]
#> [1,] "c"  "d" 
#>      [,1] [,2] [,3]
#> [1,] "a"  "b"  "c" 
#>      [,4]
#> [1,] "d" 

#### nine rows leave room for a tenth
matrix(0, 9, 1)
#>       [,1]
#>  [1,]    0
#>  [2,]    0
#>  [3,]    0
#>  [4,]    0
#>  [5,]    0
#>  [6,]    0
#>  [7,]    0
#>  [8,]    0
#>  [9,]    0

#### max cuts rows, then columns
print(matrix(1:20, 5), max = 9); print(matrix(1:20, 5), max = 3); print(matrix(1:4, 1), max = 2)
print(matrix(c(1, 2, 1e6 + 0.5), 3), max = 1)
#>      [,1] [,2] [,3] [,4]
#> [1,]    1    6   11   16
#> [2,]    2    7   12   17
#>  [ reached 'max' / getOption("max.print") -- omitted 3 rows ]
#>      [,1] [,2] [,3]
#> [1,]    1    6   11
#>  [ reached 'max' / getOption("max.print") -- omitted 4 rows and 1 column ]
#>      [,1] [,2]
#> [1,]    1    2
#>  [ reached 'max' / getOption("max.print") -- omitted 2 columns ]
#>       [,1]
#> [1,] 1e+00
#>  [ reached 'max' / getOption("max.print") -- omitted 2 rows ]

#### max cuts slices
x <- array(1:24, c(4, 3, 2))
print(x, max = 15); print(x, max = 7); print(x, max = 13)
#> , , 1
#>
#>      [,1] [,2] [,3]
#> [1,]    1    5    9
#> [2,]    2    6   10
#> [3,]    3    7   11
#> [4,]    4    8   12
#>
#> , , 2
#>
#>      [,1] [,2] [,3]
#> [1,]   13   17   21
#>
#>  [ reached 'max' / getOption("max.print") -- omitted 3 rows ] 
#> , , 1
#>
#>      [,1] [,2] [,3]
#> [1,]    1    5    9
#> [2,]    2    6   10
#>
#>  [ reached 'max' / getOption("max.print") -- omitted 1 slice ] 
#> , , 1
#>
#>      [,1] [,2] [,3]
#> [1,]    1    5    9
#> [2,]    2    6   10
#> [3,]    3    7   11
#> [4,]    4    8   12
#>
#> , , 2
#>
#>      [,1]
#> [1,]   13
#>
#>  [ reached 'max' / getOption("max.print") -- omitted 3 rows 2 columns ] 

#### headings of slices
array(1:4, c(1, 2, 2), list(a = "x", b = c("p", "q"), c = c("u", "v")))
array(c(1, 2.5), c(1, 1, 2, 1), list(NULL, NULL, c("u", "v"), NULL))
#> , , c = u
#>
#>    b
#> a   p q
#>   x 1 2
#>
#> , , c = v
#>
#>    b
#> a   p q
#>   x 3 4
#>
#> , , u, 1
#>
#>      [,1]
#> [1,]    1
#>
#> , , v, 1
#>
#>      [,1]
#> [1,]  2.5
#>

#### empty arrays
array(0, c(0, 2, 2)); array(0, c(2, 0, 1)); array(0, c(2, 2, 0)); array("a", c(0, 0, 0)); array(0L, 0)
matrix(0, 0, 2, dimnames = list(a = NULL, b = c("a", "b")))
#> , , 1
#>
#>      [,1] [,2]
#>
#> , , 2
#>
#>      [,1] [,2]
#>
#> , , 1
#>
#>     
#> [1,]
#> [2,]
#>
#> <2 x 2 x 0 array of double>
#>      [,1] [,2]
#> [1,]
#> [2,]
#>
#> <0 x 0 x 0 array of character>
#>     
#>
#> integer(0)
#>       b
#> a      a b

#### one dimension
array(1:3, 3); array(1:3, 3, list(c("a", "b", "c"))); array(c("a", "bb"), 2, list(title = c("long", "b")))
#> [1] 1 2 3
#> a b c 
#> 1 2 3 
#> title
#> long    b 
#>  "a" "bb" 

#### a matrix of list items
matrix(list(1, "a", 1:3, NULL, list(1), sum, quote(f(x)), c(1.5, 2), pi, structure(1:2, class = "k")), 2)
#>      [,1] [,2]      [,3]   [,4]       [,5]    
#> [1,] 1    integer,3 list,1 expression 3.141593
#> [2,] "a"  NULL      ?      numeric,2  k,2     

#### tables
tabled <- function(x, ...) structure(array(x, lengths(list(...), FALSE), list(...)), class = "table")
tabled(2:1, c("a", "b")); tabled(c(1.5, NA, 0, 1000), r = c("a", "b"), c = c("x", "y"))
print(tabled(c(1L, 0L, 0L, 1L), r = 1:2, c = 1:2), zero.print = "."); print(tabled(1:2 / 3, k = 1:2), digits = 2)
tabled(integer(), k = character())
#> a b 
#> 2 1 
#>    c
#> r        x      y
#>   a    1.5    0.0
#>   b        1000.0
#>    c
#> r   1 2
#>   1 1 .
#>   2 . 1
#> k
#>    1    2 
#> 0.33 0.67 
#> < table of extent 0 >
