#### sizes
things <- list(NULL, 1, 1:3, numeric(5), numeric(17), c("a", "b", "a"), list(1, 2), c(a = 1), diag(2), quote(a + b), factor("a"))
sapply(things, object.size)
size <- object.size(numeric(1e5))
format(size); format(size, units = "auto"); format(size, units = "MB"); print(size, units = "KiB")
format(size, units = "auto", standard = "SI")
#>  [1]   0  56  64  96 184 192 176 280 248 336 504
#> [1] "800048 bytes"
#> [1] "781.3 Kb"
#> [1] "0.8 Mb"
#> 781.3 KiB
#> [1] "800 kB"

#### Roman numerals
as.roman(c(0, 4, 3999)); as.integer(as.roman(c("xiv", "MMXXIV", "12"))); format(as.roman(c(1, 8)))
as.roman(5) + 1L; as.roman(1:5)[4]; paste(as.roman(49))
#> [1] <NA>      IV        MMMCMXCIX
#> [1]   14 2024   12
#> [1] "I   " "VIII"
#> [1] VI
#> [1] IV
#> [1] "XLIX"

#### writing
write.table(matrix(c(1.5, NA, 1e5, 1 / 3), 2)); write.table(c(a = "x\"", b = NA))
write.csv(matrix(c("a", "b\""), 1, dimnames = list("r", c("p", "q")))); write.csv(diag(2), row.names = FALSE)
write.table(diag(2) / 2, sep = "\t", dec = ",", col.names = NA, quote = FALSE)
write(1:7, ""); write(c("a", "b"), ""); write(pi, stdout()); write(1:4, "", 2, sep = "\t")
readline("name? ")
#> "V1" "V2"
#> "1" 1.5 1e+05
#> "2" NA 0.333333333333333
#> "x"
#> "a" "x\""
#> "b" NA
#> "","p","q"
#> "r","a","b"""
#> "V1","V2"
#> 1,0
#> 0,1
#> 	V1	V2
#> 1	0,5	0
#> 2	0	0,5
#> 1 2 3 4 5
#> 6 7
#> a
#> b
#> 3.141593
#> 1	2
#> 3	4
#> name? 
#> [1] ""

#### reading
scan(text = "1 2\n\n3e2 NA", quiet = TRUE); scan(text = "a 'b c' it's", what = "", quiet = TRUE)
scan(text = "1,,3", sep = ",", what = 0L, quiet = TRUE); scan(text = "1 2 3", n = 2, quiet = TRUE)
scan(text = 'x, y,"p,""q"', what = "", sep = ",", strip.white = TRUE, quiet = TRUE)
tryCatch(scan(text = "1 x"), error = conditionMessage)
for (x in list(c("1", "NA", " 2", ""), c("T", "FALSE"), c("1.0", "2"), c("a", "", "NA"), "3000000000", "NaN"))
  str(type.convert(x, as.is = TRUE))
type.convert(c("b", "a"), as.is = FALSE)
#> [1]   1   2 300  NA
#> [1] "a"    "b c"  "it's"
#> [1]  1 NA  3
#> [1] 1 2
#> [1] "x"     "y"     "p,\"q"
#> [1] "scan() expected 'a real', got 'x'"
#>  int [1:4] 1 NA 2 NA
#>  logi [1:2] TRUE FALSE
#>  num [1:2] 1 2
#>  chr [1:3] "a" "" NA
#>  num 3e+09
#>  num NaN
#> [1] b a
#> Levels: a b

#### edit distances
adist(c(a = "lazy", b = NA), c("lasy", "", "1 LAZY 2")); adist(c("ab", "Ab"), ignore.case = TRUE)
adist("lasy", "1 lazy 2", partial = TRUE)
agrep("laysy", c("1 lazy", "1", "1 LAZY"), max.distance = 2, value = TRUE); agrepl("lasy", c("1 lazy", "x"))
#>   [,1] [,2] [,3]
#> a    1    4    8
#> b   NA   NA   NA
#>      [,1] [,2]
#> [1,]    0    0
#> [2,]    0    0
#>      [,1]
#> [1,]    1
#> [1] "1 lazy"
#> [1]  TRUE FALSE

#### lists
str(relist(1:4, list(a = c(x = 0, y = 0), b = list(c = 0), d = matrix(0))))
str(within(list(a = 1, z = 2), { b <- 2; c <- a + b; rm(z) }))
#> List of 3
#>  $ a: Named int [1:2] 1 2
#>   ..- attr(*, "names")= chr [1:2] "x" "y"
#>  $ b:List of 1
#>   ..$ c: int 3
#>  $ d: int [1, 1] 4
#> List of 3
#>  $ a: num 1
#>  $ c: num 3
#>  $ b: num 2

#### attaching
f <- function() if (exists("rate")) rate else "none"
f(); attach(list(rate = 2, pi = 3), name = "mine"); f(); pi; search()[2]
rate <- 5; f(); rm(rate); f()
detach("mine"); f(); pi
#> [1] "none"
#> [1] 2
#> [1] 3
#> [1] "mine"
#> [1] 5
#> [1] 2
#> [1] "none"
#> [1] 3.141593

#### attributes and classes
x <- 1:4; comment(x) <- "a note"; x; comment(x)
mostattributes(x) <- list(names = "a", dim = c(2, 2), unit = "m"); x
y <- 1:3; mostattributes(y) <- attributes(x); y
c(is(1L, "numeric"), is(1, "double"), is(factor(1), "integer"), is(list(), "vector"), is(sum, "function"))
.Platform$file.sep; startsWith(R.version.string, "R version 4.5")
#> [1] 1 2 3 4
#> [1] "a note"
#>      [,1] [,2]
#> [1,]    1    3
#> [2,]    2    4
#> attr(,"unit")
#> [1] "m"
#> [1] 1 2 3
#> attr(,"unit")
#> [1] "m"
#> [1]  TRUE FALSE FALSE  TRUE  TRUE
#> [1] "/"
#> [1] TRUE

#### extensions and colours
paths <- c("a.tar.gz", ".profile", "dir.d/file", "x.", NA)
tools::file_ext(paths); tools::file_path_sans_ext(paths)
rgb(0:2 / 2, 0.2, 1, 0.5); rgb(255, 128, 0, names = "orange", maxColorValue = 255)
#> [1] "gz"      "profile" ""        ""        NA       
#> [1] "a.tar"      ".profile"   "dir.d/file" "x."         NA          
#> [1] "#0033FF80" "#8033FF80" "#FF33FF80"
#>    orange 
#> "#FF8000" 

#### skeletons, costs and numerals
relist(1:4, c(a = 0, b = 0)); relist(c(2, 1), list(f = factor(c("a", "b"))))
adist("ab", c("b", "abc"), costs = list(del = 4)); agrep("a", c(x = "a", y = NA), value = TRUE)
as.roman(integer(0)); tryCatch(as.roman("VX"), warning = conditionMessage)
file_test("-d", c(".", "absent")); file_test("-f", ".")
#>    a    b <NA> <NA> 
#>    1    2    3    4 
#> $f
#> [1] b a
#> Levels: a b
#>
#>      [,1] [,2]
#> [1,]    4    1
#>   x 
#> "a" 
#> <0-length roman>
#> [1] "invalid roman numeral: VX"
#> [1]  TRUE FALSE
#> [1] FALSE

#### more data sets
dim(volcano); rownames(USJudgeRatings)[1]; colSums(is.na(penguins)); tsp(uspop); levels(Theoph$Subject)
data(sunspot.year); sum(sunspot.year)
#> [1] 87 61
#> [1] "AARONSON,L.H."
#>     species      island    bill_len    bill_dep flipper_len   body_mass 
#>           0           0           2           2           2           2 
#>         sex        year 
#>          11           0 
#> [1] 1790.0 1970.0    0.1
#>  [1] "6"  "7"  "8"  "11" "3"  "2"  "4"  "9"  "12" "10" "1"  "5" 
#> [1] 14049.3
