# A first lesson on vectors, missing values and arrays.
temps <- c(Mon = 18.5, Tue = 21, Wed = NA, Thu = 24.25, Fri = 19, Sat = 27.5, Sun = NaN)
temps
is.na(temps); sum(is.nan(temps))
mean(temps); mean(temps, na.rm = TRUE)
temps[temps > 20]
subset(temps, temps > 20)
sort(temps, na.last = TRUE)
order(temps, decreasing = TRUE)
rev(names(temps))[-(1:2)]
temps["Holiday"] <- 30
append(temps, c(Extra = 0), after = 2)[1:4]
cummax(replace(temps, is.na(temps), -Inf))

c(1, "a", TRUE); c(1.5, TRUE, NA); as.logical(c("yes", "T", "0"))
sapply(list(1L, 1, "a", NULL, NA, sum, 2i), class)
5 %/% 2; -5 %% 3; 5L / 2L; 1:6 * 1:2
seq(10, 1, length.out = 4); rep(c("a", "b"), times = c(2, 3)); sequence(1:3)
round(c(0.5, 1.5, 2.567), c(0, 0, 2)); signif(123456, 2); 100000; 123456789012; 0.00001
f <- factor(c("10", "20", "10", "5"))
as.numeric(f); as.numeric(levels(f))[f]
levels(f)[levels(f) == "5"] <- "five"; f

sales <- array(1:24, dim = c(2, 3, 4), dimnames = list(region = c("N", "S"), product = LETTERS[1:3], quarter = paste0("Q", 1:4)))
sales[, , "Q2"]
sales["N", "B", ]
apply(sales, c("region", "quarter"), sum)
sales[, 1:2, 1:2, drop = FALSE]
m <- matrix(1:6, 2)
rbind(m, total = colSums(m))
m[m > 2]; upper.tri(m)
person <- list(name = "Ada", scores = c(90, 85), address = list(city = "Leeds"))
person[-1]
person$sco
str(person)
is.vector(m); is.atomic(person); nchar(123456); rev(strtoi(c("10", "11"), base = 2))
x <- 5; y <- "text"
ls(pattern = "^[xy]$")
rm(list = ls()); exists("temps")
#>   Mon   Tue   Wed   Thu   Fri   Sat   Sun 
#> 18.50 21.00    NA 24.25 19.00 27.50   NaN 
#>   Mon   Tue   Wed   Thu   Fri   Sat   Sun 
#> FALSE FALSE  TRUE FALSE FALSE FALSE  TRUE 
#> [1] 1
#> [1] NA
#> [1] 22.05
#>   Tue  <NA>   Thu   Sat  <NA> 
#> 21.00    NA 24.25 27.50    NA 
#>   Tue   Thu   Sat 
#> 21.00 24.25 27.50 
#>   Mon   Fri   Tue   Thu   Sat   Wed   Sun 
#> 18.50 19.00 21.00 24.25 27.50    NA   NaN 
#> [1] 6 4 2 5 1 3 7
#> [1] "Fri" "Thu" "Wed" "Tue" "Mon"
#>   Mon   Tue Extra   Wed 
#>  18.5  21.0   0.0    NA 
#>     Mon     Tue     Wed     Thu     Fri     Sat     Sun Holiday 
#>   18.50   21.00   21.00   24.25   24.25   27.50   27.50   30.00 
#> [1] "1"    "a"    "TRUE"
#> [1] 1.5 1.0  NA
#> [1]   NA TRUE   NA
#> [1] "integer"   "numeric"   "character" "NULL"      "logical"   "function" 
#> [7] "complex"  
#> [1] 2
#> [1] 1
#> [1] 2.5
#> [1]  1  4  3  8  5 12
#> [1] 10  7  4  1
#> [1] "a" "a" "b" "b" "b"
#> [1] 1 1 2 1 2 3
#> [1] 0.00 2.00 2.57
#> [1] 120000
#> [1] 1e+05
#> [1] 123456789012
#> [1] 1e-05
#> [1] 1 2 1 3
#> [1] 10 20 10  5
#> [1] 10   20   10   five
#> Levels: 10 20 five
#>       product
#> region A  B  C
#>      N 7  9 11
#>      S 8 10 12
#> Q1 Q2 Q3 Q4 
#>  3  9 15 21 
#>       quarter
#> region Q1 Q2 Q3 Q4
#>      N  9 27 45 63
#>      S 12 30 48 66
#> , , quarter = Q1
#>
#>       product
#> region A B
#>      N 1 3
#>      S 2 4
#>
#> , , quarter = Q2
#>
#>       product
#> region A  B
#>      N 7  9
#>      S 8 10
#>
#>       [,1] [,2] [,3]
#>          1    3    5
#>          2    4    6
#> total    3    7   11
#> [1] 3 4 5 6
#>       [,1]  [,2] [,3]
#> [1,] FALSE  TRUE TRUE
#> [2,] FALSE FALSE TRUE
#> $scores
#> [1] 90 85
#>
#> $address
#> $address$city
#> [1] "Leeds"
#>
#>
#> [1] 90 85
#> List of 3
#>  $ name   : chr "Ada"
#>  $ scores : num [1:2] 90 85
#>  $ address:List of 1
#>   ..$ city: chr "Leeds"
#> [1] FALSE
#> [1] FALSE
#> [1] 6
#> [1] 3 2
#> [1] "x" "y"
#> [1] FALSE
