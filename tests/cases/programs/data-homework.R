#### payroll by department
staff <- read.csv(text = "name,dept,hired,salary,rating
Ana,Ops,2019-03-04,52000,4
Bo,Dev,2021-11-15,71000,3
Cy,Dev,2016-07-01,88000,5
Di,Sales,2022-02-21,46000,NA
Ed,Ops,2018-09-10,57500,2
Flo,Sales,2015-01-05,63000,4
Gus,Dev,2023-06-12,66000,4", stringsAsFactors = TRUE)
staff$hired <- as.Date(staff$hired)
staff$years <- round(as.numeric(difftime(as.Date("2024-01-01"), staff$hired, units = "days")) / 365.25, 1)
str(staff)
summary(staff)
staff$raise <- with(staff, ifelse(is.na(rating), 0, salary * c(0, 0.01, 0.02, 0.04, 0.06)[rating]))
aggregate(cbind(salary, raise) ~ dept, staff, function(x) c(mean = mean(x), max = max(x)))
do.call(rbind, lapply(split(staff, staff$dept), function(d) d[which.max(d$salary), c("name", "salary")]))
staff[order(staff$dept, -staff$years), ]
cat(sprintf("%-5s %10s\n", levels(staff$dept), format(tapply(staff$salary, staff$dept, sum), big.mark = ",")), sep = "")
#> 'data.frame':	7 obs. of  6 variables:
#>  $ name  : Factor w/ 7 levels "Ana","Bo","Cy",..: 1 2 3 4 5 6 7
#>  $ dept  : Factor w/ 3 levels "Dev","Ops","Sales": 2 1 1 3 2 3 1
#>  $ hired : Date, format: "2019-03-04" "2021-11-15" ...
#>  $ salary: int  52000 71000 88000 46000 57500 63000 66000
#>  $ rating: int  4 3 5 NA 2 4 4
#>  $ years : num  4.8 2.1 7.5 1.9 5.3 9 0.6
#>   name      dept       hired                salary          rating     
#>  Ana:1   Dev  :3   Min.   :2015-01-05   Min.   :46000   Min.   :2.000  
#>  Bo :1   Ops  :2   1st Qu.:2017-08-05   1st Qu.:54750   1st Qu.:3.250  
#>  Cy :1   Sales:2   Median :2019-03-04   Median :63000   Median :4.000  
#>  Di :1             Mean   :2019-07-19   Mean   :63357   Mean   :3.667  
#>  Ed :1             3rd Qu.:2022-01-03   3rd Qu.:68500   3rd Qu.:4.000  
#>  Flo:1             Max.   :2023-06-12   Max.   :88000   Max.   :5.000  
#>  Gus:1                                                  NA's   :1      
#>      years      
#>  Min.   :0.600  
#>  1st Qu.:2.000  
#>  Median :4.800  
#>  Mean   :4.457  
#>  3rd Qu.:6.400  
#>  Max.   :9.000  
#>                 
#>    dept salary.mean salary.max raise.mean raise.max
#> 1   Dev       75000      88000   3113.333  5280.000
#> 2   Ops       54750      57500   1327.500  2080.000
#> 3 Sales       54500      63000   1260.000  2520.000
#>       name salary
#> Dev     Cy  88000
#> Ops     Ed  57500
#> Sales  Flo  63000
#>   name  dept      hired salary rating years raise
#> 3   Cy   Dev 2016-07-01  88000      5   7.5  5280
#> 2   Bo   Dev 2021-11-15  71000      3   2.1  1420
#> 7  Gus   Dev 2023-06-12  66000      4   0.6  2640
#> 5   Ed   Ops 2018-09-10  57500      2   5.3   575
#> 1  Ana   Ops 2019-03-04  52000      4   4.8  2080
#> 6  Flo Sales 2015-01-05  63000      4   9.0  2520
#> 4   Di Sales 2022-02-21  46000     NA   1.9     0
#> Dev      225,000
#> Ops      109,500
#> Sales    109,000

#### regression homework
data(mtcars)
mtcars$am <- factor(mtcars$am, labels = c("auto", "manual"))
m1 <- lm(mpg ~ wt, data = mtcars)
m2 <- update(m1, . ~ . + hp + am)
summary(m2)
anova(m1, m2)
round(confint(m2, level = 0.9), 3)
par(mfrow = c(2, 2)); plot(m2); par(mfrow = c(1, 1))
plot(mpg ~ wt, mtcars, pch = 19, col = am, main = "Mileage"); abline(m1, lty = 2)
legend("topright", levels(mtcars$am), col = 1:2, pch = 19, bty = "n")
predict(m2, data.frame(wt = c(2.5, 3.5), hp = 120, am = "manual"), interval = "prediction")
shapiro.test(residuals(m2))
head(sort(cooks.distance(m2), decreasing = TRUE), 3)
summary(m2)$coefficients["hp", "Pr(>|t|)"]
#>
#> Call:
#> lm(formula = mpg ~ wt + hp + am, data = mtcars)
#>
#> Residuals:
#>     Min      1Q  Median      3Q     Max 
#> -3.4221 -1.7924 -0.3788  1.2249  5.5317 
#>
#> Coefficients:
#>              Estimate Std. Error t value Pr(>|t|)    
#> (Intercept) 34.002875   2.642659  12.867 2.82e-13 ***
#> wt          -2.878575   0.904971  -3.181 0.003574 ** 
#> hp          -0.037479   0.009605  -3.902 0.000546 ***
#> ammanual     2.083710   1.376420   1.514 0.141268    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> Residual standard error: 2.538 on 28 degrees of freedom
#> Multiple R-squared:  0.8399,	Adjusted R-squared:  0.8227 
#> F-statistic: 48.96 on 3 and 28 DF,  p-value: 2.908e-11
#>
#> Analysis of Variance Table
#>
#> Model 1: mpg ~ wt
#> Model 2: mpg ~ wt + hp + am
#>   Res.Df    RSS Df Sum of Sq      F   Pr(>F)   
#> 1     30 278.32                                
#> 2     28 180.29  2    98.031 7.6123 0.002291 **
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>                5 %   95 %
#> (Intercept) 29.507 38.498
#> wt          -4.418 -1.339
#> hp          -0.054 -0.021
#> ammanual    -0.258  4.425
#>        fit      lwr      upr
#> 1 24.39270 18.99154 29.79386
#> 2 21.51412 15.72012 27.30813
#>
#> 	Shapiro-Wilk normality test
#>
#> data:  residuals(m2)
#> W = 0.9453, p-value = 0.1059
#>
#> Chrysler Imperial    Toyota Corolla          Fiat 128 
#>         0.3339169         0.1585513         0.1434999 
#> [1] 0.0005464023

#### admissions logit
set.seed(11)
n <- 300
d <- data.frame(score = round(rnorm(n, 580, 90)), rank = factor(sample(1:3, n, TRUE)))
d$admit <- rbinom(n, 1, plogis(-4 + 0.007 * d$score - 0.5 * as.integer(d$rank)))
xtabs(~ admit + rank, data = d)
fit <- glm(admit ~ score + rank, family = binomial, data = d)
summary(fit)
exp(cbind(OR = coef(fit), confint.default(fit)))
p <- predict(fit, type = "response")
cm <- table(observed = d$admit, predicted = as.integer(p > 0.4)); cm
sum(diag(cm)) / sum(cm)
anova(fit, test = "Chisq")
with(fit, pchisq(null.deviance - deviance, df.null - df.residual, lower.tail = FALSE))
#>      rank
#> admit  1  2  3
#>     0 56 69 76
#>     1 40 30 29
#>
#> Call:
#> glm(formula = admit ~ score + rank, family = binomial, data = d)
#>
#> Coefficients:
#>              Estimate Std. Error z value Pr(>|z|)    
#> (Intercept) -3.797251   0.919954  -4.128 3.66e-05 ***
#> score        0.006009   0.001545   3.890   0.0001 ***
#> rank2       -0.547344   0.310374  -1.763   0.0778 .  
#> rank3       -0.733494   0.312061  -2.350   0.0187 *  
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>
#> (Dispersion parameter for binomial family taken to be 1)
#>
#>     Null deviance: 380.51  on 299  degrees of freedom
#> Residual deviance: 359.27  on 296  degrees of freedom
#> AIC: 367.27
#>
#> Number of Fisher Scoring iterations: 4
#>
#>                     OR       2.5 %    97.5 %
#> (Intercept) 0.02243236 0.003696657 0.1361259
#> score       1.00602683 1.002985803 1.0090771
#> rank2       0.57848442 0.314847967 1.0628756
#> rank3       0.48022835 0.260507978 0.8852676
#>         predicted
#> observed   0   1
#>        0 159  42
#>        1  60  39
#> [1] 0.66
#> Analysis of Deviance Table
#>
#> Model: binomial, link: logit
#>
#> Response: admit
#>
#> Terms added sequentially (first to last)
#>
#>
#>       Df Deviance Resid. Df Resid. Dev  Pr(>Chi)    
#> NULL                    299     380.51              
#> score  1  15.1632       298     365.34 9.861e-05 ***
#> rank   2   6.0708       296     359.27   0.04805 *  
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#> [1] 9.412733e-05

#### sensor files
dir <- file.path(tempdir(), "sensors"); dir.create(dir)
set.seed(3)
for (id in 1:3) {
  t <- seq(as.POSIXct("2024-05-01 00:00", tz = "UTC"), by = "6 hours", length.out = 12)
  write.csv(data.frame(time = t, id = id, ppm = replace(round(rlnorm(12, 1), 2), sample(12, 2), NA)),
            file.path(dir, sprintf("%03d.csv", id)), row.names = FALSE)
}
files <- list.files(dir, pattern = "\\.csv$", full.names = TRUE)
basename(files)
all <- data.frame()
for (f in files) all <- rbind(all, read.csv(f))
dim(all); colSums(is.na(all))
all$day <- as.Date(all$time)
daily <- aggregate(ppm ~ day + id, all, mean)
wide <- reshape(daily, idvar = "day", timevar = "id", direction = "wide"); wide
round(cor(wide[-1]), 2)
sapply(files, function(f) sum(complete.cases(read.csv(f))), USE.NAMES = FALSE)
head(readLines(files[1]), 3)
#> [1] "001.csv" "002.csv" "003.csv"
#> [1] 36  3
#> time   id  ppm 
#>    0    0    6 
#>          day    ppm.1  ppm.2    ppm.3
#> 1 2024-05-01 1.862500 2.4275 6.230000
#> 2 2024-05-02 4.686667 2.3700 6.092500
#> 3 2024-05-03 3.940000 1.3650 4.903333
#>       ppm.1 ppm.2 ppm.3
#> ppm.1  1.00 -0.31 -0.35
#> ppm.2 -0.31  1.00  1.00
#> ppm.3 -0.35  1.00  1.00
#> [1] 10 10 10
#> [1] "\"time\",\"id\",\"ppm\""    "2024-05-01,1,1.04"         
#> [3] "2024-05-01 06:00:00,1,2.03"

#### iris tour
summary(iris)
by(iris[, 1:2], iris$Species, colMeans)
boxplot(Sepal.Length ~ Species, iris, col = rainbow(3), las = 1)
pairs(iris[1:4], col = iris$Species)
h <- hist(iris$Petal.Length, breaks = 8, freq = FALSE); lines(density(iris$Petal.Length)); h$counts
a <- aov(Sepal.Width ~ Species, iris); summary(a); TukeyHSD(a)
pc <- prcomp(iris[, -5], scale. = TRUE); summary(pc)
set.seed(1); km <- kmeans(scale(iris[, -5]), 3, nstart = 10); table(km$cluster, iris$Species)
sapply(iris, class)
t(sapply(split(iris$Petal.Width, iris$Species), quantile))
#>   Sepal.Length    Sepal.Width     Petal.Length    Petal.Width   
#>  Min.   :4.300   Min.   :2.000   Min.   :1.000   Min.   :0.100  
#>  1st Qu.:5.100   1st Qu.:2.800   1st Qu.:1.600   1st Qu.:0.300  
#>  Median :5.800   Median :3.000   Median :4.350   Median :1.300  
#>  Mean   :5.843   Mean   :3.057   Mean   :3.758   Mean   :1.199  
#>  3rd Qu.:6.400   3rd Qu.:3.300   3rd Qu.:5.100   3rd Qu.:1.800  
#>  Max.   :7.900   Max.   :4.400   Max.   :6.900   Max.   :2.500  
#>        Species  
#>  setosa    :50  
#>  versicolor:50  
#>  virginica :50  
#>                 
#>                 
#>                 
#> iris$Species: setosa
#> Sepal.Length  Sepal.Width 
#>        5.006        3.428 
#> ------------------------------------------------------------ 
#> iris$Species: versicolor
#> Sepal.Length  Sepal.Width 
#>        5.936        2.770 
#> ------------------------------------------------------------ 
#> iris$Species: virginica
#> Sepal.Length  Sepal.Width 
#>        6.588        2.974 
#> [1] 50  1 15 42 33  9
#>              Df Sum Sq Mean Sq F value Pr(>F)    
#> Species       2  11.35   5.672   49.16 <2e-16 ***
#> Residuals   147  16.96   0.115                   
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#>   Tukey multiple comparisons of means
#>     95% family-wise confidence level
#>
#> Fit: aov(formula = Sepal.Width ~ Species, data = iris)
#>
#> $Species
#>                        diff         lwr        upr     p adj
#> versicolor-setosa    -0.658 -0.81885528 -0.4971447 0.0000000
#> virginica-setosa     -0.454 -0.61485528 -0.2931447 0.0000000
#> virginica-versicolor  0.204  0.04314472  0.3648553 0.0087802
#>
#> Importance of components:
#>                           PC1    PC2     PC3     PC4
#> Standard deviation     1.7084 0.9560 0.38309 0.14393
#> Proportion of Variance 0.7296 0.2285 0.03669 0.00518
#> Cumulative Proportion  0.7296 0.9581 0.99482 1.00000
#>    
#>     setosa versicolor virginica
#>   1      0         39        14
#>   2      0         11        36
#>   3     50          0         0
#> Sepal.Length  Sepal.Width Petal.Length  Petal.Width      Species 
#>    "numeric"    "numeric"    "numeric"    "numeric"     "factor" 
#>             0% 25% 50% 75% 100%
#> setosa     0.1 0.2 0.2 0.3  0.6
#> versicolor 1.0 1.2 1.3 1.5  1.8
#> virginica  1.4 1.8 2.0 2.3  2.5

#### survey crosstabs
set.seed(8)
s <- data.frame(age = sample(18:79, 200, TRUE), sex = sample(c("F", "M"), 200, TRUE),
                q1 = factor(sample(1:5, 200, TRUE), 1:5, c("SD", "D", "N", "A", "SA"), ordered = TRUE))
s$band <- cut(s$age, c(17, 29, 49, Inf), c("young", "middle", "older"))
tab <- with(s, table(band, q1))
addmargins(tab)
round(100 * prop.table(tab, 1), 1)
res <- chisq.test(tab); res; round(res$expected, 1)
ftable(table(s$sex, s$band, s$q1 >= "A"))
bp <- barplot(t(prop.table(tab, 1)), beside = TRUE, legend.text = TRUE, ylab = "Share"); bp[, 1]
subset(as.data.frame(tab, responseName = "n"), n > 18)
t.test(age ~ sex, data = s)
#>         q1
#> band      SD   D   N   A  SA Sum
#>   young   11   5   4   9  10  39
#>   middle  11  10  15  10  10  56
#>   older   22  24  16  24  19 105
#>   Sum     44  39  35  43  39 200
#>         q1
#> band       SD    D    N    A   SA
#>   young  28.2 12.8 10.3 23.1 25.6
#>   middle 19.6 17.9 26.8 17.9 17.9
#>   older  21.0 22.9 15.2 22.9 18.1
#>
#> 	Pearson's Chi-squared test
#>
#> data:  tab
#> X-squared = 8.1073, df = 8, p-value = 0.4231
#>
#>         q1
#> band       SD    D    N    A   SA
#>   young   8.6  7.6  6.8  8.4  7.6
#>   middle 12.3 10.9  9.8 12.0 10.9
#>   older  23.1 20.5 18.4 22.6 20.5
#>           FALSE TRUE
#>                     
#> F young      11    7
#>   middle     20    8
#>   older      35   23
#> M young       9   12
#>   middle     16   12
#>   older      27   20
#> [1] 1.5 2.5 3.5 4.5 5.5
#>     band q1  n
#> 3  older SD 22
#> 6  older  D 24
#> 12 older  A 24
#> 15 older SA 19
#>
#> 	Welch Two Sample t-test
#>
#> data:  age by sex
#> t = 1.1641, df = 196.07, p-value = 0.2458
#> alternative hypothesis: true difference in means between group F and group M is not equal to 0
#> 95 percent confidence interval:
#>  -2.084100  8.088907
#> sample estimates:
#> mean in group F mean in group M 
#>        51.22115        48.21875 
#>

#### stock returns
set.seed(21)
days <- seq(as.Date("2023-01-02"), as.Date("2023-06-30"), by = "day")
days <- days[!weekdays(days) %in% c("Saturday", "Sunday")]
px <- data.frame(date = days, A = 100 * cumprod(1 + rnorm(length(days), 5e-4, 0.01)), B = 50 * cumprod(1 + rnorm(length(days), 0, 0.02)))
r <- data.frame(date = px$date[-1], apply(px[-1], 2, function(p) diff(log(p))))
tail(r, 3)
monthly <- aggregate(r[-1], list(month = format(r$date, "%Y-%m")), sum); print(monthly, digits = 3)
px$dd <- 1 - px$A / cummax(px$A)
px[which.max(px$dd), ]
plot(px$date, px$A, type = "l", xlab = "", ylab = "Price"); grid()
range(px$date); diff(range(px$date))
coef(summary(lm(B ~ A, r)))
px$ma <- stats::filter(px$A, rep(1 / 5, 5), sides = 1); head(px, 6)
table(months(r$date[r$A > 0]))
#>           date            A           B
#> 127 2023-06-28 -0.008385127  0.03192476
#> 128 2023-06-29 -0.004015351 -0.02348740
#> 129 2023-06-30  0.013323969  0.03686910
#>     month        A       B
#> 1 2023-01  0.03289 -0.0350
#> 2 2023-02  0.00619 -0.0348
#> 3 2023-03  0.06166 -0.1095
#> 4 2023-04  0.01307  0.1491
#> 5 2023-05 -0.03413 -0.0142
#> 6 2023-06 -0.01874  0.0505
#>           date        A        B         dd
#> 129 2023-06-29 105.7607 48.85379 0.07854174
#> [1] "2023-01-02" "2023-06-30"
#> Time difference of 179 days
#>                  Estimate  Std. Error     t value  Pr(>|t|)
#> (Intercept) -4.426589e-05 0.001658445 -0.02669119 0.9787479
#> A            1.942980e-01 0.163992089  1.18480125 0.2383085
#>         date        A        B         dd       ma
#> 1 2023-01-02 100.8430 50.37884 0.00000000       NA
#> 2 2023-01-03 101.4201 51.89089 0.00000000       NA
#> 3 2023-01-04 103.2418 51.61195 0.00000000       NA
#> 4 2023-01-05 101.9809 52.92811 0.01221336       NA
#> 5 2023-01-06 104.2728 53.26843 0.00000000 102.3517
#> 6 2023-01-09 104.7766 55.03155 0.00000000 103.1384
#>
#>    April February  January     June    March      May 
#>       12       11       14       10       14       11 

#### orders and customers
customers <- data.frame(id = 1:4, name = c("Ito", "Khan", "Lund", "Moss"), region = c("N", "S", "N", "E"))
orders <- data.frame(order = 101:107, id = c(1, 1, 2, 3, 3, 3, 9), amount = c(20.5, 13, 99.99, 5, 42, 17.25, 8))
j <- merge(orders, customers, all = TRUE); j
j <- within(j, { share <- amount / ave(amount, id, FUN = sum); big <- amount > 20 })
j[!is.na(j$order) & !duplicated(j$id, fromLast = TRUE), ]
setdiff(customers$id, orders$id)
names(j)[names(j) == "amount"] <- "total"
j$region[is.na(j$region)] <- "?"
with(j, tapply(total, list(region, big), sum, default = 0))
f <- tempfile(); saveRDS(j, f); identical(readRDS(f), j)
write.table(head(j, 3), sep = "\t", quote = FALSE, row.names = FALSE)
for (i in seq_len(nrow(customers))) cat(customers[i, "name"], nrow(orders[orders$id == customers$id[i], ]), "\n")
apply(customers, 1, paste, collapse = "|")
#>   id order amount name region
#> 1  1   101  20.50  Ito      N
#> 2  1   102  13.00  Ito      N
#> 3  2   103  99.99 Khan      S
#> 4  3   104   5.00 Lund      N
#> 5  3   105  42.00 Lund      N
#> 6  3   106  17.25 Lund      N
#> 7  4    NA     NA Moss      E
#> 8  9   107   8.00 <NA>   <NA>
#>   id order amount name region   big     share
#> 2  1   102  13.00  Ito      N FALSE 0.3880597
#> 3  2   103  99.99 Khan      S  TRUE 1.0000000
#> 6  3   106  17.25 Lund      N FALSE 0.2684825
#> 8  9   107   8.00 <NA>   <NA> FALSE 1.0000000
#> [1] 4
#>   FALSE  TRUE
#> ?  8.00  0.00
#> E  0.00  0.00
#> N 35.25 62.50
#> S  0.00 99.99
#> [1] TRUE
#> id	order	total	name	region	big	share
#> 1	101	20.5	Ito	N	TRUE	0.611940298507463
#> 1	102	13	Ito	N	FALSE	0.388059701492537
#> 2	103	99.99	Khan	S	TRUE	1
#> Ito 2 
#> Khan 1 
#> Lund 3 
#> Moss 0 
#> [1] "1|Ito|N"  "2|Khan|S" "3|Lund|N" "4|Moss|E"

#### simulation study
set.seed(5)
grid <- expand.grid(n = c(10, 40), effect = c(0, 0.8), stringsAsFactors = FALSE)
one <- function(n, effect) {
  d <- data.frame(y = c(rnorm(n), rnorm(n, effect)), g = gl(2, n))
  c(t = t.test(y ~ g, d)$p.value, w = wilcox.test(y ~ g, d)$p.value, f = anova(lm(y ~ g, d))[1, 5])
}
power <- t(mapply(function(n, effect) rowMeans(replicate(25, one(n, effect)) < 0.05), grid$n, grid$effect))
results <- cbind(grid, power); results
long <- stack(results[3:5]); head(long)
matplot(power, type = "b", xaxt = "n"); axis(1, 1:4, paste(grid$n, grid$effect, sep = "/"))
power.t.test(n = 40, delta = 0.8)$power
curve(dt(x, 18), -4, 4, ylab = expression(f(t))); abline(v = qt(c(0.025, 0.975), 18), col = "grey")
#>    n effect    t    w    f
#> 1 10    0.0 0.04 0.08 0.08
#> 2 40    0.0 0.04 0.00 0.04
#> 3 10    0.8 0.20 0.20 0.20
#> 4 40    0.8 1.00 1.00 1.00
#>   values ind
#> 1   0.04   t
#> 2   0.04   t
#> 3   0.20   t
#> 4   1.00   t
#> 5   0.08   w
#> 6   0.00   w
#> [1] 0.9421818

#### ozone cleaning
aq <- airquality
colMeans(is.na(aq))
aq$Month <- factor(aq$Month, 5:9, month.abb[5:9])
aq[] <- lapply(aq, function(x) if (is.numeric(x)) replace(x, is.na(x), median(x, na.rm = TRUE)) else x)
head(aq); nrow(unique(aq["Month"]))
z <- as.data.frame(scale(Filter(is.numeric, aq))); round(sapply(z, range), 2)
cor.test(aq$Ozone, aq$Temp)
fit <- lm(log(Ozone) ~ poly(Temp, 2) + Wind + Month, aq); drop1(fit, test = "F")
c(AIC(fit), summary(fit)$adj.r.squared)
png(tempfile(fileext = ".png"), 400, 300); with(aq, plot(Temp, Ozone, log = "y")); lines(lowess(aq$Temp, aq$Ozone), col = 2); dev.off()
counts <- glm(Ozone ~ Temp, poisson, transform(aq, Ozone = round(Ozone))); counts
#>      Ozone    Solar.R       Wind       Temp      Month        Day 
#> 0.24183007 0.04575163 0.00000000 0.00000000 0.00000000 0.00000000 
#>   Ozone Solar.R Wind Temp Month Day
#> 1  41.0     190  7.4   67   May   1
#> 2  36.0     118  8.0   72   May   2
#> 3  12.0     149 12.6   74   May   3
#> 4  18.0     313 11.5   62   May   4
#> 5  31.5     205 14.3   56   May   5
#> 6  28.0     205 14.9   66   May   6
#> [1] 5
#>      Ozone Solar.R  Wind  Temp   Day
#> [1,] -1.33   -2.04 -2.34 -2.31 -1.67
#> [2,]  4.42    1.67  3.05  2.02  1.71
#>
#> 	Pearson's product-moment correlation
#>
#> data:  aq$Ozone and aq$Temp
#> t = 9.2362, df = 151, p-value < 2.2e-16
#> alternative hypothesis: true correlation is not equal to 0
#> 95 percent confidence interval:
#>  0.4887518 0.6934026
#> sample estimates:
#>       cor 
#> 0.6008328 
#>
#> Single term deletions
#>
#> Model:
#> log(Ozone) ~ poly(Temp, 2) + Wind + Month
#>               Df Sum of Sq    RSS     AIC F value    Pr(>F)    
#> <none>                     44.426 -173.20                      
#> poly(Temp, 2)  2   12.7473 57.174 -138.60 20.8025 1.141e-08 ***
#> Wind           1    3.2445 47.671 -164.42 10.5895  0.001415 ** 
#> Month          4    0.8684 45.295 -178.24  0.7086  0.587319    
#> ---
#> Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
#> [1] 262.9946457   0.4595322
#> null device 
#>           1 
#>
#> Call:  glm(formula = Ozone ~ Temp, family = poisson, data = transform(aq, 
#>     Ozone = round(Ozone)))
#>
#> Coefficients:
#> (Intercept)         Temp  
#>    -0.45740      0.05171  
#>
#> Degrees of Freedom: 152 Total (i.e. Null);  151 Residual
#> Null Deviance:	    2791 
#> Residual Deviance: 1542 	AIC: 2353
