#### bootstrap-median
x <- rexp(500)
work <- function() { set.seed(1); replicate(300, median(sample(x, replace = TRUE))) }

#### group-means
g <- sample(200, 5e5, replace = TRUE); x <- runif(5e5)
work <- function() as.vector(tapply(x, g, mean))

#### frequency-table
w <- sample(c(letters, LETTERS), 5e5, replace = TRUE)
work <- function() as.vector(sort(table(w), decreasing = TRUE))

#### ranks
x <- round(rnorm(3e5), 2)
work <- function() rank(x)

#### correlations
m <- matrix(rnorm(5000 * 60), 5000)
work <- function() cor(scale(m))

#### least-squares
a <- matrix(rnorm(2000 * 80), 2000); y <- rnorm(2000)
work <- function() solve(crossprod(a), crossprod(a, y))

#### spectrum
x <- sin(1:65536 / 7) + runif(65536)
work <- function() Mod(fft(x))

#### binning
x <- runif(5e5)
work <- function() tabulate(cut(x, seq(0, 1, 0.02)))

#### split-words
s <- replicate(2e4, paste(sample(month.name, 6), collapse = " "))
work <- function() nchar(toupper(unlist(strsplit(s, " "))))

#### runs
x <- rbinom(1e6, 1, 0.6)
work <- function() rle(x)$lengths

#### gamma-tails
q <- runif(2e5, 0, 20)
work <- function() pgamma(q, 3.5) + dt(q, 5)

#### fit-by-optim
x <- rnorm(2000, 3, 2)
work <- function() round(optim(c(0, 1), function(p) -sum(dnorm(x, p[1], exp(p[2]), log = TRUE)))$par, 4)
