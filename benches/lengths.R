#### map-3
x <- runif(3); y <- runif(3)
work <- function() { for (i in 1:20000) r <- 2.5 * x + y; r }

#### fold-3
x <- runif(3); y <- runif(3)
work <- function() { for (i in 1:20000) r <- sum((x - y)^2); r }

#### map-30
x <- runif(30); y <- runif(30)
work <- function() { for (i in 1:20000) r <- 2.5 * x + y; r }

#### fold-30
x <- runif(30); y <- runif(30)
work <- function() { for (i in 1:20000) r <- sum((x - y)^2); r }

#### map-1e3
x <- runif(1e3); y <- runif(1e3)
work <- function() { for (i in 1:1000) r <- 2.5 * x + y; r }

#### fold-1e3
x <- runif(1e3); y <- runif(1e3)
work <- function() { for (i in 1:1000) r <- sum((x - y)^2); r }

#### map-1e5
x <- runif(1e5); y <- runif(1e5)
work <- function() { for (i in 1:10) r <- 2.5 * x + y; r }

#### fold-1e5
x <- runif(1e5); y <- runif(1e5)
work <- function() { for (i in 1:10) r <- sum((x - y)^2); r }

#### map-1e7
x <- runif(1e7); y <- runif(1e7)
work <- function() { for (i in 1:1) r <- 2.5 * x + y; r }

#### fold-1e7
x <- runif(1e7); y <- runif(1e7)
work <- function() { for (i in 1:1) r <- sum((x - y)^2); r }
