#### POSIX brackets take a backslash as it is
gsub("[\\w]", "_", "a\\w"); gsub("[]a]", "_", "a]b"); gsub("[^]a]", "_", "a]b"); gsub("[[]", "_", "[")
gsub("[a&&b~-]", "_", "a&~b-c"); gsub("[\\w]", "_", "a\\w", perl = TRUE); gsub("[^\\d\\]]", "_", "a1]", perl = TRUE)
#> [1] "a__"
#> [1] "__b"
#> [1] "a]_"
#> [1] "_"
#> [1] "_____c"
#> [1] "_\\_"
#> [1] "_1]"

#### classes reach beyond ASCII except in Perl's patterns
for (p in c("\\w", "\\W", "\\d", "[[:alpha:]]", "[[:upper:]]", "[[:punct:]]", "\\s"))
  cat(gsub(p, "_", "Éa1 $«"), gsub(p, "_", "Éa1 $«", perl = TRUE), "\n")
gsub("(*UCP)\\w", "_", "é", perl = TRUE); gsub("\\p{Lu}\\h", "_", "É x", perl = TRUE); grepl("é", "É", ignore.case = TRUE)
#> ___ $« É__ $« 
#> Éa1___ _a1___ 
#> Éa_ $« Éa_ $« 
#> __1 $« É_1 $« 
#> _a1 $« Éa1 $« 
#> Éa1 __ Éa1 _« 
#> Éa1_$« Éa1_$« 
#> [1] "_"
#> [1] "_x"
#> [1] TRUE

#### newlines
grepl("a.b", "a\nb"); grepl("a.b", "a\nb", perl = TRUE); grepl("a$", "a\n"); sub("a$", "_", c("a\n", "a"), perl = TRUE)
gsub("(?m)^(.)$", "<\\1>", "a\nb", perl = TRUE)
#> [1] TRUE
#> [1] FALSE
#> [1] FALSE
#> [1] "_\n" "_"  
#> [1] "<a>\n<b>"

#### the longest alternative wins, with its groups
sub("(a|ab)", "<\\1>", "abc"); sub("a?(ab)?", "_", "ab"); sub("(a|ab)(c|bcd)?", "<\\1>", "abcd"); sub("<.*?>|x", "_", "<a><b>")
regmatches("for foreach", gregexpr("for|foreach", "for foreach"))
#> [1] "<ab>c"
#> [1] "_"
#> [1] "<a>"
#> [1] "_<b>"
#> [[1]]
#> [1] "for"     "foreach"
#>

#### escapes and odd literals
gsub("\\Qa.\\E", "_", "a.ab"); gsub("\\x41\\t\\-", "_", "A\t-"); grepl("a)", "a)"); grepl("*a", "a"); grepl("a{", "a{", perl = TRUE)
gsub("\\<a", "_", "a ba"); gsub("\\<", "_", "<a", perl = TRUE); gsub(" #", "_", "a #"); gsub("(?x) a  b # note", "_", "ab", perl = TRUE)
#> [1] "_ab"
#> [1] "_"
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] "_ ba"
#> [1] "_a"
#> [1] "a_"
#> [1] "_"

#### Perl's extensions
gsub("a\\Kb", "_", "abab", perl = TRUE); gsub("\\((?:[^()]|(?R))*\\)", "_", "a(b(c))d", perl = TRUE)
grepl("^a++a", "aaa", perl = TRUE); gsub("(?<x>.)\\k<x>", "_", "aab", perl = TRUE); gsub("(?<![0-9])0+", "", "007 100", perl = TRUE)
#> [1] "a_a_"
#> [1] "a_d"
#> [1] FALSE
#> [1] "_b"
#> [1] "7 100"

#### invalid patterns name their fault
for (p in c("(", "[a", "a{2,1}", "a{", "\\", "(?=a)", "[[:foo:]]", "a**", "[b-a]"))
  cat(tryCatch(suppressWarnings(grepl(p, "a")), error = conditionMessage), "\n")
tryCatch(suppressWarnings(grepl("(", "a", perl = TRUE)), error = conditionMessage)
#> invalid regular expression '(', reason 'Missing ')'' 
#> invalid regular expression '[a', reason 'Missing ']'' 
#> invalid regular expression 'a{2,1}', reason 'Invalid contents of {}' 
#> invalid regular expression 'a{', reason 'Missing '}'' 
#> invalid regular expression '\', reason 'Trailing backslash' 
#> invalid regular expression '(?=a)', reason 'Invalid regexp' 
#> invalid regular expression '[[:foo:]]', reason 'Unknown character class name' 
#> invalid regular expression 'a**', reason 'Invalid use of repetition operators' 
#> invalid regular expression '[b-a]', reason 'Invalid character range' 
#> [1] "invalid regular expression '('"

#### look-around searches a long text to its end
c(regexpr("(?<=x)y", paste0(strrep("ab", 6e5), "xy"), perl = TRUE))
#> [1] 1200002

#### replacements
sub("a", NA, c("a", "b")); sub("(a)(b)?", "[\\2\\1\\3]", "a"); sub("a", "\\\\", "a", fixed = TRUE); sub("a", "x", c(k = "a"))
gsub("(\\w)(\\w*)", "\\U\\1\\L\\2\\E!", "mIXED case", perl = TRUE); gsub(".", "-", "a.b", fixed = TRUE)
gsub("", "-", "né"); gsub("c*", "X", "abc"); gsub("x*", "-", ""); gsub("\\b", "|", "ab cd", perl = TRUE); gsub("[0-9]+", "#", "é12é3")
#> [1] NA  "b"
#> [1] "[a]"
#> [1] "\\\\"
#>   k 
#> "x" 
#> [1] "Mixed! Case!"
#> [1] "a-b"
#> [1] "-n-é-"
#> [1] "XaXbX"
#> [1] "-"
#> [1] "|ab| |cd|"
#> [1] "é#é#"

#### grep with names and NA
grep("a", c(k = "a", j = "b"), value = TRUE); grep("a", c(NA, "b"), invert = TRUE); grep(NA, "a"); grepl(NA, "a")
grepl("", "a", fixed = TRUE); grep("1", c(10, 2)); grepl("a", "ba", useBytes = TRUE)
tryCatch(grepl(c("a", "b"), "a"), warning = conditionMessage)
#>   k 
#> "a" 
#> [1] 1 2
#> [1] NA
#> [1] NA
#> [1] TRUE
#> [1] 1
#> [1] TRUE
#> [1] "argument 'pattern' has length > 1 and only the first element will be used"

#### splitting
dput(strsplit(c("a b", NA, ""), " ")); dput(strsplit(c("a b", "a,b"), c(" ", ","))); dput(strsplit("né", NULL))
dput(strsplit("abc", "b*")); dput(strsplit("aBcD", "(?=[A-Z])", perl = TRUE)); dput(strsplit("a||b", "|", fixed = TRUE))
#> list(c("a", "b"), NA_character_, character(0))
#> list(c("a", "b"), c("a", "b"))
#> list(c("n", "é"))
#> list(c("a", "", "c"))
#> list(c("a", "B", "c", "D"))
#> list(c("a", "", "b"))

#### positions
dput(regexpr("a+", c("baac", "x", NA))); dput(regexpr("a", "é a")); dput(regexpr("a", "éa", fixed = TRUE, useBytes = TRUE))
dput(gregexpr("b*", c("abc", NA))); dput(regexec("(a)(x)?(b)", c("écab", "x")))
m <- regexpr("(?<k>a)(b)?", c("ca", "x"), perl = TRUE); attr(m, "capture.start"); attr(m, "capture.length")
#> structure(c(2L, -1L, NA), match.length = c(2L, -1L, NA), index.type = "chars", useBytes = TRUE)
#> structure(3L, match.length = 1L)
#> structure(3L, match.length = 1L, index.type = "bytes", useBytes = TRUE)
#> list(structure(1:3, match.length = c(0L, 1L, 0L), index.type = "chars", useBytes = TRUE), 
#>     structure(NA_integer_, match.length = NA_integer_))
#> list(structure(c(3L, 3L, 0L, 4L), match.length = c(2L, 1L, 0L, 
#> 1L)), structure(-1L, match.length = -1L))
#>       k   
#> [1,]  2  0
#> [2,] -1 -1
#>       k   
#> [1,]  1  0
#> [2,] -1 -1

#### matched text
x <- c(p = "é1b22", q = "c", r = NA); first <- regexpr("[0-9]+", x); all <- gregexpr("[0-9]+", x)
dput(regmatches(x, first)); dput(regmatches(x, all)); dput(regmatches(x, first, invert = TRUE)); dput(regmatches(x, all, invert = NA))
regmatches("k=1 j=2", gregexec("(.)=(.)", "k=1 j=2"))
y <- x; regmatches(y, first) <- "#"; y
y <- "a1b22"; m <- gregexpr("[0-9]+", y); regmatches(y, m) <- lapply(regmatches(y, m), function(n) as.integer(n) * 2); y
#> c(p = "1")
#> list(p = c("1", "22"), q = character(0), r = character(0))
#> list(p = c("é", "b22"), q = "c", r = NA_character_)
#> list(p = c("é", "1", "b", "22", ""), q = "c", r = NA_character_)
#> [[1]]
#>      [,1]  [,2] 
#> [1,] "k=1" "j=2"
#> [2,] "k"   "j"  
#> [3,] "1"   "2"  
#>
#>       p       q       r 
#> "é#b22"     "c"      NA 
#> [1] "a2b44"

#### wildcards
glob2rx(c("a*.t?t", "*.x", "a*", "a(b")); glob2rx("*.x", trim.head = TRUE)
#> [1] "^a.*\\.t.t$" "^.*\\.x$"    "^a"          "^a\\(b$"    
#> [1] "\\.x$"

#### a pattern can skip what one of its branches matches
x <- 'a,"b,c",(d,e),f'
strsplit(x, '"[^"]*"(*SKIP)(*FAIL)|\\(.*?\\)(*SKIP)(*F)|,', perl = TRUE)
gsub('(["])[^"]*\\1(*SKIP)(*F)|(,)', "<\\2>", x, perl = TRUE)
grepl('"[^"]*"(*SKIP)(*F)|,', c('"a,b"', "a,b"), perl = TRUE)
gsub("x*(*SKIP)(*F)|a", "-", "axa", perl = TRUE)
#> [[1]]
#> [1] "a"       "\"b,c\"" "(d,e)"   "f"      
#>
#> [1] "a<,>\"b,c\"<,>(d<,>e)<,>f"
#> [1] FALSE  TRUE
#> [1] "axa"

#### an invalid pattern warns before it fails
tryCatch(grepl("(", "a"), warning = conditionMessage)
suppressWarnings(tryCatch(gsub("[:digit:]", "", "a1", perl = TRUE), error = conditionMessage))
gsub("(a)\\g1|\\cA", "x", "aa\001a", perl = TRUE)
#> [1] "TRE pattern compilation error 'Missing ')''"
#> [1] "invalid regular expression '[:digit:]'"
#> [1] "xxa"
