# Cleans a passenger list, engineers features and fits a survival model.
set.seed(1912)
n <- 300
train <- data.frame(PassengerId = 1:n, Pclass = sample(1:3, n, TRUE, c(.25, .2, .55)), Sex = sample(c("male", "female"), n, TRUE, c(.65, .35)),
                    Age = ifelse(runif(n) < .2, NA, round(rgamma(n, 5, 1 / 6))), SibSp = rpois(n, .5), Embarked = sample(c("S", "C", "Q", ""), n, TRUE, c(70, 20, 9, 1)))
train$Name <- paste0("Name", 1:n, ", ", ifelse(train$Sex == "male", "Mr", sample(c("Mrs", "Miss"), n, TRUE)), ". X")
train$Survived <- rbinom(n, 1, plogis(2.5 - 2.4 * (train$Sex == "male") - .7 * train$Pclass))
test <- train[251:300, names(train) != "Survived"]; train <- train[1:250, ]
test$Survived <- NA
full <- rbind(train, test)
sapply(full, function(x) sum(is.na(x) | x == ""))
full[full == ""] <- NA
full$Embarked[is.na(full$Embarked)] <- names(sort(-table(full$Embarked)))[1]
full$Title <- gsub("(.*, )|(\\..*)", "", full$Name)
table(full$Sex, full$Title)
med <- aggregate(Age ~ Title + Pclass, full, median)
full <- merge(full, med, by = c("Title", "Pclass"), suffixes = c("", ".med"), sort = FALSE)
head(full[1:5], 4)
full$Age <- ifelse(is.na(full$Age), full$Age.med, full$Age)
vars <- c("Pclass", "Sex", "Embarked", "Title")
full[, vars] <- lapply(full[, vars], as.factor)
full <- full[order(full$PassengerId), setdiff(names(full), c("Name", "Age.med"))]
str(full)
aggregate(Survived ~ Pclass + Sex, data = full, FUN = function(x) sum(x) / length(x))
fit <- glm(Survived ~ Pclass + Sex + Age, binomial, full[1:250, ])
round(coef(summary(fit)), 3)
submit <- data.frame(PassengerId = test$PassengerId, Survived = as.integer(predict(fit, full[251:300, ], type = "response") > .5))
write.csv(head(submit, 3), row.names = FALSE)
#> PassengerId      Pclass         Sex         Age       SibSp    Embarked 
#>           0           0           0          61           0           3 
#>        Name    Survived 
#>           0          50 
#>         
#>          Miss  Mr Mrs
#>   female   54   0  45
#>   male      0 201   0
#>   Title Pclass PassengerId  Sex Age
#> 1    Mr      3           1 male  20
#> 2    Mr      3           2 male  NA
#> 3    Mr      3           3 male  NA
#> 4    Mr      3         164 male  18
#> 'data.frame':	300 obs. of  8 variables:
#>  $ Title      : Factor w/ 3 levels "Miss","Mr","Mrs": 2 2 2 1 2 2 3 2 2 2 ...
#>  $ Pclass     : Factor w/ 3 levels "1","2","3": 3 3 3 1 1 2 1 3 3 1 ...
#>  $ PassengerId: int  1 2 3 4 5 6 7 8 9 10 ...
#>  $ Sex        : Factor w/ 2 levels "female","male": 2 2 2 1 2 2 1 2 2 2 ...
#>  $ Age        : num  20 30 30 25 36 30 17 39 36 26 ...
#>  $ SibSp      : int  0 0 0 0 0 1 1 1 0 0 ...
#>  $ Embarked   : Factor w/ 3 levels "C","Q","S": 3 3 3 3 3 1 3 3 3 3 ...
#>  $ Survived   : int  1 0 0 1 1 0 1 0 0 1 ...
#>   Pclass    Sex  Survived
#> 1      1 female 0.9333333
#> 2      2 female 0.6363636
#> 3      3 female 0.6538462
#> 4      1   male 0.3000000
#> 5      2   male 0.1764706
#> 6      3   male 0.1818182
#>             Estimate Std. Error z value Pr(>|z|)
#> (Intercept)    1.610      0.511   3.148    0.002
#> Pclass2       -0.908      0.471  -1.927    0.054
#> Pclass3       -0.884      0.363  -2.432    0.015
#> Sexmale       -2.325      0.328  -7.082    0.000
#> Age            0.000      0.012   0.016    0.988
#> "PassengerId","Survived"
#> 251,0
#> 252,1
#> 253,1
