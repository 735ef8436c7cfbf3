# Marks, ranks and item analysis.
set.seed(30)
students <- c("Okafor, Ada", "de Vries, Jan", "Li, Wei", "O'Neil, Pat", "Garc\u00eda, Luz", "Novak, Eva")
display <- sub("(.*), (.*)", "\\2 \\1", students)
initials <- gsub("(?<=\\b\\w)[\\w']*\\s?", ".", display[1:4], perl = TRUE)
initials
marks <- matrix(pmin(100, round(rnorm(24, 72, 13))), nrow = 6, dimnames = list(display, c("hw1", "hw2", "midterm", "final")))
marks[2, "hw2"] <- NA
marks
weights <- c(.15, .15, .3, .4)
overall <- apply(marks, 1, weighted.mean, w = weights, na.rm = TRUE)
grade <- cut(overall, c(-Inf, 60, 70, 80, 90, Inf), labels = rev(c(LETTERS[1:4], "F")), right = FALSE, ordered_result = TRUE)
report <- cbind(score = sprintf("%.1f", overall), grade = as.character(grade), rank = rank(-overall))
rownames(report) <- display
print(report[order(-overall), ], quote = FALSE)
summary(grade)
colMeans(marks, na.rm = TRUE)
apply(marks, 2, function(m) names(which.max(m)))
round(cor(marks, use = "pairwise.complete.obs"), 2)
curved <- scale(marks) * 10 + 75
round(attr(curved, "scaled:scale"), 2)

ability <- rnorm(80); difficulty <- seq(-1.5, 1.5, length.out = 6)
answers <- 1 * (matrix(runif(480), 80) < plogis(outer(ability, difficulty, "-")))
total <- rowSums(answers)
k <- ncol(answers)
cat("Cronbach's alpha:", round(k / (k - 1) * (1 - sum(diag(var(answers))) / var(total)), 3), "\n")
round(rbind(p = colMeans(answers), r = apply(answers, 2, function(a) cor(a, total - a))), 2)
for (s in sort(unique(total))) cat(format(s), "|", strrep("o", sum(total == s)), "\n")
head(sort(table(apply(answers, 1, paste, collapse = "")), decreasing = TRUE), 3)
#> [1] "A.O."   "J.d.V." "W.L."   "P.O."  
#>              hw1 hw2 midterm final
#> Ada Okafor    55  73      63    54
#> Jan de Vries  67  NA      71    48
#> Wei Li        65  63      83    70
#> Pat O'Neil    89  76      75    82
#> Luz García    96  59      72    60
#> Eva Novak     52  48      65    82
#>              score grade rank
#> Pat O'Neil   80.1  B     1   
#> Wei Li       72.1  C     2   
#> Luz García   68.8  D     3   
#> Eva Novak    67.3  D     4   
#> Ada Okafor   59.7  F     5   
#> Jan de Vries 59.5  F     6   
#> F D C B A 
#> 2 2 1 1 0 
#>      hw1      hw2  midterm    final 
#> 70.66667 63.80000 71.50000 66.00000 
#>          hw1          hw2      midterm        final 
#> "Luz García" "Pat O'Neil"     "Wei Li" "Pat O'Neil" 
#>          hw1   hw2 midterm final
#> hw1     1.00  0.29    0.41  0.06
#> hw2     0.29  1.00    0.15 -0.25
#> midterm 0.41  0.15    1.00  0.20
#> final   0.06 -0.25    0.20  1.00
#>     hw1     hw2 midterm   final 
#>   17.99   11.26    7.20   14.37 
#> Cronbach's alpha: 0.471 
#>   [,1] [,2] [,3] [,4] [,5] [,6]
#> p 0.72 0.76 0.54 0.49 0.28 0.20
#> r 0.24 0.26 0.26 0.21 0.25 0.18
#> 0 | oooo 
#> 1 | ooooooo 
#> 2 | oooooooooooooooooo 
#> 3 | ooooooooooooooooooooooo 
#> 4 | ooooooooooooooooo 
#> 5 | ooooooo 
#> 6 | oooo 
#>
#> 111010 110000 110100 
#>      8      7      7 
