# Counts words and word pairs in a few documents, and scores them by tf-idf.
docs <- c(one = "the cat sat on the mat and the cat slept", two = "the dog chased the cat", three = "a dog and a fox met on the road")
tokens <- stack(strsplit(docs, " "))
names(tokens) <- c("word", "doc")
freq <- as.data.frame(table(word = tokens$word), responseName = "n", stringsAsFactors = FALSE)
freq <- freq[order(-freq$n, freq$word), ]
head(freq, 5)
data.frame(sort(table(tokens$word), decreasing = TRUE)[1:3])
tf <- subset(as.data.frame(table(tokens)), Freq > 0)
tf$df <- ave(tf$Freq, tf$word, FUN = length)
tf <- within(tf, tfidf <- Freq / ave(Freq, doc, FUN = sum) * log(nlevels(doc) / df))
top <- by(tf, tf["doc"], function(d) head(d[order(-d$tfidf), c("word", "tfidf")], 2))
top
bigrams <- data.frame(first = head(tokens$word, -1), second = tail(tokens$word, -1), same = diff(as.integer(tokens$doc)) == 0)
bigrams <- aggregate(same ~ first + second, bigrams, sum, subset = same)
bigrams[bigrams$same > 1 | bigrams$first == "a", ]
lexicon <- data.frame(word = c("slept", "chased", "met"), score = c(1, -2, 1))
aggregate(score ~ doc, merge(tokens, lexicon), sum)
tokens[!(tokens$word %in% c("the", "a", "and", "on")), ] |> transform(len = nchar(word)) |> subset(len > 3) |> unique()
with(freq, cat(sprintf("%-6s %s\n", word, strrep("*", n))[1:3], sep = ""))
strcapture("([a-z]+)=([0-9]+)", c("cat=3", "dog=2"), data.frame(word = character(), n = integer()))
#>    word n
#> 13  the 6
#> 3   cat 3
#> 1     a 2
#> 2   and 2
#> 5   dog 2
#>   Var1 Freq
#> 1  the    6
#> 2  cat    3
#> 3    a    2
#> doc: one
#>    word     tfidf
#> 7   mat 0.1098612
#> 11  sat 0.1098612
#> ------------------------------------------------------------ 
#> doc: two
#>      word      tfidf
#> 17 chased 0.21972246
#> 16    cat 0.08109302
#> ------------------------------------------------------------ 
#> doc: three
#>    word     tfidf
#> 27    a 0.2441361
#> 32  fox 0.1220680
#>    first second same
#> 4    the    cat    3
#> 6      a    dog    1
#> 8      a    fox    1
#> 18    on    the    2
#>     doc score
#> 1   one     1
#> 2   two    -2
#> 3 three     1
#>      word   doc len
#> 10  slept   one   5
#> 13 chased   two   6
#> 24   road three   4
#> the    ******
#> cat    ***
#> a      **
#>   word n
#> 1  cat 3
#> 2  dog 2
