#### warnings() lists those of the last statement that gave any
length(warnings())
f <- function(x) warning("odd value")
for (i in 1:2) f(i)
x <- 1
warnings()
{ f(3); warning("plain", call. = FALSE) }
names(warnings()); class(warnings())
warnings()
f(c(a_rather_long_name = 1, another_rather_long_name = 2, more = 3))
warnings()
#> [1] 0
#> Warning messages:
#> 1: In f(i) : odd value
#> 2: In f(i) : odd value
#> [1] "odd value" "plain"    
#> [1] "warnings"
#> Warning messages:
#> 1: In f(3) : odd value
#> 2: plain
#> Warning message:
#> In f(c(a_rather_long_name = 1, another_rather_long_name = 2,  ... : odd value

#### a summary of warnings counts those that are alike
summary(warnings())
f <- function(x) warning("odd value")
for (i in 1:12) f(i)
summary(warnings())
for (i in 1:12) if (i > 1) f(i) else warning("first", call. = FALSE)
summary(warnings())
#> No warnings
#> 12 identical warnings:
#> In f(i) : odd value
#> Summary of (a total of 12) warning messages:
#>  1x : first
#> 11x : In f(i) : odd value

#### the last value
1 + 2
.Last.value * 2
x <- c(1, 2)
y <- .Last.value
x[1] <- 5
y
#> [1] 3
#> [1] 6
#> [1] 1 2

#### traceback without an error, and from inside calls
traceback()
g <- function() traceback(2)
h <- function(x) g()
calls <- h(1 + 2)
unlist(calls)
#> No traceback available 
#> 2: g()
#> 1: h(1 + 2)
#> [1] "g()"      "h(1 + 2)"

#### a script has nobody to ask
readline("Name? ")
tryCatch(menu(c("a", "b")), error = conditionMessage)
#> Name? 
#> [1] ""
#> [1] "menu() cannot be used non-interactively"

#### apropos finds the workspace's names too
zebra_count <- 1; Zebra_of <- function() 1
apropos("^zebra")
apropos("^zebra", ignore.case = FALSE)
apropos("^zebra", mode = "function")
#> [1] "zebra_count" "Zebra_of"   
#> [1] "zebra_count"
#> [1] "Zebra_of"

#### max.print cuts each kind of value short
options(max.print = 5)
1:10
factor(letters)
table(1:10)
noquote(letters)
matrix(1:20, 10)
table(1:4, 1:4)
dist(1:6)
as.roman(1:10)
array(1:10)
data.frame(a = 1:9, b = 1:9)
as.Date("2020-01-01") + 1:9
#> [1] 1 2 3 4 5
#>  [ reached 'max' / getOption("max.print") -- omitted 5 entries ]
#> [1] a b c d e
#>  [ reached 'max' / getOption("max.print") -- omitted 21 entries ]
#> Levels: a b c d e f g h i j k l m n o p q r s t u v w x y z
#>
#> 1 2 3 4 5 
#> 1 1 1 1 1 
#>  [ reached 'max' / getOption("max.print") -- omitted 5 entries ]
#> [1] a b c d e
#>  [ reached 'max' / getOption("max.print") -- omitted 21 entries ]
#>       [,1] [,2]
#>  [1,]    1   11
#>  [2,]    2   12
#>  [ reached 'max' / getOption("max.print") -- omitted 8 rows ]
#>    
#>     1 2 3 4
#>   1 1 0 0 0
#>  [ reached 'max' / getOption("max.print") -- omitted 3 rows ]
#>   1 2 3 4 5
#> 2 1        
#>  [ reached 'max' / getOption("max.print") -- omitted 4 rows ]
#> [1] I   II  III IV  V  
#>  [ reached 'max' / getOption("max.print") -- omitted 5 entries ]
#> [1] 1 2 3 4 5
#>  [ reached 'max' / getOption("max.print") -- omitted 5 entries ]
#>   a b
#> 1 1 1
#> 2 2 2
#>  [ reached 'max' / getOption("max.print") -- omitted 7 rows ]
#> [1] "2020-01-02" "2020-01-03" "2020-01-04" "2020-01-05" "2020-01-06"
#>  [ reached 'max' / getOption("max.print") -- omitted 4 entries ]

#### a progress bar can be read, and takes a title
pb <- txtProgressBar(0, 10, width = 10, title = "work")
setTxtProgressBar(pb, 4, label = "four")
close(pb)
getTxtProgressBar(pb)
pb <- txtProgressBar(file = stderr())
setTxtProgressBar(pb, 1)
close(pb)
#> ====
#> [1] 4
