# Recodes a questionnaire, scores its scale and cross-tabulates the answers.
set.seed(9)
n <- 80
labels <- c("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
trait <- rnorm(n)
items <- as.data.frame(sapply(1:4, function(i) pmin(5, pmax(1, round(3 + trait * c(1, 1, -1, 1)[i] + rnorm(n, sd = .7))))))
names(items) <- paste0("q", 1:4)
survey <- cbind(data.frame(id = 1:n, sex = sample(c("f", "m"), n, TRUE), age = sample(18:70, n, TRUE)), items)
survey[sample(n, 4), "q2"] <- 99
survey[survey == 99] <- NA
survey$q3 <- 6 - survey$q3
qs <- grep("^q", names(survey), value = TRUE)
survey$score <- rowMeans(survey[, qs], na.rm = TRUE)
alpha <- function(d) { d <- na.omit(d); k <- ncol(d); k / (k - 1) * (1 - sum(apply(d, 2, var)) / var(rowSums(d))) }
cat("alpha =", round(alpha(survey[qs]), 3), "\n")
answers <- survey
answers[qs] <- lapply(answers[qs], factor, levels = 1:5, labels = labels, ordered = TRUE)
str(answers)
sapply(answers[qs], table)
summary(answers[qs[1:2]])
survey$group[survey$age < 35] <- "young"
survey$group[survey$age >= 35] <- "older"
tab <- with(survey, table(group, sex))
addmargins(prop.table(tab, 1) * 100, 2)
summary(tab)
freq <- as.data.frame(table(answers$q1, dnn = "answer"))
freq <- transform(freq, cum = cumsum(Freq), pct = round(100 * prop.table(Freq), 1))
freq
cbind(n = table(survey$sex), mean = tapply(survey$score, survey$sex, mean))
long <- reshape(survey[1:3, c("id", qs)], varying = qs, v.names = "answer", timevar = "item", times = qs, direction = "long")
long[order(long$id), ][1:5, ]
levels(answers$q1) <- list(no = labels[1:2], unsure = labels[3], yes = labels[4:5])
table(answers$q1, survey$group, deparse.level = 2)
#> alpha = 0.853 
#> 'data.frame':	80 obs. of  8 variables:
#>  $ id   : int  1 2 3 4 5 6 7 8 9 10 ...
#>  $ sex  : chr  "f" "f" "m" "f" ...
#>  $ age  : int  25 70 19 59 29 28 57 27 66 44 ...
#>  $ q1   : Ord.factor w/ 5 levels "Strongly disagree"<..: 2 1 3 4 3 2 5 2 2 3 ...
#>  $ q2   : Ord.factor w/ 5 levels "Strongly disagree"<..: 3 NA 2 3 4 2 4 2 4 2 ...
#>  $ q3   : Ord.factor w/ 5 levels "Strongly disagree"<..: 2 3 4 2 4 1 5 5 3 3 ...
#>  $ q4   : Ord.factor w/ 5 levels "Strongly disagree"<..: 2 3 3 3 4 3 5 2 3 3 ...
#>  $ score: num  2.25 2.33 3 3 3.75 ...
#>                   q1 q2 q3 q4
#> Strongly disagree  9  7 11  3
#> Disagree          19 24 21 22
#> Neutral           30 17 19 29
#> Agree             13 23 18 18
#> Strongly agree     9  5 11  8
#>                  q1                     q2    
#>  Strongly disagree: 9   Strongly disagree: 7  
#>  Disagree         :19   Disagree         :24  
#>  Neutral          :30   Neutral          :17  
#>  Agree            :13   Agree            :23  
#>  Strongly agree   : 9   Strongly agree   : 5  
#>                         NA's             : 4  
#>        sex
#> group     f   m Sum
#>   older  55  45 100
#>   young  45  55 100
#> Number of cases in table: 80 
#> Number of factors: 2 
#> Test for independence of all factors:
#> 	Chisq = 0.8, df = 1, p-value = 0.3711
#>              answer Freq cum  pct
#> 1 Strongly disagree    9   9 11.2
#> 2          Disagree   19  28 23.8
#> 3           Neutral   30  58 37.5
#> 4             Agree   13  71 16.2
#> 5    Strongly agree    9  80 11.2
#>    n     mean
#> f 40 2.870833
#> m 40 3.058333
#>      id item answer
#> 1.q1  1   q1      2
#> 1.q2  1   q2      3
#> 1.q3  1   q3      2
#> 1.q4  1   q4      2
#> 2.q1  2   q1      1
#>           survey$group
#> answers$q1 older young
#>     no        13    15
#>     unsure    12    18
#>     yes       15     7
