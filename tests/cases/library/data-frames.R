#### names and row names of new columns
x <- c(p = 1, q = 2); m <- matrix(1:4, 2, dimnames = list(NULL, c("u", "v")))
data.frame(x, m, k = m, l = list(a = 1, b = "z"), I(list(1, 2:3)))
data.frame(id = c("r", "s"), v = 1:2, row.names = "id"); data.frame(x, row.names = NULL); names(data.frame(1, a = 2, a = 3))
#>   x u v k.u k.v l.a l.b list.1..2.3.
#> p 1 1 3   1   3   1   z            1
#> q 2 2 4   2   4   1   z         2, 3
#>   v
#> r 1
#> s 2
#>   x
#> 1 1
#> 2 2
#> [1] "X1"  "a"   "a.1"

#### row names are automatic until rows are chosen
d <- data.frame(a = 1:3)
dput(d); dput(d[1:3, , drop = FALSE]); dput(head(d, 2)); identical(d, head(d, 3)); rownames(as.matrix(d)); rownames(as.matrix(head(d)))
#> structure(list(a = 1:3), class = "data.frame", row.names = c(NA, 
#> -3L))
#> structure(list(a = 1:3), row.names = c(NA, 3L), class = "data.frame")
#> structure(list(a = 1:2), row.names = 1:2, class = "data.frame")
#> [1] TRUE
#> NULL
#> [1] "1" "2" "3"

#### repeated and missing rows
d <- data.frame(a = 1:2, f = factor(c("u", "v")), row.names = c("one", "two"))
d[c(1, 1, NA, 5), ]; d[c("tw", "x"), ]; d[-1, ]; d[0, ]; d[, 0]; str(d[2, , drop = TRUE]); d[cbind(1:2, 1:2)]; d[["two", "f"]]
#>        a    f
#> one    1    u
#> one.1  1    u
#> NA    NA <NA>
#> NA.1  NA <NA>
#>      a    f
#> two  2    v
#> NA  NA <NA>
#>     a f
#> two 2 v
#> [1] a f
#> <0 rows> (or 0-length row.names)
#> data frame with 0 columns and 2 rows
#> List of 2
#>  $ a: int 2
#>  $ f: Factor w/ 2 levels "u","v": 2
#> [1] "1" "v"
#> [1] v
#> Levels: u v

#### assignment makes new rows and columns
d <- data.frame(a = 1:2, s = c("x", "y"))
d[4, "n"] <- 2.5; d["last", ] <- list(9L, "z", 0); d[, 4] <- TRUE; d[c("p", "q")] <- list(1, "k"); d
d[c("p", "q")] <- NULL; d[is.na(d)] <- 0; d[1:2, c("a", "n")] <- matrix(11:14, 2); d
#>       a    s   n   V4 p q
#> 1     1    x  NA TRUE 1 k
#> 2     2    y  NA TRUE 1 k
#> 3    NA <NA>  NA TRUE 1 k
#> 4    NA <NA> 2.5 TRUE 1 k
#> last  9    z 0.0 TRUE 1 k
#>       a s    n   V4
#> 1    11 x 13.0 TRUE
#> 2    12 y 14.0 TRUE
#> 3     0 0  0.0 TRUE
#> 4     0 0  2.5 TRUE
#> last  9 z  0.0 TRUE

#### faults in assignment leave the data frame as it was
d <- data.frame(a = 1:3, b = 4:6); why <- function(e) tryCatch(e, error = conditionMessage)
why(d$a <- 1:2); why(d[c(TRUE, NA, TRUE), 1] <- 0); why(d[, 5] <- 1); why(d[2, 1] <- 1:2); why(d$a[5] <- 1L)
why(d[, 1:2] <- 1:4); why(d[1, ] <- list(1, NULL)); why(rownames(d) <- 1:2); d
#> [1] "replacement has 2 rows, data has 3"
#> [1] "missing values are not allowed in subscripted assignments of data frames"
#> [1] "new columns would leave holes after existing columns"
#> [1] "replacement has 2 rows, data has 1"
#> [1] "replacement has 5 rows, data has 3"
#> [1] "replacement has 4 items, need 6"
#> [1] "replacement has length zero"
#> [1] "invalid 'row.names' length"
#>   a b
#> 1 1 4
#> 2 2 5
#> 3 3 6

#### a cell changes in one copy only
d <- data.frame(n = 1:20, x = 0, s = "a", f = factor("u", levels = c("u", "v"))); kept <- d; column <- d$x
for (i in 2:3) { d[i, "x"] <- i / 2; d$n[i] <- 0L; d[[i, 3]] <- "b"; d[i, "f"] <- "v"; d$f[1] <- "v" }
d[4, ] <- list(0.5, 1L, 7, "v"); d[5, "f"] <- "w"; d[6, "s"] <- factor("k")
head(d); head(kept, 2); sum(column); sapply(d, class)
#>     n   x s    f
#> 1 1.0 0.0 a    v
#> 2 0.0 1.0 b    v
#> 3 0.0 1.5 b    v
#> 4 0.5 1.0 7    v
#> 5 5.0 0.0 a <NA>
#> 6 6.0 0.0 1    u
#>   n x s f
#> 1 1 0 a u
#> 2 2 0 a u
#> [1] 0
#>           n           x           s           f 
#>   "numeric"   "numeric" "character"    "factor" 

#### a script's methods are called for single cells
`[<-.logged` <- function(x, i, j, value) { cat("set\n"); NextMethod() }
`$.logged` <- function(x, name) { cat("get\n"); NextMethod() }
d <- structure(data.frame(a = 1:2), class = c("logged", "data.frame"))
d[1, "a"] <- 5L; d$a; class(d[1, , drop = FALSE]); class(as.data.frame(d))
#> set
#> get
#> [1] 5 2
#> [1] "logged"     "data.frame"
#> [1] "data.frame"

#### names and attributes change in one copy only
x <- c(a = 1, b = 2); y <- x; names(x)[2] <- "z"; attr(x, "unit") <- "m"; x; y
try(names(x)[3] <- "long", silent = TRUE); try(attr(x, "dim") <- 3, silent = TRUE); attributes(x)
l <- list(v = y); names(l$v)[1] <- "k"; attr(l$v, "n") <- 1; l; y
#> a z 
#> 1 2 
#> attr(,"unit")
#> [1] "m"
#> a b 
#> 1 2 
#> $names
#> [1] "a" "z"
#>
#> $unit
#> [1] "m"
#>
#> $v
#> k b 
#> 1 2 
#> attr(,"n")
#> [1] 1
#>
#> a b 
#> 1 2 

#### matrix, list and nested columns
d <- data.frame(k = c("a", "b")); d$m <- matrix(c(1.5, 2, 3, 4), 2); d$l <- list(1:2, "z"); d$inner <- data.frame(p = 1:2, q = 3:4)
d; d[2, ]; str(d); dim(rbind(d[1:3], d[1:3])$m); summary(d[c("k", "inner")])
#>   k m.1 m.2    l inner.p inner.q
#> 1 a 1.5 3.0 1, 2       1       3
#> 2 b 2.0 4.0    z       2       4
#>   k m.1 m.2 l inner.p inner.q
#> 2 b   2   4 z       2       4
#> 'data.frame':	2 obs. of  4 variables:
#>  $ k    : chr  "a" "b"
#>  $ m    : num [1:2, 1:2] 1.5 2 3 4
#>  $ l    :List of 2
#>   ..$ : int  1 2
#>   ..$ : chr "z"
#>  $ inner:'data.frame':	2 obs. of  2 variables:
#>   ..$ p: int  1 2
#>   ..$ q: int  3 4
#> [1] 4 2
#>       k                inner.p         inner.q    
#>  Length:2           Min.   :1.00    Min.   :3.00  
#>  Class :character   1st Qu.:1.25    1st Qu.:3.25  
#>  Mode  :character   Median :1.50    Median :3.50  
#>                     Mean   :1.50    Mean   :3.50  
#>                     3rd Qu.:1.75    3rd Qu.:3.75  
#>                     Max.   :2.00    Max.   :4.00  

#### a column of a script's own class
money <- function(x) structure(x, class = "money")
format.money <- function(x, ...) sprintf("$%.2f", unclass(x)); `[.money` <- function(x, i) money(unclass(x)[i])
d <- data.frame(k = c("a", "b")); d$cost <- money(c(2, 10.5)); d[2:1, ]; rbind(d, d)
#>   k   cost
#> 2 b $10.50
#> 1 a  $2.00
#>   k   cost
#> 1 a  $2.00
#> 2 b $10.50
#> 3 a  $2.00
#> 4 b $10.50

#### binding rows names them
d <- data.frame(a = 1:3, f = factor(c("u", "v", "u")))
rbind(d[2:3, ], d[2, ]); rbind(p = d[1:2, ], q = d[3, ]); rbind(d, data.frame(f = "w", a = 0.5))$f; rbind(d[1, ], total = list(6, "v"))
rbind(data.frame(), d[1, ], NULL); do.call(rbind.data.frame, list(list(a = 1, b = "x"), list(a = 2, b = "y")))
#>    a f
#> 2  2 v
#> 3  3 u
#> 21 2 v
#>     a f
#> p.1 1 u
#> p.2 2 v
#> q   3 u
#> [1] u v u w
#> Levels: u v w
#>       a f
#> 1     1 u
#> total 6 v
#>   a f
#> 1 1 u
#>   a b
#> 1 1 x
#> 2 2 y

#### merging keeps the order of equal keys
set.seed(4); x <- data.frame(k = sample(4, 40, TRUE), v = 1:40); y <- data.frame(k = c(3, 1, 3, 9), w = 1:4)
merge(x, y)$v; merge(x, y, sort = FALSE)$w; merge(x, y, all = TRUE)$v; merge(y, x, all.x = TRUE)$v
#>  [1] 27 24 33 18 28 37  9 35 40  5  5  7  7 22 22 11 11 20 20 21 21 31 31  2  2
#> [26] 23 23  3  3  4  4 34 34
#>  [1] 1 3 1 3 1 3 1 3 1 3 1 3 1 3 1 3 1 3 1 3 1 3 1 3 2 2 2 2 2 2 2 2 2
#>  [1] 27 24 33 18 28 37  9 35 40 15 16 13  8 10 36 14 29  5  5  7  7 22 22 11 11
#> [26] 20 20 21 21 31 31  2  2 23 23  3  3  4  4 34 34  1 17  6 19 30 12 25 39 26
#> [51] 32 38 NA
#>  [1] 27 24 33 18 28 37  9 35 40  5  7 22 11 20 21 31  2 23  3  4 34  5  7 22 11
#> [26] 20 21 31  2 23  3  4 34 NA

#### merging on several keys, factors and row names
x <- data.frame(p = c(10, 2, 2), q = factor(c("z", "a", "z"), levels = c("z", "a")), v = 1:3)
y <- data.frame(p = c(2L, 10L, 7L), q = c("z", "z", "n"), v = 4:6)
merge(x, y, by = c("p", "q")); merge(x, y, by = c("p", "q"), all = TRUE); merge(x, y, by = "row.names"); merge(x[1], y[2], by = NULL)
#>    p q v.x v.y
#> 1 10 z   1   5
#> 2  2 z   3   4
#>    p q v.x v.y
#> 1  2 z   3   4
#> 2  2 a   2  NA
#> 3  7 n  NA   6
#> 4 10 z   1   5
#>   Row.names p.x q.x v.x p.y q.y v.y
#> 1         1  10   z   1   2   z   4
#> 2         2   2   a   2  10   z   5
#> 3         3   2   z   3   7   n   6
#>    p q
#> 1 10 z
#> 2  2 z
#> 3  2 z
#> 4 10 z
#> 5  2 z
#> 6  2 z
#> 7 10 n
#> 8  2 n
#> 9  2 n

#### aggregating
d <- data.frame(g = c("b", "a", "b", NA), h = c(1, 1, 2, 2), x = c(1L, 2L, 4L, 8L), y = c(0.5, NA, 1, 2))
aggregate(d[3:4], d[1:2], sum); aggregate(d$x, list(d$g, h = d$h), max, drop = FALSE)
aggregate(y ~ h, d, mean, na.rm = TRUE, na.action = na.pass); aggregate(x ~ h, d, function(v) c(n = length(v), top = max(v)))
aggregate(x ~ 1, d, min, subset = h == 2); aggregate(g ~ h, d, paste, collapse = "+"); str(aggregate(x ~ g, d, identity))
#>   g h x   y
#> 1 a 1 2  NA
#> 2 b 1 1 0.5
#> 3 b 2 4 1.0
#>   Group.1 h  x
#> 1       a 1  2
#> 2       b 1  1
#> 3       a 2 NA
#> 4       b 2  4
#>   h   y
#> 1 1 0.5
#> 2 2 1.5
#>   h x.n x.top
#> 1 1   2     2
#> 2 2   2     8
#>   x
#> 1 4
#>   h   g
#> 1 1 b+a
#> 2 2   b
#> 'data.frame':	2 obs. of  2 variables:
#>  $ g: chr  "a" "b"
#>  $ x:List of 2
#>   ..$ : int 2
#>   ..$ : int  1 4

#### grouped reductions agree with the functions themselves
set.seed(2); g <- sample(5, 200, TRUE)
for (x in list(rnorm(200), sample(200), runif(200) < 0.5, replace(runif(200), 1:9, c(NA, NaN, Inf)), rep(1e308, 200)))
  for (f in list(sum, mean, max, min)) for (drop in c(FALSE, TRUE))
    stopifnot(identical(c(tapply(x, g, f, na.rm = drop)), sapply(split(x, g), function(v) f(v, na.rm = drop))))
tapply(c(NA, 1L), 1:2, max, na.rm = TRUE); ave(1:4, c(1, 1, 2, NA)); ave(1:4, c(1, 2, 1, 2), FUN = sum)
#>    1    2 
#> -Inf    1 
#> [1] 1.5 1.5 3.0 4.0
#> [1] 4 6 4 6

#### splitting rows and putting them back
s <- split(ToothGrowth[c(1, 11, 31, 32), ], ~ supp); s; unsplit(s, c("VC", "OJ", "VC", "OJ"))
by(warpbreaks[, 1:2], warpbreaks[, "tension"], summary); by(sleep$extra, list(drug = sleep$group), mean)
#> $OJ
#>     len supp dose
#> 31 15.2   OJ  0.5
#> 32 21.5   OJ  0.5
#>
#> $VC
#>     len supp dose
#> 1   4.2   VC  0.5
#> 11 16.5   VC  1.0
#>
#>     len supp dose
#> 1   4.2   VC  0.5
#> 31 15.2   OJ  0.5
#> 11 16.5   VC  1.0
#> 32 21.5   OJ  0.5
#> warpbreaks[, "tension"]: L
#>      breaks      wool 
#>  Min.   :14.00   A:9  
#>  1st Qu.:26.00   B:9  
#>  Median :29.50        
#>  Mean   :36.39        
#>  3rd Qu.:49.25        
#>  Max.   :70.00        
#> ------------------------------------------------------------ 
#> warpbreaks[, "tension"]: M
#>      breaks      wool 
#>  Min.   :12.00   A:9  
#>  1st Qu.:18.25   B:9  
#>  Median :27.00        
#>  Mean   :26.39        
#>  3rd Qu.:33.75        
#>  Max.   :42.00        
#> ------------------------------------------------------------ 
#> warpbreaks[, "tension"]: H
#>      breaks      wool 
#>  Min.   :10.00   A:9  
#>  1st Qu.:15.25   B:9  
#>  Median :20.50        
#>  Mean   :21.67        
#>  3rd Qu.:25.50        
#>  Max.   :43.00        
#> drug: 1
#> [1] 0.75
#> ------------------------------------------------------------ 
#> drug: 2
#> [1] 2.33

#### reshaping both ways
w <- data.frame(who = c("p", "q"), x_1 = 1:2, x_2 = 3:4, y_1 = 5:6, y_2 = 7:8)
l <- reshape(w, direction = "long", varying = 2:5, sep = "_", idvar = "who"); l; reshape(l)
reshape(w[1:3], direction = "long", varying = list(2:3), v.names = "x", timevar = "when", times = c("early", "late"))
reshape(l[-4, ], direction = "wide", idvar = "who", timevar = "time", drop = "y"); unstack(stack(w, select = 2:3))
#>     who time x y
#> p.1   p    1 1 5
#> q.1   q    1 2 6
#> p.2   p    2 3 7
#> q.2   q    2 4 8
#>     who x_1 y_1 x_2 y_2
#> p.1   p   1   5   3   7
#> q.1   q   2   6   4   8
#>         who  when x id
#> 1.early   p early 1  1
#> 2.early   q early 2  2
#> 1.late    p  late 3  1
#> 2.late    q  late 4  2
#>     who x.1 x.2
#> p.1   p   1   3
#> q.1   q   2  NA
#>   x_1 x_2
#> 1   1   3
#> 2   2   4

#### functions of matrices take data frames
d <- head(trees, 4)
scale(d); cov(d); dist(d); sweep(d, 2, colMeans(d)); prop.table(d); rowsum(d, c(1, 1, 2, 2)); rev(d); max(d); d > 10; cumsum(d)
data.matrix(head(iris, 2)); apply(head(iris, 2), 1, paste, collapse = "|"); table(warpbreaks[2:3]); all.equal(d, d + 1e-10)
#>        Girth     Height     Volume
#> 1 -0.7589062  0.5947887 -0.4890727
#> 2 -0.4553437 -0.5947887 -0.4890727
#> 3 -0.2529687 -1.0706196 -0.5216775
#> 4  1.4672186  1.0706196  1.4998228
#> attr(,"scaled:center")
#>  Girth Height Volume 
#>   9.05  67.50  11.80 
#> attr(,"scaled:scale")
#>     Girth    Height    Volume 
#> 0.9882645 4.2031734 3.0670290 
#>            Girth   Height   Volume
#> Girth  0.9766667  2.30000 2.956667
#> Height 2.3000000 17.66667 9.300000
#> Volume 2.9566667  9.30000 9.406667
#>           1         2         3
#> 2  5.008992                    
#> 3  7.018547  2.012461          
#> 4  6.786015  9.477341 11.060289
#>   Girth Height Volume
#> 1 -0.75    2.5   -1.5
#> 2 -0.45   -2.5   -1.5
#> 3 -0.25   -4.5   -1.6
#> 4  1.45    4.5    4.6
#>        Girth    Height     Volume
#> 1 0.02348613 0.1980758 0.02914544
#> 2 0.02433503 0.1839276 0.02914544
#> 3 0.02490096 0.1782683 0.02886248
#> 4 0.02971138 0.2037351 0.04640634
#>   Girth Height Volume
#> 1  16.9    135   20.6
#> 2  19.3    135   26.6
#>   Volume Height Girth
#> 1   10.3     70   8.3
#> 2   10.3     65   8.6
#> 3   10.2     63   8.8
#> 4   16.4     72  10.5
#> [1] 72
#>   Girth Height Volume
#> 1 FALSE   TRUE   TRUE
#> 2 FALSE   TRUE   TRUE
#> 3 FALSE   TRUE   TRUE
#> 4  TRUE   TRUE   TRUE
#>   Girth Height Volume
#> 1   8.3     70   10.3
#> 2  16.9    135   20.6
#> 3  25.7    198   30.8
#> 4  36.2    270   47.2
#>   Sepal.Length Sepal.Width Petal.Length Petal.Width Species
#> 1          5.1         3.5          1.4         0.2       1
#> 2          4.9         3.0          1.4         0.2       1
#>                        1                        2 
#> "5.1|3.5|1.4|0.2|setosa" "4.9|3.0|1.4|0.2|setosa" 
#>     tension
#> wool L M H
#>    A 9 9 9
#>    B 9 9 9
#> [1] TRUE

#### tables from data frames
t <- xtabs(~ cyl + am, mtcars, subset = hp > 70); addmargins(t, 2, list(Total = sum)); addmargins(t, FUN = mean); as.data.frame.matrix(t)
xtabs(Freq ~ ., as.data.frame(t)); xtabs(Ozone ~ Month, airquality, na.rm = TRUE); f <- ftable(gear ~ cyl + am, mtcars); f; head(as.data.frame(f), 3)
#>    am
#> cyl  0  1 Total
#>   4  2  4     6
#>   6  4  3     7
#>   8 12  2    14
#> Margins computed over dimensions
#> in the following order:
#> 1: cyl
#> 2: am
#>       am
#> cyl       0    1 mean
#>   4     2.0  4.0  3.0
#>   6     4.0  3.0  3.5
#>   8    12.0  2.0  7.0
#>   mean  6.0  3.0  4.5
#>    0 1
#> 4  2 4
#> 6  4 3
#> 8 12 2
#>    am
#> cyl  0  1
#>   4  2  4
#>   6  4  3
#>   8 12  2
#> Month
#>    5    6    7    8    9 
#>  614  265 1537 1559  912 
#>        gear  3  4  5
#> cyl am              
#> 4   0        1  2  0
#>     1        0  6  2
#> 6   0        2  2  0
#>     1        0  2  1
#> 8   0       12  0  0
#>     1        0  0  2
#>   cyl am gear Freq
#> 1   4  0    3    1
#> 2   6  0    3    2
#> 3   8  0    3   12

#### every data set
for (name in c("airquality", "anscombe", "cars", "chickwts", "faithful", "InsectSprays", "iris", "mtcars", "PlantGrowth",
               "pressure", "sleep", "swiss", "ToothGrowth", "trees", "USArrests", "warpbreaks", "women")) {
  d <- get(data(list = name))
  cat(name, dim(d), .row_names_info(d), format(sum(data.matrix(d) * seq_len(nrow(d)), na.rm = TRUE), digits = 12), unique(sapply(d, class)), "\n")
}
#> airquality 153 6 -153 3845052.9 integer numeric 
#> anscombe 11 8 -11 4156.44 numeric 
#> cars 50 2 -50 93207 numeric 
#> chickwts 71 2 -71 744974 numeric factor 
#> faithful 272 2 272 2765030.276 numeric 
#> InsectSprays 72 2 -72 35248 numeric factor 
#> iris 150 5 -150 201825.6 numeric factor 
#> mtcars 32 11 32 234220.173 numeric 
#> PlantGrowth 30 2 -30 3540.95 numeric factor 
#> pressure 19 2 -19 86465.5606 numeric 
#> sleep 20 3 -20 2142.1 numeric factor 
#> swiss 47 6 47 232033.47 numeric integer 
#> ToothGrowth 60 3 -60 43892.7 numeric factor 
#> trees 31 3 -31 64922.2 numeric 
#> USArrests 50 4 50 315528.8 numeric integer 
#> warpbreaks 54 3 -54 43577 numeric factor 
#> women 15 2 -15 25454 numeric 

#### random assignments in place agree with the methods
set.seed(31)
start <- data.frame(n = 1:20, x = 0.5, s = "a", f = gl(2, 10), day = as.Date("2020-01-01") + 0:19, ok = NA)
values <- list(1L, 2.5, "2", TRUE, NA, NA_character_, as.Date("2021-02-03"), factor("1"), c(k = 1))
outcome <- function(e) tryCatch(suppressWarnings(e), error = function(e) "error")
agreed <- 0
for (trial in 1:150) {
  i <- sample(21, 1); j <- sample(names(start), 1); v <- sample(values, 1)[[1]]
  cell <- outcome({ d <- start; d[1, 1] <- 1L; d[i, j] <- v; d })
  chain <- outcome({ d <- start; d[1, 1] <- 1L; d[[j]][i] <- v; d })
  agreed <- agreed + identical(cell, outcome(`[<-`(start, i, j, value = v))) +
    identical(chain, outcome(`[[<-`(start, j, value = `[<-`(start[[j]], i, value = v))))
}
agreed; start[20, ]
#> [1] 300
#>     n   x s f        day ok
#> 20 20 0.5 a 2 2020-01-20 NA

#### random joins pair the rows that a search finds
set.seed(8); agreed <- 0
for (trial in 1:15) {
  x <- data.frame(p = sample(c(1:3, NA), 12, TRUE), q = sample(letters[1:3], 12, TRUE), i = 1:12)
  y <- data.frame(p = sample(c(2, 3, 4, NA), 9, TRUE), q = factor(sample(letters[2:4], 9, TRUE)), j = 1:9)
  found <- which(outer(paste(x$p, x$q), paste(y$p, y$q), "=="), arr.ind = TRUE); m <- merge(x, y)
  agreed <- agreed + identical(sort(m$i * 100 + m$j), sort(unname(found[, 1] * 100 + found[, 2])))
}
agreed; merge(x, y, all = TRUE)$j
#> [1] 15
#>  [1] NA NA NA NA NA NA  6 NA NA  2  7  9 NA  4  4  3  5  1  8

#### a forged data frame gives an error or a value
d <- structure(list(a = 1:2, b = 1:5), class = "data.frame", row.names = 1:3)
dim(d); d[3, ]; inherits(try(reshape(data.frame(), direction = "long", varying = 1:2, v.names = "v"), silent = TRUE), "try-error")
#> [1] 3 2
#>    a b
#> 3 NA 3
#> [1] TRUE

#### several cells change in one copy only
d <- data.frame(n = 1:6, s = "a", f = gl(2, 3)); d[1, 1] <- 0L; kept <- d
d[2, c("s", "n")] <- list("b", 2.5); d[3:4, 1:2] <- list(c(7, 8), "c"); d[5, -3] <- c(1, 2); d$n[c(1, 6)] <- c(k = NA, l = 9)
d[c(TRUE, FALSE), "f"] <- d$f[4:6]; d[1:2, 1:2] <- 11:12; d[-(1:5), "s"] <- NA; d$s[c(NA, 5)] <- "z"; d[6, c(1, 4)] <- list(1, 2)
d; kept[2, ]
#>    n    s f V4
#> 1 11   11 2 NA
#> 2 12   12 1 NA
#> 3  7    c 2 NA
#> 4  8    c 2 NA
#> 5  1    z 2 NA
#> 6  1 <NA> 2  2
#>   n s f
#> 2 2 a 1

#### a matrix column is formatted as one
d <- data.frame(g = c("a", "b")); d$m <- matrix(c(1.5, 10, NA, 4), 2)
as.matrix(d); write.csv(d)
d$m <- scale(data.frame(own = 1:2)); d
#>      g   m.1    m.2   
#> [1,] "a" " 1.5" NA    
#> [2,] "b" "10.0" " 4.0"
#> "","g","m.1","m.2"
#> "1","a", 1.5,NA
#> "2","b",10.0, 4.0
#>   g        own
#> 1 a -0.7071068
#> 2 b  0.7071068

#### names that data frames keep
transform(data.frame(`a b` = 1, check.names = FALSE), `c d` = 2); names(transform(3)); names(as.data.frame(ts(1:2)))
data.frame(a = 1:2) + data.frame(a = 3:4, row.names = c("p", "q"))
expand.grid(a = c(x = 1, y = 2), b = matrix(1:2, 1))$a
d <- data.frame(a = 1, b = 2); names(d) <- "a"; d
#>   a b c d
#> 1   1   2
#> [1] "_data"
#> [1] "x"
#>   a
#> 1 4
#> 2 6
#> x y x y 
#> 1 2 1 2 
#>   a <NA>
#> 1 1    2

#### drop as a third subscript
d <- data.frame(a = 1:2, b = c("x", "y"))
d[, 1, FALSE]; d[1, , TRUE]; d[2, 1, ]
tryCatch(`[[<-`(d, Inf, 1, value = 0), error = function(e) "refused")
#>   a
#> 1 1
#> 2 2
#> $a
#> [1] 1
#>
#> $b
#> [1] "x"
#>
#> [1] 2
#> [1] "refused"

#### subset without a test, and levels left out of a binding
subset(data.frame(a = numeric(0), b = character(0)), select = b)
rbind(data.frame(f = factor("a")), data.frame(f = factor("b")), factor.exclude = "a")$f
#> [1] b
#> <0 rows> (or 0-length row.names)
#> [1] <NA> b   
#> Levels: b
