# Marks a class's exams: weighted totals, grades, ranks and a printed report.
set.seed(101)
students <- paste0("S", sprintf("%02d", 1:12))
marks <- data.frame(matrix(round(rnorm(36, 65, 14)), 12, dimnames = list(students, c("maths", "physics", "english"))))
marks[c(3, 8), "physics"] <- NA
marks["S05", ]
weights <- c(maths = .5, physics = .3, english = .2)
marks$total <- apply(marks[names(weights)], 1, weighted.mean, w = weights, na.rm = TRUE)
marks$grade <- cut(marks$total, c(0, 50, 60, 70, 100), c("F", "C", "B", "A"), right = FALSE, ordered_result = TRUE)
marks$best <- colnames(marks)[apply(marks[1:3], 1, which.max)]
marks <- marks[with(marks, order(grade, total, decreasing = TRUE)), ]
format(marks, nsmall = 1, digits = 3)
z <- data.frame(scale(marks[, 1:3]))
head(round(z, 2), 3)
marks[marks$grade >= "B" & !is.na(marks$physics), "total", drop = FALSE]
rbind(marks[1:2, 1:4], Mean = colMeans(marks[1:4], na.rm = TRUE))
describe <- function(df) {
  num <- df[sapply(df, is.numeric)]
  data.frame(variable = names(num), n = colSums(!is.na(num)), mean = sapply(num, mean, na.rm = TRUE),
             max = unlist(lapply(num, max, na.rm = TRUE)), row.names = NULL)
}
describe(marks)
table(marks$grade, marks$best)
cumsum(rev(table(marks$grade)))
which(marks[1:3] < 50, arr.ind = TRUE)
marks <- cbind(student = rownames(marks), marks)
rownames(marks) <- 1:nrow(marks)
write.table(head(marks, 3), quote = FALSE, sep = "\t")
attach(marks); print(tapply(total, best, mean)); detach(marks)
summary(marks$grade); is.na(marks)[1:2, ]
#>     maths physics english
#> S05    69      53      72
#>     maths physics english total grade    best
#> S06  81.0    66.0    72.0  74.7     A   maths
#> S09  78.0    63.0    79.0  73.7     A english
#> S11  72.0    61.0    82.0  70.7     A english
#> S01  60.0    85.0    75.0  70.5     A physics
#> S07  74.0    54.0    78.0  68.8     B english
#> S04  68.0    62.0    63.0  65.2     B   maths
#> S05  69.0    53.0    72.0  64.8     B english
#> S08  63.0      NA    69.0  64.7     B english
#> S10  62.0    75.0    36.0  60.7     B physics
#> S03  56.0      NA    72.0  60.6     B english
#> S02  73.0    44.0    45.0  58.7     C   maths
#> S12  54.0    45.0    55.0  51.5     C english
#>     maths physics english
#> S06  1.57    0.41    0.39
#> S09  1.22    0.17    0.88
#> S11  0.52    0.02    1.09
#>     total
#> S06  74.7
#> S09  73.7
#> S11  70.7
#> S01  70.5
#> S07  68.8
#> S04  65.2
#> S05  64.8
#> S10  60.7
#>      maths physics english    total
#> S06   81.0    66.0    72.0 74.70000
#> S09   78.0    63.0    79.0 73.70000
#> Mean  67.5    60.8    66.5 65.38214
#>   variable  n     mean  max
#> 1    maths 12 67.50000 81.0
#> 2  physics 10 60.80000 85.0
#> 3  english 12 66.50000 82.0
#> 4    total 12 65.38214 74.7
#>    
#>     english maths physics
#>   F       0     0       0
#>   C       1     1       0
#>   B       4     1       1
#>   A       2     1       1
#>  A  B  C  F 
#>  4 10 12 12 
#>     row col
#> S02  11   2
#> S12  12   2
#> S10   9   3
#> S02  11   3
#> student	maths	physics	english	total	grade	best
#> 1	S06	81	66	72	74.7	A	maths
#> 2	S09	78	63	79	73.7	A	english
#> 3	S11	72	61	82	70.7	A	english
#>  english    maths  physics 
#> 64.96939 66.20000 65.60000 
#> F C B A 
#> 0 2 6 4 
#>   student maths physics english total grade  best
#> 1   FALSE FALSE   FALSE   FALSE FALSE FALSE FALSE
#> 2   FALSE FALSE   FALSE   FALSE FALSE FALSE FALSE
