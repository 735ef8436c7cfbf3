#### data frame recycles and names columns
x <- 1:2
data.frame(x, x * 2, k = "c", `a b` = 0); data.frame(`a b` = 1, check.names = FALSE); data.frame(v = c(p = 1, q = 2))
#>   x x...2 k a.b
#> 1 1     2 c   0
#> 2 2     4 c   0
#>   a b
#> 1   1
#>   v
#> p 1
#> q 2

#### empty data frames
data.frame(); d <- data.frame(a = numeric(0), b = character(0))
d; dim(d); str(d)
#> data frame with 0 columns and 0 rows
#> [1] a b
#> <0 rows> (or 0-length row.names)
#> [1] 0 2
#> 'data.frame':	0 obs. of  2 variables:
#>  $ a: num 
#>  $ b: chr 

#### print options for data frames
d <- data.frame(k = c("a", "bbb"), v = c(pi, 1234.5678), p = c(1e-8, 0.5))
print(d, row.names = FALSE); print(d, digits = 3); print(d, right = FALSE); format(d, nsmall = 2)
#>    k           v     p
#>    a    3.141593 1e-08
#>  bbb 1234.567800 5e-01
#>     k       v     p
#> 1   a    3.14 1e-08
#> 2 bbb 1234.57 5e-01
#>   k   v           p    
#> 1 a      3.141593 1e-08
#> 2 bbb 1234.567800 5e-01
#>     k           v     p
#> 1   a    3.141593 1e-08
#> 2 bbb 1234.567800 5e-01

#### wide data frames wrap
d <- as.data.frame(matrix(1:24 * 1000.125, 2))
d
#>         V1       V2       V3       V4        V5       V6       V7       V8
#> 1 1000.125 3000.375 5000.625 7000.875  9001.125 11001.38 13001.62 15001.88
#> 2 2000.250 4000.500 6000.750 8001.000 10001.250 12001.50 14001.75 16002.00
#>         V9      V10      V11      V12
#> 1 17002.12 19002.38 21002.62 23002.88
#> 2 18002.25 20002.50 22002.75 24003.00

#### dimensions and names
d <- data.frame(a = 1:2, b = c("x", "y"), stringsAsFactors = TRUE)
dim(d); length(d); rownames(d); sapply(d, class); names(d)[2] <- "z"; rownames(d) <- c("p", "q"); d
#> [1] 2 2
#> [1] 2
#> [1] "1" "2"
#>         a         b 
#> "integer"  "factor" 
#>   a z
#> p 1 x
#> q 2 y

#### missing row selections give NA rows
d <- data.frame(a = c(1, NA, 3), b = c("x", "y", "z"))
d[d$a > 1, ]; d[which(d$a > 1), ]; d[5, ]
#>     a    b
#> NA NA <NA>
#> 3   3    z
#>   a b
#> 3 3 z
#>     a    b
#> NA NA <NA>

#### row names index and reset
d <- data.frame(v = 1:3, w = 4:6, row.names = c("p", "q", "r"))
d["q", ]; d[c("r", "p"), "w"]; unlist(d["p", ]); rownames(d) <- NULL; d
#>   v w
#> q 2 5
#> [1] 6 4
#> v w 
#> 1 4 
#>   v w
#> 1 1 4
#> 2 2 5
#> 3 3 6

#### an undefined column is an error
d <- data.frame(a = 1); print(d)
d[, "b"]
#>   a
#> 1 1
#! exit 1

#### adding and removing columns
d <- data.frame(a = 1:3); d$b <- d$a * 2; d[["c"]] <- "k"; d[, "e"] <- c(TRUE, FALSE, NA); d$a <- NULL
d
d$f <- 1:2
#>   b c     e
#> 1 2 k  TRUE
#> 2 4 k FALSE
#> 3 6 k    NA
#! exit 1

#### assigning cells and rows
d <- data.frame(a = 1:3, b = c("x", "y", "z"))
d[2, "a"] <- 2.5; d$b[d$a > 2] <- "big"; d[nrow(d) + 1, ] <- list(9, "new"); d
#>     a   b
#> 1 1.0   x
#> 2 2.5 big
#> 3 3.0 big
#> 4 9.0 new

#### replacing columns with lapply
d <- data.frame(k = c("a", "b"), x = c(1.234, 5.678), y = c(9.87, 6.54))
num <- sapply(d, is.numeric); d[num] <- lapply(d[num], round, 1); d
d[] <- lapply(d, as.character); str(d)
#>   k   x   y
#> 1 a 1.2 9.9
#> 2 b 5.7 6.5
#> 'data.frame':	2 obs. of  3 variables:
#>  $ k: chr  "a" "b"
#>  $ x: chr  "1.2" "5.7"
#>  $ y: chr  "9.9" "6.5"

#### subset rows and columns
d <- data.frame(a = c(1, NA, 3, 4), b = letters[1:4], c = 4:1)
subset(d, a > 1); subset(d, a > 1 & c < 2, select = c(b, c)); subset(d, select = -b); subset(d, c == 4, a:b)
#>   a b c
#> 3 3 c 2
#> 4 4 d 1
#>   b c
#> 4 d 1
#>    a c
#> 1  1 4
#> 2 NA 3
#> 3  3 2
#> 4  4 1
#>   a b
#> 1 1 a

#### transform with and within
d <- data.frame(a = 1:2, b = c(10, 20))
transform(d, a = -a, s = a + b); with(d, sum(a * b)); within(d, { p <- a * b; q <- p + 1 })
#>    a  b  s
#> 1 -1 10 11
#> 2 -2 20 22
#> [1] 50
#>   a  b  q  p
#> 1 1 10 11 10
#> 2 2 20 41 40

#### ordering rows
d <- data.frame(g = c("b", "a", "b", "a"), v = c(1, 2, 3, NA))
d[order(d$g, -d$v), ]; d[do.call(order, d), ]
#>   g  v
#> 2 a  2
#> 4 a NA
#> 3 b  3
#> 1 b  1
#>   g  v
#> 2 a  2
#> 4 a NA
#> 1 b  1
#> 3 b  3

#### head and tail of a data frame
d <- data.frame(i = 1:10, s = (1:10)^2)
head(d, 3); tail(d, 2); head(d, -8)
#>   i s
#> 1 1 1
#> 2 2 4
#> 3 3 9
#>     i   s
#> 9   9  81
#> 10 10 100
#>   i s
#> 1 1 1
#> 2 2 4

#### complete cases
d <- data.frame(a = c(1, NA, 3), b = c("x", "y", NA))
complete.cases(d); na.omit(d)
#> [1]  TRUE FALSE FALSE
#>   a b
#> 1 1 x

#### duplicate rows
d <- data.frame(a = c(1, 1, 2, 1), b = c("x", "x", "y", "z"))
duplicated(d); unique(d); d[!duplicated(d$a), ]
#> [1] FALSE  TRUE FALSE FALSE
#>   a b
#> 1 1 x
#> 3 2 y
#> 4 1 z
#>   a b
#> 1 1 x
#> 3 2 y

#### merge keeps matching keys
x <- data.frame(id = c(3, 1, 2), a = c("c", "a", "b")); y <- data.frame(id = c(2, 3, 3, 4), b = 1:4)
merge(x, y)
#>   id a b
#> 1  2 b 1
#> 2  3 c 2
#> 3  3 c 3

#### merge outer joins
x <- data.frame(id = 1:2, a = c("p", "q")); y <- data.frame(id = 2:3, b = c(0.5, 1.5))
merge(x, y, by = "id", all.x = TRUE); merge(x, y, all.y = TRUE); merge(x, y, all = TRUE)
#>   id a   b
#> 1  1 p  NA
#> 2  2 q 0.5
#>   id    a   b
#> 1  2    q 0.5
#> 2  3 <NA> 1.5
#>   id    a   b
#> 1  1    p  NA
#> 2  2    q 0.5
#> 3  3 <NA> 1.5

#### merge with differing keys and suffixes
x <- data.frame(k = c("a", "b"), v = 1:2); y <- data.frame(key = c("b", "a"), v = 3:4)
merge(x, y, by.x = "k", by.y = "key"); merge(x, y, by.x = "k", by.y = "key", suffixes = c("_old", "_new"))
#>   k v.x v.y
#> 1 a   1   4
#> 2 b   2   3
#>   k v_old v_new
#> 1 a     1     4
#> 2 b     2     3

#### aggregate by formula
d <- data.frame(g = c("b", "a", "b", "a"), h = c(1, 1, 2, 1), x = c(1, 2, 3, 5), y = c(10, 20, 30, NA))
aggregate(x ~ g, d, mean); aggregate(x ~ g + h, data = d, FUN = sum); aggregate(cbind(x, y) ~ g, d, sum); aggregate(. ~ g, d, max)
#>   g   x
#> 1 a 3.5
#> 2 b 2.0
#>   g h x
#> 1 a 1 7
#> 2 b 1 1
#> 3 b 2 3
#>   g x  y
#> 1 a 2 20
#> 2 b 4 40
#>   g h x  y
#> 1 a 1 2 20
#> 2 b 2 3 30

#### cbind adds columns
d <- data.frame(a = 1:2)
cbind(d, b = c("x", "y"), k = 0); cbind(d, matrix(1:4, 2, dimnames = list(NULL, c("p", "q"))))
#>   a b k
#> 1 1 x 0
#> 2 2 y 0
#>   a p q
#> 1 1 1 3
#> 2 2 2 4

#### split apply and combine
d <- data.frame(g = c("b", "a", "b"), v = c(1, 2, 4)); s <- split(d, d$g); s
do.call(rbind, lapply(s, function(p) data.frame(n = nrow(p), total = sum(p$v)))); do.call(rbind, s)
#> $a
#>   g v
#> 2 a 2
#>
#> $b
#>   g v
#> 1 b 1
#> 3 b 4
#>
#>   n total
#> a 1     2
#> b 2     5
#>     g v
#> a   a 2
#> b.1 b 1
#> b.3 b 4

#### summary of a data frame
d <- data.frame(x = c(1.5, 2, NA, 10), n = 1:4, f = factor(c("a", "b", "a", "a")), s = letters[1:4])
summary(d)
#>        x               n        f          s            
#>  Min.   : 1.50   Min.   :1.00   a:3   Length:4          
#>  1st Qu.: 1.75   1st Qu.:1.75   b:1   Class :character  
#>  Median : 2.00   Median :2.50         Mode  :character  
#>  Mean   : 4.50   Mean   :2.50                           
#>  3rd Qu.: 6.00   3rd Qu.:3.25                           
#>  Max.   :10.00   Max.   :4.00                           
#>  NA's   :1                                              

#### data frames and matrices convert
d <- data.frame(a = 1:2, b = c(0.5, 10))
as.matrix(d); t(d); as.matrix(cbind(d, s = "x")); as.data.frame(list(p = 1:2, q = "z"))
#>      a    b
#> [1,] 1  0.5
#> [2,] 2 10.0
#>   [,1] [,2]
#> a  1.0    2
#> b  0.5   10
#>      a   b      s  
#> [1,] "1" " 0.5" "x"
#> [2,] "2" "10.0" "x"
#>   p q
#> 1 1 z
#> 2 2 z

#### arithmetic on numeric data frames
d <- data.frame(a = c(1, 2, 4), b = c(10, 30, 20))
d * 2; round(d / 3, 1); colMeans(d); rowSums(d); apply(d, 1, max); cor(d)
#>   a  b
#> 1 2 20
#> 2 4 60
#> 3 8 40
#>     a    b
#> 1 0.3  3.3
#> 2 0.7 10.0
#> 3 1.3  6.7
#>         a         b 
#>  2.333333 20.000000 
#> [1] 11 32 24
#> [1] 10 30 20
#>           a         b
#> a 1.0000000 0.3273268
#> b 0.3273268 1.0000000

#### stack and reshape
stack(list(a = 1:2, b = 3))
reshape(data.frame(id = c(1, 1, 2, 2), t = c(1, 2, 1, 2), v = 5:8), idvar = "id", timevar = "t", direction = "wide")
#>   values ind
#> 1      1   a
#> 2      2   a
#> 3      3   b
#>   id v.1 v.2
#> 1  1   5   6
#> 3  2   7   8

#### list columns
d <- data.frame(id = 1:2); d$items <- list(1:3, "a")
d; lengths(d$items)
#>   id   items
#> 1  1 1, 2, 3
#> 2  2       a
#> [1] 3 1

#### mtcars by cylinder
head(mtcars, 3)
aggregate(mpg ~ cyl, mtcars, mean); with(mtcars, table(cyl, am))
#>                mpg cyl disp  hp drat    wt  qsec vs am gear carb
#> Mazda RX4     21.0   6  160 110 3.90 2.620 16.46  0  1    4    4
#> Mazda RX4 Wag 21.0   6  160 110 3.90 2.875 17.02  0  1    4    4
#> Datsun 710    22.8   4  108  93 3.85 2.320 18.61  1  1    4    1
#>   cyl      mpg
#> 1   4 26.66364
#> 2   6 19.74286
#> 3   8 15.10000
#>    am
#> cyl  0  1
#>   4  3  8
#>   6  4  3
#>   8 12  2

#### iris overview
str(iris)
summary(iris)
#> 'data.frame':	150 obs. of  5 variables:
#>  $ Sepal.Length: num  5.1 4.9 4.7 4.6 5 5.4 4.6 5 4.4 4.9 ...
#>  $ Sepal.Width : num  3.5 3 3.2 3.1 3.6 3.9 3.4 3.4 2.9 3.1 ...
#>  $ Petal.Length: num  1.4 1.4 1.3 1.5 1.4 1.7 1.4 1.5 1.4 1.5 ...
#>  $ Petal.Width : num  0.2 0.2 0.2 0.2 0.2 0.4 0.3 0.2 0.2 0.1 ...
#>  $ Species     : Factor w/ 3 levels "setosa","versicolor",..: 1 1 1 1 1 1 1 1 1 1 ...
#>   Sepal.Length    Sepal.Width     Petal.Length    Petal.Width   
#>  Min.   :4.300   Min.   :2.000   Min.   :1.000   Min.   :0.100  
#>  1st Qu.:5.100   1st Qu.:2.800   1st Qu.:1.600   1st Qu.:0.300  
#>  Median :5.800   Median :3.000   Median :4.350   Median :1.300  
#>  Mean   :5.843   Mean   :3.057   Mean   :3.758   Mean   :1.199  
#>  3rd Qu.:6.400   3rd Qu.:3.300   3rd Qu.:5.100   3rd Qu.:1.800  
#>  Max.   :7.900   Max.   :4.400   Max.   :6.900   Max.   :2.500  
#>        Species  
#>  setosa    :50  
#>  versicolor:50  
#>  virginica :50  
#>                 
#>                 
#>                 

#### growing a data frame in a loop
d <- data.frame(step = integer(0), label = character(0))
for (i in 1:3) d <- rbind(d, data.frame(step = i, label = letters[i]))
d; for (i in seq_len(nrow(d))) cat(d$step[i], d[i, "label"], "\n")
#>   step label
#> 1    1     a
#> 2    2     b
#> 3    3     c
#> 1 a 
#> 2 b 
#> 3 c 
