# Spelling numbers, and other small puzzles.
ones <- c("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
          "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
tens <- c(NA, "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
spell <- function(n) {
  if (n == 0) return(NULL)
  if (n < 20) return(ones[n])
  if (n < 100) return(paste(c(tens[n %/% 10], spell(n %% 10)), collapse = "-"))
  scales <- c(hundred = 100, thousand = 1e3, million = 1e6)
  s <- scales[findInterval(n, scales)]
  paste(c(spell(n %/% s), names(s), spell(n %% s)), collapse = " ")
}
for (n in c(42, 115, 100000, 7654321)) cat(formatC(n, format = "d", big.mark = ",", width = 10), spell(n), "\n")
sum(nchar(gsub("[ -]", "", sapply(1:200, spell))))
ordinal <- function(n) paste0(n, ifelse(n %% 100 %in% 11:13 | !n %% 10 %in% 1:3, "th", c("st", "nd", "rd")[pmax(1, n %% 10)]))
ordinal(c(1:4, 11, 22, 103))
fizz <- sapply(1:15, function(i) switch(1 + (i %% 3 == 0) + 2 * (i %% 5 == 0), i, "Fizz", "Buzz", "FizzBuzz"))
noquote(fizz)
words <- c("listen", "silent", "enlist", "google", "level", "Tinsel", "rotor")
key <- vapply(strsplit(tolower(words), ""), function(l) paste(sort(l), collapse = ""), "")
unname(Filter(function(g) length(g) > 1, split(words, key)))
words[words == sapply(lapply(strsplit(words, NULL), rev), paste, collapse = "")]
hanoi <- function(n, from = "A", to = "C", via = "B") {
  if (n > 0) c(hanoi(n - 1, from, via, to), sprintf("%s->%s", from, to), hanoi(n - 1, via, to, from))
}
cat(hanoi(3), sep = c(", ", ", ", "\n"))
look_and_say <- function(s) with(rle(utf8ToInt(s) - 48), paste(rbind(lengths, values), collapse = ""))
Reduce(function(s, i) look_and_say(s), 1:6, "1", accumulate = TRUE)
doors <- logical(100)
for (i in 1:100) doors[seq(i, 100, i)] <- !doors[seq(i, 100, i)]
which(doors)
balanced <- function(s) { depth <- cumsum(c("(" = 1, ")" = -1)[strsplit(s, "")[[1]]]); all(depth >= 0) && !tail(depth, 1) }
sapply(c("(())", ")(", "(()"), balanced)
collatz <- function(n) { k <- 0L; while (n != 1) { n <- if (n %% 2) 3 * n + 1 else n / 2; k <- k + 1L }; k }
which.max(sapply(1:300, collatz))
#>         42 forty-two 
#>        115 one hundred fifteen 
#>    100,000 one hundred thousand 
#>  7,654,321 seven million six hundred fifty-four thousand three hundred twenty-one 
#> [1] 2718
#> [1] "1st"   "2nd"   "3rd"   "4th"   "11th"  "22nd"  "103rd"
#>  [1] 1        2        Fizz     4        Buzz     Fizz     7        8       
#>  [9] Fizz     Buzz     11       Fizz     13       14       FizzBuzz
#> [[1]]
#> [1] "listen" "silent" "enlist" "Tinsel"
#>
#> [1] "level" "rotor"
#> A->C, A->B, C->B
#> A->C, B->A, B->C
#> A->C
#> [1] "1"        "11"       "21"       "1211"     "111221"   "312211"   "13112221"
#>  [1]   1   4   9  16  25  36  49  64  81 100
#>  (())    )(   (() 
#>  TRUE FALSE FALSE 
#> [1] 231
