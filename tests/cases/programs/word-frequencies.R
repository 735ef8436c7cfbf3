# A word count with a concordance.
text <- c("The river rose in the night, and by morning the lower field was gone.",
          "Nobody in the village had seen the water so high; the mill-wheel stopped.",
          "By noon the miller's daughter had counted 14 sheep, 3 carts and one boat.",
          "\"The river gives,\" said the miller, \"and the river takes.\"")
words <- unlist(strsplit(tolower(text), "[^a-z']+"))
words <- words[nzchar(words)]
stop_words <- c("the", "and", "in", "by", "so", "was", "had")
freq <- sort(table(words[!words %in% stop_words]), decreasing = TRUE)
print(head(freq, 6))
cat("Type/token ratio:", round(length(unique(words)) / length(words), 3), "\n")
len <- nchar(words)
print(summary(len))
print(table(cut(len, c(0, 3, 5, Inf), labels = c("short", "medium", "long"))))
bigrams <- paste(head(words, -1), tail(words, -1))
tb <- table(bigrams)
print(tb[tb > 1])
kwic <- function(key, width = 15) {
  for (i in grep(key, text, ignore.case = TRUE)) {
    for (p in gregexpr(key, text[i], ignore.case = TRUE)[[1]]) {
      left <- substr(text[i], max(1, p - width), p - 1)
      right <- substring(text[i], p + nchar(key), p + nchar(key) + width)
      cat(formatC(left, width = width), "[", key, "]", format(right, width = width + 1), "|\n", sep = "")
    }
  }
}
kwic("river")
numbers <- as.numeric(unlist(regmatches(text, gregexpr("[[:digit:]]+", text))))
cat("Numbers:", numbers, "\n")
cat(tools::toTitleCase("the miller and the river"), "\n")
writeLines(strwrap(paste(text, collapse = " "), width = 50, indent = 2, prefix = "> "))
letters_used <- table(factor(unlist(strsplit(words, "")), levels = letters))
print(round(100 * prop.table(letters_used), 1))
cat("Unused:", names(which(letters_used == 0)), "\n")
print(adist("miller", c("mill", "killer", "river")))
print(agrep("vilage", words, value = TRUE))
print(abbreviate(c("village", "daughter", "morning"), 4))
print(tapply(len, substr(words, 1, 1), max))
print(rev(sprintf("%-10s%s", names(freq)[1:3], strrep("*", freq[1:3]))))
#>
#>    river     boat    carts  counted daughter    field 
#>        3        1        1        1        1        1 
#> Type/token ratio: 0.68 
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>    2.00    3.00    4.00    4.18    5.00    8.00 
#>
#>  short medium   long 
#>     22     20      8 
#> bigrams
#>    in the the river 
#>         2         3 
#>            The [river] rose in the nig|
#>           "The [river] gives," said th|
#> ller, "and the [river] takes."        |
#> Numbers: 14 3 
#> The Miller and the River 
#> >   The river rose in the night, and by morning
#> > the lower field was gone. Nobody in the village
#> > had seen the water so high; the mill-wheel
#> > stopped. By noon the miller's daughter had
#> > counted 14 sheep, 3 carts and one boat. "The
#> > river gives," said the miller, "and the river
#> > takes."
#>
#>    a    b    c    d    e    f    g    h    i    j    k    l    m    n    o    p 
#>  6.2  1.9  1.0  5.3 15.9  0.5  3.4  8.7  7.2  0.0  0.5  5.3  1.9  7.2  6.2  1.4 
#>    q    r    s    t    u    v    w    x    y    z 
#>  0.0  6.7  5.3  8.7  1.0  2.4  1.9  0.0  1.4  0.0 
#> Unused: j q x z 
#>      [,1] [,2] [,3]
#> [1,]    2    1    3
#> [1] "village"
#>  village daughter  morning 
#>   "vllg"   "dght"   "mrnn" 
#> a b c d f g h i l m n o r s t v w 
#> 3 4 7 8 5 5 4 2 5 8 6 3 5 7 5 7 5 
#> [1] "carts     *"   "boat      *"   "river     ***"
