#### the operators of a formula
for (f in list(y ~ (a + b + c)^2, y ~ a/b/c, y ~ (a + b)/c, y ~ a + b %in% a, y ~ a * b * c - a:b, y ~ 0 + a,
               y ~ a - 1 + 1, y ~ b:a + a + b, y ~ (a + b):(c + d), y ~ a | b, y ~ `a b` + I(x^2) + offset(w))) {
  t <- terms(f)
  cat(deparse(f), ":", attr(t, "term.labels"), attr(t, "intercept"), "|", attr(t, "factors"), "\n")
}
#> y ~ (a + b + c)^2 : a b c a:b a:c b:c 1 | 0 1 0 0 0 0 1 0 0 0 0 1 0 1 1 0 0 1 0 1 0 0 1 1 
#> y ~ a/b/c : a a:b a:b:c 1 | 0 1 0 0 0 2 1 0 0 2 2 1 
#> y ~ (a + b)/c : a b a:b:c 1 | 0 1 0 0 0 0 1 0 0 2 2 2 
#> y ~ a + b %in% a : a a:b 1 | 0 1 0 0 2 1 
#> y ~ a * b * c - a:b : a b c a:c b:c a:b:c 1 | 0 1 0 0 0 0 1 0 0 0 0 1 0 1 0 1 0 0 1 1 0 1 1 2 
#> y ~ 0 + a : a 0 | 0 1 
#> y ~ a - 1 + 1 : a 1 | 0 1 
#> y ~ b:a + a + b : a b b:a 1 | 0 0 1 0 1 0 0 1 1 
#> y ~ (a + b):(c + d) : a:c a:d b:c b:d 1 | 0 2 0 2 0 0 2 0 0 1 0 0 1 2 0 0 0 1 0 1 
#> y ~ a | b : a | b 1 | 0 1 
#> y ~ `a b` + I(x^2) + offset(w) : `a b` I(x^2) 1 | 0 1 0 0 0 0 1 0 

#### a terms object
terms(y ~ x * g + offset(w))
d <- data.frame(y = 1, a = 2, b = 3)
formula(terms(log(y) ~ .^2, data = d)); labels(terms(y ~ . - a, data = d)); formula(delete.response(terms(y ~ a)))
formula(drop.terms(terms(y ~ a + b + c), 2, keep.response = TRUE))
#> y ~ x * g + offset(w)
#> attr(,"variables")
#> list(y, x, g, offset(w))
#> attr(,"offset")
#> [1] 4
#> attr(,"factors")
#>           x g x:g
#> y         0 0   0
#> x         1 0   1
#> g         0 1   1
#> offset(w) 0 0   0
#> attr(,"term.labels")
#> [1] "x"   "g"   "x:g"
#> attr(,"order")
#> [1] 1 1 2
#> attr(,"intercept")
#> [1] 1
#> attr(,"response")
#> [1] 1
#> attr(,".Environment")
#> <environment: R_GlobalEnv>
#> log(y) ~ (a + b)^2
#> [1] "b"
#> ~a
#> y ~ a + c

#### making and changing formulas
f <- as.formula(paste("y ~", paste(c("a", "b"), collapse = " + "))); f; class(f); length(f); f[[3]]; f[-2]; all.vars(f)
reformulate(c("a", "b"), "y", intercept = FALSE); reformulate("x"); as.character(f); format(f); deparse(f)
update(y ~ a * b + offset(w) - 1, log(.) ~ . + c - a:b); update(y ~ a, ~ . - a); update(y ~ a + b, . ~ .:c)
update(f, "z ~ . + c"); formula(data.frame(y = 1, u = 2, v = 3))
#> y ~ a + b
#> [1] "formula"
#> [1] 3
#> a + b
#> ~a + b
#> [1] "y" "a" "b"
#> y ~ a + b - 1
#> ~x
#> [1] "~"     "y"     "a + b"
#> [1] "y ~ a + b"
#> [1] "y ~ a + b"
#> log(y) ~ a + b + c + offset(w) - 1
#> y ~ 1
#> y ~ a:c + b:c
#> z ~ a + b + c
#> y ~ u + v

#### faults in formulas and frames
d <- data.frame(y = c(1, 3, 2, 5), x = 1:4, g = c("a", "b", "a", "b"))
for (e in expression(terms(y ~ 2), terms(y ~ a^b), terms(y ~ .), as.formula("a"), model.frame(y ~ I(1:3), d),
                     model.frame(y ~ c, d), lm(y ~ x, as.matrix(d)), lm(y ~ g, d[c(1, 3), ]), lm(y ~ log(x - 1), d),
                     lm(y ~ x, d, weights = -x), predict(lm(y ~ g, d), data.frame(g = "z")), lm(y ~ nothing, d),
                     predict(lm(y ~ x, d), data.frame(x = "z")), poly(1:3, 3), lm(y ~ x, d[0, ])))
  cat(tryCatch(eval(e), error = conditionMessage), "\n")
#> invalid model formula in ExtractVars 
#> invalid power in formula 
#> '.' in formula and no 'data' argument 
#> invalid formula "a": not a call 
#> variable lengths differ (found for 'I(1:3)') 
#> invalid type (builtin) for variable 'c' 
#> 'data' must be a data.frame, not a matrix or an array 
#> contrasts can be applied only to factors with 2 or more levels 
#> NA/NaN/Inf in 'x' 
#> missing or negative weights not allowed 
#> factor g has new level z 
#> object 'nothing' not found 
#> variable 'x' was fitted with type "numeric" but type "character" was supplied 
#> 'degree' must be less than number of unique points 
#> 0 (non-NA) cases 

#### model frames
d <- data.frame(y = c(1, 3, NA, 5, 4), x = c(2, 4, 6, 8, 9), g = c("a", "b", "a", "b", "c"), w = 5:1)
m <- model.frame(y ~ log(x) + g, d, weights = w, subset = x > 2); m
model.response(m); model.weights(m); attr(m, "na.action"); attr(terms(m), "dataClasses")
nrow(model.frame(y ~ x, d, na.action = na.pass)); try(model.frame(y ~ x, d, na.action = na.fail))
model.frame(y ~ x, d, subset = c(1, 1, 2))
#>   y   log(x) g (weights)
#> 2 3 1.386294 b         4
#> 4 5 2.079442 b         2
#> 5 4 2.197225 c         1
#> 2 4 5 
#> 3 5 4 
#> [1] 4 2 1
#> 3 
#> 2 
#> attr(,"class")
#> [1] "omit"
#>           y      log(x)           g   (weights) 
#>   "numeric"   "numeric" "character"   "numeric" 
#> [1] 5
#>     y x
#> 1   1 2
#> 1.1 1 2
#> 2   3 4

#### model matrices
d <- data.frame(g = gl(2, 1, 6), h = gl(3, 2, labels = letters[1:3]), l = c(TRUE, FALSE, FALSE), x = 1:6)
model.matrix(~ h * x, d); model.matrix(~ 0 + g + h, d); colnames(model.matrix(~ g:h + l + poly(x, 2) + g/x, d))
model.matrix(~ h, d, contrasts.arg = list(h = "contr.sum")); round(model.matrix(~ ordered(h), d)[, -1], 3)
#>   (Intercept) hb hc x hb:x hc:x
#> 1           1  0  0 1    0    0
#> 2           1  0  0 2    0    0
#> 3           1  1  0 3    3    0
#> 4           1  1  0 4    4    0
#> 5           1  0  1 5    0    5
#> 6           1  0  1 6    0    6
#> attr(,"assign")
#> [1] 0 1 1 2 3 3
#> attr(,"contrasts")
#> attr(,"contrasts")$h
#> [1] "contr.treatment"
#>
#>   g1 g2 hb hc
#> 1  1  0  0  0
#> 2  0  1  0  0
#> 3  1  0  1  0
#> 4  0  1  1  0
#> 5  1  0  0  1
#> 6  0  1  0  1
#> attr(,"assign")
#> [1] 1 1 2 2
#> attr(,"contrasts")
#> attr(,"contrasts")$g
#> [1] "contr.treatment"
#>
#> attr(,"contrasts")$h
#> [1] "contr.treatment"
#>
#>  [1] "(Intercept)" "lTRUE"       "poly(x, 2)1" "poly(x, 2)2" "g2"         
#>  [6] "g1:hb"       "g2:hb"       "g1:hc"       "g2:hc"       "g1:x"       
#> [11] "g2:x"       
#>   (Intercept) h1 h2
#> 1           1  1  0
#> 2           1  1  0
#> 3           1  0  1
#> 4           1  0  1
#> 5           1 -1 -1
#> 6           1 -1 -1
#> attr(,"assign")
#> [1] 0 1 1
#> attr(,"contrasts")
#> attr(,"contrasts")$h
#> [1] "contr.sum"
#>
#>   ordered(h).L ordered(h).Q
#> 1       -0.707        0.408
#> 2       -0.707        0.408
#> 3        0.000       -0.816
#> 4        0.000       -0.816
#> 5        0.707        0.408
#> 6        0.707        0.408

#### contrasts
contr.sum(3); contr.helmert(4); contr.treatment(3, base = 2); round(contr.poly(5), 4); contr.SAS(c("a", "b", "c"))
h <- gl(3, 1, labels = letters[1:3]); contrasts(h); contrasts(h) <- c(1, 0, -1); contrasts(h)
contrasts(h) <- contr.sum(3); h
#>   [,1] [,2]
#> 1    1    0
#> 2    0    1
#> 3   -1   -1
#>   [,1] [,2] [,3]
#> 1   -1   -1   -1
#> 2    1   -1   -1
#> 3    0    2   -1
#> 4    0    0    3
#>   1 3
#> 1 1 0
#> 2 0 0
#> 3 0 1
#>           .L      .Q      .C      ^4
#> [1,] -0.6325  0.5345 -0.3162  0.1195
#> [2,] -0.3162 -0.2673  0.6325 -0.4781
#> [3,]  0.0000 -0.5345  0.0000  0.7171
#> [4,]  0.3162 -0.2673 -0.6325 -0.4781
#> [5,]  0.6325  0.5345  0.3162  0.1195
#>   a b
#> a 1 0
#> b 0 1
#> c 0 0
#>   b c
#> a 0 0
#> b 1 0
#> c 0 1
#>   [,1]       [,2]
#> a    1  0.4082483
#> b    0 -0.8164966
#> c   -1  0.4082483
#> [1] a b c
#> attr(,"contrasts")
#>   [,1] [,2]
#> a    1    0
#> b    0    1
#> c   -1   -1
#> Levels: a b c

#### orthogonal polynomials
p <- poly(c(1, 2, 4, 7, 11), 2); p; predict(p, c(3, 5))[, 1]; poly(1:3, degree = 2, raw = TRUE)[, 2]
#>               1           2
#> [1,] -0.4923660  0.47599730
#> [2,] -0.3692745  0.07933288
#> [3,] -0.1230915 -0.44955300
#> [4,]  0.2461830 -0.58177447
#> [5,]  0.7385489  0.47599730
#> attr(,"coefs")
#> attr(,"coefs")$alpha
#> [1] 5 7
#>
#> attr(,"coefs")$norm2
#> [1]   1.0   5.0  66.0 514.8
#>
#> attr(,"degree")
#> [1] 1 2
#> attr(,"class")
#> [1] "poly"   "matrix"
#> [1] -0.246183  0.000000
#> [1] 1 4 9

#### numbers as symbols
symnum(c(0.0001, 0.02, 0.3, NA), corr = FALSE, na = FALSE, cutpoints = c(0, 0.001, 0.01, 0.05, 0.1, 1), symbols = c("***", "**", "*", ".", " "))
symnum(cor(cbind(a = 1:5, b = c(2, 1, 4, 3, 5), c = c(5, 3, 4, 1, 1))), abbr.colnames = FALSE)
#> [1] *** *          
#> attr(,"legend")
#> [1] 0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>   a b c
#> a 1    
#> b , 1  
#> c + . 1
#> attr(,"legend")
#> [1] 0 ‘ ’ 0.3 ‘.’ 0.6 ‘,’ 0.8 ‘+’ 0.9 ‘*’ 0.95 ‘B’ 1
