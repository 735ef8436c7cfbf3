#### noncentral distributions, near and far
show <- function(x) cat(sprintf("%.6g", x), "\n")
show(pchisq(c(0.01, 5, 90), c(0, 3, 40), c(2, 300, 30)))
show(qchisq(c(0.001, 0.5, 0.99), 3, 12))
show(dchisq(c(0, 4), 2, 3))
show(pbeta(0.9, c(0.2, 30), c(0.1, 3), 4, lower.tail = FALSE))
show(qf(c(0.1, 0.9), 3, 7, 2))
show(df(2, 3, 7, 2))
show(pt(c(-1, 0, 2, 12, 40), 7.5, c(0.3, 1, 3, 9, 39)))
show(qt(c(0.01, 0.7), 5, c(1, -2)))
show(ptukey(c(0, 2, 4, Inf), 4, c(10, 30, 1e5, 5)))
#> 0.369717 1.28441e-52 0.91416 
#> 0.867117 14.0269 36.1009 
#> 0.111565 0.108091 
#> 0.828406 0.673609 
#> 0.353994 5.02929 
#> 0.200058 
#> 0.109577 0.158655 0.170916 0.786709 0.487186 
#> -1.66733 -1.49872 
#> 0 0.499393 0.975817 1 

#### Bessel functions of every kind and order
show <- function(x) cat(sprintf("%.10g", x), "\n")
x <- c(0, 0.01, 1.9, 2.1, 24, 26, 600)
for (nu in c(0, 0.5, 2.7, -1.3, 30)) {
  show(besselJ(x, nu))
  show(besselY(x, nu))
  show(besselI(x, nu, TRUE))
  show(besselK(x, nu, TRUE))
}
#> 1 0.9999750002 0.2818185594 0.1666069803 -0.05623027417 0.1559993155 -0.02198778917 
#> -Inf -3.005455637 0.4968199713 0.5182937375 -0.1528340288 0.01204462586 0.0240326801 
#> 1 0.9900745851 0.3182431629 0.2995630945 0.08186828833 0.07862365204 0.01629014666 
#> Inf 4.768694029 0.8614506168 0.8230171525 0.2545291742 0.2446380149 0.05115568572 
#> 0 0.07978712628 0.5477623037 0.4752767376 -0.1474892875 0.1193236489 0.001439177016 
#> -Inf -7.978446669 0.1871349693 0.2779645575 -0.06908497616 -0.1012286652 0.03254169208 
#> 0 0.07899586426 0.2829485303 0.2711681006 0.08143375198 0.07823901818 0.0162867504 
#> Inf 12.53314137 0.9092496405 0.8648689212 0.255831677 0.2457951247 0.0511663354 
#> 0 1.46896736e-07 0.1624798014 0.20099423 0.1574235362 -0.09968301443 -0.0112455756 
#> -Inf -802560.2937 -1.013151238 -0.8590069139 0.04366716989 0.1211481909 -0.03057090705 
#> 0 1.454370544e-07 0.03961143608 0.04472577503 0.07011252242 0.06815647267 0.01619140206 
#> Inf 1273291.142 3.791619208 3.242250506 0.2953374382 0.2806951584 0.05146714178 
#> -Inf -226.5704319 -0.5891905555 -0.5089519196 0.1610436145 -0.08590097072 -0.01138807266 
#> Inf 164.6119736 -0.2237443533 -0.3009984344 0.02497821709 0.1308910313 -0.0305179763 
#> -Inf -224.2786355 0.1596635381 0.1663460135 0.07897601028 0.07606037311 0.01626720173 
#> Inf 444.2605026 1.234775787 1.146256345 0.263463202 0.2525661284 0.05122772069 
#> 0 3.511071753e-102 7.859569385e-34 1.572406494e-32 0.005625680843 0.02288292373 0.03249055513 
#> -Inf -3.021963342e+99 -1.352707367e+31 -6.764440536e+29 -3.178287132 -0.9595113662 -0.002593297009 
#> 0 3.476141612e-102 1.246023969e-34 2.067461294e-33 2.640379271e-09 8.004684023e-09 0.007691310695 
#> Inf 4.794587678e+99 1.334910463e+32 8.041716787e+30 4928685.669 1573331.743 0.1082122323 

#### long vectors agree with their elements
x <- c(seq(-30, 30, length.out = 99), NA, Inf)
identical(plogis(x, 1, 2, FALSE), sapply(x, plogis, 1, 2, FALSE))
p <- c(ppoints(99), 0, 1, NA)
identical(qlogis(p, 1, 2), sapply(p, qlogis, 1, 2))
identical(pgamma(1:3000, c(2, 900, 2500)), mapply(pgamma, 1:3000, c(2, 900, 2500)))
tryCatch(qlogis(c(p, 2)), warning = conditionMessage)
qgeom(c(pgeom(0:5, 0.3), 0.5), 0.3)
suppressWarnings(punif(1, 0, Inf))
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] "NaNs produced"
#> [1] 0 1 2 3 4 5 1
#> [1] NaN

#### tests within blocks
m <- matrix(c(5, 4, 7, 10, 2, 1, 3, 1, 0, 2, 16, 12, 22, 22, 35, 5, 4, 3, 5, 4), 4, byrow = TRUE)
d <- data.frame(y = c(m), g = factor(col(m)), b = factor(row(m)))
quade.test(m)
quade.test(rbind(1:3, 1:3))$p.value
friedman.test(y ~ g | b, d)
kruskal.test(ordered(y) ~ g, d)$p.value
#>
#> 	Quade test
#>
#> data:  m
#> Quade F = 0.33141, num df = 4, denom df = 12, p-value = 0.8516
#>
#> [1] 0.1666667
#>
#> 	Friedman rank sum test
#>
#> data:  y and g and b
#> Friedman chi-squared = 0.78947, df = 4, p-value = 0.9399
#>
#> [1] 0.9901013

#### tests of scale, pairs and fitted models
x <- c(1.1, 2.5, 3.7, 8.2, 9.9, 4.4)
y <- c(3.1, 4.1, 5.2, 4.8, 3.9)
mood.test(x, y)
ansari.test(x, y, "less")
suppressWarnings(ansari.test(len ~ supp, ToothGrowth))$p.value
t.test(Pair(x[-1], y) ~ 1)
wilcox.test(Pair(a, b) ~ 1, data.frame(a = c(NA, x[-1]), b = c(0, y)))$p.value
var.test(lm(x ~ 1), lm(y ~ seq(5)))$p.value
bartlett.test(list(lm(x ~ 1), lm(y ~ seq(5))))$p.value
set.seed(1)
ks.test(x, y, simulate.p.value = TRUE, B = 200)
#>
#> 	Mood two-sample test of scale
#>
#> data:  x and y
#> Z = 1.765, p-value = 0.07756
#> alternative hypothesis: two.sided
#>
#>
#> 	Ansari-Bradley test
#>
#> data:  x and y
#> AB = 15, p-value = 0.9697
#> alternative hypothesis: true ratio of scales is less than 1
#>
#> [1] 0.5050178
#>
#> 	Paired t-test
#>
#> data:  Pair(x[-1], y)
#> t = 1.381, df = 4, p-value = 0.2394
#> alternative hypothesis: true mean difference is not equal to 0
#> 95 percent confidence interval:
#>  -1.535856  4.575856
#> sample estimates:
#> mean difference 
#>            1.52 
#>
#> [1] 0.4375
#> [1] 0.04436821
#> [1] 0.03809889
#>
#> 	Monte-Carlo two-sample Kolmogorov-Smirnov test
#>
#> data:  x and y
#> D = 0.33333, p-value = 0.796
#> alternative hypothesis: two-sided
#>

#### tests of counts
mantelhaen.test(array(c(1, 0, 5, 6, 3, 0, 3, 6, 6, 2, 0, 4, 5, 6, 1, 0), c(2, 2, 4)), exact = TRUE)
suppressWarnings(prop.test(2, 3))$statistic
loglin(margin.table(HairEyeColor, c(1, 3)), list(1, "Sex" = 2), fit = TRUE, param = TRUE)[-4]
loglin(HairEyeColor, list(1:2, c(1, 3), 2:3))
power.anova.test(groups = 4, between.var = 1, within.var = 3, power = 0.8)
pairwise.table(function(i, j) i / 10 + j / 100, c("a", "b", "c"), "holm")
Box.test(c(3, NA, 1, 2, 5, 4), 2)$statistic
#>
#> 	Exact conditional test of independence in 2 x 2 x k tables
#>
#> data:  array(c(1, 0, 5, 6, 3, 0, 3, 6, 6, 2, 0, 4, 5, 6, 1, 0), c(2, 2, 4))
#> S = 15, p-value = 0.02135
#> alternative hypothesis: true common odds ratio is not equal to 1
#> 95 percent confidence interval:
#>    1.290324 569.230029
#> sample estimates:
#> common odds ratio 
#>          11.51456 
#>
#> X-squared 
#>         0 
#> 2 iterations: deviation 0 
#> $lrt
#> [1] 8.092838
#>
#> $pearson
#> [1] 7.994244
#>
#> $df
#> [1] 3
#>
#> $fit
#>        Sex
#> Hair         Male    Female
#>   Black  50.89865  57.10135
#>   Brown 134.78716 151.21284
#>   Red    33.46115  37.53885
#>   Blond  59.85304  67.14696
#>
#> $param
#> $param$`(Intercept)`
#> [1] 4.166448
#>
#> $param$Hair
#>       Black       Brown         Red       Blond 
#> -0.17911627  0.79474431 -0.59856762 -0.01706041 
#>
#> $param$Sex
#>       Male     Female 
#> -0.0574957  0.0574957 
#>
#>
#> 5 iterations: deviation 0.04093795 
#> $lrt
#> [1] 6.761258
#>
#> $pearson
#> [1] 6.868292
#>
#> $df
#> [1] 9
#>
#> $margin
#> $margin[[1]]
#> [1] "Hair" "Eye" 
#>
#> $margin[[2]]
#> [1] "Hair" "Sex" 
#>
#> $margin[[3]]
#> [1] "Eye" "Sex"
#>
#>
#>
#>      Balanced one-way analysis of variance power calculation 
#>
#>          groups = 4
#>               n = 11.92613
#>     between.var = 1
#>      within.var = 3
#>       sig.level = 0.05
#>           power = 0.8
#>
#> NOTE: n is number in each group
#>
#>      a    b
#> b 0.63   NA
#> c 0.63 0.63
#> X-squared 
#>    1.5625 

#### more generators
set.seed(1)
rsignrank(3, 5)
rwilcox(3, 4, 5)
rWishart(2, 4, matrix(c(2, 1, 1, 3), 2))
rt(2, c(a = 1, b = 2), 3)
dmultinom(c(1, 2, 0), prob = c(1, 3, 0))
pwilcox(c(3, 40, 900), c(4, 9, 40), c(5, 12, 50))
psignrank(c(7, 300), c(9, 40))
#> [1]  7 10  8
#> [1]  8 14  7
#> , , 1
#>
#>         [,1]     [,2]
#> [1,] 2.42602  2.67563
#> [2,] 2.67563 12.90003
#>
#> , , 2
#>
#>          [,1]     [,2]
#> [1,] 11.34657  6.07042
#> [2,]  6.07042 12.92303
#>
#>        a        b 
#> 8.540136 7.734146 
#> [1] 0.421875
#> [1] 0.05555556 0.17255129 0.21049846
#> [1] 0.03710938 0.07117426

#### summaries of other kinds of number
mad(as.POSIXct("2024-03-15", tz = "UTC") + c(0, 3600, 9000))
mad(1:4, c(2, 4, 6, 8))
fivenum(as.difftime(c(30, 90, 10), units = "mins"))
ppoints(0.5)
p.adjust(2)
runmed(c(1, NA, 3, 7, NA, NA, 2, 9), 3)
suppressWarnings(var(iris[4:5]))
density(c(1, 3, NA), weights = rep(1 / 3, 3), width = 4, na.rm = TRUE)$y[200]
hist(1:9, nclass = 2, plot = FALSE)$counts
cmdscale(dist(cbind(c(1, 4, 2, 8), c(3, 1, 9, 2)))^2, add = TRUE)$ac
#> Time difference of 5337.36 secs
#> [1] 3.7065
#> Time differences in mins
#> [1] 10 20 30 60 90
#> [1] 0.8333333
#> [1] 2
#> [1] 1 3 7 3 7 2 9 9
#> attr(,"k")
#> [1] 3
#>             Petal.Width Species
#> Petal.Width   0.5810063      NA
#> Species              NA      NA
#> [1] 0.2319047
#> [1] 5 4
#> [1] 27.33566

#### correlations of many columns, and Kendall's with ties
set.seed(1)
x <- matrix(round(3 * rnorm(1200)), 40)
x[3, 4] <- NA
c(sum(cor(x), na.rm = TRUE), sum(cov(x, x[, 2:28], "pairwise")))
cor(x[, 1:3], method = "kendall")
cov(x[, 1], x[, 2], method = "kendall")
#> [1]  31.69737 265.40445
#>            [,1]      [,2]       [,3]
#> [1,]  1.0000000 0.1287554 -0.2255537
#> [2,]  0.1287554 1.0000000  0.1213422
#> [3,] -0.2255537 0.1213422  1.0000000
#> [1] 180

#### nlminb finds the minimum
show <- function(fit) cat(fit$convergence, signif(fit$par, 4), sprintf("%.5f", fit$objective), "\n")
valley <- function(x) 100 * (x[2] - x[1]^2)^2 + (1 - x[1])^2
show(nlminb(c(-1.2, 1), valley))
show(nlminb(c(-1.2, 1), valley, upper = c(0.5, 2)))
show(nlminb(c(1, 1), function(p, x) -sum(dweibull(x, p[1], p[2], log = TRUE)), x = precip, lower = 1e-8))
show(nlminb(5, function(x) if (x <= 0) Inf else x - log(x), function(x) 1 - 1 / x, function(x) matrix(1 / x^2)))
nlminb(c(-1.2, 1), valley, control = list(iter.max = 3))[c("convergence", "message")]
#> 0 1 1 0.00000 
#> 0 0.5 0.25 0.25000 
#> 0 2.829 39.08 282.40630 
#> 0 1 1.00000 
#> $convergence
#> [1] 1
#>
#> $message
#> [1] "iteration limit reached without convergence (10)"
#>

#### colour ramps and palettes
colorRampPalette(c("red", "blue"), space = "Lab")(4)
colorRampPalette(c("red", "white", "blue"), interpolate = "spline")(6)
rgb(data.frame(1, 0, 0.5))
rgb(255.9, 16, 0, 128, maxColorValue = 255)
palette.colors(3, "Tableau 10")
hcl.pals("qualitative")
#> [1] "#FF0000" "#DE0062" "#AC00AF" "#0000FF"
#> [1] "#FF0000" "#FFA384" "#FFF4E0" "#E0F4FF" "#84A3FF" "#0000FF"
#> [1] "#FF0080"
#> [1] "#FF100080"
#> [1] "#4E79A7" "#F28E2B" "#E15759"
#> [1] "Pastel 1" "Dark 2"   "Dark 3"   "Set 2"    "Set 3"    "Warm"     "Cold"    
#> [8] "Harmonic" "Dynamic" 

#### what the reports of tests and densities call things
chisq.test(matrix(c(10, 20, 30, 50), nrow = 2, byrow = TRUE, dimnames = list(c("a", "b"), c("u", "v"))))
ks.test(len ~ supp, ToothGrowth, alternative = "greater")[c("alternative", "response", "groups")]
names(fisher.test(diag(2), conf.int = FALSE))
suppressWarnings(wilcox.test(c(7, 6, 11, 8), mu = 3, alternative = "less", conf.int = TRUE, exact = FALSE))$conf.int
print(density(faithful$eruptions, bw = "nrd", kernel = "epanechnikov", adjust = 2, n = 64), digits = 3)
density(kernel = "triangular", give.Rkern = TRUE)
hist(5, right = FALSE, plot = FALSE)$counts
c(attr(deriv3(~ x^3, "x", TRUE)(2), "hessian"))
#>
#> 	Pearson's Chi-squared test with Yates' continuity correction
#>
#> data:  matrix(c(10, 20, 30, 50), nrow = 2, byrow = TRUE, dimnames = list(c("a",     "b"), c("u", "v")))
#> X-squared = 0.033147, df = 1, p-value = 0.8555
#>
#> $alternative
#> [1] "the CDF of OJ lies above that of VC"
#>
#> $response
#> [1] "len"
#>
#> $groups
#> [1] "OJ" "VC"
#>
#> [1] "p.value"     "conf.int"    "estimate"    "null.value"  "alternative"
#> [6] "method"      "data.name"  
#> [1]    -Inf 9.00005
#> attr(,"conf.level")
#> [1] 0.8
#>
#> Call:
#> 	density.default(x = faithful$eruptions, bw = "nrd", adjust = 2,     kernel = "epanechnikov", n = 64)
#>
#> Data: faithful$eruptions (272 obs.);	Bandwidth 'bw' = 0.789
#>
#>        x                 y           
#>  Min.   :-0.7658   Min.   :0.000000  
#>  1st Qu.: 1.2921   1st Qu.:0.008643  
#>  Median : 3.3500   Median :0.127684  
#>  Mean   : 3.3500   Mean   :0.119583  
#>  3rd Qu.: 5.4079   3rd Qu.:0.211718  
#>  Max.   : 7.4658   Max.   :0.260809  
#> [1] 0.2721655
#> [1] 1
#> [1] 12

#### a tiny shape keeps the digits of the other tail
sprintf("%.9g", pbeta(c(1e-9, 0.06), c(1e-20, 1e-7), c(3.3, 0.7), lower.tail = FALSE))
sprintf("%.9g", pnbinom(2, 1e-12, 0.1, lower.tail = FALSE))
#> [1] "1.91112277e-19" "3.43785578e-07"
#> [1] "9.97585093e-13"

#### Birthdays among very many people, and searches among huge numbers, come to an end
print(c(pbirthday(100001, 1e10), pbirthday(2e5, 1e11), pbirthday(2e5, 3e5)), digits = 12)
qbirthday(0.5, 1e12)
inherits(try(qbirthday(0.5, 1e308), silent = TRUE), "try-error")
is.numeric(suppressWarnings(bw.ucv(c(4, 1, 1, 3), upper = 1e300)))
#> [1] 0.393473383832 0.181268537354 1.000000000000
#> [1] 1177411
#> [1] TRUE
#> [1] TRUE
