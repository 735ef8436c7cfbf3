#### parse-dates
s <- format(as.Date("2000-01-01") + sample(9000, 1e6, replace = TRUE), "%d/%m/%Y")
work <- function() unclass(as.Date(s, "%d/%m/%Y"))

#### format-dates
d <- as.Date("2000-01-01") + sample(9000, 1e6, replace = TRUE)
work <- function() nchar(format(d, "%d %b %Y")[1:9])

#### parse-times
s <- format(.POSIXct(runif(3e5, 1e9, 1.7e9), "UTC"))
work <- function() as.numeric(as.POSIXct(s, tz = "Asia/Tokyo"))

#### format-times
t <- .POSIXct(runif(3e5, 1e9, 1.7e9), "America/New_York")
work <- function() nchar(format(t)[1:9])

#### monthly-counts
d <- as.Date("2000-01-01") + sample(9000, 1e6, replace = TRUE)
work <- function() as.vector(table(cut(d, "month")))

#### calendar-loop
work <- function() {
  day <- as.Date("2020-01-01"); n <- 0
  while (day < as.Date("2025-01-01")) { if (format(day, "%u") < "6") n <- n + 1; day <- day + 1 }
  n
}

#### simulated-t-tests
work <- function() { set.seed(1); mean(replicate(2000, t.test(rnorm(20), rnorm(20, 0.5))$p.value) < 0.05) }

#### simulated-rank-tests
work <- function() { set.seed(1); mean(replicate(500, wilcox.test(rnorm(20), rnorm(20, 0.5))$p.value) < 0.05) }

#### k-means
x <- matrix(rnorm(1e5), ncol = 5) + rep(1:4, 5000) * 2
work <- function() { set.seed(1); kmeans(x, 4, 50, nstart = 5)$size }

#### cluster-tree
d <- dist(matrix(rnorm(8000), 2000))
work <- function() cutree(hclust(d, "average"), 5)

#### principal-components
x <- matrix(rnorm(5e5), ncol = 10)
work <- function() prcomp(x, scale. = TRUE)$sdev
