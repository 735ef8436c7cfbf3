#### how many elements each type shows
str(1:100); str(seq(0.5, 20)); str(1:20 / 7); str(1:20 * 1e10); str(rep(TRUE, 7)); str(1:10 + 1i / 3); str(as.raw(1:20))
str(c(123456.789, 1e-5, NA)); str(c(1000.5, 12345.678)); str(1:20, vec.len = 2); str(pi, digits.d = 5)
#>  int [1:100] 1 2 3 4 5 6 7 8 9 10 ...
#>  num [1:20] 0.5 1.5 2.5 3.5 4.5 5.5 6.5 7.5 8.5 9.5 ...
#>  num [1:20] 0.143 0.286 0.429 0.571 0.714 ...
#>  num [1:20] 1e+10 2e+10 3e+10 4e+10 5e+10 ...
#>  logi [1:7] TRUE TRUE TRUE TRUE TRUE TRUE ...
#>  cplx [1:10] 1+0.333i 2+0.333i 3+0.333i ...
#>  raw [1:20] 01 02 03 04 ...
#>  num [1:3] 1.23e+05 1.00e-05 NA
#>  num [1:2] 1000 12346
#>  int [1:20] 1 2 3 4 5 ...
#>  num 3.1416

#### strings fill the line at the top level only
str(letters); str(matrix(letters, 2)); str(list(letters)); str(c("a\n", NA)); str(paste(rep("a", 127), collapse = ""))
#>  chr [1:26] "a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k" "l" "m" "n" "o" "p" ...
#>  chr [1:2, 1:13] "a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k" "l" "m" "n" ...
#> List of 1
#>  $ : chr [1:26] "a" "b" "c" "d" ...
#>  chr [1:2] "a\n" NA
#>  chr "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"| __truncated__

#### empty values
str(NULL); str(numeric()); str(list()); str(c(a = 1)[0]); str(matrix(0, 0, 2))
#>  NULL
#>  num(0) 
#>  list()
#>  Named num(0) 
#>  - attr(*, "names")= chr(0) 
#>  num[0 , 1:2] 

#### shapes and attributes
str(c(a = 1, b = 2)); str(matrix(1:4, 2, dimnames = list(c("a", "b"), NULL))); str(array(1:2, 2)); str(array(0, 1:3))
str(structure(1:2, class = c("a", "b"), unit = "m")); str(c(a = 1), give.attr = FALSE)
#>  Named num [1:2] 1 2
#>  - attr(*, "names")= chr [1:2] "a" "b"
#>  int [1:2, 1:2] 1 2 3 4
#>  - attr(*, "dimnames")=List of 2
#>   ..$ : chr [1:2] "a" "b"
#>   ..$ : NULL
#>  int [1:2(1d)] 1 2
#>  num [1, 1:2, 1:3] 0 0 0 0 0 0
#>  'a' int [1:2] 1 2
#>  - attr(*, "unit")= chr "m"
#>  Named num 1

#### factors
f <- function(levels, class = "factor") structure(c(1L, NA), levels = levels, class = class)
str(f("a")); str(f(letters)); str(f(c("setosa", "versicolor"))); str(f(letters, c("ordered", "factor")))
#>  Factor w/ 1 level "a": 1 NA
#>  Factor w/ 26 levels "a","b","c","d",..: 1 NA
#>  Factor w/ 2 levels "setosa","versicolor": 1 NA
#>  Ord.factor w/ 26 levels "a"<"b"<"c"<"d"<..: 1 NA

#### nested lists
x <- list(1, b = list(cc = 2, d = list(3)), eee = c(a = 1), f = structure(list(g = NULL), class = "k"))
str(x); str(x, max.level = 1); str(x, list.len = 1)
#> List of 4
#>  $    : num 1
#>  $ b  :List of 2
#>   ..$ cc: num 2
#>   ..$ d :List of 1
#>   .. ..$ : num 3
#>  $ eee: Named num 1
#>   ..- attr(*, "names")= chr "a"
#>  $ f  :List of 1
#>   ..$ g: NULL
#>   ..- attr(*, "class")= chr "k"
#> List of 4
#>  $    : num 1
#>  $ b  :List of 2
#>  $ eee: Named num 1
#>   ..- attr(*, "names")= chr "a"
#>  $ f  :List of 1
#>   ..- attr(*, "class")= chr "k"
#> List of 4
#>  $    : num 1
#>   [list output truncated]

#### code
str(list(f = function(x, y = 2) x, s = sum, q = quote(a), c = quote(f(x)), e = globalenv(), x = expression(1)))
#> List of 6
#>  $ f:function (x, y = 2)  
#>  $ s:function (..., na.rm = FALSE)  
#>  $ q: symbol a
#>  $ c: language f(x)
#>  $ e:<environment: R_GlobalEnv> 
#>  $ x:  expression(1)

#### parts have methods
str.money <- function(object, ...) cat(" money\n")
str(list(price = structure(1, class = "money")))
#> List of 1
#>  $ price: money

#### summary of numbers
summary(c(1.5, 2, 100, NA)); summary(1:10); summary(c(123456, 234567, 1e6)); summary(c(1e-10, 1, 2)); summary(c(1, Inf))
summary(pi * 1:10, digits = 3); print(summary(pi * 1:10), digits = 7); summary(NA_real_); summary(numeric()); summary(1:10)[["Mean"]]
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max.    NA's 
#>    1.50    1.75    2.00   34.50   51.00  100.00       1 
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>    1.00    3.25    5.50    5.50    7.75   10.00 
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>  123456  179012  234567  452674  617284 1000000 
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>     0.0     0.5     1.0     1.0     1.5     2.0 
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>       1     Inf     Inf     Inf     Inf     Inf 
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>    3.14   10.20   17.30   17.30   24.30   31.40 
#>      Min.   1st Qu.    Median      Mean   3rd Qu.      Max. 
#>  3.141593 10.210176 17.278760 17.278760 24.347343 31.415927 
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max.    NA's 
#>      NA      NA      NA     NaN      NA      NA       1 
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>                                                 
#> [1] 5.5

#### summary of other values
summary(c(TRUE, NA, FALSE)); summary(letters); summary(NULL); summary(list(a = 1:10, bb = "x", c = structure(1, class = "k")))
#>    Mode   FALSE    TRUE    NA's 
#> logical       1       1       1 
#>    Length     Class      Mode 
#>        26 character character 
#> Length  Class   Mode 
#>      0   NULL   NULL 
#>    Length Class  Mode     
#> a  10     -none- numeric  
#> bb  1     -none- character
#> c   1     k      numeric  

#### summary of a factor
f <- structure(c(1L, 2L, 2L, 3L, 4L, NA), levels = c("a", "b", "c", "d"), class = "factor")
summary(f); summary(f, maxsum = 3)
#>    a    b    c    d NA's 
#>    1    2    1    1    1 
#>       b (Other)    NA's 
#>       2       3       1 

#### summary of a matrix
summary(matrix(c(1, 2, 3, 10.5, 200, NA), 3)); summary(matrix(1:4, 2, dimnames = list(NULL, c("a", "a_much_longer_name"))))
#>        V1            V2        
#>  Min.   :1.0   Min.   : 10.50  
#>  1st Qu.:1.5   1st Qu.: 57.88  
#>  Median :2.0   Median :105.25  
#>  Mean   :2.0   Mean   :105.25  
#>  3rd Qu.:2.5   3rd Qu.:152.62  
#>  Max.   :3.0   Max.   :200.00  
#>                NA's   :1       
#>        a        a_much_longer_name
#>  Min.   :1.00   Min.   :3.00      
#>  1st Qu.:1.25   1st Qu.:3.25      
#>  Median :1.50   Median :3.50      
#>  Mean   :1.50   Mean   :3.50      
#>  3rd Qu.:1.75   3rd Qu.:3.75      
#>  Max.   :2.00   Max.   :4.00      

#### widths and headings
str(iris[4:5], strict.width = "cut", width = 40); str(letters, width = 30)
str(list(a = 1, b = list(c = 2)), no.list = TRUE, comp.str = "@")
ls.str(list2env(list(a = 1, b = list(c = "x"))))
#> 'data.frame':	150 obs. of  2 variables:
#>  $ Petal.Width: num  0.2 0.2 0.2 0.2 0..
#>  $ Species    : Factor w/ 3 levels "s"..
#>  chr [1:26] "a" "b" "c" ...
#>  @a: num 1
#>  @b:List of 1
#>   ..$ c: num 2
#> a :  num 1
#> b : List of 1
#>  $ c: chr "x"
