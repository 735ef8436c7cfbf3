# A base R analysis in the style of a course lab: survey tables.
ftable(Titanic, row.vars = 1:2)
t2 <- margin.table(Titanic, c(1, 4))
round(100 * prop.table(t2, 1), 1)
ct <- chisq.test(t2)
ct
round(ct$stdres, 2)
df <- as.data.frame(Titanic)
people <- df[rep(seq_len(nrow(df)), df$Freq), 1:4]
summary(people)
fisher.test(with(subset(people, Age == "Child"), table(Sex, Survived)))
prop.test(c(344, 367), c(470, 1731))
mantelhaen.test(UCBAdmissions)
summary(xtabs(Freq ~ Sex + Survived, df))
binom.test(7, 20, 0.5)
mcnemar.test(matrix(c(30, 12, 4, 25), 2))
pdf(NULL)
mosaicplot(t2, color = TRUE, main = "Survival")
barplot(t(t2), beside = TRUE, legend.text = TRUE)
invisible(dev.off())
#>              Age      Child     Adult    
#>              Survived    No Yes    No Yes
#> Class Sex                                
#> 1st   Male                0   5   118  57
#>       Female              0   1     4 140
#> 2nd   Male                0  11   154  14
#>       Female              0  13    13  80
#> 3rd   Male               35  13   387  75
#>       Female             17  14    89  76
#> Crew  Male                0   0   670 192
#>       Female              0   0     3  20
#>       Survived
#> Class    No  Yes
#>   1st  37.5 62.5
#>   2nd  58.6 41.4
#>   3rd  74.8 25.2
#>   Crew 76.0 24.0
#>
#> 	Pearson's Chi-squared test
#>
#> data:  t2
#> X-squared = 190.4, df = 3, p-value < 2.2e-16
#>
#>       Survived
#> Class      No    Yes
#>   1st  -12.59  12.59
#>   2nd   -3.52   3.52
#>   3rd    4.89  -4.89
#>   Crew   6.87  -6.87
#>   Class         Sex          Age       Survived  
#>  1st :325   Male  :1731   Child: 109   No :1490  
#>  2nd :285   Female: 470   Adult:2092   Yes: 711  
#>  3rd :706                                        
#>  Crew:885                                        
#>
#> 	Fisher's Exact Test for Count Data
#>
#> data:  with(subset(people, Age == "Child"), table(Sex, Survived))
#> p-value = 0.1188
#> alternative hypothesis: true odds ratio is not equal to 1
#> 95 percent confidence interval:
#>  0.8530455 4.6727667
#> sample estimates:
#> odds ratio 
#>   1.975175 
#>
#>
#> 	2-sample test for equality of proportions with continuity correction
#>
#> data:  c(344, 367) out of c(470, 1731)
#> X-squared = 454.5, df = 1, p-value < 2.2e-16
#> alternative hypothesis: two.sided
#> 95 percent confidence interval:
#>  0.4741109 0.5656866
#> sample estimates:
#>    prop 1    prop 2 
#> 0.7319149 0.2120162 
#>
#>
#> 	Mantel-Haenszel chi-squared test with continuity correction
#>
#> data:  UCBAdmissions
#> Mantel-Haenszel X-squared = 1.4269, df = 1, p-value = 0.2323
#> alternative hypothesis: true common odds ratio is not equal to 1
#> 95 percent confidence interval:
#>  0.7719074 1.0603298
#> sample estimates:
#> common odds ratio 
#>         0.9046968 
#>
#> Call: xtabs(formula = Freq ~ Sex + Survived, data = df)
#> Number of cases in table: 2201 
#> Number of factors: 2 
#> Test for independence of all factors:
#> 	Chisq = 456.9, df = 1, p-value = 2.302e-101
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
#> 	McNemar's Chi-squared test with continuity correction
#>
#> data:  matrix(c(30, 12, 4, 25), 2)
#> McNemar's chi-squared = 3.0625, df = 1, p-value = 0.08012
#>

