#### logistic-map-steps
x <- runif(2e5)
work <- function() { v <- x; for (i in 1:20) v <- 3.7 * v * (1 - v); sum(v > -1) }

#### heat-equation
u <- sin(seq(0, pi, length.out = 1e6)); n <- length(u)
work <- function() u[2:(n - 1)] + 0.25 * (u[1:(n - 2)] - 2 * u[2:(n - 1)] + u[3:n])

#### trapezoid
x <- seq(0, 10, length.out = 3e6); y <- sqrt(x); n <- length(x)
work <- function() sum((x[-1] - x[-n]) * (y[-1] + y[-n])) / 2

#### leibniz
work <- function() 4 * sum(ifelse(1:5e6 %% 2L == 1L, 1, -1) / (2 * (1:5e6) - 1))

#### clamp
x <- runif(4e6) * 6 - 3
work <- function() pmin(pmax(x, -1), 1) * 255

#### weighted-moments
d <- list(value = runif(2e6), weight = runif(2e6))
work <- function() { m <- sum(d$value * d$weight) / sum(d$weight); sum(d$weight * (d$value - m)^2) }

#### softmax
x <- runif(5e5) * 20
work <- function() { e <- exp(x - max(x)); e / sum(e) }

#### in-the-circle
x <- runif(8e6); y <- runif(8e6)
work <- function() 4 * mean(x^2 + y^2 <= 1)

#### image-contrast
m <- matrix(as.integer(runif(3e6) * 256), 1500)
work <- function() as.integer(pmin(abs(m - 128L) * 1.8, 127)) %/% 4L

#### fill-gaps
x <- runif(3e6); x[x < 0.05] <- NA
work <- function() { x[is.na(x)] <- mean(x, na.rm = TRUE); x }

#### seasonal-peak
x <- runif(1.2e6); season <- sin(2 * pi * (1:12) / 12)
work <- function() which.max(abs(x - 0.5) * season) + diff(range(x + season))

#### entropy
p <- runif(5e4); p <- p / sum(p)
work <- function() -sum(p * log2(p))

#### leap-years
year <- as.integer(runif(6e6) * 3000)
work <- function() (year %% 4L == 0L & year %% 100L != 0L) | year %% 400L == 0L

#### conditional-mean
age <- runif(5e6) * 90; income <- runif(5e6) * 1e5
work <- function() mean(income[age >= 30 & age < 40]) + sd(income[age > 65])
