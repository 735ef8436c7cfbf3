# Primes, big numbers and continued fractions.
sieve <- function(n) {
  p <- !logical(n); p[1] <- FALSE
  for (i in 2:floor(sqrt(n))) if (p[i]) p[seq.int(i * i, n, by = i)] <- FALSE
  which(p)
}
primes <- sieve(500)
cat(primes[1:30], fill = 40)
table(gap = diff(primes))
factorise <- function(n) {
  f <- c()
  for (p in primes) while (n %% p == 0) { f <- c(f, p); n <- n / p }
  r <- rle(c(f, if (n > 1) n))
  paste0(r$values, ifelse(r$lengths > 1, paste0("^", r$lengths), ""), collapse = " x ")
}
for (n in c(360, 1001, 1e5, 2^20 - 1)) cat(format(n, width = 9, big.mark = ",", scientific = FALSE), "=", factorise(n), "\n")
gcd <- function(a, b) ifelse(b == 0, a, gcd(b, a %% b))
`%lcm%` <- \(a, b) a / gcd(a, b) * b
Reduce(`%lcm%`, 1:15, accumulate = TRUE)
phi <- Vectorize(function(n) sum(gcd(rep(n, n), 1:n) == 1))
structure(phi(1:12), names = 1:12)
big_times <- function(d, k) {
  d <- c(d * k, 0, 0)
  while (any(d > 9)) d <- d %% 10 + c(0, head(d %/% 10, -1))
  d[seq_len(max(which(d > 0)))]
}
Reduce(big_times, 1:30, 1) |> rev() |> paste(collapse = "") |> print()
format(factorial(20), big.mark = ","); factorial(30); choose(50, 25)
cf <- function(x, n) if (n == 0) NULL else c(floor(x), cf(1 / (x - floor(x)), n - 1))
cf(pi, 5)
print(355 / 113 - pi, digits = 3)
fib <- local({ memo <- c(1, 1); function(n) { if (is.na(memo[n])) memo[n] <<- fib(n - 1) + fib(n - 2); memo[n] } })
fib(70); sprintf("%.0f", fib(70))
pascal <- t(sapply(0:5, choose, k = 0:5)); pascal[pascal == 0] <- NA
print(pascal, na.print = "")
combn(5, 3)[, combn(5, 3, sum) == 9]
strtoi(c("ff", "777"), 16L); as.hexmode(255); format(as.octmode(64L))
gray <- bitwXor(0:7, bitwShiftR(0:7, 1)); gray
.Machine$integer.max; suppressWarnings(.Machine$integer.max + 1L)
Position(function(p) p > 100, primes); Find(function(p) p %% 10 == 9, primes, right = TRUE)
#> 2 3 5 7 11 13 17 19 23 29 31 37 41 43 
#> 47 53 59 61 67 71 73 79 83 89 97 101 
#> 103 107 109 113
#> gap
#>  1  2  4  6  8 10 12 14 
#>  1 24 25 24  7  7  3  3 
#>       360 = 2^3 x 3^2 x 5 
#>      1,001 = 7 x 11 x 13 
#>    100,000 = 2^5 x 5^5 
#>   1,048,575 = 3 x 5^2 x 11 x 31 x 41 
#>  [1]      1      2      6     12     60     60    420    840   2520   2520
#> [11]  27720  27720 360360 360360 360360
#>  1  2  3  4  5  6  7  8  9 10 11 12 
#>  1  1  2  2  4  2  6  4  6  4 10  4 
#> [1] "265252859812191058636308480000000"
#> [1] "2.432902e+18"
#> [1] 2.652529e+32
#> [1] 1.264106e+14
#> [1]   3   7  15   1 292
#> [1] 2.67e-07
#> [1] 1.903925e+14
#> [1] "190392490709135"
#>      [,1] [,2] [,3] [,4] [,5] [,6]
#> [1,]    1                         
#> [2,]    1    1                    
#> [3,]    1    2    1               
#> [4,]    1    3    3    1          
#> [5,]    1    4    6    4    1     
#> [6,]    1    5   10   10    5    1
#>      [,1] [,2]
#> [1,]    1    2
#> [2,]    3    3
#> [3,]    5    4
#> [1]  255 1911
#> [1] "ff"
#> [1] "100"
#> [1] 0 1 3 2 6 7 5 4
#> [1] 2147483647
#> [1] NA
#> [1] 26
#> [1] 499
