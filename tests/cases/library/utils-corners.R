#### str of code and of classed values
str(terms(y ~ x))
str(quote({ a; b }))
str(expression(a, b, c, d))
str(pairlist(a = 1))
str(numeric_version("1.2"))
str(as.roman(1:3))
str(rep(TRUE, 9), vec.len = 1)
str(list(x = 0.5), formatNum = function(x, ...) sprintf("%.0f%%", 100 * x))
#> Classes 'terms', 'formula'  language y ~ x
#>   ..- attr(*, "variables")= language list(y, x)
#>   ..- attr(*, "factors")= int [1:2, 1] 0 1
#>   .. ..- attr(*, "dimnames")=List of 2
#>   .. .. ..$ : chr [1:2] "y" "x"
#>   .. .. ..$ : chr "x"
#>   ..- attr(*, "term.labels")= chr "x"
#>   ..- attr(*, "order")= int 1
#>   ..- attr(*, "intercept")= int 1
#>   ..- attr(*, "response")= int 1
#>   ..- attr(*, ".Environment")=<environment: R_GlobalEnv> 
#>  language {  a; b }
#>   expression(a, b, c) ...
#> Dotted pair list of 1
#>  $ a: num 1
#> Class 'numeric_version'  hidden list of 1
#>  $ : int [1:2] 1 2
#>  'roman' int [1:3] I   II  III
#>  logi [1:9] TRUE ...
#> List of 1
#>  $ x: num 50%

#### Arithmetic on Roman numerals
x <- as.roman(c(4L, 20L))
x + "V"
x * 300
range(x)
rep(x, 2)
#> [1] IX  XXV
#> [1] MCC  <NA>
#> [1] IV XX
#> [1] IV XX IV XX

#### The closures of a progress bar
bar <- txtProgressBar(0, 4, width = 4)
bar$up(2)
bar$kill()
bar$getVal()
#> ==
#> [1] 2

#### The edits behind a distance
distances <- adist(c("kitten", "ab"), c("sitting", "ba"), counts = TRUE)
attr(distances, "trafos")
attr(distances, "counts")[1, 1, ]
#>      [,1]      [,2]    
#> [1,] "SMMMSMI" "SSDDDD"
#> [2,] "SSIIIII" "DMI"   
#> ins del sub 
#>   1   0   2 

#### Bounds on each kind of edit
words <- c("lazy", "lay", "lxxy", "ly", "lassy")
agrep("lasy", words, max.distance = list(sub = 0))
agrep("lasy", words, max.distance = list(all = 2, del = 0, ins = 0))
agrep("lasy", words, max.distance = list(cost = 0.1), costs = list(sub = 2, del = 3))
#> [1] 2 5
#> [1] 1 3 5
#> [1] 1 5

#### Lists of items
writeLines(formatUL(c("short", strrep("word ", 8)), label = "--", offset = 2, width = 20))
writeLines(formatOL(c("a", "b"), type = "i", start = 3))
#>   -- short
#>   -- word word word
#>      word word word
#>      word word
#> iii. a
#>  iv. b
