# Explores a staff table the way an introductory course does.
emp <- data.frame(
  emp_id = c(1:8),
  name = c("Rick", "Dan", "Michelle", "Ryan", "Gary", "Nina", "Simon", "Guru"),
  salary = c(623.3, 515.2, 611.0, 729.0, 843.25, 578.0, 632.8, 722.5),
  start = as.Date(c("2012-01-01", "2013-09-23", "2014-11-15", "2014-05-11", "2015-03-27", "2013-05-21", "2013-07-30", "2014-06-17")),
  dept = c("IT", "Operations", "IT", "HR", "Finance", "IT", "Operations", "Finance"),
  stringsAsFactors = FALSE
)
print(emp)
str(emp)
print(summary(emp))
print(data.frame(emp$name, emp$salary))
emp[c(3, 5), c(2, 4)]
subset(emp, salary == max(salary))
subset(emp, salary > 600 & dept == "IT")
subset(emp, as.Date(start) > as.Date("2014-01-01"), select = -emp_id)
hires <- data.frame(emp_id = 9:10, name = c("Rasmi", "Pranab"), salary = c(578, NA), start = as.Date(c("2016-05-21", "2016-07-30")), dept = c("IT", "HR"))
emp <- rbind(emp, hires)
emp$salary[is.na(emp$salary)] <- median(emp$salary, na.rm = TRUE)
emp$band <- cut(emp$salary, quantile(emp$salary, 0:3 / 3), include.lowest = TRUE)
emp$rank <- ave(-emp$salary, emp$dept, FUN = rank)
emp[order(emp$dept, emp$rank), ]
do.call(data.frame, aggregate(salary ~ dept, emp, function(x) c(mean = mean(x), sd = sd(x), n = length(x))))
aggregate(start ~ dept, emp, min)
emp[ave(emp$salary, emp$dept, FUN = max) == emp$salary, c("dept", "name")]
for (i in 1:3) with(emp[i, ], cat(sprintf("%-10s %8.2f %s\n", name, salary, format(start, "%b %Y"))))
apply(emp[1:2, ], 1, function(row) paste(row["name"], row["salary"]))
sapply(emp, function(x) length(unique(x)))
#>   emp_id     name salary      start       dept
#> 1      1     Rick 623.30 2012-01-01         IT
#> 2      2      Dan 515.20 2013-09-23 Operations
#> 3      3 Michelle 611.00 2014-11-15         IT
#> 4      4     Ryan 729.00 2014-05-11         HR
#> 5      5     Gary 843.25 2015-03-27    Finance
#> 6      6     Nina 578.00 2013-05-21         IT
#> 7      7    Simon 632.80 2013-07-30 Operations
#> 8      8     Guru 722.50 2014-06-17    Finance
#> 'data.frame':	8 obs. of  5 variables:
#>  $ emp_id: int  1 2 3 4 5 6 7 8
#>  $ name  : chr  "Rick" "Dan" "Michelle" "Ryan" ...
#>  $ salary: num  623 515 611 729 843 ...
#>  $ start : Date, format: "2012-01-01" "2013-09-23" ...
#>  $ dept  : chr  "IT" "Operations" "IT" "HR" ...
#>      emp_id         name               salary          start           
#>  Min.   :1.00   Length:8           Min.   :515.2   Min.   :2012-01-01  
#>  1st Qu.:2.75   Class :character   1st Qu.:602.8   1st Qu.:2013-07-12  
#>  Median :4.50   Mode  :character   Median :628.0   Median :2014-01-16  
#>  Mean   :4.50                      Mean   :656.9   Mean   :2013-12-13  
#>  3rd Qu.:6.25                      3rd Qu.:724.1   3rd Qu.:2014-07-24  
#>  Max.   :8.00                      Max.   :843.2   Max.   :2015-03-27  
#>      dept          
#>  Length:8          
#>  Class :character  
#>  Mode  :character  
#>                    
#>                    
#>                    
#>   emp.name emp.salary
#> 1     Rick     623.30
#> 2      Dan     515.20
#> 3 Michelle     611.00
#> 4     Ryan     729.00
#> 5     Gary     843.25
#> 6     Nina     578.00
#> 7    Simon     632.80
#> 8     Guru     722.50
#>       name      start
#> 3 Michelle 2014-11-15
#> 5     Gary 2015-03-27
#>   emp_id name salary      start    dept
#> 5      5 Gary 843.25 2015-03-27 Finance
#>   emp_id     name salary      start dept
#> 1      1     Rick  623.3 2012-01-01   IT
#> 3      3 Michelle  611.0 2014-11-15   IT
#>       name salary      start    dept
#> 3 Michelle 611.00 2014-11-15      IT
#> 4     Ryan 729.00 2014-05-11      HR
#> 5     Gary 843.25 2015-03-27 Finance
#> 8     Guru 722.50 2014-06-17 Finance
#>    emp_id     name salary      start       dept      band rank
#> 5       5     Gary 843.25 2015-03-27    Finance (633,843]  1.0
#> 8       8     Guru 722.50 2014-06-17    Finance (633,843]  2.0
#> 4       4     Ryan 729.00 2014-05-11         HR (633,843]  1.0
#> 10     10   Pranab 623.30 2016-07-30         HR (611,633]  2.0
#> 1       1     Rick 623.30 2012-01-01         IT (611,633]  1.0
#> 3       3 Michelle 611.00 2014-11-15         IT [515,611]  2.0
#> 6       6     Nina 578.00 2013-05-21         IT [515,611]  3.5
#> 9       9    Rasmi 578.00 2016-05-21         IT [515,611]  3.5
#> 7       7    Simon 632.80 2013-07-30 Operations (611,633]  1.0
#> 2       2      Dan 515.20 2013-09-23 Operations [515,611]  2.0
#>         dept salary.mean salary.sd salary.n
#> 1    Finance     782.875  85.38314        2
#> 2         HR     676.150  74.74119        2
#> 3         IT     597.575  23.15432        4
#> 4 Operations     574.000  83.15576        2
#>         dept      start
#> 1    Finance 2014-06-17
#> 2         HR 2014-05-11
#> 3         IT 2012-01-01
#> 4 Operations 2013-07-30
#>         dept  name
#> 1         IT  Rick
#> 4         HR  Ryan
#> 5    Finance  Gary
#> 7 Operations Simon
#> Rick         623.30 Jan 2012
#> Dan          515.20 Sep 2013
#> Michelle     611.00 Nov 2014
#>            1            2 
#> "Rick 623.3"  "Dan 515.2" 
#> emp_id   name salary  start   dept   band   rank 
#>     10     10      8     10      4      3      3 
