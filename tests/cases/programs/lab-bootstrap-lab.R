# A base R analysis in the style of a course lab: bootstrap lab.
set.seed(1)
x <- sleep$extra[sleep$group == 1]
y <- sleep$extra[sleep$group == 2]
t.test(x, y, paired = TRUE)
t.test(extra ~ group, data = sleep, var.equal = TRUE)
var.test(x, y)
boot <- replicate(2000, median(sample(y - x, replace = TRUE)))
quantile(boot, c(.025, .975))
obs <- mean(y) - mean(x)
perm <- replicate(999, { s <- sample(c(x, y)); mean(s[11:20]) - mean(s[1:10]) })
(sum(abs(perm) >= abs(obs)) + 1) / 1000
ks.test(rexp(40), "pnorm", 1, 1)
Fn <- ecdf(perm)
Fn(0)
density(perm)
pdf(NULL)
hist(perm, prob = TRUE, main = expression(bar(y) - bar(x)))
curve(dnorm(x, 0, sd(perm)), add = TRUE)
abline(v = obs, lty = 2)
plot(Fn)
invisible(dev.off())
#>
#> 	Paired t-test
#>
#> data:  x and y
#> t = -4.0621, df = 9, p-value = 0.002833
#> alternative hypothesis: true mean difference is not equal to 0
#> 95 percent confidence interval:
#>  -2.4598858 -0.7001142
#> sample estimates:
#> mean difference 
#>           -1.58 
#>
#>
#> 	Two Sample t-test
#>
#> data:  extra by group
#> t = -1.8608, df = 18, p-value = 0.07919
#> alternative hypothesis: true difference in means between group 1 and group 2 is not equal to 0
#> 95 percent confidence interval:
#>  -3.363874  0.203874
#> sample estimates:
#> mean in group 1 mean in group 2 
#>            0.75            2.33 
#>
#>
#> 	F test to compare two variances
#>
#> data:  x and y
#> F = 0.79834, num df = 9, denom df = 9, p-value = 0.7427
#> alternative hypothesis: true ratio of variances is not equal to 1
#> 95 percent confidence interval:
#>  0.198297 3.214123
#> sample estimates:
#> ratio of variances 
#>          0.7983426 
#>
#>  2.5% 97.5% 
#>   1.0   1.9 
#> [1] 0.08
#>
#> 	Exact one-sample Kolmogorov-Smirnov test
#>
#> data:  rexp(40)
#> D = 0.17936, p-value = 0.1346
#> alternative hypothesis: two-sided
#>
#> [1] 0.4724725
#>
#> Call:
#> 	density.default(x = perm)
#>
#> Data: perm (999 obs.);	Bandwidth 'bw' = 0.2048
#>
#>        x                y            
#>  Min.   :-3.594   Min.   :2.669e-05  
#>  1st Qu.:-1.832   1st Qu.:8.527e-03  
#>  Median :-0.070   Median :7.312e-02  
#>  Mean   :-0.070   Mean   :1.416e-01  
#>  3rd Qu.: 1.692   3rd Qu.:2.823e-01  
#>  Max.   : 3.454   Max.   :4.353e-01  

