# A base R analysis in the style of a course lab: clinic cleaning.
raw <- "id,Name,sex,age,weight kg,visit
1, alice ,F,34,61.5,2021-03-04
2,BOB,m,n/a,82,2021-03-09
3,Carol,f,51,,2021-04-11
3,Carol,f,51,,2021-04-11
4,dan,M,-99,90.2,2021-05-30
5,Eve,F,28,55.1,
6,frank,M,67,77.7,2021-07-01"
d <- read.csv(text = raw, na.strings = c("", "n/a", "-99"), strip.white = TRUE)
str(d)
colSums(is.na(d))
d <- d[!duplicated(d), ]
names(d) <- tolower(gsub("\\.", "_", names(d)))
d$name <- tools::toTitleCase(tolower(d$name))
d$sex <- factor(toupper(d$sex), labels = c("Female", "Male"))
d$visit <- as.Date(d$visit)
d$age[is.na(d$age)] <- median(d$age, na.rm = TRUE)
d$weight_kg <- ave(d$weight_kg, d$sex, FUN = function(x) replace(x, is.na(x), mean(x, na.rm = TRUE)))
d$band <- cut(d$age, c(0, 30, 50, Inf), right = FALSE)
d
summary(d)
d[complete.cases(d), c("name", "visit")]
#> 'data.frame':	7 obs. of  6 variables:
#>  $ id       : int  1 2 3 3 4 5 6
#>  $ Name     : chr  "alice" "BOB" "Carol" "Carol" ...
#>  $ sex      : chr  "F" "m" "f" "f" ...
#>  $ age      : int  34 NA 51 51 NA 28 67
#>  $ weight.kg: num  61.5 82 NA NA 90.2 55.1 77.7
#>  $ visit    : chr  "2021-03-04" "2021-03-09" "2021-04-11" "2021-04-11" ...
#>        id      Name       sex       age weight.kg     visit 
#>         0         0         0         2         2         1 
#>   id  name    sex  age weight_kg      visit     band
#> 1  1 Alice Female 34.0      61.5 2021-03-04  [30,50)
#> 2  2   Bob   Male 42.5      82.0 2021-03-09  [30,50)
#> 3  3 Carol Female 51.0      58.3 2021-04-11 [50,Inf)
#> 5  4   Dan   Male 42.5      90.2 2021-05-30  [30,50)
#> 6  5   Eve Female 28.0      55.1       <NA>   [0,30)
#> 7  6 Frank   Male 67.0      77.7 2021-07-01 [50,Inf)
#>        id           name               sex         age          weight_kg    
#>  Min.   :1.00   Length:6           Female:3   Min.   :28.00   Min.   :55.10  
#>  1st Qu.:2.25   Class :character   Male  :3   1st Qu.:36.12   1st Qu.:59.10  
#>  Median :3.50   Mode  :character              Median :42.50   Median :69.60  
#>  Mean   :3.50                                 Mean   :44.17   Mean   :70.80  
#>  3rd Qu.:4.75                                 3rd Qu.:48.88   3rd Qu.:80.92  
#>  Max.   :6.00                                 Max.   :67.00   Max.   :90.20  
#>                                                                              
#>      visit                  band  
#>  Min.   :2021-03-04   [0,30)  :1  
#>  1st Qu.:2021-03-09   [30,50) :3  
#>  Median :2021-04-11   [50,Inf):2  
#>  Mean   :2021-04-22               
#>  3rd Qu.:2021-05-30               
#>  Max.   :2021-07-01               
#>  NA's   :1                        
#>    name      visit
#> 1 Alice 2021-03-04
#> 2   Bob 2021-03-09
#> 3 Carol 2021-04-11
#> 5   Dan 2021-05-30
#> 7 Frank 2021-07-01

