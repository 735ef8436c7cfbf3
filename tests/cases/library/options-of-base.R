#### Replacing by name makes an array a plain vector
counts <- table(c("a", "b", "a"))
counts["a"] <- 5L
counts
names(attributes(counts))
#> a b 
#> 5 1 
#> [1] "names" "class"

#### A builtin given to a functional still counts its arguments
inherits(try(sapply(1:2, length, 2), silent = TRUE), "try-error")
inherits(try(Reduce(length, 1:2), silent = TRUE), "try-error")
#> [1] TRUE
#> [1] TRUE

#### A missing subscript selects everything
replace(1:2, values = 0L)
`is.na<-`(1:2)
#> [1] 0 0
#> [1] NA NA

#### envir must be an environment, or for reading the number of a frame
fails <- function(expr) inherits(try(expr, silent = TRUE), "try-error")
a <- 1
get("a", envir = 0)
c(fails(ls(envir = 2)), fails(exists("a", envir = list(a = 1))), fails(get("a", mode = "zz")))
exists("b", where = list(b = 1))
#> [1] 1
#> [1] TRUE TRUE TRUE
#> [1] TRUE

#### iconv reads and writes bytes
iconv(c(a = "é", b = NA), "UTF-8", "latin1", toRaw = TRUE)
iconv(list(as.raw(233), NULL), "latin1", "UTF-8", mark = FALSE)
#> $a
#> [1] e9
#>
#> $b
#> NULL
#>
#> [1] "é" NA 

#### The methods of hexmode and octmode
format(as.hexmode(c(12L, NA, 300L)), upper.case = TRUE)
format(as.octmode(12L), width = -4)
as.character.octmode(9L)
`&.hexmode`("a", 3L)
!as.octmode(1L)
#> [1] "00C" NA    "12C"
#> [1] "14  "
#> [1] "11"
#> [1] "2"
#> [1] "37777777776"

#### Warnings under tags and a header
given <- structure(list(a = quote(f()), b = NULL, a = quote(f())), class = "warnings")
print(given, c("- ", "+ ", "* "), "All:\n")
summary(given)
#> All:
#> - In f() : a
#> + b
#> * In f() : a
#> Summary of (a total of 3) warning messages:
#> 2x : In f() : a
#> 1x : b

#### Times add those of child processes where they are known
times <- structure(c(user.self = 1.5, sys.self = 0, elapsed = 2, user.child = NA, sys.child = 1), class = "proc_time")
summary(times)
times
#>    user  system elapsed 
#>     1.5     1.0     2.0 
#>    user  system elapsed 
#>     1.5     1.0     2.0 

#### Options that matter only sometimes
prettyNum(1, zero.print = 3)
strwrap("a", width = NULL)
regexec("a", "A", ignore.case = NA)[[1]][1]
sort(factor(2:1), index.return = TRUE)
complex(c(1, 2), modulus = 3)
#> [1] "1"
#> [1] "a"
#> [1] -1
#> [1] 1 2
#> Levels: 1 2
#> [1] 3+0i 3+0i

#### New bodies for functions
`body<-`(sum, globalenv(), 1)()
inherits(try(as.function(list(globalenv())), silent = TRUE), "try-error")
#> [1] 1
#> [1] TRUE
