#### rasters hold their colours by row
pdf(NULL)
r <- as.raster(matrix(0:5 / 5, 2)); r[1, 2] <- "red"; r; unclass(r[, 1:2])
plot(r); par("usr")
#>      [,1]      [,2]      [,3]     
#> [1,] "#000000" "red"     "#CCCCCC"
#> [2,] "#333333" "#999999" "#FFFFFF"
#>      [,1]      [,2]     
#> [1,] "#000000" "#333333"
#> [2,] "red"     "#999999"
#> [1]  0.00000  3.00000 -0.34375  2.34375

#### figures in centimetres, and ticks without a plot
pdf(NULL)
layout(matrix(1:2, 1), widths = c(lcm(8), 1)); plot(1); par("fin")
axisTicks(c(0, 3), log = TRUE)
#> [1] 3.149606 7.000000
#> [1]    1    5   10   50  100  500 1000

#### charts of rows, of several responses and of several spectra
pdf(NULL)
boxplot(matrix(1:6, 3), use.cols = FALSE)$n
print(barplot(cbind(Employed, Unemployed) ~ Year, longley[1:3, ], beside = TRUE))
spec.ar(lh); par("ylog")
spec.pgram(cbind(mdeaths, fdeaths), 3, plot.type = "coherency"); par("usr")[3:4]
heatmap(as.matrix(mtcars[1:4, ]), RowSideColors = rainbow(4), keep.dendro = TRUE)$Rowv
#> [1] 2 2 2
#>      [,1] [,2] [,3]
#> [1,]  1.5  4.5  7.5
#> [2,]  2.5  5.5  8.5
#> [1] TRUE
#> [1] -0.04  1.04
#> 'dendrogram' with 2 branches and 4 members total, at height 150.9935 

#### ticks of an axis that is not drawn
pdf(NULL)
plot(1)
axTicks(1, axp = c(1, 1000, 3), usr = c(0, 3), log = TRUE)
axTicks(1, axp = c(1, 1e12, 1), usr = c(0, 12), log = TRUE, nintLog = 3)
#>  [1]    1    2    5   10   20   50  100  200  500 1000
#> [1] 1e+00 1e+04 1e+08 1e+12

#### settings that wrappers pass on
pdf(NULL)
old <- par(mar = c(1, 1, 1, 1))
par(mar = old)
par(err = -1)
par("mar", "err")
plot(1)
text(1, 1, NULL)
length(axis(1, font = NA))
#> $mar
#> [1] 5.1 4.1 4.1 2.1
#>
#> $err
#> [1] -1
#>
#> [1] 5

#### a biplot of two matrices
pdf(NULL)
pca <- prcomp(USArrests, scale. = TRUE)
is.null(biplot(pca$x[, 1:2], pca$rotation[, 1:2], var.axes = FALSE))
#> [1] TRUE
