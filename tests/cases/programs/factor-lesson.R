# A lesson on factors, with the usual traps.
size <- factor(c("small", "large", "medium", "small", NA, "large"), levels = c("small", "medium", "large", "huge"))
size; as.integer(size); nlevels(size); summary(size)
table(size, useNA = "always"); table(droplevels(size)); table(size, exclude = c("huge", NA))
f <- factor(c(10, 5, 20, 5))
as.numeric(f); as.numeric(levels(f))[f]; mean(as.numeric(as.character(f)))
levels(size)[levels(size) == "huge"] <- "large"
size
levels(size) <- c(levels(size), "unknown"); size[is.na(size)] <- "unknown"; size
factor(size, levels = rev(levels(size)))
factor(size, levels = names(sort(table(size), decreasing = TRUE)))
addNA(factor(c("a", NA))); is.na(size) <- 2; size
ifelse(size == "small", "s", size); ifelse(size == "small", "s", as.character(size))
c(as.character(size), "x"); unlist(list(f, size)); append(f, f)
o <- factor(c("lo", "hi", "mid", "hi"), c("lo", "mid", "hi"), ordered = TRUE)
o[o > "lo"]; range(o); rev(levels(o)); quantile(o, .5, type = 1); order(o); rank(o); as.integer(max(o))
str(o); dput(o); unclass(o); attributes(f); is.numeric(f); nchar(levels(o))
gl(2, 3, labels = c("ctl", "trt")):gl(3, 1, 6)
cut(c(1, 50, 100), breaks = seq(0, 100, 25), include.lowest = TRUE)
table(cut(faithful$waiting, pretty(faithful$waiting), right = FALSE))
findInterval(c(3, 7), c(0, 5)); tabulate(f); split(1:4, f); by(1:4, f, sum)
sapply(levels(o), function(l) sum(o == l))
for (l in o) print(l)
switch(as.character(o[2]), lo = "L", hi = "H")
c(lo = 1, mid = 2, hi = 3)[as.character(o)]
d <- data.frame(o, f, s = c("b", "a", "c", "a"), stringsAsFactors = TRUE)
sapply(d, levels); sapply(d, class); data.matrix(d); d[order(d$s, -xtfrm(d$o)), ]
tryCatch(f + 1, warning = function(w) conditionMessage(w))
match("hi", o); which(o == "hi"); setdiff(levels(size), size); duplicated(o); toupper(o); rle(as.integer(o))$lengths
#> [1] small  large  medium small  <NA>   large 
#> Levels: small medium large huge
#> [1]  1  3  2  1 NA  3
#> [1] 4
#>  small medium  large   huge   NA's 
#>      2      1      2      0      1 
#> size
#>  small medium  large   huge   <NA> 
#>      2      1      2      0      1 
#>
#>  small medium  large 
#>      2      1      2 
#> size
#>  small medium  large 
#>      2      1      2 
#> [1] 2 1 3 1
#> [1] 10  5 20  5
#> [1] 10
#> [1] small  large  medium small  <NA>   large 
#> Levels: small medium large
#> [1] small   large   medium  small   unknown large  
#> Levels: small medium large unknown
#> [1] small   large   medium  small   unknown large  
#> Levels: unknown large medium small
#> [1] small   large   medium  small   unknown large  
#> Levels: small large medium unknown
#> [1] a    <NA>
#> Levels: a <NA>
#> [1] small   <NA>    medium  small   unknown large  
#> Levels: small medium large unknown
#> [1] "s" NA  "2" "s" "4" "3"
#> [1] "s"       NA        "medium"  "s"       "unknown" "large"  
#> [1] "small"   NA        "medium"  "small"   "unknown" "large"   "x"      
#>  [1] 10      5       20      5       small   <NA>    medium  small   unknown
#> [10] large  
#> Levels: 5 10 20 small medium large unknown
#> [1] 10 5  20 5  10 5  20 5 
#> Levels: 5 10 20
#> [1] hi  mid hi 
#> Levels: lo < mid < hi
#> [1] lo hi
#> Levels: lo < mid < hi
#> [1] "hi"  "mid" "lo" 
#> 50% 
#> mid 
#> Levels: lo < mid < hi
#> [1] 1 3 2 4
#> [1] 1.0 3.5 2.0 3.5
#> [1] 3
#>  Ord.factor w/ 3 levels "lo"<"mid"<"hi": 1 3 2 3
#> structure(c(1L, 3L, 2L, 3L), levels = c("lo", "mid", "hi"), class = c("ordered", 
#> "factor"))
#> [1] 1 3 2 3
#> attr(,"levels")
#> [1] "lo"  "mid" "hi" 
#> $levels
#> [1] "5"  "10" "20"
#>
#> $class
#> [1] "factor"
#>
#> [1] FALSE
#> [1] 2 3 2
#> [1] ctl:1 ctl:2 ctl:3 trt:1 trt:2 trt:3
#> Levels: ctl:1 ctl:2 ctl:3 trt:1 trt:2 trt:3
#> [1] [0,25]   (25,50]  (75,100]
#> Levels: [0,25] (25,50] (50,75] (75,100]
#>
#>  [40,50)  [50,60)  [60,70)  [70,80)  [80,90) [90,100) 
#>       21       56       26       77       80       12 
#> [1] 1 2
#> [1] 2 1 1
#> $`5`
#> [1] 2 4
#>
#> $`10`
#> [1] 1
#>
#> $`20`
#> [1] 3
#>
#> f: 5
#> [1] 6
#> ------------------------------------------------------------ 
#> f: 10
#> [1] 1
#> ------------------------------------------------------------ 
#> f: 20
#> [1] 3
#>  lo mid  hi 
#>   1   1   2 
#> [1] "lo"
#> [1] "hi"
#> [1] "mid"
#> [1] "hi"
#> [1] "H"
#>  lo  hi mid  hi 
#>   1   3   2   3 
#>      o     f    s  
#> [1,] "lo"  "5"  "a"
#> [2,] "mid" "10" "b"
#> [3,] "hi"  "20" "c"
#> $o
#> [1] "ordered" "factor" 
#>
#> $f
#> [1] "factor"
#>
#> $s
#> [1] "factor"
#>
#>      o f s
#> [1,] 1 2 2
#> [2,] 3 1 1
#> [3,] 2 3 3
#> [4,] 3 1 1
#>     o  f s
#> 2  hi  5 a
#> 4  hi  5 a
#> 1  lo 10 b
#> 3 mid 20 c
#> [1] "‘+’ not meaningful for factors"
#> [1] 2
#> [1] 2 4
#> character(0)
#> [1] FALSE FALSE FALSE  TRUE
#> [1] "LO"  "HI"  "MID" "HI" 
#> [1] 1 1 1 1
