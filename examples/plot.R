# Draws docs/plot.png: the means of skewed samples, which come close to a normal distribution.
set.seed(1)
n <- 30
means <- colMeans(matrix(rexp(n * 1e5), n))
walks <- apply(matrix(rexp(500 * 6), 500), 2, cumsum) / 1:500

png("plot.png", width = 1100, height = 420, res = 110)
par(mfrow = c(1, 2), mar = c(4.1, 4.1, 2.6, 1), las = 1)

hist(means, breaks = 40, freq = FALSE, col = "lightsteelblue", border = "white",
     main = "Means of 30 exponentials", xlab = expression(bar(x)))
curve(dnorm(x, 1, 1 / sqrt(n)), add = TRUE, col = "firebrick", lwd = 2)
legend("topright", expression(N(mu, sigma^2 / n)), col = "firebrick", lwd = 2, bty = "n")

matplot(walks, type = "l", lty = 1, lwd = 1.5, col = hcl.colors(6, "Dark 3"), log = "x",
        main = "Running means", xlab = "n", ylab = expression(bar(x)[n]), panel.first = grid())
abline(h = 1, lty = 2)
invisible(dev.off())
