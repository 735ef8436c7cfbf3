#### approximate matching of regular expressions
adist(c("a.c", "^a(b|cd)+$", "[0-9]{3}", "a$", "^a", "\\bab"), c("abcd", "xabc", "a12b", "", "b a"), fixed = FALSE)
agrepl("la[sb]y", c("1 lazy", "1", "1 LAZY"), fixed = FALSE)
agrepl("la[sb]y", c("1 lazy", "1", "1 LAZY"), fixed = FALSE, ignore.case = TRUE)
agrep("colou?r", c("color", "colr", "collar"), list(all = 1, deletions = 0), fixed = FALSE, value = TRUE)
#>      [,1] [,2] [,3] [,4] [,5]
#> [1,]    0    0    1    3    2
#> [2,]    0    2    2    2    3
#> [3,]    3    3    1    3    3
#> [4,]    1    1    1    1    0
#> [5,]    0    1    0    1    1
#> [6,]    0    1    1    2    1
#> [1]  TRUE FALSE FALSE
#> [1]  TRUE FALSE  TRUE
#> [1] "color" "colr" 

#### costs and bounds of edits
suppressWarnings(adist("a", "b", costs = c(s = 0.5, 3)))
agrepl("abcd", "abxx", max.distance = c(ins = 2))
agrepl("abcd", "abxx", max.distance = list(ins = 2))
agrepl("abcdef", c("abdef", "abcZdef"), list(all = 1, insertions = 0))
adist(table(c("u", "v")), "1")
agrepl("abcdefgh", c("aXcdeXgh", "abXdefXh", "aXcXeXgh", "bcdefg"), 2)
#>      [,1]
#> [1,]  0.5
#> [1] TRUE
#> [1] FALSE
#> [1] FALSE  TRUE
#>   [,1]
#> u    0
#> v    0
#> [1]  TRUE  TRUE FALSE  TRUE

#### matches are replaced where they stand
x <- matrix(c("a1", "b", "c2", "3"), 2)
regmatches(x, regexpr("[0-9]", x)) <- c("X", "Y", "Z")
x
regmatches("banana", -1)
regexec("a", NA_character_, perl = TRUE)
#>      [,1] [,2]
#> [1,] "aX" "cY"
#> [2,] "b"  "Z" 
#> character(0)
#> [[1]]
#> [1] NA
#> attr(,"match.length")
#> [1] NA
#> attr(,"useBytes")
#> [1] TRUE
#> attr(,"index.type")
#> [1] "chars"
#>

#### repeated versions
v <- numeric_version(c("1.0", "1.0.0", "1", "2"))
duplicated(v)
duplicated(v, fromLast = TRUE)
unique(v)
as.numeric_version(list(1:2, c(3L, NA)))
str(v[3:4])
as.list(numeric_version(c(a = "1.2", b = "3")))
is.na(numeric_version(c(a = "1", b = "x"), strict = FALSE))
#> [1] FALSE  TRUE  TRUE FALSE
#> [1]  TRUE  TRUE FALSE FALSE
#> [1] ‘1.0’ ‘2’  
#> [1] ‘1.2’ <NA> 
#> List of 2
#>  $ :Class 'numeric_version'  hidden list of 1
#>   ..$ : int 1
#>  $ :Class 'numeric_version'  hidden list of 1
#>   ..$ : int 2
#>  - attr(*, "class")= chr "numeric_version"
#> $a
#> [1] ‘1.2’
#>
#> $b
#> [1] ‘3’
#>
#>     a     b 
#> FALSE  TRUE 

#### complex numbers are padded part by part
z <- c(1.5 + 2i, NA, 100 - 10.25i)
format(z, trim = TRUE)
format(z, width = 7)
#> [1] "1.5+2.00i"    "NA"           "100.0-10.25i"
#> [1] "    1.5+   2.00i" "              NA" "  100.0-  10.25i"

#### marks need not be strings until they are used
format(12.5, big.mark = 2)
inherits(try(format(1234.5, big.mark = 2), silent = TRUE), "try-error")
formatC(1.5, decimal.mark = 3)
format(quote(a + b), nsmall = -1)
#> [1] "12.5"
#> [1] TRUE
#> [1] "135"
#> [1] "a + b"

#### formatC takes a zero as a flag, and at most fifty digits
formatC(7, width = 4, flag = 0)
suppressWarnings(formatC(pi, digits = 60, format = "e"))
#> [1] "0007"
#> [1] "3.14159265358979311599796346854418516159057617187500e+00"

#### p-values with other bounds and digits
format.pval(c(0.1, 0.5, NA), eps = c(0.2, 0.3), na.form = "-") |> suppressWarnings()
format.pval(c(0.123456789, 0.01, 1e-7, 0), digits = NULL)
format.pval(c(0.001234, 0.00012345, 0.123456), c(1, 5)) |> suppressWarnings()
format.pval(data.frame(a = c(0.1, 0.2), b = 0))
#> [1] "<0.2" "0.5"  "-"   
#> [1] "0.123456789" "0.01"        "1e-07"       "< 2e-16"    
#> [1] "1e-03" "1e-04" "1e-01"
#> [1] "0.1"    "0.2"    "<2e-16" "<2e-16"

#### abbreviations from both sides
abbreviate(state.name, 2, method = "both.sides", named = FALSE)
abbreviate(c("ab cd ef", "ab cd eg"), 3, method = "both")
abbreviate(c("one", "two"), 0)
abbreviate("international", "5")
#>  [1] "Al"  "Aa"  "Ar"  "As"  "Cl"  "Co"  "Cn"  "Dl"  "Fl"  "Gr"  "Hw"  "Id" 
#> [13] "Il"  "In"  "Iw"  "Kn"  "Ky"  "Ls"  "Mn"  "Mr"  "Ms"  "Mc"  "Mnn" "Mss"
#> [25] "Mri" "Mnt" "Nb"  "Nv"  "NH"  "NJ"  "NM"  "NY"  "NC"  "ND"  "Oh"  "Ok" 
#> [37] "Or"  "Pn"  "RI"  "SC"  "SD"  "Tn"  "Tx"  "Ut"  "Vr"  "Va"  "Ws"  "WV" 
#> [49] "Wn"  "Wy" 
#> ab cd ef ab cd eg 
#>    "ace"    "bdg" 
#> one two 
#>  ""  "" 
#> international 
#>       "intrn" 

#### quoting for each shell
writeLines(shQuote(c("a'b!", "c"), "csh"))
writeLines(shQuote(c("a'b", "c$"), "csh"))
writeLines(shQuote(c("a\"b", "c\\", "x\\\"y"), "cmd"))
shQuote(c(a = "(%!^<>&|)", b = NA), "cmd2")
#> "a'b\!"
#> "c"
#> 'a'"'"'b'
#> 'c$'
#> "a\"b"
#> "c\\"
#> "x\\\"y"
#>                    a                    b 
#> "^(^%^!^^^<^>^&^|^)"                   NA 

#### sizes in all units
size <- structure(123456, class = "object_size")
c(format(size, "a"), format(size, "Ki"), format(size, "kB", "SI"), format(size, "PB"), format(size, digits = NULL))
format(size * 1e20, "auto", "SI")
#> [1] "120.6 Kb"     "120.6 KiB"    "123.5 kB"     "0 Pb"         "123456 bytes"
#> [1] "12.3 YB"

#### labels and numbers of items
formatUL(c("a", "b"), c(1.5, 10))
formatOL(c("a", "b"), start = 0.5)
strwrap("a b", NULL)
strwrap("a b", 20, exdent = NA)
#> [1] " 1.5 a" "10.0 b"
#> [1] "0.5. a" "1.5. b"
#> [1] "a" "b"
#> [1] "a b"

#### str without heads, and with a limit on the length of levels
str(quote(a + 1), give.head = FALSE)
str(factor(paste(letters, collapse = "")), nchar.max = 20)
str(TRUE, formatNum = function(x, ...) "yes")
str(letters, nest.lev = 3)
inherits(try(str("abc", nchar.max = 4), silent = TRUE), "try-error")
#> a + 1
#>  Factor w/ 1 level "abc"| __truncated__: 1
#>  logi yes
#>  chr [1:26] "a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k" "l" ...
#> [1] TRUE

#### the default summary of classed values
summary.default(factor(c("u", "v", "u")))
summary.default(as.Date("2024-01-01"))
summary.factor(c("a", "b", "c"), maxsum = 2)
#> u v 
#> 2 1 
#>  Length   Class    Mode 
#>       1    Date numeric 
#> a b c 
#> 1 1 1 

#### stand-ins and options of printing
print(as.table(c(1, NA, NA)), na.print = c("?", "!"))
print(factor(1:3), width = -1)
prmatrix("a", "r", "cccc", FALSE, TRUE)
print(structure(list(message = pi, call = NULL), class = "condition"))
#>  A  B  C 
#>  1  ?  ! 
#> [1] 1 2 3
#> 3 Levels: 1 ...
#>   cccc
#> r    a
#> <condition: 3.141593>

#### expressions show neither missing names nor the attributes of their items
structure(expression(a, b), names = c("x", NA))
as.expression(list(structure(1:2, unit = "m"), c(a = 1.5)))
dput(c(a = 1L), control = "keepI")
#> expression(x = a, `NA` = b)
#> expression(1:2, c(a = 1.5))
#> 1L

#### colours with names, and addresses that are missing
rgb(1, 0, 0, NULL, names = character())
inherits(try(rgb(1:0, 0, 0, names = "red"), silent = TRUE), "try-error")
URLencode(c("a b", NA))
#> [1] "#FF0000"
#> [1] TRUE
#> [1] "a%20b" "NA"   

#### patterns that match the same by bytes
gsub("[0-9]+|x", "#", c("é12", "xß"), useBytes = TRUE) == c("é#", "#ß")
c(regexpr("p|1", "éaé1", useBytes = TRUE), gregexpr("é", "aéé", useBytes = TRUE)[[1]])
#> [1] TRUE TRUE
#> [1] 6 2 4

#### a stand-in for zero takes the field that dropped zeros leave
format(c(0, 1.5, 100.25), zero.print = "-", drop0trailing = TRUE)
#> [1] "  -"    "  1.5"  "100.25"

#### summaries of several classes, and with a fraction for a limit
summary(structure("x", class = c("a", "b")))
summary(factor(c(1, 1, 1, 2, 2, 3, 4)), 2.7)
#>    Length    Class1    Class2      Mode 
#>         1         a         b character 
#>       1       4 (Other) 
#>       3       1       3 

#### printing no entries, and the first of several stand-ins
print(1:4, max = 0)
prmatrix(matrix(c("a", NA)), na.print = c("x", "y"))
#>  [1]
#>  [ reached 'max' / getOption("max.print") -- omitted 4 entries ]
#>      [,1]
#> [1,] "a" 
#> [2,] x   

#### words that keep their case in a title
tools::toTitleCase(c("the 'dog' runs", "the 'big dog' runs", "dogs, i.e. pets"))
#> [1] "The 'dog' Runs"     "The 'Big Dog' Runs" "Dogs, i.e. Pets"   

#### the home directory in the parts of a path
dirname("~/a") == path.expand("~")
#> [1] TRUE

#### each of several equal entries is matched once
pmatch(c("ab", "a", "ab", "ab", ""), c("ab", "abc", "ab", ""))
pmatch(c("ab", "ab", "abc", "a"), c("ab", "abcd", "ab"), duplicates.ok = TRUE)
#> [1]  1  2  3 NA NA
#> [1]  1  1  2 NA

#### distances of words on both sides of 64 letters
set.seed(1)
words <- vapply(c(0:5, 30, 63:66), function(n) paste(sample(c("a", "b", "é"), n, TRUE), collapse = ""), "")
adist(words)
#>       [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8] [,9] [,10] [,11]
#>  [1,]    0    1    2    3    4    5   30   63   64    65    66
#>  [2,]    1    0    1    2    4    4   29   62   63    64    65
#>  [3,]    2    1    0    2    3    3   28   61   62    63    64
#>  [4,]    3    2    2    0    2    4   27   60   61    62    63
#>  [5,]    4    4    3    2    0    4   26   59   60    61    62
#>  [6,]    5    4    3    4    4    0   25   58   59    60    61
#>  [7,]   30   29   28   27   26   25    0   37   36    38    40
#>  [8,]   63   62   61   60   59   58   37    0   31    31    30
#>  [9,]   64   63   62   61   60   59   36   31    0    34    29
#> [10,]   65   64   63   62   61   60   38   31   34     0    33
#> [11,]   66   65   64   63   62   61   40   30   29    33     0

#### a data frame is modified column by column
modifyList(data.frame(a = 1:2, b = 3:4), list(a = NULL, c = 5))
inherits(try(modifyList(data.frame(a = 1:2), list(a = 1:4)), silent = TRUE), "try-error")
#>   b c
#> 1 3 5
#> 2 4 5
#> [1] TRUE

#### a skeleton of text, a fraction to choose, and flags as text
relist(1:3, matrix("a", 2, 2))
inherits(try(combn(2, 2.5), silent = TRUE), "try-error")
regmatches("ab", regexpr("a", "ab"), "TRUE")[[1]]
deparse(quote(`a b` + 1), backtick = NULL)
#>      [,1] [,2]
#> [1,] "1"  "3" 
#> [2,] "2"  NA  
#> [1] TRUE
#> [1] ""  "b"
#> [1] "a b + 1"

#### Replacing versions and their numbers
v <- package_version(c(a = "1.2", b = "2.0.5"))
v[2, 3] <- 9L
v[, 1] <- 7
v[[2, 1]] <- 4
v[[c(1, 2)]] <- 8
v
v[[1]] <- "3.3"
v[3] <- "1.10"
max(v)
is.na(v) <- 2
anyNA(v)
data.frame(v = unname(v[-2]))
tryCatch(v[1] <- "x", error = conditionMessage)
#> [1] ‘7.8’   ‘4.0.9’
#> [1] ‘4.0.9’
#> [1] TRUE
#>      v
#> 1  3.3
#> 2 1.10
#> [1] "invalid version specification ‘x’"

#### An approximate match with a repeat runs through a long text
agrepl("x.*yzzzz", paste0("x", strrep("ab", 20000), c("yzzz", "")), fixed = FALSE)
adist("^ab*c$", c("abbbc", "ac", "abxbc", "bb"), fixed = FALSE)
#> [1]  TRUE FALSE
#>      [,1] [,2] [,3] [,4]
#> [1,]    0    0    1    2

#### A part of a listof is one too
class(structure(list(a = 1, b = 2), class = "listof")[1])
#> [1] "listof"
