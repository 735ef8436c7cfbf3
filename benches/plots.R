# Seconds to draw a million points and write the file. Run it with vecr or with Rscript; an argument sets the count.
count <- as.numeric(c(commandArgs(trailingOnly = TRUE), 1e6)[1])
set.seed(1)
x <- rnorm(count)
y <- rnorm(count)
charts <- list(
  points = function() plot(x, y),
  translucent = function() plot(x, y, pch = 16, col = rgb(0, 0, 1, 0.1)),
  series = function() plot(cumsum(x), type = "l"),
  walk = function() plot(cumsum(x), cumsum(y), type = "l"),
  image = function() image(matrix(x, sqrt(count)))
)
seconds <- function(chart, device) {
  file <- tempfile()
  on.exit(unlink(file))
  system.time({
    device(file)
    chart()
    dev.off()
  })[["elapsed"]]
}
print(sapply(list(png = png, svg = svg, pdf = pdf), function(device) sapply(charts, seconds, device)))
