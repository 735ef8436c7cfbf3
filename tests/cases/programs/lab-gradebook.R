# A base R analysis in the style of a course lab: gradebook.
marks <- read.csv2(text = "student;hw1;hw2;exam
Ito;8,5;9;71
Jones;6;NA;58,5
Kaur;10;9,5;93
Lopez;7;7;80
Moss;4,5;6;44", row.names = 1)
marks$hw <- rowMeans(marks[grep("^hw", names(marks))], na.rm = TRUE)
marks <- transform(marks, final = 4 * hw + .6 * exam)
marks$grade <- cut(marks$final, c(0, 50, 65, 80, 90, 100), c("F", "D", "C", "B", "A"), ordered_result = TRUE)
marks$rank <- rank(-marks$final)
marks
marks$grade
table(droplevels(marks$grade))
rownames(marks)[marks$grade >= "C"]
t(sapply(Filter(is.numeric, marks), function(v) c(n = sum(!is.na(v)), mean = mean(v, na.rm = TRUE), iqr = IQR(v, TRUE))))
for (s in rownames(marks)) cat(formatC(s, width = -8), formatC(marks[s, "final"], format = "f", digits = 1, width = 6), strrep("*", marks[s, "final"] %/% 10), "\n")
scale(marks[, c("hw", "exam")])
t(marks[1:2, ])
#>        hw1 hw2 exam   hw final grade rank
#> Ito    8.5 9.0 71.0 8.75  77.6     C    2
#> Jones  6.0  NA 58.5 6.00  59.1     D    4
#> Kaur  10.0 9.5 93.0 9.75  94.8     A    1
#> Lopez  7.0 7.0 80.0 7.00  76.0     C    3
#> Moss   4.5 6.0 44.0 5.25  47.4     F    5
#> [1] C D A C F
#> Levels: F < D < C < B < A
#>
#> F D C A 
#> 1 1 2 1 
#> [1] "Ito"   "Kaur"  "Lopez"
#>       n   mean    iqr
#> hw1   5  7.200  2.500
#> hw2   4  7.875  2.375
#> exam  5 69.300 21.500
#> hw    5  7.350  2.750
#> final 5 70.980 18.500
#> rank  5  3.000  2.000
#> Ito        77.6 ******* 
#> Jones      59.1 ***** 
#> Kaur       94.8 ********* 
#> Lopez      76.0 ******* 
#> Moss       47.4 **** 
#>               hw        exam
#> Ito    0.7463350  0.08972882
#> Jones -0.7196802 -0.57004190
#> Kaur   1.2794315  1.25092527
#> Lopez -0.1865838  0.56476373
#> Moss  -1.1195026 -1.33537593
#> attr(,"scaled:center")
#>    hw  exam 
#>  7.35 69.30 
#> attr(,"scaled:scale")
#>        hw      exam 
#>  1.875833 18.945976 
#>       Ito    Jones 
#> hw1   "8.5"  "6.0" 
#> hw2   " 9"   NA    
#> exam  "71.0" "58.5"
#> hw    "8.75" "6.00"
#> final "77.6" "59.1"
#> grade "C"    "D"   
#> rank  "2"    "4"   

