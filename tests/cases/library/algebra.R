#### vectors in products
D <- function(x) tryCatch(paste(dim(x), collapse = "x"), error = function(e) "-")
shapes <- list(1, 1:2, 1:3, matrix(1), matrix(1:2, 1), matrix(1:2, 2), matrix(1:6, 2), matrix(1:6, 3), numeric())
for (f in list(`%*%`, crossprod, tcrossprod)) { for (x in shapes) { for (y in shapes) cat(D(f(x, y)), ""); cat("\n") }; cat("\n") }
D(crossprod(1:3)); D(tcrossprod(1:3)); D(array(1:8, c(2, 2, 2)) %*% 1:8)
#> 1x1 1x2 1x3 1x1 1x2 - - - 1x0 
#> - 1x1 - 2x1 2x2 1x1 1x3 - - 
#> - - 1x1 3x1 3x2 - - 1x2 - 
#> 1x1 1x2 1x3 1x1 1x2 - - - 1x0 
#> - 1x1 - - - 1x1 1x3 - - 
#> 2x1 2x2 2x3 2x1 2x2 - - - 2x0 
#> - - 2x1 - - - - 2x2 - 
#> - 3x1 - - - 3x1 3x3 - - 
#> - - - 0x1 0x2 - - - 1x1 
#>
#> 1x1 1x2 1x3 1x1 1x2 - - - 1x0 
#> - 1x1 - - - 1x1 1x3 - - 
#> - - 1x1 - - - - 1x2 - 
#> 1x1 1x2 1x3 1x1 1x2 - - - 1x0 
#> 2x1 2x2 2x3 2x1 2x2 - - - 2x0 
#> - 1x1 - - - 1x1 1x3 - - 
#> - 3x1 - - - 3x1 3x3 - - 
#> - - 2x1 - - - - 2x2 - 
#> - - - - - - - - 1x1 
#>
#> 1x1 1x2 1x3 1x1 - 1x2 - - 1x0 
#> 2x1 2x2 2x3 2x1 1x1 2x2 - 1x3 2x0 
#> 3x1 3x2 3x3 3x1 - 3x2 1x2 - 3x0 
#> 1x1 - - 1x1 - 1x2 - - - 
#> - 1x1 - - 1x1 - - 1x3 - 
#> 2x1 2x2 2x3 2x1 - 2x2 - - 2x0 
#> - - - - - - 2x2 - - 
#> - - - - 3x1 - - 3x3 - 
#> 0x1 0x2 0x3 0x1 - 0x2 - - 0x0 
#>
#> [1] "1x1"
#> [1] "3x3"
#> [1] "1x1"

#### products keep names and missing values
E <- function(x) tryCatch(x, error = conditionMessage)
a <- matrix(c(1, NA, 0, 2), 2, dimnames = list(r = c("a", "b"), c = c("x", "y")))
a %*% a; crossprod(a); tcrossprod(a, diag(2)); a %*% c(p = 0, q = Inf); c(1, 1) %*% a; matrix(c(1i, 2), 1) %*% c(1i, 3); crossprod(c(1i, 2))
matrix(0, 2, 0) %*% matrix(0, 0, 2); TRUE %*% TRUE
E("a" %*% 1); E(a %*% 1:3); E(crossprod(NULL))
`%*%.money` <- function(x, y) "method"; 1 %*% structure(1, class = "money")
#>    c
#> r    x  y
#>   a NA  0
#>   b NA NA
#>    c
#> c    x  y
#>   x NA NA
#>   y NA  4
#>    
#> r   [,1] [,2]
#>   a    1    0
#>   b   NA   NA
#>    
#> r   [,1]
#>   a  NaN
#>   b   NA
#>       c
#>         x y
#>   [1,] NA 2
#>      [,1]
#> [1,] 5+0i
#>      [,1]
#> [1,] 3+0i
#>      [,1] [,2]
#> [1,]    0    0
#> [2,]    0    0
#>      [,1]
#> [1,]    1
#> [1] "requires numeric/complex matrix/vector arguments"
#> [1] "non-conformable arguments"
#> [1] "requires numeric/complex matrix/vector arguments"
#> [1] "method"

#### large products
a <- matrix((1:90000) %% 7 - 3, 150); b <- matrix((1:6000) %% 5, 600)
sum((a %*% b)^2); sum(crossprod(a)^2); identical(crossprod(a), t(a) %*% a); identical(tcrossprod(b), b %*% t(b))
#> [1] 81410
#> [1] 32407731698
#> [1] TRUE
#> [1] TRUE

#### solve
E <- function(x) tryCatch(x, error = conditionMessage)
a <- matrix(c(2, 1, 0, 1, 3, 1, 5, 1, 4), 3)
solve(a, cbind(u = 1:3, v = 3:1)); solve(4); solve(matrix(c(1i, 2, 3, 4), 2), 1:2); solve(qr(a), 1:3)
E(solve(matrix(1:6, 2))); E(solve(a, 1:2)); E(solve(matrix(c(1, 2, 2, 4), 2))); E(solve(diag(c(1, 1e-20)))); E(solve("a")); E(solve(matrix(0, 0, 0)))
solve(diag(c(1, 1e-20)), tol = 0); E(solve(a, "b")); E(solve(matrix(1i, 2, 2))); E(solve(matrix(c(Inf, 1, 2, 3), 2)))
#>               u         v
#> [1,] -1.2608696 0.9130435
#> [2,]  0.9130435 0.3043478
#> [3,]  0.5217391 0.1739130
#>      [,1]
#> [1,] 0.25
#> [1] 0.2307692+0.15384615i 0.3846154-0.07692308i
#> [1] -1.2608696  0.9130435  0.5217391
#> [1] "'a' (2 x 3) must be square"
#> [1] "'b' (2 x 1) must be compatible with 'a' (3 x 3)"
#> [1] "Lapack routine dgesv: system is exactly singular: U[2,2] = 0"
#> [1] "system is computationally singular: reciprocal condition number = 1e-20"
#> [1] "'a' must be a numeric matrix"
#> [1] "'a' is 0-diml"
#>      [,1]  [,2]
#> [1,]    1 0e+00
#> [2,]    0 1e+20
#> [1] "'b' (1 x 1) must be compatible with 'a' (3 x 3)"
#> [1] "Lapack routine zgesv: system is exactly singular: U[2,2] = 0"
#>      [,1]      [,2]
#> [1,]    0 0.0000000
#> [2,]    0 0.3333333

#### determinant
E <- function(x) tryCatch(x, error = conditionMessage)
determinant(matrix(1:4, 2)); determinant(diag(2:3), FALSE)$modulus; det(matrix(0, 0, 0)); det(matrix(c(1, 2, 2, 4), 2)); det(matrix(c(NA, 1, 2, 3), 2))
E(det(matrix(1:6, 2))); E(det(1:4)); E(det(matrix(1i)))
#> $modulus
#> [1] 0.6931472
#> attr(,"logarithm")
#> [1] TRUE
#>
#> $sign
#> [1] -1
#>
#> attr(,"class")
#> [1] "det"
#> [1] 6
#> attr(,"logarithm")
#> [1] FALSE
#> [1] 1
#> [1] 0
#> [1] NA
#> [1] "'x' must be a square matrix"
#> [1] "no applicable method for 'determinant' applied to an object of class \"c('integer', 'numeric')\""
#> [1] "'determinant' not currently defined for complex matrices"

#### Cholesky and triangles
W <- function(x) tryCatch(x, warning = conditionMessage)
E <- function(x) tryCatch(x, error = conditionMessage)
a <- matrix(c(4, 99, 99, 2, 5, 99, 1, 3, 6), 3, dimnames = list(letters[1:3], LETTERS[1:3]))
r <- chol(a); r; chol(9); chol2inv(r, 2); backsolve(r, cbind(1:3, 1), transpose = TRUE); backsolve(r, 1:3, k = 2); forwardsolve(a, 1:3)
chol(a, pivot = TRUE); W(chol(matrix(1, 2, 2), pivot = TRUE))
E(chol(matrix(c(1, 2, 2, 1), 2))); E(chol(matrix(1:6, 2))); E(backsolve(diag(c(1, 0)), 1:2)); E(backsolve(r, 1:2)); E(chol2inv(diag(c(1, 0))))
E(chol2inv(r, 4)); E(chol(matrix(1i)))
#>   A B        C
#> a 2 1 0.500000
#> b 0 2 1.250000
#> c 0 0 2.046338
#>      [,1]
#> [1,]    3
#>         [,1]   [,2]
#> [1,]  0.3125 -0.125
#> [2,] -0.1250  0.250
#>           [,1]      [,2]
#> [1,] 0.5000000 0.5000000
#> [2,] 0.7500000 0.2500000
#> [3,] 0.8857285 0.2137965
#> [1] 0 1
#> [1]  0.25 -4.55 71.45
#>         C         A         B
#> a 2.44949 0.4082483 1.2247449
#> b 0.00000 1.9578900 0.7661309
#> c 0.00000 0.0000000 1.7067640
#> attr(,"pivot")
#> [1] 3 1 2
#> attr(,"rank")
#> [1] 3
#> [1] "the matrix is either rank-deficient or not positive definite"
#> [1] "the leading minor of order 2 is not positive"
#> [1] "'a' must be a square matrix"
#> [1] "singular matrix in 'backsolve'. First zero in diagonal [2]"
#> [1] "invalid 'k' argument"
#> [1] "element (2, 2) is zero, so the inverse cannot be computed"
#> [1] "'size' cannot exceed ncol(x) = 3"
#> [1] "complex matrices not permitted at present"

#### QR
x <- cbind(a = 1, b = c(1, 2, 4, 7), c = c(2, 1, 0, 5)); q <- qr(x); y <- c(p = 1, q = 3, r = 2, s = 8)
q; qr.R(q); round(qr.Q(q, TRUE), 6); round(qr.X(q), 9); qr.coef(q, y); qr.fitted(q, y); qr.resid(q, cbind(y, 1:4)); qr.qty(q, y); qr.qy(q, y); qr.solve(x, y)
qr(matrix(c(2, 1, 1, 3), 2))$qraux; qr.solve(matrix(c(2, 1, 1, 3), 2)); is.qr(q); qr.R(q, TRUE); qr.R(qr(t(x))); qr.fitted(q, y, 1)
#> $qr
#>         a          b         c
#> [1,] -2.0 -7.0000000 -4.000000
#> [2,]  0.5  4.5825757  2.400397
#> [3,]  0.5 -0.2909572  2.870208
#> [4,]  0.5 -0.9456109 -0.067214
#>
#> $rank
#> [1] 3
#>
#> $qraux
#> [1] 1.500000 1.145479 1.997739
#>
#> $pivot
#> [1] 1 2 3
#>
#> attr(,"class")
#> [1] "qr"
#>       a         b         c
#> [1,] -2 -7.000000 -4.000000
#> [2,]  0  4.582576  2.400397
#> [3,]  0  0.000000  2.870208
#>      [,1]      [,2]      [,3]      [,4]
#> [1,] -0.5 -0.545545  0.456247 -0.494186
#> [2,] -0.5 -0.327327 -0.074659  0.798300
#> [3,] -0.5  0.109109 -0.788063 -0.342129
#> [4,] -0.5  0.763763  0.406475  0.038014
#>      a b c
#> [1,] 1 1 2
#> [2,] 1 2 1
#> [3,] 1 4 0
#> [4,] 1 7 5
#>          a          b          c 
#> -0.2774566  0.6994220  0.6647399 
#>        p        q        r        s 
#> 1.751445 1.786127 2.520231 7.942197 
#>             y            
#> p -0.75144509 -0.11271676
#> q  1.21387283  0.18208092
#> r -0.52023121 -0.07803468
#> s  0.05780347  0.00867052
#>         p         q         r         s 
#> -7.000000  4.800794  1.907942  1.520572 
#>         p         q         r         s 
#> -5.177627  4.755104 -4.485828  2.908351 
#>          a          b          c 
#> -0.2774566  0.6994220  0.6647399 
#> [1] 1.894427 2.236068
#>      [,1] [,2]
#> [1,]  0.6 -0.2
#> [2,] -0.2  0.4
#> [1] TRUE
#>       a         b         c
#> [1,] -2 -7.000000 -4.000000
#> [2,]  0  4.582576  2.400397
#> [3,]  0  0.000000  2.870208
#> [4,]  0  0.000000  0.000000
#>       [,1]      [,2]       [,3]      [,4]
#> a -2.44949 -2.041241 -2.0412415 -7.348469
#> b  0.00000 -1.354006 -3.5696532 -3.692745
#> c  0.00000  0.000000  0.3015113  2.713602
#>   p   q   r   s 
#> 3.5 3.5 3.5 3.5 

#### QR of deficient rank
E <- function(x) tryCatch(x, error = conditionMessage)
x <- cbind(a = 1, b = 2, c = c(1, 2, 4, 7), d = 0, e = c(1, 0, 0, 1)); q <- qr(x)
q$rank; q$pivot; colnames(q$qr); qr.coef(q, 1:4); qr.coef(q, cbind(u = 1:4, v = 4:1)); round(qr.X(q, ncol = 5), 9); qr(matrix(0, 2, 2))$rank
qr.solve(rbind(1:3, c(2, 1, 7)), c(1, 5))
E(qr.solve(x, 1:4)); E(solve(q, 1:4)); E(qr.coef(q, 1:3)); E(qr.Q(x)); E(qr.R(x)); E(qr.coef(x, 1)); E(qr(c(1, NA))); E(qr.X(q))
#> [1] 3
#> [1] 1 3 5 2 4
#> [1] "a" "c" "e" "b" "d"
#>    a    b    c    d    e 
#>  1.0   NA  0.5   NA -0.5 
#>      u    v
#> a  1.0  4.0
#> b   NA   NA
#> c  0.5 -0.5
#> d   NA   NA
#> e -0.5  0.5
#>      a b c d e
#> [1,] 1 2 1 0 1
#> [2,] 1 2 2 0 0
#> [3,] 1 2 4 0 0
#> [4,] 1 2 7 0 1
#> [1] 0
#> [1]  3 -1  0
#> [1] "singular matrix 'a' in solve"
#> [1] "singular matrix 'a' in 'solve'"
#> [1] "'qr' and 'y' must have the same number of rows"
#> [1] "argument is not a QR decomposition"
#> [1] "argument is not a QR decomposition"
#> [1] "first argument must be a QR decomposition"
#> [1] "NA/NaN/Inf in foreign function call (arg 1)"
#> [1] "need larger value of 'ncol' as pivoting occurred"

#### symmetric eigenvectors have the usual signs
eigen(matrix(c(2, 1, 1, 2), 2)); eigen(matrix(c(1, -2, -2, 5), 2))$vectors; eigen(matrix(c(5, 2, 2, -7), 2))$vectors; eigen(diag(2))$vectors; eigen(diag(c(2, 3, 1)))$vectors
for (n in c(3, 5)) print(round(eigen(crossprod(matrix(sin((1:n^2)^2), n)))$vectors, 6))
eigen(diag(2), only.values = TRUE); eigen(5)
#> eigen() decomposition
#> $values
#> [1] 3 1
#>
#> $vectors
#>           [,1]       [,2]
#> [1,] 0.7071068 -0.7071068
#> [2,] 0.7071068  0.7071068
#>
#>            [,1]       [,2]
#> [1,] -0.3826834 -0.9238795
#> [2,]  0.9238795 -0.3826834
#>            [,1]       [,2]
#> [1,] -0.9870875 -0.1601822
#> [2,] -0.1601822  0.9870875
#>      [,1] [,2]
#> [1,]    0   -1
#> [2,]    1    0
#>      [,1] [,2] [,3]
#> [1,]    0    1    0
#> [2,]    1    0    0
#> [3,]    0    0    1
#>           [,1]      [,2]      [,3]
#> [1,]  0.596853 -0.265902  0.757009
#> [2,] -0.318480 -0.944492 -0.080655
#> [3,] -0.736435  0.192953  0.648408
#>           [,1]      [,2]      [,3]      [,4]      [,5]
#> [1,] -0.287037  0.280207 -0.502231  0.329154  0.691748
#> [2,] -0.328932 -0.630722 -0.590895  0.112530 -0.363556
#> [3,]  0.482039  0.495970 -0.603531 -0.157155 -0.364288
#> [4,]  0.411987 -0.440413 -0.180544 -0.593974  0.500900
#> [5,] -0.638215  0.289349 -0.041966 -0.708161 -0.075537
#> $values
#> [1] 1 1
#>
#> $vectors
#> NULL
#>
#> eigen() decomposition
#> $values
#> [1] 5
#>
#> $vectors
#>      [,1]
#> [1,]    1
#>

#### general eigenvalues
E <- function(x) tryCatch(x, error = conditionMessage)
eigen(matrix(1:4, 2)); eigen(matrix(c(0, 1, -1, 0), 2)); eigen(matrix(c(0.9, 0.1, 0.5, 0.5), 2))
a <- matrix(c(0, 0.5, 0, 1, 0, 0.3, 5, 0, 0), 3); e <- eigen(a); e$values; max(Mod(a %*% e$vectors - e$vectors %*% diag(e$values))) < 1e-12
eigen(matrix(c(2, 1i, -1i, 2), 2))$values; eigen(matrix(c(2, 1i, 3, 1), 2))$values
E(eigen(matrix(1:6, 2))); E(eigen(matrix(NA_real_))); E(eigen(matrix(0, 0, 0)))
#> eigen() decomposition
#> $values
#> [1]  5.3722813 -0.3722813
#>
#> $vectors
#>            [,1]       [,2]
#> [1,] -0.5657675 -0.9093767
#> [2,] -0.8245648  0.4159736
#>
#> eigen() decomposition
#> $values
#> [1] 0+1i 0-1i
#>
#> $vectors
#>                      [,1]                 [,2]
#> [1,] 0.7071068+0.0000000i 0.7071068+0.0000000i
#> [2,] 0.0000000-0.7071068i 0.0000000+0.7071068i
#>
#> eigen() decomposition
#> $values
#> [1] 1.0 0.4
#>
#> $vectors
#>           [,1]       [,2]
#> [1,] 0.9805807 -0.7071068
#> [2,] 0.1961161  0.7071068
#>
#> [1]  1.0899905+0.0000000i -0.5449953+0.6253475i -0.5449953-0.6253475i
#> [1] TRUE
#> [1] 3 1
#> [1] 2.7767926+1.174819i 0.2232074-1.174819i
#> [1] "non-square matrix in 'eigen'"
#> [1] "infinite or missing values in 'x'"
#> [1] "0 x 0 matrix"

#### singular values
E <- function(x) tryCatch(x, error = conditionMessage)
x <- matrix(c(1, 2, 3, 4, 5, 7), 3); s <- svd(x); s$d; abs(s$u); s$v[, 1]; round(s$u %*% diag(s$d) %*% t(s$v), 9)
names(svd(x, 0)); dim(svd(x, 3, 1)$u); dim(svd(t(x), nv = 3)$v); names(La.svd(x)); dim(La.svd(t(x))$vt); svd(3:4); svd(diag(2))$v; dim(svd(x, 5)$u)
E(svd(matrix(Inf))); E(svd(matrix(0, 0, 2)))
#> [1] 10.1814717  0.5810633
#>           [,1]      [,2]
#> [1,] 0.4016908 0.9000406
#> [2,] 0.5288997 0.0773265
#> [3,] 0.7476026 0.4288910
#> [1] -0.3636309 -0.9315431
#>      [,1] [,2]
#> [1,]    1    4
#> [2,]    2    5
#> [3,]    3    7
#> [1] "d" "v"
#> [1] 3 3
#> [1] 3 3
#> [1] "d"  "u"  "vt"
#> [1] 2 3
#> $d
#> [1] 5
#>
#> $u
#>      [,1]
#> [1,]  0.6
#> [2,]  0.8
#>
#> $v
#>      [,1]
#> [1,]    1
#>
#>      [,1] [,2]
#> [1,]    1    0
#> [2,]    0    1
#> [1] 3 3
#> [1] "infinite or missing values in 'x'"
#> [1] "a dimension is zero"

#### norms and condition numbers
E <- function(x) tryCatch(x, error = conditionMessage)
a <- matrix(c(2, 1, 0, 1, 3, 1, 5, 1, 4), 3)
norm(a, "e"); norm(a * 1e200, "F"); norm(3:4, "2"); norm(matrix(c(1, NA), 1), "M"); norm(matrix(0, 0, 0)); norm(matrix(3 + 4i))
rcond(a); rcond(a, "I"); rcond(a, triangular = TRUE); rcond(a[, 1:2]); rcond(matrix(0, 2, 2)); kappa(a, exact = TRUE); kappa(a); kappa(a, method = "direct"); kappa(a[, 1:2])
E(norm(1:2)); E(norm(a, "x"))
#> [1] 7.615773
#> [1] 7.615773e+200
#> [1] 5
#> [1] NA
#> [1] 0
#> [1] 5
#> [1] 0.1045455
#> [1] 0.1105769
#> [1] 0.1090909
#> [1] 0.2613872
#> [1] 0
#> [1] 5.732272
#> [1] 6.523089
#> [1] 9.565217
#> [1] 3.213408
#> [1] "'A' must be a numeric matrix"
#> [1] "argument type[1]='x' must be one of 'M','1','O','I','F' or 'E'"

#### Fourier transforms
E <- function(x) tryCatch(x, error = conditionMessage)
fft(1:4); names(fft(c(a = 1, b = 2))); round(fft(fft(1:7), inverse = TRUE) / 7, 9); round(fft(matrix(1:6, 2)), 6); round(mvfft(matrix(1:6, 3)), 6); fft(numeric()); fft(2)
nextn(c(13, 1001, 0)); nextn(13, 2); E(fft("a")); E(mvfft(1:2)); E(nextn(5, 1))
for (type in c("circular", "open", "filter")) print(round(convolve(1:3, c(0, 1, 0.5), type = type), 9))
round(convolve(1:5, c(1, 2), type = "filter"), 9); round(convolve(1:3, c(0, 1, 0.5), conj = FALSE), 9); E(convolve(1:3, 1:2))
#> [1] 10+0i -2+2i -2+0i -2-2i
#> [1] "a" "b"
#> [1] 1+0i 2+0i 3+0i 4+0i 5+0i 6+0i 7+0i
#>       [,1]         [,2]         [,3]
#> [1,] 21+0i -6+3.464102i -6-3.464102i
#> [2,] -3+0i  0+0.000000i  0+0.000000i
#>                [,1]           [,2]
#> [1,]  6.0+0.000000i 15.0+0.000000i
#> [2,] -1.5+0.866025i -1.5+0.866025i
#> [3,] -1.5-0.866025i -1.5-0.866025i
#> complex(0)
#> [1] 2+0i
#> [1]   15 1024    1
#> [1] 16
#> [1] "non-numeric argument"
#> [1] "vector-valued (multivariate) series required"
#> [1] "invalid factors"
#> [1] 3.5 3.5 2.0
#> [1] 0.5 2.0 3.5 3.0 0.0
#> [1] 3.5
#> [1]  5  8 11 14
#> [1] 4.0 2.5 2.5
#> [1] "length mismatch in convolution"

#### decompositions reproduce large and badly scaled matrices
close <- function(x, y) cat(max(Mod(x - y)) <= 1e-10 * max(Mod(y)), "")
for (n in c(1, 2, 7, 40)) for (size in c(1e-200, 1, 1e150)) {
  a <- matrix(sin((1:n^2)^2), n) * size; s <- a + t(a); z <- a + 1i * t(a); h <- z + Conj(t(z))
  for (m in list(a, s, z, h)) { e <- eigen(m, all(m == Conj(t(m)))); close(e$vectors * rep(e$values, each = n), m %*% e$vectors) }
  d <- svd(a); close(d$u %*% (d$d * t(d$v)), a)
  close(qr.X(qr(a)), a); close(a %*% solve(a), diag(n))
  p <- crossprod(a / size) + diag(n); close(chol2inv(chol(p)), solve(p)); cat("\n")
}
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 
#> TRUE TRUE TRUE TRUE TRUE TRUE TRUE TRUE 

#### singular vectors of wide matrices have GNU R's signs
set.seed(4)
for (columns in c(4, 5, 9)) print(lapply(svd(matrix(rnorm(3 * columns), 3))[c("u", "v")], function(m) round(m[1, ], 4)))
#> $u
#> [1]  0.7746  0.2313 -0.5886
#>
#> $v
#> [1] -0.1797  0.2019 -0.6964
#>
#> $u
#> [1] -0.1538 -0.0001 -0.9881
#>
#> $v
#> [1] -0.0317  0.0310 -0.5713
#>
#> $u
#> [1] -0.5768  0.0467  0.8156
#>
#> $v
#> [1] -0.3208  0.6249  0.0900
#>

#### the QR decomposition that always pivots
x <- cbind(a = c(1, 2, 3, 4), b = c(5, 1, 0, 9), c = c(2, 7, 1, 1))
d <- qr(x, LAPACK = TRUE)
d; round(qr.Q(d), 6); round(qr.coef(d, c(1, 0, 2, 5)), 6); round(qr.qty(d, c(1, 0, 2, 5)), 6)
all.equal(qr.Q(d) %*% qr.R(d), x[, d$pivot]); qr(t(x), LAPACK = TRUE)[c("rank", "qraux", "pivot")]
#> $qr
#>                 b           c          a
#> [1,] -10.34408043 -2.51351487 -4.1569669
#> [2,]   0.06517171 -6.97726615 -1.7988997
#> [3,]   0.00000000  0.07308279 -3.0795432
#> [4,]   0.58654541 -0.12039523  0.2389286
#>
#> $rank
#> [1] 3
#>
#> $qraux
#> [1] 1.483368 1.961099 1.891992
#>
#> $pivot
#> [1] 2 3 1
#>
#> attr(,"useLAPACK")
#> [1] TRUE
#> attr(,"class")
#> [1] "qr"
#>           [,1]      [,2]      [,3]
#> [1,] -0.483368 -0.112515  0.393483
#> [2,] -0.096674 -0.968432  0.046754
#> [3,]  0.000000 -0.143323 -0.890449
#> [4,] -0.870063  0.170112 -0.223797
#>         a         b         c 
#>  0.813887  0.206923 -0.274534 
#>           [,1]
#> [1,] -4.833682
#> [2,]  0.451399
#> [3,] -2.506399
#> [4,]  0.386932
#> [1] TRUE
#> $rank
#> [1] 3
#>
#> $qraux
#> [1] 1.404061 1.268818 0.000000
#>
#> $pivot
#> [1] 4 2 3 1
#>

#### the condition of a linear model, and symmetry by its method
kappa(lm(mpg ~ wt + hp, mtcars)); isSymmetric.matrix(1); isSymmetric(diag(2))
#> [1] 804.8894
#> [1] FALSE
#> [1] TRUE

#### the condition of a triangle
kappa(matrix(c(2, 5, 1, 3), 2), method = "direct", triangular = TRUE)
#> [1] 2

#### a complex matrix has a QR decomposition
a <- matrix(c(1+2i, -0.5i, 3, 2-1i, 4i, 1), 3, dimnames = list(NULL, c("u", "v"))); d <- qr(a)
d$pivot; round(d$qraux, 6); round(qr.R(d), 6); round(qr.Q(d), 6)
c(all.equal(qr.X(d), a), all.equal(c(qr.qy(d, qr.qty(d, 1:3 + 1i))), 1:3 + 1i))
round(qr.coef(d, 1:3), 6); round(qr.solve(a[1:2, ]), 6)
inherits(try(qr.resid(d, 1:3), silent = TRUE), "try-error")
#> [1] 2 1
#> [1] 1.426401-0.213201i 1.525329-0.260440i
#>                 v                   u
#> [1,] -4.690416+0i -0.213201-1.066004i
#> [2,]  0.000000+0i -3.614994+0.000000i
#>                     [,1]                [,2]
#> [1,] -0.426401+0.213201i -0.188608-0.440086i
#> [2,]  0.000000-0.852803i -0.251478+0.188608i
#> [3,] -0.213201+0.000000i -0.817303+0.062869i
#> [1] TRUE TRUE
#>                  u                  v 
#> 0.869565+0.034783i 0.195652-0.517391i
#>                 [,1]               [,2]
#> u 0.246154-0.369231i 0.246154+0.030769i
#> v 0.030769-0.046154i 0.030769-0.246154i
#> [1] TRUE

#### singular vectors and condition numbers of a complex matrix
a <- matrix(c(1, 4, 2, 8i, 5, 7, 3, 2-1i, 9), 3)
lapply(svd(a), round, 6); round(La.svd(a[1:2, ])$vt, 6); round(svd(c(-1+2i, 3))$u, 6)
c(rcond(a), rcond(a, "I"), rcond(a, triangular = TRUE, uplo = "L"), kappa(a), kappa(a, exact = TRUE), norm(a, "2"))
#> $d
#> [1] 14.455676  5.935007  3.131951
#>
#> $u
#>                    [,1]                [,2]                [,3]
#> [1,] 0.237093+0.432414i -0.127860+0.776935i -0.044268+0.367246i
#> [2,] 0.411354-0.090897i  0.174815-0.052043i -0.883408-0.094064i
#> [3,] 0.760359-0.034412i -0.515638-0.284381i  0.271834+0.004505i
#>
#> $v
#>                    [,1]                [,2]                [,3]
#> [1,] 0.235425+0.000000i -0.077486+0.000000i -0.968799+0.000000i
#> [2,] 0.749781-0.179315i  0.586366-0.206909i  0.135304-0.027026i
#> [3,] 0.585799+0.084195i -0.778879-0.026604i  0.204649+0.022588i
#>
#>                     [,1]                [,2]                [,3]
#> [1,] -0.130162-0.223178i -0.064877-0.905056i -0.316527-0.098614i
#> [2,] -0.037974-0.849815i -0.247039+0.214989i  0.167702-0.375500i
#>                     [,1]
#> [1,] -0.267261+0.534522i
#> [2,]  0.801784+0.000000i
#> [1]  0.16415852  0.12015008  0.03787879  5.69702776  4.61554983 14.45567621

#### kappa of a matrix that is not square, or is empty, tiny or huge
a <- matrix(c(1, 4, 2, 8, 5, 7, 3, 2, 9), 3)
c(kappa(a[, 1:2], method = "direct"), kappa(a, method = "direct", triangular = TRUE))
c(kappa(matrix(0, 0, 2), TRUE), kappa(1e-300), kappa(1e308))
#> [1]  5.648562 20.082919
#> [1] 0 1 1

#### missing values pass through chol and qr.coef
chol(matrix(c(4, 1, NA, 3), 2)); chol(Inf); qr.coef(qr(diag(2)), c(NA, 2))
#>      [,1] [,2]
#> [1,]    2   NA
#> [2,]    0   NA
#>      [,1]
#> [1,]  Inf
#> [1] NA NA

#### a pivoted Cholesky factor takes its first pivot, and shows the one it refuses
suppressWarnings(chol(matrix(c(5, 1, 1, 3), 2), TRUE, tol = 10))
inherits(try(chol(4, 2), silent = TRUE), "try-error")
#>          [,1]      [,2]
#> [1,] 2.236068 0.4472136
#> [2,] 0.000000 2.8000000
#> attr(,"pivot")
#> [1] 1 2
#> attr(,"rank")
#> [1] 1
#> [1] TRUE

#### a data frame or a factor as a right side
backsolve(diag(2), data.frame(a = 1:2)); qr.solve(diag(2), factor(c("5", "6")))
class(qr(table(c(1, 1, 2), c(1, 2, 2)))$qr)
#> [1] 1 2
#> [1] 5 6
#> [1] "table"

#### pivoting finds the longest column among tiny or huge ones
qr(matrix(c(1e-200, 0, 1e-190, 1e-190), 2), LAPACK = TRUE)$pivot; qr(matrix(c(1e200, 0, 1e250, 1e250i), 2))$pivot
#> [1] 2 1
#> [1] 2 1

#### the spectral norm of an empty matrix is zero
norm(matrix(0, 0, 2), "2")
#> [1] 0

#### complex decompositions of any shape give the matrix back
set.seed(1)
for (shape in list(c(1, 1), c(1, 4), c(4, 1), c(3, 7), c(7, 3), c(30, 30))) {
  a <- matrix(complex(real = rnorm(prod(shape)), imaginary = rnorm(prod(shape))), shape[1])
  d <- qr(a); q <- qr.Q(d, complete = TRUE); s <- svd(a); u <- svd(a, nu = nrow(a))$u
  gaps <- c(q %*% qr.R(d, TRUE) - a[, d$pivot], s$u %*% (s$d * Conj(t(s$v))) - a, u %*% Conj(t(u)) - diag(nrow(a)))
  cat(max(Mod(gaps)) < 1e-12, signif(c(s$d[1], rcond(a)), 6), "\n")
}
#> TRUE 0.652816 1 
#> TRUE 2.28745 1 
#> TRUE 3.14434 1 
#> TRUE 3.76672 0.470885 
#> TRUE 5.23725 0.333369 
#> TRUE 15.3255 0.00370538 
