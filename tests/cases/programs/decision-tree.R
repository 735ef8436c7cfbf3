# Grows a decision tree by information gain, and compares it with naive Bayes.
tennis <- data.frame(
  outlook = c("sun", "sun", "cloud", "rain", "rain", "rain", "cloud", "sun", "sun", "rain", "sun", "cloud", "cloud", "rain"),
  humidity = c("high", "high", "high", "high", "normal", "normal", "normal", "high", "normal", "normal", "normal", "high", "normal", "high"),
  windy = c(F, T, F, F, F, T, T, F, F, F, T, T, F, T),
  play = c("no", "no", "yes", "yes", "yes", "no", "yes", "no", "yes", "yes", "yes", "yes", "yes", "no"), stringsAsFactors = T)
entropy <- function(y) { p <- prop.table(table(y)); -sum(p[p > 0] * log2(p[p > 0])) }
gain <- function(x, y) entropy(y) - sum(table(x) / length(x) * tapply(y, x, entropy), na.rm = TRUE)
sort(sapply(tennis[-4], gain, y = tennis$play))
grow <- function(d) {
  if (length(unique(d[, ncol(d)])) == 1 || ncol(d) == 1) return(names(which.max(table(d$play))))
  best <- names(which.max(sapply(d[, -ncol(d), drop = FALSE], gain, d$play)))
  list(on = best, branches = lapply(split(d[setdiff(names(d), best)], d[[best]], drop = TRUE), grow))
}
tree <- grow(tennis)
str(tree)
classify <- function(node, row) if (is.character(node)) node else classify(node$branches[[as.character(row[[node$on]])]], row)
fitted <- vapply(seq_len(nrow(tennis)), function(i) classify(tree, tennis[i, ]), "")
table(fitted, tennis$play)
conditional <- lapply(tennis[1:3], function(x) prop.table(table(tennis$play, x) + 1, 1))
conditional$outlook
new <- expand.grid(lapply(tennis[1:3], unique))
scores <- t(apply(new, 1, function(r) table(tennis$play) * Reduce(`*`, Map(function(t, v) t[, trimws(v)], conditional, r))))
head(cbind(new, round(scores / rowSums(scores), 2)))
folds <- cut(seq(1, nrow(tennis)), breaks = 3, labels = FALSE)
sapply(1:3, function(k) dim(tennis[folds != k, ]))
set.seed(3)
tennis[sample(nrow(tennis), 5, replace = TRUE), ]
#>      windy   humidity    outlook 
#> 0.04812703 0.15183550 0.24674982 
#> List of 2
#>  $ on      : chr "outlook"
#>  $ branches:List of 3
#>   ..$ cloud: chr "yes"
#>   ..$ rain :List of 2
#>   .. ..$ on      : chr "windy"
#>   .. ..$ branches:List of 2
#>   .. .. ..$ FALSE: chr "yes"
#>   .. .. ..$ TRUE : chr "no"
#>   ..$ sun  :List of 2
#>   .. ..$ on      : chr "humidity"
#>   .. ..$ branches:List of 2
#>   .. .. ..$ high  : chr "no"
#>   .. .. ..$ normal: chr "yes"
#>       
#> fitted no yes
#>    no   5   0
#>    yes  0   9
#>      x
#>           cloud      rain       sun
#>   no  0.1250000 0.3750000 0.5000000
#>   yes 0.4166667 0.3333333 0.2500000
#>   outlook humidity windy   no  yes
#> 1     sun     high FALSE 0.60 0.40
#> 2   cloud     high FALSE 0.18 0.82
#> 3    rain     high FALSE 0.45 0.55
#> 4     sun   normal FALSE 0.25 0.75
#> 5   cloud   normal FALSE 0.05 0.95
#> 6    rain   normal FALSE 0.16 0.84
#>      [,1] [,2] [,3]
#> [1,]    9   10    9
#> [2,]    4    4    4
#>    outlook humidity windy play
#> 5     rain   normal FALSE  yes
#> 10    rain   normal FALSE  yes
#> 12   cloud     high  TRUE  yes
#> 7    cloud   normal  TRUE  yes
#> 4     rain     high FALSE  yes
