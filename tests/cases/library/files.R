#### quotes, comments and blanks in fields
read <- function(...) dput(as.list(read.csv(text = c(...))))
read('a,b', 'x"y,z"w,2'); read('a,b', '"x"y,2', ' "p q" ,3'); read(' a , b ', '"NA",NA', ' NA ,"1"')
read.csv(text = c('a,b', '"x"y,2', ' " p q " ,3'), strip.white = TRUE)$a
read.table(text = c("# note", "", 'x 1 # more', '"y#" 3#4', "  # last", "it's 5", '"say \\"so\\"" 6'))
read.csv(text = 'a,b\nx\\ty\\101,2', allowEscapes = TRUE)$a
#> list(a = "xy,zw", b = 2L)
#> list(a = c("xy", " p q "), b = 2:3)
#> list(a = c(NA, " NA "), b = c(NA, 1L))
#> [1] "xy"    " p q "
#>         V1 V2
#> 1        x  1
#> 2       y#  3
#> 3     it's  5
#> 4 say "so"  6
#> [1] "x\tyA"

#### the type of a column
str(read.csv(text = c("l,w,i,d,h,s,z,big,none", "T,true, 1,1 ,0x1A,1L,1i,2147483648,", "FALSE,false,+2,1e3,Inf,2,2,1,NA")))
str(read.csv(text = "a,b\n1,NA\n-,3", na.strings = "-"))
str(read.csv(text = "a,b\n12345678901234567890,T", numerals = "no.loss", tryLogical = FALSE))
#> 'data.frame':	2 obs. of  9 variables:
#>  $ l   : logi  TRUE FALSE
#>  $ w   : chr  "true" "false"
#>  $ i   : int  1 2
#>  $ d   : num  1 1000
#>  $ h   : num  26 Inf
#>  $ s   : chr  "1L" "2"
#>  $ z   : cplx  0+1i 2+0i
#>  $ big : num  2.15e+09 1.00
#>  $ none: logi  NA NA
#> 'data.frame':	2 obs. of  2 variables:
#>  $ a: int  1 NA
#>  $ b: chr  "NA" "3"
#> 'data.frame':	1 obs. of  2 variables:
#>  $ a: chr "12345678901234567890"
#>  $ b: chr "T"

#### numbers keep their spelling in a column that turns out to be text
x <- c("1", "007", "-0", " 5", "", "NA", "1.50", "1e5", "1.5e-07", "1.5E-07", ".5", "0.30000000000000004", "Inf", "0x10", "end")
read.csv(text = c("x,y", paste0(x, ",1")))$x
read.csv2(text = c("x;y", "1,50;T", "2;FALSE", "1.5;maybe"))
#>  [1] "1"                   "007"                 "-0"                 
#>  [4] " 5"                  ""                    NA                   
#>  [7] "1.50"                "1e5"                 "1.5e-07"            
#> [10] "1.5E-07"             ".5"                  "0.30000000000000004"
#> [13] "Inf"                 "0x10"                "end"                
#>      x     y
#> 1 1,50     T
#> 2    2 FALSE
#> 3  1.5 maybe

#### colClasses, as.is and factors
text <- c("day,at,kind,n", "2024-02-29,2024-03-01 10:30,b,1", ",2024-03-02 00:00,a,2")
str(read.csv(text = text, colClasses = c("Date", "POSIXct", "factor", "real")))
str(read.csv(text = text, stringsAsFactors = TRUE, colClasses = c(at = "NULL")))
sapply(read.csv(text = text, as.is = c("day", "at")), class)
tryCatch(read.csv(text = "a\n1.5", colClasses = "integer"), error = conditionMessage)
#> 'data.frame':	2 obs. of  4 variables:
#>  $ day : Date, format: "2024-02-29" NA
#>  $ at  : POSIXct, format: "2024-03-01 10:30:00" "2024-03-02 00:00:00"
#>  $ kind: Factor w/ 2 levels "a","b": 2 1
#>  $ n   : num  1 2
#> 'data.frame':	2 obs. of  3 variables:
#>  $ day : Factor w/ 2 levels "","2024-02-29": 2 1
#>  $ kind: Factor w/ 2 levels "a","b": 2 1
#>  $ n   : int  1 2
#>         day          at        kind           n 
#> "character" "character"    "factor"   "integer" 
#> [1] "scan() expected 'an integer', got '1.5'"

#### row and column names
text <- c("a,b", "01,1,2", "02,3,4")
read.csv(text = text); read.csv(text = text, row.names = NULL)
read.csv(text = "a,b\n1.5,1\n2,3", row.names = "a"); read.csv(text = "a,b\nx,1\ny,3", row.names = c("p", "q"))
read.csv(text = "a,b\nx,1", col.names = c("p q", "r")); read.csv(text = "1,2", header = FALSE, col.names = c("x", "y", "z"))
read.table(text = c('"x"', '"one" "a"', '"two" "b"'))
tryCatch(read.csv(text = "a,b\nx,1\nx,3", row.names = 1), error = conditionMessage)
#>    a b
#> 01 1 2
#> 02 3 4
#>   row.names a b
#> 1        01 1 2
#> 2        02 3 4
#>     b
#> 1.5 1
#> 2   3
#>   a b
#> p x 1
#> q y 3
#>   p.q r
#> 1   x 1
#>   x y  z
#> 1 1 2 NA
#>     x
#> one a
#> two b
#> [1] "duplicate 'row.names' are not allowed"

#### skip, nrows, fill and flush
read.csv(text = c("Title", "", "a,b", "1,2", "3,4", "5,6"), skip = 2, nrows = 2)
read.table(text = c("x 1", "y 3 4", "5"), fill = TRUE, header = FALSE)
read.table(text = c(rep("1 2", 5), "3 4 ignored"), flush = TRUE)[6, ]
read.csv(text = "a,b\n1,2\n\n3,4", blank.lines.skip = FALSE)
tryCatch(read.table(text = c("x 1 2", "y 3", "z 1 1")), error = conditionMessage)
#>   a b
#> 1 1 2
#> 2 3 4
#>   V1 V2 V3
#> 1  x  1 NA
#> 2  y  3  4
#> 3  5 NA NA
#>   V1 V2
#> 6  3  4
#>    a  b
#> 1  1  2
#> 2 NA NA
#> 3  3  4
#> [1] "line 2 did not have 3 elements"

#### an open connection goes on from where it was
con <- textConnection(c("1 2 3", "4", "a b", "c d", "rest"))
scan(con, n = 2, quiet = TRUE); scan(con, nlines = 2, quiet = TRUE); read.table(con, nrows = 2)
pushBack(c("x", "y"), con); readLines(con); close(con)
#> [1] 1 2
#> [1] 3 4
#>   V1 V2
#> 1  a  b
#> 2  c  d
#> [1] "x"    "y"    "rest"

#### scan reads records
scan(text = "a 1 b\n2", what = list(name = "", value = 0), quiet = TRUE)
str(scan(text = "a,1,x\nb\n", what = list("", 0L, NULL), sep = ",", fill = TRUE, quiet = TRUE))
scan(text = c("1 2", "3 4"), flush = TRUE, quiet = TRUE); scan(text = "1,5;;2", sep = ";", dec = ",", quiet = TRUE)
scan(text = c("a b", "", " c "), what = "", sep = "\n", quiet = TRUE); scan(text = "0a ff", what = raw(), quiet = TRUE)
tryCatch(scan(text = "a 1 b\n2 c", what = list("", 0), multi.line = FALSE), error = conditionMessage)
#> $name
#> [1] "a" "b"
#>
#> $value
#> [1] 1 2
#>
#> List of 3
#>  $ : chr [1:2] "a" "b"
#>  $ : int [1:2] 1 NA
#>  $ : NULL
#> [1] 1 3
#> [1] 1.5  NA 2.0
#> [1] "a b" " c "
#> [1] 0a ff
#> [1] "line 1 did not have 2 elements"

#### fixed widths and counting fields
writeLines(c("12345", "1", "ab de"), "f"); read.fwf("f", c(2, -1, 2), col.names = c("left", "right"))
writeLines(c("a\tb", "12345", "67890"), "f"); read.fwf("f", c(2, 3), header = TRUE, colClasses = "character")
read.fwf(textConnection(c("12", "345", "67", "890")), list(2, c(1, 2)))
writeLines(c("a b", "", '"x', 'y" z', "# c", "1"), "f"); count.fields("f")
#>   left right
#> 1   12    45
#> 2    1  <NA>
#> 3   ab    de
#>    a   b
#> 1 12 345
#> 2 67 890
#>   V1 V2 V3
#> 1 12  3 45
#> 2 67  8 90
#> [1]  2 NA  2  1

#### type.convert
str(type.convert(list(a = c("1", " "), b = c("x", "y"), c = "1,5"), as.is = FALSE, dec = ","))
type.convert(matrix(c("1", "2"), 1, dimnames = list("r", NULL)), as.is = TRUE)
str(type.convert(data.frame(a = c("1.5", "NA"), b = factor(c("T", "F"))), as.is = TRUE))
#> List of 3
#>  $ a: int [1:2] 1 NA
#>  $ b: Factor w/ 2 levels "x","y": 1 2
#>  $ c: num 1.5
#>   [,1] [,2]
#> r    1    2
#> 'data.frame':	2 obs. of  2 variables:
#>  $ a: num  1.5 NA
#>  $ b: logi  TRUE FALSE

#### writing each kind of column
d <- data.frame(x = c(1e5, 1 / 3, NA), s = c('x"y', NA, "z"), f = factor(c("u", NA, "v")), day = as.Date("2020-01-01") + 0:2,
  ok = c(TRUE, NA, FALSE), n = c(NaN, Inf, 123456.7), i = 100000L)
write.csv(d); write.csv2(d, na = "", row.names = FALSE); write.table(d[1:3], quote = c(1, 3)); write.table(d[0, 1:2])
write.table(d[1, 1:2], sep = "\t", quote = FALSE, col.names = NA, eol = "|\n")
#> "","x","s","f","day","ok","n","i"
#> "1",1e+05,"x""y","u",2020-01-01,TRUE,NA,100000
#> "2",0.333333333333333,NA,NA,2020-01-02,NA,Inf,100000
#> "3",NA,"z","v",2020-01-03,FALSE,123456.7,100000
#> "x";"s";"f";"day";"ok";"n";"i"
#> 1e+05;"x""y";"u";2020-01-01;TRUE;;100000
#> 0,333333333333333;;;2020-01-02;;Inf;100000
#> ;"z";"v";2020-01-03;FALSE;123456,7;100000
#> "x" "s" "f"
#> "1" 1e+05 x"y "u"
#> "2" 0.333333333333333 NA NA
#> "3" NA z "v"
#> "x" "s"
#> 	x	s|
#> 1	1e+05	x"y|

#### writing other shapes
write.csv(table(a = c(1, 1, 2))); write.csv(table(c(1, 1, 2), c(1, 2, 2))); write.csv(list(a = 1, b = "x")); write.csv(c(a = 1, b = 2))
d <- data.frame(a = 1:2); d$m <- matrix(c(1, 2, 3, 4), 2); d$s <- c("a", "b"); write.csv(d)
write.csv(1, row.names = "q", sep = ";")
#> "","a","Freq"
#> "1","1",2
#> "2","2",1
#> "","1","2"
#> "1",1,1
#> "2",0,1
#> "","a","b"
#> "1",1,"x"
#> "","x"
#> "a",1
#> "b",2
#> "","a","m.1","m.2","s"
#> "1",1,1,3,"a"
#> "2",2,2,4,"b"
#> "","x"
#> "q",1

#### encodings and compression
write.csv(data.frame(city = "Zürich"), "f", fileEncoding = "latin1", row.names = FALSE); file.size("f")
read.csv("f", fileEncoding = "latin1"); readLines(file("f", encoding = "latin1"))
write.csv(data.frame(city = "Zürich"), "f", fileEncoding = "UTF-16LE", row.names = FALSE); read.csv("f", fileEncoding = "UTF-16LE")
write.csv(data.frame(n = 1:3), gzfile("f.gz"), row.names = FALSE); readBin("f.gz", "raw", 2); read.csv("f.gz")$n
con <- gzfile("f.gz", "a"); writeLines("4", con); close(con); scan("f.gz", skip = 1, quiet = TRUE)
#> [1] 16
#>     city
#> 1 Zürich
#> [1] "\"city\""   "\"Zürich\""
#>     city
#> 1 Zürich
#> [1] 1f 8b
#> [1] 1 2 3
#> [1] 1 2 3 4

#### the states of a connection
con <- file("f"); con; isOpen(con); writeLines("x", con); readLines(con)
open(con, "a"); isOpen(con, "write"); isOpen(con, "r"); cat("y\n", file = con); readLines("f"); close(con)
tryCatch(isOpen(con), error = conditionMessage); tryCatch(close(stdout()), error = conditionMessage)
con <- file("f", "r"); tryCatch(writeLines("a", con), error = conditionMessage); close(con)
con <- file("f", "w+"); cat("a\nb\n", file = con); readLines(con); cat("c\n", file = con); readLines(con); close(con)
tryCatch(file("no/f", "w"), warning = conditionMessage)
#> A connection with                    
#> description "f"     
#> class       "file"  
#> mode        "r"     
#> text        "text"  
#> opened      "closed"
#> can read    "yes"   
#> can write   "yes"   
#> [1] FALSE
#> [1] "x"
#> [1] TRUE
#> [1] FALSE
#> [1] "x" "y"
#> [1] "invalid connection"
#> [1] "cannot close standard connections"
#> [1] "cannot write to this connection"
#> [1] "a" "b"
#> [1] "c"
#> [1] "cannot open file 'no/f': No such file or directory"

#### what is written reaches the file without close
con <- file("f", "w"); writeLines("kept", con); flush(con); readLines("f")
for (i in 1:20) stopifnot(identical(readLines(file("f")), "kept"))
#> [1] "kept"

#### text connections collect lines
con <- textConnection("lines", "w"); cat("a\nb", file = con); lines; print(1); dput(1:2, con); textConnectionValue(con)
cat("end", file = con); close(con); lines; lines <- 0
f <- function() { con <- textConnection("own", "w", local = TRUE); sink(con); print(2); sink(); close(con); own }; f(); exists("own")
#> [1] "a"
#> [1] 1
#> [1] "a"    "b1:2"
#> [1] "a"    "b1:2" "end" 
#> [1] "[1] 2"
#> [1] FALSE

#### sinks nest and split
sink("a"); cat("one\n"); sink("b", split = TRUE); cat("two\n"); n <- sink.number(); sink(); sink(); n; readLines("a"); readLines("b")
con <- file("m", "w"); sink(con, type = "message"); message("noted"); sink(type = "message"); close(con); readLines("m")
capture.output(print(1), file = "a", append = TRUE); readLines("a")
try(capture.output({ cat("lost\n"); stop("no") }), silent = TRUE); sink.number()
#> [1] 2
#> [1] "one" "two"
#> [1] "two"
#> [1] "noted"
#> [1] "one"   "two"   "[1] 1"
#> [1] 0

#### bytes
con <- file("f", "wb"); writeChar("P5\n", con, eos = NULL); writeBin(c(1L, -2L), con, size = 2, endian = "big"); writeBin(pi, con); writeBin(c("a", "é"), con); close(con)
con <- file("f", "rb"); readLines(con, 1); readBin(con, "integer", 2, size = 2, endian = "big"); readBin(con, double()); readBin(con, "", 5); readBin(con, "raw"); close(con)
readBin(as.raw(c(255, 1)), "integer", 5, size = 1, signed = FALSE); writeBin(1, raw(), size = 4); readBin(writeBin(1 + 2i, raw()), "complex")
cat("héllo\r\n", file = "f"); readChar("f", file.size("f")); readChar("f", c(2, 3))
con <- rawConnection(raw(0), "wb"); writeBin(TRUE, con); rawConnectionValue(con); close(con)
#> [1] "P5"
#> [1]  1 -2
#> [1] 3.141593
#> [1] "a" "é"
#> raw(0)
#> [1] 255   1
#> [1] 00 00 80 3f
#> [1] 1+2i
#> [1] "héllo\r\n"
#> [1] "hé"  "llo"
#> [1] 01 00 00 00

#### source, dget and parse
writeLines(c("x <- 1 # one", "x+1", "", "f <- function(x) {", "x}", "invisible(2)"), "s.R")
str(source("s.R")); source("s.R", echo = TRUE); source("s.R", print.eval = TRUE); length(parse("s.R", keep.source = FALSE))
e <- new.env(); sys.source("s.R", e); ls(e)
dput(list(a = 1:2, b = factor("z")), "d.R"); str(dget("d.R")); y <- c(k = 0.1); dump("y", "d.R"); rm(y); source("d.R"); y
dir.create("sub"); writeLines("here <- basename(getwd())", "sub/s.R"); source("sub/s.R", chdir = TRUE); here; file.exists("s.R")
writeLines(c("print(1)", "x y"), "s.R"); cat(tryCatch(source("s.R"), error = conditionMessage), "\n")
#> List of 2
#>  $ value  : num 2
#>  $ visible: logi FALSE
#>
#> > x <- 1
#>
#> > x + 1
#> [1] 2
#>
#> > f <- function(x) {
#> +     x
#> + }
#>
#> > invisible(2)
#> [1] 2
#> [1] 4
#> [1] "f" "x"
#> List of 2
#>  $ a: int [1:2] 1 2
#>  $ b: Factor w/ 1 level "z": 1
#>   k 
#> 0.1 
#> [1] "sub"
#> [1] TRUE
#> s.R:2:3: unexpected symbol
#> 1: print(1)
#> 2: x y
#>      ^ 

#### saved values come back the same
e <- new.env(); e$self <- e; e$n <- 1
x <- list(1:3, c(a = 1.5, b = NA), NaN, c("é", NA), factor(c("u", NA)), matrix(1:4, 2, dimnames = list(c("a", "b"), NULL)), 2i, as.raw(1),
  data.frame(a = 1:3, d = as.Date("2024-01-01")), quote(f(a = 1, )), y ~ x, NULL, sum, expression(a))
saveRDS(x, "f.rds"); identical(readRDS("f.rds"), x); identical(unserialize(serialize(x, NULL, version = 2)), x)
saveRDS(e, "f.rds", compress = FALSE); back <- readRDS("f.rds"); identical(back$self, back); identical(back, e)
adder <- function(k) function(x, y = 1) x + y + k; saveRDS(adder(2 * 5), "f.rds"); readRDS("f.rds")(1)
a <- 1; b <- "two"; save(a, list = "b", file = "f.RData"); rm(a, b); print(load("f.RData")); a; b
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] FALSE
#> [1] 12
#> [1] "b" "a"
#> [1] 1
#> [1] "two"

#### listing directories
dir.create("d/e", recursive = TRUE); file.create(c("d/.h", "d/e/x.csv", "d/b.CSV", "d/a.csv"))
list.files("d", all.files = TRUE); dir("d", "csv$", recursive = TRUE, ignore.case = TRUE, full.names = TRUE)
list.files("d", recursive = TRUE, include.dirs = TRUE); list.dirs("d"); list.dirs("d", full.names = FALSE, recursive = FALSE)
Sys.glob("d/*", dirmark = TRUE); Sys.glob("*/*/*.csv"); list.files("none")
print(unlink("d/*.csv")); print(unlink("d")); list.files("d")
#> [1] TRUE TRUE TRUE TRUE
#> [1] "."     ".."    ".h"    "a.csv" "b.CSV" "e"    
#> [1] "d/a.csv"   "d/b.CSV"   "d/e/x.csv"
#> [1] "a.csv"   "b.CSV"   "e"       "e/x.csv"
#> [1] "d"   "d/e"
#> [1] "e"
#> [1] "d/a.csv" "d/b.CSV" "d/e/"   
#> [1] "d/e/x.csv"
#> character(0)
#> [1] 0
#> [1] 1
#> [1] "b.CSV" "e"    

#### copying, renaming and facts
writeLines("abc", "a"); dir.create("d"); dir.create("to"); file.copy("a", "d"); file.copy("a", "d"); file.copy("d", "to", recursive = TRUE)
file.rename("a", "b"); file.append("b", "d/a"); readLines("b"); list.files(recursive = TRUE, pattern = "^[ab]$")
file.info(c("b", "none"))[, c("size", "isdir")]; class(file.mtime("b")); file.access(c("b", "none"), 4)
suppressWarnings(c(file.remove("none"), file.rename("none", "x"), dir.create("d"), file.copy("none", "x")))
old <- setwd("d"); file.exists("a"); normalizePath("..") == old; setwd(old)
path <- tempfile("note", fileext = c(".a", ".b")); grepl("^note[0-9a-f]+\\.[ab]$", basename(path)); dirname(path) == tempdir()
#> [1] TRUE
#> [1] FALSE
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] "abc" "abc"
#> [1] "b"      "d/a"    "to/d/a"
#>      size isdir
#> b       8 FALSE
#> none   NA    NA
#> [1] "POSIXct" "POSIXt" 
#>    b none 
#>    0   -1 
#> [1] FALSE FALSE FALSE FALSE
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE TRUE
#> [1] TRUE TRUE

#### scan reads the next lines of the script
x <- scan() # heights
1 2.5
3

x
words <- scan(what = "", n = 2); y <- scan()
a b
4 5

words; y
#> [1] 1.0 2.5 3.0
#> [1] "a" "b"
#> [1] 4 5

#### the bytes of a saved value
bytes <- function(x) cat(format(serialize(x, NULL, version = 2)[-(1:14)]), fill = 100)
bytes(list(a = c(1.5, NA), b = c("é", NA), c = NULL)); bytes(factor("u")); bytes(y ~ f(x, n = 2L)); bytes(list(NA, 1i, as.raw(7)))
#> 00 00 02 13 00 00 00 03 00 00 00 0e 00 00 00 02 3f f8 00 00 00 00 00 00 7f f0 00 00 00 00 07 a2 00 
#> 00 00 10 00 00 00 02 00 00 80 09 00 00 00 02 c3 a9 00 00 00 09 ff ff ff ff 00 00 00 fe 00 00 04 02 
#> 00 00 00 01 00 04 00 09 00 00 00 05 6e 61 6d 65 73 00 00 00 10 00 00 00 03 00 04 00 09 00 00 00 01 
#> 61 00 04 00 09 00 00 00 01 62 00 04 00 09 00 00 00 01 63 00 00 00 fe
#> 00 00 03 0d 00 00 00 01 00 00 00 01 00 00 04 02 00 00 00 01 00 04 00 09 00 00 00 06 6c 65 76 65 6c 
#> 73 00 00 00 10 00 00 00 01 00 04 00 09 00 00 00 01 75 00 00 04 02 00 00 00 01 00 04 00 09 00 00 00 
#> 05 63 6c 61 73 73 00 00 00 10 00 00 00 01 00 04 00 09 00 00 00 06 66 61 63 74 6f 72 00 00 00 fe
#> 00 00 03 06 00 00 04 02 00 00 00 01 00 04 00 09 00 00 00 05 63 6c 61 73 73 00 00 00 10 00 00 00 01 
#> 00 04 00 09 00 00 00 07 66 6f 72 6d 75 6c 61 00 00 04 02 00 00 00 01 00 04 00 09 00 00 00 0c 2e 45 
#> 6e 76 69 72 6f 6e 6d 65 6e 74 00 00 00 fd 00 00 00 fe 00 00 00 01 00 04 00 09 00 00 00 01 7e 00 00 
#> 00 02 00 00 00 01 00 04 00 09 00 00 00 01 79 00 00 00 02 00 00 00 06 00 00 00 01 00 04 00 09 00 00 
#> 00 01 66 00 00 00 02 00 00 00 01 00 04 00 09 00 00 00 01 78 00 00 04 02 00 00 00 01 00 04 00 09 00 
#> 00 00 01 6e 00 00 00 0d 00 00 00 01 00 00 00 02 00 00 00 fe 00 00 00 fe
#> 00 00 00 13 00 00 00 03 00 00 00 0a 00 00 00 01 80 00 00 00 00 00 00 0f 00 00 00 01 00 00 00 00 00 
#> 00 00 00 3f f0 00 00 00 00 00 00 00 00 00 18 00 00 00 01 07

#### a printed data frame reads back
read.table(text = "name\n1 Al\n2 Bo"); read.table(text = "x y\nr1 a b\nr2 c 3", header = TRUE)
#>   name
#> 1   Al
#> 2   Bo
#>    x y
#> r1 a b
#> r2 c 3

#### a vector is written as the column x
write.csv(tapply(1:4, c(1, 1, 2, 2), sum)); write.csv(factor("a"))
#> "","x"
#> "1",3
#> "2",7
#> "","x"
#> "1","a"

#### simple and other lines in one table
dput(read.csv(text = 'a,b,c\n"",x,"y,z"\n1,"q""r",\n"3","",""'))
dput(read.csv(text = "a,b,c\n1,1,1\n-0,2147483648,-99\n2.50,7,2.5\nx,8,3", na.strings = "-99"))
dput(read.csv(text = paste0("a,b\n", strrep("x", 62), ',"y,', strrep("z", 70), '"'))$b)
#> structure(list(a = c(NA, 1L, 3L), b = c("x", "q\"r", ""), c = c("y,z", 
#> "", "")), class = "data.frame", row.names = c(NA, -3L))
#> structure(list(a = c("1", "-0", "2.50", "x"), b = c(1, 2147483648, 
#> 7, 8), c = c(1, NA, 2.5, 3)), class = "data.frame", row.names = c(NA, 
#> -4L))
#> "y,zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz"

#### a column longer than its first block
x <- scan(text = paste(1:70000, collapse = " "), quiet = TRUE)
identical(x, as.numeric(1:70000)); type.convert(c(1:70000, "x"), as.is = TRUE)[c(1, 65537, 70001)]
#> [1] TRUE
#> [1] "1"     "65537" "x"    

#### seek moves in a binary file
f <- tempfile(); con <- file(f, "wb")
writeBin(1:3, con); seek(con, 4); writeBin(9L, con); seek(con); close(con)
con <- file(f, "rb")
readBin(con, 1L); seek(con, 4, "current"); readBin(con, 1L); seek(con, -8, "end"); readBin(con, 1L, 5); close(con)
writeLines(c("ab", "cd", "ef"), f); con <- file(f, "rb")
readLines(con, 1); invisible(seek(con, 6)); readLines(con); invisible(seek(con, 0)); readLines(con, 1); close(con)
#> [1] 12
#> [1] 8
#> [1] 1
#> [1] 4
#> [1] 3
#> [1] 12
#> [1] 9 3
#> [1] "ab"
#> [1] "ef"
#> [1] "ab"

#### the open connections are listed
closeAllConnections(); dim(showConnections())
con <- textConnection("a"); shown <- showConnections(); rownames(shown) <- NULL; shown; close(con)
showConnections(all = TRUE)[1:3, 1:3]
class(file.mode(tempdir()))
#> [1] 0 7
#>      description class            mode text   isopen   can read can write
#> [1,] "\"a\""     "textConnection" "r"  "text" "opened" "yes"    "no"     
#>   description class      mode
#> 0 "stdin"     "terminal" "r" 
#> 1 "stdout"    "terminal" "w" 
#> 2 "stderr"    "terminal" "w" 
#> [1] "octmode"
