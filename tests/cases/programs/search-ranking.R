# Tf-idf, cosine similarity and naive Bayes.
docs <- c(d1 = "Cheap flights and cheap hotels", d2 = "Meeting moved to Friday; agenda attached",
          d3 = "WIN a cheap holiday now!!!", d4 = "Friday's agenda: budget, hotels, hiring", d5 = "Now hiring: win big")
spam <- c(TRUE, FALSE, TRUE, FALSE, TRUE)
tokenise <- function(s) {
  w <- scan(text = gsub("[^[:alpha:] ]", " ", tolower(s)), what = character(), quiet = TRUE)
  sub("(ing|s)$", "", w[nchar(w) > 2])
}
tokens <- lapply(docs, tokenise)
str(tokens[1:2])
tf <- unclass(table(doc = rep(names(tokens), lengths(tokens)), term = unlist(tokens)))
tf[, colSums(tf) > 1]
idf <- log(nrow(tf) / colSums(tf > 0))
W <- t(t(tf) * idf); W <- W / sqrt(rowSums(W^2))
round(tcrossprod(W), 2)
search_for <- function(query, top = 2) {
  q <- colnames(W) %in% tokenise(query)
  head(sort(drop(W %*% q), decreasing = TRUE), top)
}
search_for("cheap hotel")
likelihood <- prop.table(rowsum(tf, spam) + 1, 1)
classify <- function(text) {
  w <- intersect(tokenise(text), colnames(tf))
  lp <- log(c(table(spam))) + rowSums(log(likelihood[, w, drop = FALSE]))
  exp(lp - max(lp) - log(sum(exp(lp - max(lp)))))[["TRUE"]]
}
sapply(c("win cheap flights", "budget meeting Friday"), classify)
index <- apply(tf > 0, 2, function(has) rownames(tf)[has])
index[c("cheap", "win")]
stack_of <- sort(vapply(index, length, 1L), decreasing = TRUE)
names(stack_of)[1:5]
mapply(function(a, b) length(intersect(a, b)) / length(union(a, b)), tokens[-5], tokens[-1])
#> List of 2
#>  $ d1: chr [1:5] "cheap" "flight" "and" "cheap" ...
#>  $ d2: chr [1:5] "meet" "moved" "friday" "agenda" ...
#>     term
#> doc  agenda cheap friday hir hotel now win
#>   d1      0     2      0   0     1   0   0
#>   d2      1     0      1   0     0   0   0
#>   d3      0     1      0   0     0   1   1
#>   d4      1     0      1   1     1   0   0
#>   d5      0     0      0   1     0   1   1
#>     doc
#> doc    d1   d2   d3   d4   d5
#>   d1 1.00 0.00 0.24 0.11 0.00
#>   d2 0.00 1.00 0.00 0.22 0.00
#>   d3 0.24 0.00 1.00 0.00 0.33
#>   d4 0.11 0.22 0.00 1.00 0.15
#>   d5 0.00 0.00 0.33 0.15 1.00
#>        d1        d3 
#> 0.8976092 0.4053806 
#>     win cheap flights budget meeting Friday 
#>            0.96244003            0.08170319 
#> $cheap
#> [1] "d1" "d3"
#>
#> $win
#> [1] "d3" "d5"
#>
#> [1] "agenda" "cheap"  "friday" "hir"    "hotel" 
#>    d1    d2    d3    d4 
#> 0.000 0.000 0.000 0.125 
