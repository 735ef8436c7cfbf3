#### bubble
v <- runif(400)
work <- function() { x <- v; n <- length(x); for (i in 1:(n - 1)) for (j in 1:(n - i)) if (x[j] > x[j + 1]) { t <- x[j]; x[j] <- x[j + 1]; x[j + 1] <- t }; x }

#### quicksort
v <- runif(3000)
qs <- function(x) { if (length(x) <= 1) return(x); p <- x[1]; r <- x[-1]; c(qs(r[r < p]), p, qs(r[r >= p])) }
work <- function() qs(v)

#### queue
work <- function() { q <- list(items = numeric(0), n = 0); for (i in 1:20000) { q$n <- q$n + 1; q$items[q$n] <- i * 2 }; q$items }

#### object
Stack <- function() { items <- list(); size <- 0
  list(push = function(x) { size <<- size + 1; items[[size]] <<- x; invisible(NULL) }, pop = function() { x <- items[[size]]; size <<- size - 1; x }, empty = function() size == 0) }
work <- function() { s <- Stack(); for (i in 1:15000) s$push(i); t <- 0; while (!s$empty()) t <- t + s$pop(); t }

#### memo
work <- function() { e <- new.env(); t <- 0; for (i in 1:20000) { k <- as.character(i %% 500L); if (exists(k, envir = e, inherits = FALSE)) t <- t + e[[k]] else e[[k]] <- i }; t }

#### nbody
work <- function() { p <- matrix(c(0,1,2,0,1,0,0,0,1), 3); v <- matrix(0, 3, 3)
  for (s in 1:2000) { for (i in 1:3) for (j in 1:3) if (i != j) { d <- p[j, ] - p[i, ]; v[i, ] <- v[i, ] + 0.001 * d / (sum(d^2) + 0.1)^1.5 }; p <- p + 0.001 * v }; p }

#### simpson
f <- function(x, mu = 0, s = 1) exp(-(x - mu)^2 / (2 * s^2)) / (s * sqrt(2 * pi))
work <- function() { h <- 1e-4; t <- 0; for (k in 0:50000) t <- t + ifelse(k %% 2 == 0, 2, 4) * f(k * h, s = 2); t * h / 3 }

#### gcd
gcd <- function(a, b) { while (b != 0) { r <- a %% b; a <- b; b <- r }; return(a) }
work <- function() { t <- 0; for (a in 1:200) for (b in 1:200) if (gcd(a, b) == 1) t <- t + 1; t }

#### switch
work <- function() { ops <- rep(c("add", "mul", "neg", "half"), 20000); x <- 1; for (op in ops) x <- switch(op, add = x + 3, mul = x * 1.5, neg = -x, half = x / 2, stop("?")); x }

#### ops
`+.v` <- function(a, b) structure(list(x = a$x + b$x), class = "v")
work <- function() { a <- structure(list(x = 0), class = "v"); b <- structure(list(x = 1), class = "v"); for (i in 1:20000) a <- a + b; a$x }

#### trycatch
work <- function() { t <- 0; for (i in 1:3000) t <- t + tryCatch(if (i %% 5 == 0) stop("no") else i, error = function(e) 0); t }

#### mandel
work <- function() { t <- 0; for (re in seq(-2, 1, 0.05)) for (im in seq(-1, 1, 0.05)) { c0 <- complex(real = re, imaginary = im); z <- 0i; k <- 0; while (k < 50 && Mod(z) < 2) { z <- z^2 + c0; k <- k + 1 }; t <- t + k }; t }

#### named
work <- function() { p <- c(a = 1, b = 2, c = 3); t <- 0; for (i in 1:40000) { t <- t + p["a"] * p[["b"]]; p["c"] <- i }; t }

#### queens
solve <- function(row, cols, n) { if (row > n) return(1); t <- 0; for (c in seq_len(n)) if (!any(cols == c | abs(cols - c) == row - seq_along(cols))) t <- t + solve(row + 1, c(cols, c), n); t }
work <- function() solve(1, integer(0), 8)

#### word-counts
words <- paste0("w", sample(300, 20000, replace = TRUE))
work <- function() {
  seen <- new.env()
  for (w in words) seen[[w]] <- if (is.null(seen[[w]])) 1 else seen[[w]] + 1
  length(ls(seen)) + seen[["w1"]]
}
