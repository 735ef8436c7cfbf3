#### long streams of the continuous generators
digest <- function(x) cat(format(sum(x * seq_along(x)), digits = 11), runif(1), "\n")
set.seed(3); n <- 4000
digest(runif(n, 1, 3)); digest(rnorm(n, 1, 2)); digest(rnorm(n, 1:3)); digest(rexp(n, 2)); digest(rlnorm(n, 1, 0.5))
for (shape in c(0.3, 1, 1.5, 8, 50)) digest(rgamma(n, shape, 3))
for (shapes in list(c(2, 3), c(5, 2), c(0.5, 0.5), c(0.3, 4), c(4, 1))) digest(rbeta(n, shapes[1], shapes[2]))
digest(rchisq(n, 3, ncp = 2)); digest(rt(n, 4)); digest(rt(n, 4, ncp = 1)); digest(rf(n, 3, 9))
digest(rweibull(n, 2, 3)); digest(rlogis(n)); digest(rcauchy(n))
#> 16048580.492 0.1647789 
#> 7535220.4512 0.3884238 
#> 16077473.419 0.4539193 
#> 3976081.005 0.4984071 
#> 24128617.359 0.3309437 
#> 792111.52023 0.7866003 
#> 2655887.8955 0.2407578 
#> 4036598.6573 0.1389892 
#> 21304272.722 0.3874922 
#> 133171714.35 0.6722903 
#> 3217431.9246 0.9073951 
#> 5683198.2642 0.8479813 
#> 4005286.1085 0.7211359 
#> 546075.6869 0.1898468 
#> 6387687.7661 0.762111 
#> 40021472.192 0.2875969 
#> 113733.17365 0.8462195 
#> 9965805.2167 0.7169385 
#> 10002304.691 0.2494452 
#> 21352953.348 0.203184 
#> 177970.33134 0.4159407 
#> 2291921.845 0.1333049 

#### long streams of the discrete generators
digest <- function(x) cat(typeof(x), sum(as.double(x) * seq_along(x)), runif(1), "\n")
set.seed(4); n <- 4000
for (size in c(1, 10, 100, 1e6)) digest(rbinom(n, size, 0.63))
for (mean in list(3, 10, 1e5, 1:30)) digest(rpois(n, mean))
digest(rgeom(n, 0.05)); digest(rnbinom(n, 3, 0.2)); digest(rnbinom(n, 3, mu = 7))
digest(rhyper(n, 10, 70, 60)); digest(rhyper(n, 3000, 2000, 4000)); digest(rbinom(20, 1e10, 0.3))
digest(rmultinom(200, 100, rep(1, 6))); digest(rmultinom(200, 300, c(0.2, 0, 0.3, 0.5)))
#> integer 5086180 0.08160455 
#> integer 50533347 0.6025949 
#> integer 504849115 0.9859177 
#> integer 5.041373e+12 0.3388398 
#> integer 24051874 0.2074878 
#> integer 80078830 0.6430562 
#> integer 800187630524 0.7081838 
#> integer 123618378 0.107456 
#> integer 153598859 0.9818151 
#> integer 95617191 0.08810894 
#> double 56455071 0.6447586 
#> integer 60185749 0.5563814 
#> integer 19200929024 0.2667314 
#> double 629999554873 0.7742636 
#> integer 12009901 0.3467074 
#> integer 24065818 0.8455143 

#### each way of sampling
set.seed(5)
sum(sample(6, 3000, TRUE)); sum(sample(1e5, 3000, TRUE)); sample(1e6, 4); sample(1e9, 4); sample(1e12, 2, TRUE)
ties <- c(1, 1, 2, 2, 1, 3, 1)
sample(7, 12, TRUE, ties); sample(7, prob = ties); sample(500, 5, TRUE, sqrt(1:500)); sample(500, 1, prob = sqrt(1:500))
sample(c(a = 1, b = 2, c = 3)); sample(factor(c("x", "y")))
suppressWarnings(set.seed(5, sample.kind = "Rounding")); sample(10); RNGkind()[3]
#> [1] 10522
#> [1] 149665357
#> [1] 788711 547538 129347 202348
#> [1] 522359535 782352287  36107207 981497177
#> [1] 602154011855 982126297320
#>  [1] 2 5 6 6 1 2 6 5 3 2 2 5
#> [1] 3 5 6 1 4 7 2
#> [1] 485 322 136 292 143
#> [1] 472
#> a b c 
#> 1 2 3 
#> [1] y x
#> Levels: x y
#>  [1]  3  7  8  2  1  4 10  5  9  6
#> [1] "Rounding"

#### the seed is an ordinary variable
set.seed(6); saved <- .Random.seed; first <- rnorm(700)
identical(saved, .Random.seed)
assign(".Random.seed", saved, envir = globalenv()); identical(first, replicate(700, rnorm(1)))
rm(.Random.seed); exists(".Random.seed"); length(runif(1)); exists(".Random.seed")
.Random.seed <- saved[1:9]; tryCatch(runif(1), error = conditionMessage)
#> [1] FALSE
#> [1] TRUE
#> [1] FALSE
#> [1] 1
#> [1] TRUE
#> [1] "'.Random.seed' has wrong length"

#### parameters that make no sense
said <- function(x) tryCatch(x, condition = conditionMessage)
said(runif(-1)); said(rnorm(1, "a")); said(rexp(1, -1)); said(rbinom(1, 2.5, 0.5)); said(rpois(2, NA))
said(sample(3, 2, prob = c(1, 0, 0))); said(sample(3, prob = 1:2)); said(set.seed(NA))
#> [1] "invalid arguments"
#> [1] "invalid arguments"
#> [1] "NAs produced"
#> [1] "NAs produced"
#> [1] "NAs produced"
#> [1] "too few positive probabilities"
#> [1] "incorrect number of probabilities"
#> [1] "supplied seed is not a valid integer"

#### invalid parameters draw nothing, and halves round to even
set.seed(1); suppressWarnings(rchisq(3, 2, c(0, -0.5, 3))); rlogis(2, scale = -2); rhyper(2, 7, 2, 0.5); rhyper(1, 2, 1e308, 2)
#> [1] 0.3102827       NaN 4.3790032
#> [1] 5.440593 2.698725
#> [1] 0 0
#> [1] 0

#### a flag is no size
inherits(try(sample(5, TRUE), silent = TRUE), "try-error")
#> [1] TRUE

#### text is no scale matrix
inherits(try(rWishart(1, 2, matrix("2")), silent = TRUE), "try-error")
#> [1] TRUE

#### Sampling with replacement from a fraction of one item
sample.int(0.5, 3, TRUE)
#> [1] 1 1 1
