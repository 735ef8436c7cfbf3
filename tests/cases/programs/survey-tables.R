# A lesson on factors and tables.
set.seed(11)
n <- 120
sex <- factor(sample(c("F", "M"), n, replace = TRUE), labels = c("female", "male"))
age <- round(runif(n, 18, 80))
group <- cut(age, breaks = c(18, 35, 55, 80), include.lowest = TRUE, right = FALSE)
answer <- ordered(sample(1:3, n, TRUE, prob = c(.2, .3, .5)), labels = c("no", "maybe", "yes"))
income <- round(rlnorm(n, 10, 0.4), -2)
income[sample(n, 6)] <- NA
str(answer); str(income)
summary(income)
summary(group)
tab <- table(sex, answer)
tab
addmargins(tab)
round(prop.table(tab, 1), 2)
margin.table(tab, 2)
ftable(table(sex, group, answer))
expected <- outer(rowSums(tab), colSums(tab)) / sum(tab)
X2 <- sum((tab - expected)^2 / expected)
cat("X2 =", format(X2, digits = 4), " p =", format.pval(pchisq(X2, 2, lower.tail = FALSE), digits = 3), "\n")
summary(tab)
tapply(income, list(sex, group), median, na.rm = TRUE)
sapply(split(income, answer), function(v) c(n = sum(!is.na(v)), mean = mean(v, na.rm = TRUE), IQR = IQR(v, na.rm = TRUE)))
table(is.na(income), useNA = "always")
filled <- ifelse(is.na(income), ave(income, sex, FUN = function(v) mean(v, na.rm = TRUE)), income)
head(round(scale(filled), 2), 3)
mean(answer >= "maybe")
levels(droplevels(answer[answer != "no"]))
levels(relevel(sex, ref = "male"))
levels(reorder(group, filled, median))
table(interaction(sex, answer > "no", sep = "/"))
boxplot.stats(filled)$out
Fn <- ecdf(age)
Fn(c(30, 50, 65))
cor(age, filled, method = "spearman")
weighted.mean(age, filled)
length(na.omit(income)); sum(complete.cases(income, age))
rowsum(filled, sex)
xtabs(~ sex + answer)
#>  Ord.factor w/ 3 levels "no"<"maybe"<"yes": 1 2 3 1 1 2 2 1 3 3 ...
#>  num [1:120] 21200 NA 28800 16500 54700 19800 18900 20700 17900 25300 ...
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max.    NA's 
#>    9000   16950   21500   23838   28875   66700       6 
#> [18,35) [35,55) [55,80] 
#>      29      36      55 
#>         answer
#> sex      no maybe yes
#>   female 11    17  30
#>   male   14    20  28
#>         answer
#> sex       no maybe yes Sum
#>   female  11    17  30  58
#>   male    14    20  28  62
#>   Sum     25    37  58 120
#>         answer
#> sex        no maybe  yes
#>   female 0.19  0.29 0.52
#>   male   0.23  0.32 0.45
#> answer
#>    no maybe   yes 
#>    25    37    58 
#>                answer no maybe yes
#> sex    group                      
#> female [18,35)         1     9   8
#>        [35,55)         5     1   7
#>        [55,80]         5     7  15
#> male   [18,35)         5     3   3
#>        [35,55)         3     9  11
#>        [55,80]         6     8  14
#> X2 = 0.5395  p = 0.764 
#> Number of cases in table: 120 
#> Number of factors: 2 
#> Test for independence of all factors:
#> 	Chisq = 0.5395, df = 2, p-value = 0.7636
#>        [18,35) [35,55) [55,80]
#> female   19800   22750   23600
#> male     20200   23000   20650
#>           no    maybe      yes
#> n       24.0    33.00    57.00
#> mean 23687.5 24857.58 23310.53
#> IQR   8275.0 15400.00 12600.00
#>
#> FALSE  TRUE  <NA> 
#>   114     6     0 
#>       [,1]
#> [1,] -0.26
#> [2,] -0.08
#> [3,]  0.49
#> [1] 0.7916667
#> [1] "maybe" "yes"  
#> [1] "male"   "female"
#> [1] "[18,35)" "[55,80]" "[35,55)"
#>
#> female/FALSE   male/FALSE  female/TRUE    male/TRUE 
#>           11           14           47           48 
#> [1] 54700 66700 63600
#> [1] 0.1833333 0.4666667 0.7666667
#> [1] 0.09887671
#> [1] 51.04182
#> [1] 114
#> [1] 114
#>           [,1]
#> female 1432815
#> male   1429617
#>         answer
#> sex      no maybe yes
#>   female 11    17  30
#>   male   14    20  28
