# Relational queries on students, courses and enrolments.
students <- data.frame(sid = 1:5, name = c("Zoë", "Åke", "Li", "Omar", "Bea"), year = c(1L, 2L, 2L, 3L, 1L))
courses <- data.frame(cid = c("M1", "S1", "C2"), name = c("Maths", "Stats", "Code"), credits = c(10, 15, 7.5))
takes <- data.frame(sid = c(1, 1, 2, 3, 3, 3, 6), cid = c("M1", "S1", "S1", "M1", "S1", "C2", "C2"), mark = c(71, 64, NA, 88, 90, 79, 55))
inner <- merge(merge(takes, students, by = "sid"), courses, by = "cid", suffixes = c(".student", ".course"))
inner
merge(students, takes, all = TRUE)[, c("sid", "name", "cid")]
subset(merge(students, takes, all.x = TRUE), is.na(cid), name)
pairs <- subset(merge(takes, takes, by = "cid"), sid.x < sid.y); table(paste(pairs$sid.x, pairs$sid.y))
gpa <- sapply(split(inner, inner$name.student), function(d) with(d, weighted.mean(mark, credits, na.rm = TRUE)))
data.frame(gpa); students$gpa <- gpa[students$name]; students
students$courses <- I(unname(split(takes$cid, factor(takes$sid, students$sid)))); students
missing <- merge(students["sid"], courses["cid"])
missing[!do.call(paste, missing) %in% do.call(paste, takes[1:2]), ] |> head(4)
takes[order(takes$mark, na.last = NA, decreasing = TRUE), ][1:2, ]
intersect(names(students), names(courses)); nrow(unique(rbind(takes, takes)))
#>   cid sid mark name.student year name.course credits
#> 1  C2   3   79           Li    2        Code     7.5
#> 2  M1   1   71          Zoë    1       Maths    10.0
#> 3  M1   3   88           Li    2       Maths    10.0
#> 4  S1   1   64          Zoë    1       Stats    15.0
#> 5  S1   2   NA          Åke    2       Stats    15.0
#> 6  S1   3   90           Li    2       Stats    15.0
#>   sid name  cid
#> 1   1  Zoë   M1
#> 2   1  Zoë   S1
#> 3   2  Åke   S1
#> 4   3   Li   M1
#> 5   3   Li   S1
#> 6   3   Li   C2
#> 7   4 Omar <NA>
#> 8   5  Bea <NA>
#> 9   6 <NA>   C2
#>   name
#> 7 Omar
#> 8  Bea
#>
#> 1 2 1 3 2 3 3 6 
#>   1   2   1   1 
#>          gpa
#> Åke      NaN
#> Li  86.84615
#> Zoë 66.80000
#>   sid name year      gpa
#> 1   1  Zoë    1 66.80000
#> 2   2  Åke    2      NaN
#> 3   3   Li    2 86.84615
#> 4   4 Omar    3       NA
#> 5   5  Bea    1       NA
#>   sid name year      gpa    courses
#> 1   1  Zoë    1 66.80000     M1, S1
#> 2   2  Åke    2      NaN         S1
#> 3   3   Li    2 86.84615 M1, S1, C2
#> 4   4 Omar    3       NA           
#> 5   5  Bea    1       NA           
#>   sid cid
#> 2   2  M1
#> 4   4  M1
#> 5   5  M1
#> 9   4  S1
#>   sid cid mark
#> 5   3  S1   90
#> 4   3  M1   88
#> [1] "name"
#> [1] 7
