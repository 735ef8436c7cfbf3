# Convolution, thresholds and compression of a small picture.
n <- 16
xs <- seq(-1, 1, length.out = n)
img <- outer(xs, xs, function(x, y) as.numeric(x^2 + y^2 < 0.45) + 0.5 * (abs(x - 0.8) < 0.15 & y > 0.5))
set.seed(21)
noisy <- pmin(pmax(img + jitter(matrix(0, n, n), amount = 0.2), 0), 1)
ascii <- function(m, ramp = " .:-=+*#") {
  chars <- strsplit(ramp, "")[[1]]
  idx <- cut(m, length(chars), labels = FALSE)
  dim(idx) <- dim(m)
  for (i in seq(1, nrow(m), 2)) cat("|", chars[idx[i, ]], "|\n", sep = "")
}
filter2 <- function(m, k) {
  pad <- m[c(1, 1:nrow(m), nrow(m)), c(1, 1:ncol(m), ncol(m))]
  out <- 0 * m
  for (i in 0:2) for (j in 0:2) out <- out + k[i + 1, j + 1] * pad[i + 1:nrow(m), j + 1:ncol(m)]
  out
}
blur <- tcrossprod(c(1, 2, 1)) / 16
sobel <- c(1, 2, 1) %*% t(c(-1, 0, 1))
smooth <- filter2(noisy, blur)
ascii(sqrt(filter2(smooth, sobel)^2 + filter2(smooth, t(sobel))^2))
between <- function(t) { g <- smooth > t; mean(g) * mean(!g) * diff(tapply(smooth, g, mean))^2 }
cuts <- seq(0.2, 0.8, 0.05)
threshold <- cuts[which.max(sapply(cuts, between))]
mask <- smooth > threshold
cat("Otsu threshold", threshold, "keeps", sum(mask), "pixels\n")
cat("centroid:", weighted.mean(row(mask), mask), weighted.mean(col(mask), mask), "\n")
s <- svd(noisy)
psnr <- sapply(c(1, 2, 4, 8), function(k) {
  approx <- s$u[, 1:k, drop = FALSE] %*% diag(s$d[1:k], k) %*% t(s$v[, 1:k, drop = FALSE])
  -10 * log10(mean((approx - noisy)^2))
})
round(psnr, 1)
small <- apply(array(noisy, c(4, 4, 4, 4)), c(2, 4), mean)
storage.mode(small) <- "double"
bytes <- round(255 * small); mode(bytes) <- "integer"
bytes
matrix(sprintf("#%02x%02x%02x", bytes, bytes, 255L - bytes), 4)[1:2, ]
round(Mod(fft(img))[1:3, 1:3], 1)
rgb(1, 0.5, 0)
#> |                |
#> |    :-+***=:    |
#> |  :*#*=-:=*#+.  |
#> | .+#=     .=#+. |
#> | .*#:      :##: |
#> |  =#*:.  .:*#=  |
#> |   -+****#*=.---|
#> |      .::...-:::|
#> Otsu threshold 0.45 keeps 80 pixels
#> centroid: 8.5 8.5 
#> [1] 14.7 17.3 26.1 32.1
#>      [,1] [,2] [,3] [,4]
#> [1,]   15   42   49   13
#> [2,]   44  251  247   34
#> [3,]   47  243  245   37
#> [4,]   14   50   42   64
#>      [,1]      [,2]      [,3]      [,4]     
#> [1,] "#0f0ff0" "#2a2ad5" "#3131ce" "#0d0df2"
#> [2,] "#2c2cd3" "#fbfb04" "#f7f708" "#2222dd"
#>      [,1] [,2] [,3]
#> [1,] 84.0 44.2  3.4
#> [2,] 44.0 23.7  6.2
#> [3,]  4.3  5.8 12.1
#> [1] "#FF8000"
