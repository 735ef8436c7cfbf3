#### the standard device opens and closes
dev.cur(); dev.list()
plot(1:3)
dev.cur(); dev.off()
file.exists("Rplots.pdf")
tryCatch(dev.off(), error = conditionMessage)
#> null device 
#>           1 
#> NULL
#> pdf 
#>   2 
#> null device 
#>           1 
#> [1] TRUE
#> [1] "cannot shut down device 1 (the null device)"

#### several devices
png("a%02d.png", 60, 60, pointsize = 2); plot(1); plot(2)
svg("b.svg"); pdf("c.pdf"); jpeg("d.jpg")
dev.list(); dev.set(3); plot(1); dev.size(); dev.off(); dev.off(5)
graphics.off()
list.files(pattern = "png|svg|pdf")
tryCatch(png("a%s.png"), error = conditionMessage)
tryCatch(pdf("absent/x.pdf"), error = conditionMessage)
#>  png  svg  pdf jpeg 
#>    2    3    4    5 
#> svg 
#>   3 
#> [1] 7 7
#> pdf 
#>   4 
#> pdf 
#>   4 
#> [1] "a01.png" "a02.png" "b.svg"   "c.pdf"  
#> [1] "invalid 'filename'"
#> [1] "cannot open file 'absent/x.pdf'"

#### every parameter at the start
pdf(NULL)
for (name in names(par())) cat(name, format(par(name)), typeof(par(name)), "\n")
#> xlog FALSE logical 
#> ylog FALSE logical 
#> adj 0.5 double 
#> ann TRUE logical 
#> ask FALSE logical 
#> bg transparent character 
#> bty o character 
#> cex 1 double 
#> cex.axis 1 double 
#> cex.lab 1 double 
#> cex.main 1.2 double 
#> cex.sub 1 double 
#> cin 0.15 0.20 double 
#> col black character 
#> col.axis black character 
#> col.lab black character 
#> col.main black character 
#> col.sub black character 
#> cra 10.8 14.4 double 
#> crt 0 double 
#> csi 0.2 double 
#> cxy 0.02604167 0.03875969 double 
#> din 7 7 double 
#> err 0 integer 
#> family  character 
#> fg black character 
#> fig 0 1 0 1 double 
#> fin 7 7 double 
#> font 1 integer 
#> font.axis 1 integer 
#> font.lab 1 integer 
#> font.main 2 integer 
#> font.sub 1 integer 
#> lab 5 5 7 integer 
#> las 0 integer 
#> lend round character 
#> lheight 1 double 
#> ljoin round character 
#> lmitre 10 double 
#> lty solid character 
#> lwd 1 double 
#> mai 1.02 0.82 0.82 0.42 double 
#> mar 5.1 4.1 4.1 2.1 double 
#> mex 1 double 
#> mfcol 1 1 integer 
#> mfg 1 1 1 1 integer 
#> mfrow 1 1 integer 
#> mgp 3 1 0 double 
#> mkh 0.001 double 
#> new FALSE logical 
#> oma 0 0 0 0 double 
#> omd 0 1 0 1 double 
#> omi 0 0 0 0 double 
#> page TRUE logical 
#> pch 1 integer 
#> pin 5.76 5.16 double 
#> plt 0.1171429 0.9400000 0.1457143 0.8828571 double 
#> ps 12 integer 
#> pty m character 
#> smo 1 double 
#> srt 0 double 
#> tck NA double 
#> tcl -0.5 double 
#> usr 0 1 0 1 double 
#> xaxp 0 1 5 double 
#> xaxs r character 
#> xaxt s character 
#> xpd FALSE logical 
#> yaxp 0 1 5 double 
#> yaxs r character 
#> yaxt s character 
#> ylbias 0.2 double 

#### parameters are restored
pdf(NULL)
all <- par(no.readonly = TRUE)
old <- par(mfrow = c(2, 3), mar = c(2, 2, 1, 1), oma = c(0, 0, 2, 0), pty = "s", col = "red", lty = 2)
str(old)
plot(1:10); plot(1:10)
unlist(par("cex", "mfg", "fig", "pin", "mai", "lty"))
par(old); par("mfrow")
par(all); all.equal(par(no.readonly = TRUE), all)
print(layout(matrix(c(1, 1, 2, 3), 2), widths = c(2, 1))); plot(1); plot(1); par("fig")
#> List of 6
#>  $ mfrow: int [1:2] 1 1
#>  $ mar  : num [1:4] 5.1 4.1 4.1 2.1
#>  $ oma  : num [1:4] 0 0 0 0
#>  $ pty  : chr "m"
#>  $ col  : chr "black"
#>  $ lty  : chr "solid"
#>                 cex                mfg1                mfg2                mfg3 
#>              "0.66"                 "1"                 "2"                 "2" 
#>                mfg4                fig1                fig2                fig3 
#>                 "3" "0.333333333333333" "0.666666666666667"               "0.5" 
#>                fig4                pin1                pin2                mai1 
#>                 "1"  "1.93733333333333"  "1.93733333333333"             "0.264" 
#>                mai2                mai3                mai4                 lty 
#>             "0.264"             "0.132"             "0.132"            "dashed" 
#> [1] 1 1
#> [1] TRUE
#> [1] 3
#> [1] 0.6666667 1.0000000 0.5000000 1.0000000

#### scales and ticks
pdf(NULL)
for (r in list(c(1, 5), c(1, 20), c(2, 90), c(1, 1e3), c(1, 1e5), c(1e-3, 1e9), c(5, 5), c(30, 0.2))) {
  plot(r, r, log = "x", xlim = r)
  cat(par("usr"), "|", par("xaxp"), "|", sort(axTicks(1)), "|", axTicks(2), "\n")
}
plot(0); par("usr")
plot(1:3, asp = 2, xaxs = "i"); par("usr")
plot(-1:9 / 7); print(axis(4)); print(axis(1, c(3, 1, 20))); str(grid())
#> -0.0279588 0.7269288 0.84 5.16 | 1 5 -4 | 1 2 3 4 5 | 1 2 3 4 5 
#> -0.0520412 1.353071 0.24 20.76 | 1 10 3 | 1 2 5 10 20 | 5 10 15 20 
#> 0.2349015 2.020371 -1.52 93.52 | 10 100 3 | 2 5 10 20 50 100 | 0 20 40 60 80 
#> -0.12 3.12 -38.96 1039.96 | 1 1000 2 | 1 5 10 50 100 500 1000 | 0 200 400 600 800 1000 
#> -0.2 5.2 -3998.96 104000 | 1 1e+05 1 | 1 10 100 1000 10000 1e+05 | 0 20000 40000 60000 80000 1e+05 
#> -3.48 9.48 -4e+07 1.04e+09 | 0.001 1e+09 1 | 0.001 0.1 10 1000 1e+05 1e+07 1e+09 | 0 2e+08 4e+08 6e+08 8e+08 1e+09 
#> 0.397015 1.000925 2.84 7.16 | 3 10 -7 | 3 4 5 6 7 8 9 10 | 3 4 5 6 7 
#> 1.564165 -0.7860137 -0.992 31.192 | 10 1 3 | 0.2 0.5 1 2 5 10 20 | 0 5 10 15 20 25 30 
#> [1]  0.568  1.432 -1.080  1.080
#> [1] -0.2325581  4.2325581  0.9200000  3.0800000
#> [1] -0.2  0.0  0.2  0.4  0.6  0.8  1.0  1.2
#> [1]  1  3 20
#> List of 2
#>  $ atx: num [1:5] 2 4 6 8 10
#>  $ aty: num [1:8] -0.2 0 0.2 0.4 0.6 0.8 1 1.2

#### mistakes
pdf(NULL)
say <- function(code) cat(tryCatch({ code; "fine" }, condition = conditionMessage), "\n")
say(lines(1:2)); say(par(new = TRUE)); say(par(mar = 1)); say(par(foo = 1)); say(par(cin = 1))
say(plot(1:3, 1:4)); say(plot(1, foo = 2)); say(plot(1, col = "zork")); say(plot(1, type = "z"))
say(plot(0:2, log = "y")); say(plot(1, type = "l", lty = "z")); say(plot(list(1, 2))); say(plot(1, xlim = 1))
say(plot(1, ylim = c(0, Inf))); say(plot(1)); say(axis(1, 1:2, "a")); say(abline(NA, 1)); say(arrows(1, 1, 1, 1))
say(curve(1 + 2)); say(curve(sum(x))); say(pie(-1)); say(barplot(1:2, names.arg = 1:3))
pdf(NULL); par(mar = rep(30, 4)); say(plot(1))
#> plot.new has not been called yet 
#> calling par(new=TRUE) with no plot 
#> graphical parameter "mar" has the wrong length 
#> "foo" is not a graphical parameter 
#> graphical parameter "cin" cannot be set 
#> 'x' and 'y' lengths differ 
#> "foo" is not a graphical parameter 
#> invalid color name 'zork' 
#> invalid plot type 'z' 
#> 1 y value <= 0 omitted from logarithmic plot 
#> invalid line type: must be length 2, 4, 6 or 8 
#> 'x' is a list, but does not have components 'x' and 'y' 
#> invalid 'xlim' value 
#> need finite 'ylim' values 
#> fine 
#> 'at' and 'labels' lengths differ, 2 != 1 
#> 'a' and 'b' must be finite 
#> zero-length arrow is of indeterminate angle and so skipped 
#> 'expr' must be a function, or a call or an expression containing 'x' 
#> 'expr' did not evaluate to an object of length 'n' 
#> 'x' values must be positive. 
#> incorrect number of names 
#> figure margins too large 

#### what charts give back
pdf(NULL)
print(barplot(c(a = 1, b = 3))); par("usr")
print(barplot(matrix(1:6, 2), beside = TRUE, legend.text = c("p", "q")))
print(barplot(matrix(1:6, 2), width = 1:3, space = 0.5, horiz = TRUE)); par("usr")
str(boxplot(list(a = c(1:5, 20), b = c(2, 4)))); par("usr")
str(hist(c(1, 2, 2, 3, 9), prob = TRUE, col = "grey", main = "")); par("usr")
str(curve(x^2, 1, 3, n = 3)); str(plot(sqrt, 0, 4, n = 3)); str(curve(exp, add = TRUE, n = 2))
str(qqnorm(c(3, 1, NA, 2))); qqline(1:3); str(qqplot(1:3, 1:5))
str(plot(stepfun(1:2, 1:3))); plot(ecdf(1:3)); par("usr")
print(plot(table(c(1, 1, 4))))
round(persp(matrix(1:6, 2), theta = 30, phi = 20, expand = 0.5), 6); par("usr")
image(matrix(1:6, 2)); par("usr")
str(contourLines(matrix(1:4, 2), levels = 2.5))
stripchart(list(1:3, 2:5)); par("usr"); dotchart(1:3); par("usr"); pie(1:2); par("usr")
#>      [,1]
#> [1,]  0.7
#> [2,]  1.9
#> [1]  0.112  2.488 -0.030  3.000
#>      [,1] [,2] [,3]
#> [1,]  1.5  4.5  7.5
#> [2,]  2.5  5.5  8.5
#> [1] 1.5 4.0 7.5
#> [1] -0.11 11.00  0.68  9.32
#> List of 6
#>  $ stats: num [1:5, 1:2] 1 2 3.5 5 5 2 2 3 4 4
#>  $ n    : num [1:2] 6 2
#>  $ conf : num [1:2, 1:2] 1.565 5.435 0.766 5.234
#>  $ out  : num 20
#>  $ group: num 1
#>  $ names: chr [1:2] "a" "b"
#> [1]  0.42  2.58  0.24 20.76
#> List of 6
#>  $ breaks  : num [1:6] 0 2 4 6 8 10
#>  $ counts  : int [1:5] 3 1 0 0 1
#>  $ density : num [1:5] 0.3 0.1 0 0 0.1
#>  $ mids    : num [1:5] 1 3 5 7 9
#>  $ xname   : chr "c(1, 2, 2, 3, 9)"
#>  $ equidist: logi TRUE
#>  - attr(*, "class")= chr "histogram"
#> [1] -0.400 10.400 -0.012  0.312
#> List of 2
#>  $ x: int [1:3] 1 2 3
#>  $ y: num [1:3] 1 4 9
#> List of 2
#>  $ x: int [1:3] 0 2 4
#>  $ y: num [1:3] 0 1.41 2
#> List of 2
#>  $ x: int [1:2] 0 4
#>  $ y: num [1:2] 1 54.6
#> List of 2
#>  $ x: num [1:4] 0.869 -0.869 NA 0
#>  $ y: num [1:4] 3 1 NA 2
#> List of 2
#>  $ x: int [1:3] 1 2 3
#>  $ y: num [1:3] 1 3 5
#> List of 2
#>  $ t: num [1:4] -1 1 2 4
#>  $ y: num [1:3] 1 2 3
#> [1] -0.16  4.16 -0.04  1.04
#> [1] 1 4
#>           [,1]      [,2]      [,3]      [,4]
#> [1,]  1.732051 -0.342020  0.939693 -0.939693
#> [2,]  1.000000  0.592396 -1.627595  1.627595
#> [3,]  0.000000  0.187939  0.068404 -0.068404
#> [4,] -1.366025 -0.782973 -2.627514  3.627514
#> [1] -0.4555925  0.3807924 -0.4567882  0.2924733
#> [1] -0.50  1.50 -0.25  1.25
#> List of 1
#>  $ :List of 3
#>   ..$ level: num 2.5
#>   ..$ x    : num [1:2] 0 1
#>   ..$ y    : num [1:2] 0.75 0.25
#> [1] 0.84 5.16 0.96 2.04
#> [1] 0.92 3.08 0.00 4.00
#> [1] -1.205581  1.205581 -1.080000  1.080000

#### legends
pdf(NULL); plot(1:10)
show <- function(places) print(round(unlist(places), 2))
show(legend("topleft", c("a", "nn"), lty = 1, pch = 1))
show(legend(2, 8, c("a", "nn"), fill = 1:2, title = "T"))
show(legend("bottom", legend = c("a", "nn"), pch = 1, horiz = TRUE, inset = 0.1))
#>    rect.w    rect.h rect.left  rect.top   text.x1   text.x2   text.y1   text.y2 
#>      1.27      1.13      0.64     10.36      1.48      1.48      9.98      9.61 
#>    rect.w    rect.h rect.left  rect.top   text.x1   text.x2   text.y1   text.y2 
#>      1.15      1.51      2.00      8.00      2.71      2.71      7.25      6.87 
#>    rect.w    rect.h rect.left  rect.top   text.x1   text.x2   text.y1   text.y2 
#>      1.76      0.75      4.62      2.37      5.12      5.94      1.99      1.99 

#### formulas and data frames
pdf(NULL)
d <- data.frame(x = 1:8, y = c(2, 4, NA, 3, 8, 7, 9, 30), g = factor(rep(c("a", "b"), 4)))
plot(y ~ x, d, col = g, subset = x < 8); par("usr")
lines(y ~ x, d); text(y ~ x, d, labels = g)
str(boxplot(y ~ g, data = d))
plot(y ~ g, d); par("usr")
plot(d[1:2]); par("usr")
pairs(d); par("mfrow")
#> [1] 0.76 7.24 1.72 9.28
#> List of 6
#>  $ stats: num [1:5, 1:2] 2 5 8 8.5 9 3 3.5 5.5 18.5 30
#>  $ n    : num [1:2] 3 4
#>  $ conf : num [1:2, 1:2] 4.81 11.19 -6.35 17.35
#>  $ out  : num(0) 
#>  $ group: num(0) 
#>  $ names: chr [1:2] "a" "b"
#> [1]  0.42  2.58  0.88 31.12
#> [1]  0.72  8.28  0.88 31.12
#> [1] 1 1

#### methods of a script's own
pdf(NULL)
plot.walk <- function(x, ...) { plot(x$steps, type = "l", ...); invisible(length(x$steps)) }
lines.walk <- function(x, ...) "added"
w <- structure(list(steps = c(0, 1, 3)), class = "walk")
print(plot(w, main = expression(sqrt(x[i]^2)), panel.first = cat("first\n"))); lines(w)
#> first
#> [1] 3
#> [1] "added"

#### jitter draws random numbers
pdf(NULL); set.seed(1)
stripchart(list(1:3, 2:5), method = "jitter"); runif(1)
#> [1] 0.6607978

#### colours
col2rgb(c(a = "Light Blue", b = "#10203040", c = "3"), alpha = TRUE); length(colors())
rainbow(7); heat.colors(9); terrain.colors(7); topo.colors(8); cm.colors(5); cm.colors(4, rev = TRUE)
gray(0:2 / 2); gray.colors(3); hsv(0.3, 0.5, 0.9, 0.2); hcl(c(0, 120), 150, 60, fixup = FALSE)
for (name in c("viridis", "YlOrRd", "Dark 3", "Blue-Red", "spectral", "RdYlBu")) print(hcl.colors(6, name))
colorRampPalette(c("red", "white", "navy"))(6); colorRamp(c("red", "blue"))(c(0.25, 1))
adjustcolor(1:2, 0.3); rgb2hsv(20, 200, 90); rgb(t(col2rgb(c("tan", "plum"))), maxColorValue = 255)
palette(); palette(c("red", "#00FF00")); palette(); palette("default"); palette.colors(3)
#>         a  b   c
#> red   173 16  97
#> green 216 32 208
#> blue  230 48  79
#> alpha 255 64 255
#> [1] 657
#> [1] "#FF0000" "#FFDB00" "#49FF00" "#00FF92" "#0092FF" "#4900FF" "#FF00DB"
#> [1] "#FF0000" "#FF2A00" "#FF5500" "#FF8000" "#FFAA00" "#FFD500" "#FFFF00"
#> [8] "#FFFF40" "#FFFFBF"
#> [1] "#00A600" "#63C600" "#E6E600" "#E9BD3A" "#ECB176" "#EFC2B3" "#F2F2F2"
#> [1] "#4C00FF" "#0019FF" "#0080FF" "#00E5FF" "#00FF4D" "#E6FF00" "#FFFF00"
#> [8] "#FFE0B3"
#> [1] "#80FFFF" "#BFFFFF" "#FFFFFF" "#FFBFFF" "#FF80FF"
#> [1] "#FF80FF" "#FFBFFF" "#BFFFFF" "#80FFFF"
#> [1] "#000000" "#808080" "#FFFFFF"
#> [1] "#4D4D4D" "#AEAEAE" "#E6E6E6"
#> [1] "#8AE67333"
#> [1] NA NA
#> [1] "#4B0055" "#274983" "#008298" "#00B28A" "#7ED357" "#FDE333"
#> [1] "#7D0025" "#CA2700" "#EF7000" "#F6B00B" "#FBE093" "#FFFFC8"
#> [1] "#E16A86" "#B88A00" "#50A315" "#00AD9A" "#009ADE" "#C86DD7"
#> [1] "#023FA5" "#8C94BF" "#D2D3DC" "#DDD0D2" "#C18692" "#8E063B"
#> [1] "#A71B4B" "#ED820A" "#FCDE85" "#BAEEAE" "#00B1B5" "#584B9F"
#> [1] "#A51122" "#E78200" "#F6DE90" "#D7E2D4" "#36ABA9" "#324DA0"
#> [1] "#FF0000" "#FF6666" "#FFCCCC" "#CBCBE5" "#6565B2" "#000080"
#>        [,1] [,2]   [,3]
#> [1,] 191.25    0  63.75
#> [2,]   0.00    0 255.00
#> [1] "#0000004D" "#DF536B4D"
#>        [,1]
#> h 0.3981481
#> s 0.9000000
#> v 0.7843137
#> [1] "#D2B48C" "#DDA0DD"
#> [1] "black"   "#DF536B" "#61D04F" "#2297E6" "#28E2E5" "#CD0BBC" "#F5C710"
#> [8] "gray62" 
#> [1] "red"   "green"
#> [1] "#000000" "#E69F00" "#56B4E9"

#### stem-and-leaf displays
set.seed(1)
stem(rnorm(30)); stem(rexp(150) * 1000); stem(c(19.6, 20, 25, 39.6)); stem(c(-9.96, -4, -2, -1))
stem(runif(20), scale = 2); stem(c(rep(1, 90), 9), scale = 0.2); stem(c(250, 250))
#>
#>   The decimal point is at the |
#>
#>   -2 | 20
#>   -1 | 5
#>   -1 | 
#>   -0 | 88665
#>   -0 | 32100
#>    0 | 12344
#>    0 | 566678899
#>    1 | 1
#>    1 | 56
#>
#>
#>   The decimal point is 2 digit(s) to the right of the |
#>
#>    0 | 234556799013368
#>    2 | 00111234445566690001355588899
#>    4 | 02344555112356789
#>    6 | 38812234556679
#>    8 | 0111241458889
#>   10 | 123344811489
#>   12 | 355599956
#>   14 | 248027778
#>   16 | 21148
#>   18 | 044023
#>   20 | 1701178
#>   22 | 5801
#>   24 | 
#>   26 | 07936
#>   28 | 51
#>   30 | 
#>   32 | 26
#>   34 | 
#>   36 | 
#>   38 | 
#>   40 | 
#>   42 | 
#>   44 | 
#>   46 | 
#>   48 | 3
#>
#>
#>   The decimal point is 1 digit(s) to the right of the |
#>
#>   1 | 
#>   2 | 00
#>   2 | 5
#>   3 | 
#>   3 | 
#>   4 | 0
#>
#>
#>   The decimal point is at the |
#>
#>   -10 | 0
#>    -8 | 
#>    -6 | 
#>    -4 | 0
#>    -2 | 0
#>    -0 | 0
#>
#>
#>   The decimal point is 1 digit(s) to the left of the |
#>
#>    0 | 8
#>    1 | 68
#>    2 | 79
#>    3 | 6
#>    4 | 014
#>    5 | 8
#>    6 | 
#>    7 | 68
#>    8 | 116
#>    9 | 5799
#>   10 | 0
#>
#>
#>   The decimal point is 1 digit(s) to the right of the |
#>
#>   0 | 11111111111111111111111111111111111111111111111111111111111111111111+10
#>   0 | 9
#>
#>
#>   The decimal point is 2 digit(s) to the right of the |
#>
#>   2 | 55
#>

#### fitted models and series
pdf(NULL)
y <- c(2, 4, 3, 8, 7, 9, 12, 15, 11); x <- c(1:8, 12); g <- gl(3, 3)
plot(x, y); abline(lm(y ~ x)); plot(lm(y ~ x), which = 1); par("usr")
plot(TukeyHSD(aov(y ~ g))); round(par("usr")[1:2], 3)
plot(ts(y, start = 2000, frequency = 4)); par("usr")
acf(y); par("usr")
tree <- hclust(dist(y)); plot(tree); str(rect.hclust(tree, k = 2))
#> [1]  2.838841 15.407536 -4.982539  5.330365
#> [1]  0.535 13.798
#> [1] 1999.92 2002.08    1.48   15.52
#> [1] -0.3200000  8.3200000 -0.7194542  1.0661329
#> List of 2
#>  $ : int [1:3] 7 8 9
#>  $ : int [1:6] 1 2 3 4 5 6
