#### data_sets_of_every_shape
for (name in c("attitude", "esoph", "LifeCycleSavings", "longley", "morley", "npk", "quakes", "stackloss", "Titanic",
  "UCBAdmissions", "HairEyeColor", "VADeaths", "WorldPhones", "AirPassengers", "co2", "discoveries", "JohnsonJohnson",
  "LakeHuron", "lh", "lynx", "Nile", "nottem", "rivers", "islands", "precip", "EuStockMarkets")) str(get(name))
for (frame in list(BOD, ChickWeight, CO2, Orange, Puromycin)) print(summary(frame))
data(state)
str(mget(c("state.abb", "state.area", "state.division", "state.name", "state.region", "state.x77")))
as.matrix(eurodist)[1:3, 19:21]
start(EuStockMarkets); end(co2)
#> 'data.frame':	30 obs. of  7 variables:
#>  $ rating    : num  43 63 71 61 81 43 58 71 72 67 ...
#>  $ complaints: num  51 64 70 63 78 55 67 75 82 61 ...
#>  $ privileges: num  30 51 68 45 56 49 42 50 72 45 ...
#>  $ learning  : num  39 54 69 47 66 44 56 55 67 47 ...
#>  $ raises    : num  61 63 76 54 71 54 66 70 71 62 ...
#>  $ critical  : num  92 73 86 84 83 49 68 66 83 80 ...
#>  $ advance   : num  45 47 48 35 47 34 35 41 31 41 ...
#> 'data.frame':	88 obs. of  5 variables:
#>  $ agegp    : Ord.factor w/ 6 levels "25-34"<"35-44"<..: 1 1 1 1 1 1 1 1 1 1 ...
#>  $ alcgp    : Ord.factor w/ 4 levels "0-39g/day"<"40-79"<..: 1 1 1 1 2 2 2 2 3 3 ...
#>  $ tobgp    : Ord.factor w/ 4 levels "0-9g/day"<"10-19"<..: 1 2 3 4 1 2 3 4 1 2 ...
#>  $ ncases   : num  0 0 0 0 0 0 0 0 0 0 ...
#>  $ ncontrols: num  40 10 6 5 27 7 4 7 2 1 ...
#> 'data.frame':	50 obs. of  5 variables:
#>  $ sr   : num  11.43 12.07 13.17 5.75 12.88 ...
#>  $ pop15: num  29.4 23.3 23.8 41.9 42.2 ...
#>  $ pop75: num  2.87 4.41 4.43 1.67 0.83 2.85 1.34 0.67 1.06 1.14 ...
#>  $ dpi  : num  2330 1508 2108 189 728 ...
#>  $ ddpi : num  2.87 3.93 3.82 0.22 4.56 2.43 2.67 6.51 3.08 2.8 ...
#> 'data.frame':	16 obs. of  7 variables:
#>  $ GNP.deflator: num  83 88.5 88.2 89.5 96.2 ...
#>  $ GNP         : num  234 259 258 285 329 ...
#>  $ Unemployed  : num  236 232 368 335 210 ...
#>  $ Armed.Forces: num  159 146 162 165 310 ...
#>  $ Population  : num  108 109 110 111 112 ...
#>  $ Year        : int  1947 1948 1949 1950 1951 1952 1953 1954 1955 1956 ...
#>  $ Employed    : num  60.3 61.1 60.2 61.2 63.2 ...
#> 'data.frame':	100 obs. of  3 variables:
#>  $ Expt : int  1 1 1 1 1 1 1 1 1 1 ...
#>  $ Run  : int  1 2 3 4 5 6 7 8 9 10 ...
#>  $ Speed: int  850 740 900 1070 930 850 950 980 980 880 ...
#> 'data.frame':	24 obs. of  5 variables:
#>  $ block: Factor w/ 6 levels "1","2","3","4",..: 1 1 1 1 2 2 2 2 3 3 ...
#>  $ N    : Factor w/ 2 levels "0","1": 1 2 1 2 2 2 1 1 1 2 ...
#>  $ P    : Factor w/ 2 levels "0","1": 2 2 1 1 1 2 1 2 2 2 ...
#>  $ K    : Factor w/ 2 levels "0","1": 2 1 1 2 1 2 2 1 1 2 ...
#>  $ yield: num  49.5 62.8 46.8 57 59.8 58.5 55.5 56 62.8 55.8 ...
#> 'data.frame':	1000 obs. of  5 variables:
#>  $ lat     : num  -20.4 -20.6 -26 -18 -20.4 ...
#>  $ long    : num  182 181 184 182 182 ...
#>  $ depth   : int  562 650 42 626 649 195 82 194 211 622 ...
#>  $ mag     : num  4.8 4.2 5.4 4.1 4 4 4.8 4.4 4.7 4.3 ...
#>  $ stations: int  41 15 43 19 11 12 43 15 35 19 ...
#> 'data.frame':	21 obs. of  4 variables:
#>  $ Air.Flow  : num  80 80 75 62 62 62 62 62 58 58 ...
#>  $ Water.Temp: num  27 27 25 24 22 23 24 24 23 18 ...
#>  $ Acid.Conc.: num  89 88 90 87 87 87 93 93 87 80 ...
#>  $ stack.loss: num  42 37 37 28 18 18 19 20 15 14 ...
#>  'table' num [1:4, 1:2, 1:2, 1:2] 0 0 35 0 0 0 17 0 118 154 ...
#>  - attr(*, "dimnames")=List of 4
#>   ..$ Class   : chr [1:4] "1st" "2nd" "3rd" "Crew"
#>   ..$ Sex     : chr [1:2] "Male" "Female"
#>   ..$ Age     : chr [1:2] "Child" "Adult"
#>   ..$ Survived: chr [1:2] "No" "Yes"
#>  'table' num [1:2, 1:2, 1:6] 512 313 89 19 353 207 17 8 120 205 ...
#>  - attr(*, "dimnames")=List of 3
#>   ..$ Admit : chr [1:2] "Admitted" "Rejected"
#>   ..$ Gender: chr [1:2] "Male" "Female"
#>   ..$ Dept  : chr [1:6] "A" "B" "C" "D" ...
#>  'table' num [1:4, 1:4, 1:2] 32 53 10 3 11 50 10 30 10 25 ...
#>  - attr(*, "dimnames")=List of 3
#>   ..$ Hair: chr [1:4] "Black" "Brown" "Red" "Blond"
#>   ..$ Eye : chr [1:4] "Brown" "Blue" "Hazel" "Green"
#>   ..$ Sex : chr [1:2] "Male" "Female"
#>  num [1:5, 1:4] 11.7 18.1 26.9 41 66 8.7 11.7 20.3 30.9 54.3 ...
#>  - attr(*, "dimnames")=List of 2
#>   ..$ : chr [1:5] "50-54" "55-59" "60-64" "65-69" ...
#>   ..$ : chr [1:4] "Rural Male" "Rural Female" "Urban Male" "Urban Female"
#>  num [1:7, 1:7] 45939 60423 64721 68484 71799 ...
#>  - attr(*, "dimnames")=List of 2
#>   ..$ : chr [1:7] "1951" "1956" "1957" "1958" ...
#>   ..$ : chr [1:7] "N.Amer" "Europe" "Asia" "S.Amer" ...
#>  Time-Series [1:144] from 1949 to 1961: 112 118 132 129 121 135 148 148 136 119 ...
#>  Time-Series [1:468] from 1959 to 1998: 315 316 316 318 318 ...
#>  Time-Series [1:100] from 1860 to 1959: 5 3 0 2 0 3 2 3 6 1 ...
#>  Time-Series [1:84] from 1960 to 1981: 0.71 0.63 0.85 0.44 0.61 0.69 0.92 0.55 0.72 0.77 ...
#>  Time-Series [1:98] from 1875 to 1972: 580 582 581 581 580 ...
#>  Time-Series [1:48] from 1 to 48: 2.4 2.4 2.4 2.2 2.1 1.5 2.3 2.3 2.5 2 ...
#>  Time-Series [1:114] from 1821 to 1934: 269 321 585 871 1475 ...
#>  Time-Series [1:100] from 1871 to 1970: 1120 1160 963 1210 1160 1160 813 1230 1370 1140 ...
#>  Time-Series [1:240] from 1920 to 1940: 40.6 40.8 44.4 46.7 54.1 58.5 57.7 56.4 54.3 50.5 ...
#>  num [1:141] 735 320 325 392 524 ...
#>  Named num [1:48] 11506 5500 16988 2968 16 ...
#>  - attr(*, "names")= chr [1:48] "Africa" "Antarctica" "Asia" "Australia" ...
#>  Named num [1:70] 67 54.7 7 48.5 14 17.2 20.7 13 43.4 40.2 ...
#>  - attr(*, "names")= chr [1:70] "Mobile" "Juneau" "Phoenix" "Little Rock" ...
#>  Time-Series [1:1860, 1:4] from 1991 to 1999: 1629 1614 1607 1621 1618 ...
#>  - attr(*, "dimnames")=List of 2
#>   ..$ : NULL
#>   ..$ : chr [1:4] "DAX" "SMI" "CAC" "FTSE"
#>       Time           demand     
#>  Min.   :1.000   Min.   : 8.30  
#>  1st Qu.:2.250   1st Qu.:11.62  
#>  Median :3.500   Median :15.80  
#>  Mean   :3.667   Mean   :14.83  
#>  3rd Qu.:4.750   3rd Qu.:18.25  
#>  Max.   :7.000   Max.   :19.80  
#>      weight           Time           Chick     Diet   
#>  Min.   : 35.0   Min.   : 0.00   13     : 12   1:220  
#>  1st Qu.: 63.0   1st Qu.: 4.00   9      : 12   2:120  
#>  Median :103.0   Median :10.00   20     : 12   3:120  
#>  Mean   :121.8   Mean   :10.72   10     : 12   4:118  
#>  3rd Qu.:163.8   3rd Qu.:16.00   17     : 12          
#>  Max.   :373.0   Max.   :21.00   19     : 12          
#>                                  (Other):506          
#>      Plant             Type         Treatment       conc          uptake     
#>  Qn1    : 7   Quebec     :42   nonchilled:42   Min.   :  95   Min.   : 7.70  
#>  Qn2    : 7   Mississippi:42   chilled   :42   1st Qu.: 175   1st Qu.:17.90  
#>  Qn3    : 7                                    Median : 350   Median :28.30  
#>  Qc1    : 7                                    Mean   : 435   Mean   :27.21  
#>  Qc3    : 7                                    3rd Qu.: 675   3rd Qu.:37.12  
#>  Qc2    : 7                                    Max.   :1000   Max.   :45.50  
#>  (Other):42                                                                  
#>  Tree       age         circumference  
#>  3:7   Min.   : 118.0   Min.   : 30.0  
#>  1:7   1st Qu.: 484.0   1st Qu.: 65.5  
#>  5:7   Median :1004.0   Median :115.0  
#>  2:7   Mean   : 922.1   Mean   :115.9  
#>  4:7   3rd Qu.:1372.0   3rd Qu.:161.5  
#>        Max.   :1582.0   Max.   :214.0  
#>       conc             rate             state   
#>  Min.   :0.0200   Min.   : 47.0   treated  :12  
#>  1st Qu.:0.0600   1st Qu.: 91.5   untreated:11  
#>  Median :0.1100   Median :124.0                 
#>  Mean   :0.3122   Mean   :126.8                 
#>  3rd Qu.:0.5600   3rd Qu.:158.5                 
#>  Max.   :1.1000   Max.   :207.0                 
#> List of 6
#>  $ state.abb     : chr [1:50] "AL" "AK" "AZ" "AR" ...
#>  $ state.area    : num [1:50] 51609 589757 113909 53104 158693 ...
#>  $ state.division: Factor w/ 9 levels "New England",..: 4 9 8 5 9 8 1 3 3 3 ...
#>  $ state.name    : chr [1:50] "Alabama" "Alaska" "Arizona" "Arkansas" ...
#>  $ state.region  : Factor w/ 4 levels "Northeast","South",..: 2 4 4 2 4 4 1 2 2 2 ...
#>  $ state.x77     : num [1:50, 1:8] 3615 365 2212 2110 21198 ...
#>   ..- attr(*, "dimnames")=List of 2
#>   .. ..$ : chr [1:50] "Alabama" "Alaska" "Arizona" "Arkansas" ...
#>   .. ..$ : chr [1:8] "Population" "Income" "Illiteracy" "Life Exp" ...
#>           Rome Stockholm Vienna
#> Athens     817      3927   1991
#> Barcelona 1460      2868   1802
#> Brussels  1511      1616   1175
#> [1] 1991  130
#> [1] 1997   12

#### class_counts
for (x in list(precip, islands, rivers, c(rep(1, 20), 5), c(rep(1, 20), 5, 2, 3, 9), rep(1, 4), c(rep(0, 2000), 1)))
  str(list(nclass.Sturges(x), nclass.scott(x), nclass.FD(x)))
hist(rivers, breaks = nclass.FD, plot = FALSE)$counts
#> List of 3
#>  $ : num 8
#>  $ : num 6
#>  $ : num 10
#> List of 3
#>  $ : num 7
#>  $ : num 6
#>  $ : num 190
#> List of 3
#>  $ : num 9
#>  $ : num 11
#>  $ : num 26
#> List of 3
#>  $ : num 6
#>  $ : num 4
#>  $ : num 7
#> List of 3
#>  $ : num 6
#>  $ : num 4
#>  $ : num 16
#> List of 3
#>  $ : num 3
#>  $ : int 1
#>  $ : int 1
#> List of 3
#>  $ : num 12
#>  $ : num 162
#>  $ : num 162
#>  [1]  1 31 32 20 13 10  9  6  3  3  1  3  1  2  0  0  1  1  0  0  0  0  2  0  1
#> [26]  0  0  0  0  0  0  0  0  0  0  0  1

#### bandwidths
set.seed(1)
for (x in list(precip, faithful$eruptions, rivers, rnorm(100), rnorm(2000), quakes$depth, 1:10))
  print(suppressWarnings(c(bw.SJ(x), bw.SJ(x, method = "dpi"), bw.ucv(x), bw.bcv(x))))
density(precip, bw = "SJ")
density(precip, bw = "ucv")$bw
#> [1] 3.931768 4.022044 4.861868 6.680812
#> [1] 0.1400435 0.1652728 0.1019193 0.1576921
#> [1] 53.49813 61.49642 54.67058 59.02390
#> [1] 0.3955119 0.3936832 0.4074412 0.4069689
#> [1] 0.2136042 0.2187087 0.2019232 0.2395170
#> [1] 13.763881 20.415836  6.440392 11.219932
#> [1] 2.437688 2.370099 2.175293 2.178117
#>
#> Call:
#> 	density.default(x = precip, bw = "SJ")
#>
#> Data: precip (70 obs.);	Bandwidth 'bw' = 3.932
#>
#>        x                y            
#>  Min.   :-4.795   Min.   :1.618e-05  
#>  1st Qu.:16.102   1st Qu.:2.598e-03  
#>  Median :37.000   Median :9.521e-03  
#>  Mean   :37.000   Mean   :1.194e-02  
#>  3rd Qu.:57.898   3rd Qu.:1.638e-02  
#>  Max.   :78.795   Max.   :3.590e-02  
#> [1] 4.861868

#### nlm_minima
show <- function(fit) print(lapply(fit[names(fit) != "gradient"], function(x) round(signif(x, 5), 7)))
show(nlm(function(x) sum((x - 2)^2), c(10, 10)))
show(nlm(function(x, a) sum((x - a)^2), c(10, 10), a = c(3, 5)))
show(nlm(function(x) 100 * (x[2] - x[1]^2)^2 + (1 - x[1])^2, c(-1.2, 1)))
show(nlm(function(p) -sum(dnorm(precip, p[1], exp(p[2]), log = TRUE)), c(30, 2), hessian = TRUE))
show(suppressWarnings(nlm(function(l) -sum(dpois(discoveries, l, log = TRUE)), 10, hessian = TRUE)))
show(nlm(function(x) structure(sum((x - 1:2)^4 + x^2), gradient = 4 * (x - 1:2)^3 + 2 * x), c(5, 5)))
show(nlm(function(x) sum(cosh(x)), c(3, 1), iterlim = 2))
nlm(function(x) x, 0, stepmax = 0.5)$code
#> $minimum
#> [1] 0
#>
#> $estimate
#> [1] 2 2
#>
#> $code
#> [1] 1
#>
#> $iterations
#> [1] 2
#>
#> $minimum
#> [1] 0
#>
#> $estimate
#> [1] 3 5
#>
#> $code
#> [1] 1
#>
#> $iterations
#> [1] 2
#>
#> $minimum
#> [1] 0
#>
#> $estimate
#> [1] 1 1
#>
#> $code
#> [1] 1
#>
#> $iterations
#> [1] 23
#>
#> $minimum
#> [1] 282.07
#>
#> $estimate
#> [1] 34.8860  2.6107
#>
#> $hessian
#>            [,1]        [,2]
#> [1,]  0.3779900  -0.0013038
#> [2,] -0.0013038 139.9300000
#>
#> $code
#> [1] 1
#>
#> $iterations
#> [1] 17
#>
#> $minimum
#> [1] 216.85
#>
#> $estimate
#> [1] 3.1
#>
#> $hessian
#>        [,1]
#> [1,] 32.252
#>
#> $code
#> [1] 1
#>
#> $iterations
#> [1] 1
#>
#> $minimum
#> [1] 2.1326
#>
#> $estimate
#> [1] 0.41025 1.16490
#>
#> $code
#> [1] 1
#>
#> $iterations
#> [1] 14
#>
#> $minimum
#> [1] 3.4199
#>
#> $estimate
#> [1] 1.41870 0.67006
#>
#> $code
#> [1] 4
#>
#> $iterations
#> [1] 2
#>
#> [1] 5

#### princomp_components
p <- princomp(USArrests, cor = TRUE)
p
print(summary(p), loadings = TRUE)
loadings(p)
p$loadings[, 1:2]
head(p$scores, 2)
predict(p, USArrests[3:4, 4:1])
q <- princomp(~., iris[1:4])
q
q$scale
summary(q)
princomp(covmat = cov(trees))
pdf(NULL)
plot(p); screeplot(p); biplot(p)
#> Call:
#> princomp(x = USArrests, cor = TRUE)
#>
#> Standard deviations:
#>    Comp.1    Comp.2    Comp.3    Comp.4 
#> 1.5748783 0.9948694 0.5971291 0.4164494 
#>
#>  4  variables and  50 observations.
#> Importance of components:
#>                           Comp.1    Comp.2    Comp.3     Comp.4
#> Standard deviation     1.5748783 0.9948694 0.5971291 0.41644938
#> Proportion of Variance 0.6200604 0.2474413 0.0891408 0.04335752
#> Cumulative Proportion  0.6200604 0.8675017 0.9566425 1.00000000
#>
#> Loadings:
#>          Comp.1 Comp.2 Comp.3 Comp.4
#> Murder    0.536  0.418  0.341  0.649
#> Assault   0.583  0.188  0.268 -0.743
#> UrbanPop  0.278 -0.873  0.378  0.134
#> Rape      0.543 -0.167 -0.818       
#>
#> Loadings:
#>          Comp.1 Comp.2 Comp.3 Comp.4
#> Murder    0.536  0.418  0.341  0.649
#> Assault   0.583  0.188  0.268 -0.743
#> UrbanPop  0.278 -0.873  0.378  0.134
#> Rape      0.543 -0.167 -0.818       
#>
#>                Comp.1 Comp.2 Comp.3 Comp.4
#> SS loadings      1.00   1.00   1.00   1.00
#> Proportion Var   0.25   0.25   0.25   0.25
#> Cumulative Var   0.25   0.50   0.75   1.00
#>             Comp.1     Comp.2
#> Murder   0.5358995  0.4181809
#> Assault  0.5831836  0.1879856
#> UrbanPop 0.2781909 -0.8728062
#> Rape     0.5434321 -0.1673186
#>            Comp.1   Comp.2     Comp.3     Comp.4
#> Alabama 0.9855659 1.133392  0.4442688  0.1562671
#> Alaska  1.9501378 1.073213 -2.0400033 -0.4385834
#>              Comp.1     Comp.2      Comp.3     Comp.4
#> Arizona   1.7631635 -0.7459568 -0.05478082 -0.8346529
#> Arkansas -0.1414203  1.1197968 -0.11457369 -0.1828109
#> Call:
#> princomp(formula = ~., data = iris[1:4])
#>
#> Standard deviations:
#>    Comp.1    Comp.2    Comp.3    Comp.4 
#> 2.0494032 0.4909714 0.2787259 0.1538707 
#>
#>  4  variables and  150 observations.
#> Sepal.Length  Sepal.Width Petal.Length  Petal.Width 
#>            1            1            1            1 
#> Importance of components:
#>                           Comp.1     Comp.2     Comp.3      Comp.4
#> Standard deviation     2.0494032 0.49097143 0.27872586 0.153870700
#> Proportion of Variance 0.9246187 0.05306648 0.01710261 0.005212184
#> Cumulative Proportion  0.9246187 0.97768521 0.99478782 1.000000000
#> Call:
#> princomp(covmat = cov(trees))
#>
#> Standard deviations:
#>     Comp.1     Comp.2     Comp.3 
#> 17.1834214  4.9820035  0.7485858 
#>
#>  3  variables and  NA observations.

#### strata
mantelhaen.test(UCBAdmissions)
mantelhaen.test(UCBAdmissions, correct = FALSE, alternative = "g", conf.level = 0.9)
mantelhaen.test(HairEyeColor)
with(mtcars, mantelhaen.test(am, vs, hp > 100))
prop.trend.test(c(15, 10, 7), c(30, 31, 40))
prop.trend.test(c(15, 10, 7), c(30, 31, 40), c(0, 1, 2.5))
#>
#> 	Mantel-Haenszel chi-squared test with continuity correction
#>
#> data:  UCBAdmissions
#> Mantel-Haenszel X-squared = 1.4269, df = 1, p-value = 0.2323
#> alternative hypothesis: true common odds ratio is not equal to 1
#> 95 percent confidence interval:
#>  0.7719074 1.0603298
#> sample estimates:
#> common odds ratio 
#>         0.9046968 
#>
#>
#> 	Mantel-Haenszel chi-squared test without continuity correction
#>
#> data:  UCBAdmissions
#> Mantel-Haenszel X-squared = 1.5246, df = 1, p-value = 0.8915
#> alternative hypothesis: true common odds ratio is greater than 1
#> 90 percent confidence interval:
#>  0.8155057       Inf
#> sample estimates:
#> common odds ratio 
#>         0.9046968 
#>
#>
#> 	Cochran-Mantel-Haenszel test
#>
#> data:  HairEyeColor
#> Cochran-Mantel-Haenszel M^2 = 140.28, df = 9, p-value < 2.2e-16
#>
#>
#> 	Mantel-Haenszel chi-squared test without continuity correction
#>
#> data:  am and vs and hp > 100
#> Mantel-Haenszel X-squared = 0.021112, df = 1, p-value = 0.8845
#> alternative hypothesis: true common odds ratio is not equal to 1
#> 95 percent confidence interval:
#>  0.1340562 5.6133466
#> sample estimates:
#> common odds ratio 
#>         0.8674699 
#>
#>
#> 	Chi-squared Test for Trend in Proportions
#>
#> data:  c(15, 10, 7) out of c(30, 31, 40) ,
#>  using scores: 1 2 3
#> X-squared = 8.3504, df = 1, p-value = 0.003856
#>
#>
#> 	Chi-squared Test for Trend in Proportions
#>
#> data:  c(15, 10, 7) out of c(30, 31, 40) ,
#>  using scores: 0 1 2.5
#> X-squared = 8.1571, df = 1, p-value = 0.004289
#>

#### tables_of_means
a <- aov(len ~ supp * factor(dose), ToothGrowth)
model.tables(a)
model.tables(a, "means")
model.tables(a)$n
model.tables(aov(mpg ~ factor(cyl), mtcars), "means")
model.tables(aov(weight ~ feed, chickwts))
model.tables(aov(yield ~ N + P + K, npk), "means")
#> Tables of effects
#>
#>  supp 
#> supp
#>    OJ    VC 
#>  1.85 -1.85 
#>
#>  factor(dose) 
#> factor(dose)
#>    0.5      1      2 
#> -8.208  0.922  7.287 
#>
#>  supp:factor(dose) 
#>     factor(dose)
#> supp 0.5    1      2     
#>   OJ  0.775  1.115 -1.890
#>   VC -0.775 -1.115  1.890
#> Tables of means
#> Grand mean
#>          
#> 18.81333 
#>
#>  supp 
#> supp
#>     OJ     VC 
#> 20.663 16.963 
#>
#>  factor(dose) 
#> factor(dose)
#>    0.5      1      2 
#> 10.605 19.735 26.100 
#>
#>  supp:factor(dose) 
#>     factor(dose)
#> supp 0.5   1     2    
#>   OJ 13.23 22.70 26.06
#>   VC  7.98 16.77 26.14
#>              supp      factor(dose) supp:factor(dose) 
#>                30                20                10 
#> Tables of means
#> Grand mean
#>          
#> 20.09062 
#>
#>  factor(cyl) 
#>         4     6    8
#>     26.66 19.74 15.1
#> rep 11.00  7.00 14.0
#> Tables of effects
#>
#>  feed 
#>     casein horsebean linseed meatmeal soybean sunflower
#>      62.27    -101.1  -42.56     15.6  -14.88     67.61
#> rep  12.00      10.0   12.00     11.0   14.00     12.00
#> Tables of means
#> Grand mean
#>        
#> 54.875 
#>
#>  N 
#> N
#>     0     1 
#> 52.07 57.68 
#>
#>  P 
#> P
#>     0     1 
#> 55.47 54.28 
#>
#>  K 
#> K
#>     0     1 
#> 56.87 52.88 

#### loess_curves
fit <- loess(dist ~ speed, cars)
predict(fit, data.frame(speed = c(3, 4, 10.5, NA, 25)))
predict(fit, c(7, 15))
head(predict(fit)); head(fitted(fit)); head(residuals(fit)); head(fit$fitted); head(fit$y); head(fit$x)
set.seed(1)
x <- runif(200); y <- sin(6 * x) + rnorm(200, sd = 0.3)
for (span in c(0.1, 0.3, 0.75, 2)) for (degree in 1:2) print(predict(loess(y ~ x, span = span, degree = degree), 1:4 / 5))
for (span in c(0.3, 0.5, 1)) {
  print(predict(loess(Ozone ~ Temp, airquality, span = span), c(60, 75, 81, 90)))
  print(predict(loess(eruptions ~ waiting, faithful, span = span), c(50, 65, 78, 90)))
  print(predict(loess(mpg ~ log(hp), mtcars, span = span), data.frame(hp = c(70, 110, 200))))
}
predict(loess(weight ~ Time, ChickWeight), c(1, 7, 20.5))
predict(loess(mag ~ stations, quakes, span = 0.2), c(11, 15, 50))
#>         1         2         3         4         5 
#>        NA  5.893628 23.643324        NA 95.324047 
#> [1] 12.49979 41.20523
#> [1]  5.893628  5.893628 12.499786 12.499786 15.281082 18.446568
#> [1]  5.893628  5.893628 12.499786 12.499786 15.281082 18.446568
#>          1          2          3          4          5          6 
#> -3.8936280  4.1063720 -8.4997857  9.5002143  0.7189178 -8.4465684 
#> [1]  5.893628  5.893628 12.499786 12.499786 15.281082 18.446568
#>  1  2  3  4  5  6 
#>  2 10  4 22 16 10 
#>   speed
#> 1     4
#> 2     4
#> 3     7
#> 4     7
#> 5     8
#> 6     9
#> [1]  0.8714695  0.7904475 -0.4878166 -1.1071175
#> [1]  0.8610841  0.8744059 -0.4525821 -1.1638237
#> [1]  0.8642144  0.7151702 -0.5045181 -0.9643832
#> [1]  0.8974259  0.7746286 -0.5200248 -1.0981247
#> [1]  0.7258666  0.5147005 -0.3423726 -0.7547919
#> [1]  0.9178205  0.7057970 -0.5132868 -0.9591810
#> [1]  0.7678688  0.2953840 -0.2166010 -0.7182883
#> [1]  0.7294805  0.3765511 -0.1983670 -0.7140165
#> [1] 13.23773 14.47398 40.55253 89.48472
#> [1] 1.986635 2.716746 4.316204 4.520138
#>        1        2        3 
#> 29.98646 22.89594 10.42893 
#> [1] 13.59639 19.83739 43.24211 85.38212
#> [1] 1.920033 2.833662 4.333849 4.491374
#>        1        2        3 
#> 28.68981 21.71410 15.33326 
#> [1] 16.03759 25.09149 43.36889 78.60007
#> [1] 1.891023 3.064986 4.209575 4.501929
#>        1        2        3 
#> 27.56211 21.53169 15.19660 
#> [1]  44.78038  82.48759 214.65153
#> [1] 4.227890 4.268620 4.936513

#### arima_fits
arima(lh, order = c(1, 0, 0))
arima(lh, order = c(1, 0, 1))
arima(lh, order = c(3, 0, 0), method = "CSS")
arima(LakeHuron, order = c(2, 0, 0), method = "ML")
arima(Nile, order = c(1, 1, 1))
arima(Nile, order = c(0, 1, 0))
arima(log(lynx), order = c(2, 0, 2))
arima(airquality$Ozone, order = c(1, 0, 0))
arima(nottem, order = c(1, 0, 0), seasonal = c(2, 1, 0))
fit <- arima(log(AirPassengers), c(0, 1, 1), seasonal = list(order = c(0, 1, 1), period = 12))
fit
lapply(predict(fit, n.ahead = 4), round, 3)
round(c(AIC(fit), BIC(fit), confint(fit), head(residuals(fit), 15)), 3)
predict(arima(lh, order = c(3, 0, 0)), n.ahead = 3)
#>
#> Call:
#> arima(x = lh, order = c(1, 0, 0))
#>
#> Coefficients:
#>          ar1  intercept
#>       0.5739     2.4133
#> s.e.  0.1161     0.1466
#>
#> sigma^2 estimated as 0.1975:  log likelihood = -29.38,  aic = 64.76
#>
#> Call:
#> arima(x = lh, order = c(1, 0, 1))
#>
#> Coefficients:
#>          ar1     ma1  intercept
#>       0.4522  0.1982     2.4101
#> s.e.  0.1769  0.1705     0.1358
#>
#> sigma^2 estimated as 0.1923:  log likelihood = -28.76,  aic = 65.52
#>
#> Call:
#> arima(x = lh, order = c(3, 0, 0), method = "CSS")
#>
#> Coefficients:
#>          ar1      ar2      ar3  intercept
#>       0.6578  -0.0658  -0.2348     2.3918
#> s.e.  0.1414   0.1702   0.1473     0.0983
#>
#> sigma^2 estimated as 0.1905:  part log likelihood = -28.31
#>
#> Call:
#> arima(x = LakeHuron, order = c(2, 0, 0), method = "ML")
#>
#> Coefficients:
#>          ar1      ar2  intercept
#>       1.0436  -0.2495   579.0473
#> s.e.  0.0983   0.1008     0.3319
#>
#> sigma^2 estimated as 0.4788:  log likelihood = -103.63,  aic = 215.27
#>
#> Call:
#> arima(x = Nile, order = c(1, 1, 1))
#>
#> Coefficients:
#>          ar1      ma1
#>       0.2544  -0.8741
#> s.e.  0.1194   0.0605
#>
#> sigma^2 estimated as 19769:  log likelihood = -630.63,  aic = 1267.25
#>
#> Call:
#> arima(x = Nile, order = c(0, 1, 0))
#>
#>
#> sigma^2 estimated as 27998:  log likelihood = -647.35,  aic = 1296.7
#>
#> Call:
#> arima(x = log(lynx), order = c(2, 0, 2))
#>
#> Coefficients:
#>          ar1      ar2      ma1      ma2  intercept
#>       1.4765  -0.8033  -0.1660  -0.1097     6.6837
#> s.e.  0.0691   0.0630   0.1289   0.1230     0.1073
#>
#> sigma^2 estimated as 0.2626:  log likelihood = -86.87,  aic = 185.74
#>
#> Call:
#> arima(x = airquality$Ozone, order = c(1, 0, 0))
#>
#> Coefficients:
#>          ar1  intercept
#>       0.5350    41.8627
#> s.e.  0.0781     5.0340
#>
#> sigma^2 estimated as 759.7:  log likelihood = -551.86,  aic = 1109.72
#>
#> Call:
#> arima(x = nottem, order = c(1, 0, 0), seasonal = c(2, 1, 0))
#>
#> Coefficients:
#>          ar1     sar1     sar2
#>       0.2856  -0.8598  -0.2963
#> s.e.  0.0642   0.0639   0.0667
#>
#> sigma^2 estimated as 5.702:  log likelihood = -526.59,  aic = 1061.18
#>
#> Call:
#> arima(x = log(AirPassengers), order = c(0, 1, 1), seasonal = list(order = c(0, 
#>     1, 1), period = 12))
#>
#> Coefficients:
#>           ma1     sma1
#>       -0.4018  -0.5569
#> s.e.   0.0896   0.0731
#>
#> sigma^2 estimated as 0.001348:  log likelihood = 244.7,  aic = -483.4
#> $pred
#>        Jan   Feb   Mar   Apr
#> 1961 6.110 6.054 6.172 6.199
#>
#> $se
#>        Jan   Feb   Mar   Apr
#> 1961 0.037 0.043 0.048 0.053
#>
#>  [1] -483.399 -474.773   -0.578   -0.700   -0.226   -0.414    0.003    0.001
#>  [9]    0.001    0.001    0.000    0.000    0.001    0.000    0.000    0.000
#> [17]    0.000   -0.003   -0.017    0.032    0.012
#> $pred
#> Time Series:
#> Start = 49 
#> End = 51 
#> Frequency = 1 
#> [1] 2.460181 2.270846 2.198618
#>
#> $se
#> Time Series:
#> Start = 49 
#> End = 51 
#> Frequency = 1 
#> [1] 0.4226823 0.5029319 0.5245248
#>

#### arima_simulation
set.seed(1)
arima.sim(list(ar = 0.7), n = 5)
arima.sim(n = 4, list(ar = c(0.8, -0.4), ma = c(-0.2, 0.25)), sd = 2)
arima.sim(list(order = c(0, 1, 1), ma = 0.5), 4, rand.gen = function(n, ...) rt(n, 5))
arima.sim(list(), 3)
arima.sim(list(ar = 0.5), 3, innov = runif(3))
#> Time Series:
#> Start = 1 
#> End = 5 
#> Frequency = 1 
#> [1] 1.426376 1.592365 2.033633 2.205679 1.618540
#> Time Series:
#> Start = 1 
#> End = 4 
#> Frequency = 1 
#> [1] -0.06705443  0.71936714  1.31017569 -0.49130128
#> Time Series:
#> Start = 1 
#> End = 5 
#> Frequency = 1 
#> [1] 0.0000000 0.5444443 1.3351066 2.1416289 2.6885744
#> Time Series:
#> Start = 1 
#> End = 3 
#> Frequency = 1 
#> [1] -0.1726235 -2.2239003 -1.2636144
#> Time Series:
#> Start = 1 
#> End = 3 
#> Frequency = 1 
#> [1] 0.5496494 0.9576128 1.0803476

#### exponential_smoothing
HoltWinters(Nile, beta = FALSE, gamma = FALSE)
HoltWinters(LakeHuron, gamma = FALSE)
fit <- HoltWinters(AirPassengers, seasonal = "mult")
fit
round(predict(fit, 3), 2)
round(head(fitted(fit), 2), 2); round(head(residuals(fit), 2), 2); round(fit$SSE)
round(HoltWinters(co2)$alpha, 4)
predict(HoltWinters(JohnsonJohnson, 0.3, FALSE, 0.2), 5)
#> Holt-Winters exponential smoothing without trend and without seasonal component.
#>
#> Call:
#> HoltWinters(x = Nile, beta = FALSE, gamma = FALSE)
#>
#> Smoothing parameters:
#>  alpha: 0.2465579
#>  beta : FALSE
#>  gamma: FALSE
#>
#> Coefficients:
#>       [,1]
#> a 805.0389
#> Holt-Winters exponential smoothing with trend and without seasonal component.
#>
#> Call:
#> HoltWinters(x = LakeHuron, gamma = FALSE)
#>
#> Smoothing parameters:
#>  alpha: 1
#>  beta : 0.1793351
#>  gamma: FALSE
#>
#> Coefficients:
#>          [,1]
#> a 579.9600000
#> b   0.2300602
#> Holt-Winters exponential smoothing with trend and multiplicative seasonal component.
#>
#> Call:
#> HoltWinters(x = AirPassengers, seasonal = "mult")
#>
#> Smoothing parameters:
#>  alpha: 0.2755925
#>  beta : 0.03269295
#>  gamma: 0.8707292
#>
#> Coefficients:
#>            [,1]
#> a   469.3232206
#> b     3.0215391
#> s1    0.9464611
#> s2    0.8829239
#> s3    0.9717369
#> s4    1.0304825
#> s5    1.0476884
#> s6    1.1805272
#> s7    1.3590778
#> s8    1.3331706
#> s9    1.1083381
#> s10   0.9868813
#> s11   0.8361333
#> s12   0.9209877
#>         Jan    Feb    Mar
#> 1961 447.06 419.71 464.87
#>            xhat  level trend season
#> Jan 1950 111.08 124.32  1.15   0.89
#> Feb 1950 122.33 126.68  1.19   0.96
#>       Jan  Feb
#> 1950 3.92 3.67
#> [1] 16571
#>  alpha 
#> 0.5126 
#>          Qtr1     Qtr2     Qtr3     Qtr4
#> 1981 14.88971 14.43094 14.59516 12.23177
#> 1982 14.88971                           

#### pairwise_proportions
pairwise.prop.test(c(a = 15, b = 10, c = 5), rep(30, 3))
pairwise.prop.test(margin.table(Titanic, c(1, 4)), p.adjust.method = "bonferroni", correct = FALSE)
#>
#> 	Pairwise comparisons using Pairwise comparison of proportions 
#>
#> data:  c(a = 15, b = 10, c = 5) out of rep(30, 3) 
#>
#>   a     b    
#> b 0.466 -    
#> c 0.041 0.466
#>
#> P value adjustment method: holm 
#>
#> 	Pairwise comparisons using Pairwise comparison of proportions 
#>
#> data:  margin.table(Titanic, c(1, 4)) 
#>
#>      1st     2nd     3rd
#> 2nd  1.2e-06 -       -  
#> 3rd  < 2e-16 2.8e-06 -  
#> Crew < 2e-16 7.5e-08 1  
#>
#> P value adjustment method: bonferroni 

#### heatmap_orders
pdf(NULL)
str(heatmap(as.matrix(mtcars), scale = "column", main = "Cars", xlab = "Measure", col = cm.colors(16)))
heatmap(as.matrix(USArrests), Colv = NA, hclustfun = function(d) hclust(d, "average"))[1:2]
heatmap(VADeaths, NA, NA, scale = "none", margins = c(8, 4))$rowInd
par("mar")
#> List of 4
#>  $ rowInd: int [1:32] 31 17 16 15 5 25 29 24 7 6 ...
#>  $ colInd: int [1:11] 2 9 8 11 6 5 10 7 1 4 ...
#>  $ Rowv  : NULL
#>  $ Colv  : NULL
#> $rowInd
#>  [1] 33  9  5 20 31  3  2 24 40  8  1 18 13 32 22 28 11 48 19 41 45 34 23 49 29
#> [26] 15 12 27 26 17 35 44 38  7 16 14 25  4 42 10 43  6 39 21 30 47 37 50 36 46
#>
#> $colInd
#> [1] 1 2 3 4
#>
#> [1] 1 2 3 4 5
#> [1] 5.1 4.1 4.1 2.1

#### smoothing_splines
fit <- smooth.spline(cars$speed, cars$dist)
print(fit, digits = 4)
for (order in 0:2) print(round(predict(fit, c(0, 10.5, 30), order)$y, 4))
round(head(cbind(fitted(fit), residuals(fit)), 3), 4)
print(smooth.spline(faithful$waiting, faithful$eruptions, df = 6), digits = 4)
smooth.spline(Nile, spar = 0.6)
smooth.spline(co2, lambda = 0.001)$df
#> Call:
#> smooth.spline(x = cars$speed, y = cars$dist)
#>
#> Smoothing Parameter  spar= 0.7801  lambda= 0.1112 (11 iterations)
#> Equivalent Degrees of Freedom (Df): 2.635
#> Penalized Criterion (RSS): 4188
#> GCV: 244.1
#> [1] -11.6585  23.6989 108.0549
#> [1] 3.3291 3.5179 4.7902
#> [1] 0.0000 0.0596 0.0000
#>         [,1]    [,2]
#> [1,]  1.6578  0.3422
#> [2,]  1.6578  8.3422
#> [3,] 11.6829 -7.6829
#> Call:
#> smooth.spline(x = faithful$waiting, y = faithful$eruptions, df = 6)
#>
#> Smoothing Parameter  spar= 0.726  lambda= 0.005242 (13 iterations)
#> Equivalent Degrees of Freedom (Df): 6.001
#> Penalized Criterion (RSS): 8.206
#> GCV: 0.1443
#> Call:
#> smooth.spline(x = Nile, spar = 0.6)
#>
#> Smoothing Parameter  spar= 0.6  lambda= 0.0001010883
#> Equivalent Degrees of Freedom (Df): 12.20082
#> Penalized Criterion (RSS): 1435616
#> GCV: 18623.33
#> [1] 10.26033
