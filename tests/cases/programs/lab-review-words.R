# A base R analysis in the style of a course lab: review words.
reviews <- data.frame(stars = c(5, 1, 4, 2, 5),
  text = c("Great phone, great battery!", "Battery died; awful.", "Good value and a good screen",
           "The screen cracked in 2 days", "Great screen & GREAT price"), stringsAsFactors = FALSE)
words <- strsplit(tolower(gsub("[[:punct:][:digit:]]", "", reviews$text)), "\\s+")
long <- data.frame(doc = rep(seq_along(words), lengths(words)), word = unlist(words))
long <- subset(long, !word %in% c("a", "and", "the", "in"))
freq <- as.data.frame(table(word = long$word), responseName = "n", stringsAsFactors = FALSE)
head(freq[with(freq, order(-n, word)), ])
dtm <- unclass(table(long))
dtm[, colSums(dtm) > 1]
round(as.dist(1 - cor(t(dtm))), 2)
noquote(sprintf("%d: %s", reviews$stars, strtrim(reviews$text, 12)))
agrep("batery", freq$word, value = TRUE)
abbreviate(freq$word[1:4], 4)
writeLines(strwrap(toString(sQuote(freq$word, FALSE)), 40, prefix = "> "))
format(reviews, justify = "left")
#>       word n
#> 7    great 4
#> 10  screen 3
#> 2  battery 2
#> 6     good 2
#> 1    awful 1
#> 3  cracked 1
#>    word
#> doc battery good great screen
#>   1       1    0     2      0
#>   2       1    0     0      0
#>   3       0    2     0      1
#>   4       0    0     0      1
#>   5       0    0     2      1
#>      1    2    3    4
#> 2 1.03               
#> 3 1.32 1.35          
#> 4 1.35 1.38 1.03     
#> 5 0.44 1.35 1.10 1.03
#> [1] 5: Great phone, 1: Battery died 4: Good value a 2: The screen c
#> [5] 5: Great screen
#> [1] "battery"
#>   awful battery cracked    days 
#>  "awfl"  "bttr"  "crck"  "days" 
#> > 'awful', 'battery', 'cracked',
#> > 'days', 'died', 'good', 'great',
#> > 'phone', 'price', 'screen', 'value'
#>   stars                         text
#> 1     5 Great phone, great battery! 
#> 2     1 Battery died; awful.        
#> 3     4 Good value and a good screen
#> 4     2 The screen cracked in 2 days
#> 5     5 Great screen & GREAT price  

