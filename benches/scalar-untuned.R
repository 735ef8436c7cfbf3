#### binary-search
sorted <- cumsum(runif(5000))
find <- function(v, key) {
  lo <- 1; hi <- length(v)
  while (lo < hi) { mid <- floor((lo + hi) / 2); if (v[mid] < key) lo <- mid + 1 else hi <- mid }
  lo
}
work <- function() { total <- 0; for (k in 1:3000) total <- total + find(sorted, k * 0.8); total }

#### knapsack
weight <- sample(30, 60, replace = TRUE); value <- sample(100, 60, replace = TRUE)
work <- function() {
  best <- numeric(1001)
  for (k in seq_along(weight)) for (w in 1000:weight[k]) best[w + 1] <- max(best[w + 1], best[w + 1 - weight[k]] + value[k])
  best[1001]
}

#### hanoi
work <- function() {
  moves <- 0
  move <- function(n, from, to, via) {
    if (n == 0) return(invisible(NULL))
    move(n - 1, from, via, to); moves <<- moves + 1; move(n - 1, via, to, from)
  }
  move(14, "a", "c", "b")
  moves
}

#### newton
root <- function(f, df, x, tol = 1e-10) { repeat { step <- f(x) / df(x); x <- x - step; if (abs(step) < tol) return(x) } }
work <- function() vapply(1:2000, function(a) root(function(x) x^3 - a, function(x) 3 * x^2, a), 0)

#### gamblers-ruin
work <- function() {
  set.seed(3); wins <- 0
  for (game in 1:200) { cash <- 10; while (cash > 0 && cash < 20) cash <- cash + sample(c(-1, 1), 1); wins <- wins + (cash == 20) }
  wins
}

#### life
work <- function() {
  n <- 20; g <- matrix(as.integer(sin(1:400) > 0.3), n)
  for (t in 1:5) {
    h <- g
    for (i in 1:n) for (j in 1:n) {
      alive <- 0L
      for (di in -1:1) for (dj in -1:1) if (di != 0 || dj != 0) alive <- alive + g[(i + di - 1) %% n + 1, (j + dj - 1) %% n + 1]
      h[i, j] <- as.integer(alive == 3 || (alive == 2 && g[i, j] == 1))
    }
    g <- h
  }
  g
}

#### digit-sums
digits <- function(n) { s <- 0L; while (n > 0L) { s <- s + n %% 10L; n <- n %/% 10L }; s }
work <- function() { count <- 0L; for (n in 1:30000) if (n %% digits(n) == 0L) count <- count + 1L; count }

#### union-find
from <- sample(5000, 8000, replace = TRUE); to <- sample(5000, 8000, replace = TRUE)
work <- function() {
  parent <- seq_len(5000)
  top <- function(i) { while (parent[i] != i) { parent[i] <<- parent[parent[i]]; i <- parent[i] }; i }
  for (k in seq_along(from)) { a <- top(from[k]); b <- top(to[k]); if (a != b) parent[a] <- b }
  sum(parent == seq_along(parent))
}

#### search-tree
insert <- function(node, key) {
  if (is.null(node)) return(list(key = key, left = NULL, right = NULL))
  if (key < node$key) node$left <- insert(node$left, key) else node$right <- insert(node$right, key)
  node
}
height <- function(node) if (is.null(node)) 0 else 1 + max(height(node$left), height(node$right))
keys <- runif(1000)
work <- function() { tree <- NULL; for (key in keys) tree <- insert(tree, key); height(tree) }

#### lorenz
work <- function() {
  n <- 50000; x <- y <- z <- numeric(n); x[1] <- 1; dt <- 1e-4
  for (i in 2:n) {
    x[i] <- x[i - 1] + dt * 10 * (y[i - 1] - x[i - 1])
    y[i] <- y[i - 1] + dt * (x[i - 1] * (28 - z[i - 1]) - y[i - 1])
    z[i] <- z[i - 1] + dt * (x[i - 1] * y[i - 1] - 8 / 3 * z[i - 1])
  }
  z
}

#### caesar
text <- paste(sample(letters, 3000, replace = TRUE), collapse = "")
work <- function() {
  out <- character(nchar(text))
  for (i in seq_len(nchar(text))) out[i] <- letters[(match(substr(text, i, i), letters) + 2) %% 26 + 1]
  sum(out == "e")
}

#### bank-accounts
deposit <- function(account, amount) UseMethod("deposit")
deposit.account <- function(account, amount) { stopifnot(amount > 0); account$balance <- account$balance + amount; account }
deposit.savings <- function(account, amount) { amount <- amount * 1.01; NextMethod() }
work <- function() { a <- structure(list(balance = 0), class = c("savings", "account")); for (i in 1:5000) a <- deposit(a, i); a$balance }
