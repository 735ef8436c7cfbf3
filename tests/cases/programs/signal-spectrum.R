# Filtering and spectral analysis of a noisy tone.
set.seed(8)
fs <- 128; n <- 256
t <- (0:(n - 1)) / fs
x <- 1.5 * sinpi(2 * 10 * t) + 0.7 * cospi(2 * 31 * t) + rnorm(n, sd = 0.5)
hann <- function(n) 0.5 - 0.5 * cos(2 * pi * seq(0, n - 1) / (n - 1))
X <- fft(x * hann(n))
amp <- Mod(X[1:(n / 2)]) * 4 / n
f <- seq(0, by = fs / n, length.out = n / 2)
peaks <- which(diff(sign(diff(amp))) == -2) + 1
top <- peaks[order(amp[peaks], decreasing = TRUE)][1:3]
print(cbind(Hz = f[top], amplitude = amp[top], dB = 20 * log10(amp[top])), digits = 3)
print(round(X[top], 2))
cat("Parseval holds:", isTRUE(all.equal(sum(x^2), sum(Mod(fft(x))^2) / n)), "\n")
keep <- pmin(0:(n - 1), n:1) * fs / n < 20
low <- Re(fft(fft(x) * keep, inverse = TRUE)) / n
cat("residual rms:", sqrt(mean((low - 1.5 * sin(20 * pi * t))^2)), "\n")
cat("next fast size:", nextn(1001), "\n")
spiky <- x; spiky[c(20, 90)] <- c(25, -30)
med <- runmed(spiky, 5)
print(which(abs(spiky - med) > 6 * mad(spiky - med)))
ema <- Reduce(function(s, v) 0.8 * s + 0.2 * v, x, accumulate = TRUE)
print(round(tail(ema), 3))
autocor <- function(x, k) { x <- x - mean(x); sum(head(x, -k) * tail(x, -k)) / sum(x * x) }
r <- vapply(1:4, autocor, 0, x = x)
print(round(solve(toeplitz(c(1, r[-4])), r), 3))
frames <- matrix(x, nrow = 32)
print(apply(Mod(mvfft(frames))[2:16, ], 2, which.max))
levels <- findInterval(x, seq(-3, 3, by = 1), all.inside = TRUE)
print(tabulate(levels, 6))
p <- proportions(table(levels))
cat(sprintf("entropy %.3f bits\n", -sum(p * log2(p))))
sm <- lowess(t[1:20], x[1:20], f = 0.4)
print(round(sm$y, 2))
for (k in seq(17, 25, 2)) cat(sprintf("%5.1f Hz %s\n", f[k], paste(rep("#", round(amp[k] * 20)), collapse = "")))
print(pretty(range(x)))
print(format(c(0.001234, 123.4, 1e6), nsmall = 2))
#>      Hz amplitude     dB
#> [1,] 10     1.493   3.48
#> [2,] 31     0.733  -2.69
#> [3,] 44     0.194 -14.24
#> [1]   0.92-95.53i  46.88- 2.26i -11.31- 5.14i
#> Parseval holds: TRUE 
#> residual rms: 0.2366456 
#> next fast size: 1024 
#> [1] 20 90
#> [1]  0.443  0.153 -0.151 -0.457 -0.779 -0.691
#> [1]  0.764 -0.304  0.203 -0.233
#> [1] 2 2 2 3 2 2 2 2
#> [1] 14 54 59 64 53 12
#> entropy 2.368 bits
#>  [1]  0.76  0.82  0.86  0.86  0.60  0.24 -0.23 -0.87 -1.37 -1.53 -1.33 -0.99
#> [13] -0.59 -0.10  0.36  0.71  0.90  0.88  0.88  0.83
#>   8.0 Hz #
#>   9.0 Hz ##
#>  10.0 Hz ##############################
#>  11.0 Hz ##
#>  12.0 Hz #
#> [1] -3 -2 -1  0  1  2  3
#> [1] "1.234e-03" "1.234e+02" "1.000e+06"
