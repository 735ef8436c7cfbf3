#### t tests
x <- c(5.1, 4.9, 6.2, 5.8, 6.05, 5.5, 5.3, NA); y <- c(4.1, 5.0, 4.4, 5.25, 4.8, 4.6, 5.7, 5)
t.test(x, y); t.test(x, mu = 5, alternative = "g", conf.level = 0.9); t.test(x, y, paired = TRUE); r <- t.test(x, y, var.equal = TRUE, alternative = "less")
r; names(r); r$conf.int; r$stderr; print(r, digits = 4); t.test(1:100 + 1e3)
for (e in expression(t.test(1), t.test(c(1, 1)), t.test(1:3, 1), t.test(x, conf.level = 2), t.test(x, paired = TRUE))) cat(tryCatch(eval(e), error = conditionMessage), "\n")
#>
#> 	Welch Two Sample t-test
#>
#> data:  x and y
#> t = 2.7147, df = 12.826, p-value = 0.01787
#> alternative hypothesis: true difference in means is not equal to 0
#> 95 percent confidence interval:
#>  0.1409028 1.2465972
#> sample estimates:
#> mean of x mean of y 
#>   5.55000   4.85625 
#>
#>
#> 	One Sample t-test
#>
#> data:  x
#> t = 2.9859, df = 6, p-value = 0.01222
#> alternative hypothesis: true mean is greater than 5
#> 90 percent confidence interval:
#>  5.284801      Inf
#> sample estimates:
#> mean of x 
#>      5.55 
#>
#>
#> 	Paired t-test
#>
#> data:  x and y
#> t = 2.4696, df = 6, p-value = 0.04849
#> alternative hypothesis: true mean difference is not equal to 0
#> 95 percent confidence interval:
#>  0.006554953 1.422016476
#> sample estimates:
#> mean difference 
#>       0.7142857 
#>
#>
#> 	Two Sample t-test
#>
#> data:  x and y
#> t = 2.7093, df = 13, p-value = 0.9911
#> alternative hypothesis: true difference in means is less than 0
#> 95 percent confidence interval:
#>      -Inf 1.147216
#> sample estimates:
#> mean of x mean of y 
#>   5.55000   4.85625 
#>
#>  [1] "statistic"   "parameter"   "p.value"     "conf.int"    "estimate"   
#>  [6] "null.value"  "stderr"      "alternative" "method"      "data.name"  
#> [1]     -Inf 1.147216
#> attr(,"conf.level")
#> [1] 0.95
#> [1] 0.2560606
#>
#> 	Two Sample t-test
#>
#> data:  x and y
#> t = 2.7, df = 13, p-value = 1
#> alternative hypothesis: true difference in means is less than 0
#> 95 percent confidence interval:
#>   -Inf 1.147
#> sample estimates:
#> mean of x mean of y 
#>     5.550     4.856 
#>
#>
#> 	One Sample t-test
#>
#> data:  1:100 + 1000
#> t = 362.1, df = 99, p-value < 2.2e-16
#> alternative hypothesis: true mean is not equal to 0
#> 95 percent confidence interval:
#>  1044.743 1056.257
#> sample estimates:
#> mean of x 
#>    1050.5 
#>
#> not enough 'x' observations 
#> data are essentially constant 
#> not enough 'y' observations 
#> 'conf.level' must be a single number between 0 and 1 
#> 'y' is missing for paired test 

#### tests by formula
d <- data.frame(v = c(5.1, 4.9, 6.2, 5.8, 6.05, 5.5, 5.3, 4.1, 5, 4.4, 5.25, 4.8, NA, 5.7), g = c("b", "a"), h = gl(3, 1, 14), u = 1:14)
t.test(v ~ g, d); t.test(v ~ h, data = d, subset = h != 2, var.equal = TRUE)$estimate; t.test(d$v ~ 1, mu = 5)$data.name
var.test(v ~ g, d); wilcox.test(v ~ g, data = d); cor.test(~ v + u, d); ks.test(v ~ g, d); with(d, t.test(v ~ g))$p.value
kruskal.test(v ~ h, data = d); bartlett.test(v ~ h, d); fligner.test(v ~ h, d); oneway.test(v ~ h, d); oneway.test(v ~ h, d, var.equal = TRUE)
tryCatch(t.test(v ~ h, d), error = conditionMessage)
#>
#> 	Welch Two Sample t-test
#>
#> data:  v by g
#> t = -1.402, df = 10.924, p-value = 0.1887
#> alternative hypothesis: true difference in means between group a and group b is not equal to 0
#> 95 percent confidence interval:
#>  -1.1692954  0.2597716
#> sample estimates:
#> mean in group a mean in group b 
#>        5.028571        5.483333 
#>
#> mean in group 1 mean in group 3 
#>           5.150           5.375 
#> [1] "d$v"
#>
#> 	F test to compare two variances
#>
#> data:  v by g
#> F = 1.6588, num df = 6, denom df = 5, p-value = 0.5952
#> alternative hypothesis: true ratio of variances is not equal to 1
#> 95 percent confidence interval:
#>  0.2377216 9.9318764
#> sample estimates:
#> ratio of variances 
#>            1.65875 
#>
#>
#> 	Wilcoxon rank sum exact test
#>
#> data:  v by g
#> W = 12, p-value = 0.2343
#> alternative hypothesis: true location shift is not equal to 0
#>
#>
#> 	Pearson's product-moment correlation
#>
#> data:  v and u
#> t = -0.91557, df = 11, p-value = 0.3795
#> alternative hypothesis: true correlation is not equal to 0
#> 95 percent confidence interval:
#>  -0.7126061  0.3338289
#> sample estimates:
#>        cor 
#> -0.2661018 
#>
#>
#> 	Exact two-sample Kolmogorov-Smirnov test
#>
#> data:  v by g
#> D = 0.57143, p-value = 0.1469
#> alternative hypothesis: two-sided
#>
#> [1] 0.1886853
#>
#> 	Kruskal-Wallis rank sum test
#>
#> data:  v by h
#> Kruskal-Wallis chi-squared = 0.095604, df = 2, p-value = 0.9533
#>
#>
#> 	Bartlett test of homogeneity of variances
#>
#> data:  v by h
#> Bartlett's K-squared = 0.23175, df = 2, p-value = 0.8906
#>
#>
#> 	Fligner-Killeen test of homogeneity of variances
#>
#> data:  v by h
#> Fligner-Killeen:med chi-squared = 0.62909, df = 2, p-value = 0.7301
#>
#>
#> 	One-way analysis of means (not assuming equal variances)
#>
#> data:  v and h
#> F = 0.13516, num df = 2.0000, denom df = 6.6106, p-value = 0.8759
#>
#>
#> 	One-way analysis of means
#>
#> data:  v and h
#> F = 0.1272, num df = 2, denom df = 10, p-value = 0.882
#>
#> [1] "grouping factor must have exactly 2 levels"

#### groups given directly
set.seed(3); v <- round(rnorm(30, rep(1:3, 10)), 1); g <- rep(c("lo", "mid", "hi"), 10)
kruskal.test(v, g); kruskal.test(split(v, g))$statistic; bartlett.test(v, g)$p.value; var.test(v[1:12], v[13:30], ratio = 2, alternative = "l")
pairwise.t.test(v, g); pairwise.t.test(v, g, "bonf", pool.sd = FALSE); pairwise.t.test(v, g, paired = TRUE, alternative = "g")$p.value
pairwise.wilcox.test(v, g, "BH", exact = FALSE); friedman.test(matrix(v, 10, byrow = TRUE)); friedman.test(v, g, rep(1:10, each = 3))
#>
#> 	Kruskal-Wallis rank sum test
#>
#> data:  v and g
#> Kruskal-Wallis chi-squared = 10.623, df = 2, p-value = 0.004934
#>
#> Kruskal-Wallis chi-squared 
#>                   10.62319 
#> [1] 0.4220877
#>
#> 	F test to compare two variances
#>
#> data:  v[1:12] and v[13:30]
#> F = 0.58472, num df = 11, denom df = 17, p-value = 0.1839
#> alternative hypothesis: true ratio of variances is less than 2
#> 95 percent confidence interval:
#>  0.000000 3.140076
#> sample estimates:
#> ratio of variances 
#>           1.169445 
#>
#>
#> 	Pairwise comparisons using t tests with pooled SD 
#>
#> data:  v and g 
#>
#>     hi      lo     
#> lo  0.00041 -      
#> mid 0.08505 0.02631
#>
#> P value adjustment method: holm 
#>
#> 	Pairwise comparisons using t tests with non-pooled SD 
#>
#> data:  v and g 
#>
#>     hi     lo    
#> lo  0.0025 -     
#> mid 0.2055 0.0444
#>
#> P value adjustment method: bonferroni 
#>     hi         lo
#> lo   1         NA
#> mid  1 0.03536405
#>
#> 	Pairwise comparisons using Wilcoxon rank sum test with continuity correction 
#>
#> data:  v and g 
#>
#>     hi    lo   
#> lo  0.014 -    
#> mid 0.068 0.061
#>
#> P value adjustment method: BH 
#>
#> 	Friedman rank sum test
#>
#> data:  matrix(v, 10, byrow = TRUE)
#> Friedman chi-squared = 6.3684, df = 2, p-value = 0.04141
#>
#>
#> 	Friedman rank sum test
#>
#> data:  v, g and rep(1:10, each = 3)
#> Friedman chi-squared = 6.3684, df = 2, p-value = 0.04141
#>

#### chi-squared tests
m <- matrix(c(12, 5, 7, 9), 2, dimnames = list(a = c("x", "y"), b = c("u", "v")))
r <- chisq.test(m); r; r$expected; r$residuals; r$stdres; chisq.test(m, correct = FALSE)$p.value; mcnemar.test(m); mcnemar.test(matrix(1:9, 3))
g <- rep(1:2, 7); h <- gl(3, 1, 14); r <- suppressWarnings(chisq.test(g, h)); r; r$observed; r$residuals
r <- chisq.test(c(a = 20, b = 30, c = 55), p = c(1, 1, 2), rescale.p = TRUE); r; r$expected; r$stdres; chisq.test(table(g))$observed
tryCatch(chisq.test(g, h), warning = conditionMessage); tryCatch(chisq.test(1:2, p = c(0.5, 0.6)), error = conditionMessage)
#>
#> 	Pearson's Chi-squared test with Yates' continuity correction
#>
#> data:  m
#> X-squared = 1.456, df = 1, p-value = 0.2276
#>
#>    b
#> a          u        v
#>   x 9.787879 9.212121
#>   y 7.212121 6.787879
#>    b
#> a            u          v
#>   x  0.7070736 -0.7288348
#>   y -0.8237158  0.8490668
#>    b
#> a          u        v
#>   x  1.55903 -1.55903
#>   y -1.55903  1.55903
#> [1] 0.1189892
#>
#> 	McNemar's Chi-squared test with continuity correction
#>
#> data:  m
#> McNemar's chi-squared = 0.083333, df = 1, p-value = 0.7728
#>
#>
#> 	McNemar's Chi-squared test
#>
#> data:  matrix(1:9, 3)
#> McNemar's chi-squared = 2.5524, df = 3, p-value = 0.4659
#>
#>
#> 	Pearson's Chi-squared test
#>
#> data:  g and h
#> X-squared = 0.4, df = 2, p-value = 0.8187
#>
#>    h
#> g   1 2 3
#>   1 3 2 2
#>   2 2 3 2
#>    h
#> g            1          2          3
#>   1  0.3162278 -0.3162278  0.0000000
#>   2 -0.3162278  0.3162278  0.0000000
#>
#> 	Chi-squared test for given probabilities
#>
#> data:  c(a = 20, b = 30, c = 55)
#> X-squared = 2.1429, df = 2, p-value = 0.3425
#>
#>     a     b     c 
#> 26.25 26.25 52.50 
#>          a          b          c 
#> -1.4085904  0.8451543  0.4879500 
#> g
#> 1 2 
#> 7 7 
#> [1] "Chi-squared approximation may be incorrect"
#> [1] "probabilities must sum to 1."

#### simulated p-values follow the seed
M <- matrix(c(3, 1, 4, 1, 5, 9, 2, 6, 5), 3); set.seed(1)
chisq.test(M, simulate.p.value = TRUE, B = 300); chisq.test(c(3, 5, 9), simulate.p.value = TRUE, B = 200); fisher.test(M, simulate.p.value = TRUE, B = 300)
r2dtable(2, c(30, 2, 10), c(20, 0, 22)); runif(1)
#>
#> 	Pearson's Chi-squared test with simulated p-value (based on 300
#> 	replicates)
#>
#> data:  M
#> X-squared = 5.325, df = NA, p-value = 0.2658
#>
#>
#> 	Chi-squared test for given probabilities with simulated p-value (based
#> 	on 200 replicates)
#>
#> data:  c(3, 5, 9)
#> X-squared = 3.2941, df = NA, p-value = 0.2388
#>
#>
#> 	Fisher's Exact Test for Count Data with simulated p-value (based on 300
#> 	replicates)
#>
#> data:  M
#> p-value = 0.3023
#> alternative hypothesis: two.sided
#>
#> [[1]]
#>      [,1] [,2] [,3]
#> [1,]   16    0   14
#> [2,]    1    0    1
#> [3,]    3    0    7
#>
#> [[2]]
#>      [,1] [,2] [,3]
#> [1,]   13    0   17
#> [2,]    1    0    1
#> [3,]    6    0    4
#>
#> [1] 0.7084238

#### Fisher's exact test
m <- matrix(c(12, 5, 7, 9), 2)
fisher.test(m); fisher.test(m[2:1, ], alternative = "less", conf.level = 0.9); fisher.test(m, or = 2, conf.int = FALSE); fisher.test(matrix(c(0, 5, 4, 1), 2))
fisher.test(matrix(c(1, 2, 1, 0, 3, 3, 6, 1, 10, 10, 14, 9, 6, 7, 12, 11)[1:12], 4)); fisher.test(rep(1:2, 9), rep(c(1:3, 3:1), 3))$p.value
fisher.test(matrix(c(30, 2, 1, 3, 25, 4), 2))$p.value; fisher.test(matrix(c(300, 200, 150, 250), 2))$conf.int
#>
#> 	Fisher's Exact Test for Count Data
#>
#> data:  m
#> p-value = 0.1663
#> alternative hypothesis: true odds ratio is not equal to 1
#> 95 percent confidence interval:
#>   0.5992625 16.6454802
#> sample estimates:
#> odds ratio 
#>   2.976547 
#>
#>
#> 	Fisher's Exact Test for Count Data
#>
#> data:  m[2:1, ]
#> p-value = 0.1137
#> alternative hypothesis: true odds ratio is less than 1
#> 90 percent confidence interval:
#>  0.000000 1.051838
#> sample estimates:
#> odds ratio 
#>  0.3359597 
#>
#>
#> 	Fisher's Exact Test for Count Data
#>
#> data:  m
#> p-value = 0.7257
#> alternative hypothesis: true odds ratio is not equal to 2
#> sample estimates:
#> odds ratio 
#>   2.976547 
#>
#>
#> 	Fisher's Exact Test for Count Data
#>
#> data:  matrix(c(0, 5, 4, 1), 2)
#> p-value = 0.04762
#> alternative hypothesis: true odds ratio is not equal to 1
#> 95 percent confidence interval:
#>  0.000000 0.975779
#> sample estimates:
#> odds ratio 
#>          0 
#>
#>
#> 	Fisher's Exact Test for Count Data
#>
#> data:  matrix(c(1, 2, 1, 0, 3, 3, 6, 1, 10, 10, 14, 9, 6, 7, 12, 11)[1:12], 4)
#> p-value = 0.8382
#> alternative hypothesis: two.sided
#>
#> [1] 1
#> [1] 0.007007958
#> [1] 1.891058 3.306456
#> attr(,"conf.level")
#> [1] 0.95

#### correlation tests
set.seed(2); x <- rnorm(15); y <- x + rnorm(15)
cor.test(x, y); cor.test(x, y, method = "spearman"); cor.test(x, y, method = "kendall"); cor.test(x[1:3], y[1:3])$conf.int
for (method in c("p", "s", "k")) for (side in c("t", "l", "g")) for (n in c(7, 15)) cat(cor.test(x[1:n], -y[1:n], side, method)$p.value, "")
cor.test(round(x), round(y), method = "kendall", exact = FALSE, continuity = TRUE); suppressWarnings(cor.test(round(x), y, method = "s"))
#>
#> 	Pearson's product-moment correlation
#>
#> data:  x and y
#> t = 3.1426, df = 13, p-value = 0.007782
#> alternative hypothesis: true correlation is not equal to 0
#> 95 percent confidence interval:
#>  0.2182414 0.8748521
#> sample estimates:
#>       cor 
#> 0.6570482 
#>
#>
#> 	Spearman's rank correlation rho
#>
#> data:  x and y
#> S = 228, p-value = 0.02227
#> alternative hypothesis: true rho is not equal to 0
#> sample estimates:
#>       rho 
#> 0.5928571 
#>
#>
#> 	Kendall's rank correlation tau
#>
#> data:  x and y
#> T = 77, p-value = 0.01551
#> alternative hypothesis: true tau is not equal to 0
#> sample estimates:
#>       tau 
#> 0.4666667 
#>
#> NULL
#> 0.1853019 0.007782178 0.09265096 0.003891089 0.907349 0.9961089 0.3535714 0.02227406 0.1767857 0.01113703 0.8488095 0.989334 0.3813492 0.01551082 0.1906746 0.007755412 0.8805556 0.994295 
#> 	Kendall's rank correlation tau
#>
#> data:  round(x) and round(y)
#> z = 2.6163, p-value = 0.008888
#> alternative hypothesis: true tau is not equal to 0
#> sample estimates:
#>       tau 
#> 0.5919101 
#>
#>
#> 	Spearman's rank correlation rho
#>
#> data:  round(x) and y
#> S = 214.32, p-value = 0.01422
#> alternative hypothesis: true rho is not equal to 0
#> sample estimates:
#>       rho 
#> 0.6172865 
#>

#### tests of proportions and rates
prop.test(15, 40); prop.test(c(15, 25), c(50, 50)); prop.test(c(15, 25, 12), c(50, 50, 29)); prop.test(c(15, 25), c(50, 50), p = c(0.3, 0.4))
prop.test(0, 20, p = 0.3, alternative = "less", correct = FALSE); prop.test(matrix(c(12, 5, 7, 9), 2), alternative = "g"); prop.test(20, 40)
binom.test(7, 20); binom.test(c(13, 7), p = 0.3, alternative = "g"); binom.test(0, 5)$conf.int; binom.test(5100, 1e4)$p.value; binom.test(19, 20, 0.2)$p.value
poisson.test(10, 2, 3); poisson.test(c(10, 20), c(2, 3)); poisson.test(0, r = 4)
#>
#> 	1-sample proportions test with continuity correction
#>
#> data:  15 out of 40, null probability 0.5
#> X-squared = 2.025, df = 1, p-value = 0.1547
#> alternative hypothesis: true p is not equal to 0.5
#> 95 percent confidence interval:
#>  0.2317406 0.5419036
#> sample estimates:
#>     p 
#> 0.375 
#>
#>
#> 	2-sample test for equality of proportions with continuity correction
#>
#> data:  c(15, 25) out of c(50, 50)
#> X-squared = 3.375, df = 1, p-value = 0.06619
#> alternative hypothesis: two.sided
#> 95 percent confidence interval:
#>  -0.407993141  0.007993141
#> sample estimates:
#> prop 1 prop 2 
#>    0.3    0.5 
#>
#>
#> 	3-sample test for equality of proportions without continuity correction
#>
#> data:  c(15, 25, 12) out of c(50, 50, 29)
#> X-squared = 4.1739, df = 2, p-value = 0.1241
#> alternative hypothesis: two.sided
#> sample estimates:
#>    prop 1    prop 2    prop 3 
#> 0.3000000 0.5000000 0.4137931 
#>
#>
#> 	2-sample test for given proportions with continuity correction
#>
#> data:  c(15, 25) out of c(50, 50), null probabilities c(0.3, 0.4)
#> X-squared = 1.7113, df = 2, p-value = 0.425
#> alternative hypothesis: two.sided
#> null values:
#> prop 1 prop 2 
#>    0.3    0.4 
#> sample estimates:
#> prop 1 prop 2 
#>    0.3    0.5 
#>
#>
#> 	1-sample proportions test without continuity correction
#>
#> data:  0 out of 20, null probability 0.3
#> X-squared = 8.5714, df = 1, p-value = 0.001707
#> alternative hypothesis: true p is less than 0.3
#> 95 percent confidence interval:
#>  0.0000000 0.1191578
#> sample estimates:
#> p 
#> 0 
#>
#>
#> 	2-sample test for equality of proportions with continuity correction
#>
#> data:  matrix(c(12, 5, 7, 9), 2)
#> X-squared = 1.456, df = 1, p-value = 0.1138
#> alternative hypothesis: greater
#> 95 percent confidence interval:
#>  -0.06598807  1.00000000
#> sample estimates:
#>    prop 1    prop 2 
#> 0.6315789 0.3571429 
#>
#>
#> 	1-sample proportions test without continuity correction
#>
#> data:  20 out of 40, null probability 0.5
#> X-squared = 0, df = 1, p-value = 1
#> alternative hypothesis: true p is not equal to 0.5
#> 95 percent confidence interval:
#>  0.3519953 0.6480047
#> sample estimates:
#>   p 
#> 0.5 
#>
#>
#> 	Exact binomial test
#>
#> data:  7 and 20
#> number of successes = 7, number of trials = 20, p-value = 0.2632
#> alternative hypothesis: true probability of success is not equal to 0.5
#> 95 percent confidence interval:
#>  0.1539092 0.5921885
#> sample estimates:
#> probability of success 
#>                   0.35 
#>
#>
#> 	Exact binomial test
#>
#> data:  c(13, 7)
#> number of successes = 13, number of trials = 20, p-value = 0.001279
#> alternative hypothesis: true probability of success is greater than 0.3
#> 95 percent confidence interval:
#>  0.4419655 1.0000000
#> sample estimates:
#> probability of success 
#>                   0.65 
#>
#> [1] 0.0000000 0.5218238
#> attr(,"conf.level")
#> [1] 0.95
#> [1] 0.04658553
#> [1] 8.493466e-13
#>
#> 	Exact Poisson test
#>
#> data:  10 time base: 2
#> number of events = 10, time base = 2, p-value = 0.1013
#> alternative hypothesis: true event rate is not equal to 3
#> 95 percent confidence interval:
#>  2.397694 9.195178
#> sample estimates:
#> event rate 
#>          5 
#>
#>
#> 	Comparison of Poisson rates
#>
#> data:  c(10, 20) time base: c(2, 3)
#> count1 = 10, expected count1 = 12, p-value = 0.577
#> alternative hypothesis: true rate ratio is not equal to 1
#> 95 percent confidence interval:
#>  0.3135089 1.6787746
#> sample estimates:
#> rate ratio 
#>       0.75 
#>
#>
#> 	Exact Poisson test
#>
#> data:  0 time base: 1
#> number of events = 0, time base = 1, p-value = 0.03968
#> alternative hypothesis: true event rate is not equal to 4
#> 95 percent confidence interval:
#>  0.000000 3.688879
#> sample estimates:
#> event rate 
#>          0 
#>

#### Wilcoxon tests
x <- c(5.1, 4.9, 6.2, 5.8, 6.05, 5.5, 5.3); y <- c(4.1, 5.0, 4.4, 5.25, 4.8, 4.6, 5.7, 3)
wilcox.test(x, y, conf.int = TRUE); wilcox.test(x, mu = 5.02, conf.int = TRUE, alternative = "g"); wilcox.test(x, y[-8], paired = TRUE)
wilcox.test(x, y, exact = FALSE, conf.int = TRUE); wilcox.test(y, mu = 5, exact = FALSE, correct = FALSE, conf.int = TRUE, conf.level = 0.8)
suppressWarnings(wilcox.test(round(x), round(y), "less")); suppressWarnings(wilcox.test(1:3, conf.int = TRUE)$conf.int)
tryCatch(wilcox.test(round(x), y), warning = conditionMessage)
#>
#> 	Wilcoxon rank sum exact test
#>
#> data:  x and y
#> W = 49, p-value = 0.01399
#> alternative hypothesis: true location shift is not equal to 0
#> 95 percent confidence interval:
#>  0.1 1.7
#> sample estimates:
#> difference in location 
#>                   0.85 
#>
#>
#> 	Wilcoxon signed rank exact test
#>
#> data:  x
#> V = 26, p-value = 0.02344
#> alternative hypothesis: true location is greater than 5.02
#> 95 percent confidence interval:
#>  5.1 Inf
#> sample estimates:
#> (pseudo)median 
#>           5.55 
#>
#>
#> 	Wilcoxon signed rank exact test
#>
#> data:  x and y[-8]
#> V = 25, p-value = 0.07813
#> alternative hypothesis: true location shift is not equal to 0
#>
#>
#> 	Wilcoxon rank sum test with continuity correction
#>
#> data:  x and y
#> W = 49, p-value = 0.01767
#> alternative hypothesis: true location shift is not equal to 0
#> 95 percent confidence interval:
#>  0.1000463 1.6999455
#> sample estimates:
#> difference in location 
#>              0.8239183 
#>
#>
#> 	Wilcoxon signed rank test
#>
#> data:  y
#> V = 7, p-value = 0.2367
#> alternative hypothesis: true location is not equal to 5
#> 80 percent confidence interval:
#>  4.124959 5.025003
#> sample estimates:
#> (pseudo)median 
#>       4.599975 
#>
#>
#> 	Wilcoxon rank sum test with continuity correction
#>
#> data:  round(x) and round(y)
#> W = 45, p-value = 0.9854
#> alternative hypothesis: true location shift is less than 0
#>
#> [1] 1 3
#> attr(,"conf.level")
#> [1] 0.75
#> [1] "cannot compute exact p-value with ties"

#### distributions of rank statistics
dsignrank(-1:7, 3); psignrank(c(0, 10, 27.5, 55), 10); psignrank(10, 10, FALSE, TRUE); qsignrank(c(0, 0.025, 0.5, 0.9, 1), 12)
dwilcox(0:6, 2, 3); pwilcox(c(-1, 3, 20), 4, 6:8); pwilcox(300, 20, 20, lower.tail = FALSE); qwilcox(c(0, 0.05, 0.5, 0.975, 1), 7, 9)
#> [1] 0.000 0.125 0.125 0.125 0.250 0.125 0.125 0.125 0.000
#> [1] 0.0009765625 0.0419921875 0.5390625000 1.0000000000
#> [1] -0.04289935
#> [1]  0 14 39 56 78
#> [1] 0.1 0.1 0.2 0.2 0.2 0.1 0.1
#> [1] 0.00000000 0.02121212 0.76969697
#> [1] 0.002808883
#> [1]  0 16 31 50 63

#### tests of fit
set.seed(4); x <- rnorm(40); y <- rexp(25)
shapiro.test(x); for (n in c(3, 4, 5, 6, 11, 12, 25)) print(unlist(shapiro.test(y[1:n])[1:2]))
ks.test(x, "pnorm"); ks.test(y, pexp, 2, alternative = "less"); ks.test(x, y); ks.test(round(x), round(y), alternative = "g"); ks.test(x, "pnorm", 3)
ks.test(x, y, exact = FALSE)$p.value; for (m in 0:4 / 10) cat(ks.test(x, "pnorm", m, exact = FALSE)$p.value, ks.test(x, "pnorm", m)$p.value, "\n")
#>
#> 	Shapiro-Wilk normality test
#>
#> data:  x
#> W = 0.98153, p-value = 0.7459
#>
#> statistic.W     p.value 
#>   0.8324015   0.1944536 
#> statistic.W     p.value 
#>  0.71414491  0.01676152 
#> statistic.W     p.value 
#>   0.8214443   0.1197963 
#> statistic.W     p.value 
#>  0.75356724  0.02158302 
#> statistic.W     p.value 
#>  0.84743495  0.03951016 
#> statistic.W     p.value 
#>  0.83612343  0.02484812 
#> statistic.W     p.value 
#> 0.864642293 0.003383838 
#>
#> 	Exact one-sample Kolmogorov-Smirnov test
#>
#> data:  x
#> D = 0.18842, p-value = 0.1022
#> alternative hypothesis: two-sided
#>
#>
#> 	Exact one-sample Kolmogorov-Smirnov test
#>
#> data:  y
#> D^- = 0.35676, p-value = 0.001179
#> alternative hypothesis: the CDF of x lies below the null hypothesis
#>
#>
#> 	Exact two-sample Kolmogorov-Smirnov test
#>
#> data:  x and y
#> D = 0.425, p-value = 0.005176
#> alternative hypothesis: two-sided
#>
#>
#> 	Exact two-sample Kolmogorov-Smirnov test
#>
#> data:  round(x) and round(y)
#> D^+ = 0.23, p-value = 0.05991
#> alternative hypothesis: the CDF of x lies above that of y
#>
#>
#> 	Exact one-sample Kolmogorov-Smirnov test
#>
#> data:  x
#> D = 0.86509, p-value < 2.2e-16
#> alternative hypothesis: two-sided
#>
#> [1] 0.007715336
#> 0.1168154 0.1022369 
#> 0.3237325 0.2933516 
#> 0.6718991 0.6305116 
#> 0.9608722 0.943142 
#> 0.839744 0.8044379 

#### power calculations
power.t.test(n = 20, delta = 1); power.t.test(power = 0.9, delta = 0.5, type = "paired"); power.t.test(n = 10, power = 0.8, type = "one", alternative = "one")
power.t.test(n = c(10, 20), delta = 1, strict = TRUE)$power; power.t.test(30, 1, NULL, power = 0.9)$sd
power.prop.test(p1 = 0.5, p2 = 0.75, power = 0.9); power.prop.test(50, 0.5, power = 0.9)$p2
#>
#>      Two-sample t test power calculation 
#>
#>               n = 20
#>           delta = 1
#>              sd = 1
#>       sig.level = 0.05
#>           power = 0.8689528
#>     alternative = two.sided
#>
#> NOTE: n is number in *each* group
#>
#>
#>      Paired t test power calculation 
#>
#>               n = 43.99552
#>           delta = 0.5
#>              sd = 1
#>       sig.level = 0.05
#>           power = 0.9
#>     alternative = two.sided
#>
#> NOTE: n is number of *pairs*, sd is std.dev. of *differences* within pairs
#>
#>
#>      One-sample t test power calculation 
#>
#>               n = 10
#>           delta = 0.8528138
#>              sd = 1
#>       sig.level = 0.05
#>           power = 0.8
#>     alternative = one.sided
#>
#> [1] 0.5620066 0.8689530
#> [1] 1.174853
#>
#>      Two-sample comparison of proportions power calculation 
#>
#>               n = 76.70693
#>              p1 = 0.5
#>              p2 = 0.75
#>       sig.level = 0.05
#>           power = 0.9
#>     alternative = two.sided
#>
#> NOTE: n is number in *each* group
#>
#> [1] 0.8026141

#### An exact test needs a finite expected count
fails <- function(code) inherits(try(code, silent = TRUE), "try-error")
fails(poisson.test(3, 2, 1e308))
fails(poisson.test(c(3, 2), c(0, 0)))
poisson.test(3, 2, 1e308, "less")$p.value
#> [1] TRUE
#> [1] TRUE
#> [1] 0

#### a null value keeps its type
str(t.test(1:5, mu = 2L)$null.value); str(var.test(1:4, 1:3, 2L)$null.value)
str(poisson.test(2, 2L, 3L)[c("parameter", "null.value")])
#>  Named int 2
#>  - attr(*, "names")= chr "mean"
#>  Named int 2
#>  - attr(*, "names")= chr "ratio of variances"
#> List of 2
#>  $ parameter : Named int 2
#>   ..- attr(*, "names")= chr "time base"
#>  $ null.value: Named int 3
#>   ..- attr(*, "names")= chr "event rate"

#### exact p-values keep the name of the count, and are logical where it is certain
binom.test(c(a = 1, b = 2))$p.value; binom.test(c(a = 2), 4)$p.value; binom.test(0, 3, 0)$p.value
#> a 
#> 1 
#> [1] 1
#> [1] TRUE

#### one Poisson rate gets an interval for each level
poisson.test(2, conf.level = c(0.5, 0.9))$conf.int
#> [1] 0.9612788 0.3553615 3.9204021 6.2957936
#> attr(,"conf.level")
#> [1] 0.5 0.9

#### pairwise tests recycle their groups
pairwise.wilcox.test(1:6, 1:2)$p.value
pairwise.t.test(c(1, 4, 2, 8, 3, 9), 1:2, pool.sd = FALSE)$p.value
dim(pairwise.wilcox.test("a", 1)$p.value)
#>     1
#> 2 0.7
#>            1
#> 2 0.06747492
#> [1] 0 0

#### a response of several columns has its groups in each
t.test(cbind(a, b) ~ g, data.frame(a = c(1, 2, 4, 3), b = c(5, 9, 1, 1), g = c(1, 1, 2, 2)))$estimate
#> mean in group 1 mean in group 2 
#>            4.25            2.25 

#### ks.test ranks a first sample that is not numeric
ks.test(factor(c("u", "v")), c(1.5, 3))$statistic
inherits(try(ks.test(1:4, FALSE), silent = TRUE), "try-error")
#>   D 
#> 0.5 
#> [1] TRUE

#### a trend in proportions is a weighted regression
prop.trend.test(c(3, 1, 1), c(2, 5, 6))$statistic
prop.trend.test(c(3, 1, 1), c(5, 5, 6), c(1, 1, 1))$p.value
#> X-squared 
#>  7.814773 
#> [1] NA

#### Box.test gives a p-value for each count of parameters
Box.test(c(1, 3, 2, 8), 2, fitdf = 0:1)[c("parameter", "p.value")]
#> $parameter
#> df1 df2 
#>   2   1 
#>
#> $p.value
#> [1] 0.9427000 0.7311982
#>

#### options that a test does not need are not read
mcnemar.test(matrix(1:9, 3), correct = NA)$p.value
wilcox.test(1:3, correct = NA)$p.value
fisher.test(matrix(1:6, 2), or = NA, alternative = "l")$alternative
#> [1] 0.465899
#> [1] 0.25
#> [1] "l"

#### the far tails of rank sums of large samples
dwilcox(0:3, 20000, 5); pwilcox(4, 300, 400, log.p = TRUE); pwilcox(99998, 20000, 5, lower.tail = FALSE)
#> [1] 3.747189e-20 3.747189e-20 7.494378e-20 1.124157e-19
#> [1] -472.0594
#> [1] 7.494378e-20

#### powers keep the names of their designs
power.t.test(20, c(small = 0.2, large = 0.8))$power
#>      small      large 
#> 0.08958071 0.69339944 

#### tests of variances leave out what is not finite
var.test(c(1, 2, 5, Inf), 1:4)$statistic
bartlett.test(list(c(1, 2, Inf), c(4, 6, 9)))$statistic
inherits(try(var.test(c("1", "2", "5"), 1:4), silent = TRUE), "try-error")
#>   F 
#> 2.6 
#> Bartlett's K-squared 
#>              1.03588 
#> [1] TRUE

#### a row of a matrix is one case
cells <- matrix(c(1, NA, 3, 4, 7, 9, 2, 11), 4)
shapiro.test(cells)$statistic
kruskal.test(cells, matrix(rep(1:2, each = 4), 4))$statistic
t.test(cells, matrix(8:1, 4), paired = TRUE)$parameter
#>         W 
#> 0.9050566 
#> Kruskal-Wallis chi-squared 
#>                   1.190476 
#> df 
#>  5 

#### proportions that are missing keep their places
prop.test(c(10, NA, 30), rep(50, 3), c(0.1, 0.2, 0.3))[c("statistic", "estimate", "null.value")]
#> $statistic
#> X-squared 
#>  24.52381 
#>
#> $estimate
#> prop 1 prop 3 
#>    0.2    0.6 
#>
#> $null.value
#> prop 1 prop 3 
#>    0.1    0.3 
#>

#### a correction is checked even where it does not apply
mcnemar.test(matrix(1:9, 3), correct = NA)$method
inherits(try(mcnemar.test(matrix(1:9, 3), correct = "a"), silent = TRUE), "try-error")
#> [1] "McNemar's Chi-squared test"
#> [1] TRUE

#### the hybrid method is exact for small counts
fisher.test(matrix(c(2, 1, 0, 1, 3, 1, 0, 1, 4), 3), hybrid = TRUE)
#>
#> 	Fisher's Exact Test for Count Data hybrid using asym.chisq. iff (exp=5,
#> 	perc=80, Emin=1)
#>
#> data:  matrix(c(2, 1, 0, 1, 3, 1, 0, 1, 4), 3)
#> p-value = 0.1508
#> alternative hypothesis: two.sided
#>

#### tests refuse data that they cannot use
refuses <- function(test) inherits(try(test, silent = TRUE), "try-error")
refuses(friedman.test(matrix(1:3, 1)))
refuses(cor.test(c(TRUE, FALSE, TRUE), 1:3))
refuses(cor(as.Date("2024-02-29") + 1:3, 1:3))
refuses(Box.test(c(1, 3, 2, 5), c(2, -1)))
refuses(ks.test(c("a", "a"), 1:4))
refuses(fisher.test(matrix(1, 2, 3), workspace = 4))
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE

#### a sample without spread has only a midrange
suppressWarnings(wilcox.test(rep(2, 3), conf.int = TRUE))$estimate
#> midrange 
#>        2 

#### tests say when their data are not numeric
tryCatch(kruskal.test(list(c(TRUE, FALSE), 1:2)), warning = conditionMessage)
inherits(try(shapiro.test(c(TRUE, FALSE, TRUE)), silent = TRUE), "try-error")
inherits(try(t.test(as.Date("2024-01-01") + 1:3), silent = TRUE), "try-error")
#> [1] "some elements of 'x' are not numeric and will be coerced to numeric"
#> [1] TRUE
#> [1] TRUE

#### low tails of rank statistics agree with the whole laws
pwilcox(c(5, 127, 128, 700, 1023, 1024, 1500), 90, 120)
dwilcox(10800 - c(5, 128, 1023, 1024), 90, 120)
psignrank(c(5, 127, 128, 1023, 1024, 3000), 200)
dsignrank(c(0, 300, 20100), 200)
#> [1] 1.784435e-60 3.532033e-51 3.940665e-51 9.155231e-35 5.925353e-29
#> [6] 6.149650e-29 3.346078e-22
#> [1] 6.574233e-61 4.086315e-52 2.162452e-30 2.242968e-30
#> [1] 6.223015e-60 3.071850e-53 3.321614e-53 3.373815e-37 3.468795e-37
#> [6] 1.925291e-20
#> [1] 6.223015e-61 7.148231e-50 6.223015e-61

#### rank sums of a huge sample beside a small one
dwilcox(1700, 212770, 5)
#> [1] 8.121662e-16
