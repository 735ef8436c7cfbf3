#### sizes
nchar(c("日本語", NA), "width"); nchar(c("é", NA), "bytes"); nchar(NA, keepNA = FALSE); nchar(1e5)
nchar(matrix(c("a", "bb"), 1)); nchar(list(1:3, "ab")); nzchar(c(NA, ""), keepNA = TRUE)
tryCatch(nchar(factor("a")), error = conditionMessage)
#> [1] 6 2
#> [1]  2 NA
#> [1] 2
#> [1] 5
#>      [,1] [,2]
#> [1,]    1    2
#> [1] 3 2
#> [1]    NA FALSE
#> [1] "'nchar()' requires a character vector"

#### slices count characters
x <- "añb€c"
substring(x, 1:5, 1:5); substring(x, 5:1, 5); substr(x, -1, 2); substr(c(k = x), 4, 99); substr(x, NA, 2); substr(123, 2, 2)
substr(x, 2, 4) <- "日本"; x; substring(x, 5) <- "xyz"; x; substr(x, 9, 10) <- "q"; x
strtrim(c("日本語", NA), 5)
#> [1] "a" "ñ" "b" "€" "c"
#> [1] "c"     "€c"    "b€c"   "ñb€c"  "añb€c"
#> [1] "añ"
#>    k 
#> "€c" 
#> [1] NA
#> [1] "2"
#> [1] "a日本€c"
#> [1] "a日本€x"
#> [1] "a日本€x"
#> [1] "日本" NA    

#### ends and repetition
startsWith(c("ab", "b", NA), "a"); endsWith("data.csv", c(".csv", ""))
strrep(c(k = "é"), 2); strrep("x", c(0, NA)); tryCatch(strrep("x", -1), error = conditionMessage)
#> [1]  TRUE FALSE    NA
#> [1] TRUE TRUE
#>    k 
#> "éé" 
#> [1] "" NA
#> [1] "invalid 'times' value"

#### case and translation
toupper(c("straße", NA)); tolower("ÀΣ"); casefold("a", upper = TRUE); toupper(factor("a")); toupper(matrix("a"))
chartr("a-cé", "1-3e", "café"); tryCatch(chartr("ab", "x", "a"), error = conditionMessage)
tools::toTitleCase(c("the lord of the rings: the tale", "an x-ray of DNA in a ggplot2 chart", "it is what it was"))
#> [1] "STRAßE" NA      
#> [1] "àσ"
#> [1] "A"
#> [1] "A"
#>      [,1]
#> [1,] "A" 
#> [1] "31fe"
#> [1] "'old' is longer than 'new'"
#> [1] "The Lord of the Rings: The Tale"    "An x-Ray of DNA in a ggplot2 Chart"
#> [3] "it is What it Was"                 

#### trimming
trimws(c(a = " a\t", b = NA)); trimws(" a ", "r"); trimws("xxaxx", whitespace = "x"); trimws("0070", "left", "0")
#>   a   b 
#> "a"  NA 
#> [1] " a"
#> [1] "a"
#> [1] "70"

#### code points and bytes
intToUtf8(c(65, NA)); intToUtf8(c(65, 0, 8364)); intToUtf8(c(65, NA, 55296), multiple = TRUE); utf8ToInt(NA_character_)
charToRaw("é"); rawToChar(as.raw(c(0xc3, 0xa9, 0))); rawToChar(charToRaw("ab"), multiple = TRUE)
Encoding(c("a", "é")); iconv("aé", "UTF-8", "ASCII"); iconv("aé", "UTF-8", "ASCII", "?"); iconv("é", "latin1", "UTF-8")
URLencode("a b/é?"); URLencode("a b/?", reserved = TRUE); URLencode("a%20 b"); URLdecode("a%20b+%C3%A9")
#> [1] NA
#> [1] "A€"
#> [1] "A" NA  NA 
#> [1] NA
#> [1] c3 a9
#> [1] "é"
#> [1] "a" "b"
#> [1] "unknown" "UTF-8"  
#> [1] NA
#> [1] "a??"
#> [1] "Ã©"
#> [1] "a%20b/%C3%A9?"
#> [1] "a%20b%2F%3F"
#> [1] "a%20 b"
#> [1] "a b+é"

#### other bases
strtoi(c("", " 12", "12 ", "08", "+7", "-0x1f", "0x", "--1", "2147483648")); strtoi("zz", 36)
x <- as.hexmode(c(1, 255, NA)); x; x[2]; as.character(x); format(x, width = 4, upper.case = TRUE)
as.octmode(c(7L, 64L)); as.hexmode("f0") | 3; !as.octmode(1); as.integer(as.hexmode("ff"))
#> [1]  NA  12  NA  NA   7 -31  NA  NA  NA
#> [1] 1295
#> [1] "01" "ff" NA  
#> [1] "ff"
#> [1] "1"  "ff" NA  
#> [1] "0001" "00FF" NA    
#> [1] "007" "100"
#> [1] "f3"
#> [1] "37777777776"
#> [1] 255

#### making names
make.names(c("a b", "1a", "_a", ".1", NA, "", "if", "é", "...", "TRUE")); make.names(c("a b", "a.b", "a.b"), unique = TRUE)
make.unique(c("a", "a", "a.1", "a"))
abbreviate(c("international business", "Statistics", "Statistica", "New York", "abc"), 5)
abbreviate("elephant", 3, dot = TRUE); abbreviate("elephant", 4, use.classes = FALSE)
#>  [1] "a.b"   "X1a"   "X_a"   "X.1"   "NA."   "X"     "if."   "é"     "..."  
#> [10] "TRUE."
#> [1] "a.b.2" "a.b"   "a.b.1"
#> [1] "a"   "a.2" "a.1" "a.3"
#> international business             Statistics             Statistica 
#>                "intrb"              "Sttstcs"              "Statstc" 
#>               New York                    abc 
#>                "NwYrk"                  "abc" 
#> elephant 
#>   "elp." 
#> elephant 
#>   "elep" 

#### partial matches
pmatch(c("", "a", "ab", "ab"), c("ab", "abc")); pmatch(c("a", "a"), "ab", duplicates.ok = TRUE); pmatch("x", "y", 0)
charmatch(c("a", "ab", "z"), c("ab", "abc"))
#> [1] NA  2  1 NA
#> [1] 1 1
#> [1] 0
#> [1]  0  1 NA

#### paths
paths <- c("/a/b/", "", "/", "a", "/a", "a//b", NA)
basename(paths); dirname(paths); file.path("a", 1:2, "c.txt"); file.path("a", NULL)
#> [1] "b" ""  ""  "a" "a" "b" NA 
#> [1] "/a" ""   "/"  "."  "/"  "a"  NA  
#> [1] "a/1/c.txt" "a/2/c.txt"
#> character(0)

#### wrapping
strwrap(c("One.  Two. Three?  Four", "", "x\n\n\ny\n z"), 12); strwrap("aaa bbb ccc", 8); strwrap("aaa bbb ccc", 7)
strwrap(c("a b", "c\n\nd"), 2, indent = 1, prefix = ">", initial = "*"); strwrap(c("a b", "c"), 2, simplify = FALSE)
#> [1] "One.  Two." "Three?"     "Four"       ""           "x"         
#> [6] ""           "y z"       
#> [1] "aaa bbb" "ccc"    
#> [1] "aaa" "bbb" "ccc"
#> [1] "* a" ">b"  "> c" ">"   "> d"
#> [[1]]
#> [1] "a" "b"
#>
#> [[2]]
#> [1] "c"
#>

#### environment variables and messages
Sys.setenv(VECR_CASE_A = 1, VECR_CASE_B = "b"); Sys.getenv(c("VECR_CASE_A", "VECR_CASE_B"))
Sys.unsetenv("VECR_CASE_A"); Sys.getenv("VECR_CASE_A"); Sys.getenv("VECR_CASE_A", NA)
gettext("a", 1); ngettext(2, "file", "files")
#> VECR_CASE_A VECR_CASE_B 
#>         "1"         "b" 
#> [1] ""
#> [1] NA
#> [1] "a" "1"
#> [1] "files"

#### the order of strings follows the locale
x <- c("b", "A", "é", "a", "B", "_", "10", "9", "f", "a b", "ab")
sort(x); order(x); sort(x, method = "radix"); levels(factor(x)); "a" < "B"; max(x); pmin("a", "B"); rank(c("B", "a"))
Sys.setlocale("LC_COLLATE", "C"); sort(x); "a" < "B"; Sys.getlocale("LC_COLLATE")
tryCatch(Sys.setlocale("LC_COLLATE", "no such place"), warning = conditionMessage)
#>  [1] "_"   "10"  "9"   "a"   "A"   "a b" "ab"  "b"   "B"   "é"   "f"  
#>  [1]  6  7  8  4  2 10 11  1  5  3  9
#>  [1] "10"  "9"   "A"   "B"   "_"   "a"   "a b" "ab"  "b"   "f"   "é"  
#>  [1] "_"   "10"  "9"   "a"   "A"   "a b" "ab"  "b"   "B"   "é"   "f"  
#> [1] TRUE
#> [1] "f"
#> [1] "a"
#> [1] 2 1
#> [1] "C"
#>  [1] "10"  "9"   "A"   "B"   "_"   "a"   "a b" "ab"  "b"   "f"   "é"  
#> [1] FALSE
#> [1] "C"
#> [1] "OS reports request to set locale to \"no such place\" cannot be honored"

#### widths of hexmode, and its bits
h <- as.hexmode(c(a = 1L, b = 255L))
format(h); format(h, width = 1); as.character(h, keepStr = TRUE); xor(as.hexmode(1), as.hexmode(3)); h[]
#>    a    b 
#> "01" "ff" 
#>    a    b 
#>  "1" "ff" 
#>    a    b 
#>  "1" "ff" 
#> [1] "2"
#>    a    b 
#> "01" "ff" 

#### partial matches among many entries
table <- c("mean", "median", "me", "mode", "mean", "")
pmatch(c("mean", "mean", "mean", "med", "m", "me", "", "mo"), table); pmatch(c("mo", "mo"), table, duplicates.ok = TRUE)
charmatch(c("mean", "me", "med", "m", "x", ""), table)
#> [1]  1  5 NA  2  4  3 NA NA
#> [1] 4 4
#> [1]  0  3  2  0 NA  6

#### encodings, surrogates, packed files and empty paragraphs
x <- "é"; Encoding(x) <- "latin1"; x; intToUtf8(c(65, 0xD801, 0xDC37), allow_surrogate_pairs = TRUE)
tools::file_path_sans_ext("a.tar.gz", TRUE); strwrap(c("", "b"), prefix = 1); grepv("a", c(x = "a", y = "b"))
regexec("a", "a", perl = TRUE)
#> [1] "Ã©"
#> [1] "A𐐷"
#> [1] "a"
#> [1] ""   "1b"
#>   x 
#> "a" 
#> [[1]]
#> [1] 1
#> attr(,"match.length")
#> [1] 1
#> attr(,"useBytes")
#> [1] TRUE
#> attr(,"index.type")
#> [1] "chars"
#>

#### iconv knows the encodings that files have
iconv(list(as.raw(c(0x80, 0xe9)), NULL), "CP1252", "UTF-8")
iconv(c("é€", "日"), "UTF-8", "windows-1252", toRaw = TRUE)
iconv("é", "UTF-8", "UTF-16LE", toRaw = TRUE)
iconv("naïve café", "UTF-8", "ASCII//IGNORE")
iconv(list(as.raw(c(97, 255))), "UTF-8", "UTF-8", sub = "byte")
inherits(try(iconv("é", "UTF-8", "UTF-16LE"), silent = TRUE), "try-error")
#> [1] "€é" NA  
#> [[1]]
#> [1] e9 80
#>
#> [[2]]
#> NULL
#>
#> [[1]]
#> [1] e9 00
#>
#> [1] "nave caf"
#> [1] "a<ff>"
#> [1] TRUE

#### a comma belongs to the word before it in a title
tools::toTitleCase(c("jumps over, the dog", "best of, and worst of all"))
#> [1] "Jumps Over, the Dog"       "Best Of, and Worst of all"
