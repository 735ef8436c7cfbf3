#### widths and trimming
format(c(1, 10), trim = TRUE); format(1.5, width = 8); format(TRUE, width = 6); format(c(a = 1, b = NA), nsmall = 2)
format(matrix(c(1, 2.5), 1)); format(c(1 + 1i, NA, 10.5 - 100i)); format(NULL); format(character())
#> [1] "1"  "10"
#> [1] "     1.5"
#> [1] "  TRUE"
#>      a      b 
#> "1.00" "  NA" 
#>      [,1]  [,2] 
#> [1,] "1.0" "2.5"
#> [1] " 1.0+  1i" "       NA" "10.5-100i"
#> [1] "NULL"
#> character(0)

#### nsmall applies only to fixed notation
format(1e5, nsmall = 2); format(10000, nsmall = 3); format(1L, nsmall = 2); format(123.456, nsmall = 1, digits = 2)
#> [1] "1e+05"
#> [1] "10000.000"
#> [1] "1"
#> [1] "123.5"

#### choice of notation
format(100, scientific = TRUE); format(1e-20, scientific = FALSE); format(1e5, scientific = 2); format(100000L, scientific = TRUE)
#> [1] "1e+02"
#> [1] "0.00000000000000000001"
#> [1] "100000"
#> [1] "100000"

#### strings
format(c("a", "bbbb"), justify = "centre"); format("a", width = 4, justify = "right"); format(c("a", "bb"), justify = "none")
format(c("abc", NA)); format(c("a", NA), na.encode = FALSE); format(c("数", "abc"))
#> [1] " a  " "bbbb"
#> [1] "   a"
#> [1] "a"  "bb"
#> [1] "abc" "NA "
#> [1] "a" NA 
#> [1] "数 " "abc"

#### marks
format(c(1234567.891, 1), big.mark = ","); format(c(1234567, 1), big.mark = ",", trim = TRUE)
format(0.123456789, small.mark = " ", digits = 9); format(-1234.5, big.mark = ".", decimal.mark = ",", nsmall = 2)
format(123456789, big.mark = ",", big.interval = 2); format(c(0, 100.5), zero.print = "-")
format(c(1.5, 1.25, 2), drop0trailing = TRUE); format(c(2, 1e20), drop0trailing = TRUE)
format(c(1.5 + 2i, 1 + 10.25i), drop0trailing = TRUE, trim = TRUE)
#> [1] "1,234,568" "        1"
#> [1] "1,234,567" "1"        
#> [1] "0.12345 6789"
#> [1] "-1.234,50"
#> [1] "1,23,45,67,89"
#> [1] "  -  " "100.5"
#> [1] "1.5"  "1.25" "2"   
#> [1] "2e+00" "1e+20"
#> [1] "1.5+2i"   "1+10.25i"

#### lists and code
format(list(a = pi, b = c("x", "yy"), c = list(1, 2.5), d = NULL, e = c(1, 10)), digits = 3)
format(function(x) x + 1); format(quote(a + b)); format(globalenv())
#>          a          b          c          d          e 
#>     "3.14"   "x , yy" "1.0, 2.5"     "NULL"    "1, 10" 
#> [1] "function (x) " "x + 1"        
#> [1] "a + b"
#> [1] "<environment: R_GlobalEnv>"

#### methods
format.money <- function(x, ...) paste0("$", format(unclass(x), nsmall = 2, ...))
toString.money <- function(x, ...) "some money"
x <- structure(1234.5, class = "money"); format(x, big.mark = ","); toString(x)
#> [1] "$1,234.50"
#> [1] "some money"

#### prettyNum
prettyNum(c(a = 123456.654, b = 1), big.mark = ","); prettyNum(1e6, big.mark = ",", scientific = FALSE)
prettyNum(c("1234567.1234", "x12345y"), big.mark = ","); prettyNum("  1234", big.mark = ",", preserve.width = "individual")
#>           a           b 
#> "123,456.7"         "1" 
#> [1] "1,000,000"
#> [1] "1,234,567.1234" "      x12,345y"
#> [1] " 1,234"

#### formatC of numbers
formatC(pi); formatC(123456789); formatC(5L, format = "f"); formatC(pi, format = "E", digits = 1); formatC(1.5, digits = 8)
formatC(-3.7, format = "d"); formatC(5, width = 3, flag = "0"); formatC(1, flag = " "); formatC(1, flag = "#")
formatC(c(a = 1, b = NA, c = -Inf)); formatC(NA_integer_, width = 4, flag = "0")
#> [1] "3.142"
#> [1] "1.235e+08"
#> [1] "5.0000"
#> [1] "3.1E+00"
#> [1] "      1.5"
#> [1] "-3"
#> [1] "005"
#> [1] " 1"
#> [1] "1.000"
#>      a      b      c 
#>    "1" "  NA" "-Inf" 
#> [1] "  NA"

#### formatC with significant digits
x <- c(123456.789, 0.000012345, 1.5, 99.99, 9997, 0)
formatC(x, digits = 3, format = "fg"); formatC(x, digits = 3, format = "fg", flag = "#")
#> [1] "123457"    "0.0000123" " 1.5"      " 100"      "10000"     "0"        
#> [1] "123457."   "0.0000123" "1.50"      "100."      "10000."    "0"        

#### formatC with marks, and of strings
formatC(c(1234.5, 1), format = "f", digits = 1, big.mark = ",", width = 10); formatC(1234L, width = -8, big.mark = ",")
formatC(c(1.5, 2), format = "f", drop0trailing = TRUE); formatC(c("a", "bbb")); formatC("é", width = -3)
#> [1] "   1,234.5" "       1.0"
#> [1] "1,234    "
#> [1] "1.5" "2"  
#> [1] "  a" "bbb"
#> [1] "é  "

#### formatC with a width of zero
formatC(1.5, width = 0); formatC(1.5, width = 0, digits = 6)
#> [1] " 1.5"
#> [1] "   1.5"

#### sprintf with a precision of zero
sprintf("%.0d|", c(0L, 7L)); sprintf("%#.0o|%#.4o", 0L, 8L)
#> [1] "|"  "7|"
#> [1] "0|0010"

#### cat fills by bytes
cat("ééé", "abc", "d", fill = 10)
#> ééé 
#> abc d

#### sprintf flags
sprintf("%+d|% d|%.3d|%5.3d|%-4d|%04d", 1L, 2L, 3L, -4L, 5L, -6L); sprintf("%#x %#o %X %x", 255L, 8L, -1L, 255)
sprintf("%#.0f %#g %G %.0e %010.2e %+.1f", 1, 1, 1e-10, 15, -1234.5, -0); sprintf("%a %A %.2a %a", 1, 0.1, pi, 0)
#> [1] "+1| 2|003| -004|5   |-006"
#> [1] "0xff 010 FFFFFFFF ff"
#> [1] "1. 1.00000 1E-10 2e+01 -01.23e+03 -0.0"
#> [1] "0x1p+0 0X1.999999999999AP-4 0x1.92p+1 0x0p+0"

#### sprintf of special values
sprintf("%+f|% f|%010f|%-6f|%+f|% f", Inf, Inf, -Inf, NaN, NaN, NA); sprintf("%5d|%-5d|%05d", NA, NA, NA)
sprintf("%d", c(1, NA)); sprintf("%s", c(1.5, NA)); sprintf("%5.1f", NA_integer_)
#> [1] "+Inf| Inf|      -Inf|NaN   |NaN| NA"
#> [1] "   NA|NA   |   NA"
#> [1] "1"  "NA"
#> [1] "1.5" "NA" 
#> [1] "   NA"

#### sprintf of anything as a string
sprintf("%s", list(1, "a", 1:2)); sprintf("%s|%.3s|%5s|%-5s|", 1e6, pi, 1i, "é"); sprintf("%s", NULL)
#> [1] "1"   "a"   "1:2"
#> [1] "1e+06|3.1| 0+1i|é   |"
#> character(0)

#### sprintf takes arguments by number and sizes from arguments
sprintf("%2$s %1$s", "a", "b"); sprintf("%*d|", c(4, -4), 1L); sprintf("%.*f", 0:2, pi); sprintf("%1$*2$d", 1L, 4)
sprintf(c("%d", "%3d"), 1:4)
#> [1] "b a"
#> [1] "   1|" "1   |"
#> [1] "3"    "3.1"  "3.14"
#> [1] "   1"
#> [1] "1"   "  2" "3"   "  4"

#### sprintf refuses what it cannot fill
say <- function(code) writeLines(tryCatch(code, condition = conditionMessage))
say(sprintf("%d", 1.5)); say(sprintf("%f", "a")); say(sprintf("%d %d", 1L)); say(sprintf("%y", 1)); say(sprintf("%3$d", 1L))
say(sprintf("%d %d", 1:2, 1:3)); say(sprintf("%9000d", 1L)); say(sprintf("%d", 1L, 2L)); say(sprintf(1))
#> invalid format '%d'; use format %f, %e, %g or %a for numeric objects
#> invalid format '%f'; use format %s for character objects
#> too few arguments
#> unrecognised format specification '%y'
#> reference to non-existent argument 3
#> arguments cannot be recycled to the same length
#> required resulting string length 9000 is greater than maximal 8192
#> one argument not used by format '%d'
#> 'fmt' is not a character vector

#### paste
paste(list(1:2, "a"), quote(x), NA, TRUE); paste(); paste("a", NULL, recycle0 = TRUE); paste(character(), collapse = "+")
paste(c(1e5, 1e-4, 0.1 + 0.2, 1 / 3, 123456789012345678)); paste0(1:2, c(1.5i, NA), as.raw(10))
#> [1] "1:2 x NA TRUE" "a x NA TRUE"  
#> character(0)
#> character(0)
#> [1] ""
#> [1] "1e+05"              "1e-04"              "0.3"               
#> [4] "0.333333333333333"  "123456789012345680"
#> [1] "10+1.5i0a" "2NA0a"    

#### paste obeys scipen and methods
options(scipen = 100, digits = 3)
as.character.money <- function(x, ...) "money"
paste(1e10, pi, structure(1, class = "money")); as.character(1e-5)
#> [1] "10000000000 3.14159265358979 money"
#> [1] "0.00001"

#### toString
toString(1:10, width = 12); toString(NULL); toString(list(1, 1:2))
#> [1] "1, 2, 3,...."
#> [1] ""
#> [1] "1, 1:2"

#### cat takes turns through its separators
cat(1:2, 3:4, 5, sep = c("a", "b", "c")); cat("|\n"); cat("a", character(), character(), "b", sep = c("1", "2", "3")); cat("|\n")
cat(NULL, "a", NULL, sep = ","); cat("|\n"); cat("a", sep = c(" ", "\n")); cat(quote(x), as.raw(1), 1i, "\n")
#> 1a2b3c4a5|
#> a123b|
#> ,a|
#> a
#> x 01 0+1i 

#### cat fills lines
cat(1:30, fill = 20); cat(1:12, fill = 20, labels = c("A:", "BB")); cat(1:10, sep = ", ", fill = 12)
cat("much too long", "b", fill = 5); cat("a", fill = TRUE)
#> 1 2 3 4 5 6 7 8 9 
#> 10 11 12 13 14 15 
#> 16 17 18 19 20 21 
#> 22 23 24 25 26 27 
#> 28 29 30
#> A: 1 2 3 4 5 6 7 8 
#> BB 9 10 11 12
#> 1, 2, 3, 4, 
#> 5, 6, 7, 8, 
#> 9, 10
#> much too long 
#> b
#> a

#### cat refuses functions, after what came before
tryCatch(cat(1, sum), error = conditionMessage)
#> 1 [1] "argument 2 (type 'builtin') cannot be handled by 'cat'"

#### standard error is apart from standard output
cat("out\n", file = stdout()); cat("err\n", file = stderr()); writeLines("err", stderr()); writeLines(c(NA, "a"))
#> out
#> NA
#> a

#### quotes
encodeString(c("a\n", NA)); encodeString(c("a'\"", NA), quote = "'"); encodeString(c(a = "a", b = "bbb"), width = NA)
sQuote("a"); dQuote(1:2, FALSE); dQuote("a", "TeX"); shQuote("a b"); shQuote(c("a b", "it's $x"))
#> [1] "a\\n" "<NA>"
#> [1] "'a\\'\"'" "NA"      
#>     a     b 
#> "a  " "bbb" 
#> [1] "‘a’"
#> [1] "\"1\"" "\"2\""
#> [1] "``a''"
#> [1] "'a b'"
#> [1] "\"a b\""       "\"it's \\$x\""

#### formatC takes digits before width
formatC(2, 3); formatC(pi, 8, 12); formatC(2, -1); formatC(1L, width = 0); formatC("a", 3)
formatC(c(802, 0.44), format = "fg", digits = 3, flag = "#"); formatC(c("a\nb", "longer"), width = 1)
#> [1] "   2"
#> [1] "   3.1415927"
#> [1] "      2"
#> [1] " 1"
#> [1] "a"
#> [1] "802."  "0.440"
#> [1] "  a\nb" "longer"

#### factors and dates are formatted by their methods
f <- factor(c(x = "a", y = "bb"))
format(f); format.default(f); format(list(f)); prettyNum(f); prettyNum(as.Date("2020-01-01")); prettyNum(diag(2))
#>    x    y 
#> "a " "bb" 
#>   x   y 
#> "1" "2" 
#> [1] "1, 2"
#>    x    y 
#>  "a" "bb" 
#> [1] "2020-01-01"
#> [1] "1" "0" "0" "1"

#### marks that clash, and flags for zero
tryCatch(format(1234, big.mark = "."), warning = conditionMessage); prettyNum(c(0, 1), zero.print = FALSE)
#> [1] "'big.mark' and 'decimal.mark' are both '.', which could be confusing"
#> [1] " " "1"

#### sprintf makes numbers of a row of a data frame
sprintf("%.2f", data.frame(a = 1, b = 2.5)[1, ]); gettextf(factor("a"))
#> [1] "1.00" "2.50"
#> [1] "a"

#### labels of prmatrix, and what keeps the mark of noquote
prmatrix(diag(2), c("a", "b", "spare"), character(0)); c(noquote("a"), "b")
#>   [,1] [,2]
#> a    1    0
#> b    0    1
#> [1] a b
