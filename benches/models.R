#### bootstrap-lm
d <- data.frame(x = rnorm(50), z = runif(50)); d$y <- d$x + rnorm(50)
rows <- replicate(200, sample(50, replace = TRUE))
work <- function() apply(rows, 2, function(i) coef(lm(y ~ x + z, d[i, ])))

#### summary-lm
d <- data.frame(x = rnorm(50), g = gl(2, 25)); d$y <- d$x + rnorm(50)
work <- function() summary(lm(y ~ x + g, d))$coefficients

#### small-glm
d <- data.frame(x = rnorm(50), g = gl(2, 25), b = rbinom(50, 1, 0.5))
work <- function() coef(glm(b ~ x + g, binomial, d))

#### lm-1e6
d <- data.frame(a = rnorm(1e6), b = runif(1e6), g = gl(4, 1, 1e6)); d$y <- d$a + rnorm(1e6)
work <- function() coef(lm(y ~ a + b + g, d))

#### glm-2e5
d <- data.frame(a = rnorm(2e5), b = runif(2e5), g = gl(4, 1, 2e5)); d$k <- rbinom(2e5, 1, plogis(d$a))
work <- function() coef(glm(k ~ a + b + g, binomial, d))
